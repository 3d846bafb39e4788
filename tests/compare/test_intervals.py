"""The intervals keep their word, on times that are made up."""

from collections import Counter

import numpy as np
import pytest

import satdoku
from compare.test_compare import compared, made_up
from satdoku.compare import intervals
from support import SMALL


@pytest.mark.parametrize(
    ("puzzles", "repeats", "pairs"), [(1, 5, 2), (2, 4, 2), (5, 1, 2), (20, 1, 2), (12, 1, 5)]
)
def test_equal_pairs_are_seldom_told_apart(monkeypatch, puzzles, repeats, pairs):
    monkeypatch.setattr(intervals, "DRAWS", 1000)
    random, numbers, false = np.random.default_rng(1), np.repeat(range(puzzles), repeats), 0
    for _ in range(200):
        # Puzzles differ in hardness, and each suits one pair better than another.
        suited = random.lognormal(0, 0.3 if puzzles > 1 else 0, (puzzles, pairs))
        times = (random.lognormal(0, 1, (puzzles, 1)) * suited)[numbers]
        times *= random.lognormal(0, 0.2, times.shape)
        resampling = intervals.Resampling(times, numbers, pairs)
        best, *others = np.argsort(times.mean(axis=0))
        false += any(resampling.tells_apart(best, other) for other in others)
    assert 1 <= false <= 17


@pytest.mark.parametrize(
    ("quick", "slow", "apart"),
    [
        ([1, 2, 1, 3, 2], [2.1, 3.9, 2, 6.3, 3.8], True),
        ([0.1] * 12, [0.13] * 11 + [None], True),
        ([0.1] * 12, [0.11, 0.09] * 5 + [0.1, None], False),
        ([1, 2, 3], [10, 20, 30], False),
    ],
)
def test_a_steady_difference_is_found_and_one_bad_run_is_none(quick, slow, apart):
    standings = compared(made_up("quick", quick) + made_up("slow", slow)).standings
    assert [each.standing for each in standings] == (["1", "2"] if apart else ["1=", "1="])


@pytest.mark.parametrize(("counts", "apart"), [([0, 0, 0, 3, 4], False), ([5, 2, 9, 3, 4], True)])
def test_against_no_conflicts_at_all(counts, apart):
    scores = np.array([[0, each] for each in counts], dtype=float)
    assert intervals.Resampling(scores, np.arange(5), 2).tells_apart(0, 1) is apart


def test_a_pair_meets_itself_and_each_goes_first_as_often():
    options = {"backends": "glucose4", "cross_check": "none", "repeats": 6, "probing": False}
    twins = satdoku.compare([SMALL], encodings="log,twin=log", rank_by="clauses", **options)
    assert Counter(row.encoding for row in twins.rows[::2]) == {"log": 3, "twin=log": 3}
    assert [each.rank for each in twins.standings] == [1, 1]
    assert "tied" in twins.finding and "tied" in twins.plots()[0].caption
    options["backends"] = "glucose4,twin=glucose4"
    assert (
        len(
            satdoku.compare([SMALL], encodings="log", rank_by="conflicts", **options)
            .tables()[0]
            .rows
        )
        == 2
    )
