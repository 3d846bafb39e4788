"""Clues outside the grid."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku_encoders.lowering.marks import lacks
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import Automaton, Clause, Holds, Linear, Primitive

_LARGEST_SPELLED_OUT = 9
_BEFORE, _DONE = (-2, 0), (-1, 0)


def _sandwich(cells: Sequence[int], low: int, high: int, total: int) -> Automaton:
    """Each crust occurs once, with the total between them. A state is (open crust, total)."""

    def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        crust, filling = state
        if digit not in (low, high):
            if state in (_BEFORE, _DONE):
                return state
            return (crust, filling + digit) if filling + digit <= total else None
        if state == _BEFORE:
            return digit, 0
        return _DONE if (crust, filling) == (low + high - digit, total) else None

    width = 2 * min(total, high * len(cells)) + 2
    return Automaton(cells, [_BEFORE], step, lambda state: state == _DONE, width)


def _skyscraper(cells: Sequence[int], wanted: int) -> Automaton:
    def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        tallest, seen = state
        if digit <= tallest:
            return state
        return (digit, seen + 1) if seen < wanted else None

    width = len(cells) * min(wanted, len(cells))
    return Automaton(cells, [(0, 0)], step, lambda state: state[1] == wanted, width)


def _hidden_skyscraper(cells: Sequence[int], wanted: int) -> Automaton:
    found = -1

    def step(tallest: int, digit: int) -> int | None:
        if tallest == found or digit == wanted < tallest:
            return found
        return digit if digit >= tallest else None

    return Automaton(cells, [0], step, lambda state: state == found, len(cells))


@lower_rule.register
def _outside(rule: variants.Outside, geometry: Geometry) -> Iterator[Primitive]:
    cells, value = rule.at(geometry), rule.value
    ends, is_small = (
        (geometry.values[0], geometry.values[-1]),
        geometry.digit_count <= _LARGEST_SPELLED_OUT,
    )
    if rule.kind == "sandwich":
        yield _sandwich(cells, *ends, value)
        # Implied, but an encoder that knows the digits to differ can do more with these.
        for start, end in combinations(range(len(cells)), 2) if is_small else ():
            crusts = [Holds(cells[start], ends), Holds(cells[end], ends)]
            yield Linear(cells[start + 1 : end], value, guard=crusts)
    elif rule.kind == "skyscraper":
        yield _skyscraper(cells, value)
    elif rule.kind == "hidden-skyscraper":
        yield _hidden_skyscraper(cells, value)
    elif rule.kind == "x-sum":
        for first in geometry.values:
            if first > len(cells):
                yield Clause([lacks(cells[0], first, geometry)])
            else:
                yield Linear(cells[:first], value, guard=[Holds(cells[0], [first])])
    else:
        for first in geometry.values:
            rooms = [Holds(cell, [value]) for place, cell in enumerate(cells, 1) if place == first]
            yield Clause([lacks(cells[0], first, geometry), *rooms])
