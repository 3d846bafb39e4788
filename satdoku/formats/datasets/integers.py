"""The puzzles in a NumPy array."""

from collections.abc import Iterator
from math import isqrt
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from satdoku.model.arrays import PuzzleArray
from satdoku.model.geometry import cell_name
from satdoku.model.puzzle import Unreadable

# The array may be mapped from a file, so only this many rows are copied at a time.
_ROWS_AT_ONCE = 1 << 15


def is_array_of_9x9s(value: object) -> TypeGuard[NDArray[np.integer]]:
    """A masked array, or another that gives its values a further meaning, is not."""
    if not isinstance(value, np.ndarray) or type(value) not in (np.ndarray, np.memmap):
        return False
    return value.dtype.kind in "iu" and value.shape[1:] in ((81,), (9, 9))


def are_cells(values: NDArray[np.integer]) -> bool:
    return bool(values.min(initial=0) == 0 and values.max(initial=0) <= 9)


def run_from_zero(rows: NDArray[Any]) -> bool:
    """Whether -1 marks the blanks of these puzzles, one a row, and 0 is a value."""
    size = isqrt(rows.shape[1])
    if rows.dtype.kind not in "if" or rows.min(initial=0) != -1 or rows.max(initial=0) >= size:
        return False
    return 0 < int(np.count_nonzero(rows == 0)) <= size * len(rows)


def read_integers(
    values: NDArray[np.integer], lowest: int = 1
) -> Iterator[PuzzleArray | Unreadable]:
    """A blank is one less than the `lowest` value."""
    for first in range(0, len(values), _ROWS_AT_ONCE):
        rows = values[first : first + _ROWS_AT_ONCE].reshape(-1, 81)
        rows = rows if lowest else rows.astype(np.int64) + 1
        puzzles, start = PuzzleArray(rows.astype(np.uint8)), 0
        if not are_cells(rows):
            is_outside = (rows < 0) | (rows > 9)
            for at in np.flatnonzero(is_outside.any(axis=1)).tolist():
                if start < at:
                    yield puzzles.part(start, at)
                cell, number, start = int(is_outside[at].argmax()), first + at + 1, at + 1
                value, span = (rows[at, cell], "0-9") if lowest else (rows[at, cell] - 1, "-1 to 8")
                cause = f"{value} at {cell_name(cell, 9)} is outside {span}"
                yield Unreadable(f"<item {number}>", f"item {number}: {cause}")
        if start < len(puzzles):
            yield puzzles.part(start, len(puzzles))
