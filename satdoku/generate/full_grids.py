"""Random full grids of any size, built without search.

First each digit is given a column in every box; then each band is split into rows. Both steps
take perfect matchings out of regular bipartite graphs, which always have one. Every valid grid
can come out, though not with exactly equal probability.
"""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from satdoku.model.geometry import Box

T = TypeVar("T")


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
    grid = bytearray()
    for band in held:
        rows = []
        for _ in range(box.rows):
            rows.append(_random_matching(band, random))
            for digits, digit in zip(band, rows[-1], strict=True):
                digits.remove(digit)
        grid += bytes(digit + 1 for row in _shuffled(rows, random) for digit in row)
    return bytes(grid)
