"""The row that a puzzle came from, which --keep-columns carries into the output."""

from collections.abc import Iterable
from dataclasses import replace
from io import StringIO
from typing import Any

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.document import split_lines
from satdoku.model.puzzle import InputRow, Puzzle, Unreadable

_NO_COLUMNS = "there are no named columns to keep; for a table without a header, give --column N"


class SavedLine(str):
    """A line as the readers take it, which remembers its own line end."""

    def __new__(cls, saved: str) -> "SavedLine":
        return super().__new__(cls, saved.rstrip("\r\n"))

    def __init__(self, saved: str) -> None:
        self.saved = saved


def saved_lines(text: str) -> list[str]:
    """As `split_lines`, but a kept field can be put together again as it was."""
    return list(map(SavedLine, StringIO(text, newline=""))) if "\r" in text else split_lines(text)


class Stored:
    """A kept value, and its place in the Arrow column that holds it exactly."""

    __slots__ = ("at", "column", "plain")

    def __init__(self, plain: object, column: Any, at: int) -> None:
        self.plain, self.column, self.at = plain, column, at


def with_row(entry: Puzzle | Unreadable, row: InputRow | None) -> Puzzle | Unreadable:
    if row is None:
        return entry
    if isinstance(entry, Puzzle):
        return replace(entry, reading=entry.reading._replace(row=row))
    return entry._replace(row=row)


def row_of(entry: Puzzle | Unreadable) -> InputRow | None:
    return entry.reading.row if isinstance(entry, Puzzle) else entry.row


def noting_no_columns(entry: Puzzle | Unreadable) -> Puzzle | Unreadable:
    """An array needs no note, since it follows a puzzle that is like its own."""
    is_bare = isinstance(entry, Puzzle | Unreadable) and not row_of(entry)
    return with_remarks(entry, notes=[_NO_COLUMNS]) if is_bare else entry


def distinct_names(names: Iterable[str]) -> list[str]:
    """A name that is repeated gains the number of its column, as in `note_5`."""
    names = list(names)
    taken, distinct = set(names), dict[str, None]()
    for at, name in enumerate(names, 1):
        if name in distinct:
            name = f"{name or 'column'}_{at}"
            while name in taken:
                name += "_"
            taken.add(name)
        distinct[name] = None
    return list(distinct)
