import pytest

import satdoku
from satdoku.variants import Cage, Thermometer
from support import AMBIGUOUS, CLASHING, EASY, ROOT, classic, cli, records

SMALL = satdoku.Puzzle.blank(4).with_rules(Thermometer("r1c1 r2c2 r2c3"), Cage("r4c3 r4c4", 5))


def by_listing(puzzle):
    grids = [grid.cells for grid in satdoku.count(puzzle, list=True).solutions]
    cells = enumerate(zip(*grids, strict=True))
    return {puzzle.geometry.name(cell): tuple(sorted(set(digits))) for cell, digits in cells}


@pytest.mark.parametrize("backend", [None, "cadical195", "cpsat"])
@pytest.mark.parametrize("puzzle", [SMALL, classic(AMBIGUOUS), classic(EASY)])
def test_they_are_the_digits_of_all_the_solutions(puzzle, backend):
    result = satdoku.candidates(puzzle, backend=backend, cross_check="all")
    assert result.complete
    assert result.candidates == by_listing(puzzle)


def test_as_they_arrive_they_only_grow_and_only_the_last_is_complete():
    *early, last = satdoku.iter_candidates(SMALL)
    assert last.complete
    for result in early:
        assert not result.complete
        assert all({*own} <= {*last.candidates[name]} for name, own in result.candidates.items())


def test_the_record_of_a_puzzle_without_a_solution():
    done = cli("candidates", CLASHING, "--format", "jsonl")
    (record,) = records(done)
    assert (record["status"], record["complete"], done.returncode) == ("none", True, 1)
    assert list(record["candidates"].values()) == [[]] * 81


def test_a_timeout_is_never_complete():
    result = satdoku.candidates(satdoku.Puzzle.blank(36), timeout=0.2)
    assert (result.complete, result.exit_status) == (False, 3)


def pencil_marks(svg):
    return svg.count('fill="#1f5fbf">')


def test_pictures_show_what_the_clues_leave_and_what_the_solutions_use():
    cage = satdoku.Puzzle.blank(4).with_rules(Cage("r1c1 r1c2", 3))
    assert pencil_marks(satdoku.render(cage, show="candidates")) == 14 * 4 + 2 * 2
    true = sum(map(len, by_listing(cage).values()))
    assert pencil_marks(satdoku.render(cage, show="true-candidates")) == true < 60
    killer = ROOT / "instances" / "variants" / "killer.toml"
    assert pencil_marks(cli("render", killer, "--show", "true-candidates").stdout) == 81
