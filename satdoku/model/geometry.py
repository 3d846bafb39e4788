"""Sizes, box shapes and cell names. A cell is its row-major index from 0."""

import re
from collections.abc import Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple

from satdoku.errors import InputError, UsageError

MIN_SIZE = 4
MAX_SIZE = 144


class Box(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


BoxLike = str | tuple[int, int]


def parse_box(box: BoxLike) -> Box:
    """Accept `"2x3"` or `(2, 3)`: rows first."""
    text = box if isinstance(box, str) else "x".join(map(str, box))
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


def require_size(size: int) -> None:
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise InputError(
            f"a {size}x{size} grid is outside {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}"
        )


def cell_name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"


def parse_cell(name: str, size: int) -> int:
    match = re.fullmatch(r"[rR]([0-9]{1,4})[cC]([0-9]{1,4})", name.strip())
    if not match:
        raise InputError(f"{name!r} is not a cell name such as r1c2")
    row, column = int(match[1]), int(match[2])
    if not (1 <= row <= size and 1 <= column <= size):
        raise InputError(f"cell {name} is outside the {size}x{size} grid")
    return (row - 1) * size + column - 1


def digits_of(mask: int) -> Iterator[int]:
    """The digits of a candidate mask, rising. Bit 0 stands for the digit 1."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length()
        mask ^= lowest
