"""The shape of a grid, its boxes and its cell names. A cell is its row-major index from 0."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import isqrt
from numbers import Integral
from reprlib import repr as brief
from typing import NamedTuple

from satdoku.errors import InputError, UsageError

MIN_SIZE = 4
MAX_SIZE = 144
_CELL_NAME = re.compile("[rR]([0-9]{1,4})[cC]([0-9]{1,4})")


@dataclass(frozen=True)
class Geometry:
    """The cells of a grid, and the digits that each may hold. Rows and columns count from 0."""

    rows: int
    columns: int
    digit_count: int

    @staticmethod
    @cache
    def square(size: int) -> "Geometry":
        side = whole_number(size, "size")
        return Geometry(side, side, side)

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def side(self) -> int:
        """For what has a meaning only on a plain square."""
        if not self.rows == self.columns == self.digit_count:
            raise UsageError(f"a {self} grid of {self.digit_count} digits is not a plain square")
        return self.rows

    @cached_property
    def cells(self) -> range:
        return range(self.rows * self.columns)

    @cached_property
    def digits(self) -> range:
        return range(1, self.digit_count + 1)

    @cached_property
    def full_mask(self) -> int:
        return (1 << self.digit_count) - 1

    def position(self, cell: int) -> tuple[int, int]:
        return divmod(cell, self.columns)

    def cell(self, row: int, column: int) -> int:
        return row * self.columns + column

    def contains(self, row: int, column: int) -> bool:
        return 0 <= row < self.rows and 0 <= column < self.columns

    def name(self, cell: int) -> str:
        return cell_name(cell, self.columns)

    def parse(self, name: str) -> int:
        return _cell_named(name, self.rows, self.columns)

    def parse_all(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple([_cell_named(name, self.rows, self.columns) for name in names])

    def row(self, row: int) -> tuple[int, ...]:
        return self.block(row, 0, 1, self.columns)

    def column(self, column: int) -> tuple[int, ...]:
        return self.block(0, column, self.rows, 1)

    def block(self, top: int, left: int, height: int, width: int) -> tuple[int, ...]:
        starts = range(self.cell(top, left), self.cell(top + height, left), self.columns)
        return tuple([start + step for start in starts for step in range(width)])

    def moves_from(self, cell: int, moves: Iterable[tuple[int, int]]) -> list[int]:
        """Where each move, y rows down and x columns right, ends, unless that is off the grid."""
        row, column = self.position(cell)
        return [cell + self.cell(y, x) for y, x in moves if self.contains(row + y, column + x)]

    def neighbours(self, cell: int) -> list[int]:
        """The orthogonal ones, in reading order."""
        return self.moves_from(cell, ((-1, 0), (0, -1), (0, 1), (1, 0)))


class Box(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


BoxLike = str | tuple[int, int]


def parse_box(box: BoxLike) -> Box:
    """Accept `"2x3"` or `(2, 3)`: rows first."""
    is_pair = isinstance(box, Iterable) and not isinstance(box, str)
    text = "x".join(map(str, box)) if is_pair else str(box)
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*[xX×]\s*([0-9]{1,3})\s*", text)
    if not match or min(int(match[1]), int(match[2])) < 2:
        raise UsageError(f"a box is ROWSxCOLUMNS, both at least 2, such as 2x3; got {text!r}")
    return Box(int(match[1]), int(match[2]))


@cache
def box_shapes(size: int) -> tuple[Box, ...]:
    """Every box that tiles the grid, the usual one first: squarest, and wide before tall."""
    shapes: list[Box] = []
    for rows in range(isqrt(size), 1, -1):
        if size % rows == 0:
            shapes += dict.fromkeys([Box(rows, size // rows), Box(size // rows, rows)])
    return tuple(shapes)


def whole_number(value: object, what: str = "") -> int:
    """A plain int from any integer, such as NumPy's, whose arithmetic would overflow on masks."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"{what}{what and ': '}{brief(value)} is not a whole number")
    return int(value)


def require_size(size: int) -> int:
    size = whole_number(size, "size")
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise InputError(
            f"a {size}x{size} grid is outside {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}"
        )
    return size


def cell_name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"


def parse_cell(name: str, size: int) -> int:
    return Geometry.square(size).parse(name)


def row_and_column(name: object) -> tuple[int, int]:
    """The two numbers in a cell's name, which count from 1."""
    if not isinstance(name, str) or not (match := _CELL_NAME.fullmatch(name.strip())):
        raise InputError(f"{brief(name)} is not a cell name such as r1c2")
    return int(match[1]), int(match[2])


@lru_cache(maxsize=4096)
def _cell_named(name: str, rows: int, columns: int) -> int:
    row, column = row_and_column(name)
    if not (1 <= row <= rows and 1 <= column <= columns):
        raise InputError(f"cell {name} is outside the {rows}x{columns} grid")
    return (row - 1) * columns + column - 1


def mask_of(digits: Iterable[int]) -> int:
    return sum({1 << digit - 1 for digit in digits})


def digits_of(mask: int) -> Iterator[int]:
    """The digits of a candidate mask, rising. Bit 0 stands for the digit 1."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length()
        mask ^= lowest
