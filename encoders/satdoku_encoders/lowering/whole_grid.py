"""Ranks, and the doppelganger rule."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku.rules.outside import SIDES, readings
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import (
    AllDifferent,
    Clause,
    Count,
    Every,
    Fact,
    Guarded,
    Holds,
    Not,
    Primitive,
    Relation,
    Somewhere,
)


def equal(one: int, other: int) -> Relation:
    """In one order, so that all who ask share a variable."""
    return Relation(min(one, other), max(one, other), int.__eq__)


# These two are asked again for each rank, and each time that a puzzle is lowered.
@lru_cache(maxsize=2048)
def _differs(one: tuple[int, ...], other: tuple[int, ...]) -> Clause:
    return Clause([Not(equal(*pair)) for pair in zip(one, other, strict=True)])


@lru_cache(maxsize=2048)
def _is_smaller(one: tuple[int, ...], other: tuple[int, ...]) -> Fact:
    pairs = list(zip(one, other, strict=True))
    alike = [equal(*pair) for pair in pairs]
    first_to_differ = [
        Every([*alike[:place], Relation(*pair, int.__lt__)]) for place, pair in enumerate(pairs)
    ]
    return Not(Every(list(map(Not, first_to_differ))))


@lower_rule.register
def _full_rank(rule: variants.FullRank, geometry: Geometry) -> Iterator[Primitive]:
    lines, values = readings(geometry), geometry.values
    edges = [[cells[0] for (at, _), cells in lines.items() if at == side] for side in SIDES]
    own = lines.pop((rule.side, rule.line))
    smaller = [_is_smaller(other, own) for other in lines.values()]
    yield Count(smaller, rule.rank - 1, rule.rank - 1)
    if not rule.may_tie:
        yield from (_differs(own, other) for other in lines.values())
    if len(values) == geometry.rows:
        # Implied: where each edge holds every digit, four readings start with each.
        full_edges = [Somewhere(edge, value) for edge in edges for value in values]
        lower_digits, place = divmod(rule.rank - 1, len(SIDES))
        first = values[lower_digits : lower_digits + 1]
        yield Guarded(full_edges, Clause([Holds(own[0], first)]))
        rivals = [
            Every([Holds(other[0], first), is_smaller])
            for other, is_smaller in zip(lines.values(), smaller, strict=True)
        ]
        yield Count(rivals, place, place, full_edges)


@lower_rule.register
def _no_rank_ties(rule: variants.NoRankTies, geometry: Geometry) -> Iterator[Primitive]:
    return (_differs(*pair) for pair in combinations(readings(geometry).values(), 2))


@lower_rule.register
def _doppelganger(rule: variants.Doppelganger, geometry: Geometry) -> Iterator[Primitive]:
    kinds, digits = rule.houses(geometry), geometry.values[1:]
    for kind in kinds:
        yield AllDifferent(list(kind))
        # Implied: as many houses as digits.
        yield from (Clause([Somewhere(list(kind), digit)]) for digit in digits)
        for missing, house in kind.items():
            yield AllDifferent([*house, missing])
            yield Clause([Holds(missing, digits)])
    houses = [each for kind in kinds for each in kind.items()]
    for (one, its_cells), (other, other_cells) in combinations(houses, 2):
        for cell in sorted({*its_cells} & {*other_cells}):
            yield Clause([Holds(cell, digits), Not(equal(one, other))])
