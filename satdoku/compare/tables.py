"""The tables of a comparison, as plain text cells, and what each word in them means."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isnan
from statistics import fmean, median
from typing import NamedTuple

from satdoku.compare.intervals import DRAWS, FEWEST_RUNS
from satdoku.compare.runs import PHASES, REFERENCE, RunRow
from satdoku.compare.standings import (
    MEASURES,
    Measure,
    PairScore,
    Ranking,
    figure,
    measure_named,
)
from satdoku.compare.sweep import by_fill
from satdoku.errors import TimedOut
from satdoku.model.result import Status
from satdoku.wording import listing

_FEW_PUZZLES = 10
_YARDSTICKS = {
    "naked singles": "naked_singles_left",
    "naked and hidden singles": "hidden_singles_left",
    "the true candidates": "true_candidates",
}
SIZE_TERMS = {
    "Variables, clauses, literals": "Of the formula as it is handed to the solver, with the "
    "givens and auxiliary variables. A native at-most constraint or a CP constraint counts as one "
    "clause, and its arguments as literals. A backend's own translation is not counted.",
}
RUN_TERMS = {
    "Pair": "An encoding on a backend, with the backend's options. The reference is satdoku's "
    "own propagation solver in pure Python, which uses no formula.",
    "Run": "One pair on one puzzle, with a new solver: it encodes the puzzle, loads the "
    "solver and finds a solution. If two are sought, it forbids that one and looks for another. "
    "The pairs meet a puzzle in a random order, and the next in the reverse of it. The first "
    "repeat is the puzzle as it is, and the others are seeded shuffles.",
    "Decided": "The run found the solutions sought, or showed that there are no more, within the "
    "timeout, which is in wall time. Every solution was checked against the rules, and the pairs' "
    "verdicts against each other.",
    "Time": "Of a run: the sum of presolve (if used), encode (building the formula, in "
    "Python), load (handing it over), solve (the first call) and unique (the second call). "
    "Imports and starting the process are left out. CPU time adds up all threads and outside "
    "programs, and leaves out waiting; wall time is that of a clock.",
    "Search time": "Solve and unique alone, with the decoding of their models.",
    "PAR-2": "The mean of a time over all runs, with each undecided one counted as twice the "
    "timeout, or twice its CPU time if several cores made that longer.",
    "Conflicts, decisions, propagations": "The solver's own counts over both calls. Solvers count "
    "differently, so they are ranked only within one solver, by their mean over the runs that all "
    "of its pairs decided.",
    **SIZE_TERMS,
    "Memory": "How far the resident memory of the process rose during a run, formula included.",
    "Unit propagation, failed literals": "The share of runs on which that alone, without search, "
    "decides every cell or refutes the formula.",
    "Candidates left": "The digits of all cells, given ones too, that unit propagation does not "
    "rule out by making one of their literals false. A solved grid has one a cell, and a refuted "
    "formula none. The singles use only the rules against repeats. A true candidate occurs in "
    "some solution, so no sound deduction leaves fewer.",
    "Fill": "The share of the cells that are given. A sweep keeps random cells of a random full "
    "grid, so each of its puzzles has a solution, and perhaps several.",
    "Ratio": "A pair's mean over the baseline's. Unless one was chosen, the baseline is the best "
    "pair of that table other than the reference.",
    "95% interval": "Of the ratio, for the choice of puzzles and the noise of timing together. The "
    "unit is a puzzle with its repeats, or a repeat if there is one puzzle. The ends are "
    f"percentiles over {DRAWS:,} random halves of the units, which inverts a paired sign-flip "
    "test; with too few units for that, they are Student's, from a jackknife of the logarithm. "
    "They are widened (Bonferroni) to hold for all of a table's pairs at once, and are given from "
    f"{FEWEST_RUNS} runs a pair. They do not cover another machine, or another load on it.",
    "Rank": "One more than the number of pairs that are shown to be better, and no more than the "
    "next pair's rank. Two pairs are tied, and marked =, if the interval of their ratio holds 1.",
}


class ReportTable(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    # A picture that goes with it, in the reports that can show one.
    svg: str = ""


def whole(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}"


def _share(standing: PairScore, column: str) -> str:
    share = standing.mean(column)
    return "-" if share is None else f"{share:.1%}"


def _decided(rows: Sequence[RunRow]) -> str:
    return f"{sum(row.decided for row in rows)}/{len(rows)}"


def ranking_table(suffix: str, ranking: Ranking, measure: Measure) -> ReportTable:
    ranked, title = ranking.standings, "Ranking"
    if not measure.is_whole_run:
        title += f" by {measure.name}"
    if ranking.solver:
        title += f" on {ranking.solver}"

    def interval(each: PairScore) -> str:
        if each is ranking.baseline:
            return "baseline"
        return "-" if each.interval is None else "-".join(map(figure, each.interval))

    rows = [
        [
            each.standing,
            each.encoding,
            each.backend,
            _decided(each.rows),
            figure(each.score, measure.scale),
            "-" if isnan(each.ratio) else figure(each.ratio),
            interval(each),
        ]
        for each in ranked
    ]
    heads = ["rank", "encoding", "backend", "decided", measure.head, "ratio", "95% interval"]
    return ReportTable(title + suffix, heads, rows, list(_notes(ranking)))


def _notes(ranking: Ranking) -> Iterator[str]:
    ranked = ranking.standings
    if ranking.runs < len(ranked[0].rows):
        yield (
            f"The means are over the {ranking.runs} of {len(ranked[0].rows)} runs that all these "
            "pairs have a value for, which favours a pair that left the hard ones undecided."
        )
    for each in ranked:
        causes = [row.note for row in each.rows if row.note not in (None, str(TimedOut()))]
        if causes:
            yield f"{each.name} left {len(causes)} undecided, and not for time: {causes[0]}."
    if ranking.runs < FEWEST_RUNS:
        yield f"Fewer than {FEWEST_RUNS} runs each: no two can be told apart. Add --repeats."
        return
    told: set[int] = set()
    for place, each in enumerate(ranked, 1):
        tied = [other for other in each.tied_with if other > place]
        if tied and not told >= {place, *tied}:
            told, others = {place, *tied}, listing(ranked[other - 1].name for other in tied)
            yield f"Tied: {each.name} cannot be told apart from {others}."
    if (puzzles := len({row.number for row in ranked[0].rows})) == 1 and ranked[1:]:
        yield "The intervals hold for this one puzzle, and say nothing of others."
    elif told and puzzles < _FEW_PUZZLES:
        yield "So few puzzles give wide intervals. More of them help more than repeats do."


def candidates_table(suffix: str, pairs: Sequence[PairScore]) -> Iterator[ReportTable]:
    """The encodings among the yardsticks, from the weakest deduction to the strongest."""
    lines: dict[str, dict[tuple[int, int], int]] = defaultdict(dict)
    for row in (row for each in pairs for row in each.rows):
        for name, column in {row.encoding: "candidates_left", **_YARDSTICKS}.items():
            if (left := getattr(row, column)) is not None:
                lines[name][row.trial] = left
    means = {name: fmean(own.values()) for name, own in lines.items()}
    naked, hidden, true = _YARDSTICKS
    names = [naked, hidden, *sorted(means.keys() - _YARDSTICKS), true]
    order = sorted((name for name in names if name in means), key=lambda name: -means[name])
    rows = [[name, str(len(lines[name])), f"{means[name]:,.1f}"] for name in order]
    notes = (
        ["Means over different runs do not compare."]
        if len({*map(len, lines.values())}) > 1
        else []
    )
    if rows:
        yield ReportTable(f"Candidates left{suffix}", ["by", "runs", "mean"], rows, notes)


def detail_tables(suffix: str, pairs: Sequence[PairScore]) -> Iterator[ReportTable]:
    phases = [each for each in PHASES if any(one.values(f"{each}_seconds") for one in pairs)]
    counts = ("conflicts", "decisions", "propagations")
    is_cut = not all(row.decided for each in pairs for row in each.rows)
    yield ReportTable(
        f"Medians of a run, in wall time{suffix}",
        ["encoding", "backend", *(f"{phase} ms" for phase in phases), *counts, "memory MB"],
        [
            [
                each.encoding,
                each.backend,
                *(figure(each.median(f"{phase}_seconds"), 1000) for phase in phases),
                *(whole(each.median(column)) for column in counts),
                "-" if (memory := each.median("peak_memory_mb")) is None else f"{memory:,.2f}",
            ]
            for each in pairs
        ],
        ["Each median leaves out the runs that did not get so far."] if is_cut else [],
    )
    sizes, powers = ("variables", "clauses", "literals"), ["unit_propagation", "failed_literals"]
    encodings = {each.encoding: each for each in pairs if each.values("clauses")}.values()
    powers = [column for column in powers if any(each.values(column) for each in encodings)]
    gaps = any(
        0 < len(each.values(column)) < len(each.rows) for each in encodings for column in powers
    )
    if encodings:
        yield ReportTable(
            f"Median size, and share finished without search{suffix}",
            ["encoding", *sizes, *(column.replace("_", " ") for column in powers)],
            [
                [
                    each.encoding,
                    *(whole(each.median(column)) for column in sizes),
                    *(_share(each, column) for column in powers),
                ]
                for each in encodings
            ],
            ["Shares leave out the puzzles on which measuring them ran out of time."]
            if gaps
            else [],
        )


def sweep_tables(
    suffix: str, pairs: Sequence[PairScore], measure: Measure
) -> Iterator[ReportTable]:
    clock = "seconds" if measure.name == "seconds" else None
    whole_run = measure_named(clock, (row for each in pairs for row in each.rows))
    shown = [whole_run, MEASURES["solve-seconds"], MEASURES["conflicts"]]
    if measure not in shown:
        shown.append(measure)
    heads = ["fill", "givens", "holes", "decided", "unique", *(each.label for each in shown)]
    for pair in pairs:
        rows = [
            [
                f"{fill:.3f}",
                whole(own[0].givens),
                whole(own[0].holes),
                _decided(own),
                str(sum(row.status == Status.UNIQUE for row in own)),
                *(_median(each, own) for each in shown),
            ]
            for fill, own in by_fill(pair.rows).items()
        ]
        if rows and pair.encoding != REFERENCE:
            yield ReportTable(f"Medians by fill, {pair.name}{suffix}", heads, rows)


def _median(measure: Measure, rows: Sequence[RunRow]) -> str:
    if all(measure.value(row) is None for row in rows) and any(row.decided for row in rows):
        return "-"
    middle = median(measure.ordered(rows) or [float("inf")])
    is_whole = not measure.unit and middle != float("inf")
    return whole(middle) if is_whole else figure(middle, measure.scale)
