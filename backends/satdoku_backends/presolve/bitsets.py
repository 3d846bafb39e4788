"""Deduction on many puzzles at once: one bit of each machine word belongs to each puzzle.

A state has the axes band, row in the band, stack, column in the stack, digit, and word.
A set bit means that the digit is still possible there.
"""

from functools import cache
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import NDArray

Words = NDArray[Any]

_BAND, _ROW, _STACK, _COLUMN, DIGIT, _WORD = range(6)
# Wider states are swept in parts, which stay in the processor's cache.
WORDS_A_PART = 128
# NumPy copies broadcast operands through a buffer, whose default size slows batches down.
_BUFFERED_ITEMS = 1024


def pack(flags: NDArray[Any]) -> Words:
    """Booleans with a puzzle on each index of the last axis, as words."""
    lanes = flags.shape[-1]
    if lanes == 1:
        return np.ascontiguousarray(flags, np.uint8)
    padded = np.zeros((*flags.shape[:-1], -(-lanes // 64) * 8), np.uint8)
    padded[..., : -(-lanes // 8)] = np.packbits(flags, axis=-1, bitorder="little")
    return padded.view(np.uint64)


def unpack(words: Words, lanes: int) -> NDArray[np.uint8]:
    if lanes == 1:
        return (words[..., :1] & 1).astype(np.uint8, copy=False)
    as_bytes = np.ascontiguousarray(words).view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=lanes, bitorder="little")


def boxes_innermost(state: Words) -> Words:
    """The same state, laid out so that NumPy's inner loops stay long with only one word."""
    order = _ROW, _COLUMN, DIGIT, _BAND, _STACK, _WORD
    return np.ascontiguousarray(state.transpose(order)).transpose(np.argsort(order))


def anywhere(words: Words) -> Words:
    """For each puzzle, whether any of its bits is set."""
    result: Words = np.bitwise_or.reduce(words.reshape(-1, words.shape[-1]), axis=0)
    return result


@cache
def _slices(axis: int, length: int) -> list[tuple[slice, ...]]:
    return [(*[slice(None)] * axis, slice(at, at + 1)) for at in range(length)]


def _any(words: Words, axis: int) -> Words:
    result: Words = np.bitwise_or.reduce(words, axis=axis, keepdims=True)
    return result


def once_twice(words: Words, axis: int) -> tuple[Words, Words]:
    """Where at least one, and at least two, of the bits along the axis are set."""
    first, second, *rest = map(words.__getitem__, _slices(axis, words.shape[axis]))
    once, twice = first | second, first & second
    for each in rest:
        twice |= once & each
        once |= each
    return once, twice


def _intersections(
    state: Words, placed: Words, within: int, along_line: int, along_box: int
) -> tuple[Words, Words, Words]:
    """Reason on the box-line intersections of one direction.

    Returns those that must hold each digit, those that still may, and the contradictions.
    """
    possible = _any(state, within)
    in_line, twice_in_line = once_twice(possible, along_line)
    in_box, twice_in_box = once_twice(possible, along_box)
    certain = possible & ~(twice_in_line & twice_in_box)
    certain |= _any(placed, within)
    line_taken, line_clash = once_twice(certain, along_line)
    box_taken, box_clash = once_twice(certain, along_box)
    broken = anywhere(line_clash | ~in_line) | anywhere(box_clash | ~in_box)
    return certain, certain | ~(line_taken | box_taken), broken


def _sweep(state: Words) -> tuple[Words, Words]:
    """One round of naked singles, hidden singles and locked candidates."""
    some, several = once_twice(state, DIGIT)
    placed = state & ~several
    in_row, row_allows, row_broken = _intersections(state, placed, _COLUMN, _STACK, _ROW)
    in_column, column_allows, column_broken = _intersections(state, placed, _ROW, _BAND, _COLUMN)
    # A digit that is tied to one row and one column of a box lies where they cross.
    crossing = in_row & in_column
    claimed, claimed_twice = once_twice(crossing, DIGIT)
    crossing |= ~claimed
    crossing &= state
    crossing &= row_allows
    crossing &= column_allows
    return crossing, row_broken | column_broken | anywhere(claimed_twice | ~some)


def _sweep_on(state: Words, most_sweeps: float, deadline: float) -> tuple[Words, Words]:
    while monotonic() < deadline:
        swept, broken = _sweep(state)
        if broken.any():
            swept &= ~broken
        most_sweeps -= 1
        if most_sweeps <= 0 or np.array_equal(swept, state):
            return swept, anywhere(swept ^ state)
        state = swept
    raise TimeoutError


def propagate(state: Words, most_sweeps: float, deadline: float) -> tuple[Words, Words]:
    """Sweep until nothing changes, or so many times. A contradiction clears all of a puzzle's bits.

    Also returns the puzzles that the last sweep changed, whose state has yet to be tested.
    Raises TimeoutError once the monotonic clock passes the deadline.
    """
    if state.shape[_WORD] == 1:
        return _sweep_on(state, most_sweeps, deadline)
    parts = np.array_split(state, -(-state.shape[_WORD] // WORDS_A_PART), axis=_WORD)
    # Leaving this block restores the caller's buffer size.
    with np.errstate():
        np.setbufsize(_BUFFERED_ITEMS)
        swept, changed = zip(
            *(_sweep_on(part.copy(), most_sweeps, deadline) for part in parts), strict=True
        )
    return np.concatenate(swept, axis=_WORD), np.concatenate(changed)


def probe(state: Words, cell_sets: NDArray[np.intp], most_sweeps: int, deadline: float) -> Words:
    """In each row of `cell_sets`, try both digits of each puzzle's first two-candidate cell.

    Whatever neither branch allows is removed, so every solution survives.
    """
    shape = state.shape
    cells = state.reshape(-1, *shape[DIGIT:])
    seen = np.bitwise_or.accumulate(cells, axis=1)
    beyond_lowest = np.zeros_like(cells)
    beyond_lowest[:, 1:] = cells[:, 1:] & seen[:, :-1]
    second, third = once_twice(beyond_lowest, 1)
    eligible = (second & ~third)[cell_sets]
    eligible[:, 1:] &= ~np.bitwise_or.accumulate(eligible, axis=1)[:, :-1]

    branches = np.empty((*cells.shape[:2], len(cell_sets), 2, shape[_WORD]), state.dtype)
    branches[:] = cells[:, :, None, None]
    for number, (members, chosen) in enumerate(zip(cell_sets, eligible, strict=True)):
        higher = beyond_lowest[members]
        branches[members, :, number, 0] &= ~(chosen & higher)
        branches[members, :, number, 1] &= ~chosen | higher
    swept, _ = propagate(branches.reshape(*shape[:_WORD], -1), most_sweeps, deadline)
    outcomes = swept.reshape(branches.shape)
    allowed: Words = np.bitwise_and.reduce(outcomes[:, :, :, 0] | outcomes[:, :, :, 1], axis=2)
    return allowed.reshape(shape)
