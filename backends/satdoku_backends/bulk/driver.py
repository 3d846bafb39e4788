"""Running the kernel in short calls, between which Python sees Ctrl-C and the clock."""

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdoku_backends.bulk.layout import (
    CELLS,
    GRID_WORDS,
    IDLE,
    LANES,
    PROGRESS_WORDS,
    SCRATCH_VECTORS,
    STACK_DEPTH,
    VECTOR_WORDS,
    Control,
    Tallied,
)
from satdoku_backends.bulk.machine_code import kernel

UNLIMITED = 2**62
# About 20 ms.
_ROUNDS_IN_CALL = 1000
# Solutions in a call. An odd number of cache lines, so that a solution's cells do not compete
# for the same place in the cache.
_CAPACITY = 64 * 129


class Piece(NamedTuple):
    grids: NDArray[np.uint8]
    owners: NDArray[np.intp]


def _vectors(count: int) -> NDArray[np.int64]:
    """Aligned to a cache line."""
    words = np.zeros(count * VECTOR_WORDS + 8, np.int64)
    return words[-words.ctypes.data % 64 // 8 :][: count * VECTOR_WORDS]


class KernelRun:
    """One search of some puzzles. `budget` is the rounds that each may take, over all its lanes."""

    def __init__(
        self, givens: NDArray[np.uint8], limit: int, budget: int, sweeps: int, sharing: bool = True
    ) -> None:
        if givens.shape[1:] != (CELLS,):
            raise ValueError(f"the kernel takes rows of {CELLS} cells")
        self._givens = np.ascontiguousarray(givens, np.uint8)
        self._control = control = np.zeros(len(Control), np.int64)
        control[Control.PUZZLES] = len(givens)
        control[Control.LIMIT] = min(limit, UNLIMITED)
        control[Control.BUDGET] = budget
        control[Control.SWEEPS] = sweeps
        control[Control.ROUNDS] = _ROUNDS_IN_CALL
        control[Control.SHARING] = sharing
        control[Control.CAPACITY] = _CAPACITY
        self._progress = np.zeros((len(givens), PROGRESS_WORDS), np.int64)
        self._owners = np.full(LANES, IDLE, np.int64)

    def run(self, deadline: float) -> Iterator[Piece]:
        """What each call of the kernel finds, until all is searched or the time is up."""
        state, scratch = _vectors(64 * GRID_WORDS), _vectors(SCRATCH_VECTORS)
        stacks = np.empty((LANES, STACK_DEPTH, GRID_WORDS), np.int64)
        depths = np.zeros(LANES, np.int64)
        while True:
            digits, solved = np.empty((CELLS, _CAPACITY), np.uint8), np.empty(_CAPACITY, np.int64)
            arrays = self._control, self._givens, self._progress, digits, solved
            lanes = state, scratch, stacks, depths, self._owners
            is_busy = kernel()(*(each.ctypes.data for each in (*arrays, *lanes)))
            written = self._control[Control.WRITTEN]
            yield Piece(digits[:, :written].T, solved[:written].astype(np.intp, copy=False))
            if not is_busy or monotonic() > deadline:
                return

    @property
    def counts(self) -> NDArray[np.int64]:
        return self._progress[:, Tallied.SOLUTIONS]

    @property
    def shared(self) -> NDArray[np.bool_]:
        return self._progress[:, Tallied.SHARED].astype(bool)

    @property
    def unfinished(self) -> NDArray[np.bool_]:
        """The puzzles that wait for a lane, are still in one, or ran out of budget."""
        unfinished = self._progress[:, Tallied.ABANDONED].astype(bool)
        unfinished[self._control[Control.STARTED] :] = True
        unfinished[self._owners[self._owners != IDLE]] = True
        return unfinished


def search_all(
    givens: NDArray[np.uint8], limit: int, budget: int, sweeps: int, deadline: float
) -> tuple[NDArray[np.bool_], NDArray[np.uint8], NDArray[np.intp]]:
    """Which puzzles were finished, and the solutions with their owners."""
    first = KernelRun(givens, limit, budget, sweeps)
    pieces, finished = list(first.run(deadline)), ~first.unfinished
    # Which solution comes first in a shared search depends on the other puzzles. Where there is
    # a choice, one lane repeats the search, so that no record depends on how a run was cut.
    is_repeated = first.shared & (first.counts >= min(limit, 2))
    if is_repeated.any():
        (repeated,) = is_repeated.nonzero()
        second = KernelRun(givens[repeated], limit, budget, sweeps, sharing=False)
        pieces = [_of(piece, ~is_repeated[piece.owners]) for piece in pieces]
        pieces += [Piece(grids, repeated[owners]) for grids, owners in second.run(deadline)]
        finished[repeated] = ~second.unfinished
    grids, owners = zip(*pieces, strict=True)
    return finished, np.concatenate(grids), np.concatenate(owners)


def _of(piece: Piece, wanted: NDArray[np.bool_]) -> Piece:
    return Piece(piece.grids.T.compress(wanted, axis=1).T, piece.owners[wanted])
