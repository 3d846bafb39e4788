"""The implied sums of a puzzle. They belong to no one rule."""

from collections.abc import Iterator
from typing import TypeGuard

from satdoku.plugins import Geometry
from satdoku_encoders.implied.innies_outies import Houses, innies_outies
from satdoku_encoders.implied.joint_sums import joint_sums
from satdoku_encoders.lowering.dispatch import Lowered, distinct_groups
from satdoku_encoders.primitives import Linear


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
    for clue in lowered:
        houses = [frozenset(g.cells) for g in distinct_groups([clue]) if len(g.cells) == top]
        if len(houses) * top == len(grid) and frozenset().union(*houses) == grid:
            yield houses


def is_plain_sum(primitive: object) -> TypeGuard[Linear]:
    return (
        isinstance(primitive, Linear)
        and not primitive.guard
        and len(primitive.terms()) == len(primitive.cells) > 0
        and set(primitive.weights) <= {1}
    )
