"""Ranking the rows of a comparison, and saying how sure the ranking is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdoku.lab.runs import REFERENCE, Row
from satdoku.model.result import Status

RESAMPLES = 2000
# With fewer runs than this for each pair, a bootstrap interval would be a pretence.
FEWEST_RUNS = 5


class Standing(NamedTuple):
    encoding: str
    backend: str
    rows: tuple[Row, ...]
    # Mean seconds, with each undecided run counted as twice the timeout.
    par2: float
    # To the best one's, with its 95% interval if there were enough runs.
    ratio: float
    interval: tuple[float, float] | None
    # The ranks, from 1, of the others that it cannot be told apart from.
    tied_with: tuple[int, ...]

    @property
    def name(self) -> str:
        return REFERENCE if self.encoding == REFERENCE else f"{self.encoding} / {self.backend}"

    def values(self, column: str) -> list[float]:
        return [value for row in self.rows if (value := getattr(row, column)) is not None]

    def median(self, column: str) -> float | None:
        return median(values) if (values := self.values(column)) else None

    def mean(self, column: str) -> float | None:
        return fmean(values) if (values := self.values(column)) else None


def _resampled_means(scores: NDArray[np.float64], seed: int) -> NDArray[np.float64]:
    """Draw puzzles, then repeats within them. Every pair gets the same draw, as it met the same."""
    puzzles, repeats, pairs = scores.shape
    random = np.random.default_rng(abs(seed))
    flat = scores.reshape(-1, pairs)
    means = np.empty((RESAMPLES, pairs))
    for mean in means:
        drawn = random.integers(puzzles, size=(puzzles, 1)) * repeats
        drawn = drawn + random.integers(repeats, size=(puzzles, repeats))
        mean[:] = np.bincount(drawn.ravel(), minlength=len(flat)) @ flat / len(flat)
    return means


def standings(rows: Iterable[Row]) -> list[Standing]:
    """Best first. Every pair must have a row for each puzzle and repeat."""
    by_pair: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.key):
        by_pair[row.encoding, row.backend].append(row)
    ranked = sorted(by_pair.values(), key=lambda own: fmean(row.par2 for row in own))
    # A clock can read 0, and ratios cannot.
    scores = np.array([[max(row.par2, 1e-7) for row in own] for own in ranked]).T
    repeats = 1 + max(row.repeat for row in ranked[0])
    enough = len(scores) >= FEWEST_RUNS
    means = _resampled_means(scores.reshape(-1, repeats, len(ranked)), ranked[0][0].seed)

    def interval(one: int, other: int) -> tuple[float, float]:
        low, high = np.percentile(means[:, one] / means[:, other], [2.5, 97.5])
        return float(low), float(high)

    ties: list[list[int]] = [[] for _ in ranked]
    for better, worse in combinations(range(len(ranked)), 2):
        low, high = interval(worse, better)
        if low <= 1 <= high or not enough:
            ties[better].append(worse + 1)
            ties[worse].append(better + 1)
    par2 = scores.mean(axis=0).tolist()
    return [
        Standing(
            own[0].encoding,
            own[0].backend,
            tuple(own),
            par2[rank],
            par2[rank] / par2[0],
            interval(rank, 0) if enough else None,
            tuple(ties[rank]),
        )
        for rank, own in enumerate(ranked)
    ]


def disagreements(rows: Sequence[Row]) -> Iterator[str]:
    """A shuffle keeps a puzzle's verdict, so all of its repeats must agree too."""
    by_puzzle: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_puzzle[row.number].append(row)
    for own in by_puzzle.values():
        witnesses = {row.status: row for row in own if row.decided or row.status == Status.SOLVED}
        if Status.NONE not in witnesses:
            witnesses.pop(Status.SOLVED, None)
        if len(witnesses) > 1:
            claims = "; ".join(f"{_names(row)} says {row.status}" for row in witnesses.values())
            yield f"{own[0].puzzle}: the verdicts differ: {claims}"
            continue
        unique = {row.repeat: row for row in own if row.status == Status.UNIQUE}
        for row in own:
            other = unique.get(row.repeat)
            if other is not None and row.solution_crc32 not in (None, other.solution_crc32):
                claims = f"{_names(other)} says unique; {_names(row)} has another solution"
                yield f"{row.puzzle}: the verdicts differ: {claims}"
                break


def _names(row: Row) -> str:
    return f"encoding {row.encoding}, backend {row.backend}"
