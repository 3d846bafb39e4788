"""State machines and regular expressions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku.rules.patterns import Alternation, Concatenation, Pattern, Repetition
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import Automaton, Auxiliary, Clause, Every, Holds, Not, Primitive

# A deterministic graph propagates better, but can be exponentially wider than the machine.
_WIDEST_DETERMINISTIC = 1000

States = frozenset[int]


class _Machine(NamedTuple):
    starts: States
    # Where these states lead on a digit, at this place of the line.
    targets: Callable[[int, Iterable[int], int], States]
    accepting: States


def _accepted(cells: Sequence[int], machine: _Machine, values: range) -> Iterator[Primitive]:
    @cache
    def step(state: tuple[int, States], digit: int) -> tuple[int, States] | None:
        place, states = state
        after = machine.targets(place, states, digit)
        return (place + 1, after) if after else None

    layer, width = {(0, machine.starts)}, 1
    for _ in cells:
        layer = {after for state in layer for digit in values if (after := step(state, digit))}
        width = max(width, len(layer))
        if width > _WIDEST_DETERMINISTIC:
            yield from _some_path(cells, machine, values)
            return
    starts, accepting = [(0, machine.starts)], machine.accepting
    yield Automaton(cells, starts, step, lambda state: bool(state[1] & accepting), width)


def _some_path(cells: Sequence[int], machine: _Machine, values: range) -> Iterator[Primitive]:
    """A fact for each state at each place: the rest of the line is accepted from there."""
    here = {state: Auxiliary() for state in sorted(machine.starts)}
    yield Clause(list(here.values()))
    for place, cell in enumerate(cells):
        there: dict[int, Auxiliary] = defaultdict(Auxiliary)
        for state, is_here in here.items():
            digits_to = defaultdict(list)
            for digit in values:
                for target in sorted(machine.targets(place, [state], digit)):
                    digits_to[target].append(digit)
            steps = [Every([Holds(cell, digits), there[to]]) for to, digits in digits_to.items()]
            yield Clause([Not(is_here), *steps])
        here = there
    for state, is_here in here.items():
        if state not in machine.accepting:
            yield Clause([Not(is_here)])


@lower_rule.register
def _nfa(rule: variants.Nfa, geometry: Geometry) -> Iterator[Primitive]:
    moves, across = defaultdict(list), defaultdict(list)
    for state, digit, target in rule.transitions:
        moves[state, digit].append(target)
    for state, target in rule.breaks:
        across[state].append(target)
    cells = list(geometry.parse_all(rule.parts[0]))
    breaks_after: dict[int, int] = defaultdict(int)
    for part in rule.parts[1:]:
        breaks_after[len(cells)] += 1
        cells += geometry.parse_all(part)

    def past_breaks(states: Iterable[int], cells_read: int) -> States:
        for _ in range(breaks_after[cells_read]):
            states = {target for state in states for target in across[state]}
        return frozenset(states)

    def targets(place: int, states: Iterable[int], digit: int) -> States:
        return past_breaks((to for state in states for to in moves[state, digit]), place + 1)

    machine = _Machine(past_breaks(rule.starts, 0), targets, frozenset(rule.accepting))
    return _accepted(cells, machine, geometry.values)


class _Thompson:
    """Thompson's construction, from the end of the pattern backwards. State 0 accepts."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._reads: dict[int, tuple[frozenset[int], int]] = {}
        self._skips: dict[int, list[int]] = {}
        self.closure = cache(self._closure)

    def start_of(self, pattern: Pattern, end: int) -> int:
        match pattern:
            case Concatenation(parts):
                for part in reversed(parts):
                    end = self.start_of(part, end)
                return end
            case Alternation(parts):
                return self._fork([self.start_of(part, end) for part in parts])
            case Repetition(part, least, most):
                if most is None:
                    start = self._fork([end])
                    self._skips[start].append(self.start_of(part, start))
                else:
                    start = end
                    for _ in range(most - least):
                        start = self._fork([self.start_of(part, start), end])
                return self.start_of(Concatenation((part,) * least), start)
        self._reads[start := next(self._numbers)] = pattern, end
        return start

    def _fork(self, states: list[int]) -> int:
        self._skips[state := next(self._numbers)] = states
        return state

    def _closure(self, states: States) -> States:
        """Of all at once: one state's closure may hold most of the machine."""
        reached, pending = set(states), list(states)
        while pending:
            fresh = set(self._skips.get(pending.pop(), ())) - reached
            reached |= fresh
            pending += fresh
        return frozenset(reached - self._skips.keys())

    def targets(self, place: int, states: Iterable[int], digit: int) -> States:
        reads = (self._reads[state] for state in states if state)
        return self.closure(frozenset(target for digits, target in reads if digit in digits))


@lower_rule.register
def _regex(rule: variants.Regex, geometry: Geometry) -> Iterator[Primitive]:
    nfa = _Thompson()
    starts = nfa.closure(frozenset([nfa.start_of(rule.parsed(geometry), 0)]))
    machine = _Machine(starts, nfa.targets, frozenset([0]))
    return _accepted(rule.at(geometry), machine, geometry.values)
