"""The checks can fail."""

from dataclasses import replace

import pytest
from hypothesis import given

import satdoku
import satdoku_backends.presolve
from samples import by_brute_force, puzzles
from satdoku.engine import checks
from satdoku.engine.question import Question
from satdoku.reference.search import search
from support import AMBIGUOUS, EASY, HARD, IMPOSSIBLE, MEDIUM, THIRD, classic, cli, lines, records

# THIRD without its last rows: it still has a 7 in r1c1, and has many solutions.
LOOSE_THIRD = THIRD[:45] + "0" * 36


@pytest.mark.parametrize(
    ("puzzle", "encoding", "backend", "message"),
    [
        (EASY, "strict:0:7", "glucose4", "checks disagree"),
        (AMBIGUOUS, "strict:15:4", "glucose4", "checks disagree"),
        (MEDIUM, "loose", "glucose4", "breaks the boxes"),
        (THIRD, "extended", "faulty:denies", "checks disagree"),
        (LOOSE_THIRD, "extended", "faulty:hides", "checks disagree"),
        (THIRD, "extended", "faulty:invents", "changes a given"),
        (THIRD, "extended", "faulty:repeats", "ruled out"),
        (THIRD, "extended", "faulty:answers_false", "answered False"),
        (THIRD, "extended", "faulty:raises", "planted"),
    ],
)
def test_a_planted_fault_ends_with_status_4(planted, puzzle, encoding, backend, message):
    outcome = cli(
        "check",
        "-",
        "-e",
        encoding,
        "-b",
        backend,
        "--format",
        "jsonl",
        stdin=puzzle,
        plugins=planted,
    )
    (record,) = records(outcome)
    assert (outcome.returncode, record["status"], record["solution"]) == (4, "error", None)
    assert all(part in record["error"] for part in (":1", message, encoding, backend))


def test_counting_a_wrong_encodings_endless_solutions_stops(planted):
    assert cli("count", "0" * 81, "-e", "loose", plugins=planted).returncode == 4


def test_a_wrong_presolve_is_caught_too(monkeypatch):
    real = satdoku_backends.presolve.presolve

    def wrong(*arguments):
        left = real(*arguments)
        left.grids[0, [0, 2]] = left.grids[0, [2, 0]]
        return left

    monkeypatch.setattr(satdoku_backends.presolve, "presolve", wrong)
    first, second = satdoku.check_many([EASY, MEDIUM], cross_check="none")
    assert (first.status, second.status) == ("error", "unique")


@given(puzzles())
def test_the_rule_check_accepts_solutions_and_nothing_near_them(puzzle):
    solutions = by_brute_force(puzzle)
    for solution in sorted(by_brute_force(replace(puzzle, candidates=None)))[:3]:
        grids = [solution, solution[::-1], solution[:-1], bytes(len(solution))]
        grids += [solution[:at] + b"\1" + solution[at + 1 :] for at in range(len(solution))]
        for grid in grids:
            assert (checks.fault_in(puzzle, grid) is None) == (grid in solutions)


@given(puzzles())
def test_the_reference_solver_counts_by_itself(puzzle):
    assert sorted(search(puzzle).solutions) == sorted(by_brute_force(puzzle))


def test_the_reference_solver_stops_at_its_budget():
    assert search(classic(IMPOSSIBLE), 2, budget=5000) == ([], False)
    assert search(classic(IMPOSSIBLE), 2, checks.REFERENCE_BUDGET) == ([], True)


def test_a_check_that_ran_out_of_budget_is_left_off(monkeypatch):
    assert satdoku.check(HARD).checked == ("rules", "propagation")
    monkeypatch.setattr(checks, "REFERENCE_BUDGET", 100)
    assert satdoku.check(HARD).checked == ("rules",)


def test_which_puzzles_are_cross_checked():
    def checked(count, mode):
        results = satdoku.check_many(lines(*[EASY] * count), cross_check=mode)
        return [n for n, result in enumerate(results, 1) if "propagation" in result.checked]

    assert checked(2100, "auto") == [*range(1, 11), 1000, 2000]
    assert checked(12, "all") == list(range(1, 13))
    assert checked(12, "none") == []
    assert Question().cross_checks(999, 1) == {0}
