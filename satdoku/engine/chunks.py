"""Cutting a stream of puzzles into pieces of work."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, filterfalse
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.plugins.bulk import Batch, rows_of
from satdoku.rules.base import Rule
from satdoku.rules.houses import is_classic

T = TypeVar("T")
Entry = Puzzle | Unreadable

# In ordinary puzzles. Chunks start small and double, so that a short run still spreads over
# the cores. Their bounds do not depend on `jobs`, and so neither do the results.
FIRST_CAPACITY = 256
FULL_CAPACITY = 8192
# A slow source should not hold back the puzzles that it has already delivered.
_LONGEST_FILL_SECONDS = 1.0


class Shape(NamedTuple):
    geometry: Geometry
    rules: tuple[Rule, ...]

    def weight(self) -> int:
        """Roughly how many ordinary puzzles one of this shape is worth."""
        if self.geometry.digit_count > 16:
            return FULL_CAPACITY
        if not is_classic(self.rules):
            return FIRST_CAPACITY
        return 1 if self.geometry.digit_count <= 9 else 16


class Chunk(NamedTuple):
    """Puzzles as columns of plain data, which pass between processes quickly."""

    # How many puzzles of the run came before.
    first: int
    shapes: list[Shape]
    shape_numbers: list[int]
    givens: list[bytes]
    candidates: list[tuple[int, ...] | None]

    def puzzle(self, position: int) -> Puzzle:
        geometry, rules = self.shapes[self.shape_numbers[position]]
        return Puzzle.on(geometry, rules, self.givens[position], self.candidates[position])

    def batch(self, positions: Sequence[int]) -> Batch:
        """They must have one shape."""
        geometry, rules = self.shapes[self.shape_numbers[positions[0]]]
        givens = rows_of([self.givens[at] for at in positions], geometry)
        return Batch(geometry, rules, givens, [self.candidates[at] for at in positions])

    def by_shape(self, positions: Iterable[int]) -> list[list[int]]:
        groups: list[list[int]] = [[] for _ in self.shapes]
        if len(groups) == 1:
            groups[0] += positions
        else:
            for position in positions:
                groups[self.shape_numbers[position]].append(position)
        return [group for group in groups if group]

    def part(self, start: int, stop: int) -> "Chunk":
        return Chunk(
            self.first + start,
            self.shapes,
            self.shape_numbers[start:stop],
            self.givens[start:stop],
            self.candidates[start:stop],
        )


class InOrder(Generic[T]):
    """Holds back a chunk's values until those before them are known."""

    def __init__(self) -> None:
        self._waiting: dict[int, T] = {}
        self._next = 0

    def add(self, positions: Iterable[int], values: Iterable[T]) -> list[T]:
        self._waiting.update(zip(positions, values, strict=True))
        start = self._next
        stop = self._next = next(filterfalse(self._waiting.__contains__, count(start)))
        return list(map(self._waiting.pop, range(start, stop)))


class Parcel(NamedTuple):
    """A chunk with the entries that it was made from, unreadable ones included."""

    entries: list[Entry]
    chunk: Chunk
    # The input ends or pauses after it, so its results must not wait for another's.
    is_last: bool


def parcels(entries: Iterable[Entry | None], presolved: bool, first: int = 0) -> Iterator[Parcel]:
    """A None among the entries is a pause. If they raise, those before it are delivered first."""
    # Without the presolve, each puzzle costs a solver call.
    capacity, largest = (FIRST_CAPACITY, FULL_CAPACITY) if presolved else (4, FULL_CAPACITY // 16)
    failures: list[Exception] = []
    source = _until_failure(entries, failures)
    # Each parcel but the last of a burst ends by reading one entry too many.
    entry = None
    while (entry := entry or next(filter(None, source), None)) is not None:
        held: list[Entry] = []
        puzzles: list[Puzzle] = []
        shapes: list[Shape] = []
        numbers: list[int] = []
        geometry, rules, number, weight = None, None, 0, 0
        room, due = capacity, monotonic() + _LONGEST_FILL_SECONDS
        while entry is not None:
            if isinstance(entry, Puzzle):
                if entry.rules is not rules or entry.geometry is not geometry:
                    shape = geometry, rules = Shape(entry.geometry, entry.rules)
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
    if failures:
        raise failures[0]


def _until_failure(entries: Iterable[T], failures: list[Exception]) -> Iterator[T]:
    try:
        # `yield from` would close the caller's generator along with this one.
        for entry in entries:  # noqa: UP028
            yield entry
    except Exception as error:
        failures.append(error)
