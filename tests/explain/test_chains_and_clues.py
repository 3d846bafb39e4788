from random import Random

import pytest

import satdoku
from satdoku.explain.rating import GRADES
from satdoku.explain.techniques import TECHNIQUES
from satdoku.model.geometry import Geometry
from satdoku.variants import Cage, Thermometer
from support import AMBIGUOUS, EASY, HARD, ROOT, classic, cli, lines, records

VARIANTS = sorted((ROOT / "instances" / "variants").glob("*.toml"))
BLANK = satdoku.Puzzle.blank(9)


@pytest.fixture(scope="module")
def chained():
    (puzzle,) = satdoku.generate(grade="extreme", seed=2)
    return puzzle


def values_of(puzzle, grid):
    geometry = puzzle.geometry
    return {geometry.name(cell): digit + geometry.offset for cell, digit in enumerate(grid.cells)}


def assert_keeps(puzzle, explanation, solutions):
    for values in (values_of(puzzle, grid) for grid in solutions):
        for step in explanation.steps:
            assert all(values[name] == value for name, value in step.place), step
            assert all(values[name] != value for name, value in step.remove), step


def test_a_chain_starts_from_the_candidate_that_it_removes(chained):
    explanation = satdoku.explain(chained, techniques="singles,locked-candidates,chain")
    assert explanation.finished
    assert explanation.hardest == "chain"
    assert_keeps(chained, explanation, [satdoku.solve(chained).solution])
    for step in (each for each in explanation.steps if each.technique == "chain"):
        assert step.chain[0].place == step.remove
        assert not step.chain[-1].place + step.chain[-1].remove


@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_the_bundled_variants_are_explained_to_the_end(path):
    (puzzle,) = satdoku.read(path)
    explanation, solution = satdoku.explain(puzzle), satdoku.solve(puzzle).solution
    assert explanation.solution == solution
    assert_keeps(puzzle, explanation, [solution])


@pytest.mark.parametrize("seed", range(6))
def test_no_step_assumes_that_a_killer_is_unique(seed):
    (killer,) = satdoku.generate(size=6, variant="killer", seed=seed)
    cages = [rule for rule in killer.rules if isinstance(rule, Cage)]
    puzzle = satdoku.Puzzle.blank(6).with_rules(*Random(seed).sample(cages, len(cages) - 3))
    solutions = satdoku.count(puzzle, limit=300, list=True).solutions
    explanation = satdoku.explain(puzzle)
    assert explanation.steps
    assert explanation.ambiguous == (len(solutions) > 1)
    assert_keeps(puzzle, explanation, solutions)


def removed_by(puzzle, technique):
    steps = satdoku.explain(puzzle, techniques=["clue", technique]).steps
    return {entry for step in steps if step.technique == technique for entry in step.remove}


def test_a_digit_that_a_cage_must_contain_leaves_the_rest_of_its_row():
    removed = removed_by(BLANK.with_rules(Cage("r1c1 r1c2 r1c3", 8)), "must-contain")
    assert ("r1c9", 1) in removed
    assert {value for _, value in removed} == {1}


def test_what_a_cage_leaves_of_a_row():
    puzzle = BLANK.with_rules(Cage("r1c1 r1c2 r1c3 r1c4", 20), Cage("r1c5 r1c6 r1c7 r1c8", 20))
    assert {("r1c9", 4), ("r1c9", 6)} <= removed_by(puzzle, "innies-outies")
    assert ("r1c9", 5) not in removed_by(puzzle, "innies-outies")


def test_a_clue_is_one_step_whatever_else_is_named():
    puzzle = BLANK.with_rules(Thermometer([f"r1c{column}" for column in range(1, 7)]))
    for techniques in "clue", "clue,combinations":
        assert len(satdoku.explain(puzzle, techniques=techniques).steps) == 1


def test_solver_steps_are_counted_apart():
    (puzzle,) = satdoku.read(ROOT / "instances" / "variants" / "first-steps.toml")
    explanation = satdoku.explain(puzzle, techniques="singles,solver")
    assert (explanation.status, explanation.finished, explanation.rating) == ("unique", False, 10)
    by_solver = [step for step in explanation.steps if step.technique == "solver"]
    assert explanation.solver_steps == len(by_solver) > 0
    assert by_solver[0].clues
    assert_keeps(puzzle, explanation, [satdoku.solve(puzzle).solution])


def test_following_hints_reaches_the_end(chained):
    puzzle = chained
    for _ in range(chained.givens.count(0)):
        *earlier, last = satdoku.explain(puzzle, hint=True).steps
        assert not any(step.place for step in earlier)
        puzzle = puzzle.with_givens(dict(last.place))
    assert puzzle.givens == satdoku.solve(chained).solution.cells


def test_values_from_zero_are_explained_in_their_own_terms():
    frame = satdoku.Puzzle.blank(Geometry(6, 6, range(6)), rules=satdoku.Puzzle.blank(6).rules)
    (puzzle,) = satdoku.generate(rules=frame, variant="killer", seed=1)
    assert_keeps(puzzle, satdoku.explain(puzzle), [satdoku.solve(puzzle).solution])


def test_ratings_rise_and_an_unfinished_puzzle_has_none(chained):
    easy, hard = satdoku.explain(EASY), satdoku.explain(chained)
    assert (easy.grade, hard.grade) == ("easy", "extreme")
    assert easy.rating < GRADES["medium"] < GRADES["extreme"] <= hard.rating < 10
    assert satdoku.explain(AMBIGUOUS).rating is None
    assert satdoku.explain(classic(HARD), techniques=list(TECHNIQUES)[:2]).grade is None


def test_a_file_is_rated_alike_on_one_core_and_two():
    text = lines(EASY, "not a puzzle 123456789 123", AMBIGUOUS, EASY)
    one, two = (cli("explain", "-", "--format", "jsonl", "-j", n, stdin=text) for n in "12")
    assert records(one) == records(two)
    assert records(one)[-1]["grade"] == "easy"
    assert "rating,grade" in cli("explain", EASY, "--format", "csv").stdout
