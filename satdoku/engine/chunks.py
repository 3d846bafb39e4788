"""Cutting a stream of puzzles into pieces of work."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import NamedTuple

from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.rules.base import Rule
from satdoku.rules.houses import is_classic

Entry = Puzzle | Unreadable

# In ordinary puzzles. Chunks start small and double, so that a short run still spreads over
# the cores. Their bounds do not depend on `jobs`, and so neither do the results.
FIRST_CAPACITY = 256
FULL_CAPACITY = 8192
# A slow source should not hold back the puzzles that it has already delivered.
_LONGEST_FILL_SECONDS = 1.0


class Shape(NamedTuple):
    size: int
    rules: tuple[Rule, ...]

    def weight(self) -> int:
        """Roughly how many ordinary puzzles one of this shape is worth."""
        if self.size > 16:
            return FULL_CAPACITY
        if not is_classic(self.rules):
            return FIRST_CAPACITY
        return 1 if self.size <= 9 else 16


class Chunk(NamedTuple):
    """Puzzles as columns of plain data, which pass between processes quickly."""

    # How many puzzles of the run came before.
    first: int
    shapes: list[Shape]
    shape_numbers: list[int]
    givens: list[bytes]
    candidates: list[tuple[int, ...] | None]

    def puzzle(self, position: int) -> Puzzle:
        size, rules = self.shapes[self.shape_numbers[position]]
        return Puzzle(size, self.givens[position], rules, self.candidates[position])

    def by_shape(self, positions: Iterable[int]) -> list[tuple[Shape, list[int]]]:
        groups: list[list[int]] = [[] for _ in self.shapes]
        if len(groups) == 1:
            groups[0] += positions
        else:
            for position in positions:
                groups[self.shape_numbers[position]].append(position)
        return [pair for pair in zip(self.shapes, groups, strict=True) if pair[1]]

    def part(self, start: int, stop: int) -> "Chunk":
        return Chunk(
            self.first + start,
            self.shapes,
            self.shape_numbers[start:stop],
            self.givens[start:stop],
            self.candidates[start:stop],
        )


class Parcel(NamedTuple):
    """A chunk with the entries that it was made from, unreadable ones included."""

    entries: list[Entry]
    chunk: Chunk
    is_last: bool


def parcels(entries: Iterable[Entry], presolved: bool, first: int = 0) -> Iterator[Parcel]:
    # Without the presolve, each puzzle costs a solver call.
    capacity, largest = (FIRST_CAPACITY, FULL_CAPACITY) if presolved else (4, FULL_CAPACITY // 16)
    source = iter(entries)
    entry = next(source, None)
    while entry is not None:
        held: list[Entry] = []
        puzzles: list[Puzzle] = []
        shapes: list[Shape] = []
        numbers: list[int] = []
        size, rules, number, weight = 0, None, 0, 0
        room, due = capacity, monotonic() + _LONGEST_FILL_SECONDS
        while entry is not None:
            if isinstance(entry, Puzzle):
                if entry.rules is not rules or entry.size != size:
                    shape = size, rules = Shape(entry.size, entry.rules)
                    weight = shape.weight()
                    if shape not in shapes:
                        shapes.append(shape)
                    number = shapes.index(shape)
                room -= weight
                if room < 0 and puzzles:
                    break
                puzzles.append(entry)
                numbers.append(number)
            held.append(entry)
            entry = next(source, None)
            if len(held) >= largest or monotonic() > due:
                break
        givens = [puzzle.givens for puzzle in puzzles]
        chunk = Chunk(first, shapes, numbers, givens, [puzzle.candidates for puzzle in puzzles])
        yield Parcel(held, chunk, is_last=entry is None)
        first += len(puzzles)
        capacity = min(2 * capacity, largest)
