"""A typed table is read as the CSV that it would export, a batch of rows at a time."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import isqrt, prod
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from satdoku.errors import InputError
from satdoku.formats.common.cells import side_of
from satdoku.formats.common.characters import as_exported
from satdoku.formats.common.document import ColumnPlaces, Document, Entry, with_id
from satdoku.formats.common.kept_columns import distinct_names, with_row
from satdoku.formats.common.limits import MAX_BATCH_BYTES
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import FEWEST_LINES, SAMPLE_RECORDS
from satdoku.formats.datasets.integers import are_cells, run_from_zero
from satdoku.formats.datasets.layouts import TableLayout, TextBytes
from satdoku.formats.listings.matrices import are_whole_puzzles, sizes_from_zero
from satdoku.formats.structured.columns import ColumnRoles, is_more_than_a_fact
from satdoku.formats.structured.headers import TableHeader, header_with
from satdoku.formats.structured.values import from_zero, read_value
from satdoku.model.arrays import InputColumns
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import InputRow, Puzzle

# Python's own values, or an array with an item for each row.
Column = list[Any] | NDArray[Any]
BATCH_ROWS = 4096


class TypedTable(ABC):
    names: list[str]
    row_count: int
    # The Arrow type of each column, where the table has them.
    types: Mapping[str, object]

    @abstractmethod
    def batches(self, wanted: Sequence[int], rows: int) -> Iterator[list[Column]]:
        """These columns from the top, at most so many rows at a time. Raises InputError."""

    def as_kept(self, fields: dict[str, list[Any]], puzzle: str) -> InputColumns:
        """The values of the latest batch, as --keep-columns passes them on."""
        return InputColumns(fields, puzzle, self.types)


def read_table(document: Document, table: TypedTable) -> Iterator[Entry]:
    """Never raises for what the table holds. Its rows are numbered from 1."""
    try:
        first = next(table.batches(range(len(table.names)), SAMPLE_RECORDS), None)
        if not first or not len(first[0]):
            raise InputError("no puzzle found: it is empty")
        # pandas stores the index of a filtered frame as a column.
        cells = [at for at, name in enumerate(table.names) if not name.startswith("__index_level_")]
        if document.options.column is None and _are_cells([first[at] for at in cells]):
            yield from read_grids(document, _stacked(table, cells), (table.row_count, len(cells)))
        else:
            samples = list(map(list, zip(*map(_texts, first), strict=True)))
            yield from _entries(document, table, header_with(document, table.names, samples))
    except InputError as error:
        yield document.fault(None, str(error))


def _entries(document: Document, table: TypedTable, header: TableHeader) -> Iterator[Entry]:
    roles = ColumnRoles(document, header)
    keep, names = document.options.keep_columns, distinct_names(table.names)
    read = [roles.puzzle, roles.id, roles.solution, roles.count, roles.box]
    read += [*roles.rules, *roles.unknown]
    wanted = [at for at in range(len(names)) if keep or at in read]
    puzzle_name = names[roles.puzzle]

    def entries_of(batch: list[Column], first: int) -> Iterator[Entry]:
        columns, empty = dict(zip(wanted, batch, strict=True)), [""] * len(batch[0])
        texts = [_texts(columns[at]) if at in read else empty for at in range(len(names))]
        if not document.sizes_from_zero:
            lists = [text for text in texts[roles.puzzle] if text.startswith("[")]
            document.sizes_from_zero |= sizes_from_zero(" and ".join(lists))
        if document.sizes_from_zero:
            # On one line, a 0 would be a blank.
            pairs = zip(_values(columns[roles.puzzle]), texts[roles.puzzle], strict=True)
            texts[roles.puzzle] = [_as_list(value) or text for value, text in pairs]
        ids = None if roles.id is None else _values(columns[roles.id])
        kept = None
        if keep:
            kept = table.as_kept(dict(zip(names, map(_values, batch), strict=True)), puzzle_name)

        def read_row(at: int) -> list[Entry]:
            fields, id, row = [each[at] for each in texts], ids[at] if ids else None, None
            id = id if type(id) is int else _text(id) or None
            if kept:
                row = kept.row(at)
            elif document.options.rewriting and first + at <= SAMPLE_RECORDS:
                # The names alone tell which columns are left out.
                row = InputRow(dict.fromkeys(names, ""), puzzle_name)
            if roles.is_simple and (puzzle := roles.like_last(fields, first + at, id)):
                return [with_row(puzzle, row)]
            return [with_row(with_id(x, id), row) for x in roles.record(first + at, fields)]

        if not roles.is_simple:
            return chain.from_iterable(map(read_row, range(len(empty))))
        solutions = None if roles.solution is None else texts[roles.solution]
        unknown = [texts[at] for at in roles.unknown]
        puzzles = texts[roles.puzzle]
        return _in_stretches(document, first, read_row, puzzles, solutions, ids, unknown, kept)

    number = 1
    for batch in table.batches(wanted, BATCH_ROWS):
        yield from entries_of(batch, number)
        number += len(batch[0])


def _are_cells(columns: list[Column]) -> bool:
    cells = (_text(cell) for column in columns for cell in _values(column))
    return len(columns) >= 4 and all(len(cell) <= 3 for cell in cells)


def _stacked(table: TypedTable, wanted: list[int]) -> Iterator[NDArray[Any]]:
    for batch in table.batches(wanted, min(BATCH_ROWS, MAX_BATCH_BYTES // 8 // len(wanted) + 1)):
        if not all(map(_holds_numbers, batch)):
            batch = [np.array(_texts(column), object) for column in batch]
        yield np.stack(batch, axis=1)


def _holds_numbers(column: Column) -> bool:
    if isinstance(column, list):
        return {*map(type, column)} <= {int, float}
    return column.ndim == 1 and column.dtype.kind in "iuf"


def read_grids(
    document: Document, batches: Iterator[NDArray[Any]], shape: Sequence[int]
) -> Iterator[Entry]:
    """A puzzle in each row, unless the rows together make one grid."""
    if len(shape) == 2 and shape[0] == shape[1] <= MAX_SIZE:
        rows = [row for batch in batches for row in _decoded(batch).tolist()]
        if not are_whole_puzzles([list(map(_text, row)) for row in rows], document.options):
            yield from read_value(document, [cell for row in rows for cell in row], 1)
            return
        batches = iter([np.array(rows, object)])
    width, number = prod(shape[1:]), 1
    if side_of(width, document.options) is None:
        raise InputError(f"its rows have {width:,} cells, where a 9x9 has 81")
    is_from_zero = None
    for batch in batches:
        cells = _decoded(batch).reshape(-1, width)
        if is_from_zero is None:
            is_from_zero = not document.options.alphabet and run_from_zero(cells)
        if is_from_zero:
            for at, row in enumerate(cells.tolist(), number):
                yield document.attempt(at, from_zero, document, list(map(_text, row)))
        else:
            yield from _read_cells(document, cells, number)
        number += len(batch)


def read_from_zero(grids: Any, options: ReadOptions) -> Iterator[Entry] | None:
    """None unless it is an array of grids whose values run from 0, as one alone may not show."""
    if type(grids) not in (np.ndarray, np.memmap) or grids.ndim < 2 or not grids.size:
        return None
    width = grids[0].size
    if not side_of(width, options) or not run_from_zero(grids[:BATCH_ROWS].reshape(-1, width)):
        return None
    batches = (grids[at : at + BATCH_ROWS] for at in range(0, len(grids), BATCH_ROWS))
    return read_grids(Document([], "<array>", options), batches, grids.shape)


def _read_cells(document: Document, cells: NDArray[Any], first: int) -> Iterator[Entry]:
    def read_row(at: int) -> list[Entry]:
        return list(read_value(document, lines[at] or cells[at].tolist(), first + at))

    lines = _digit_lines(cells)
    return _in_stretches(document, first, read_row, lines)


def _decoded(batch: NDArray[Any]) -> NDArray[Any]:
    return np.char.decode(batch, "ascii", "replace") if batch.dtype.kind == "S" else batch


def _values(column: Column) -> list[Any]:
    if isinstance(column, list):
        return column
    if column.ndim == 1 and column.dtype.kind in "Mm":
        # As Python's own values, fine times and far dates would be bare numbers.
        return [None if np.isnat(each) else each for each in column]
    return list(column.tolist())


def _texts(column: Column) -> list[str]:
    if isinstance(column, list) or column.ndim == 1:
        return [each if type(each) is str else _text(each) for each in _values(column)]
    return [line or _text(column[at].tolist()) for at, line in enumerate(_digit_lines(column))]


def _digit_lines(grids: NDArray[Any]) -> list[str]:
    """Each plain 9x9 as a line, and any other row as an empty string."""
    if grids.dtype.kind not in "iuf" or grids.shape[1:] not in ((81,), (9, 9)):
        return [""] * len(grids)
    cells = np.ascontiguousarray(grids).reshape(-1, 81)
    if cells.dtype.kind != "f" and are_cells(cells):
        return list((cells.astype(np.uint32) + ord("0")).view("U81").ravel().tolist())
    with np.errstate(invalid="ignore"):
        is_digit = (cells >= 0) & (cells <= 9) & (cells == cells.round())
        # Beside 0, another blank casts doubt on what 0 means, which the ordinary reader weighs.
        is_blank = ((cells == -1) | np.isnan(cells)) & (cells != 0).all(axis=1, keepdims=True)
    codes = np.where(is_digit, cells, 0).astype(np.uint32) + ord("0")
    codes[~(is_digit | is_blank).all(axis=1)] = 0
    return list(codes.view("U81").ravel().tolist())


def _text(value: object) -> str:
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, bytes):
        if not value.isascii():
            return "binary data"
        return _list_text(list(value)) if max(value, default=0) <= 9 else value.decode()
    if isinstance(value, list):
        return _list_text(value)
    return json.dumps(value, default=_text) if isinstance(value, dict) else as_exported(value)


def _list_text(items: list[Any]) -> str:
    """A whole grid of numbers goes on one line, which reads quickly. Anything else is JSON."""
    is_square = all(isinstance(row, list) and len(row) == len(items) for row in items)
    cells = [cell for row in items for cell in row] if is_square else items
    size = isqrt(len(cells))
    if side_of(len(cells)) and all(type(cell) is int and 0 <= cell <= size for cell in cells):
        return ("" if size <= 9 else " ").join(map(str, cells))
    return _as_list(items)


def _as_list(value: object) -> str:
    return json.dumps(value, default=_text) if isinstance(value, list) and value else ""


def _in_stretches(
    document: Document,
    first: int,
    read_row: Callable[[int], list[Entry]],
    puzzles: Sequence[str],
    solutions: Sequence[str] | None = None,
    ids: Sequence[Any] | None = None,
    unknown: Sequence[Sequence[str]] = (),
    kept: InputColumns | None = None,
) -> Iterator[Entry]:
    """A batch's entries. After a row that reads the same both ways, its like go as one array."""
    kinds = set(map(type, ids or [""]))
    columns = [puzzles, *filter(None, [solutions, ids and list(map(str, ids))]), *unknown]
    count, width = len(puzzles), len(columns)
    block = None
    if document.options.arrays and count > FEWEST_LINES and kinds in ({int}, {str}):
        text = "\n".join(map("\t".join, zip(*columns, strict=True)))
        is_whole = text.count("\n") == count - 1 and "\r" not in text and len(text) > 81
        block = TextBytes(f"{text}\n", document.name, first) if is_whole else None
    id = None if ids is None else 1 + (solutions is not None)
    solution, others = None if solutions is None else 1, tuple(range(width - len(unknown), width))
    places = ColumnPlaces("\t", width, 0, solution, id, others, is_more_than_a_fact)
    at = 0
    while at < count:
        yield from (entries := read_row(at))
        sample, at = entries[0] if len(entries) == 1 else None, at + 1
        if block is None or not isinstance(sample, Puzzle):
            continue
        layout = TableLayout("." if "." in puzzles[at - 1] else "0", places)
        if found := block.alike(layout, at - 1, sample, kinds == {int}):
            yield cast(Entry, replace(found[0], kept=kept).part(at, found[1]))
            at = found[1]
