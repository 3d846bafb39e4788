"""Lines that a nondeterministic finite automaton accepts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition
from satdoku.rules.clue import Clue, in_range
from satdoku.rules.fields import CellLists, Numbers, rows_of


@dataclass(frozen=True)
class Nfa(Clue):
    """The digits of the parts, in order, can lead from a start state to an accepting one."""

    name = "nfa"
    parts: CellLists
    transitions: Annotated[Sequence[Sequence[int]], rows_of("state", "digit", "next state")]
    accepting: Numbers
    starts: Numbers = (0,)
    # The steps that may be taken between one part and the next. One must be.
    breaks: Annotated[Sequence[Sequence[int]], rows_of("state", "next state")] = ()

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        targets: dict[tuple[int, int | None], list[int]] = defaultdict(list)
        for state, digit, target in self.transitions:
            targets[state, digit].append(target)
        for state, target in self.breaks:
            targets[state, None].append(target)
        ends = list(accumulate(map(len, self.parts[:-1])))

        def reached(digits: Sequence[int]) -> frozenset[int]:
            symbols: list[int | None] = list(digits)
            for end in reversed(ends):
                if end <= len(digits):
                    symbols.insert(end, None)
            states = set(self.starts)
            for symbol in symbols:
                states = {to for state in states for to in targets.get((state, symbol), ())}
            return frozenset(states)

        yield Condition(
            geometry.parse_all(chain(*self.parts)),
            lambda digits: not reached(digits).isdisjoint(self.accepting),
            lambda digits: reached(digits) or None,
        )

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not any(self.parts):
            yield "it needs 1 or more cells"
        yield from in_range((digit for _, digit, _ in self.transitions), geometry)

    def describe(self) -> str:
        return f"the state machine from {next(chain(*self.parts), 'no cell')}"
