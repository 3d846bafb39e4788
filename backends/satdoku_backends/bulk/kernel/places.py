"""Where things lie in the state and in the scratch vectors."""

import numpy as np

from satdoku_backends.bulk.layout import CELLS, CELLS_IN_WORD, GRID_WORDS

# Bit b of a row's word w is plane 64 * w + b. A cell's nine digits follow its first plane.
FIRST_PLANE = np.array(
    [64 * (cell // CELLS_IN_WORD) + 9 * (cell % CELLS_IN_WORD) for cell in range(CELLS)]
)

# The last word has only four cells. Its spare bits tell a lane how its round ended.
LAST_WORD = GRID_WORDS - 1
FLAG_SHIFT = 9 * (CELLS % CELLS_IN_WORD)
FLAG_PLANES = 64 * LAST_WORD + FLAG_SHIFT
DEAD, CHANGED, UNSOLVED, BRANCH_CELL = range(4)
BRANCH_CELL_BITS = 7

# Scratch vectors for each cell: it has several candidates; it has just two; a hidden single was
# placed in it during this sweep.
OPEN, PAIR, PLACED = 0, CELLS, 2 * CELLS
# For each of the 54 triads, while one digit is swept: it must hold the digit; it still may.
NEEDS, ALLOWS = 3 * CELLS, 3 * CELLS + 54
# Four planes for each house, which count its open cells. They reuse the triads' room in the cache.
OPEN_COUNTS = NEEDS
