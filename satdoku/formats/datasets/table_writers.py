"""Writing rows whose columns are not known in advance.

CSV and Parquet name every column before the first row, and a later row may bring a new one. So
their rows wait in a temporary file.
"""

import csv
import json
import pickle
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time
from itertools import chain, groupby, repeat
from math import isfinite, isnan
from operator import add
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, TextIO

import numpy as np

from satdoku.errors import UsageError
from satdoku.escaping import csv_column, csv_row, csv_text
from satdoku.formats.common.kept_columns import Stored
from satdoku.formats.datasets.parquet import column_of, load_arrow
from satdoku.formats.structured.json_values import Repeated
from satdoku.model.puzzle import InputRow

Fields = Mapping[str, Any]
# Ends a row for the time being. Neither CSV nor JSON leaves it bare in a field.
ROW_END = "\x1e"
_GROUP_ROWS = 65_536
_GROUP_BYTES = 32_000_000
_Types = Mapping[str, object]
_Change = Callable[[Iterable[str]], Iterator[str]]


def renamed(theirs: Fields, ours: Container[str]) -> dict[str, Any]:
    """A name that is also one of ours gains `input_` in front."""

    def free(name: str) -> str:
        name = f"input_{name}"
        return free(name) if name in theirs or name in ours else name

    return {free(name) if name in ours else name: value for name, value in theirs.items()}


def types_after_renaming(
    rows: Iterable[InputRow | None], ours: Container[str]
) -> dict[str, object]:
    """The types that all of these rows know, and agree on."""
    distinct = {id(row and row.types): row and row.types for row in rows}.values()
    first, *others = [renamed(types or {}, ours) for types in distinct] or [{}]
    return {name: kind for name, kind in first.items() if all(o.get(name) == kind for o in others)}


def as_json(value: object) -> Any:
    """What JSON has no type for becomes text, and NaN becomes null."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else None if isnan(value) else str(value)
    if isinstance(value, Stored):
        return as_json(value.plain)
    if isinstance(value, Repeated):
        return as_json(value.values)
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items()}
    if isinstance(value, date | time):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)


def as_text(value: object) -> str | None:
    if type(value := as_json(value)) in (int, float):
        return repr(value)
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)


def _json_column(values: list[Any]) -> list[str]:
    if not {*map(type, values)} <= {str, int}:
        values = list(map(as_json, values))
        if {*map(type, values)} & {list, dict}:
            return list(map(json.dumps, values))
    return json.dumps(values, separators=(ROW_END, ""))[1:-1].split(ROW_END)


def _woven(starts: list[str], columns: Iterable[tuple[str, list[str]]], end: str) -> str:
    """Each row's start, then each column's heading and field, and then `end`."""
    parts: list[Iterable[str]] = [starts]
    for heading, fields in columns:
        parts += repeat(heading), fields
    return "".join(chain.from_iterable(zip(*parts, repeat(end))))


class TableWriter:
    """A writer of JSON Lines, and the base of those whose columns must be known."""

    # Whether no row is written before the last has come.
    holds_rows = False

    def add(self, rows: Sequence[Fields], types: _Types) -> str:
        """The text to write now. `types` are the Arrow types of the columns, where known."""
        return "".join(json.dumps(as_json(row)) + "\n" for row in rows)

    def add_columns(self, ours: Fields, starts: list[str], columns: Fields) -> str:
        """As `add`, for rows that start with the names of `ours`, and go on with these lists.

        The starts are written already, in this writer's format, and lack only their ends.
        """
        texts = ((f", {json.dumps(name)}: ", _json_column(each)) for name, each in columns.items())
        return _woven(starts, texts, "}\n")


@contextmanager
def table_writer(stream: TextIO, form: str, names: Sequence[str]) -> Iterator[TableWriter]:
    """`names` are the first columns. After an exception, rows that still wait are not written."""
    if form == "jsonl":
        yield TableWriter()
        return
    if form == "parquet" and (not hasattr(stream, "buffer") or stream.isatty()):
        raise UsageError("Parquet is not text; write it to a file")
    with TemporaryFile() as waiting:
        table = (ParquetWriter if form == "parquet" else _WaitingCsv)(waiting, names)
        yield table
        table.write(stream)


def _csv_rows(rows: Sequence[Fields], names: Collection[str], end: str) -> str:
    return "".join(csv_row(as_text(row.get(name)) for name in names)[:-1] + end for row in rows)


def _csv_columns(starts: list[str], columns: Fields, names: Iterable[str], end: str) -> str:
    def texts(values: list[Any]) -> list[str]:
        return values if {*map(type, values)} == {str} else [as_text(x) or "" for x in values]

    lacking = [""] * len(starts)
    return _woven(starts, ((",", csv_column(texts(columns.get(x, lacking)))) for x in names), end)


class GrowingCsv(TableWriter):
    """CSV at the end of a file, whose lines `rewrite` can change when a new column comes."""

    def __init__(self, path: Path, rewrite: Callable[[_Change], None]) -> None:
        with path.open(encoding="utf-8", newline="") as written:
            self._header, self._rewrite = next(csv.reader(written), []), rewrite

    def add(self, rows: Sequence[Fields], types: _Types) -> str:
        header, names = self._widened(rows)
        return header + _csv_rows(rows, names, "\n")

    def add_columns(self, ours: Fields, starts: list[str], columns: Fields) -> str:
        header, names = self._widened([ours, columns])
        return header + _csv_columns(starts, columns, names[len(ours) :], "\n")

    def _widened(self, rows: Sequence[Fields]) -> tuple[str, list[str]]:
        """The header if it is still to be written, and the name of each column."""
        names = {csv_text(name): name for name in {name: 0 for row in rows for name in row}}
        new = [name for name in names if name not in self._header]
        text = "" if self._header else csv_row(new)
        if new and self._header:
            additions = chain([new], repeat([""] * len(new)))
            self._rewrite(lambda lines: map(csv_row, map(add, csv.reader(lines), additions)))
        self._header += new
        return text, [names.get(name, name) for name in self._header]


class _WaitingRows(TableWriter):
    holds_rows = True

    def __init__(self, file: IO[bytes], names: Sequence[str]) -> None:
        self.names = dict.fromkeys(names)
        self._file = file
        self._batches = 0

    def _widen(self, rows: Sequence[Fields]) -> None:
        for row in rows:
            if not row.keys() <= self.names.keys():
                self.names |= dict.fromkeys(row)

    def _hold(self, *batch: object) -> None:
        pickle.dump(batch, self._file)
        self._batches += 1

    def batches(self) -> Iterator[Any]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._batches))


class _WaitingCsv(_WaitingRows):
    def add(self, rows: Sequence[Fields], types: _Types) -> str:
        self._widen(rows)
        self._hold(_csv_rows(rows, self.names, ROW_END), len(self.names))
        return ""

    def add_columns(self, ours: Fields, starts: list[str], columns: Fields) -> str:
        self._widen([ours, columns])
        names = list(self.names)
        self._hold(_csv_columns(starts, columns, names[len(ours) :], ROW_END), len(names))
        return ""

    def write(self, stream: TextIO) -> None:
        stream.write(csv_row(self.names))
        for text, width in self.batches():
            stream.write(text.replace(ROW_END, "," * (len(self.names) - max(width, 1)) + "\n"))


class ParquetWriter(_WaitingRows):
    """A column keeps the type that it is known to have. One of mixed values becomes text."""

    def __init__(self, file: IO[bytes], names: Sequence[str]) -> None:
        super().__init__(file, names)
        self._arrow = load_arrow()
        # None where the values have no common type.
        self._types: dict[str, Any] = {}
        self._declared: set[str] = set()

    def add(self, rows: Sequence[Fields], types: _Types) -> str:
        self.add_alike(rows, types, None, {})
        return ""

    def add_alike(
        self, rows: Sequence[Fields], types: _Types, numbers: Any, columns: Mapping[str, Any]
    ) -> None:
        """A copy of one of the rows for each of `numbers`, but for `columns`: lists, or Arrow's."""
        self._widen(rows)
        self._hold(rows, numbers, columns)
        self._declared |= types.keys()
        for name in self.names:
            if not isinstance(values := columns.get(name), list):
                values = [row.get(name) for row in rows]
            own = types[name] if name in types else self._type_of(values)
            if hasattr(own, "newbyteorder"):
                own = self._arrow.from_numpy_dtype(own)
            is_too_large = (isinstance(each, int) and each >= 1 << 63 for each in values)
            if own == self._arrow.int64() and any(is_too_large):
                own = None
            self._types[name] = self._common(self._types.get(name, own), own)

    def _type_of(self, values: list[object]) -> Any:
        values = list(map(_plain, values))
        kinds = set(map(type, values)) - {type(None)}
        if len(kinds) > 1 and kinds != {int, float}:
            return None
        try:
            array = self._arrow.array(values)
        except (self._arrow.ArrowException, ValueError, TypeError, OverflowError):
            return None
        # Arrow would fill up each object with the keys of the others.
        changed = _holds_objects(array.type) and array.to_pylist() != values
        return None if changed or "struct<>" in str(array.type) else array.type

    def _common(self, one: Any, other: Any) -> Any:
        if one is None or other is None or one == other:
            return None if other is None else one
        if _holds_objects(one) and _holds_objects(other):
            return None
        schemas = [self._arrow.schema([("", each)]) for each in (one, other)]
        try:
            return self._arrow.unify_schemas(schemas, promote_options="permissive").types[0]
        except self._arrow.ArrowException:
            return None

    def write(self, stream: TextIO) -> None:
        arrow = self._arrow
        types = {name: self._types.get(name) for name in self.names}
        for name in types.keys() - self._declared:
            types[name] = None if types[name] == arrow.null() else types[name]
        kinds = (arrow.string() if kind is None else kind for kind in types.values())
        schema = arrow.schema(zip(map(_valid, types), kinds, strict=True))
        with arrow.parquet.ParquetWriter(stream.buffer, schema) as writer:
            group, count, size = [], 0, 0
            for rows, numbers, own in self.batches():
                columns = []
                for name, kind in types.items():
                    values = own[name] if name in own else [row.get(name) for row in rows]
                    column = self._column(values, name, kind)
                    is_whole = numbers is None or name in own
                    columns.append(column if is_whole else column.take(numbers))
                group.append(table := arrow.table(columns, schema=schema))
                count, size = count + len(table), size + table.nbytes
                if count >= _GROUP_ROWS or size >= _GROUP_BYTES:
                    writer.write_table(_unified(arrow.concat_tables(group)))
                    group, count, size = [], 0, 0
            if group:
                writer.write_table(_unified(arrow.concat_tables(group)))

    def _column(self, values: Any, name: str, kind: Any) -> Any:
        arrow = self._arrow
        if not isinstance(values, list):
            if values.type == kind:
                return values
            plain = column_of(values, arrow)
            values = plain if isinstance(plain, list) else plain.tolist()
        stored = [each for each in values if each is not None]
        if stored and all(isinstance(each, Stored) and each.column.type == kind for each in stored):
            return _joined(values, kind, arrow)
        if not stored and kind is not None:
            return arrow.nulls(len(values), kind)
        if kind in (None, arrow.string()):
            texts = map(as_text, values)
            return arrow.array([text and _valid(text) for text in texts], arrow.string())
        try:
            return arrow.array(list(map(_plain, values)), kind)
        except (arrow.ArrowException, ValueError, TypeError, OverflowError) as error:
            raise UsageError(f"Parquet cannot hold the column {name!r}: {error}") from None


def _plain(value: object) -> object:
    return value.plain if isinstance(value, Stored) else value


def _unified(table: Any) -> Any:
    """Parquet keeps the order of a column's categories only if all its parts have the same."""
    is_flat = any(str(kind).startswith("dictionary") for kind in table.schema.types)
    return table.unify_dictionaries() if is_flat else table


def _holds_objects(kind: object) -> bool:
    return "struct<" in str(kind)


def _valid(text: str) -> str:
    """A file's name or a JSON string may hold a lone surrogate, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _joined(values: Sequence[Stored | None], kind: Any, arrow: Any) -> Any:
    """The Arrow column of values that came from columns of this kind."""
    parts = []
    for _, alike in groupby(values, lambda each: id(each and each.column)):
        first, *rest = alike
        if first is None:
            parts.append(arrow.nulls(1 + len(rest), kind))
        else:
            parts.append(first.column.take(np.array([each.at for each in (first, *rest) if each])))
    return arrow.chunked_array(parts, kind)
