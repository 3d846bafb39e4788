"""Reading puzzles from files, texts, frames and lists."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from inspect import Parameter, signature
from typing import Any, Literal, TypedDict, TypeVar, Unpack, cast, get_args, overload

from satdoku import formats
from satdoku.errors import InputError, UsageError
from satdoku.files import PathLike
from satdoku.formats import ReadOptions, read_input
from satdoku.formats.common.document import Entry
from satdoku.formats.common.kept_columns import with_row
from satdoku.formats.sources import raising
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import InputRow, Puzzle, Unreadable

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])
# Every other shared keyword is None by default.
_DEFAULTS = {"as_read": False, "cross_check": "auto"}


class ReadKeywords(TypedDict, total=False):
    """The keywords of every function that takes a puzzle. Each is a field of ReadOptions."""

    box: BoxLike | None
    from_format: str | None
    alphabet: str | None
    column: str | None
    as_read: bool
    fetch: bool


def takes_keywords(function: F) -> F:
    """Spell out the function's `**keywords: Unpack[...]`, for `help` and for editors."""
    *own, rest = (whole := signature(function)).parameters.values()
    keywords = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=_DEFAULTS.get(name), annotation=kind)
        for name, kind in get_args(rest.annotation)[0].__annotations__.items()
    ]
    function.__signature__ = whole.replace(parameters=own + keywords)  # type: ignore[attr-defined]
    return function


def read_options(keywords: ReadKeywords, **further: Any) -> ReadOptions:
    if unknown := keywords.keys() - ReadKeywords.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    given: dict[str, Any] = {**keywords, **further}
    return ReadOptions(given.pop("from_format", None), **given)


@overload
def read(
    path: PathLike,
    *,
    format: str | None = None,
    on_error: Literal["raise"] = "raise",
    **reading: Unpack[ReadKeywords],
) -> Iterator[Puzzle]: ...
@overload
def read(
    path: PathLike,
    *,
    format: str | None = None,
    on_error: Literal["keep"],
    **reading: Unpack[ReadKeywords],
) -> Iterator[Puzzle | Unreadable]: ...
@takes_keywords
def read(
    path: PathLike,
    *,
    format: str | None = None,
    on_error: str = "raise",
    **reading: Unpack[ReadKeywords],
) -> Iterator[Puzzle | Unreadable]:
    """Yield the puzzles of a file, a folder, `"-"` for standard input, or a puzzle's own text.

    One that cannot be read raises InputError. With `on_error="keep"`, an Unreadable with its
    `source` and `message` takes its place, and the rest follow. With `as_read`, every function
    judges them by the rules that were read. With `fetch`, the puzzle of a short SudokuPad link is
    got from that site.
    """
    if on_error not in ("raise", "keep"):
        raise UsageError(f"on_error is 'raise' or 'keep'; got {on_error!r}")
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"read takes a path or a text; got {type(path).__name__}")
    entries = entries_of(path, read_options({"from_format": format, **reading}))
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
            row = (
                InputRow(item, None) if options.keep_columns and isinstance(item, Mapping) else None
            )
            yield with_row(unreadable, row)
