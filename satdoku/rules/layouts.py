"""Rules that say where a digit may not repeat."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from satdoku.model.geometry import Box, Geometry, box_shapes, parse_box
from satdoku.rules.base import Condition, Group, Rule, Unit
from satdoku.rules.clue import (
    Clue,
    DistinctClue,
    too_large,
)
from satdoku.rules.fields import BoxShape, Cell, Layout, Setting, as_box, one_of
from satdoku.rules.houses import Boxes


@dataclass(frozen=True)
class Region(DistinctClue):
    """No digit repeats in these cells."""

    name = "region"
    drawn = "under"

    def spot(self, geometry: Geometry) -> Hashable:
        return frozenset(self.cells)


@dataclass(frozen=True)
class Subgrid(Clue):
    """A square with rows, columns and boxes of its own, such as each of a Samurai's five grids."""

    name = "subgrid"
    is_house = True
    # Its top left cell.
    corner: Cell
    size: Setting = 9
    # Such as "2x3"; or "none".
    box: Annotated[str, lambda box: box if box in ("usual", "none") else as_box(box)] = "usual"

    @property
    def box_shape(self) -> Box | None:
        if self.box == "usual":
            return next(iter(box_shapes(self.size)), None)
        return None if self.box == "none" else parse_box(self.box)

    def houses(self, geometry: Geometry) -> dict[str, list[Group]]:
        top, left = geometry.position(geometry.parse(self.corner))
        shapes = {"row": (1, self.size), "column": (self.size, 1), "box": self.box_shape}
        return {
            kind: [
                geometry.block(top + down, left + right, *shape)
                for down in range(0, self.size, shape[0])
                for right in range(0, self.size, shape[1])
            ]
            for kind, shape in shapes.items()
            if shape is not None
        }

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        return [house for houses in self.houses(geometry).values() for house in houses]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        top, left = geometry.position(geometry.parse(self.corner))
        size = self.size
        if not 2 <= size <= geometry.digit_count:
            yield f"its size must lie in 2-{geometry.digit_count}"
        if top + size > geometry.rows or left + size > geometry.columns:
            yield f"it reaches beyond the {geometry} grid"
        if len(geometry.block(top, left, size, size)) < size * size:
            yield "it covers a hole"
        if self.box_shape not in (None, *box_shapes(size)):
            yield f"{self.box} boxes do not fit a {size}x{size} grid"

    def describe(self) -> str:
        return f"the grid at {self.corner}"

    def units(self, geometry: Geometry) -> list[Unit]:
        return [
            Unit(f"{kind} {number} of {self.describe()}", kind, group, self.corner)
            for kind, groups in self.houses(geometry).items()
            for number, group in enumerate(groups, 1)
        ]

    def meaning(self, geometry: Geometry) -> str:
        houses = "rows, columns or boxes" if self.box_shape else "rows or columns"
        return f"No digit repeats in the square's own {houses}."


def subgrids_box(rules: Sequence[Rule], geometry: Geometry) -> Box | None:
    """The box that all the subgrids share, if theirs tile the whole grid in step."""
    subgrids = [rule for rule in rules if isinstance(rule, Subgrid)]
    if not subgrids or (box := subgrids[0].box_shape) is None:
        return None
    for each in subgrids:
        top, left = geometry.position(geometry.parse(each.corner))
        if each.box_shape != box or top % box.rows or left % box.columns:
            return None
    return box


@dataclass(frozen=True)
class Jigsaw(Clue):
    """No digit repeats in a region of the layout."""

    name = "jigsaw"
    layout: Layout

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        regions: dict[object, list[int]] = {}
        for place, label in enumerate(self.layout):
            if label:
                regions.setdefault(label, []).append(
                    geometry.cell(*divmod(place, geometry.columns))
                )
        return [tuple(region) for region in regions.values()]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if len(self.layout) != (places := geometry.rows * geometry.columns):
            yield f"the layout has {len(self.layout)} cells, not {places}"
        for region in self.groups(geometry):
            if len(region) > (most := geometry.digit_count):
                yield f"the one at {geometry.name(region[0])} has {len(region)} cells, not {most}"

    def describe(self) -> str:
        return "the jigsaw regions"

    def units(self, geometry: Geometry) -> list[Unit]:
        regions = self.groups(geometry)
        return [Unit(f"the region at {geometry.name(own[0])}", "region", own) for own in regions]


@dataclass(frozen=True)
class Diagonal(Clue):
    """No digit repeats on a long diagonal. The falling one starts at r1c1."""

    name = "diagonal"
    direction: Annotated[str, one_of("rising", "falling")]

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        rows = range(geometry.rows)
        columns = rows if self.direction == "falling" else reversed(rows)
        return (tuple(map(geometry.cell, rows, columns)),)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if geometry.rows != geometry.columns:
            yield f"a {geometry} grid has no long diagonal"
        yield from too_large(self.groups(geometry), geometry)

    def describe(self) -> str:
        return f"the {self.direction} diagonal"

    def meaning(self, geometry: Geometry) -> str:
        return "No digit repeats on the diagonal."


@dataclass(frozen=True)
class BoxPattern(Clue):
    """No digit repeats in a windoku window, or at one place in the boxes (disjoint groups)."""

    name = "box-pattern"
    kind: Annotated[str, one_of("windoku", "disjoint")]
    box: BoxShape

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        height, width = parse_box(self.box)
        if self.kind == "disjoint":
            return list(zip(*Boxes(height, width).groups(geometry), strict=True))
        return [
            geometry.block(top, left, height, width)
            for top in range(1, geometry.rows - height, height + 1)
            for left in range(1, geometry.columns - width, width + 1)
        ]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        Boxes(*parse_box(self.box)).validate(geometry)
        if geometry.holes:
            yield "a grid with holes has no such pattern"
        yield from too_large(self.groups(geometry), geometry)

    def describe(self) -> str:
        return "the disjoint groups" if self.kind == "disjoint" else "the windoku windows"

    def meaning(self, geometry: Geometry) -> str:
        if self.kind == "disjoint":
            return f"No digit takes the same place in two {self.box} boxes."
        return "No digit repeats in a window."


_MOVES = {
    "knight": ((1, -2), (1, 2), (2, -1), (2, 1)),
    "king": ((0, 1), (1, -1), (1, 0), (1, 1)),
}


@lru_cache(maxsize=64)
def _a_move_apart(moves: tuple[tuple[int, int], ...], geometry: Geometry) -> tuple[Group, ...]:
    return tuple(
        (cell, end) for cell in geometry.grid_cells for end in geometry.moves_from(cell, moves)
    )


def steps_apart(steps: int, geometry: Geometry) -> tuple[Group, ...]:
    """The pairs of cells that lie this many orthogonal steps apart."""
    moves = {(abs(steps - abs(right)), right) for right in range(1 - steps, steps + 1)}
    return _a_move_apart(tuple(sorted(moves)), geometry)


@dataclass(frozen=True)
class AntiMove(Clue):
    """Equal digits are never a knight's move, a king's move or their own value in steps apart."""

    name = "anti-move"
    piece: Annotated[str, one_of("knight", "king", "taxicab")]

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        return _a_move_apart(_MOVES[self.piece], geometry) if self.piece in _MOVES else ()

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        if self.piece == "taxicab":
            for digit in geometry.values:
                yield from _never_both(digit, steps_apart(digit, geometry))

    def describe(self) -> str:
        return f"the anti-{self.piece} rule"

    def meaning(self, geometry: Geometry) -> str:
        if self.piece == "taxicab":
            return "Two digits d are never d orthogonal steps apart."
        return f"Equal digits are never a {self.piece}'s move apart."


def _never_both(digit: int, pairs: Sequence[Group]) -> list[Condition]:
    def accepts(digits: Sequence[int]) -> bool:
        return not digits[0] == digits[1] == digit

    return [Condition(pair, accepts) for pair in pairs]
