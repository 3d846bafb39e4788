"""Whole grids inside other text: prose, code fences, tags and tables."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import isqrt

from satdoku.formats.common.characters import plain

# A colon parts a label such as `Row 1:` from the cells.
_WORD = r"[\w.?]+|:"
_BLANKS = "0._?"
# Working that lists a grid's columns or boxes is no grid.
_OTHER_HOUSE = r"(?i)\W*(?:col|box|block)"
_Cells = list[str]


@lru_cache(maxsize=8)
def grids_in(text: str, count: int, alphabet: str | None = None) -> list[_Cells]:
    """The cells of each grid that has `count` of them. Without an alphabet they are numbers."""
    if len(text) < count:
        return []
    width, grids = isqrt(count), []
    lines = re.split(r"\n|\\n|<br ?/?>", plain(text))
    rows = [_cells_of(line, count, alphabet) for line in lines if re.search(r"[\w.?]", line)]
    for length, alike in groupby(rows, len):
        block = _without_labels(list(alike), width)
        cells = [cell for row in block for cell in row]
        if length and len(cells) % count == 0 and count % len(block[0]) == 0:
            grids += [cells[at : at + count] for at in range(0, len(cells), count)]
    return grids


def _cells_of(line: str, count: int, alphabet: str | None) -> _Cells:
    """Its last whole grid, or else its longest stretch of cells."""
    width = isqrt(count)
    if not alphabet and not re.search(r"\d|\.\W*\.|_", line):
        return []
    stretches: list[_Cells] = []
    for words in _stretches(re.sub(r"^\s*\d\d?[.)] (?=\S{4}|\d \d)", "", line), alphabet):
        # Up to 9x9 a symbol is a cell, whether or not anything stands between them.
        cells = list("".join(words)) if alphabet or width <= 9 else words
        if cells[-1] == "." and len(cells) - 1 in (width, count):
            cells.pop()
        whole = [word[:count] for word in words if word[count:] in ("", ".") and word[count - 1 :]]
        stretches += [cells, *map(list, whole)]
    grids = [cells for cells in stretches if len(cells) == count]
    if grids or re.match(_OTHER_HOUSE, line):
        return grids[-1] if grids else []
    return max(stretches, key=len, default=[])


def _stretches(line: str, alphabet: str | None) -> Iterator[list[str]]:
    symbols = _BLANKS + (alphabet.upper() + alphabet.lower() if alphabet else "123456789")
    for is_prose, words in groupby(re.findall(_WORD, line), lambda word: bool(word.strip(symbols))):
        if not is_prose:
            yield list(words)


def _without_labels(rows: list[_Cells], width: int) -> list[_Cells]:
    numbers = [str(number) for number in range(1, width + 1)]
    if len(rows) == width + 1 and rows[0] == numbers:
        return rows[1:]
    if len(rows[0]) == width + 1 and [row[0] for row in rows] == numbers:
        return [row[1:] for row in rows]
    return rows


def has_blanks(cells: _Cells) -> bool:
    return any(cell in _BLANKS for cell in cells)


def holds_puzzle_in_prose(text: str) -> bool:
    """Whether an unfinished grid of a usual size stands anywhere in it."""
    return any(
        has_blanks(cells) and all(cell in _BLANKS or int(cell) <= size for cell in cells)
        for size in (9, 6, 4)
        for cells in grids_in(text, size * size)
    )
