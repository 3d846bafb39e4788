import os
import subprocess
import sys
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from satdoku.dedupe.canonical import canonical_grids
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from support import CLASHING, EASY, HARD, IMPOSSIBLE, classic

THREES = list(permutations(range(3)))
ORDERS = np.array(
    [
        [3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines]
        for bands in THREES
        for within in product(THREES, repeat=3)
    ],
    np.uint8,
)


def brute_force(grid):
    """Every one of the 2 x 1296 x 1296 rearrangements, weeded out cell by cell."""
    squares = np.stack([grid.reshape(9, 9), grid.reshape(9, 9).T])
    side, rows, columns = np.indices((2, 1296, 1296), np.uint16).reshape(3, -1)
    labels, least = np.zeros((len(side), 10), np.uint8), [0]
    for row, column in product(range(9), repeat=2):
        digits = squares[side, ORDERS[:, row][rows], ORDERS[:, column][columns]]
        each = np.arange(len(digits))
        cells = labels[each, digits]
        cells[(digits > 0) & (cells == 0)] = max(least) + 1
        labels[each, digits] = cells
        least.append(int(cells.min()))
        if not (best := cells == least[-1]).all():
            side, rows, columns, labels = side[best], rows[best], columns[best], labels[best]
    return least[1:]


def rearranged(grid, random):
    square = grid.reshape(9, 9)[random.choice(ORDERS)][:, random.choice(ORDERS)]
    digits = np.array([0, *random.sample(range(1, 10), 9)], np.uint8)
    return digits[square.T if random.random() < 0.5 else square].ravel()


def thinned(grid, share, random):
    return [digit if random.random() < share else 0 for digit in grid]


def odd_grid(random):
    """Few digits, and lines and bands that repeat: the cases in which arrangements tie."""
    digits = range(1, random.choice([2, 3, 4, 10]))
    cells = thinned(random.choices(digits, k=81), random.choice([0.05, 0.15, 0.5, 1]), random)
    square = np.reshape(cells, (9, 9))
    for _ in range(2):
        bands = random.choices(range(3), k=3) if random.random() < 0.4 else range(3)
        lines = random.choices(range(3), k=3) if random.random() < 0.4 else range(3)
        square = square[[3 * band + line for band in bands for line in lines]].T
    return square.ravel()


ROW, COLUMN = np.divmod(np.arange(81), 9)
FULL = list(random_grid(Box(3, 3), Random(1)))
SAMPLES = {
    "easy": list(classic(EASY).givens),
    "hard": list(classic(HARD).givens),
    "impossible": list(classic(IMPOSSIBLE).givens),
    "full": FULL,
    "one blank": [0, *FULL[1:]],
    "full with a clash": [FULL[1], *FULL[1:]],
    "regular": (3 * ROW + ROW // 3 + COLUMN) % 9 + 1,
    "Latin square": (ROW + COLUMN) % 9 + 1,
    "two digits": Random(2).choices([1, 2], k=81),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_it_is_the_least_of_all_rearrangements(name):
    grids = np.array([SAMPLES[name]], np.uint8)
    least = [brute_force(grids[0])]
    assert canonical_grids(grids, compiled=False).tolist() == least
    assert canonical_grids(grids, compiled=True).tolist() == least


@pytest.mark.parametrize(
    ("grid", "least"),
    [
        ([0] * 81, "0" * 81),
        ([7] * 81, "1" * 81),
        ([5] + [0] * 80, "0" * 80 + "1"),
        (list(classic(CLASHING).givens), "0" * 79 + "11"),
        (9 - COLUMN, "".join(digit * 9 for digit in "123456789")),
    ],
)
def test_grids_in_which_nearly_everything_ties(grid, least):
    (form,) = canonical_grids(np.array([grid], np.uint8), compiled=False)
    assert "".join(map(str, form)) == least


def test_a_rearrangement_has_the_same_form_and_is_not_less():
    random = Random(3)
    grids = [odd_grid(random) for _ in range(1500)]
    for share in (0.05, 0.2, 0.3, 0.6, 0.9, 1):
        grids += [thinned(random_grid(Box(3, 3), random), share, random) for _ in range(50)]
    grids = np.array(grids, np.uint8)
    forms = canonical_grids(grids, compiled=True)
    others = np.array([rearranged(grid, random) for grid in grids])
    assert (canonical_grids(others, compiled=True) == forms).all()
    assert (canonical_grids(forms, compiled=True) == forms).all()
    assert (canonical_grids(grids[::30], compiled=False) == forms[::30]).all()
    for grid, form in zip(others, forms, strict=True):
        labels = {digit: at for at, digit in enumerate(dict.fromkeys([0, *grid]))}
        assert form.tolist() <= [labels[digit] for digit in grid]
        assert sorted(np.bincount(form, minlength=10)[1:]) == sorted(
            np.bincount(grid, minlength=10)[1:]
        )


def test_it_does_without_a_cache_where_none_can_be_written():
    pytest.importorskip("numba")
    script = (
        "from satdoku.dedupe.canonical import compiled_least_grids\n"
        "print(compiled_least_grids().stats.cache_path)"
    )
    # This locator serves only IPython's cells, so Numba finds no place for a cache.
    env = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "None\n"
