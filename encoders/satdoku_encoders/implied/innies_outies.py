"""Totals that follow from cages and houses together: a killer solver's innies and outies."""

from collections.abc import Iterator, Sequence

from satdoku.plugins import Geometry
from satdoku_encoders.primitives import Linear

Houses = Sequence[frozenset[int]]

# Longer ones cost the solver more than they tell it.
_MOST_CELLS = 3
_MOST_CELLS_IF_MIXED = 2
# The areas of n houses hold about n^4 / 6 cells in all.
_MOST_HOUSES = 36


def innies_outies(cages: Sequence[Linear], houses: Houses, geometry: Geometry) -> Iterator[Linear]:
    """For each area of whole houses, the few cells by which cages fall short of it or stick out."""
    for area in dict.fromkeys(_areas(houses, geometry)) if len(houses) <= _MOST_HOUSES else ():
        yield from _of_area(area, len(area) * (geometry.digit_count + 1) // 2, cages)


def _areas(houses: Houses, geometry: Geometry) -> Iterator[frozenset[int]]:
    """Runs of successive houses, and one house on top of another."""
    for start, house in enumerate(houses):
        below = {cell + geometry.columns for cell in house}
        area: frozenset[int] = frozenset()
        for other in houses[start:]:
            area |= other
            yield area
            if not below.isdisjoint(other):
                yield house | other


def _of_area(area: frozenset[int], total: int, cages: Sequence[Linear]) -> Iterator[Linear]:
    shares = [(len(area.intersection(cage.cells)) / len(cage.cells), cage) for cage in cages]
    shares = sorted((each for each in shares if each[0]), key=lambda each: -each[0])
    # Take away the cages that lie wholly inside; or mostly; or at all.
    for least_share in (1, 0.51, 0):
        taken: set[int] = set()
        rest = total
        for share, cage in shares:
            if share >= least_share and taken.isdisjoint(cage.cells):
                taken.update(cage.cells)
                rest -= cage.total
        inside, outside = sorted(area - taken), sorted(taken - area)
        if inside and outside:
            if len(inside) + len(outside) <= _MOST_CELLS_IF_MIXED:
                yield Linear(inside + outside, rest, [1] * len(inside) + [-1] * len(outside))
        elif inside or outside:
            if len(inside + outside) <= _MOST_CELLS:
                yield Linear(inside + outside, rest if inside else -rest)
        elif rest:
            # The cages fill the area with the wrong total: no sum of no cells can make it up.
            yield Linear([], rest)
