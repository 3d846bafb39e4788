"""The kernel's one entry point. All that it remembers between calls is in the caller's arrays."""

from satdoku_backends.bulk.kernel import lanes
from satdoku_backends.bulk.kernel.branching import choose_cells
from satdoku_backends.bulk.kernel.places import (
    BRANCH_CELL,
    CHANGED,
    DEAD,
    FLAG_SHIFT,
    LAST_WORD,
    UNSOLVED,
)
from satdoku_backends.bulk.kernel.propagation import count_candidates, sweep
from satdoku_backends.bulk.kernel.transpose import transpose
from satdoku_backends.bulk.kernel.vectors import Pointer, compiled
from satdoku_backends.bulk.layout import IDLE, LANES, PROGRESS_WORDS, Control, Tallied


@compiled
def _follow_flags(
    control: Pointer,
    progress: Pointer,
    digits: Pointer,
    solved: Pointer,
    state: Pointer,
    stacks: Pointer,
    depths: Pointer,
    owners: Pointer,
) -> None:
    """Each busy lane takes the next step of its search, or becomes idle."""
    limit, budget = control[Control.LIMIT.value], control[Control.BUDGET.value]
    for lane in range(LANES):
        if owners[lane] == IDLE:
            continue
        row = owners[lane] * PROGRESS_WORDS
        flags = state[LAST_WORD * LANES + lane] >> FLAG_SHIFT
        state[LAST_WORD * LANES + lane] ^= flags << FLAG_SHIFT
        progress[row + Tallied.ROUNDS.value] += 1
        if progress[row + Tallied.SOLUTIONS.value] >= limit:
            owners[lane], depths[lane] = IDLE, 0
            continue
        if progress[row + Tallied.ROUNDS.value] > budget:
            progress[row + Tallied.ABANDONED.value] = 1
            owners[lane], depths[lane] = IDLE, 0
            continue
        if not flags & 1 << DEAD:
            if flags & 1 << CHANGED:
                continue
            if flags & 1 << UNSOLVED:
                lanes.branch(state, lane, flags >> BRANCH_CELL, stacks, depths)
                continue
            written = control[Control.WRITTEN.value]
            lanes.write_solution(state, lane, digits, written, control[Control.CAPACITY.value])
            solved[written] = owners[lane]
            control[Control.WRITTEN.value] += 1
            progress[row + Tallied.SOLUTIONS.value] += 1
        if depths[lane] and progress[row + Tallied.SOLUTIONS.value] < limit:
            lanes.backtrack(state, lane, stacks, depths)
        else:
            owners[lane], depths[lane] = IDLE, 0


@compiled
def _employ_idle_lanes(
    control: Pointer,
    givens: Pointer,
    progress: Pointer,
    state: Pointer,
    stacks: Pointer,
    depths: Pointer,
    owners: Pointer,
) -> int:
    """Give each a new puzzle, or when none is left another lane's branch. Returns the busy ones."""
    busy, donor = 0, 0 if control[Control.SHARING.value] else LANES
    for lane in range(LANES):
        if owners[lane] == IDLE:
            puzzle = control[Control.STARTED.value]
            if puzzle < control[Control.PUZZLES.value]:
                lanes.start(state, lane, givens, puzzle)
                control[Control.STARTED.value] += 1
            else:
                while donor < LANES and not depths[donor]:
                    donor += 1
                if donor == LANES:
                    continue
                puzzle = owners[donor]
                lanes.take_branch(state, lane, donor, stacks, depths)
                progress[puzzle * PROGRESS_WORDS + Tallied.SHARED.value] = 1
            owners[lane] = puzzle
        busy += 1
    return busy


def advance(
    control: Pointer,
    givens: Pointer,
    progress: Pointer,
    digits: Pointer,
    solved: Pointer,
    state: Pointer,
    scratch: Pointer,
    stacks: Pointer,
    depths: Pointer,
    owners: Pointer,
) -> int:
    """Run some rounds. Returns 0 once every puzzle is finished.

    Solutions go to the columns of `digits`, and the numbers of their puzzles to `solved`.
    """
    control[Control.WRITTEN.value] = 0
    for _ in range(control[Control.ROUNDS.value]):
        if control[Control.WRITTEN.value] + LANES > control[Control.CAPACITY.value]:
            break
        if not _employ_idle_lanes(control, givens, progress, state, stacks, depths, owners):
            return 0
        transpose(state)
        count_candidates(state, scratch)
        for _ in range(control[Control.SWEEPS.value]):
            sweep(state, scratch)
            count_candidates(state, scratch)
        choose_cells(state, scratch)
        transpose(state)
        _follow_flags(control, progress, digits, solved, state, stacks, depths, owners)
    return 1
