"""Measures, baselines, findings and plots, on rows that are made up."""

import shutil
import subprocess
from dataclasses import replace

import pytest

import satdoku
from compare.test_compare import compared
from satdoku.compare.runs import RunRow
from satdoku.compare.standings import MEASURES


def pair(encoding, backend="one", count=8, size=9, **columns):
    """Each column is its value times 1, 2, 3 and so on."""
    return [
        RunRow(
            "p",
            n,
            size,
            0,
            encoding,
            backend,
            "unique",
            timeout=10,
            **{key: value * n for key, value in ({"seconds": 0.01} | columns).items()},
        )
        for n in range(1, count + 1)
    ]


def undecided(row):
    return replace(row, status="unknown", conflicts=None, seconds=10)


def names(standings):
    return [each.encoding for each in standings]


@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure_ranks_by_its_own_column(measure):
    column = {"solve-seconds": "unique_seconds", "memory": "peak_memory_mb"}.get(measure, measure)
    column = column.replace("-", "_")
    even = dict.fromkeys(
        [
            "seconds",
            "cpu_seconds",
            "solve_seconds",
            "unique_seconds",
            "peak_memory_mb",
            "conflicts",
            "decisions",
            "propagations",
            "clauses",
        ],
        1,
    )
    rows = pair("a", **even) + pair(
        "z", **dict.fromkeys(even, 2) | {column: 0, "solve_seconds": 0.5}
    )
    assert names(compared(rows, rank_by=measure).standings) == ["z", "a"]
    # A plot differs only by the measure's unit.
    if measure in ("cpu-seconds", "conflicts", "memory"):
        assert all(plot.picture("svg") for plot in compared(rows, rank_by=measure).plots()[:2])


def test_counters_are_ranked_within_a_solver_whatever_its_options():
    rows = pair("a", conflicts=50) + pair("a", "one:seed=2", conflicts=100)
    rows += pair("a", "two", conflicts=1) + pair("a", "mute") + pair("reference", "reference")
    comparison = compared(rows, rank_by="conflicts")
    assert [(each.backend, each.ratio) for each in comparison.standings] == [
        ("one", 1),
        ("one:seed=2", 2),
        ("two", 1),
    ]
    assert comparison.warnings == ["Not ranked, for lack of a number of conflicts: a / mute."]


def test_a_timeout_does_not_lower_a_mean_count():
    stuck = pair("stuck", conflicts=11)
    comparison = compared(
        pair("a", conflicts=10) + stuck[:5] + [*map(undecided, stuck[5:])], rank_by="conflicts"
    )
    assert [each.ratio for each in comparison.standings] == [1, pytest.approx(1.1)]
    assert "over the 5 of 8 runs" in str(comparison)


def test_the_baseline():
    rows = pair("reference", "reference") + pair("a", seconds=0.02) + pair("b", seconds=0.08)
    for baseline, ratios in [
        (None, [0.5, 1, 4]),
        ("b / one", [0.125, 0.25, 1]),
        ("b", [0.125, 0.25, 1]),
        ("reference", [1, 2, 8]),
    ]:
        comparison = compared(rows, baseline=baseline)
        assert [each.ratio for each in comparison.standings] == pytest.approx(ratios)
        assert (
            "a / one had the lowest mean wall time (PAR-2), 90.0 ms, and the next, b / one, had 4.00"
            in comparison.finding
        )
    assert "the reference solver, which needs no formula, had 45.0 ms" in comparison.finding
    assert "Against b / one" in [each.heading for each in compared(rows, baseline="b").plots()]
    for baseline, message in ("one", "could be several"), ("c", "choose from a/one, b/one"):
        with pytest.raises(satdoku.UsageError, match=message):
            str(compared(rows, baseline=baseline))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (pair("a") + pair("b"), "a / one and b / one are tied"),
        (pair("a", count=2) + pair("b", count=2, seconds=1), "too few runs"),
        (pair("a"), "a / one decided 8 of 8 runs"),
        (list(map(undecided, pair("a") + pair("b"))), "no pair decided a run within 10 s"),
        (pair("a") + [replace(row, status="none") for row in pair("b")], "verdicts differ on 8"),
    ],
)
def test_a_finding_claims_no_more_than_the_runs_show(rows, words):
    assert words in compared(rows).finding
    assert compared(rows).markdown().startswith(compared(rows).finding)


def test_no_plot_is_drawn_that_the_runs_cannot_support():
    def drawn(rows):
        return {plot.name for plot in compared(rows).plots()}

    two = pair("a") + pair("b")
    assert drawn(two) == {"ranking", "cactus", "scatter", "breakdown"}
    assert drawn(pair("a")) == {"cactus", "breakdown"}
    assert drawn(pair("a", count=1)) == {"breakdown"}
    assert drawn(map(undecided, two)) == set()
    assert drawn(replace(row, size=4 + 5 * (row.number % 2)) for row in two) - drawn(two) == {
        "growth"
    }
    assert drawn(replace(row, fill=row.number / 10) for row in two) == drawn(two)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex")
def test_the_latex_compiles_alone_and_within_a_paper(tmp_path):
    name = "exec:\\bad{ #$%&~^_ --x='y' 数 é ð[*"
    rows = [replace(row, command=f"satdoku {name * 9}") for row in pair("*a") + pair("[b]", name)]
    (tmp_path / "r.tex").write_text(compared(rows).latex())
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{r}\typeout{went on}\end{document}"
    )
    for file, words in ("r.tex", "Output written"), ("paper.tex", "went on"):
        run = subprocess.run(
            ["pdflatex", "-halt-on-error", file],
            cwd=tmp_path,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
        assert (run.returncode, words.encode() in run.stdout) == (0, True), run.stdout
