"""A solver's word on a batch, while it goes through the checks."""

from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts import Batch, Ending, Found
from satdoku.contracts.bulk import rows_of
from satdoku.engine.checks import REPEATED, faults_in, fingerprints, rule_error, with_repeats
from satdoku.engine.cross_check import Reference, disagreement
from satdoku.errors import BackendError, LimitError, SatdokuError
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import Search

# A long count keeps this many solutions. The reference solver could not find more in its time.
KEPT_SOLUTIONS = 10_000
# A long count looks for repeats among this many: at first all, and then an even sample.
SAMPLED_SOLUTIONS = 100_000
_FILTER_BITS = 20
_USUAL_ERRORS = {
    Ending.LIMIT: LimitError("the time limit was reached"),
    Ending.FAILED: BackendError("the solver failed"),
}

# The ending, the count, the error, and whether the reference solver agreed.
How = tuple[Ending, int, SatdokuError | None, bool]
# The positions, and their solutions by puzzle, solution and cell.
Who = tuple[NDArray[np.intp], NDArray[np.uint8]]


class Searches:
    """Every solution here has passed the rule check. A search that failed has none."""

    def __init__(self, batch: Batch, found: Found) -> None:
        self.endings, self._grids = found.endings.copy(), found.grids
        self.counts = np.bincount(found.owners, minlength=len(batch))
        # Whether the reference solver has confirmed it.
        self.agreed = np.zeros(len(batch), bool)
        self._kept = self.counts.copy()
        self._rows, self._starts = found.owners.argsort(kind="stable"), self._kept.cumsum()
        self._starts -= self._kept
        self.errors: dict[int, SatdokuError] = {}
        for at in np.flatnonzero(self.endings >= Ending.LIMIT).tolist():
            self.errors[at] = found.errors.get(at) or _USUAL_ERRORS[self.endings[at]]
            if self.endings[at] == Ending.FAILED:
                self.fail(at, self.errors[at])
        repeats = dict.fromkeys(with_repeats(found.grids, found.owners), REPEATED)
        for at, fault in (repeats | faults_in(batch, found.grids, found.owners)).items():
            self.fail(at, rule_error(fault))

    @classmethod
    def rule_checked(
        cls, batch: Batch, found: Found | Iterable[Found], known: Iterable[Search]
    ) -> Self:
        if isinstance(found, Found):
            return cls(batch, found)
        return cls._of_count(batch, found, [grid for each in known for grid in each.solutions])

    @classmethod
    def _of_count(cls, batch: Batch, pieces: Iterable[Found], known: Iterable[bytes]) -> Self:
        """One puzzle's solutions, each checked as it comes, in bounded memory.

        The first are kept, and those that are `known`, so that they can be looked for later.
        """
        is_known = np.zeros(1 << _FILTER_BITS, bool)
        known_grids = set(known)
        is_known[fingerprints(rows_of(list(known_grids), batch.geometry)) >> 32 - _FILTER_BITS] = 1
        kept: list[bytes] = []
        ending, error, count, sample = Ending.OPEN, None, 0, _Sample(batch.givens.shape[1])
        for piece in pieces:
            ending, error, grids = Ending(piece.endings[0]), piece.errors.get(0), piece.grids
            marks, first = fingerprints(grids), max(KEPT_SOLUTIONS - count, 0)
            fault = faults_in(batch, grids, piece.owners).get(0)
            if fault or not sample.add(grids, marks):
                ending, error = Ending.FAILED, rule_error(fault or REPEATED)
                break
            kept += map(bytes, np.ascontiguousarray(grids[:first]))
            # Row numbers are many times quicker than a mask, since grids are stored by cell.
            likely = grids[
                first + np.flatnonzero(is_known.take(marks[first:] >> 32 - _FILTER_BITS))
            ]
            kept += filter(known_grids.__contains__, map(bytes, likely))
            count += len(grids)
        if ending is not Ending.FAILED and sample.has_repeats():
            ending, error = Ending.FAILED, rule_error(REPEATED)
        searches = cls(batch, Found.of(batch.geometry, (ending or Ending.LIMIT, (*kept,), error)))
        if searches.endings[0] != Ending.FAILED:
            searches.counts[0] = count
        return searches

    def fail(self, at: int, error: SatdokuError) -> None:
        self.endings[at], self.errors[at] = Ending.FAILED, error
        self.counts[at] = self._kept[at] = self.agreed[at] = False

    def compare(self, at: int, other: str, own: Search) -> None:
        """Fail the search if another solver's `own` contradicts it."""
        rows = self._rows[self._starts[at] :][: self._kept[at]]
        solutions, exhausted = list(map(bytes, self._grids[rows])), self._is_exhausted(at)
        if error := disagreement(other, own, solutions, int(self.counts[at]), exhausted):
            self.fail(at, error)

    def cross_check(self, at: int, puzzle: Puzzle, reference: Reference) -> None:
        if at not in self.errors and self._kept[at] == self.counts[at]:
            own = reference(puzzle, int(self.counts[at]) + self._is_exhausted(at))
            self.agreed[at] = own.finished
            self.compare(at, "the reference solver", own)

    def _is_exhausted(self, at: int) -> bool:
        return bool(self.endings[at] == Ending.EXHAUSTED)

    def alike(self) -> Iterator[tuple[How, Who]]:
        """The puzzles in groups whose searches ended in the same way."""
        kinds = (self.counts * len(Ending) + self.endings) * 2 + self.agreed
        # Each error has its own message.
        kinds[list(self.errors)] = -1 - np.arange(len(self.errors))
        order = kinds.argsort(kind="stable")
        grids = np.ascontiguousarray(self._grids)
        for positions in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
            at = int(positions[0])
            rows = self._rows[self._starts[positions][:, None] + np.arange(self._kept[at])]
            ending, count = Ending(self.endings[at]), int(self.counts[at])
            how = ending, count, self.errors.get(at), bool(self.agreed[at])
            yield how, (positions, grids[rows])


class _Sample:
    """The solutions with the lowest fingerprints, so that a repeat of one is sampled too."""

    def __init__(self, cells: int) -> None:
        self._pieces, self._size = [np.zeros((0, cells), np.uint8)], 0
        self._highest = 2**32 - 1

    def add(self, grids: NDArray[np.uint8], marks: NDArray[np.uint32]) -> bool:
        """False if a repeat has come to light."""
        self._pieces.append(grids[np.flatnonzero(marks <= self._highest)])
        self._size += len(self._pieces[-1])
        if self._size <= SAMPLED_SOLUTIONS:
            return True
        if self.has_repeats():
            return False
        self._highest //= 2
        self._pieces = [each[fingerprints(each) <= self._highest] for each in self._pieces]
        self._size = sum(map(len, self._pieces))
        return True

    def has_repeats(self) -> bool:
        self._pieces = [np.concatenate(self._pieces)]
        return bool(with_repeats(self._pieces[0], np.zeros(self._size, np.intp)))
