"""Data frames of pandas, Polars and Arrow, without importing any of them."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

from satdoku.errors import UsageError
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.datasets.parquet import column_of
from satdoku.formats.datasets.tables import Column, TypedTable, read_table


def read_frame(frame: Any, options: ReadOptions) -> Iterator[Entry]:
    if hasattr(type(frame), "compute"):
        advice = "call its compute(), or pass its Parquet files; `executor` takes a Dask client"
        raise UsageError(f"a Dask frame is not read as it is: {advice}")
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    return read_table(Document([], "<frame>", options), _Frame(frame))


class _Frame(TypedTable):
    def __init__(self, frame: Any) -> None:
        self._frame = frame
        names = frame.column_names if hasattr(type(frame), "column_names") else frame.columns
        self.names = list(map(str, names))
        self.row_count = len(frame)
        self.types = {}

    def batches(self, wanted: Sequence[int], rows: int) -> Iterator[list[Column]]:
        for start in range(0, self.row_count, rows):
            yield [self._values(at, start, rows) for at in wanted]

    def _values(self, at: int, start: int, rows: int) -> Column:
        frame, kind = self._frame, type(self._frame)
        if hasattr(kind, "column_names"):
            values = frame.column(at).slice(start, rows)
            values = values.combine_chunks() if hasattr(values, "combine_chunks") else values
            return column_of(values, sys.modules["pyarrow"])
        if hasattr(kind, "to_series"):
            return list(frame.to_series(at).slice(start, rows).to_list())
        column = frame.iloc[start : start + rows, at]
        pairs = zip(column.tolist(), column.isna().tolist(), strict=True)
        return [None if is_missing else _plain(value) for value, is_missing in pairs]


def _plain(value: Any) -> Any:
    """In pandas a field may be an array, or an array of arrays."""
    if type(value) in (str, int, float):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
