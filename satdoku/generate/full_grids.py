"""Random full grids of any size, built without search.

First each digit is given a column in every box; then each band is split into rows. Both steps
take perfect matchings out of regular bipartite graphs, which always have one. Every valid grid
can come out, though not with exactly equal probability. A Latin square is one such band, mixed
by Jacobson and Matthews' chain until all are nearly equally likely.
"""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from satdoku.model.geometry import Box

T = TypeVar("T")
# The chain visits a proper square for each cell, which would not mix the smallest orders.
_FEWEST_VISITS = 64


def _shuffled(items: Sequence[T], random: Random) -> list[T]:
    """The items in random order, without the costly argument checks of `random.sample`."""
    pool, drawn, bits = list(items), [], random.getrandbits
    for left in range(len(pool), 0, -1):
        width = left.bit_length()
        while (at := bits(width)) >= left:
            pass
        drawn.append(pool[at])
        pool[at] = pool[left - 1]
    return drawn


def _random_matching(options: Sequence[Sequence[int]], random: Random) -> list[int]:
    """For each index, a different one of its options."""
    shuffled = [_shuffled(each, random) for each in options]
    chosen: dict[int, int] = {}
    owner: dict[int, int] = {}
    for start in _shuffled(range(len(options)), random):
        reached_from: dict[int, int] = {}
        queue, free = deque([start]), None
        while free is None:
            index = queue.popleft()
            for option in shuffled[index]:
                if option not in reached_from:
                    reached_from[option] = index
                    if option not in owner:
                        free = option
                        break
                    queue.append(owner[option])
        while free is not None:
            index = owner[free] = reached_from[free]
            chosen[index], free = free, chosen.get(index)
    return [chosen[index] for index in range(len(options))]


def _rows_of(columns: list[list[int]], random: Random) -> list[int]:
    """Row after row, each takes one of the digits that every column has left."""
    rows = []
    while columns[0]:
        rows.append(_random_matching(columns, random))
        for digits, digit in zip(columns, rows[-1], strict=True):
            digits.remove(digit)
    return [digit for row in _shuffled(rows, random) for digit in row]


def random_grid(box: Box, random: Random) -> bytes:
    size, bands = box.rows * box.columns, box.columns
    # For each band and column, the digits from 0 that it holds.
    held: list[list[list[int]]] = [[[] for _ in range(size)] for _ in range(bands)]
    for left in range(0, size, box.columns):
        unused = [list(range(box.columns)) for _ in range(size)]
        for band in _shuffled(held, random):
            slots = [
                [column * box.rows + row for column in columns for row in range(box.rows)]
                for columns in unused
            ]
            for digit, slot in enumerate(_random_matching(slots, random)):
                unused[digit].remove(slot // box.rows)
                band[left + slot // box.rows].append(digit)
    return bytes(digit + 1 for band in held for digit in _rows_of(band, random))


def matched_rows(size: int, random: Random) -> list[int]:
    """The digits, from 0, of a Latin square that is random but not uniformly so."""
    return _rows_of([list(range(size)) for _ in range(size)], random)


def latin_square(size: int, random: Random) -> bytes:
    """The chain stops after a fixed number of proper squares.

    To stop at the first one after a fixed number of moves would favour the squares that end long
    runs of improper ones.
    """
    digits = matched_rows(size, random)
    # Where each digit stands in each row and in each column.
    in_row, in_column = ([[0] * size for _ in range(size)] for _ in range(2))
    for cell, digit in enumerate(digits):
        row, column = divmod(cell, size)
        in_row[row][digit], in_column[column][digit] = column, row
    for _ in range(max(size**2, _FEWEST_VISITS)):
        _to_next_proper(digits, in_row, in_column, random)
    return bytes(digit + 1 for digit in digits)


def _to_next_proper(
    digits: list[int], in_row: list[list[int]], in_column: list[list[int]], random: Random
) -> None:
    """Each move exchanges `new` and `old` at the four corners of a rectangle."""
    size = len(in_row)
    row, column = divmod(random.randrange(size**2), size)
    old, new = digits[row * size + column], random.randrange(size)
    far_row, far_column = in_column[column][new], in_row[row][new]
    digits[row * size + column], in_row[row][new], in_column[column][new] = new, column, row
    while True:
        digits[far_row * size + column] = digits[row * size + far_column] = old
        in_row[row][old], in_column[column][old] = far_column, far_row
        in_row[far_row][new], in_column[far_column][new] = far_column, far_row
        if digits[far_row * size + far_column] == old:
            digits[far_row * size + far_column] = new
            in_row[far_row][old], in_column[far_column][old] = column, row
            return
        # The far corner now has two digits and owes `old`, which its row and column have twice.
        # Of each pair one stays, and the other makes the next move.
        row, far_row, column, far_column, new, old = far_row, row, far_column, column, old, new
        cell, coins = row * size + column, random.getrandbits(3)
        if coins & 1:
            old, digits[cell] = digits[cell], old
        if coins & 2:
            far_row, in_column[column][new] = in_column[column][new], far_row
        if coins & 4:
            far_column, in_row[row][new] = in_row[row][new], far_column
