from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import satdoku
from samples import random_puzzle
from satdoku.explain.techniques import FAMILIES, TECHNIQUES
from satdoku.model.geometry import Box, parse_cell
from support import AMBIGUOUS, CLASHING, EASY, HARD, THIRD, classic, cli, lines, records

NEEDING = {
    "hidden-single": "000000104050400000760500000600103008000008000230050090000005003980000020000002400",
    "locked-candidates": "000030000004001070002004006720500000800000090035800210007009500008260000100000000",
    "naked-pair": "500003040000001007036800000902000800000090700600004500000006010301400000080000005",
    "hidden-pair": "004008030700000500830020007010000080600000310000080605070042000000590200009000070",
    "naked-triple": "000004000000007002000650370000030980306000000001070204000009800102000640400500000",
    "x-wing": "000607400260300000400008030800400020072500300050070010503000002000000080600010000",
    "swordfish": "500003040000001007036800000902000800000090700600004500000006010301400000080000005",
    "xy-wing": "900037021700008000000400005600070000000009003320000050279600000130000060000004109",
    "xyz-wing": "000704080000600004000000092030200040061400008800006700084390000970500000000000000",
}
SPREAD = [1, 4, 7, 2]
NINE = range(1, 10)


def pattern(technique):
    """Candidates, by row and column, on an otherwise blank grid where only this technique bites."""
    if technique == "naked-single":
        return {(1, 1): [1]}
    count = {"pair": 2, "wing": 2, "triple": 3, "swordfish": 3}.get(technique.split("-")[-1], 4)
    chosen = SPREAD[:count]
    if technique.startswith("naked"):
        return {(1, column): range(1, count + 1) for column in chosen}
    if technique.startswith("hidden"):
        return {(1, column): range(count + 1, 10) for column in NINE if column not in chosen}
    return {
        (row, column): range(2, 10) for row in chosen for column in NINE if column not in chosen
    }


# test_chains_and_clues.py and test_patterns.py have their cases.
ELSEWHERE = {"clue", "combinations", "must-contain", "innies-outies", "chain"}
ELSEWHERE |= {"finned-fish", "als-xz", *FAMILIES["turbots"], *FAMILIES["alternating"]}
NAMED = [name for name in TECHNIQUES if name not in ELSEWHERE]
PATTERNS = [
    name
    for name in NAMED
    if name not in ("hidden-single", "locked-candidates", "xy-wing", "xyz-wing")
]


def all_but(technique):
    return [name for name in NAMED if name != technique]


def assert_sound(puzzle, explanation):
    """Asks the SAT backend for a solution that a step would have lost."""
    size = puzzle.size
    for step in explanation.steps:
        for name, digit in step.remove:
            lost = puzzle.with_candidates({name: [digit]})
            assert (
                satdoku.solve(lost, any=True, backend="glucose4", cross_check="none").status
                == "none"
            ), step
    solutions = satdoku.count(puzzle, limit=50, list=True, backend="glucose4", cross_check="none")
    for name, digit in (entry for step in explanation.steps for entry in step.place):
        assert all(grid.cells[parse_cell(name, size)] == digit for grid in solutions.solutions)
    assert explanation.status in ("unknown", solutions.status)


def test_every_technique_has_a_case():
    assert {*NEEDING, *PATTERNS, *ELSEWHERE} == set(TECHNIQUES)


@pytest.mark.parametrize("technique", NEEDING)
def test_a_puzzle_that_needs_the_technique(technique):
    puzzle = classic(NEEDING[technique])
    explanation = satdoku.explain(puzzle, techniques=NAMED)
    assert explanation.solution == satdoku.solve(puzzle).solution
    assert technique in explanation.uses
    assert not satdoku.explain(puzzle, techniques=all_but(technique)).finished
    assert_sound(puzzle, explanation)


@pytest.mark.parametrize("technique", PATTERNS)
@pytest.mark.parametrize("name", ["r{}c{}", "r{1}c{0}"])
def test_a_pattern_that_needs_the_technique_in_rows_and_in_columns(technique, name):
    candidates = {name.format(*place): digits for place, digits in pattern(technique).items()}
    puzzle = satdoku.Puzzle.blank(9).with_candidates(candidates)
    explanation = satdoku.explain(puzzle, techniques=NAMED)
    assert explanation.hardest == technique
    assert not satdoku.explain(puzzle, techniques=all_but(technique)).steps
    assert_sound(puzzle, explanation)


@settings(max_examples=30)
@given(
    st.integers(0, 10**6),
    st.sampled_from([Box(3, 3), Box(3, 3), Box(2, 3), Box(4, 2)]),
    st.booleans(),
)
def test_no_step_removes_a_digit_of_any_solution(seed, box, singles):
    puzzle = random_puzzle(Random(seed), box, fill=0.4)
    techniques = None if singles else ["subsets", "fish", "wings"]
    assert_sound(puzzle, satdoku.explain(puzzle, techniques=techniques))


def test_whole_passes_on_a_large_grid_are_sound():
    (puzzle,) = satdoku.generate(size=20, fill=0.5, seed=2)
    solution = satdoku.solve(puzzle, any=True).solution.cells
    removed = [
        entry for step in satdoku.explain(puzzle, techniques=NAMED).steps for entry in step.remove
    ]
    assert removed
    assert all(solution[parse_cell(name, 20)] != digit for name, digit in removed)


def test_the_working_of_a_naked_single():
    sentence = "r1c2 is 9 because its row lacks 1 2 4 9, its column 2 3 7 8 9 and its box 1 3 4 8 9"
    assert sentence in cli("explain", THIRD, "--cell", "r1c2").stdout
    assert satdoku.explain(THIRD, cell="r1c1").conclusion == "r1c1 is a given."
    assert "r2c7 can still be 4 or 6" in satdoku.explain(AMBIGUOUS, cell="r2c7").conclusion


def test_a_hint_gives_one_step_and_no_grid():
    assert len(cli("explain", EASY, "--hint").stdout.splitlines()) == 1


def test_the_record():
    finished, stuck, impossible = records(
        cli("explain", "-", "--format", "jsonl", stdin=lines(EASY, AMBIGUOUS, CLASHING))
    )
    assert (finished["status"], finished["finished"], len(finished["steps"])) == (
        "unique",
        True,
        EASY.count("0"),
    )
    assert 0 < finished["passes"] < len(finished["steps"]) == sum(finished["uses"].values())
    assert {"technique", "place", "remove", "cells", "sentence"} == set(finished["steps"][0])
    assert (stuck["status"], stuck["finished"], stuck["candidates"]["r2c7"]) == (
        "unknown",
        False,
        [4, 6],
    )
    assert impossible["status"] == "none"


def test_stuck_shows_keypads_or_one_digit():
    printed = cli("explain", AMBIGUOUS).stdout.splitlines()
    assert [line[34:47] for line in printed[5:8]] == [
        "...  1..  1..",
        "4.6  4..  ..6",
        "...  ...  ...",
    ]
    assert "Stuck" in printed[-2]
    assert set(
        cli("explain", HARD, "--digit", "5").stdout.partition("+")[2].rpartition("+")[0]
    ) <= set("+-|[]5. \n")


def test_a_full_grid_against_its_own_candidates_is_not_finished():
    solved = replace(classic(EASY), givens=satdoku.solve(EASY).solution.cells)
    assert satdoku.explain(solved).finished
    assert satdoku.explain(solved.with_candidates({"r1c1": [1]})).status == "none"


@pytest.mark.parametrize(
    "options", [["--techniques", "guess"], ["--cell", "r0c1"], ["--digit", "0"]]
)
def test_bad_options(options):
    assert cli("explain", EASY, *options).returncode == 2


def test_a_timeout():
    assert satdoku.explain(EASY, timeout=1e-9).exit_status == 3
