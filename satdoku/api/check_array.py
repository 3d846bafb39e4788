"""check_array: arrays in, arrays out."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from satdoku.api.solve import answer
from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.engine import Verdicts, make_question
from satdoku.errors import InputError
from satdoku.formats.datasets.integers import is_array_of_9x9s, read_integers, run_from_zero
from satdoku.model.result import Result, Status

# The first rows show how the values are numbered.
_SAMPLE_ROWS = 4096


@dataclass(frozen=True, eq=False)
class ArrayResult:
    """The verdicts on an array of puzzles, row by row."""

    # "unique", "multiple", "none" and so on.
    status: NDArray[np.str_]
    # Shaped like the puzzles. One solution of each, or blanks where none is known.
    solutions: NDArray[np.integer]
    # By row, why its status is "error".
    errors: dict[int, str]


def check_array(
    puzzles: ArrayLike,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    presolve: bool = True,
    cross_check: str = "auto",
    jobs: int | None = None,
    executor: Any = None,
) -> ArrayResult:
    """Check classic 9x9 puzzles: integers of shape (N, 81) or (N, 9, 9), with 0 for a blank.

    The values may also run from 0, with -1 for a blank, and then so do the solutions.
    It is `check_many` without an object for each puzzle.
    """
    question = make_question(2, encoding, backend, timeout, presolve, cross_check)
    values = _integers(puzzles)
    numbers, solutions = np.zeros(len(values), np.uint8), np.zeros((len(values), 81), np.uint8)
    lowest = 0 if run_from_zero(values[:_SAMPLE_ROWS].reshape(-1, 81)) else 1
    statuses, errors, start = list(Status), {}, 0
    with closing(answer(read_integers(values, lowest), question, jobs, executor)) as bunches:
        for results in bunches:
            for like, positions, grids in _groups(results):
                numbers[start + positions] = statuses.index(like.status)
                if like.solution is not None:
                    solutions[start + positions] = grids
                if like.error is not None:
                    errors[start + int(positions[0])] = like.error
            start += len(results)
    status = np.array([each.value for each in statuses])[numbers]
    own = solutions if lowest else solutions.view(np.int8) - 1
    return ArrayResult(status, own.reshape(values.shape), dict(sorted(errors.items())))


def _integers(puzzles: Any) -> NDArray[np.integer]:
    wanted = "check_array takes integers of shape (N, 81) or (N, 9, 9)"
    try:
        # A masked cell is a blank.
        values = np.asarray(puzzles.filled(0) if hasattr(puzzles, "filled") else puzzles)
    except (TypeError, ValueError) as error:
        raise InputError(f"{wanted}: {error}") from None
    if not is_array_of_9x9s(values):
        raise InputError(f"{wanted}; got {values.dtype} of shape {values.shape}")
    return values


def _groups(results: Any) -> Iterator[tuple[Result, NDArray[np.intp], NDArray[np.uint8]]]:
    """Besides arrays there are only the errors of rows that hold no puzzle."""
    if isinstance(results, Verdicts):
        for like, positions, solutions in results.groups:
            yield like, positions, solutions[:, :1].reshape(len(positions), -1)
    else:
        for at, result in enumerate(results):
            yield result, np.array([at]), np.zeros(0, np.uint8)
