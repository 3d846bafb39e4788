"""Regions and killer cages, and the walls, colours or numbers that programs store for them."""

from collections.abc import Iterable, Sequence

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Group
from satdoku.rules.cages import Cage
from satdoku.rules.layouts import Diagonal, Jigsaw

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
