"""minimize and minimize_many."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Unpack

from satdoku.api.read import ReadKeywords, entries_of, puzzle_of, read_options, takes_keywords
from satdoku.engine import require_read
from satdoku.errors import InputError, LimitError
from satdoku.files import PathLike
from satdoku.generate.minimizing import minimized
from satdoku.model.puzzle import Puzzle, Unreadable, Withheld


@takes_keywords
def minimize(
    puzzle: object,
    *,
    symmetry: str = "none",
    grade: str | None = None,
    seed: int = 0,
    timeout: float | None = None,
    **reading: Unpack[ReadKeywords],
) -> Puzzle:
    """Remove givens and clues from a unique puzzle, or a full grid, until none can go.

    With a `timeout` it goes on trying for fewer, and warns if it has reached no minimal puzzle.
    """
    entries = [require_read(puzzle_of(puzzle, read_options(reading)))]
    (result,) = minimized(entries, symmetry, grade, seed, timeout, 1, warnings.warn)
    if isinstance(result, Unreadable):
        raise (LimitError if isinstance(result, Withheld) else InputError)(result.message)
    return result


@takes_keywords
def minimize_many(
    puzzles: Iterable[object] | PathLike,
    *,
    symmetry: str = "none",
    grade: str | None = None,
    seed: int = 0,
    timeout: float | None = None,
    jobs: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Iterator[Puzzle | Unreadable]:
    """`minimize` as a stream, on what `check_many` takes. An Unreadable stands for each refusal."""
    entries = entries_of(puzzles, read_options(reading))
    return minimized(entries, symmetry, grade, seed, timeout, jobs, warnings.warn)
