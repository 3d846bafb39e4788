"""Puzzles that arrive as values: strings, and lists of cells, of rows or of puzzles."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import isqrt
from string import ascii_uppercase, digits
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, side_of, with_remarks
from satdoku.formats.common.characters import counted, plain, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.formats.common.line_kinds import is_bare_puzzle, words_of
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import LONGEST_ROW
from satdoku.formats.dispatch import read_document
from satdoku.formats.listings import matrices
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.whole_texts import format_of_link
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle

# The line and column of each cell.
_Places = Sequence[tuple[int, int]]


def _listed(value: Any) -> Any:
    """Arrays, data frames and grids as lists, without importing their libraries."""
    if type(value) in (list, str, int):
        return value
    if hasattr(value, "as_py") and not (hasattr(value, "to_numpy") and value.is_valid):
        return value.as_py()
    if hasattr(value, "to_pylist") and not hasattr(value, "column_names"):
        return list(value)
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, Grid) or hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Sequence) and not isinstance(value, str) and len(value) <= MAX_SIZE**2:
        return list(value)
    return value


def _word(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return plain(cell).strip()
    if isinstance(cell, int):
        return str(cell) if abs(cell) < 10**9 else "a huge number"
    return str(cell) if isinstance(cell, float) else f"<{type(cell).__name__}>"


def is_text_row(item: object) -> bool:
    """A string that holds several cells, where a flat list has one in each."""
    return isinstance(item, str) and len(item) >= 4 and item.lower() not in ("none", "null", "<na>")


def read_value(document: Document, value: object, line: int, depth: int = 0) -> Iterator[Entry]:
    value = _listed(value)
    if isinstance(value, str):
        yield from read_field(document, value, line)
        return
    if not isinstance(value, list) or not value:
        kind = "an empty list" if value == [] else "null" if value is None else type(value).__name__
        advice = "; quote the digits" if type(value) in (int, float) else ""
        yield document.fault(line, f"a puzzle is a text or a list, not {kind}{advice}")
        return
    if depth > MAX_NESTING:
        yield document.fault(line, f"lists are {TOO_DEEP}")
        return
    items = [_listed(item) for item in value]
    lists = [item for item in items if isinstance(item, list)]
    texts = [item for item in items if is_text_row(item)]
    if 2 * len(texts) > len(items) and not _are_puzzles(texts, document.builder.options):
        rows = [_row_cells(item) if isinstance(item, str) else item for item in items]
        yield next(read_matrix(document, rows, line))
    elif 2 * (len(lists) + len(texts)) <= len(items):
        yield _from_cells(document, [_word(item) for item in items], line)
    elif texts or 2 * sum(map(_is_nested, lists)) > len(lists):
        for item in items:
            yield from read_value(document, item, line, depth + 1)
    else:
        yield from read_matrix(document, items, line)


def _is_nested(row: list[Any]) -> bool:
    return bool(row) and (isinstance(_listed(row[0]), list) or is_text_row(row[0]))


def _row_cells(text: str) -> list[str]:
    words = words_of(plain(text))
    if len(words) < 4 and " " in text and "|" not in text and side_of(len(text) ** 2):
        return [symbol.strip() for symbol in text]
    are_cells = len(words) >= 4 and min(map(len, words)) < 3
    return words if are_cells else list("".join(words))


def _are_puzzles(texts: list[str], options: ReadOptions) -> bool:
    first = texts[: MAX_SIZE + 1]
    if any("\n" in text or len(text) > 4 * MAX_SIZE for text in texts):
        return True
    if any(has_sign(text) or format_of_link(text) for text in first):
        return True
    rows = [_row_cells(text) for text in first]
    if len(rows) != len(rows[0]) and len(rows[0]) > LONGEST_ROW:
        return True
    try:
        return matrices.are_whole_puzzles(rows, options)
    except InputError:
        # As rows, they meet the same doubt again, with a place to report it.
        return False


def read_field(document: Document, text: str, line: int) -> Iterator[Entry]:
    """The puzzles of a string that stands in a table or a structure."""
    source = document.source(line)
    if text.startswith("[") and (document.sizes_from_zero or "-1" in text):
        # As plain text, a list with two kinds of blank would be refused.
        with suppress(RecursionError, ValueError):
            return read_value(document, json.loads(text), line)
    if len(text) > LONGEST_ROW and (puzzle := document.builder.like_last(text, source)):
        if puzzle.givens.count(0) > puzzle.size:
            return iter([puzzle])
    elif is_bare_puzzle(text):
        return iter([document.attempt(line, document.builder.from_symbols, text)])
    return read_document(document.inner(text, source))


def read_matrix(
    document: Document, items: list[Any], line: int, places: Sequence[_Places] = ()
) -> Iterator[Entry]:
    try:
        if not items:
            raise InputError("an empty list stands where a grid should")
        for at, item in enumerate(items):
            if not isinstance(item, list):
                raise InputError(f"row {at + 1} is {shown(_word(item))}, not a list of cells")
        rows = [[_word(_listed(cell)) for cell in row] for row in items]
        if cause := matrices.oversize(rows, document.builder.options):
            raise InputError(cause)
        whole = matrices.are_whole_puzzles(rows, document.builder.options)
    except InputError as error:
        yield document.fault(line, str(error))
        return
    lines = [row[0][0] if row else line for row in places] or [line] * len(rows)
    if whole:
        for at, row in enumerate(rows):
            yield _from_cells(document, row, lines[at], places[at] if places else ())
        return
    widths = [len(row) for row in rows]
    size = len(rows) if len(rows) in widths else Counter(widths).most_common(1)[0][0]
    if wrong := [at for at, width in enumerate(widths) if width != size]:
        cause = f"row {wrong[0] + 1} has {counted(widths[wrong[0]], 'cell')}"
        yield document.fault(lines[wrong[0]], f"{cause}, where the grid needs {size}")
    elif len(rows) != size:
        cause = f"{counted(len(rows), 'row')} of {counted(size, 'cell')}"
        yield document.fault(line, f"{cause}, but a grid has as many rows as columns")
    else:
        cells = [cell for row in rows for cell in row]
        yield _from_cells(document, cells, line, [place for row in places for place in row])


def from_zero(document: Document, words: list[str], source: str) -> Puzzle:
    """Values from 0, and -1 for a blank. Raises InputError."""
    size = isqrt(len(words))
    options, note = document.options, f"-1 marks the blanks, so the values run from 0 to {size - 1}"
    if size <= 36:
        symbols = dict(zip(map(str, range(size)), digits + ascii_uppercase, strict=False))
        options = replace(options, alphabet="".join(symbols.values()))
    else:
        symbols = {str(value): str(value + 1) for value in range(size)}
        note += "; they are shown from 1"
    builder = Builder(options)
    builder.adopt_boxes(document.builder)
    puzzle = builder.from_words([symbols.get(word, word) for word in words], source)
    return with_remarks(puzzle, [note])


def _from_cells(document: Document, words: list[str], line: int, places: _Places = ()) -> Entry:
    options, sizes = document.builder.options, document.sizes_from_zero
    size = not options.alphabet and side_of(len(words), options)
    if size and matrices.shows_zero_as_value(words, size):
        sizes.add(size)
    is_from_zero = size and size in sizes and matrices.may_run_from_zero(words, size)
    build = partial(from_zero, document) if is_from_zero else document.builder.from_words
    return document.attempt(line, build, words, place_of=places.__getitem__ if places else None)
