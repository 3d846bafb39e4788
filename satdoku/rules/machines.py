"""Lines that a regular expression or a state machine must accept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import accumulate, chain
from reprlib import repr as brief
from typing import Annotated, Any

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition
from satdoku.rules.clue import CellClue, Clue, in_range
from satdoku.rules.fields import CellLists, Numbers, rows_of
from satdoku.rules.patterns import (
    Alternation,
    Concatenation,
    Pattern,
    Repetition,
    parse_pattern,
)

# What is left to match: () or (pattern, how many of its parts or rounds are done, what follows).
_Rest = tuple[Any, ...]


def _as_pattern(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{brief(value)} is not text")
    return "".join(value.split())


@dataclass(frozen=True)
class Regex(CellClue):
    """The digits of the whole line match a regular expression."""

    name = "regex"
    may_revisit = True
    pattern: Annotated[str, _as_pattern]

    def parsed(self, geometry: Geometry) -> Pattern:
        return parse_pattern(self.pattern, geometry.values)

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        whole = _opened(frozenset([(self.parsed(geometry), 0, ())]))

        def rests(digits: Sequence[int]) -> frozenset[_Rest]:
            return reduce(_after, digits, whole)

        cells = self.at(geometry)
        yield Condition(cells, lambda d: () in rests(d), lambda d: rests(d) or None)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        self.parsed(geometry)

    def describe(self) -> str:
        return f"the regular expression from {self.first}"

    def meaning(self, geometry: Geometry) -> str:
        return f"The digits match the regular expression {self.pattern}."


@lru_cache(maxsize=4096)
def _after(rests: frozenset[_Rest], digit: int) -> frozenset[_Rest]:
    return _opened(frozenset(rest[2] for rest in rests if rest and digit in rest[0]))


@lru_cache(maxsize=64)
def _opened(rests: frozenset[_Rest]) -> frozenset[_Rest]:
    """The same rests, each rewritten until it is empty or starts with a set of digits."""
    seen = set(rests)
    pending = list(seen)
    while pending:
        if rest := pending.pop():
            fresh = set(_rewritten(*rest)) - seen
            seen |= fresh
            pending += fresh
    return frozenset(rest for rest in seen if not rest or isinstance(rest[0], frozenset))


def _rewritten(pattern: Pattern, done: int, then: _Rest) -> Iterator[_Rest]:
    match pattern:
        case Alternation(parts):
            yield from ((part, 0, then) for part in parts)
        case Concatenation(parts):
            yield (parts[done], 0, (pattern, done + 1, then)) if done < len(parts) else then
        case Repetition(part, least, most):
            if done >= least:
                yield then
            if done != most:
                yield part, 0, (pattern, min(done + 1, least if most is None else most), then)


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

    def meaning(self, geometry: Geometry) -> str:
        return "A state machine accepts the digits."
