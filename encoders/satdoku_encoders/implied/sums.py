"""The implied sums of a puzzle. They belong to no one rule."""

from typing import TypeGuard

from satdoku.plugins import Geometry
from satdoku_encoders.implied.innies_outies import innies_outies
from satdoku_encoders.implied.joint_sums import joint_sums
from satdoku_encoders.lowering.dispatch import Lowered, distinct_groups
from satdoku_encoders.primitives import Linear


def implied_sums(lowered: Lowered, geometry: Geometry) -> list[Linear]:
    sums = [each for clue in lowered for each in clue if _is_plain_sum(each)]
    found: dict[frozenset[tuple[int, int]], Linear] = {}
    top, grid = geometry.digit_count, frozenset(geometry.grid_cells)
    may_repeat = [each for each in sums if not each.distinct and grid.issuperset(each.cells)]
    for clue in lowered if sums else ():
        houses = [frozenset(g.cells) for g in distinct_groups([clue]) if len(g.cells) == top]
        # Only houses that share out the grid: the rows, the boxes, a jigsaw's regions.
        if len(houses) * top == len(grid) and frozenset().union(*houses) == grid:
            remainders = innies_outies(sums, houses, geometry)
            for each in *remainders, *joint_sums(may_repeat, houses, top):
                found.setdefault(frozenset(each.terms().items()), each)
    return list(found.values())


def _is_plain_sum(primitive: object) -> TypeGuard[Linear]:
    return (
        isinstance(primitive, Linear)
        and not primitive.guard
        and len(primitive.terms()) == len(primitive.cells) > 0
        and set(primitive.weights) <= {1}
    )
