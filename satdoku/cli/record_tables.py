"""Records beside the input's own columns, and records as Parquet."""

import json
from collections import ChainMap, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from satdoku.cli.output import Output
from satdoku.display.arrays import text_of
from satdoku.display.records import csv_fields, csv_lines
from satdoku.engine import Verdicts
from satdoku.formats.common.kept_columns import row_of
from satdoku.formats.datasets.parquet import load_arrow
from satdoku.formats.datasets.table_writers import (
    ROW_END,
    GrowingCsv,
    ParquetWriter,
    TableWriter,
    renamed,
    table_writer,
    types_after_renaming,
)
from satdoku.model.arrays import InputColumns
from satdoku.model.puzzle import InputRow, Puzzle, Unreadable
from satdoku.model.result import Result

T = TypeVar("T")


class RecordTable:
    """Hands each result to a table's writer, together with the row that it came from."""

    def __init__(self, form: str, output: Output) -> None:
        self._form, self._rows = form, deque[InputRow | None]()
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
        if isinstance(results, Verdicts):
            return self._add_array(results)
        rows = [self._rows.popleft() if self._rows else None for _ in results]
        return self.writer.add(*self._records(results, rows))

    def _add_array(self, results: Verdicts) -> str:
        kept = results.puzzles.kept or InputColumns({}, None)
        likes = [group.like for group in results.groups]
        ours = csv_fields(likes[0]) if self._form == "csv" else likes[0].record()
        theirs = renamed(kept.fields, taken := ours.keys() - {"id"})
        if not isinstance(self.writer, ParquetWriter):
            theirs.pop("id", None)
            starts = text_of(results, self._starts).split(ROW_END)[:-1]
            return self.writer.add_columns(ours, starts, theirs)
        arrow, (numbers, columns) = load_arrow(), arrow_columns(results)
        is_text = kept.types is None
        columns |= {k: arrow.array(each) for k, each in theirs.items()} if is_text else theirs
        # A slice would be held with the whole of its array.
        columns |= {k: arrow.concat_arrays([x]) for k, x in renamed(kept.stored, taken).items()}
        self.writer.add_alike(*self._records(likes, [kept.row(0)] * len(likes)), numbers, columns)
        return ""

    def _starts(self, results: Sequence[Result]) -> str:
        """Records without their last character, so that more fields can follow."""
        if self._form == "csv":
            return "".join(csv_lines([each])[:-1] + ROW_END for each in results)
        return "".join(json.dumps(each.record())[:-1] + ROW_END for each in results)

    def _records(
        self, results: Sequence[Result], rows: Sequence[InputRow | None]
    ) -> tuple[list[dict[str, Any]], dict[str, object]]:
        records: list[dict[str, Any]]
        records = [csv_fields(each) if self._form == "csv" else each.record() for each in results]
        own_types = record_types(ChainMap(*records[::-1])) if self._form == "parquet" else {}
        types = types_after_renaming(rows, records[0].keys() - {"id"}) | own_types
        for record, row in zip(records, rows, strict=True):
            if "steps" in own_types:
                record["steps"] = list(map(_as_struct, record["steps"]))
            # The row's `id` is where the record's came from, so it is written once, as it was.
            record |= renamed(row.fields if row else {}, record.keys() - {"id"})
        return records, types


def _as_struct(step: dict[str, Any]) -> dict[str, Any]:
    """Arrow's lists hold one type, so a cell with its digit becomes a struct, from a tuple."""
    entries = {key: list(map(tuple, step[key])) for key in ("place", "remove")}
    groups = {key: [[*map(tuple, x)] for x in step.get(key, ())] for key in ("nodes", "sets")}
    return step | entries | groups | {"chain": list(map(_as_struct, step.get("chain", ())))}


def _steps_type(arrow: Any) -> Any:
    text, texts = arrow.string(), arrow.list_(arrow.string())
    entries = arrow.list_(arrow.struct({"cell": text, "digit": arrow.int16()}))
    link = {"technique": text, "cells": texts, "place": entries, "remove": entries}
    link |= {"sentence": text, "clues": texts}
    groups = dict.fromkeys(["nodes", "sets"], arrow.list_(entries))
    rest = {"chain": arrow.list_(arrow.struct(link)), "look": text, "area": texts}
    return arrow.list_(arrow.struct(link | groups | rest))


def record_types(keys: Iterable[str]) -> dict[str, object]:
    """So that a column has the same type in every file, even where it is all null."""
    arrow = load_arrow()
    grid = arrow.list_(arrow.int16())
    types = {
        **dict.fromkeys(["solution", "other_solution"], grid),
        **dict.fromkeys(["checked", "warnings", "unread", "order"], arrow.list_(arrow.string())),
        **dict.fromkeys(["size", "rows", "columns", "count"], arrow.int64()),
        # As text, since most are beyond 64 bits.
        **dict.fromkeys(["estimate", "interval"]),
        **dict.fromkeys(["as_read", "read", "hardest", "conclusion", "grade"], arrow.string()),
        **dict.fromkeys(["cells_right", "rating"], arrow.float64()),
        "steps": _steps_type(arrow),
        "solutions": arrow.list_(grid),
        # As JSON text, since their keys differ from puzzle to puzzle.
        **dict.fromkeys(["extra", "layers", "other_layers", "all_layers"]),
        **dict.fromkeys(["uses", "candidates", "progress"]),
    }
    return {key: types[key] for key in keys if key in types}


def arrow_columns(results: Verdicts) -> tuple[NDArray[np.intp], dict[str, Any]]:
    """Each result's group, and the columns in which a group's members differ."""
    arrow, puzzles, count = load_arrow(), results.puzzles, len(results)
    numbers, found = np.empty(count, np.intp), np.zeros(count, np.intp)
    grids = np.zeros((2, count, 81), np.int16)
    for number, (_, positions, solutions) in enumerate(results.groups):
        numbers[positions], found[positions] = number, solutions.shape[1]
        grids[: solutions.shape[1], positions] = solutions.swapaxes(0, 1)
    columns = {}
    for at, key in enumerate(["solution", "other_solution"]):
        offsets = arrow.array(np.append(0, 81 * (found > at).cumsum()), arrow.int32())
        cells, mask = grids[at, found > at].ravel(), arrow.array(found <= at)
        columns[key] = arrow.ListArray.from_arrays(offsets, cells, mask=mask)
    if results.cells_right is not None:
        is_unknown = np.array([results.shares_of(group) is None for group in results.groups])
        columns["cells_right"] = arrow.array(results.cells_right, mask=is_unknown[numbers])
    if puzzles.name is not None:
        lines = np.arange(puzzles.first_line, puzzles.first_line + count).astype("S")
        name = f"{puzzles.name}:".encode(errors="backslashreplace")
        columns["source"] = arrow.array(np.strings.add(name, lines)).cast(arrow.string())
    if puzzles.ids is not None:
        texts = np.ascontiguousarray(puzzles.ids).view(f"S{puzzles.ids.shape[1]}").ravel()
        ids = arrow.array(texts).cast(arrow.string())
        if puzzles.has_integer_ids:
            # Those of 19 digits may be beyond 64 bits.
            ids = ids.cast(arrow.int64()) if texts.itemsize < 19 else list(map(int, texts))
        columns["id"] = ids
    return numbers, columns
