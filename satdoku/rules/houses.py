"""The three rules of classic Sudoku."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import ClassVar

from satdoku.errors import InputError
from satdoku.model.geometry import Box, BoxLike, Geometry, box_shapes, parse_box, require_size
from satdoku.rules.base import Group, Rule, Unit


@lru_cache(maxsize=64)
def _tiles(geometry: Geometry, height: int, width: int) -> tuple[Group, ...]:
    corners = product(range(0, geometry.rows, height), range(0, geometry.columns, width))
    blocks = (geometry.block(top, left, height, width) for top, left in corners)
    return tuple(filter(None, blocks))


class _Houses(Rule):
    is_house = True
    # What one of them is called.
    noun: ClassVar[str]

    def units(self, geometry: Geometry) -> list[Unit]:
        numbered = enumerate(self.groups(geometry), 1)
        return [Unit(f"{self.noun} {number}", self.noun, group) for number, group in numbered]

    def validate(self, geometry: Geometry) -> None:
        if geometry.is_plain:
            return
        if (longest := max(map(len, self.groups(geometry)))) > geometry.digit_count:
            fault = f"{longest} cells cannot hold different digits from {geometry.span}"
            raise InputError(f"{self.describe()}: {fault}")


@dataclass(frozen=True)
class Rows(_Houses):
    """No digit repeats in a row."""

    name = "rows"
    noun = "row"

    def groups(self, geometry: Geometry) -> tuple[Group, ...]:
        return _tiles(geometry, 1, geometry.columns)


@dataclass(frozen=True)
class Columns(_Houses):
    """No digit repeats in a column."""

    name = "columns"
    noun = "column"

    def groups(self, geometry: Geometry) -> tuple[Group, ...]:
        return _tiles(geometry, geometry.rows, 1)


@dataclass(frozen=True)
class Boxes(_Houses):
    """No digit repeats in a box."""

    name = "boxes"
    noun = "box"
    rows: int
    columns: int

    def groups(self, geometry: Geometry) -> tuple[Group, ...]:
        return _tiles(geometry, self.rows, self.columns)

    def validate(self, geometry: Geometry) -> None:
        if min(self.rows, self.columns) < 1:
            fits = False
        elif geometry.is_plain:
            fits = self.rows * self.columns == geometry.side
        else:
            fits = geometry.rows % self.rows == geometry.columns % self.columns == 0
        if not fits:
            raise InputError(f"{self.rows}x{self.columns} boxes do not fit a {geometry} grid")
        super().validate(geometry)


LATIN_RULES: tuple[Rule, ...] = (Rows(), Columns())


@lru_cache(maxsize=256, typed=True)
def classic_rules(size: int, box: BoxLike | None = None) -> tuple[Rule, ...]:
    """Rows, columns and boxes: of the given shape, or else of the usual one."""
    size = require_size(size)
    if box is None and not box_shapes(size):
        raise InputError(f"no boxes tile a {size}x{size} grid")
    boxes = Boxes(*(box_shapes(size)[0] if box is None else parse_box(box)))
    boxes.validate(Geometry.square(size))
    return (Rows(), Columns(), boxes)


def house_rules(geometry: Geometry, box: Box | None) -> tuple[Rule, ...]:
    if box is None:
        return LATIN_RULES
    return (
        classic_rules(geometry.side, box) if geometry.is_plain else (Rows(), Columns(), Boxes(*box))
    )


def box_of(rules: tuple[Rule, ...]) -> Box | None:
    return next((Box(rule.rows, rule.columns) for rule in rules if isinstance(rule, Boxes)), None)


def is_classic(rules: tuple[Rule, ...]) -> bool:
    return len(rules) == 3 and {type(rule) for rule in rules} == {Rows, Columns, Boxes}
