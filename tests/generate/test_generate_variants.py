import pytest

import satdoku
from satdoku.explain.rating import GRADES
from satdoku.generate.recipe import images
from satdoku.model.geometry import Geometry
from satdoku.model.samurai import samurai
from satdoku.variants import AntiMove, Cage, Thermometer
from support import CLASHING, EASY, cli

KNIGHT = satdoku.Puzzle.blank(6).with_rules(AntiMove("knight"))


def is_proper(puzzle):
    return satdoku.check(puzzle, cross_check="all").status == "unique"


@pytest.mark.parametrize("grade", GRADES)
def test_a_puzzle_has_the_grade_that_was_asked_for(grade):
    for puzzle in satdoku.generate(2, grade=grade, seed=1):
        assert satdoku.explain(puzzle).grade == grade


def test_a_grade_keeps_the_symmetry_and_a_number_of_givens():
    (puzzle,) = satdoku.generate(grade="medium", symmetry="rotational", seed=1)
    assert list(map(bool, puzzle.givens)) == list(map(bool, puzzle.givens[::-1]))
    (puzzle,) = satdoku.generate(grade="medium", givens=28, seed=1)
    assert (81 - puzzle.givens.count(0), satdoku.explain(puzzle).grade) == (28, "medium")


@pytest.mark.parametrize(
    "frame",
    [
        KNIGHT,
        satdoku.Puzzle.blank(6).with_givens({"r1c1": 3, "r4c4": 3}),
        satdoku.Puzzle.blank(6).with_rules(Thermometer("r1c1 r2c2 r3c3")),
        satdoku.Puzzle.blank(Geometry(3, 5, range(5)), rules=()),
        samurai(),
    ],
)
def test_givens_are_added_to_the_frame_until_it_is_proper(frame):
    one, other = satdoku.generate(2, rules=frame, seed=1, symmetry="rotational")
    assert one != other
    assert (one.rules, one.geometry) == (frame.rules, frame.geometry)
    assert all(own in (0, new) for own, new in zip(frame.givens, one.givens, strict=True))
    assert is_proper(one)


def test_minimal_holds_on_a_frame():
    (puzzle,) = satdoku.generate(rules=KNIGHT, minimal=True, seed=1)
    assert satdoku.diagnose(puzzle).redundant == ()


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 4}, {"symmetry": "rotational"}, {"size": 6, "grade": "easy"}, {"rules": KNIGHT}],
)
def test_a_killer_has_cages_over_the_whole_grid_and_no_givens(options):
    (puzzle,) = satdoku.generate(variant="killer", seed=1, **options)
    geometry = puzzle.geometry
    cages = [set(rule.at(geometry)) for rule in puzzle.rules if isinstance(rule, Cage)]
    assert sorted(cell for cage in cages for cell in cage) == list(geometry.cells)
    assert all(cage.intersection(geometry.neighbours(cell)) for cage in cages for cell in cage)
    image = images(geometry, options.get("symmetry", "none"))
    assert all({image[cell] for cell in cage} in cages for cage in cages)
    assert not any(puzzle.givens)
    assert satdoku.check(puzzle).status == "unique"
    assert options.get("grade") in (None, satdoku.explain(puzzle).grade)


@pytest.mark.parametrize(
    "options", [["-n", "70"], ["-n", "4", "--size", "6", "--variant", "killer"]]
)
def test_a_seed_gives_the_same_puzzles_on_any_number_of_cores(options):
    one, two = (cli("generate", "--seed", "5", "--jobs", jobs, *options).stdout for jobs in "12")
    assert one == two
    assert len(set(one.splitlines())) == int(options[1])


def test_a_frame_that_is_proper_already_is_pointed_out():
    done = cli("generate", "--rules", EASY, "--seed", "1")
    assert done.stderr.startswith("warning: <argument>:1: it has one solution already")
    assert done.stdout.strip().replace(".", "0") == EASY


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--grade", "tough"], "unknown grade"),
        (["--variant", "arrow,spiral"], "unknown variant 'spiral'; choose from arrow, "),
        (["--variant", "anti-knight"], "no clue that can be set"),
        (["--variant", "arrow", "--symmetry", "mirror"], "only a killer"),
        (["--variant", "arrow", "--rules", EASY], "one solution already"),
        (["--with", "colour"], "unknown column"),
        (["--with", "grade", "--format", "line"], "no columns"),
        (["--variant", "killer", "--minimal"], "cages instead"),
        (["--grade", "easy", "--fill", "0.5"], "is proper"),
        (["--rules", CLASHING], "no solution"),
        (["--rules", EASY, "--size", "4"], "9x9"),
        (["--rules", ".Shape~4x6", "--symmetry", "quarter"], "no quarter symmetry"),
    ],
)
def test_refusals(options, cause):
    done = cli("generate", *options)
    assert done.returncode == 2
    assert cause in done.stderr
