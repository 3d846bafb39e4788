"""dedupe."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Unpack

from satdoku.api.read import ReadKeywords, entries_of, read_options, takes_keywords
from satdoku.dedupe.deduplicator import Deduplicator
from satdoku.errors import InputError, UnreadError, UsageError
from satdoku.files import PathLike, replacing
from satdoku.formats import ReadOptions
from satdoku.formats.catalog import OUTPUT_FORMS
from satdoku.formats.common.document import Entry
from satdoku.formats.writers import form_for, write_puzzles
from satdoku.model.puzzle import Puzzle, Unreadable, Withheld


@dataclass(frozen=True)
class Deduplication:
    """How many puzzles were kept, and how many went, by cause."""

    kept: int
    repeats: int
    in_other: int
    # What was not wholly read or has no canonical form, those of `against` first.
    errors: list[Unreadable]
    # Those that were kept; None if they were written to a file.
    puzzles: list[Puzzle] | None = field(repr=False)


@takes_keywords
def dedupe(
    puzzles: Iterable[object] | PathLike,
    format: str | None = None,
    *,
    against: Iterable[object] | PathLike | None = None,
    output: PathLike | None = None,
    keep_columns: bool = False,
    **reading: Unpack[ReadKeywords],
) -> Deduplication:
    """Keep the first of the classic 4x4, 6x6 or 9x9 puzzles that are the same but for a shuffle.

    Those that `against` has are dropped. It and `puzzles` are whatever `check_many` takes, or a
    list of files. `format` and `output` are those of `convert`. Where the form has columns, each
    row is kept whole.
    """
    if output is None and (format is not None or keep_columns):
        raise UsageError("a format and keep_columns need an output")
    form, classes = form_for(format, output, keep_columns), Deduplicator()
    options = read_options(reading)
    options = replace(options, rewriting=not keep_columns and bool(OUTPUT_FORMS[form].columns))
    keep_columns = bool(OUTPUT_FORMS[form].columns)
    errors: list[Unreadable] = []
    if against is not None:
        try:
            errors.extend(classes.exclude(_entries(against, options), "`against`"))
        except InputError as error:
            raise InputError(f"{error}: {errors[0].message}") from None

    def readable() -> Iterator[Puzzle]:
        before = len(errors)
        for entry in classes.firsts(_entries(puzzles, replace(options, keep_columns=keep_columns))):
            if isinstance(entry, Puzzle):
                yield entry
            elif entry is not None:
                errors.append(entry)
        if errors[before:] and not (classes.kept or classes.in_other):
            raise (UnreadError if type(errors[before]) is Withheld else InputError)(
                errors[before].message
            )

    kept = None
    if output is None:
        kept = list(readable())
    else:
        with replacing(output) as stream:
            write_puzzles(readable(), stream, form, keep_columns)
    return Deduplication(classes.kept, classes.repeats, classes.in_other, errors, kept)


def _entries(value: Iterable[object] | PathLike, options: ReadOptions) -> Iterator[Entry]:
    if isinstance(value, list | tuple) and any(map(_is_file, value[:1])):
        return (entry for each in value for entry in _entries(each, options))
    return entries_of([value] if isinstance(value, Puzzle) else value, options)


def _is_file(item: object) -> bool:
    return isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.exists(item))
