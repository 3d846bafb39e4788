"""The implied sums of a puzzle, which belong to no one rule: innies and outies, and joint sums.

Joint sums, taken together, nearly exhaust the high or the low digits of the houses they cross. A
solver that learns clauses finds such a counting argument only by a very long search.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import itemgetter, or_
from typing import NamedTuple, TypeGuard

from satdoku.plugins import Geometry, digits_of
from satdoku_encoders.lowering.dispatch import Lowered, distinct_groups
from satdoku_encoders.primitives import Linear

Houses = Sequence[frozenset[int]]

# Longer ones cost the solver more than they tell it.
_MOST_CELLS = 3
_MOST_CELLS_IF_MIXED = 2
# The areas of n houses hold about n^4 / 6 cells in all.
_MOST_HOUSES = 36
_MOST_JOINED = 16


def innies_outies(cages: Sequence[Linear], houses: Houses, geometry: Geometry) -> Iterator[Linear]:
    """For each area of whole houses, the few cells by which cages fall short of it or stick out."""
    totals = [(_mask(cage.cells), len(cage.cells), cage.total) for cage in cages]
    masks = [mask for mask, _, _ in totals]
    caged = reduce(or_, masks, 0)
    are_disjoint = caged == sum(masks)
    for area in dict.fromkeys(_areas(houses, geometry)) if len(houses) <= _MOST_HOUSES else ():
        # Each cell outside the cages is left over, and so is one of each cage that the edge cuts.
        left = (area & ~caged).bit_count()
        if left <= _MOST_CELLS and are_disjoint:
            left += len([mask for mask in masks if 0 != area & mask != mask])
        if left <= _MOST_CELLS:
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


class _Demand(NamedTuple):
    linear: Linear
    # The total, or for a low sum what it would be if every digit d were top + 1 - d.
    total: int
    cells_by_house: Counter[int]


def joint_sums(sums: Sequence[Linear], houses: Houses, top: int) -> Iterator[Linear]:
    """From plain sums, and houses that share out the grid: at most one high sum and one low."""
    house_of = {cell: index for index, house in enumerate(houses) for cell in house}
    high: list[_Demand] = []
    low: list[_Demand] = []
    for linear in sums:
        mirrored = len(linear.cells) * (top + 1) - linear.total
        crossed = Counter(house_of[cell] for cell in linear.cells)
        if len(crossed) > 1:
            side = high if linear.total >= mirrored else low
            side.append(_Demand(linear, max(linear.total, mirrored), crossed))
    for demands in high, low:
        demands = sorted(demands, key=lambda each: _slack([each], top))[:_MOST_JOINED]
        sets = (joint for seed in demands for joint in _disjoint_sets(seed, demands, top))
        best = min(sets, key=lambda joint: _slack(joint, top), default=None)
        if best and _slack(best, top) < min(top, *(_slack([each], top) for each in best)):
            cells = sorted(cell for each in best for cell in each.linear.cells)
            yield Linear(cells, sum(each.linear.total for each in best))


def _disjoint_sets(seed: _Demand, demands: Sequence[_Demand], top: int) -> Iterator[list[_Demand]]:
    """Ever larger sets of sums with no cell in common, each time taking the tightest."""
    joint = [seed]
    while demands := [d for d in demands if set(d.linear.cells).isdisjoint(joint[-1].linear.cells)]:
        joint = min(([*joint, each] for each in demands), key=lambda larger: _slack(larger, top))
        yield joint


def _slack(joint: Sequence[_Demand], top: int) -> int:
    """How much more the cells could hold, with the highest digits of every house."""
    counts: Counter[int] = Counter()
    for demand in joint:
        counts.update(demand.cells_by_house)
    most = sum(count * (2 * top + 1 - count) // 2 for count in counts.values())
    return most - sum(demand.total for demand in joint)


def implied_sums(lowered: Lowered, geometry: Geometry) -> list[Linear]:
    sums = [each for clue in lowered for each in clue if is_plain_sum(each)]
    found: dict[frozenset[tuple[int, int]], Linear] = {}
    top, grid = geometry.digit_count, frozenset(geometry.grid_cells)
    may_repeat = [each for each in sums if not each.distinct and grid.issuperset(each.cells)]
    for houses in partitions(lowered, geometry) if sums else ():
        for each in *innies_outies(sums, houses, geometry), *joint_sums(may_repeat, houses, top):
            found.setdefault(frozenset(each.terms().items()), each)
    return list(found.values())


def partitions(lowered: Lowered, geometry: Geometry) -> Iterator[Houses]:
    """Each rule's houses, if they share out the grid: the rows, the boxes, a jigsaw's regions."""
    top, grid = geometry.digit_count, frozenset(geometry.grid_cells)
    for clue in (clue for clue in lowered if len(clue) * top >= len(grid)):
        houses = [frozenset(g.cells) for g in distinct_groups([clue]) if len(g.cells) == top]
        if len(houses) * top == len(grid) and frozenset().union(*houses) == grid:
            yield houses


def is_plain_sum(primitive: object) -> TypeGuard[Linear]:
    return (
        isinstance(primitive, Linear)
        and not primitive.guard
        and set(primitive.weights) <= {1}
        and len(set(primitive.cells)) == len(primitive.cells) > 0
    )
