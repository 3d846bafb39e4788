"""Runs that the bulk search takes: they give what others give, and its faults are caught."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import satdoku
from samples import mutated_9x9s
from satdoku.cli.inputs import skipping
from satdoku.engine import checks, defaults
from satdoku.engine.question import Question
from satdoku.formats import ReadOptions, read_input
from satdoku.model.arrays import PuzzleArray
from satdoku.plugins import Ending
from satdoku_backends.bulk import BulkSearch
from support import (
    AMBIGUOUS,
    EASY,
    HARD,
    LOOSE,
    SATDOKU,
    classic,
    cli,
    line_of,
    lines,
    records,
    wait_until,
)

PUZZLES = mutated_9x9s(Random(2), 300)
LINES = [line_of(puzzle.givens) for puzzle in PUZZLES]
# No two digits are interchangeable, so every solution is listed.
ENDLESS = "12345678".ljust(81, ".")
pytestmark = pytest.mark.usefixtures("compiled_search")


@pytest.fixture
def all_long(monkeypatch):
    monkeypatch.setattr(defaults, "LONG_BATCH", 1)


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    """Mostly easy, with a few lines that the array reader and the bulk search must leave."""
    puzzles = [
        *LINES,
        "# a comment",
        EASY[:-1],
        "# 4x4",
        "1234" + "0" * 12,
        *[EASY] * 5000,
        *LINES[:70],
    ]
    path = tmp_path_factory.mktemp("long") / "puzzles.txt"
    path.write_text(lines(*puzzles))
    return path


@pytest.fixture(scope="module")
def without_numba(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    return os.environ | {"PYTHONPATH": str(folder)}


def but_for_the_solver(record):
    """Solvers may differ in which two of several solutions they find."""
    grids = ("solution", "other_solution") if record["status"] == "multiple" else ()
    return {key: record[key] for key in record.keys() - {"encoding", "backend", *grids}}


def test_only_a_long_run_of_classic_9x9s_is_taken():
    def backends(puzzles, **options):
        return {each.backend for each in satdoku.check_many(puzzles, jobs=1, **options)}

    long = [classic(EASY)] * defaults.LONG_BATCH
    assert backends(long) == {"bulk"}
    assert backends(long[1:]) == backends([classic("1234341221434321")] * len(long)) == {"presolve"}
    assert backends(long, backend="minisat22") == {"minisat22"}
    assert backends(long, presolve=False) == {"minicard"}


def test_the_records_are_those_of_a_run_without_numba(long_file, without_numba):
    fast = cli("check", long_file, "--format", "jsonl", "-j", 1)
    slow = cli("check", long_file, "--format", "jsonl", "-j", 1, env=without_numba)
    assert list(map(but_for_the_solver, records(fast))) == list(
        map(but_for_the_solver, records(slow))
    )
    assert {each["backend"] for each in records(fast) if each["size"] == 9} == {"bulk"}
    assert fast.returncode == slow.returncode == 2
    assert (fast.stderr.count("[fast]"), slow.stderr.count("[fast]")) == (0, 1)
    assert records(fast) == [each.record() for each in satdoku.check_many(long_file, jobs=1)]


def test_the_output_does_not_depend_on_jobs_or_a_pipe(long_file):
    alone = cli("solve", long_file, "--format", "csv", "-j", 1).stdout
    assert cli("solve", long_file, "--format", "csv", "-j", 2).stdout == alone
    piped = cli("solve", "-", "--format", "line", stdin=long_file.read_text()).stdout
    assert [line.split()[-1] for line in piped.splitlines()] == [
        line.split(",")[2] for line in alone.splitlines()[1:]
    ]


def test_an_executor_gives_the_same(all_long):
    with ThreadPoolExecutor(2) as threads:
        spread = list(satdoku.check_many(PUZZLES, executor=threads))
    assert spread == list(satdoku.check_many(PUZZLES, jobs=1))
    assert {each.backend for each in spread} == {"bulk"}


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_an_interrupted_run_resumes_in_the_middle_of_an_array(tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.jsonl"
    source.write_text(lines(*LINES) * 200)
    arguments = ["check", source, "--format", "jsonl", "-j", "1", "--cross-check", "none"]
    with subprocess.Popen(
        [*SATDOKU, *arguments, "-o", output, "--resume"], stderr=subprocess.DEVNULL
    ) as run:
        wait_until(lambda: output.exists() and output.stat().st_size > 10**6, "output comes")
        run.send_signal(signal.SIGINT)
    assert "resuming after" in cli(*arguments, "-o", output, "--resume").stderr
    assert output.read_text() == cli(*arguments).stdout


@pytest.mark.parametrize("done", [0, 1, 3, 4, 150, 299, 300])
def test_resuming_skips_just_what_is_done(long_file, done):
    def sources(entries):
        for entry in entries:
            many = isinstance(entry, PuzzleArray)
            yield from (
                each.source for each in (map(entry.puzzle, range(len(entry))) if many else [entry])
            )

    left = skipping(read_input(long_file, ReadOptions(arrays=True)), done)
    assert list(sources(left)) == list(sources(read_input(long_file)))[done:]


def test_the_samples_thin_out():
    question = Question()
    assert question.cross_checks(98_500, 25_000) == {499, 1499, 11_499, 21_499}
    assert question.sat_checks(8, 250_000) == {0, 1, *range(9991, 100_000, 10_000), 199_991}
    assert Question(cross_check="none").sat_checks(0, 100) == set()


def test_counts_are_those_of_a_sat_solver(monkeypatch):
    puzzles = [*LINES[:12], LOOSE, "1" + "0" * 15, AMBIGUOUS]

    def counts(**options):
        found = [satdoku.count(each, limit=1500, cross_check="none", **options) for each in puzzles]
        return [(each.count, each.exact) for each in found], {each.backend for each in found}

    truth, _ = counts(backend="minisat22")
    assert counts() == (truth, {"presolve", "minicard", "bulk"})
    monkeypatch.setattr(defaults, "LONG_BATCH", 1)
    assert counts() == (truth, {"bulk", "minicard"})


def test_a_long_count_keeps_to_its_limit_and_its_timeout():
    assert satdoku.count(LOOSE).checked[0] == "rules"
    limited = satdoku.count(ENDLESS, limit=300_000)
    assert (limited.count, limited.exact, limited.backend) == (300_000, False, "bulk")
    assert limited.checked == ("rules",)
    (record,) = records(timed := cli("count", "." * 81, "--timeout", 2, "--format", "jsonl"))
    assert (timed.returncode, record["status"], record["exact"]) == (3, "multiple", False)


def test_an_endless_count_without_numba_names_the_extra(without_numba):
    command = [*SATDOKU, "count", "." * 81]
    with subprocess.Popen(command, env=without_numba, stderr=subprocess.PIPE, text=True) as run:
        said = run.stderr.readline()
        run.terminate()
    assert ".[fast]" in said


def test_a_numba_that_cannot_compile_costs_only_speed(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    broken = os.environ | {"PYTHONPATH": str(tmp_path)}
    # The last are left to search, so that the run waits to hear from the compiler.
    puzzles = lines(EASY) * 6000 + lines(LOOSE) * 70
    outcome = cli("solve", "-", "-j", 1, "--format", "jsonl", stdin=puzzles, env=broken)
    assert {each["backend"] for each in records(outcome)} == {"presolve", "minicard"}
    assert (outcome.returncode, outcome.stderr.count("older NumPy")) == (0, 1)


def keeping(found, rows):
    return replace(found, grids=found.grids[rows], owners=found.owners[rows])


def with_a_swap(found):
    grids = found.grids.copy()
    grids[-1, [1, 2]] = grids[-1, [2, 1]]
    return replace(found, grids=grids)


def hiding(found):
    return replace(keeping(found, [0]), endings=np.array([Ending.EXHAUSTED]))


@pytest.mark.parametrize(
    ("puzzle", "fault", "message"),
    [
        (HARD, with_a_swap, "the rule check failed"),
        (AMBIGUOUS, lambda found: keeping(found, [0, 0]), "ruled out"),
        (AMBIGUOUS, hiding, "the SAT solver found a solution beyond the 1"),
        (HARD, lambda found: keeping(found, []), "the SAT solver found a solution beyond the 0"),
    ],
)
def test_a_fault_planted_in_the_search_is_an_error(monkeypatch, all_long, puzzle, fault, message):
    real = BulkSearch.search
    monkeypatch.setattr(BulkSearch, "search", lambda *arguments: fault(real(*arguments)))
    result = satdoku.check(puzzle)
    assert (result.status, result.solution) == ("error", None)
    assert message in result.error and "backend bulk" in result.error


def test_the_reference_solver_checks_what_the_sat_solver_does_not(monkeypatch, all_long):
    real = BulkSearch.search
    monkeypatch.setattr(BulkSearch, "search", lambda *arguments: keeping(real(*arguments), []))
    results = list(satdoku.check_many([EASY] * 1000, jobs=1))
    assert "the reference solver found a solution" in results[-1].error


def ending_with(piece, ending):
    return replace(piece, endings=np.array([ending]))


@pytest.mark.parametrize(
    ("puzzle", "fault", "message"),
    [
        (ENDLESS, lambda pieces: [*pieces[:-1], with_a_swap(pieces[-1])], "the rule check failed"),
        (ENDLESS, lambda pieces: [*pieces[:-1], pieces[0], pieces[-1]], "ruled out"),
        (ENDLESS, lambda pieces: [ending_with(pieces[0], Ending.EXHAUSTED)], "SAT solver found"),
        (LOOSE, lambda pieces: [keeping(pieces[0], slice(10, None))], "SAT solver found"),
        (LOOSE, lambda pieces: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_fault_planted_in_a_count_is_an_error(monkeypatch, puzzle, fault, message):
    real = BulkSearch.count
    monkeypatch.setattr(BulkSearch, "count", lambda *arguments: fault(list(real(*arguments))))
    monkeypatch.setattr(checks, "SAMPLED_SOLUTIONS", 5000)
    result = satdoku.count(puzzle, limit=50_000, cross_check="none")
    assert (result.status, result.count) == ("error", None)
    assert message in result.error


def test_the_sat_solvers_solutions_are_found_among_those_not_kept(monkeypatch):
    monkeypatch.setattr(checks, "KEPT_SOLUTIONS", 5)
    result = satdoku.count(LOOSE)
    assert (result.count, result.exact, result.checked) == (1380, True, ("rules",))
