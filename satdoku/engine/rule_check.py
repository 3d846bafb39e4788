"""The first check: every grid is tested against the original givens, candidates and rules.

NumPy is imported late, because a backend's worker has no use for it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.plugins import Batch, Ending, Found
from satdoku.rules.base import digit_conditions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def rule_errors(batch: Batch, found: Found) -> dict[int, BackendError]:
    """By position, the puzzles that were given a wrong solution, or one solution twice."""
    return {
        at: BackendError(f"the rule check failed: the grid {fault}")
        for at, fault in _faults(batch, found).items()
    }


def fault_in(puzzle: Puzzle, grid: bytes) -> str | None:
    if len(grid) != len(puzzle.givens):
        return "has the wrong size"
    found = Found.of(puzzle.geometry, (Ending.ENOUGH, (grid,), None))
    return _faults(Batch.of(puzzle), found).get(0)


def _faults(batch: Batch, found: Found) -> dict[int, str]:
    """Each test sees only the puzzles that passed those before it."""
    import numpy as np

    faults: dict[int, str] = {}
    geometry, owners = batch.geometry, found.owners

    def blame(failing: "NDArray[np.bool_] | np.bool_", fault: str) -> None:
        for at in owners[failing].tolist():
            faults.setdefault(at, fault)

    def passing(rows: "NDArray[np.intp]") -> Iterator[tuple[int, bytes]]:
        for row, at in zip(rows.tolist(), owners[rows].tolist(), strict=True):
            if at not in faults:
                yield at, found.grids[row].tobytes()

    digits, given = np.ascontiguousarray(found.grids.T), batch.givens[owners].T
    blame(
        ((digits < 1) | (digits > geometry.digit_count)).any(axis=0), "has a cell without a digit"
    )
    blame(((given != 0) & (given != digits)).any(axis=0), "changes a given")
    every_row = np.arange(len(owners))
    for at, grid in passing(every_row) if any(batch.candidates) else ():
        masks = zip(batch.candidates[at] or (), grid, strict=False)
        if not all(mask >> digit - 1 & 1 for mask, digit in masks):
            faults[at] = "uses a digit that is not a candidate"
    for rule in batch.rules:
        fault = f"breaks {rule.describe()}"
        blame(_repeats(digits, rule.groups_on(geometry)), fault)
        conditions = list(digit_conditions(rule, geometry))
        for at, grid in passing(every_row) if conditions else ():
            if not all(each.accepts([grid[cell] for cell in each.cells]) for each in conditions):
                faults[at] = fault
    seen = set()
    for solution in passing(every_row[np.bincount(owners)[owners] > 1]):
        if solution in seen:
            faults[solution[0]] = "is a solution that had been ruled out"
        seen.add(solution)
    return faults


def _repeats(digits: "NDArray[np.uint8]", groups: Sequence[Sequence[int]]) -> "NDArray[np.bool_]":
    import numpy as np

    by_length = defaultdict(list)
    for group in groups:
        by_length[len(group)].append(group)
    repeated = np.zeros(digits.shape[1], bool)
    for length, alike in by_length.items():
        held = digits[np.array(alike, np.intp).T]
        for gap in range(1, length):
            repeated |= (held[gap:] == held[:-gap]).any(axis=(0, 1))
    return repeated
