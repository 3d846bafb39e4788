"""convert."""

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar, Unpack, cast

from satdoku.api.read import (
    ReadKeywords,
    entries_of,
    is_frame,
    read_options,
    taken_as_read,
    takes_keywords,
)
from satdoku.arguments import integer_argument
from satdoku.display.verdicts import meaning
from satdoku.errors import BackendError, UsageError
from satdoku.files import PathLike, replacing
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.formats.catalog import OUTPUT_FORMS, Capacity, forms_with
from satdoku.formats.common.document import Entry
from satdoku.formats.sources import raising
from satdoku.formats.writers import form_for, write_puzzles
from satdoku.model.puzzle import Claim, Puzzle, Unreadable
from satdoku.model.result import Status

T = TypeVar("T")

# For finding that a puzzle is unique, whatever rule its title names.
_NAME_SECONDS = 10


@takes_keywords
def convert(
    puzzles: object,
    format: str | None = None,
    *,
    output: PathLike | None = None,
    canonical: bool = False,
    shuffle: int | None = None,
    seed: int | None = None,
    keep_columns: bool = False,
    with_solution: bool = False,
    **reading: Unpack[ReadKeywords],
) -> str | None:
    """Return the puzzles as text in another form, or write them to `output`.

    `puzzles` is anything that `read` takes, a data frame, a puzzle as `solve` takes it, or a list
    or iterator of them. `format` is line, grid, sdk, csv, jsonl, parquet, matlab, pls or toml, or
    for a link sudokupad, fpuzzles, iss or sudokumaker; by default the suffix of `output` decides.
    `canonical` writes each classic as its least equivalent, and `shuffle` so many different
    equivalents of any puzzle, which `seed` repeats. `with_solution` solves each and writes its
    solution too. A form that would lose rules, candidates or what was not read raises UsageError,
    and after any error `output` is left as it was.
    """
    form = form_for(format, output, keep_columns)
    options = read_options(reading, keep_columns=keep_columns)
    if shuffle is not None and not keep_columns and OUTPUT_FORMS[form].columns:
        keep_columns, options = True, replace(options, keep_columns=True, rewriting=True)
    found = puzzles_in(puzzles, options)
    found = ready_for(form, map(taken_as_read, found) if options.as_read else found)
    if canonical or shuffle is not None or seed is not None:
        from satdoku.engine import require_read

        entries = equivalents(map(require_read, found), canonical, shuffle, seed)
        found = raising(filter(None, entries))
    if with_solution:
        found = solved(found, form)
    if output is None:
        text = io.StringIO()
        write_puzzles(found, text, form, keep_columns, with_solution)
        return text.getvalue()
    with replacing(output) as stream:
        write_puzzles(found, stream, form, keep_columns, with_solution)
    return None


def equivalents(
    entries: Iterable[Entry | None],
    canonical: bool,
    shuffle: int | None,
    seed: int | None,
    note: Callable[[str], None] = lambda _: None,
    warn: Callable[[str], None] = warnings.warn,
) -> Iterator[Entry | None]:
    """In each puzzle's place, its canonical form or its shuffled copies, if either is asked for."""
    if shuffle is None and seed is not None:
        raise UsageError("a seed is for --shuffle")
    if shuffle is not None and canonical:
        raise UsageError("give either --canonical or --shuffle")
    if canonical:
        from satdoku.dedupe.canonical import CanonicalForms

        return CanonicalForms(note).rewritten(entries)
    if shuffle is None:
        return iter(entries)
    from satdoku.api.generate import random_seed
    from satdoku.dedupe.shuffles import Shuffler

    count = integer_argument("the number of copies", shuffle, least=1)
    if seed is None:
        note(f"--seed {(seed := random_seed())} makes these again")
    return Shuffler(count, integer_argument("the seed", seed), warn).copies(entries)


def ready_for(form: str, entries: Iterable[T]) -> Iterator[T]:
    """The entries, screened where the form would drop a rule's name or state assumed boxes."""

    def is_unsettled(entry: T) -> bool:
        if not isinstance(entry, Puzzle):
            return False
        return bool(entry.reading.names) or (entry.reading.box_assumed and form != "line")

    for unsettled, alike in groupby(entries, is_unsettled):
        if unsettled:
            from satdoku.engine import screened

            drops_names = OUTPUT_FORMS[form].holds is Capacity.CLASSIC
            yield from screened(alike, _NAME_SECONDS, names=drops_names)
        else:
            yield from alike


def solved(puzzles: Iterable[Puzzle], form: str) -> Iterator[Puzzle]:
    """Each puzzle with its solution, as found and checked here."""
    from satdoku.api.solve import solve
    from satdoku.engine import require_read

    if not OUTPUT_FORMS[form].holds_solution:
        others = forms_with(lambda each: each.holds_solution)
        raise UsageError(f"the {form} form holds no solution; these do: {others}")
    for puzzle in puzzles:
        result = solve(require_read(puzzle))
        if result.error is not None:
            raise BackendError(result.error)
        if result.status is not Status.UNIQUE or result.solution is None:
            place = f"{puzzle.source}: " if puzzle.source else ""
            raise UsageError(
                f"{place}there is no one solution to write: the verdict is “{meaning(result)}”"
            )
        yield replace(puzzle, claim=Claim(result.solution.cells))


def puzzles_in(value: object, options: ReadOptions) -> Iterable[Puzzle]:
    if isinstance(value, str | os.PathLike) or is_frame(value):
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
