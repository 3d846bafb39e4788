"""The checks on a solver's word: the rule check, and another solver working it out again.

The rule check tests every grid against the original givens, candidates and rules. It works on
`digits`, with a row for each cell and a column for each grid, and knows a rule only as its groups
and conditions.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts import Batch, Ending, Found
from satdoku.contracts.bulk import rows_of
from satdoku.errors import BackendError, SatdokuError
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import SearchOutcome, search
from satdoku.rules.base import digit_conditions

# In the reference solver's units: about a third of a second.
REFERENCE_BUDGET = 1_500_000

# Finds at least so many solutions, if there are that many and its budget lasts.
Reference = Callable[[Puzzle, int], SearchOutcome]

# A long count keeps this many solutions. The reference solver could not find more in its time.
KEPT_SOLUTIONS = 10_000
# A long count looks for repeats among this many: at first all, and then an even sample.
SAMPLED_SOLUTIONS = 100_000
_FILTER_BITS = 20
_REPEATED = "is a solution that had been ruled out"


def failures_in(batch: Batch, found: Found) -> dict[int, SatdokuError]:
    """By position, the searches that failed, or whose solutions fail the rule check."""
    failed = np.flatnonzero(found.endings == Ending.FAILED).tolist()
    errors = {at: found.errors.get(at) or BackendError("the solver failed") for at in failed}
    faults = dict.fromkeys(with_repeats(found.grids, found.owners), _REPEATED)
    faults |= faults_in(batch, found.grids, found.owners)
    return errors | {at: _rule_error(fault) for at, fault in faults.items()}


def _rule_error(fault: str) -> BackendError:
    return BackendError(f"the rule check failed: the grid {fault}")


def fault_in(puzzle: Puzzle, grid: bytes) -> str | None:
    if len(grid) != len(puzzle.givens):
        return "has the wrong size"
    found = Found.of(puzzle.geometry, (Ending.ENOUGH, (grid,), None))
    return faults_in(Batch.of(puzzle), found.grids, found.owners).get(0)


def faults_in(batch: Batch, grids: NDArray[np.uint8], owners: NDArray[np.intp]) -> dict[int, str]:
    """By position, the puzzles that were given a wrong solution, each with its first fault."""
    faults: dict[int, str] = {}
    geometry, digits = batch.geometry, _digits(grids)

    def blame(failing: NDArray[np.bool_] | np.bool_, fault: str) -> None:
        for at in owners[failing].tolist():
            faults.setdefault(at, fault)

    def passing() -> Iterator[tuple[int, bytes]]:
        for grid, at in zip(grids, owners.tolist(), strict=True):
            if at not in faults:
                yield at, grid.tobytes()

    is_outside = (digits.min(axis=0) < 1) | (digits.max(axis=0) > geometry.digit_count)
    blame(is_outside, "has a cell without a digit")
    given = batch.givens.T if len(batch) == 1 else _digits(batch.givens[owners])
    (cells,) = np.nonzero(given.any(axis=1))
    is_changed = digits[cells] != given[cells]
    if len(batch) > 1:
        is_changed &= given[cells] != 0
    blame(is_changed.any(axis=0), "changes a given")
    for at, grid in passing() if any(batch.candidates) else ():
        masks = zip(batch.candidates[at] or (), grid, strict=False)
        if not all(mask >> digit - 1 & 1 for mask, digit in masks):
            faults[at] = "uses a digit that is not a candidate"
    bits = _bits(digits, geometry.digit_count)
    for rule in batch.rules:
        fault, groups = f"breaks {rule.describe()}", rule.groups(geometry)
        if bits is not None and {*map(len, groups)} == {geometry.digit_count}:
            blame(_lacks_a_digit(bits, groups), fault)
        elif groups:
            blame(_repeats_a_digit(digits, groups), fault)
        conditions = list(digit_conditions(rule, geometry))
        for at, grid in passing() if conditions else ():
            if not all(each.accepts([grid[cell] for cell in each.cells]) for each in conditions):
                faults[at] = fault
    return faults


def _digits(grids: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return grids.T if grids.strides[0] == 1 else grids.T.copy()


def _bits(digits: NDArray[np.uint8], digit_count: int) -> NDArray[np.uint8] | None:
    """A bit for each of the digits 1 to 8, and none for a 9."""
    if digit_count > 9:
        return None
    shifts = digits - np.uint8(1)
    np.left_shift(np.uint8(1), shifts, out=shifts)
    return shifts


def _lacks_a_digit(bits: NDArray[np.uint8], houses: Sequence[Sequence[int]]) -> NDArray[np.bool_]:
    """Each digit must be there an odd number of times, and a house has no room for a third.

    So a 9 needs no bit: where the other eight stand once each, it is all that is left.
    """
    parities = np.full((len(houses), bits.shape[1]), (1 << min(len(houses[0]), 8)) - 1, np.uint8)
    for cells in np.array(houses, np.intp).T:
        parities ^= bits[cells]
    lacking: NDArray[np.bool_] = parities.max(axis=0) != 0
    return lacking


def _repeats_a_digit(
    digits: NDArray[np.uint8], groups: Sequence[Sequence[int]]
) -> NDArray[np.bool_]:
    by_length = defaultdict(list)
    for group in groups:
        by_length[len(group)].append(group)
    repeated = np.zeros(digits.shape[1], bool)
    for length, alike in by_length.items():
        held = digits[np.array(alike, np.intp).T]
        for gap in range(1, length):
            # Nearly always nothing is equal, which `any` tells fastest without an axis.
            if (equal := held[gap:] == held[:-gap]).any():
                repeated |= equal.any(axis=(0, 1))
    return repeated


@cache
def _weights(cells: int) -> NDArray[np.uint32]:
    return np.frombuffer(Random(0).randbytes(4 * cells), np.uint32)


def fingerprints(grids: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """Equal for equal grids, and evenly spread."""
    # Sums of bytes are the quickest, so nine cells are first folded into one.
    width = -(-grids.shape[1] // 9)
    folded = grids[:, :width].copy("K")
    for start in range(width, grids.shape[1], width):
        folded *= np.uint8(11)
        folded[:, : grids.shape[1] - start] += grids[:, start : start + width]
    sums: NDArray[np.uint32] = np.einsum("gc,c->g", folded, _weights(folded.shape[1]))
    return sums


def _shared(keys: NDArray[np.integer]) -> NDArray[np.bool_]:
    ordered = np.sort(keys)
    return np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]])


def with_repeats(grids: NDArray[np.uint8], owners: NDArray[np.intp]) -> set[int]:
    """The puzzles that were given one solution twice."""
    (rows,) = np.nonzero(np.bincount(owners)[owners] > 1)
    if not len(rows):
        return set()
    keys = owners[rows].astype(np.int64) << 32 | fingerprints(grids[rows])
    seen = Counter((int(owners[row]), grids[row].tobytes()) for row in rows[_shared(keys)])
    return {at for (at, _), times in seen.items() if times > 1}


def reference_search(puzzle: Puzzle, limit: int) -> SearchOutcome:
    return search(puzzle, limit, REFERENCE_BUDGET)


def begun_reference(puzzle: Puzzle, limit: int) -> Reference:
    """A reference search that starts now, in a thread, while a backend works."""
    from concurrent.futures import ThreadPoolExecutor

    thread = ThreadPoolExecutor(1)
    future = thread.submit(reference_search, puzzle, limit)
    thread.shutdown(wait=False)
    return lambda puzzle, limit: future.result()


def solutions_of(found: Found, at: int) -> list[bytes]:
    return list(map(bytes, np.ascontiguousarray(found.grids[np.flatnonzero(found.owners == at)])))


def disagreement(
    others: Mapping[str, SearchOutcome], solutions: Sequence[bytes], count: int, exhausted: bool
) -> BackendError | None:
    """The first of the other solvers' searches that contradicts the `count` that was reported.

    `solutions` must hold each reported solution that another solver has found.
    """
    for other, own in others.items():
        if exhausted and not set(own.solutions) <= set(solutions):
            found = f"a solution beyond the {count} reported"
        elif own.finished and len(own.solutions) < count:
            found = f"only {len(own.solutions)} of the {count} solutions reported"
        else:
            continue
        return BackendError(f"the checks disagree: {other} found {found}")
    return None


def gathered(
    batch: Batch, pieces: Iterable[Found], others: Iterable[SearchOutcome]
) -> tuple[Found, int]:
    """A long count's first solutions and its total. Each is checked as it comes.

    Those that the `others` found are kept too, so that they can be looked for later.
    """
    known = {grid for each in others for grid in each.solutions}
    is_known = np.zeros(1 << _FILTER_BITS, bool)
    is_known[fingerprints(rows_of(list(known), batch.geometry)) >> 32 - _FILTER_BITS] = True
    kept: list[bytes] = []
    ending, error, count, sample = Ending.OPEN, None, 0, _Sample(batch.givens.shape[1])
    for piece in pieces:
        ending, error, grids = Ending(piece.endings[0]), piece.errors.get(0), piece.grids
        marks, first = fingerprints(grids), max(KEPT_SOLUTIONS - count, 0)
        fault = faults_in(batch, grids, piece.owners).get(0)
        if fault or not sample.add(grids, marks):
            ending, error = Ending.FAILED, _rule_error(fault or _REPEATED)
            break
        kept += map(bytes, np.ascontiguousarray(grids[:first]))
        # Row numbers are many times quicker than a mask, since grids are stored by cell.
        likely = grids[first + np.flatnonzero(is_known.take(marks[first:] >> 32 - _FILTER_BITS))]
        kept += filter(known.__contains__, map(bytes, likely))
        count += len(grids)
    if ending is not Ending.FAILED and sample.has_repeats():
        ending, error = Ending.FAILED, _rule_error(_REPEATED)
    return Found.of(batch.geometry, (ending or Ending.LIMIT, (*kept,), error)), count


class _Sample:
    """The solutions with the lowest fingerprints, so that a repeat of one is sampled too."""

    def __init__(self, cells: int) -> None:
        self._pieces = [(np.zeros((0, cells), np.uint8), np.zeros(0, np.uint32))]
        self._size, self._highest = 0, 2**32 - 1

    def add(self, grids: NDArray[np.uint8], marks: NDArray[np.uint32]) -> bool:
        """False if a repeat has come to light."""
        rows = np.flatnonzero(marks <= self._highest)
        self._pieces.append((grids[rows], marks[rows]))
        self._size += len(rows)
        if self._size <= SAMPLED_SOLUTIONS:
            return True
        if self.has_repeats():
            return False
        self._highest //= 2
        whole, self._size = self._pieces.pop(), 0
        return self.add(*whole)

    def has_repeats(self) -> bool:
        grids, marks = map(np.concatenate, zip(*self._pieces, strict=True))
        self._pieces = [(grids, marks)]
        suspects = grids[_shared(marks)]
        return len({*map(bytes, suspects)}) < len(suspects)
