"""Every way to fill a clue's cells, with no digit repeated between cells that see each other.

The fillings are numbered, and a set of them is the bits of an integer.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from satdoku.model.geometry import digits_of
from satdoku.rules.base import Condition
from satdoku.rules.unrolling import Layers, unrolled

# A clue with more steps between its prefixes, or more fillings, waits until its cells are narrower.
_MOST_TESTS = 8_000
_MOST_STEPS = 60_000
_MOST_FILLINGS = 130_000


class FillingTable:
    def __init__(self, columns: Sequence[bytes]) -> None:
        self.size = len(columns[0])
        # For each cell, by a digit's bit, the fillings that have it there.
        self.having = [
            {
                1 << digit - 1: int(column.translate(_marking(digit)), 2)
                for digit in sorted(set(column))
            }
            for column in columns
        ]
        self._within: list[dict[int, int]] = [{} for _ in columns]
        self._lacking: dict[tuple[Sequence[int], int], int] = {}

    def left(self, masks: Sequence[int]) -> int:
        """The fillings that these candidates allow."""
        fillings = (1 << self.size) - 1
        for mask, within, having in zip(masks, self._within, self.having, strict=True):
            if mask not in within:
                within[mask] = sum([rows for bit, rows in having.items() if bit & mask])
            fillings &= within[mask]
        return fillings

    def lacking(self, places: Sequence[int], bit: int) -> int:
        """The fillings that have this digit in none of these places."""
        if (places, bit) not in self._lacking:
            rows = (1 << self.size) - 1
            for place in places:
                rows &= ~self.having[place].get(bit, 0)
            self._lacking[places, bit] = rows
        return self._lacking[places, bit]

    def digit_sets(self, fillings: int) -> Iterator[int]:
        """For cells whose digits all differ: the mask of each set among these fillings."""
        places = range(len(self.having))
        while fillings:
            one = fillings & -fillings
            bits = [bit for having in self.having for bit, rows in having.items() if rows & one]
            yield sum(bits)
            others = 0
            for bit in bits:
                others |= self.lacking(places, bit)
            fillings &= others


@cache
def _marking(digit: int) -> bytes:
    return b"0" * digit + b"1" + b"0" * (255 - digit)


def tabulate(
    cells: Sequence[int],
    conditions: Sequence[Condition],
    masks: Sequence[int],
    peers: Callable[[int], set[int]],
) -> FillingTable | None:
    """None if there are too many fillings. `masks` are those of `cells`."""
    layers = unrolled(cells, conditions, [list(digits_of(mask)) for mask in masks], _MOST_TESTS)
    if layers is not None:
        layers = _without_repeats(layers, cells, masks, peers)
    return None if layers is None else _spelled_out(layers)


def _without_repeats(
    layers: Layers, cells: Sequence[int], masks: Sequence[int], peers: Callable[[int], set[int]]
) -> Layers | None:
    """Splits each kind of prefix by the digits that it denies to the cells still to come."""
    width = max(masks).bit_length()
    split: Layers = []
    states, taken = {(0, 0): 0}, 0
    for place, layer in enumerate(layers):
        seen, later = peers(cells[place]), list(enumerate(cells[place + 1 :]))
        seeing = sum(1 << width * ahead for ahead, cell in later if cell in seen)
        possible = sum(mask << width * ahead for ahead, mask in enumerate(masks[place + 1 :]))
        following: dict[tuple[int, int], int] = {}
        split.append([])
        for kind, denied in states:
            split[-1].append(steps := [])
            for digit, onward in layer[kind]:
                if not denied >> digit - 1 & 1:
                    state = onward, (denied >> width | seeing << digit - 1) & possible
                    steps.append((digit, following.setdefault(state, len(following))))
            taken += len(steps)
            if taken > _MOST_STEPS:
                return None
        states = following
    return split


def _spelled_out(layers: Layers) -> FillingTable | None:
    # For each state, its number of endings. All complete fillings end in the one last state.
    endings = [[1]]
    for layer in reversed(layers):
        endings.append([sum([endings[-1][onward] for _, onward in steps]) for steps in layer])
    if endings.pop()[0] > _MOST_FILLINGS:
        return None
    columns, states = [], [0]
    for layer, counts in zip(layers, reversed(endings), strict=True):
        runs = [b"".join([bytes((d,)) * counts[onward] for d, onward in steps]) for steps in layer]
        columns.append(b"".join(map(runs.__getitem__, states)))
        onwards = [[onward for _, onward in steps if counts[onward]] for steps in layer]
        states = [onward for state in states for onward in onwards[state]]
    return FillingTable(columns)
