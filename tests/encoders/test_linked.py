"""What `linked` adds to `optimized` must change no solution set."""

from dataclasses import replace
from random import Random

import pytest

from satdoku import Puzzle
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from satdoku.plugins import find_encoder
from satdoku.reference.search import search
from satdoku.variants import Cage, Geometry, LittleKiller, Outside, Sum
from variant_samples import SMALL, solved_by


@pytest.mark.parametrize("rule", SMALL, ids=lambda rule: rule.name)
def test_every_rule(rule):
    puzzle = Puzzle.blank(4).with_rules(rule)
    assert solved_by(puzzle, "linked:native", "minicard") == sorted(search(puzzle).solutions)


@pytest.mark.parametrize("lowest", [0, 1, 3])
@pytest.mark.parametrize("kind", ["sandwich", "skyscraper"])
def test_a_clue_on_a_house_allows_the_same_lines(kind, lowest):
    blank = Puzzle.blank(Geometry(1, 6, range(lowest, lowest + 6)), None)
    for value in range(kind == "skyscraper", 23 if kind == "sandwich" else 8):
        puzzle = blank.with_rules(Outside(kind, "right", 1, value))
        assert solved_by(puzzle, "linked") == sorted(search(puzzle).solutions), value


@pytest.mark.parametrize("seed", range(30))
def test_extreme_sums_lose_no_solution(seed):
    random = Random(seed)
    grid, blank = random_grid(Box(2, 3), random), Puzzle.blank(6)
    ordered = sorted(range(36), key=lambda cell: grid[cell] + 2 * random.random())
    rules = [Cage("r1c1 r1c2 r1c3", sum(grid[:3]))]
    for pool in ordered[:14], ordered[-14:], ordered[-14:], ordered[-14:]:
        cells = random.sample(pool, random.randint(4, 9))
        rules.append(Sum(list(map(blank.geometry.name, cells)), sum(grid[at] for at in cells)))
    givens = bytes(digit if random.random() < 0.2 else 0 for digit in grid)
    puzzle = replace(blank, givens=givens).with_rules(*rules)
    assert grid in solved_by(puzzle, "linked")
    assert solved_by(puzzle, "linked") == solved_by(puzzle, "extended")


def test_sums_that_overlap_narrow_each_other():
    diagonals = LittleKiller("r1c1", "down-right", 62), LittleKiller("r1c9", "down-left", 70)
    linked = find_encoder("linked").load()
    alone, both = (
        linked.encode(Puzzle.blank().with_rules(*own)) for own in (diagonals[:1], diagonals)
    )
    assert alone.literals(40, 1) is not None
    assert both.literals(40, 1) is None
