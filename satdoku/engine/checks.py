"""The two checks that stand between a backend's word and a verdict."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import Search, search
from satdoku.rules.base import Rule

RULES = "rules"
PROPAGATION = "propagation"

# In the reference solver's units: about a third of a second.
REFERENCE_BUDGET = 1_500_000


def faults(
    size: int,
    rules: Sequence[Rule],
    givens: Sequence[bytes],
    candidates: Sequence[tuple[int, ...] | None],
    grids: Sequence[bytes],
) -> dict[int, str]:
    """Test each grid against its own givens and candidates, and the rules that they share.

    Returns what is wrong, by position, for the grids that fail.
    """
    cells = size * size
    found = {at: "has the wrong size" for at, grid in enumerate(grids) if len(grid) != cells}
    if found:
        grids = [bytes(cells) if at in found else grid for at, grid in enumerate(grids)]

    def blame(failing: ArrayLike, fault: str) -> None:
        for at in np.flatnonzero(failing).tolist():
            found.setdefault(at, fault)

    digits, given = _by_cell(grids, cells), _by_cell(givens, cells)
    blame(((digits < 1) | (digits > size)).any(axis=0), "has a cell without a digit")
    blame(((given != 0) & (given != digits)).any(axis=0), "changes a given")
    for at, masks in enumerate(candidates):
        if masks is not None and at not in found:  # noqa: SIM102
            if not all(mask >> digit - 1 & 1 for mask, digit in zip(masks, grids[at], strict=True)):
                found[at] = "uses a digit that is not a candidate"
    for rule in rules:
        fault = f"breaks {rule.describe()}"
        blame(_repeats(digits, rule.groups(size)), fault)
        if any(True for _ in rule.conditions(size)):
            for at, grid in enumerate(grids):
                if at not in found and not rule.conditions_hold(grid, size):
                    found[at] = fault
    return found


def _by_cell(grids: Sequence[bytes], cells: int) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.frombuffer(b"".join(grids), np.uint8).reshape(-1, cells).T)


def _repeats(digits: NDArray[np.uint8], groups: Sequence[Sequence[int]]) -> NDArray[np.bool_]:
    by_length = defaultdict(list)
    for group in groups:
        by_length[len(group)].append(group)
    repeated = np.zeros(digits.shape[1], bool)
    for length, alike in by_length.items():
        held = digits[np.array(alike, np.intp).T]
        for gap in range(1, length):
            repeated |= (held[gap:] == held[:-gap]).any(axis=(0, 1))
    return repeated


def fault_in(puzzle: Puzzle, grid: bytes) -> str | None:
    return faults(puzzle.size, puzzle.rules, [puzzle.givens], [puzzle.candidates], [grid]).get(0)


def require_solution(puzzle: Puzzle, grid: bytes, origin: object) -> None:
    if fault := fault_in(puzzle, grid):
        raise BackendError(f"the rule check failed: the grid from {origin} {fault}")


def reference_search(puzzle: Puzzle, limit: int) -> Search:
    return search(puzzle, limit, REFERENCE_BUDGET)


def reference_agrees(
    puzzle: Puzzle, solutions: Sequence[bytes], exhausted: bool, ready: Search | None = None
) -> bool:
    """Work the puzzle out again. False if the budget runs out; BackendError on a disagreement.

    `ready` is a search already made, for at least one solution more than an exhausted one gave.
    """
    own, finished = ready or reference_search(puzzle, len(solutions) + exhausted)
    if exhausted and not set(own) <= set(solutions):
        raise BackendError(
            f"the checks disagree: the reference solver found a solution beyond "
            f"the {len(solutions)} reported"
        )
    if finished and len(own) < len(solutions):
        raise BackendError(
            f"the checks disagree: the reference solver found only {len(own)} of "
            f"the {len(solutions)} solutions reported"
        )
    return finished
