"""Regions that the solver must find, and clues about them.

Under chaos construction each cell of the grid has an extra cell, its label, that names its region.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, compress, product, takewhile

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import (
    Clue,
    at_least,
    in_range,
    repeats,
)
from satdoku.rules.fields import (
    Cell,
    CellLists,
    Cells,
    Numbers,
    OptionalSetting,
    Setting,
)

_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))


def label_names(cell_count: int) -> list[str]:
    return [f"CC{number}" for number in range(1, cell_count + 1)]


@dataclass(frozen=True)
class ChaosRule(Clue):
    def labels(self, geometry: Geometry) -> Group:
        """The label of each cell of the grid."""
        return geometry.parse_all(label_names(len(geometry.grid_cells)))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        names = label_names(len(geometry.grid_cells))
        if not set(names) <= set(geometry.extras):
            yield f"it needs chaos construction's extra cells, {names[0]} to {names[-1]}"


@dataclass(frozen=True)
class ChaosConstruction(ChaosRule):
    """The grid splits into connected regions of one size, in which no digit repeats."""

    name = "chaos-construction"
    size: OptionalSetting = None

    def region_size(self, geometry: Geometry) -> int:
        return geometry.size if self.size is None else self.size

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        labels, size = self.labels(geometry), self.region_size(geometry)
        neighbours = {cell: geometry.neighbours(cell) for cell in geometry.grid_cells}

        def layout(first_labels: Sequence[int]) -> tuple[int, ...] | None:
            regions: dict[int, list[int]] = {}
            for cell, label in enumerate(first_labels):
                regions.setdefault(label, []).append(cell)
            # Regions are numbered as they first appear, so that a layout has just one labelling.
            if list(regions) != list(geometry.values[: min(len(regions), len(labels) // size)]):
                return None
            for cells in regions.values():
                if len(cells) > size:
                    return None
                for piece in components(cells, neighbours):
                    can_grow = any(n >= len(first_labels) for c in piece for n in neighbours[c])
                    if len(piece) < size and not (can_grow and len(cells) < size):
                        return None
            return tuple(first_labels)

        yield Condition(labels, lambda digits: layout(digits) is not None, layout)
        for one, other in combinations(geometry.grid_cells, 2):
            if steps_between(one, other, geometry) < size:
                yield Condition((labels[one], labels[other], one, other), _differ_within_region)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        size, count = self.region_size(geometry), len(geometry.grid_cells)
        if size < 2 or count % size:
            yield f"{count} cells do not split into regions of {size}, and a region has 2 or more"
        elif count // size > geometry.digit_count:
            yield f"{count // size} regions cannot be labelled with the values {geometry.span}"

    def describe(self) -> str:
        return "the chaos construction"

    def extra_cells(self, geometry: Geometry) -> list[str]:
        return label_names(len(geometry.grid_cells))

    def meaning(self, geometry: Geometry) -> str:
        return (
            f"The grid splits into orthogonally connected regions of {self.region_size(geometry)} "
            "cells, in which no digit repeats."
        )


def steps_between(one: int, other: int, geometry: Geometry) -> int:
    (top, left), (row, column) = geometry.position(one), geometry.position(other)
    return abs(row - top) + abs(column - left)


def _differ_within_region(digits: Sequence[int]) -> bool:
    return digits[0] != digits[1] or digits[2] != digits[3]


@dataclass(frozen=True)
class ChaosArrow(ChaosRule):
    """The digit plus the offset counts the arms' start, and how far its region runs along each."""

    name = "chaos-arrow"
    cell: Cell
    # All start at one cell. If left out, they go from `cell` to the four edges.
    arms: CellLists = ()
    offset: Setting = 0

    def rays(self, geometry: Geometry) -> list[Group]:
        if self.arms:
            return list(map(geometry.parse_all, self.arms))
        return [_to_edge(geometry.parse(self.cell), move, geometry) for move in _DIRECTIONS]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        labels, arms = self.labels(geometry), self.rays(geometry)
        cells = list(dict.fromkeys(cell for arm in arms for cell in arm))

        def accepts(digits: Sequence[int]) -> bool:
            inside = {cell for cell, d in zip(cells, digits[1:], strict=True) if d == digits[1]}
            runs = [list(takewhile(inside.__contains__, arm[1:])) for arm in arms]
            return digits[0] + self.offset == 1 + sum(map(len, runs))

        yield Condition((geometry.parse(self.cell), *(labels[cell] for cell in cells)), accepts)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        if not all(self.arms) or len({arm[0] for arm in self.arms}) > 1:
            yield "its arms must all start at one cell"
        for arm in self.arms:
            yield from _off_grid(arm, geometry)
            yield from repeats(arm)
        if not self.arms:
            yield from _off_grid([self.cell], geometry)

    def describe(self) -> str:
        return f"the chaos arrow at {self.cell}"

    def meaning(self, geometry: Geometry) -> str:
        along = "; ".join(" ".join(map(geometry.name, arm)) for arm in self.rays(geometry))
        return (
            f"{_shifted(self.cell, self.offset)} is 1, plus the steps that stay within the region "
            f"from the start of each of: {along}."
        )


def _shifted(cell: str, offset: int) -> str:
    return f"{cell} {'-' if offset < 0 else '+'} {abs(offset)}" if offset else cell


def _to_edge(start: int, move: tuple[int, int], geometry: Geometry) -> Group:
    cells = [start]
    while further := geometry.moves_from(cells[-1], [move]):
        cells += further
    return tuple(cells)


def _off_grid(names: Sequence[str], geometry: Geometry) -> Iterator[str]:
    return (f"{name} is an extra cell, in no region" for name in names if name in geometry.extras)


@dataclass(frozen=True)
class ChaosCount(ChaosRule):
    """The digit plus the offset is how many of the cells lie in the region of the first."""

    name = "chaos-count"
    cell: Cell
    # If left out, `cell` and the eight around it.
    cells: Cells = ()
    offset: Setting = 0

    def counted(self, geometry: Geometry) -> Group:
        around = product((0, -1, 1), (0, -1, 1))
        listed = geometry.parse_all(self.cells)
        return listed or tuple(geometry.moves_from(geometry.parse(self.cell), around))

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        labels = self.labels(geometry)
        counted = [labels[cell] for cell in self.counted(geometry)]
        yield Condition(
            (*counted, geometry.parse(self.cell)),
            lambda digits: digits[:-1].count(digits[0]) == digits[-1] + self.offset,
            lambda digits: (digits[0], digits.count(digits[0])),
        )

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from _off_grid(self.cells or [self.cell], geometry)

    def describe(self) -> str:
        return f"the chaos count at {self.cell}"

    def meaning(self, geometry: Geometry) -> str:
        names = list(map(geometry.name, self.counted(geometry)))
        return (
            f"{_shifted(self.cell, self.offset)} is how many of {' '.join(names)} lie in the "
            f"region of {names[0]}."
        )


def components(cells: Collection[int], neighbours: Mapping[int, Sequence[int]]) -> list[list[int]]:
    left, found = set(cells), []
    while left:
        component = [left.pop()]
        for cell in component:
            component += left.intersection(neighbours[cell])
            left.difference_update(neighbours[cell])
        found.append(component)
    return found


@dataclass(frozen=True)
class ConnectedValues(Clue):
    """The cells that hold these digits form one orthogonally connected region."""

    name = "connected-values"
    digits: Numbers
    size: OptionalSetting = None
    # Cells that are laid out as a grid of their own. The main grid if left out.
    rows: CellLists = ()

    def adjacency(self, geometry: Geometry) -> dict[int, list[int]]:
        if not self.rows:
            return {cell: geometry.neighbours(cell) for cell in geometry.grid_cells}
        at = {
            (row, column): cell
            for row, names in enumerate(self.rows)
            for column, cell in enumerate(geometry.parse_all(names))
        }
        return {
            cell: [at[to] for to in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)) if to in at]
            for (y, x), cell in at.items()
        }

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        neighbours = self.adjacency(geometry)
        cells = tuple(neighbours)

        def members(digits: Sequence[int]) -> list[int]:
            return list(compress(cells, (digit in self.digits for digit in digits)))

        yield Condition(cells, lambda digits: len(components(members(digits), neighbours)) == 1)
        if self.size is not None:
            yield Condition(
                cells, lambda d: len(members(d)) == self.size, lambda d: len(members(d))
            )

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not self.digits:
            yield "it names no digit"
        if not all(self.rows):
            yield "a row has no cell"
        yield from in_range(self.digits, geometry)
        yield from at_least(1, "size", self.size)
        yield from repeats(self.named_cells())

    def describe(self) -> str:
        where = f" from {first}" if (first := next(self.named_cells(), None)) else ""
        return f"the connected region of ({', '.join(map(str, self.digits))}){where}"

    def meaning(self, geometry: Geometry) -> str:
        among = f" among {self.rows[0][0]} to {self.rows[-1][-1]}" if self.rows else ""
        size = "" if self.size is None else f" of {self.size} cells"
        digits = " or ".join(map(str, self.digits))
        return f"The cells{among} that hold {digits} form one orthogonally connected region{size}."
