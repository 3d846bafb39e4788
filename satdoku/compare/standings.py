"""Ranking the rows of a comparison by a measure, and saying how sure the ranking is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations
from math import floor, inf, log10
from operator import attrgetter
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from satdoku.compare.intervals import Interval, Resampling
from satdoku.compare.runs import REFERENCE, RunRow, pair_name, solver_name
from satdoku.errors import UsageError


def figure(value: float | None, scale: float = 1) -> str:
    """A number in three significant digits, never with an exponent."""
    if value is None or value == inf:
        return "-" if value is None else "undecided"
    value *= scale
    return f"{value:,.{min(max(2 - floor(log10(value)), 0), 4)}f}" if value else "0"


class Measure(NamedTuple):
    name: str
    # What it is called in a sentence, and over a column of means.
    noun: str
    head: str
    # None where a run has not got it.
    value: Callable[[RunRow], float | None]
    unit: str = ""
    # Solvers count each in their own way.
    is_counter: bool = False

    @property
    def is_time(self) -> bool:
        return self.unit == "ms"

    @property
    def is_whole_run(self) -> bool:
        return self.name in ("cpu-seconds", "seconds")

    @property
    def scale(self) -> int:
        return 1000 if self.is_time else 1

    @property
    def label(self) -> str:
        return f"{self.noun}, {self.unit}" if self.unit else self.noun

    def text(self, value: float) -> str:
        if not self.unit and value % 1 == 0:
            return f"{value:,.0f}"
        return f"{figure(value, self.scale)} {self.unit}".strip()

    def ordered(self, rows: Iterable[RunRow]) -> list[float]:
        """The runs' values, rising. An undecided run would have gone on, so it comes last."""
        values = (self.value(row) if row.decided or self.name == "clauses" else inf for row in rows)
        return sorted(value for value in values if value is not None)


def _search_seconds(row: RunRow) -> float:
    return (row.solve_seconds or 0) + (row.unique_seconds or 0) if row.decided else row.par2


def _cpu_seconds(row: RunRow) -> float | None:
    # On several cores an undecided run can spend more than the timeout.
    return row.cpu_seconds if row.decided else 2 * max(row.timeout, row.cpu_seconds or 0)


def _counter(name: str) -> Measure:
    def count(row: RunRow) -> float | None:
        return getattr(row, name) if row.decided else None

    return Measure(name, f"number of {name}", f"mean {name}", count, is_counter=True)


_ALL = (
    Measure("cpu-seconds", "CPU time", "CPU PAR-2 ms", _cpu_seconds, "ms"),
    Measure("seconds", "wall time", "wall PAR-2 ms", attrgetter("par2"), "ms"),
    Measure("solve-seconds", "search wall time", "search PAR-2 ms", _search_seconds, "ms"),
    *map(_counter, ("conflicts", "decisions", "propagations")),
    Measure("clauses", "number of clauses", "mean clauses", attrgetter("clauses")),
    Measure("memory", "memory", "mean MB", attrgetter("peak_memory_mb"), "MB"),
)
MEASURES = {each.name: each for each in _ALL}


def measure_named(name: str | None, rows: Iterable[RunRow] = ()) -> Measure:
    """By default CPU time, or wall time for all of the rows if some are too old to have that."""
    has_cpu_times = all(row.cpu_seconds is not None for row in rows)
    if name is None:
        return MEASURES["cpu-seconds" if has_cpu_times else "seconds"]
    if (key := str(name).replace("_", "-")) not in MEASURES:
        raise UsageError(f"cannot rank by {name!r}; choose from {', '.join(MEASURES)}")
    if key == "cpu-seconds" and not has_cpu_times:
        raise UsageError(f"cannot rank by {key}: rows of version 1 or 2 have only wall times")
    return MEASURES[key]


PairNames = tuple[str, str]


class PairScore(NamedTuple):
    encoding: str
    backend: str
    rows: tuple[RunRow, ...]
    # Mean seconds, with an undecided run as twice the timeout. CPU time if that is ranked by.
    par2: float
    # To the baseline's score, with its 95% interval if there were enough runs. NaN if that is 0.
    ratio: float = float("nan")
    interval: Interval | None = None
    # The places in the ranking, from 1, of the others that it cannot be told apart from.
    tied_with: tuple[int, ...] = ()
    # The mean of the measure that is ranked by.
    score: float = float("nan")
    # One more than the number of pairs that are shown to be better, and no more than the next's.
    rank: int = 1

    @property
    def name(self) -> str:
        return pair_name(self.encoding, self.backend)

    @property
    def standing(self) -> str:
        return f"{self.rank}=" if self.tied_with else str(self.rank)

    def values(self, column: str) -> list[float]:
        return [value for row in self.rows if (value := getattr(row, column)) is not None]

    def median(self, column: str) -> float | None:
        return median(values) if (values := self.values(column)) else None

    def mean(self, column: str) -> float | None:
        return fmean(values) if (values := self.values(column)) else None


class Ranking(NamedTuple):
    # The one whose counters are ranked; empty for the other measures.
    solver: str
    standings: list[PairScore]
    baseline: PairScore
    # How many runs of each pair the scores rest on.
    runs: int
    # Of the ratio of the second real pair to the first.
    margin: Interval | None

    @property
    def real(self) -> list[PairScore]:
        """The standings without the reference solver, unless it is alone."""
        return [each for each in self.standings if each.encoding != REFERENCE] or self.standings


def by_pair(rows: Iterable[RunRow]) -> list[PairScore]:
    """Each pair's standing, unranked, on only the trials that every pair has met."""
    found: dict[PairNames, list[RunRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.key):
        found[row.pair].append(row)
    met = [{row.trial for row in own} for own in found.values()]
    shared = set.intersection(*met) if met else set()
    kept = {names: [row for row in own if row.trial in shared] for names, own in found.items()}
    return [
        PairScore(*names, tuple(own), fmean(row.par2 for row in own))
        for names, own in kept.items()
        if own
    ]


def on_several_machines(rows: Iterable[RunRow]) -> bool:
    return len({row.machine for row in rows} - {""}) > 1


def find_baseline(wanted: str | None, pairs: Collection[PairNames]) -> PairNames | None:
    """The pair named as `ENCODING/BACKEND`, or by either alone if that is enough."""
    if wanted is None:
        return None
    squeezed = "".join(wanted.split())
    matches = [
        names
        for names in pairs
        if squeezed in ("".join(each.split()) for each in (*names, "/".join(names)))
    ]
    if len(matches) != 1:
        listed = ", ".join(pair_name(*names).replace(" / ", "/") for names in matches or pairs)
        fault = "could be several pairs" if matches else "is not among the pairs"
        raise UsageError(f"the baseline {wanted} {fault}; choose from {listed}")
    return matches[0]


def rankings(
    pairs: Sequence[PairScore], measure: Measure, baseline: PairNames | None
) -> list[Ranking]:
    """One ranking, or for a counter one for each solver. A pair without the measure is in none."""
    groups: dict[str, list[PairScore]] = defaultdict(list)
    for each in pairs:
        if any(measure.value(row) is not None for row in each.rows):
            groups[solver_name(each.backend) if measure.is_counter else ""].append(each)
    return [_ranking(solver, own, measure, baseline) for solver, own in sorted(groups.items())]


def _ranking(
    solver: str, pairs: list[PairScore], measure: Measure, wanted: PairNames | None
) -> Ranking:
    scores = np.array([list(map(measure.value, each.rows)) for each in pairs], dtype=float).T
    while (lacking := np.isnan(scores)).any(axis=1).all():
        worst = int(lacking.sum(axis=0).argmax())
        pairs, scores = pairs[:worst] + pairs[worst + 1 :], np.delete(scores, worst, axis=1)
    complete = ~lacking.any(axis=1)
    order = np.argsort(scores[complete].mean(axis=0), kind="stable")
    pairs, scores = [pairs[at] for at in order], scores[complete][:, order]
    numbers = np.array([row.number for row in pairs[0].rows])[complete]
    means = scores.mean(axis=0).tolist()
    real = [at for at, each in enumerate(pairs) if each.encoding != REFERENCE] or [0]
    is_mixed = measure.is_time and on_several_machines(row for each in pairs for row in each.rows)
    resampling = Resampling(scores, numbers, len(real), comparable=not is_mixed)
    ties: list[list[int]] = [[] for _ in pairs]
    for better, worse in combinations(range(len(pairs)), 2):
        if not resampling.tells_apart(better, worse):
            ties[better].append(worse + 1)
            ties[worse].append(better + 1)
    beaten_by = [at - sum(place <= at for place in own) for at, own in enumerate(ties)]
    # Among another solver's counters, the same encoding stands in for the baseline.
    named = [at for at, each in enumerate(pairs) if each[:2] == wanted]
    alike = [at for at, each in enumerate(pairs) if wanted and each.encoding == wanted[0]]
    base = (named or alike or real)[0]
    ranked = [
        each._replace(
            score=means[at],
            ratio=means[at] / means[base] if means[base] else float("nan"),
            par2=means[at] if measure.is_whole_run else each.par2,
            interval=resampling.ratio(at, base),
            rank=1 + min(beaten_by[at:]),
            tied_with=tuple(ties[at]),
        )
        for at, each in enumerate(pairs)
    ]
    margin = resampling.ratio(real[1], real[0]) if real[1:] else None
    return Ranking(solver, ranked, ranked[base], len(scores), margin)
