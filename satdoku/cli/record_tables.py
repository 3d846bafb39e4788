"""Records beside the input's own columns, and records as Parquet."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from satdoku.cli.output import Output
from satdoku.display.arrow import arrow_columns, record_types
from satdoku.display.records import csv_fields
from satdoku.engine import Verdicts
from satdoku.formats.common.kept_columns import row_of
from satdoku.formats.datasets.rows import (
    renamed,
    types_after_renaming,
)
from satdoku.formats.datasets.table_writers import (
    GrowingCsv,
    ParquetWriter,
    TableWriter,
    table_writer,
)
from satdoku.model.puzzle import Puzzle, Row, Unreadable
from satdoku.model.result import Result

T = TypeVar("T")


class RecordTable:
    """Hands each result to a table's writer, together with the row that it came from."""

    def __init__(self, form: str, output: Output) -> None:
        self._form, self._rows = form, deque[Row | None]()
        if form == "csv" and output.journal is not None:
            self.writer: TableWriter = GrowingCsv(output.journal.draft.path, output.journal.rewrite)
        else:
            self.writer = output.stack.enter_context(table_writer(output.open(), form, ()))

    def following(self, entries: Iterable[T]) -> Iterator[T]:
        """Notes the row of each. Their results come in the same order."""
        for entry in entries:
            if isinstance(entry, Puzzle | Unreadable):
                self._rows.append(row_of(entry))
            yield entry

    def add(self, results: Sequence[Result]) -> str:
        """The text to write now."""
        writer = self.writer
        if isinstance(results, Verdicts) and isinstance(writer, ParquetWriter):
            likes = [group.like.record() for group in results.groups]
            writer.add_alike(likes, record_types(likes[0]), *arrow_columns(results))
            return ""
        rows = [self._rows.popleft() if self._rows else None for _ in results]
        records = [csv_fields(each) if self._form == "csv" else each.record() for each in results]
        own_types = record_types(records[0]) if self._form == "parquet" else {}
        types = types_after_renaming(rows, records[0].keys() - {"id"}) | own_types
        for record, row in zip(records, rows, strict=True):
            # The row's `id` is where the record's came from, so it is written once, as it was.
            record |= renamed(row.fields if row else {}, record.keys() - {"id"})
        return writer.add(records, types)
