"""The CSV of a comparison, which is also what lets it be resumed."""

import csv
import io
from collections.abc import Iterable
from dataclasses import astuple, fields
from pathlib import Path
from typing import BinaryIO, get_args

from satdoku.errors import UsageError
from satdoku.escaping import csv_text
from satdoku.files import is_special, naming_write_errors, put_in_place
from satdoku.lab.runs import FORMAT_VERSION, Row

# How to read each column back.
_TYPES = {each.name: (get_args(each.type) or (each.type,))[0] for each in fields(Row)}


def _line(values: tuple[object, ...]) -> bytes:
    text = io.StringIO()
    safe = [csv_text(value) if isinstance(value, str) else value for value in values]
    csv.writer(text, lineterminator="\n").writerow(safe)
    return text.getvalue().encode()


def csv_table(rows: Iterable[Row]) -> str:
    return b"".join(map(_line, [tuple(_TYPES), *map(astuple, rows)])).decode()


class Store:
    """Rows go straight to a new file. An existing one is replaced only by a finished run."""

    def __init__(self, path: Path, experiment: str, resume: bool) -> None:
        self.rows: list[Row] = []
        self._stream: BinaryIO
        self._target = path if is_special(path) else path.resolve()
        partial = self._target.with_name(f"{self._target.name}.partial")
        with naming_write_errors(path):
            if resume and (partial.is_file() or path.is_file()):
                self._draft = partial if partial.is_file() else self._target
                # A kill may have cut the last line short.
                whole_lines = self._draft.read_bytes().rpartition(b"\n")[0]
                self.rows = _read(whole_lines, self._draft, experiment)
                self._stream = self._draft.open("r+b")
                is_new = not whole_lines
                self._stream.truncate(self._stream.seek(0 if is_new else len(whole_lines) + 1))
            else:
                partial.unlink(missing_ok=True)
                self._draft = partial if path.is_file() else self._target
                self._stream, is_new = self._draft.open("wb"), True
        if is_new:
            self._write(tuple(_TYPES))

    def _write(self, values: tuple[object, ...]) -> None:
        with naming_write_errors(self._draft):
            self._stream.write(_line(values))
            self._stream.flush()

    def add(self, row: Row) -> None:
        self._write(astuple(row))

    def close(self) -> None:
        self._stream.close()

    def finish(self) -> None:
        if self._draft != self._target:
            with naming_write_errors(self._target):
                put_in_place(self._draft, self._target)


def _read(data: bytes, path: Path, experiment: str) -> list[Row]:
    rows = []
    reader = csv.DictReader(io.StringIO(data.decode(errors="replace")))
    try:
        if data and reader.fieldnames != list(_TYPES):
            raise ValueError
        for record in reader:
            rows.append(
                Row(**{key: _TYPES[key](text) for key, text in record.items() if text != ""})
            )
    except (ValueError, TypeError, KeyError, csv.Error):
        raise UsageError(
            f"cannot resume {path}: line {reader.line_num} is not from a comparison "
            f"in format version {FORMAT_VERSION}"
        ) from None
    if any(row.experiment != experiment for row in rows):
        raise UsageError(
            f"cannot resume {path}: the input has changed, or the seed, timeout or another option"
        )
    return rows
