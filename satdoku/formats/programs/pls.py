"""Partial Latin squares: a line `order N`, then N rows of values from 0, with -1 for a hole."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from satdoku.formats.common.cells import placed
from satdoku.formats.common.characters import counted, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.line_kinds import content_of, words_of
from satdoku.formats.listings.matrices import may_run_from_zero
from satdoku.formats.unread.remarks import Comments
from satdoku.model.geometry import MAX_SIZE, Geometry
from satdoku.model.puzzle import Puzzle, Reading
from satdoku.rules.houses import LATIN_RULES

# A line's number, and its words.
_Row = tuple[int, list[str]]
_ORDER = re.compile(r"(?i)\W*order[^\w-]*([0-9]{1,9})\W*")
_READING = Reading(notes=("the values of a .pls file run from 0, and are shown from 1",))


def claims(document: Document) -> bool:
    """A Sudoku may have such a title too, and "order 3" is then a 9x9."""
    lines = document.preview.lines
    for at, line in enumerate(lines):
        if order := _ORDER.fullmatch(line):
            rows = [words_of(row) for row in lines[at + 1 :] if not _ORDER.fullmatch(row)]
            size, words = int(order[1]), [word for row in rows[: int(order[1])] for word in row]
            is_wider = size > 1 and len(words) == size**3
            return not is_wider and ("-1" in words or may_run_from_zero(words, min(size, MAX_SIZE)))
    return False


def read(document: Document) -> Iterator[Entry]:
    comments = Comments(document)

    def rows() -> Iterator[tuple[tuple[int, int], _Row]]:
        """Each line, after the place and the order of the square that it is in."""
        square = 1, 0
        for number, raw in document.lines():
            if order := _ORDER.fullmatch(line := content_of(raw)):
                yield (square := (number, int(order[1]))), (number, [])
            elif words_of(line) and not re.match(r"\W*[^\W\d]{2}", line):
                yield square, (number, words_of(line))
            else:
                comments.add(number, raw)

    for (start, size), lines in groupby(rows(), key=lambda line: line[0]):
        yield comments.added_to(_square(document, start, size, (row for _, row in lines if row[1])))


def _square(document: Document, start: int, size: int, rows: Iterator[_Row]) -> Entry:
    if not 1 <= size <= MAX_SIZE:
        return document.fault(start, f"a square starts with `order N`, for N from 1 to {MAX_SIZE}")
    digits, givens = {str(value): value + 1 for value in range(-1, size)}, bytearray()
    needed = f"where order {size} has {size}"
    for number, words in rows:
        if len(givens) == size**2:
            return document.fault(number, f"a row too many for order {size}")
        if len(words) != size:
            return document.fault(number, f"{counted(len(words), 'value')}, {needed}")
        if strange := [word for word in words if word not in digits]:
            return document.fault(number, f"{shown(strange[0])} is outside -1 to {size - 1}")
        givens += bytes(map(digits.__getitem__, words))
    if len(givens) < size**2:
        return document.fault(start, f"{counted(len(givens) // size, 'row')}, {needed}")
    puzzle = Puzzle(Geometry.square(size), bytes(givens), LATIN_RULES, reading=_READING)
    return document.attempt(start, partial(placed, is_packed=False), puzzle, document.options)
