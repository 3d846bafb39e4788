"""Files as other programs write them."""

import json

import pytest

from formats.spellings import SAMPLES, line, read
from satdoku.formats import read_input
from satdoku.model.puzzle import Puzzle
from support import CORPUS

EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
FAULTS = [json.loads(row) for row in (SAMPLES.parent / "faults.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_holds_what_is_expected(name):
    expected, puzzles = EXPECTED[name], list(read_input(SAMPLES / name))
    assert [list(puzzle.givens) for puzzle in puzzles] == expected["puzzles"]
    for puzzle, solution in zip(puzzles, expected["solutions"], strict=True):
        assert not (puzzle.reading.warnings or puzzle.unread)
        assert list(puzzle.box) == expected.get("box", list(puzzle.box))
        assert all(rule.holds(solution, puzzle.size) for rule in puzzle.rules)
        assert all(mask >> v - 1 & 1 for mask, v in zip(puzzle.domains(), solution, strict=True))
        assert puzzle.claim is None or list(puzzle.claim.solution) == solution
        assert (puzzle.candidates is not None) == name.startswith("candidates")


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault["kind"][:30])
def test_input_that_tripped_other_solvers_gets_its_verdict(fault):
    import satdoku

    puzzles, expect = read(fault["puzzle"]), fault["expect"]
    assert len(puzzles) == expect.get("puzzles", 1)
    for puzzle in puzzles:
        result = satdoku.solve(puzzle, as_read=True)
        assert result.status == expect["status"]
        assert "solution" not in expect or line(result.solution.cells) == expect["solution"]


@pytest.mark.corpus
def test_every_large_file_is_read():
    for path in (CORPUS / "large").iterdir():
        puzzles = list(read_input(path))
        assert all(isinstance(puzzle, Puzzle) for puzzle in puzzles), path
        assert f"-{puzzles[0].size}" in path.name
    assert next(read_input(CORPUS / "large" / "sparse-12-box-2x6.txt")).box == (2, 6)


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["fpuzzles.jsonl", "iss.jsonl"])
def test_a_variant_is_the_same_in_a_record_and_alone(name):
    path = CORPUS / "variants" / name
    rows = [json.loads(row) for row in path.read_text().splitlines()]
    for row, puzzle in zip(rows, read_input(path), strict=True):
        assert puzzle.id == row["id"]
        assert list(read_input(row["puzzle"])) == [puzzle], row["id"]
