"""Grids as framed text."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, zip_longest
from math import isqrt
from operator import add, mul, or_
from textwrap import wrap

from satdoku.errors import InputError
from satdoku.formats import format_line
from satdoku.model.geometry import Box, Geometry, digits_of
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle
from satdoku.rules.layouts import subgrids_box

_WIDEST_SIDE_BY_SIDE = 100


def symbols_of(puzzle: Puzzle) -> list[str]:
    """The symbol of each of `geometry.digits`. Index 0 is the blank."""
    return [".", *(puzzle.reading.alphabet or map(str, puzzle.geometry.values))]


def value_symbols(puzzle: Puzzle) -> dict[int, str]:
    geometry = puzzle.geometry
    spans = set(map(geometry.values_at, geometry.cells[len(geometry.digit_cells) :]))
    of_layers = {value: str(value) for span in spans for value in span}
    return of_layers | dict(zip(geometry.values, symbols_of(puzzle)[1:], strict=False))


def grid_line(puzzle: Puzzle, cells: bytes, extras: bool = True) -> str:
    """One line, with a dot for a gap. Extra cells follow by name."""
    if (geometry := puzzle.geometry).is_plain:
        return format_line(cells, puzzle.reading.alphabet)
    table = symbols_of(puzzle)
    words = [table[0 if cell is None else cells[cell]] for row in geometry.places for cell in row]
    named = [f"{name}={table[cells[geometry.parse(name)]]}" for name in geometry.extras if extras]
    for name, values in _layer_words(cells, geometry).items() if extras else ():
        named.append(f"{name}={(',' if max(map(len, values)) > 1 else '').join(values)}")
    return " ".join([*(words if len(table[-1]) > 1 else ["".join(words)]), *named])


def _layer_words(cells: Sequence[int], geometry: Geometry) -> dict[str, list[str]]:
    """Row after row, for each layer of which something is known."""
    return {
        name: ["." if value is None else str(value) for value in values]
        for name, values in Grid(cells, geometry).layers.items()
        if any(value is not None for value in values)
    }


def _layer_lines(puzzle: Puzzle, cells: Sequence[int], marked: Collection[int] = ()) -> list[str]:
    """Each layer that the solver chooses, as a grid of its own."""
    geometry, lines = puzzle.geometry, list[str]()
    for name, words in _layer_words(cells, geometry).items():
        if parts := geometry.parts_of(name):
            texts, width = [], max(map(len, words))
            for cell in geometry.grid_cells:
                row, column = geometry.position(cell)
                mark = "*" if any(part.first + cell in marked for part in parts) else " "
                texts.append([words[row * geometry.columns + column].rjust(width) + mark])
            lines += f"{name}:", *_framed(puzzle, texts)
    return lines


def _frame_box(puzzle: Puzzle) -> Box:
    """The boxes to rule lines between: the puzzle's own, or those that all its subgrids share."""
    geometry = puzzle.geometry
    box = puzzle.box or subgrids_box(puzzle.rules, geometry)
    return box or Box(geometry.rows, geometry.columns)


def _framed(puzzle: Puzzle, cells: Sequence[Sequence[str]], gap: str = "") -> list[str]:
    """Each cell is some lines of one width that end in a space or a mark."""
    geometry, box = puzzle.geometry, _frame_box(puzzle)
    stacks = [slice(at, at + box.columns) for at in range(0, geometry.columns, box.columns)]
    hole = [" " * len(cells[0][0])] * len(cells[0])
    widths = [len(gap.join(hole[0] for _ in geometry.places[0][stack])) + 1 for stack in stacks]

    def joined(parts: Iterable[str], shown: list[bool], bar: str) -> str:
        """A box of nothing but holes has no frame."""
        bars = (bar if any(pair) else " " for pair in pairwise([False, *shown, False]))
        return "".join(map(add, bars, [*parts, ""]))

    def rule(shown: list[bool]) -> str:
        return joined(map(mul, ("-" if each else " " for each in shown), widths), shown, "+")

    lines, above = [], [False] * len(stacks)
    for top in range(0, geometry.rows, box.rows):
        band = geometry.places[top : top + box.rows]
        shown = [any(cell is not None for row in band for cell in row[each]) for each in stacks]
        lines.append(rule(list(map(or_, above, shown))))
        for at, row in enumerate(band):
            if at and gap:
                lines.append(joined((" " * width for width in widths), shown, "|"))
            for texts in zip(*(hole if cell is None else cells[cell] for cell in row), strict=True):
                lines.append(joined((f" {gap.join(texts[each])}" for each in stacks), shown, "|"))
        above = shown
    return [line.rstrip() for line in (*lines, rule(above), *_extra_lines(geometry, cells))]


def _extra_lines(geometry: Geometry, cells: Sequence[Sequence[str]]) -> list[str]:
    """A cell of several lines is run together, without the dots of a keypad."""
    texts = []
    for name in geometry.extras if len(cells) > len(geometry.grid_cells) else ():
        lines = cells[geometry.parse(name)]
        words = " ".join(lines).replace(".", " ").split() if len(lines) > 1 else lines[0].split()
        texts.append(f"{name}={('/' if geometry.values[-1] > 9 else '').join(words) or '.'}")
    return wrap("  ".join(texts), _WIDEST_SIDE_BY_SIDE // 2, break_long_words=False)


def grid_lines(puzzle: Puzzle, cells: Sequence[int], marked: Collection[int] = ()) -> list[str]:
    """The digits in the puzzle's own alphabet, with a star after each marked cell."""
    table = symbols_of(puzzle)
    width = max(map(len, table))
    marks = ("*" if cell in marked else " " for cell in puzzle.geometry.cells)
    texts = (table[digit].rjust(width) + mark for digit, mark in zip(cells, marks, strict=True))
    return _framed(puzzle, [[text] for text in texts]) + _layer_lines(puzzle, cells, marked)


def two_solutions(puzzle: Puzzle, one: bytes, other: bytes) -> list[str]:
    differing = {cell for cell in range(len(one)) if one[cell] != other[cell]}
    left, right = grid_lines(puzzle, one, differing), grid_lines(puzzle, other, differing)
    width = max(map(len, left))
    if 2 * width > _WIDEST_SIDE_BY_SIDE:
        lines = [*left, "", *right]
    else:
        lines = [f"{a:<{width}}   {b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]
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
    return _framed(puzzle, drawn, gap=" ") + _layer_lines(puzzle, cells)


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
