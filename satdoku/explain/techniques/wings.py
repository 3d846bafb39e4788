"""XY-wing and XYZ-wing: whatever a pivot holds, one of a few cells holds the same digit."""

from collections.abc import Iterator
from itertools import combinations

from satdoku.explain.candidates import CandidateGrid, Deduction


def wings(grid: CandidateGrid, pivot_candidates: int) -> Iterator[Deduction]:
    masks = grid.masks
    for pivot in range(len(masks)):
        if masks[pivot].bit_count() != pivot_candidates:
            continue
        pincers = sorted(cell for cell in grid.peers(pivot) if masks[cell].bit_count() == 2)
        for one, other in combinations(pincers, 2):
            shared, unshared = masks[one] & masks[other], masks[one] ^ masks[other]
            if shared.bit_count() != 1 or unshared.bit_count() != 2:
                continue
            if masks[pivot] & ~shared != unshared:
                continue
            if masks[pivot].bit_count() != pivot_candidates:
                break
            holders = [one, other, pivot] if masks[pivot] & shared else [one, other]
            if remove := grid.removable(set.intersection(*map(grid.peers, holders)), shared):
                reason = (
                    f"Whether {grid.name(pivot)} is {grid.symbols(masks[pivot], 'or')}, "
                    f"one of {grid.names(holders)} is {grid.symbols(shared)}"
                )
                yield grid.elimination([pivot, one, other], reason, remove)
