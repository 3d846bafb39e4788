"""Records beside the input's own columns, and records as Parquet."""

import csv
import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from satdoku.cli.journal import Journal
from satdoku.cli.options import Form
from satdoku.display.arrow import arrow_columns, record_types
from satdoku.display.records import csv_fields
from satdoku.engine import Verdicts
from satdoku.formats.common.kept_columns import row_of
from satdoku.formats.datasets.rows import (
    Fields,
    as_json,
    csv_field,
    csv_rows,
    renamed,
    types_after_renaming,
)
from satdoku.formats.datasets.table_writers import ParquetTable, TableWriter
from satdoku.model.puzzle import Puzzle, Row, Unreadable
from satdoku.model.result import Result

T = TypeVar("T")


class RecordTable:
    """Without a `writer`, which holds rows until every column is known, they come back as text."""

    def __init__(self, form: Form, writer: TableWriter | None, journal: Journal | None) -> None:
        self._form, self.writer, self._journal = form, writer, journal
        self._rows: deque[Row | None] = deque()
        self._header: list[str] = []
        if journal is not None and form is Form.CSV:
            with journal.draft.path.open(encoding="utf-8", newline="") as written:
                self._header = next(csv.reader(written), [])

    def following(self, entries: Iterable[T]) -> Iterator[T]:
        """Notes the row of each. Their results come in the same order."""
        for entry in entries:
            if isinstance(entry, Puzzle | Unreadable):
                self._rows.append(row_of(entry))
            yield entry

    def add(self, results: Sequence[Result]) -> str:
        writer = self.writer
        if isinstance(results, Verdicts) and isinstance(writer, ParquetTable):
            likes = [group.like.record() for group in results.groups]
            writer.add_alike(likes, record_types(likes[0]), *arrow_columns(results))
            return ""
        rows = [self._rows.popleft() if self._rows else None for _ in results]
        records = [
            csv_fields(each) if self._form is Form.CSV else each.record() for each in results
        ]
        kept = [_kept(row, record) for row, record in zip(rows, records, strict=True)]
        pairs = zip(records, kept, strict=True)
        if writer is None and self._form is Form.JSONL:
            return "".join(f"{json.dumps(ours | as_json(theirs))}\n" for ours, theirs in pairs)
        fields = [ours | theirs for ours, theirs in pairs]
        if writer is None:
            return self._csv(fields)
        types = types_after_renaming(rows, records[0].keys() - {"id"})
        writer.add(fields, types | (record_types(records[0]) if self._form is Form.JSONL else {}))
        return ""

    def _csv(self, rows: list[dict[str, Any]]) -> str:
        names = {csv_field(name): name for name in {name: 0 for row in rows for name in row}}
        new = [name for name in names if name not in self._header]
        text = "" if self._header else csv_rows([new])
        if new and self._header and self._journal is not None:
            self._journal.rewrite(lambda lines: _widened(lines, new))
        self._header += new
        columns = [names.get(name, name) for name in self._header]
        return text + csv_rows(map(csv_field, map(row.get, columns)) for row in rows)


def _kept(row: Row | None, record: Fields) -> dict[str, Any]:
    """The row's `id` is where the record's came from, so it is written once, as it was."""
    return {} if row is None else renamed(row.fields, record.keys() - {"id"})


def _widened(lines: Iterable[str], names: list[str]) -> Iterator[str]:
    rows = csv.reader(lines)
    yield csv_rows([*row, *names] for row in islice(rows, 1))
    yield from (csv_rows([[*row, *[""] * len(names)]]) for row in rows)
