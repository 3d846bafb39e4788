"""Settling what deduction alone can, for a batch of classic puzzles of one shape."""

from collections.abc import Sequence
from functools import cache
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdoku.plugins import Box
from satdoku_backends.presolve.bitsets import (
    DIGIT,
    Words,
    anywhere,
    boxes_innermost,
    once_twice,
    pack,
    probe,
    propagate,
    unpack,
)

Masks = tuple[int, ...]

# Chosen with benchmarks/tuning.py.
PROBE_ROUNDS = 4
PROBES_A_ROUND = 3
LARGEST_PROBED = 9
# A puzzle leaves for the solver after this many rounds in a row that removed nothing.
PATIENCE = 2
# A few puzzles need many sweeps. They catch up in the next round, when the others have left.
FIRST_SWEEPS = 16
BRANCH_SWEEPS = 6
LATER_SWEEPS = 4


class Presolved(NamedTuple):
    """`grids` has a row for each puzzle, with 0 in the cells that are still open."""

    grids: NDArray[np.uint8]
    impossible: NDArray[np.bool_]
    # For each puzzle that is neither full nor impossible, a flag for each cell and digit.
    candidates: dict[int, NDArray[np.uint8]]

    def masks(self, position: int) -> Masks:
        packed = np.packbits(self.candidates[position], axis=1, bitorder="little")
        width, data = packed.shape[1], packed.tobytes()
        return tuple(
            int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)
        )


def _load(box: Box, givens: NDArray[np.uint8], candidates: Sequence[Masks | None]) -> Words:
    size = box.rows * box.columns
    by_cell = np.ascontiguousarray(givens.T)[:, None, :]
    flags = (by_cell == np.arange(1, size + 1, dtype=np.uint8)[:, None]) | (by_cell == 0)
    width = -(-size // 8)
    for lane, masks in enumerate(candidates):
        if masks is not None:
            data = np.frombuffer(b"".join([mask.to_bytes(width, "little") for mask in masks]), "u1")
            allowed = np.unpackbits(data.reshape(-1, width), axis=1, count=size, bitorder="little")
            flags[:, :, lane] &= allowed.view(bool)
    state = pack(flags).reshape(box.columns, box.rows, box.rows, box.columns, size, -1)
    return boxes_innermost(state) if len(givens) == 1 else state


def _placed_digits(state: Words, open_cells: Words, lanes: int) -> NDArray[np.uint8]:
    size = state.shape[DIGIT]
    placed = (state & ~open_cells).reshape(size * size, size, -1)
    grids = np.zeros((size * size, lanes), np.uint8)
    for bit in range(size.bit_length()):
        having_bit = [digit - 1 for digit in range(1, size + 1) if digit >> bit & 1]
        grids |= unpack(np.bitwise_or.reduce(placed[:, having_bit], axis=1), lanes) * np.uint8(
            1 << bit
        )
    return grids.T


@cache
def _cell_sets(cells: int, round_number: int, count: int) -> NDArray[np.intp]:
    """The cells dealt out anew for each round, so that different ones are tried."""
    dealt = Random(round_number).sample(range(cells), cells - cells % count)
    return np.array(dealt).reshape(count, -1)


def presolve(
    box: Box, givens: NDArray[np.uint8], candidates: Sequence[Masks | None], deadline: float = inf
) -> Presolved:
    """No solution is ever lost, so a grid that comes back full is the only one.

    A puzzle's outcome does not depend on the rest of its batch. Raises TimeoutError if the
    monotonic clock passes the deadline.
    """
    size, count = box.rows * box.columns, len(givens)
    grids = givens.copy()
    rounds = PROBE_ROUNDS if size <= LARGEST_PROBED else 0
    sweeps = FIRST_SWEEPS if rounds else inf
    state, untested = propagate(_load(box, grids, candidates), sweeps, deadline)
    result = Presolved(grids, np.zeros(count, bool), {})
    positions = np.arange(count)
    idle_rounds = np.zeros(count, int)
    for round_number in range(rounds + 1):
        lanes = len(positions)
        open_cells = once_twice(state, DIGIT)[1]
        grids[positions] = _placed_digits(state, open_cells, lanes)
        result.impossible[positions] = unpack(anywhere(state), lanes) == 0
        unsettled = (unpack(anywhere(open_cells) | untested, lanes) == 1) & ~result.impossible[
            positions
        ]
        if not unsettled.any():
            break
        staying = unsettled & (idle_rounds < PATIENCE) & (round_number < rounds)
        flags = unpack(state, lanes).reshape(size * size, size, lanes)
        leaving = unsettled & ~staying
        left = np.moveaxis(np.compress(leaving, flags, axis=2), 2, 0)
        result.candidates.update(zip(positions[leaving].tolist(), left, strict=True))
        if not staying.any():
            break
        positions, idle_rounds = positions[staying], idle_rounds[staying]
        before = pack(np.compress(staying, flags, axis=2)).reshape(*state.shape[:-1], -1)
        cell_sets = _cell_sets(size * size, round_number, PROBES_A_ROUND)
        probed = probe(before, cell_sets, BRANCH_SWEEPS, deadline)
        state, untested = propagate(
            probed, LATER_SWEEPS if round_number + 1 < rounds else inf, deadline
        )
        changed = unpack(anywhere(state ^ before), len(positions))
        idle_rounds = np.where(changed, 0, idle_rounds + 1)
    return result
