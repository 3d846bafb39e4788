"""How sure the ratios of several pairs' means are."""

from math import comb, inf

import numpy as np
from numpy.typing import NDArray

DRAWS = 10_000
# With fewer runs than this for each pair, an interval would be a pretence.
FEWEST_RUNS = 5
# More puzzles than this are dealt into so many groups.
_MOST_UNITS = 200
_WIDEST = 1e6

Interval = tuple[float, float]
_Floats = NDArray[np.float64]


class Resampling:
    """Intervals that hold together at 95%, for every two of so many `rivals` (Bonferroni).

    The unit is a puzzle with all its repeats, or a repeat if there is one puzzle. So a unit's
    ratio varies both with the puzzle and with the noise of its timing.
    """

    def __init__(
        self, scores: _Floats, numbers: NDArray[np.int64], rivals: int, comparable: bool = True
    ) -> None:
        """`scores` has a row for each run and a column for each pair; `numbers` are the puzzles.

        Scores that are not `comparable` give no intervals, and tell no two pairs apart.
        """
        places = np.unique(numbers, return_inverse=True)[1]
        places = (places if places.any() else np.arange(len(places))) % _MOST_UNITS
        totals = np.zeros((places.max() + 1, scores.shape[1]))
        np.add.at(totals, places, scores)
        self._totals, tail = totals, 0.025 / max(comb(rivals, 2), 1)
        # The chance that one of two equal pairs comes out ahead in every unit.
        luck, random = 0.5 ** len(totals), np.random.default_rng(0)
        self._is_few = luck > tail
        self._cut = int(DRAWS * (tail if self._is_few else tail - luck))
        draw = _student if self._is_few else _halves
        self._drawn = draw(totals, random) if comparable and len(scores) >= FEWEST_RUNS else None

    def _ends(self, one: int, other: int) -> Interval:
        if self._drawn is None:
            return 0, inf
        above, below = self._drawn[:, one], self._drawn[:, other]
        with np.errstate(all="ignore"):
            ratios = np.sort(np.where(np.isclose(above, below, 1e-9, 0), 1, above / below))
        return float(ratios[self._cut]), float(ratios[-1 - self._cut])

    def ratio(self, one: int, other: int) -> Interval | None:
        """None if the runs set it no useful bounds."""
        low, high = self._ends(one, other)
        return (low, high) if high <= _WIDEST * low else None

    def tells_apart(self, better: int, worse: int) -> bool:
        if self._is_few and not self._totals[:, better].any():
            # Nought has no logarithm.
            return self._drawn is not None and bool(self._totals[:, worse].all())
        return self._ends(better, worse)[1] < 1


def _halves(totals: _Floats, random: np.random.Generator) -> _Floats:
    """Sums over random halves of the units, which inverts the exact paired sign-flip test."""
    taken = random.integers(2, size=(DRAWS, len(totals)), dtype=bool)
    sums: _Floats = taken[taken.any(axis=1)].astype(float) @ totals
    return sums


def _student(totals: _Floats, random: np.random.Generator) -> _Floats:
    """Student's t about the sums' logarithms, with the jackknife's covariance."""
    count, whole = len(totals), totals.sum(axis=0)
    with np.errstate(all="ignore"):
        without = np.log(whole - totals)
        normal = random.standard_normal((DRAWS, count)) @ (without - without.mean(axis=0))
        # Where a few units make up most of the sums, the others add little to what is known.
        weights = np.nansum(totals / whole, axis=1)
        freedom = np.fmin(count - 1, weights.sum() ** 2 / (weights @ weights) - 0.5)
        spread = np.sqrt((count - 1) / count * freedom / random.chisquare(freedom, (DRAWS, 1)))
        drawn: _Floats = whole * np.exp(np.clip(normal * spread, -300, 300))
    return drawn
