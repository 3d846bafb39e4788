"""The memory that the compiled kernel and its caller share."""

from enum import IntEnum

CELLS = 81
# A vector is four 64-bit words, as in AVX2. LLVM splits it on a CPU with narrower registers.
VECTOR_WORDS = 4
LANES = 64 * VECTOR_WORDS

# A lane's grid is 12 words, each with the nine candidate bits of seven cells.
CELLS_IN_WORD = 7
GRID_WORDS = 12
# Every branch fills a cell, so no stack grows deeper.
STACK_DEPTH = CELLS
SCRATCH_VECTORS = 3 * CELLS + 2 * 54

# The owner of a lane that has nothing to do.
IDLE = -1


class Control(IntEnum):
    """Places in the array of settings and counters."""

    PUZZLES = 0
    # A puzzle's search stops at this many solutions, or after this many rounds of its lanes.
    LIMIT = 1
    BUDGET = 2
    # Sweeps in a round, and rounds in a call.
    SWEEPS = 3
    ROUNDS = 4
    # Whether an idle lane may take a branch from a busy one.
    SHARING = 5
    # How many solutions the output holds.
    CAPACITY = 6
    # Kept by the kernel: puzzles given to a lane so far, and solutions written in this call.
    STARTED = 7
    WRITTEN = 8


class Tallied(IntEnum):
    """Places in a puzzle's row of counters."""

    SOLUTIONS = 0
    ROUNDS = 1
    # 1 once a second lane has worked on it.
    SHARED = 2
    # 1 once a branch was dropped because the budget had run out.
    ABANDONED = 3


PROGRESS_WORDS = len(Tallied)
