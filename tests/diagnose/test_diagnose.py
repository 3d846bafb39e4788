import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

import satdoku
from samples import by_brute_force, puzzles
from satdoku.diagnose import givens
from satdoku.engine.defaults import named_pair
from satdoku.model.geometry import cell_name, parse_cell
from satdoku.reference.search import search
from support import AMBIGUOUS, IMPOSSIBLE, ROOT, THIRD, classic, cli, line_of, records

FAULTS = [
    json.loads(line) for line in (ROOT / "tests/formats/faults.jsonl").read_text().splitlines()
]


def count(puzzle):
    return len(search(puzzle, 2).solutions)


def only(puzzle, culprits):
    """The puzzle with no givens or candidates but these."""
    names = [cell_name(cell, puzzle.size) for cell in range(puzzle.size**2)]
    givens = bytes(
        digit * (name in culprits) for name, digit in zip(names, puzzle.givens, strict=True)
    )
    masks = puzzle.candidates and [
        mask if f"the candidates of {name}" in culprits else (1 << puzzle.size) - 1
        for name, mask in zip(names, puzzle.candidates, strict=True)
    ]
    return replace(puzzle, givens=givens, candidates=masks)


def assert_minimal(puzzle, conflict):
    def status(culprits):
        return satdoku.solve(only(puzzle, culprits), any=True, cross_check="none").status

    assert status(conflict) == "none"
    assert all(status(set(conflict) - {spared}) == "solved" for spared in conflict)


@given(puzzles())
def test_every_part_against_brute_force(puzzle):
    size, solutions, diagnosis = puzzle.size, by_brute_force(puzzle), satdoku.diagnose(puzzle)
    givens = [cell_name(cell, size) for cell, digit in enumerate(puzzle.givens) if digit]
    assert not diagnosis.incomplete
    if len(solutions) == 1:
        assert list(diagnosis.redundant) == [
            x for x in givens if count(puzzle.with_givens({x: 0})) == 1
        ]
        return
    changes = [(name, digit) for name in givens for digit in range(1, size + 1)]
    assert list(diagnosis.repairs) == [
        x for x in changes if count(puzzle.with_givens(dict([x]))) == 1
    ]
    if not solutions:
        assert_minimal(puzzle, diagnosis.conflict)
        return
    values = [tuple(sorted(set(digits))) for digits in zip(*solutions, strict=True)]
    assert diagnosis.open_values == {
        cell_name(at, size): x for at, x in enumerate(values) if len(x) > 1
    }
    assert count(puzzle.with_givens(dict(diagnosis.add))) == 1
    for spared in diagnosis.add:
        assert count(puzzle.with_givens(dict(set(diagnosis.add) - {spared}))) == 2


def test_a_typo_in_each_of_30_puzzles_is_found():
    random, improper = Random(1), 0
    for puzzle in satdoku.generate(30, seed=5):
        cell = random.choice([cell for cell, digit in enumerate(puzzle.givens) if digit])
        name, original = cell_name(cell, 9), puzzle.givens[cell]
        mistyped = puzzle.with_givens(
            {name: random.choice([d for d in range(1, 10) if d != original])}
        )
        diagnosis = satdoku.diagnose(mistyped)
        if diagnosis.status != "unique":
            improper += 1
            assert (name, original) in diagnosis.repairs
        if diagnosis.status == "none":
            assert_minimal(mistyped, diagnosis.conflict)
    assert improper > 27


@pytest.mark.parametrize("fault", FAULTS, ids=range(len(FAULTS)))
def test_inputs_on_which_other_solvers_have_failed(fault):
    expected = fault["expect"]
    found = records(cli("diagnose", "-", "--as-read", "--format", "jsonl", stdin=fault["puzzle"]))
    assert len(found) == expected.get("puzzles", 1)
    for record in found:
        record["solution"] = record["solution"] and line_of(record["solution"])
        for key in expected.keys() & record.keys():
            assert record[key] == expected[key]
    assert satdoku.count(fault["puzzle"].split()[0], as_read=True).count == expected["count"]


@pytest.mark.parametrize("backend", ["kissat404", "cpsat"])
def test_other_backends_give_a_minimal_conflict(backend):
    puzzle = classic("12....3.......4.")
    assert_minimal(puzzle, satdoku.diagnose(puzzle, backend=backend).conflict)


def test_a_large_grid_is_worked_in_blocks():
    (puzzle,) = satdoku.generate(size=36, seed=1)
    name = cell_name(next(cell for cell, digit in enumerate(puzzle.givens) if digit), 36)
    original = puzzle.givens[parse_cell(name, 36)]
    other = next(digit for digit in puzzle.givens[:36] if digit not in (0, original))
    assert (name, original) in satdoku.diagnose(puzzle.with_givens({name: other})).repairs


def test_blocks_give_the_same_answer(monkeypatch):
    arguments = (
        classic(THIRD),
        named_pair("optimized", "glucose4"),
        [c for c in range(81) if THIRD[c] != "0"],
    )
    whole = list(givens.redundant_givens(*arguments))
    monkeypatch.setattr(givens, "_LARGEST_WHOLE", 4)
    monkeypatch.setattr(givens, "_BLOCK", 7)
    assert list(givens.redundant_givens(*arguments)) == whole != []


def test_a_timeout_marks_what_is_incomplete(planted):
    outcome = cli(
        "diagnose",
        THIRD,
        "-b",
        "faulty:hangs",
        "--timeout",
        1,
        "--format",
        "jsonl",
        plugins=planted,
    )
    assert (outcome.returncode, records(outcome)[0]["incomplete"]) == (3, ["status"])
    outcome = cli("diagnose", "." * 625, "--timeout", 5)
    assert outcome.returncode == 3
    assert "Incomplete" in outcome.stdout or "unknown" in outcome.stdout


def test_for_people():
    assert "r2c7 4/6" in cli("diagnose", AMBIGUOUS, "--format", "line").stdout
    outcome = cli("diagnose", IMPOSSIBLE)
    assert (outcome.returncode, "cannot hold together" in outcome.stdout) == (1, True)
    assert "r1c1: 5 should be 7" in cli("diagnose", "5" + THIRD[1:]).stdout
