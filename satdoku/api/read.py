"""Reading puzzles from files, texts, frames and lists."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, TypeVar, cast, overload

from satdoku import formats
from satdoku.errors import InputError, UsageError
from satdoku.formats import ReadOptions, read_input
from satdoku.formats.common.document import Entry
from satdoku.formats.common.kept_columns import with_row
from satdoku.formats.sources import raising
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import Puzzle, Row, Unreadable

T = TypeVar("T")
PathLike = str | os.PathLike[str]


@overload
def read(
    path: PathLike,
    *,
    format: str | None = None,
    box: BoxLike | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
    on_error: Literal["raise"] = "raise",
) -> Iterator[Puzzle]: ...
@overload
def read(
    path: PathLike,
    *,
    format: str | None = None,
    box: BoxLike | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
    on_error: Literal["keep"],
) -> Iterator[Puzzle | Unreadable]: ...
def read(
    path: PathLike,
    *,
    format: str | None = None,
    box: BoxLike | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
    on_error: str = "raise",
) -> Iterator[Puzzle | Unreadable]:
    """Yield the puzzles of a file, a folder, `"-"` for standard input, or a puzzle's own text.

    One that cannot be read raises InputError. With `on_error="keep"`, an Unreadable with its
    `source` and `message` takes its place, and the rest follow. With `as_read`, every function
    judges them by the rules that were read.
    """
    if on_error not in ("raise", "keep"):
        raise UsageError(f"on_error is 'raise' or 'keep'; got {on_error!r}")
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"read takes a path or a text; got {type(path).__name__}")
    entries = entries_of(path, ReadOptions(format, box, alphabet, column, as_read=as_read))
    return entries if on_error == "keep" else raising(entries)


def is_frame(value: object) -> bool:
    return hasattr(type(value), "columns")


def taken_as_read(entry: T) -> T:
    if not isinstance(entry, Puzzle):
        return entry
    reading = entry.reading
    if not (reading.unread or reading.names or reading.box_assumed):
        return entry
    return cast(T, replace(entry, reading=reading._replace(as_read=True)))


def puzzle_of(value: object, options: ReadOptions) -> Puzzle:
    """The one puzzle of a function's argument. A string is always its text, never a path."""
    puzzle = formats.to_puzzle(value, options)
    return taken_as_read(puzzle) if options.as_read else puzzle


def entries_of(puzzles: Iterable[object] | PathLike, options: ReadOptions) -> Iterator[Entry]:
    entries = _entries(puzzles, options)
    return map(taken_as_read, entries) if options.as_read else entries


def _entries(puzzles: Iterable[object] | PathLike, options: ReadOptions) -> Iterator[Entry]:
    if isinstance(puzzles, str | os.PathLike):
        yield from read_input(puzzles, options)
        return
    if is_frame(puzzles):
        from satdoku.formats.datasets.frames import read_frame

        yield from read_frame(puzzles, options)
        return
    if options.arrays and options.box is None and hasattr(puzzles, "dtype"):
        from satdoku.formats.datasets.integers import are_cells, is_array_of_9x9s, read_integers

        if is_array_of_9x9s(puzzles) and are_cells(puzzles):
            yield from cast(Iterator[Entry], read_integers(puzzles))
            return
    if hasattr(puzzles, "reshape"):
        from satdoku.formats.datasets.tables import read_from_zero

        if (entries := read_from_zero(puzzles, options)) is not None:
            yield from entries
            return
    for number, item in enumerate(puzzles, 1):
        if isinstance(item, Unreadable):
            yield item
            continue
        try:
            yield formats.to_puzzle(item, options)
        except InputError as error:
            unreadable = Unreadable(f"<item {number}>", f"item {number}: {error}")
            row = Row(item, None) if options.keep_columns and isinstance(item, Mapping) else None
            yield with_row(unreadable, row)
