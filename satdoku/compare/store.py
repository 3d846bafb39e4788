"""The CSV of a comparison: adding rows, reading them back, and merging several files."""

import csv
import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import fields, replace
from math import isfinite
from pathlib import Path
from typing import Any, get_args

from satdoku.compare.runs import FORMAT_VERSION, RunRow, code_digest, names_of, pair_name
from satdoku.compare.standings import Measure, by_pair
from satdoku.contracts.registry import Pair
from satdoku.errors import InputError, UsageError
from satdoku.escaping import csv_row
from satdoku.files import GrowingFile, PathLike, naming_write_errors
from satdoku.formats.common.line_kinds import delimiter_of
from satdoku.formats.decoding import text_of
from satdoku.model.result import Status

# How to read each column back.
_TYPES = {each.name: (get_args(each.type) or (each.type,))[0] for each in fields(RunRow)}
COLUMNS = list(_TYPES)
_COLUMNS_OF = {
    1: COLUMNS[: COLUMNS.index("givens")],
    2: COLUMNS[: COLUMNS.index("cpu_seconds")],
    FORMAT_VERSION: COLUMNS,
}
_NEVER_EMPTY = (*COLUMNS[: COLUMNS.index("status") + 1], "timeout", "experiment", "format_version")


def csv_table(records: Iterable[Mapping[str, Any]], columns: Sequence[str], header: bool) -> str:
    rows = "".join(csv_row(each[key] for key in columns) for each in records)
    return csv_row(columns) + rows if header else rows


class RowFile:
    """A file to add rows to. One that is resumed keeps its version."""

    def __init__(self, path: Path, experiment: str, resume: bool, stack: ExitStack) -> None:
        self._draft = draft = GrowingFile(path, stack)
        kept = b""
        with naming_write_errors(path):
            if resume and (draft.partial.is_file() or path.is_file()):
                draft.path = draft.partial if draft.partial.is_file() else draft.target
                # A kill may have cut the last line short.
                kept = b"".join(draft.path.read_bytes().rpartition(b"\n")[:2])
            else:
                draft.partial.unlink(missing_ok=True)
        self._version, self._rows = FORMAT_VERSION, list[RunRow]()
        if kept:
            self._resume(text_of(kept), experiment)
        draft.open(len(kept))
        if not kept:
            draft.write(csv_table([], COLUMNS, header=True).encode())

    def _resume(self, text: str, experiment: str) -> None:
        path, header = self._draft.path, text.splitlines()[0].split(",")
        self._version = next((key for key, each in _COLUMNS_OF.items() if each == header), 0)
        if not self._version:
            raise UsageError(f"cannot resume {path}: it has not the columns of a comparison")
        self._rows, faults = _rows_of(text, str(path))
        if faults:
            raise UsageError(f"cannot resume {faults[0]}")
        if any(row.experiment != experiment for row in self._rows):
            raise UsageError(
                f"cannot resume {path}: the input has changed, or the seed, timeout or another "
                "option"
            )

    def rows_for(self, pairs: Sequence[Pair | None], repeats: int) -> list[RunRow]:
        """The stored rows that a comparison asks for."""
        digests = {names_of(pair): code_digest(pair) for pair in pairs}
        rows = [row for row in self._rows if row.repeat < repeats and row.pair in digests]
        for row in rows:
            if row.code_digest not in (None, digests[row.pair]):
                changed = f"the code of {pair_name(*row.pair)} has changed"
                raise UsageError(f"cannot resume {self._draft.path}: {changed}")
        return rows

    def add(self, row: RunRow) -> None:
        record = vars(row) | {"format_version": self._version}
        self._draft.write(csv_table([record], _COLUMNS_OF[self._version], header=False).encode())

    def finish(self) -> None:
        self._draft.finish()


def read_rows(data: bytes, name: str) -> tuple[list[RunRow], list[str]]:
    """The rows of a CSV or of JSON Lines, and a message for each line that is none."""
    rows, faults = _rows_of(text_of(data), name)
    if not rows:
        raise InputError(faults[0] if faults else f"{name}: it holds no rows of a comparison")
    return rows, faults


def _rows_of(text: str, name: str) -> tuple[list[RunRow], list[str]]:
    rows, faults = [], []
    for line, record in _records(text, name):
        try:
            rows.append(_row(json.loads(record) if isinstance(record, str) else record))
        except (ValueError, RecursionError) as fault:
            faults.append(f"{name}:{line}: not a row of a comparison: {fault}")
    return rows, faults


def _records(text: str, name: str) -> Iterator[tuple[int, Any]]:
    lines = [each for each in enumerate(re.split(r"\r\n?|\n", text), 1) if each[1].strip(" ,;\t")]
    if lines and lines[0][1].lstrip().startswith("{"):
        yield from lines
        return
    if lines and lines[0][1].lower().startswith("sep="):
        del lines[0]
    if not lines:
        return
    csv.field_size_limit(2**31 - 1)
    delimiter = delimiter_of(lines[0][1])
    # No field holds a line break, so a damaged line cannot take the next ones with it.
    (_, header), *rest = [
        (number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for number, line in lines
    ]
    header = [each.strip().lower() for each in header]
    if lacking := [each for each in _NEVER_EMPTY if each not in header]:
        raise InputError(f"{name}: not the CSV of a comparison: it has no column {lacking[0]}")
    for number, values in rest:
        # Files that were joined with `cat` repeat their header, which may be another version's.
        if {*_NEVER_EMPTY} <= {*values}:
            header = values
        else:
            yield number, dict(zip(header, values, strict=False))


def _row(record: object) -> RunRow:
    if not isinstance(record, dict):
        raise ValueError("it is no record")
    stated = {key: str(record[key]).strip() for key in _TYPES if record.get(key) is not None}
    # R and NumPy spell out what is missing.
    stated = {key: text for key, text in stated.items() if text not in ("NA", "NaN", "nan")}
    if lacking := [each for each in _NEVER_EMPTY if not stated.get(each)]:
        raise ValueError(f"it has no {lacking[0]}")
    row = RunRow(**{key: _value(key, text) for key, text in stated.items() if text})
    if row.format_version > FORMAT_VERSION:
        raise ValueError(f"version {row.format_version} needs a newer satdoku")
    if row.status not in list(Status):
        raise ValueError(f"{row.status!r} is no status")
    if row.decided and row.seconds is None:
        raise ValueError("it has a verdict but no seconds")
    return row


def _value(key: str, text: str) -> Any:
    if _TYPES[key] is str:
        return re.sub(r"^'(?=\s*[-=+@])", "", text)
    try:
        if _TYPES[key] is int and text.isdecimal():
            return int(text)
        # A spreadsheet may have saved decimal commas, and pandas whole numbers as 729.0.
        # In a whole number, 1,000 could be either, so it is refused.
        number = float(
            text if re.search(r",\d{3}$", text) and _TYPES[key] is int else text.replace(",", ".")
        )
        if isfinite(number) and (number >= 0 or key == "seed") and _TYPES[key](number) == number:
            return _TYPES[key](number)
    except ValueError:
        pass
    raise ValueError(f"{key} cannot be {text!r}")


# A file's name, and its rows.
Saved = tuple[str, list[RunRow]]


def merged(files: Sequence[Saved], measure: Measure) -> tuple[list[RunRow], list[str]]:
    """The rows with one numbering of puzzles and repeats, and what a reader should be told."""
    _require_alike(files, measure)
    everything = [row for _, rows in files for row in rows]
    # Version 1 knows a puzzle only by its place in an experiment.
    digests = {(row.experiment, row.number): row.puzzle_digest for row in everything}
    digests |= {(r.experiment, r.number): r.puzzle_digest for r in everything if r.puzzle_digest}
    numbers: dict[Hashable, int] = {}
    repeats: dict[int, dict[Hashable, int]] = defaultdict(dict)
    met: Counter[Hashable] = Counter()
    copies: dict[Hashable, list[int]] = defaultdict(list)
    result: dict[RunRow, RunRow] = {}
    for _, rows in files:
        for row in sorted(rows, key=lambda row: row.trial):
            if row in result:
                continue
            digest = digests[row.experiment, row.number] or (row.experiment, row.number)
            # An input may hold the same puzzle twice.
            if row.number not in (places := copies[row.experiment, digest]):
                places.append(row.number)
            number = numbers.setdefault((digest, places.index(row.number)), len(numbers) + 1)
            shuffle = (row.seed, row.number, row.repeat) if row.repeat else None
            met[number, shuffle, row.pair] += 1
            trial = shuffle, met[number, shuffle, row.pair]
            repeat = repeats[number].setdefault(trial, len(repeats[number]))
            result[row] = replace(row, number=number, repeat=repeat)
    paired = {row for each in by_pair(result.values()) for row in each.rows}
    for name, rows in files:
        if paired.isdisjoint(result[row] for row in rows):
            raise InputError(
                f"{name}: the runs do not fit together: none of its rows is for a puzzle and a "
                "repeat that all the other pairs have met"
            )
    notes = []
    if twice := len(everything) - len(result):
        notes.append(f"Rows that were given twice count once: {twice:,}.")
    return list(result.values()), notes


def _require_alike(files: Sequence[Saved], measure: Measure) -> None:
    first: dict[str, tuple[str, object]] = {}
    for name, rows in files:
        # One file may have been resumed on another machine, and must still open.
        machines = " and ".join(sorted({row.machine for row in rows} - {""}))
        for row in rows:
            stated = {column: getattr(row, column) for column in ("timeout", "presolve", "reuse")}
            stated["machine"] = machines if measure.is_time else None
            if row.format_version == 1:
                stated["presolve"] = int(row.presolve_seconds is not None) if row.decided else None
            stated["any"] = row.any or 0
            stated[f"the code of {pair_name(*row.pair)}"] = row.code_digest
            for what, value in stated.items():
                if value in (None, ""):
                    continue
                where, earlier = first.setdefault(what, (name, value))
                if value != earlier:
                    raise InputError(
                        f"{name}: the runs do not fit together: {what} is {value}, "
                        f"but {earlier} in {where}"
                    )


def with_digest(name: PathLike, data: bytes) -> str:
    return f"{name} (SHA-256 {hashlib.sha256(data).hexdigest()})"
