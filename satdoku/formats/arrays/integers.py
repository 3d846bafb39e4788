"""The puzzles in a NumPy array."""

from collections.abc import Iterator
from typing import TypeGuard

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


def read_integers(values: NDArray[np.integer]) -> Iterator[PuzzleArray | Unreadable]:
    for first in range(0, len(values), _ROWS_AT_ONCE):
        rows = values[first : first + _ROWS_AT_ONCE].reshape(-1, 81)
        puzzles, start = PuzzleArray(rows.astype(np.uint8)), 0
        if not are_cells(rows):
            is_outside = (rows < 0) | (rows > 9)
            for at in np.flatnonzero(is_outside.any(axis=1)).tolist():
                if start < at:
                    yield puzzles.part(start, at)
                cell, number, start = int(is_outside[at].argmax()), first + at + 1, at + 1
                cause = f"{rows[at, cell]} at {cell_name(cell, 9)} is outside 0-9"
                yield Unreadable(f"<item {number}>", f"item {number}: {cause}")
        if start < len(puzzles):
            yield puzzles.part(start, len(puzzles))
