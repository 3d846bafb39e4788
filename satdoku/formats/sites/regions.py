"""Regions and killer cages, and the walls, colours or numbers that programs store for them."""

from collections.abc import Iterable, Sequence
from itertools import chain
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Names, box_tiling
from satdoku.model.geometry import Box, Geometry
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage, ProductCage
from satdoku.rules.houses import house_rules
from satdoku.rules.layouts import Diagonal, Jigsaw, Region
from satdoku.rules.marks import Dot
from satdoku.rules.sums import Sum

DIAGONALS = (Diagonal("rising"), Diagonal("falling"))


def connected(pairs: Iterable[tuple[int, int]], geometry: Geometry) -> list[Group]:
    """The areas that arise when each pair of cells is joined."""
    areas = [{cell} for cell in geometry.cells]
    for one, other in pairs:
        joined = areas[one] | areas[other]
        for cell in joined:
            areas[cell] = joined
    return [tuple(sorted(area)) for cell, area in enumerate(areas) if cell == min(area)]


def by_label(labels: Sequence[object]) -> list[Group]:
    return [
        tuple(cell for cell, own in enumerate(labels) if own == label)
        for label in dict.fromkeys(labels)
    ]


def jigsaw(regions: Sequence[Group], geometry: Geometry) -> Jigsaw:
    for region in regions:
        if len(region) != geometry.side:
            place = geometry.name(region[0])
            raise InputError(f"the region at {place} has {len(region)} cells, not {geometry.side}")
    return layout_of(regions, geometry)


def region_numbers(regions: Iterable[Group]) -> dict[int, int]:
    """For each cell that lies in a region, which that is, from 0."""
    return {cell: number for number, region in enumerate(regions) for cell in region}


def layout_of(regions: Iterable[Group], geometry: Geometry) -> Jigsaw:
    """The rule for regions of any size."""
    numbers = region_numbers(regions)
    return Jigsaw([numbers.get(cell, -1) + 1 for cell in geometry.cells])


def cages(areas: Iterable[Group], totals: Sequence[int], geometry: Geometry) -> list[Cage]:
    """One cell of each area has its total, and the others have 0."""
    found = []
    for area in areas:
        own = [totals[cell] for cell in area if totals[cell]]
        if len(own) != 1:
            raise InputError(f"the cage at {geometry.name(area[0])} has {len(own)} totals, not 1")
        found.append(Cage([geometry.name(cell) for cell in area], own[0]))
    return found


def houses_of(
    groups: Iterable[Group], geometry: Geometry, box: Box | None = None
) -> tuple[Rule, ...]:
    """Rows, columns, the boxes if any, and a rule for each further set of different digits."""
    known = {group for rule in house_rules(geometry, box) for group in rule.groups(geometry)}
    left = [
        each for each in dict.fromkeys(tuple(sorted(set(g))) for g in groups) if each not in known
    ]
    diagonals = [each for each in DIAGONALS if each.groups(geometry)[0] in left]
    left = [each for each in left if not any(each in one.groups(geometry) for one in diagonals)]
    is_tiling = sorted(chain(*left)) == list(geometry.cells)
    if is_tiling and box is None and (box := box_tiling(left, geometry)):
        return *house_rules(geometry, box), *diagonals
    others = (Region(list(map(geometry.name, each))) for each in left if each)
    regions = [layout_of(left, geometry)] if is_tiling else others
    return *house_rules(geometry, box), *regions, *diagonals


def arithmetic_cage(cells: Names, operator: str, value: int, repeats: bool) -> Rule:
    """A cage of a killer or a Calcudoku. `operator` is +, -, * or /."""
    if operator == "+" or len(cells) == 1:
        return Sum(cells, value) if repeats else Cage(cells, value)
    if operator == "*":
        return ProductCage(cells, value, repeats)
    if operator not in ("-", "/") or len(cells) != 2:
        raise InputError(f"a cage of {len(cells)} cells cannot have the operator {brief(operator)}")
    return Dot(cells, "difference" if operator == "-" else "ratio", value)
