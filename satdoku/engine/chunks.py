"""Cutting a stream of puzzles into pieces of work."""

from array import array
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from time import monotonic
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts import Batch
from satdoku.engine import defaults
from satdoku.engine.question import Question
from satdoku.model.arrays import BLANK_9X9, PuzzleArray, puzzle_count
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.rules.base import Rule
from satdoku.rules.houses import is_classic

T = TypeVar("T")
Entry = Puzzle | Unreadable | PuzzleArray
Positions = NDArray[np.intp]

# In ordinary puzzles. Chunks start small and double, so that a short run still spreads over
# the cores. Their bounds do not depend on `jobs`, and so neither do the results.
FIRST_CAPACITY = 256
FULL_CAPACITY = 8192
# A slow source should not hold back the puzzles that it has already delivered.
_LONGEST_FILL_SECONDS = 1.0
# A pipe that is only starting up should not be taken for a short run.
_LONGEST_FIRST_PAUSE_SECONDS = 0.25


class BatchKind(NamedTuple):
    geometry: Geometry
    rules: tuple[Rule, ...]

    def weight(self) -> int:
        """Roughly how many ordinary puzzles one of this shape is worth."""
        if self.geometry.digit_count > 16:
            return FULL_CAPACITY
        if not is_classic(self.rules):
            return FIRST_CAPACITY
        return 1 if self.geometry.digit_count <= 9 else 16


_CLASSIC_9X9 = BatchKind(BLANK_9X9.geometry, BLANK_9X9.rules)


class Chunk(NamedTuple):
    """Puzzles as columns of plain data, which pass between processes quickly."""

    # How many puzzles of the run came before.
    first: int
    # One for each shape. A puzzle is known by the number of its batch, and its row there.
    batches: list[Batch]
    shape_numbers: Positions
    rows: Positions
    # Whether its run is long enough for the bulk search.
    is_long: bool
    # The input ends or pauses after it, so its results must not wait for another's.
    is_last: bool

    @property
    def size(self) -> int:
        return len(self.rows)

    def whole_batch(self, position: int) -> Batch:
        """All the puzzles with the shape of this one."""
        return self.batches[int(self.shape_numbers[position])]

    def puzzle(self, position: int) -> Puzzle:
        return self.whole_batch(position).puzzle(int(self.rows[position]))

    def candidates(self, position: int) -> tuple[int, ...] | None:
        return self.whole_batch(position).candidates[int(self.rows[position])]

    def batch(self, positions: Positions | list[int]) -> Batch:
        """The puzzles at these positions, which must ascend and have one shape."""
        whole, rows = self.whole_batch(positions[0]), self.rows[positions]
        if len(rows) == len(whole):
            return whole
        candidates = whole.candidates
        candidates = [candidates[row] for row in rows] if any(candidates) else [None] * len(rows)
        return Batch(whole.geometry, whole.rules, whole.givens[rows], candidates)

    def among(self, positions: Positions | list[int], wanted: Collection[int]) -> list[int]:
        """The places in `positions` at which the wanted ones stand."""
        is_wanted = np.zeros(self.size, bool)
        is_wanted[list(wanted)] = True
        return np.flatnonzero(is_wanted[positions]).tolist()

    def by_shape(self, chosen: list[int] | None = None) -> list[Positions]:
        """The positions of each shape: the chosen ones, or all."""
        positions = np.arange(self.size) if chosen is None else np.array(chosen)
        numbers = self.shape_numbers[positions]
        groups = (positions[numbers == number] for number in range(len(self.batches)))
        return [group for group in groups if len(group)]

    def part(self, start: int, stop: int) -> "Chunk":
        numbers, rows = self.shape_numbers[start:stop], self.rows[start:stop]
        return Chunk(self.first + start, self.batches, numbers, rows, self.is_long, is_last=False)


class _OfOneShape:
    """The puzzles of one shape, while a chunk fills."""

    def __init__(self, shape: BatchKind, number: int) -> None:
        self.shape, self.number, self.weight = shape, number, shape.weight()
        self.givens: list[bytes] = []
        self.candidates: list[tuple[int, ...] | None] = []

    def batch(self) -> Batch:
        givens = np.frombuffer(b"".join(self.givens), np.uint8)
        cells = len(self.shape.geometry.cells)
        return Batch(*self.shape, givens.reshape(len(self.candidates), cells), self.candidates)


class _Filling:
    """A chunk in the making."""

    def __init__(self, capacity: int) -> None:
        self.entries: list[Entry] = []
        self._room = capacity
        self._columns = [_OfOneShape(_CLASSIC_9X9, 0)]
        self._latest = self._columns[0]
        self._numbers = array("H")

    @property
    def classic_9x9s(self) -> int:
        return len(self._columns[0].candidates)

    def add(self, entry: Entry) -> Entry | None:
        """Returns what does not fit."""
        if isinstance(entry, PuzzleArray):
            return self._add_array(entry)
        if isinstance(entry, Puzzle):
            column = self._latest
            if entry.rules is not column.shape.rules or entry.geometry is not column.shape.geometry:
                column = self._latest = self._column_for(BatchKind(entry.geometry, entry.rules))
            if column.weight > self._room and self._numbers:
                return entry
            self._room -= column.weight
            column.givens.append(entry.givens)
            column.candidates.append(entry.candidates)
            self._numbers.append(column.number)
        self.entries.append(entry)
        return None

    def _column_for(self, shape: BatchKind) -> _OfOneShape:
        column = next((each for each in self._columns if each.shape == shape), None)
        if column is None:
            self._columns.append(column := _OfOneShape(shape, len(self._columns)))
        column.shape = shape
        return column

    def _add_array(self, puzzles: PuzzleArray) -> PuzzleArray | None:
        count, column = min(len(puzzles), self._room), self._columns[0]
        if count <= 0:
            return puzzles
        self._room -= count
        self.entries.append(taken := puzzles.part(0, count))
        column.givens.append(taken.givens.tobytes())
        column.candidates += [None] * count
        self._numbers += array("H", [column.number]) * count
        return puzzles.part(count, len(puzzles)) if count < len(puzzles) else None

    def chunk(self, first: int, is_long: bool, is_last: bool) -> Chunk:
        numbers = np.array(self._numbers, np.intp)
        rows = np.empty_like(numbers)
        for column in self._columns:
            rows[numbers == column.number] = np.arange(len(column.candidates))
        batches = [each.batch() for each in self._columns]
        return Chunk(first, batches, numbers, rows, is_long, is_last)


def chunks(
    entries: Iterable[Entry | None], question: Question, first: int = 0
) -> Iterator[tuple[Chunk, list[Entry]]]:
    """Each chunk, with the entries that it was made from, unreadable ones included.

    A None among the entries is a pause. If they raise, those before it are delivered first.
    """
    # Without the presolve, each puzzle costs a solver call.
    presolved = question.uses_presolve
    capacity, largest = (FIRST_CAPACITY, FULL_CAPACITY) if presolved else (4, FULL_CAPACITY // 16)
    failures: list[Exception] = []
    source = _until_failure(entries, failures)

    def is_long(classic_9x9s: int) -> bool:
        is_wanted = question.uses_bulk_search and classic_9x9s >= defaults.LONG_BATCH
        return is_wanted and defaults.bulk_search_obstacle() is None

    seen, (head, foreseen) = first, _look_ahead(source) if question.uses_bulk_search else ([], 0)
    source, foreseen = chain(head, source), first + foreseen
    if is_long(foreseen):
        capacity = defaults.LONG_BATCH
    # Each chunk but the last of a burst ends by reading one entry too many.
    entry = None
    while (entry := entry or next(filter(None, source), None)) is not None:
        filling, due = _Filling(capacity), monotonic() + _LONGEST_FILL_SECONDS
        while entry is not None and (entry := filling.add(entry)) is None:
            entry = next(source, None)
            if len(filling.entries) >= largest or monotonic() > due:
                break
        seen += filling.classic_9x9s
        chunk = filling.chunk(first, is_long(max(seen, foreseen)), is_last=entry is None)
        yield chunk, filling.entries
        first += chunk.size
        capacity = min(2 * capacity, largest)
    if failures:
        raise failures[0]


def _look_ahead(source: Iterator[Entry | None]) -> tuple[list[Entry | None], int]:
    """The start of a run, as far as it shows that the run is long, and its classic 9x9s."""
    head: list[Entry | None] = []
    count, others, started = 0, 0, monotonic()
    for entry in source:
        if isinstance(entry, Puzzle) and (entry.geometry, entry.rules) != _CLASSIC_9X9:
            others += BatchKind(entry.geometry, entry.rules).weight()
        elif isinstance(entry, Unreadable):
            others += 1
        elif entry is not None:
            count += puzzle_count(entry)
        if entry is not None:
            head.append(entry)
        if count >= defaults.LONG_BATCH or others >= FULL_CAPACITY:
            break
        patience = _LONGEST_FIRST_PAUSE_SECONDS if entry is None else _LONGEST_FILL_SECONDS
        if monotonic() - started > patience:
            return [*head, None], count
    return head, count


def _until_failure(entries: Iterable[T], failures: list[Exception]) -> Iterator[T]:
    try:
        # `yield from` would close the caller's generator along with this one.
        for entry in entries:  # noqa: UP028
            yield entry
    except Exception as error:
        failures.append(error)
