"""What one lane does between rounds. Word w of its row is `state[w * LANES + lane]`."""

import numpy as np

from satdoku_backends.bulk.kernel.places import LAST_WORD
from satdoku_backends.bulk.kernel.vectors import Pointer, inlined, trailing_zeros
from satdoku_backends.bulk.layout import CELLS, CELLS_IN_WORD, GRID_WORDS, LANES, STACK_DEPTH

_ANY_DIGIT = 0b111_111_111
# By the value of a given. One above 9 leaves no candidate.
_CANDIDATES = np.array([_ANY_DIGIT] + [1 << given - 1 & _ANY_DIGIT for given in range(1, 256)])
_CELLS_IN_LAST_WORD = CELLS % CELLS_IN_WORD


@inlined
def _packed(givens: Pointer, first: int, cells: int) -> int:
    word = 0
    for at in range(cells):
        word |= _CANDIDATES[givens[first + at]] << 9 * at
    return word


@inlined
def start(state: Pointer, lane: int, givens: Pointer, puzzle: int) -> None:
    for word in range(LAST_WORD):
        first = puzzle * CELLS + word * CELLS_IN_WORD
        state[word * LANES + lane] = _packed(givens, first, CELLS_IN_WORD)
    first = puzzle * CELLS + LAST_WORD * CELLS_IN_WORD
    state[LAST_WORD * LANES + lane] = _packed(givens, first, _CELLS_IN_LAST_WORD)


@inlined
def _unpack(word: int, cells: int, digits: Pointer, first: int, step: int) -> None:
    for at in range(cells):
        digits[first + at * step] = trailing_zeros(word >> 9 * at) + 1


@inlined
def write_solution(state: Pointer, lane: int, digits: Pointer, column: int, columns: int) -> None:
    """`digits` has a row for each cell, which is how the rule check reads them."""
    for word in range(LAST_WORD):
        first = word * CELLS_IN_WORD * columns + column
        _unpack(state[word * LANES + lane], CELLS_IN_WORD, digits, first, columns)
    first = LAST_WORD * CELLS_IN_WORD * columns + column
    _unpack(state[LAST_WORD * LANES + lane], _CELLS_IN_LAST_WORD, digits, first, columns)


@inlined
def _slot(lane: int, depth: int) -> int:
    return (lane * STACK_DEPTH + depth) * GRID_WORDS


@inlined
def branch(state: Pointer, lane: int, cell: int, stacks: Pointer, depths: Pointer) -> None:
    """Go on with the cell's lowest digit, and stack the grid with its others."""
    slot = _slot(lane, depths[lane])
    depths[lane] += 1
    for word in range(GRID_WORDS):
        stacks[slot + word] = state[word * LANES + lane]
    word = cell // CELLS_IN_WORD
    candidates = state[word * LANES + lane] & _ANY_DIGIT << 9 * (cell % CELLS_IN_WORD)
    lowest = candidates & -candidates
    stacks[slot + word] ^= lowest
    state[word * LANES + lane] ^= candidates ^ lowest


@inlined
def backtrack(state: Pointer, lane: int, stacks: Pointer, depths: Pointer) -> None:
    depths[lane] -= 1
    slot = _slot(lane, depths[lane])
    for word in range(GRID_WORDS):
        state[word * LANES + lane] = stacks[slot + word]


@inlined
def take_branch(state: Pointer, lane: int, donor: int, stacks: Pointer, depths: Pointer) -> None:
    """Take the donor's oldest branch, which is likely its largest. Its newest fills the gap."""
    depths[donor] -= 1
    oldest, newest = _slot(donor, 0), _slot(donor, depths[donor])
    for word in range(GRID_WORDS):
        state[word * LANES + lane] = stacks[oldest + word]
        stacks[oldest + word] = stacks[newest + word]
