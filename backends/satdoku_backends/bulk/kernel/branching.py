"""Choosing each lane's cell to branch on. Numbers are held as planes, lowest bit first."""

import numpy as np

from satdoku_backends.bulk.kernel.places import (
    BRANCH_CELL,
    BRANCH_CELL_BITS,
    FLAG_PLANES,
    OPEN,
    OPEN_COUNTS,
    PAIR,
    UNSOLVED,
)
from satdoku_backends.bulk.kernel.vectors import (
    Pointer,
    Vector,
    compiled,
    inlined,
    load,
    splat,
    store,
)
from satdoku_backends.bulk.layout import CELLS

Number = tuple[Vector, Vector, Vector, Vector, Vector]

_ROWS = np.arange(CELLS).reshape(9, 9)
_HOUSES = np.concatenate([_ROWS, _ROWS.T, _ROWS.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)])
_HOUSES_OF_CELL = np.array([np.nonzero(np.equal(_HOUSES, cell))[0] for cell in range(CELLS)])


@inlined
def _add(a: Number, b: Number) -> Number:
    carry0 = a[0] & b[0]
    carry1 = a[1] & b[1] | carry0 & (a[1] ^ b[1])
    carry2 = a[2] & b[2] | carry1 & (a[2] ^ b[2])
    carry3 = a[3] & b[3] | carry2 & (a[3] ^ b[3])
    return (
        a[0] ^ b[0],
        a[1] ^ b[1] ^ carry0,
        a[2] ^ b[2] ^ carry1,
        a[3] ^ b[3] ^ carry2,
        a[4] ^ b[4] ^ carry3,
    )


@inlined
def _greater(a: Vector, b: Vector, if_equal: Vector) -> Vector:
    """One step of a comparison, which goes from the lowest bit to the highest."""
    return a & ~b | if_equal & ~(a ^ b)


@inlined
def _either(where: Vector, there: Vector, elsewhere: Vector) -> Vector:
    return elsewhere ^ (elsewhere ^ there) & where


@inlined
def _count_open_cells(scratch: Pointer, house: int) -> None:
    zero = splat(0)
    total = zero, zero, zero, zero, zero
    for at in range(9):
        total = _add(total, (load(scratch, OPEN + _HOUSES[house, at]), zero, zero, zero, zero))
    for bit in range(4):
        store(scratch, OPEN_COUNTS + 4 * house + bit, total[bit])


@inlined
def _open_cells(scratch: Pointer, house: int) -> Number:
    at = OPEN_COUNTS + 4 * house
    ones, twos = load(scratch, at), load(scratch, at + 1)
    return ones, twos, load(scratch, at + 2), load(scratch, at + 3), splat(0)


@compiled
def choose_cells(state: Pointer, scratch: Pointer) -> None:
    """Flag an open cell: a pair if there is one, and the one whose houses are the emptiest."""
    for house in range(27):
        _count_open_cells(scratch, house)
    unsolved = best_is_pair = zero = splat(0)
    best = zero, zero, zero, zero, zero
    for cell in range(CELLS):
        row = _open_cells(scratch, _HOUSES_OF_CELL[cell, 0])
        column = _open_cells(scratch, _HOUSES_OF_CELL[cell, 1])
        score = _add(_add(row, column), _open_cells(scratch, _HOUSES_OF_CELL[cell, 2]))
        is_open, is_pair = load(scratch, OPEN + cell), load(scratch, PAIR + cell)
        better = zero
        for bit in range(5):
            better = _greater(score[bit], best[bit], better)
        better = _greater(is_pair, best_is_pair, better) & is_open
        best = (
            _either(better, score[0], best[0]),
            _either(better, score[1], best[1]),
            _either(better, score[2], best[2]),
            _either(better, score[3], best[3]),
            _either(better, score[4], best[4]),
        )
        best_is_pair |= better & is_pair
        unsolved |= is_open
        for bit in range(BRANCH_CELL_BITS):
            plane = FLAG_PLANES + BRANCH_CELL + bit
            store(state, plane, _either(better, splat(-(cell >> bit & 1)), load(state, plane)))
    store(state, FLAG_PLANES + UNSOLVED, unsolved)
