"""Totals that follow from cages and houses together: a killer solver's innies and outies."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from satdoku.plugins import Geometry, digits_of
from satdoku_encoders.primitives import Linear

Houses = Sequence[frozenset[int]]

# Longer ones cost the solver more than they tell it.
_MOST_CELLS = 3
_MOST_CELLS_IF_MIXED = 2
# The areas of n houses hold about n^4 / 6 cells in all.
_MOST_HOUSES = 36


def innies_outies(cages: Sequence[Linear], houses: Houses, geometry: Geometry) -> Iterator[Linear]:
    """For each area of whole houses, the few cells by which cages fall short of it or stick out."""
    totals = [(_mask(cage.cells), len(cage.cells), cage.total) for cage in cages]
    for area in dict.fromkeys(_areas(houses, geometry)) if len(houses) <= _MOST_HOUSES else ():
        yield from _of_area(area, area.bit_count() * (geometry.digit_count + 1) // 2, totals)


def _mask(cells: Iterable[int]) -> int:
    return sum([1 << cell for cell in cells])


def _areas(houses: Houses, geometry: Geometry) -> Iterator[int]:
    """Runs of successive houses, and one house on top of another, as masks of cells."""
    masks = list(map(_mask, houses))
    for start, house in enumerate(masks):
        area = 0
        for other in masks[start:]:
            area |= other
            yield area
            if house << geometry.columns & other:
                yield house | other


def _of_area(area: int, total: int, cages: Sequence[tuple[int, int, int]]) -> Iterator[Linear]:
    shares = [
        ((area & cells).bit_count() / size, cells, own)
        for cells, size, own in cages
        if area & cells
    ]
    shares.sort(key=itemgetter(0), reverse=True)
    # Take away the cages that lie wholly inside; or mostly; or at all.
    for least_share in (1, 0.51, 0):
        taken, rest = 0, total
        for share, cells, own in shares:
            if share < least_share:
                break
            if not taken & cells:
                taken, rest = taken | cells, rest - own
        if (area ^ taken).bit_count() > _MOST_CELLS:
            continue
        inside, outside = ([at - 1 for at in digits_of(m)] for m in (area & ~taken, taken & ~area))
        if inside and outside:
            if len(inside) + len(outside) <= _MOST_CELLS_IF_MIXED:
                yield Linear(inside + outside, rest, [1] * len(inside) + [-1] * len(outside))
        elif inside or outside:
            yield Linear(inside + outside, rest if inside else -rest)
        elif rest:
            # The cages fill the area with the wrong total: no sum of no cells can make it up.
            yield Linear([], rest)
