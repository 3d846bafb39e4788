"""Reading puzzles from files, and writing them in another form."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, cast, overload

from satdoku.errors import InputError, UsageError
from satdoku.files import replacing
from satdoku.formats import ReadOptions, read_input, to_puzzle
from satdoku.formats.common.document import Entry
from satdoku.formats.common.kept_columns import with_row
from satdoku.formats.sources import raising
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import Puzzle, Row, Unreadable

PathLike = str | os.PathLike[str]


@overload
def read(
    path: PathLike,
    *,
    format: str | None = None,
    box: BoxLike | None = None,
    alphabet: str | None = None,
    column: str | None = None,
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
    on_error: Literal["keep"],
) -> Iterator[Puzzle | Unreadable]: ...
def read(
    path: PathLike,
    *,
    format: str | None = None,
    box: BoxLike | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    on_error: str = "raise",
) -> Iterator[Puzzle | Unreadable]:
    """Yield the puzzles of a file, a folder, `"-"` for standard input, or a puzzle's own text.

    One that cannot be read raises InputError. With `on_error="keep"`, an Unreadable with its
    `source` and `message` takes its place, and the rest follow.
    """
    if on_error not in ("raise", "keep"):
        raise UsageError(f"on_error is 'raise' or 'keep'; got {on_error!r}")
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"read takes a path or a text; got {type(path).__name__}")
    entries = read_input(path, ReadOptions(format, box, alphabet, column))
    return entries if on_error == "keep" else raising(entries)


def convert(
    puzzles: object,
    format: str | None = None,
    *,
    output: PathLike | None = None,
    from_format: str | None = None,
    box: BoxLike | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    canonical: bool = False,
    keep_columns: bool = False,
) -> str | None:
    """Return the puzzles as text in another form, or write them to `output`.

    `puzzles` is anything that `read` takes, a data frame, a puzzle as `solve` takes it, or a list
    or iterator of them. `format` is line, grid, sdk, csv, jsonl, parquet, matlab or toml; by
    default the suffix of `output` decides. `canonical` writes each classic 9x9 as its least
    equivalent. A form that would lose rules or candidates raises UsageError, and after any error
    `output` is left as it was.
    """
    from satdoku.formats.writers import form_for, write_puzzles

    form = form_for(format, None if output is None else Path(output).suffix, keep_columns)
    found = _puzzles_in(puzzles, ReadOptions(from_format, box, alphabet, column, keep_columns))
    if canonical:
        from satdoku.lab.duplicates.canonical import CanonicalForms

        found = raising(filter(None, CanonicalForms().rewritten(found)))
    if output is None:
        text = io.StringIO()
        write_puzzles(found, text, form, keep_columns)
        return text.getvalue()
    with replacing(output) as stream:
        write_puzzles(found, stream, form, keep_columns)
    return None


def _is_frame(value: object) -> bool:
    return hasattr(type(value), "columns")


def entries_of(puzzles: Iterable[object] | PathLike, options: ReadOptions) -> Iterator[Entry]:
    if isinstance(puzzles, str | os.PathLike):
        yield from read_input(puzzles, options)
        return
    if _is_frame(puzzles):
        from satdoku.formats.datasets.frames import read_frame

        yield from read_frame(puzzles, options)
        return
    if options.arrays and options.box is None and hasattr(puzzles, "dtype"):
        from satdoku.formats.arrays.integers import are_cells, is_array_of_9x9s, read_integers

        if is_array_of_9x9s(puzzles) and are_cells(puzzles):
            yield from cast(Iterator[Entry], read_integers(puzzles))
            return
    for number, item in enumerate(puzzles, 1):
        if isinstance(item, Unreadable):
            yield item
            continue
        try:
            yield to_puzzle(item, options)
        except InputError as error:
            unreadable = Unreadable(f"<item {number}>", f"item {number}: {error}")
            row = Row(item, None) if options.keep_columns and isinstance(item, Mapping) else None
            yield with_row(unreadable, row)


def _puzzles_in(value: object, options: ReadOptions) -> Iterable[Puzzle]:
    if isinstance(value, str | os.PathLike) or _is_frame(value):
        return raising(entries_of(cast(PathLike, value), options))
    if isinstance(value, Iterator) or (isinstance(value, list | tuple) and _are_several(value)):
        return raising(
            each if isinstance(each, Unreadable) else to_puzzle(each, options) for each in value
        )
    if isinstance(value, Puzzle):
        return [to_puzzle(value, options)]
    from satdoku.formats.objects import read_object

    return raising(read_object(value, options))


def _are_several(items: Sequence[object]) -> bool:
    """Other lists may as well be the rows or the cells of one grid, which the readers decide."""
    return any(isinstance(each, Puzzle | Unreadable | os.PathLike) for each in items) or all(
        isinstance(each, str) and len(each) == 81 for each in items
    )
