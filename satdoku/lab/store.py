"""The CSV of a comparison, which is also what lets it be resumed."""

import csv
import io
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import astuple, fields
from pathlib import Path
from typing import get_args

from satdoku.errors import UsageError
from satdoku.escaping import csv_text
from satdoku.files import Draft, naming_write_errors
from satdoku.lab.runs import FORMAT_VERSION, Row

# How to read each column back.
_TYPES = {each.name: (get_args(each.type) or (each.type,))[0] for each in fields(Row)}


def csv_table(rows: Iterable[Row], header: bool = True) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for values in [tuple(_TYPES)] * header + list(map(astuple, rows)):
        writer.writerow([csv_text(each) if isinstance(each, str) else each for each in values])
    return text.getvalue()


def open_rows(
    path: Path, experiment: str, resume: bool, stack: ExitStack
) -> tuple[Draft, list[Row]]:
    """The file to add rows to, and those that it holds already."""
    draft, kept = Draft(path, stack), b""
    with naming_write_errors(path):
        if resume and (draft.partial.is_file() or path.is_file()):
            draft.path = draft.partial if draft.partial.is_file() else draft.target
            # A kill may have cut the last line short.
            kept = b"".join(draft.path.read_bytes().rpartition(b"\n")[:2])
        else:
            draft.partial.unlink(missing_ok=True)
    rows = _read(kept, draft.path, experiment)
    draft.open(len(kept))
    if not kept:
        draft.write(csv_table([]).encode())
    return draft, rows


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
