"""The first check: every grid is tested against the original givens, candidates and rules.

It works on `digits`, with a row for each cell and a column for each grid, and knows a rule only as
its groups and conditions. NumPy is imported late, because a backend's worker has no use for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from satdoku.contracts import Batch, Ending, Found
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import digit_conditions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

REPEATED = "is a solution that had been ruled out"


def rule_error(fault: str) -> BackendError:
    return BackendError(f"the rule check failed: the grid {fault}")


def fault_in(puzzle: Puzzle, grid: bytes) -> str | None:
    if len(grid) != len(puzzle.givens):
        return "has the wrong size"
    found = Found.of(puzzle.geometry, (Ending.ENOUGH, (grid,), None))
    return faults_in(Batch.of(puzzle), found.grids, found.owners).get(0)


def faults_in(
    batch: Batch, grids: "NDArray[np.uint8]", owners: "NDArray[np.intp]"
) -> dict[int, str]:
    """By position, the puzzles that were given a wrong solution, each with its first fault."""
    import numpy as np

    faults: dict[int, str] = {}
    geometry, digits = batch.geometry, _digits(grids)

    def blame(failing: "NDArray[np.bool_] | np.bool_", fault: str) -> None:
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
        fault, groups = f"breaks {rule.describe()}", rule.groups_on(geometry)
        if bits is not None and {*map(len, groups)} == {geometry.digit_count}:
            blame(_lacks_a_digit(bits, groups), fault)
        else:
            blame(_repeats_a_digit(digits, groups), fault)
        conditions = list(digit_conditions(rule, geometry))
        for at, grid in passing() if conditions else ():
            if not all(each.accepts([grid[cell] for cell in each.cells]) for each in conditions):
                faults[at] = fault
    return faults


def _digits(grids: "NDArray[np.uint8]") -> "NDArray[np.uint8]":
    return grids.T if grids.strides[0] == 1 else grids.T.copy()


def _bits(digits: "NDArray[np.uint8]", digit_count: int) -> "NDArray[np.uint8] | None":
    """A bit for each of the digits 1 to 8, and none for a 9."""
    import numpy as np

    if digit_count > 9:
        return None
    shifts = digits - np.uint8(1)
    np.left_shift(np.uint8(1), shifts, out=shifts)
    return shifts


def _lacks_a_digit(
    bits: "NDArray[np.uint8]", houses: Sequence[Sequence[int]]
) -> "NDArray[np.bool_]":
    """Each digit must be there an odd number of times, and a house has no room for a third.

    So a 9 needs no bit: where the other eight stand once each, it is all that is left.
    """
    import numpy as np

    parities = np.full((len(houses), bits.shape[1]), (1 << min(len(houses[0]), 8)) - 1, np.uint8)
    for cells in np.array(houses, np.intp).T:
        parities ^= bits[cells]
    lacking: NDArray[np.bool_] = parities.max(axis=0) != 0
    return lacking


def _repeats_a_digit(
    digits: "NDArray[np.uint8]", groups: Sequence[Sequence[int]]
) -> "NDArray[np.bool_]":
    import numpy as np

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
def _weights(cells: int) -> "NDArray[np.uint32]":
    import numpy as np

    return np.frombuffer(Random(0).randbytes(4 * cells), np.uint32)


def fingerprints(grids: "NDArray[np.uint8]") -> "NDArray[np.uint32]":
    """Equal for equal grids, and evenly spread."""
    import numpy as np

    # Two cells to a byte halves the work.
    half = grids.shape[1] // 2
    folded = grids[:, half:] * np.uint8(11)
    folded[:, :half] += grids[:, :half]
    sums: NDArray[np.uint32] = np.einsum("gc,c->g", folded, _weights(folded.shape[1]))
    return sums


def with_repeats(grids: "NDArray[np.uint8]", owners: "NDArray[np.intp]") -> set[int]:
    """The puzzles that were given one solution twice."""
    import numpy as np

    (rows,) = np.nonzero(np.bincount(owners)[owners] > 1)
    if not len(rows):
        return set()
    keys = owners[rows].astype(np.int64) << 32 | fingerprints(grids[rows])
    ordered = np.sort(keys)
    suspects = rows[np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]])]
    seen = Counter((int(owners[row]), grids[row].tobytes()) for row in suspects)
    return {at for (at, _), times in seen.items() if times > 1}
