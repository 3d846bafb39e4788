import re
import shlex
from random import Random

import pytest

import satdoku
from satdoku.generate import digging, making
from satdoku.generate.digging import make_puzzles
from satdoku.generate.full_grids import random_grid
from satdoku.generate.recipe import SYMMETRIES, orbits, recipe_for
from satdoku.model.geometry import Box, Geometry
from satdoku.reference.search import search
from satdoku_backends.bulk import BulkSearch
from support import ROOT, cli

INSTANCES = ROOT / "instances"
COMMANDS = re.findall(r"`satdoku (generate [^`]* -o (\S+))`", (INSTANCES / "README.md").read_text())
VERDICTS = {"proper": "unique", "ambiguous": "multiple", "impossible": "none"}


@pytest.mark.parametrize("box", [Box(2, 2), Box(3, 2), Box(2, 5), Box(4, 4), Box(12, 12)])
def test_a_full_grid_keeps_the_rules(box):
    blank = satdoku.Puzzle.blank(box.rows * box.columns, box)
    grid = random_grid(box, Random(1))
    assert set(grid) == set(range(1, blank.size + 1))
    assert all(rule.holds(grid, blank.size) for rule in blank.rules)


def test_every_4x4_grid_comes_out():
    random = Random(1)
    assert len({random_grid(Box(2, 2), random) for _ in range(6000)}) == 288


def test_grids_are_not_relabellings_of_one_pattern():
    def rectangles(grid):
        """How many 2x2 subsquares there are, which no relabelling or shuffle changes."""
        rows = [grid[at : at + 9] for at in range(0, 81, 9)]
        return sum(
            a[x] == b[y] and a[y] == b[x]
            for a in rows
            for b in rows
            for x in range(9)
            for y in range(x)
        )

    assert len({rectangles(random_grid(Box(3, 3), Random(seed))) for seed in range(30)}) > 6


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize(("kind", "count"), [("proper", 1), ("ambiguous", 2), ("impossible", 0)])
def test_each_kind(size, kind, count):
    for puzzle in satdoku.generate(5, size=size, kind=kind, seed=1):
        assert len(search(puzzle, 2).solutions) == count
        assert not satdoku.diagnose(puzzle).clashes


def test_a_seed_gives_the_same_puzzles_whatever_the_count():
    assert (
        satdoku.generate(40, seed=7)[:3]
        == satdoku.generate(3, seed=7)
        != satdoku.generate(3, seed=8)
    )
    outcome = cli("generate")
    assert cli("generate", "--seed", outcome.stderr.split()[2]).stdout == outcome.stdout


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_symmetry(symmetry):
    (puzzle,) = satdoku.generate(symmetry=symmetry, seed=1)
    assert all(
        len({bool(puzzle.givens[cell]) for cell in orbit}) == 1
        for orbit in orbits(Geometry.square(9), symmetry)
    )
    assert len(orbits(Geometry.square(9), symmetry)) == {
        "none": 81,
        "rotational": 41,
        "quarter": 21,
    }.get(symmetry, 45)


def test_minimal_givens_and_fill():
    assert not satdoku.diagnose(*satdoku.generate(minimal=True, seed=1)).redundant
    for options, givens in [
        ({"givens": 23}, 23),
        ({"givens": 81}, 81),
        ({"givens": 50, "kind": "ambiguous"}, 50),
        ({"givens": 30, "kind": "impossible"}, 30),
        ({"givens": 25, "minimal": True}, 25),
        ({"givens": 31, "symmetry": "rotational"}, 31),
        ({"size": 36, "givens": 1100}, 1100),
        ({"size": 10, "fill": 0.45}, 45),
    ]:
        (puzzle,) = satdoku.generate(seed=1, **options)
        assert sum(map(bool, puzzle.givens)) == givens


def test_the_box_survives_the_file():
    assert (
        cli(
            "check", "-", stdin=cli("generate", "--box", "3x2", "-n", 5, "--seed", 1).stdout
        ).returncode
        == 0
    )


@pytest.mark.parametrize(
    "options",
    [
        "--givens 16",
        "--size 7",
        "--fill 45",
        "--fill 0.5 --minimal",
        "--symmetry odd",
        "-n 0",
        "--size 6 --box 3x3",
    ],
)
def test_refusals(options):
    assert cli("generate", *options.split()).returncode == 2


def test_every_bundled_set_has_its_command():
    assert (
        {name for _, name in COMMANDS}
        == {path.name for path in INSTANCES.glob("*x*-*.txt")}
        != set()
    )


@pytest.mark.parametrize(("command", "name"), COMMANDS, ids=[name for _, name in COMMANDS])
def test_a_bundled_set_is_what_it_says(tmp_path, command, name):
    results = list(satdoku.check_many(INSTANCES / name, jobs=1))
    assert {result.status for result in results} == {
        VERDICTS[name.split("-")[1].removesuffix(".txt")]
    }
    if results[0].size <= 9:
        cli(*shlex.split(command), cwd=tmp_path)
        assert (tmp_path / name).read_text() == (INSTANCES / name).read_text()


@pytest.mark.parametrize(
    "options",
    [{}, {"symmetry": "quarter"}, {"givens": 24}, {"kind": "ambiguous"}, {"kind": "impossible"}],
    ids=str,
)
def test_the_bulk_search_digs_the_same_puzzles(options, monkeypatch):
    pytest.importorskip("numba")
    by_sat = satdoku.generate(8, seed=3, minimal=True, **options)
    monkeypatch.setattr(making, "_LONG_RUN", 2)
    assert satdoku.generate(8, seed=3, minimal=True, **options) == by_sat


def test_what_the_bulk_search_gives_up_is_dug_by_sat(monkeypatch):
    pytest.importorskip("numba")
    recipe = recipe_for(satdoku.Puzzle.blank(9), minimal=True)
    by_sat, left, dig = list(make_puzzles(recipe, 1, range(12), False)), [], digging._dig
    monkeypatch.setattr(digging, "_dig", lambda *given: left.append(1) or dig(*given))
    assert (list(make_puzzles(recipe, 1, range(12), True)), left) == (by_sat, [])
    monkeypatch.setattr("satdoku_backends.bulk.BUDGET", 150)
    assert list(make_puzzles(recipe, 1, range(12), True)) == by_sat
    assert 0 < len(left) < 12


def test_a_wrong_second_solution_does_not_keep_a_given(monkeypatch):
    pytest.importorskip("numba")
    search = BulkSearch.search

    def faulty(*arguments):
        found = search(*arguments)
        found.grids[-1, 0] = found.grids[-1, 1]
        return found

    monkeypatch.setattr(BulkSearch, "search", faulty)
    recipe = recipe_for(satdoku.Puzzle.blank(9), minimal=True)
    with pytest.raises(satdoku.BackendError, match="rule check failed"):
        list(make_puzzles(recipe, 1, range(3), True))
