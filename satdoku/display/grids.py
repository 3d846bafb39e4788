"""Grids as framed text."""

from collections.abc import Collection, Sequence
from math import isqrt

from satdoku.errors import InputError
from satdoku.formats import symbols
from satdoku.model.geometry import Box, digits_of
from satdoku.model.puzzle import Puzzle

_WIDEST_SIDE_BY_SIDE = 100


def symbols_of(puzzle: Puzzle) -> list[str]:
    return symbols(puzzle.geometry.digit_count, puzzle.reading.alphabet)


def _framed(puzzle: Puzzle, cells: Sequence[Sequence[str]], gap: str = "") -> list[str]:
    """Each cell is some lines of one width that end in a space or a mark."""
    geometry = puzzle.geometry
    box = puzzle.box or Box(geometry.rows, geometry.columns)
    stacks = range(0, geometry.columns, box.columns)
    inner = box.columns * (len(cells[0][0]) + len(gap)) - len(gap) + 1
    rule = "+" + "+".join("-" * inner for _ in stacks) + "+"
    lines = []
    for row in range(geometry.rows):
        if row % box.rows == 0:
            lines.append(rule)
        elif gap:
            lines.append("|" + "|".join(" " * inner for _ in stacks) + "|")
        for texts in zip(*(cells[cell] for cell in geometry.row(row)), strict=True):
            parts = (f"| {gap.join(texts[at : at + box.columns])}" for at in stacks)
            lines.append("".join(parts) + "|")
    return [*lines, rule]


def grid_lines(puzzle: Puzzle, cells: Sequence[int], marked: Collection[int] = ()) -> list[str]:
    """The digits in the puzzle's own alphabet, with a star after each marked cell."""
    table = symbols_of(puzzle)
    width = max(map(len, table))
    marks = ("*" if cell in marked else " " for cell in puzzle.geometry.cells)
    texts = (table[digit].rjust(width) + mark for digit, mark in zip(cells, marks, strict=True))
    return _framed(puzzle, [[text] for text in texts])


def two_solutions(puzzle: Puzzle, one: bytes, other: bytes) -> list[str]:
    differing = {cell for cell in range(len(one)) if one[cell] != other[cell]}
    left, right = grid_lines(puzzle, one, differing), grid_lines(puzzle, other, differing)
    if 2 * len(left[0]) > _WIDEST_SIDE_BY_SIDE:
        lines = [*left, "", *right]
    else:
        lines = [f"{a}   {b}" for a, b in zip(left, right, strict=True)]
    return [*lines, f"* marks the {len(differing)} cells in which these two solutions differ."]


def keypad_width(digit_count: int) -> int:
    return isqrt(digit_count - 1) + 1


def keypad_lines(puzzle: Puzzle, cells: Sequence[int], masks: Sequence[int]) -> list[str]:
    """Open cells show their candidates as on a telephone's keys; filled ones stand in brackets."""
    count, table = puzzle.geometry.digit_count, symbols_of(puzzle)
    across, width = keypad_width(count), max(map(len, table))
    down = -(-count // across)
    between = " " if width > 1 else ""
    span = max(across * (width + len(between)) - len(between), width + 2)
    drawn = []
    for digit, mask in zip(cells, masks, strict=True):
        if digit:
            texts = [f"[{table[digit]}]" if line == (down - 1) // 2 else "" for line in range(down)]
            texts = [text.center(span) for text in texts]
        else:
            left = set(digits_of(mask))
            keys = [(table[d] if d in left else ".").rjust(width) for d in puzzle.geometry.digits]
            texts = [between.join(keys[at : at + across]) for at in range(0, count, across)]
        drawn.append([f"{text:<{span}} " for text in texts])
    return _framed(puzzle, drawn, gap=" ")


def digit_lines(
    puzzle: Puzzle, cells: Sequence[int], masks: Sequence[int], digit: int
) -> list[str]:
    """Where one digit can still go. The cells that already hold it stand in brackets."""
    symbol = symbols_of(puzzle)[digit]
    texts = [
        f"[{symbol}]"
        if placed == digit
        else symbol
        if not placed and mask >> digit - 1 & 1
        else "."
        for placed, mask in zip(cells, masks, strict=True)
    ]
    return _framed(puzzle, [[text.center(len(symbol) + 2) + " "] for text in texts])


def digit_named(puzzle: Puzzle, symbol: str) -> int:
    """The digit that a symbol of the puzzle's own alphabet stands for."""
    table = [each.upper() for each in symbols_of(puzzle)[1:]]
    if symbol.upper() not in table:
        raise InputError(
            f"{symbol!r} is not a digit of this puzzle, which has {table[0]}-{table[-1]}"
        )
    return table.index(symbol.upper()) + 1
