"""Naked singles, hidden singles and locked candidates, in every lane at once.

A triad is the three cells that a box shares with a row or a column. A band is a 3x3 of triads,
which holds a digit once in each line and once in each box. All three deductions follow from that.
"""

from satdoku_backends.bulk.kernel.places import (
    ALLOWS,
    CHANGED,
    DEAD,
    FIRST_PLANE,
    FLAG_PLANES,
    NEEDS,
    OPEN,
    PAIR,
    PLACED,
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

# A vector for each triad of a line.
Triple = tuple[Vector, Vector, Vector]
# The triads of rows come first, then those of columns.
_COLUMN_TRIADS = 27


@compiled
def count_candidates(state: Pointer, scratch: Pointer) -> None:
    """Finish the last sweep's hidden singles, and note the cells that are empty, open or pairs."""
    nowhere = splat(0)
    dead = load(state, FLAG_PLANES + DEAD)
    for cell in range(CELLS):
        highest, placed = FIRST_PLANE[cell] + 8, load(scratch, PLACED + cell)
        one = two = three = nowhere
        for below in range(9):
            # The sweep took the digits above a hidden single. Those below it go here.
            candidate = load(state, highest - below) & ~(placed & one)
            store(state, highest - below, candidate)
            three |= two & candidate
            two |= one & candidate
            one |= candidate
        dead |= ~one
        store(scratch, OPEN + cell, two)
        store(scratch, PAIR + cell, two & ~three)
        store(scratch, PLACED + cell, nowhere)
    store(state, FLAG_PLANES + DEAD, dead)


@inlined
def _triad(
    state: Pointer, scratch: Pointer, digit: int, cell: int, step: int
) -> tuple[Vector, Vector]:
    """The lanes where the triad may hold the digit, and those where a filled cell of it does."""
    may = does = splat(0)
    for at in range(3):
        candidate = load(state, FIRST_PLANE[cell + at * step] + digit)
        may |= candidate
        does |= candidate & ~load(scratch, OPEN + cell + at * step)
    return may, does


@inlined
def _line(
    state: Pointer, scratch: Pointer, digit: int, cell: int, step: int
) -> tuple[Triple, Triple]:
    """Where each triad may hold the digit, and where it must because the line has no other."""
    may0, does0 = _triad(state, scratch, digit, cell, step)
    may1, does1 = _triad(state, scratch, digit, cell + 3 * step, step)
    may2, does2 = _triad(state, scratch, digit, cell + 6 * step, step)
    must = does0 | ~(may1 | may2), does1 | ~(may0 | may2), does2 | ~(may0 | may1)
    return (may0, may1, may2), must


@inlined
def _or_alone_in_box(must: Triple, may_a: Triple, may_b: Triple) -> Triple:
    return (
        must[0] | ~(may_a[0] | may_b[0]),
        must[1] | ~(may_a[1] | may_b[1]),
        must[2] | ~(may_a[2] | may_b[2]),
    )


@inlined
def _note_line(
    scratch: Pointer, triad: int, may: Triple, must: Triple, must_a: Triple, must_b: Triple
) -> Vector:
    """A triad loses the digit to any other in its line or box that needs it. Returns the dead."""
    store(scratch, NEEDS + triad, must[0])
    store(scratch, NEEDS + triad + 1, must[1])
    store(scratch, NEEDS + triad + 2, must[2])
    store(scratch, ALLOWS + triad, ~(must[1] | must[2] | must_a[0] | must_b[0]))
    store(scratch, ALLOWS + triad + 1, ~(must[0] | must[2] | must_a[1] | must_b[1]))
    store(scratch, ALLOWS + triad + 2, ~(must[0] | must[1] | must_a[2] | must_b[2]))
    return must[0] & ~may[0] | must[1] & ~may[1] | must[2] & ~may[2]


@inlined
def _band(
    state: Pointer, scratch: Pointer, digit: int, cell: int, along: int, across: int, triad: int
) -> Vector:
    """`along` and `across` are the steps to the next cell of a line and to the next line."""
    may0, must0 = _line(state, scratch, digit, cell, along)
    may1, must1 = _line(state, scratch, digit, cell + across, along)
    may2, must2 = _line(state, scratch, digit, cell + 2 * across, along)
    must0 = _or_alone_in_box(must0, may1, may2)
    must1 = _or_alone_in_box(must1, may0, may2)
    must2 = _or_alone_in_box(must2, may0, may1)
    return (
        _note_line(scratch, triad, may0, must0, must1, must2)
        | _note_line(scratch, triad + 3, may1, must1, must0, must2)
        | _note_line(scratch, triad + 6, may2, must2, must0, must1)
    )


@compiled
def sweep(state: Pointer, scratch: Pointer) -> None:
    """One pass over the digits. Adds to the DEAD flag, and sets CHANGED afresh."""
    dead, changed = load(state, FLAG_PLANES + DEAD), splat(0)
    for digit in range(9):
        for band in range(3):
            dead |= _band(state, scratch, digit, 27 * band, 1, 9, 9 * band)
            dead |= _band(state, scratch, digit, 3 * band, 9, 1, _COLUMN_TRIADS + 9 * band)
        for row in range(9):
            for column in range(9):
                cell = 9 * row + column
                in_row, in_column = 3 * row + column // 3, _COLUMN_TRIADS + 3 * column + row // 3
                old, placed = load(state, FIRST_PLANE[cell] + digit), load(scratch, PLACED + cell)
                allowed = load(scratch, ALLOWS + in_row) & load(scratch, ALLOWS + in_column)
                new = old & allowed & ~placed
                # A hidden single: both of the cell's triads need the digit.
                needed = load(scratch, NEEDS + in_row) & load(scratch, NEEDS + in_column)
                single = new & needed & load(scratch, OPEN + cell)
                changed |= (old ^ new) | single
                store(state, FIRST_PLANE[cell] + digit, new)
                store(scratch, PLACED + cell, placed | single)
    store(state, FLAG_PLANES + DEAD, dead)
    store(state, FLAG_PLANES + CHANGED, changed)
