"""What `linked` adds to `optimized` must change no solution set."""

from dataclasses import replace
from itertools import permutations, product, starmap
from random import Random

import pytest

from satdoku import Puzzle
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from satdoku.plugins import find_encoder
from satdoku.reference.search import search
from satdoku.variants import (
    Arrow,
    Cage,
    FullRank,
    Geometry,
    LittleKiller,
    Outside,
    Renban,
    Rows,
    Sum,
)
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


@pytest.mark.parametrize("may_tie", [False, True])
@pytest.mark.parametrize("side", ["left", "right", "top", "bottom"])
def test_a_rank_allows_the_grids_that_obey_it(side, may_tie):
    blank = Puzzle.blank(Geometry(4, 4, range(may_tie, may_tie + 4)), "none")
    squares = sorted(search(blank).solutions)
    assert len(squares) == 576
    for rank in range(1, 18):
        rule = FullRank(side, rank % 4 + 1, rank, may_tie)
        obeying = [grid for grid in squares if rule.holds(grid, blank.geometry)]
        assert solved_by(blank.with_rules(rule), "linked") == obeying, rank


@pytest.mark.parametrize("seed", range(8))
def test_ranks_together_and_with_givens(seed):
    random = Random(seed)
    grid, blank = random_grid(Box(2, 3), random), Puzzle.blank(6)
    ranks = product(["left", "right", "top", "bottom"], range(1, 7), range(1, 25), [True])
    true = [rule for rule in starmap(FullRank, ranks) if rule.holds(grid, blank.geometry)]
    given = replace(blank, givens=bytes(each if random.random() < 0.3 else 0 for each in grid))
    rules, grids = random.sample(true, 4), sorted(search(given).solutions)
    obeying = [each for each in grids if all(rule.holds(each, blank.geometry) for rule in rules)]
    assert grid in obeying
    assert solved_by(given.with_rules(*rules), "linked:native", "minicard") == obeying


def test_a_rank_where_columns_may_repeat():
    rule = FullRank("left", 2, 5, may_tie=True)
    puzzle = replace(Puzzle.blank(Geometry(3, 3, range(1, 4))), rules=(Rows(), rule))
    assert solved_by(puzzle, "linked") == sorted(search(puzzle).solutions) != []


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


@pytest.mark.parametrize("seed", range(120))
def test_the_native_formula_has_the_solutions_of_the_rules(seed):
    """On one or two rows, where a sum's parts lie in a house or in none, and some cannot be met."""
    random = Random(seed)
    lowest, (rows, columns) = random.choice([0, 1, 1, 2]), random.choice([(1, 6), (1, 5), (2, 3)])
    values = range(lowest, lowest + (6 if rows == 1 else 4))
    puzzle = Puzzle.blank(Geometry(rows, columns, values), None)
    names = list(map(puzzle.geometry.name, puzzle.geometry.cells))
    near = dict(zip(names, random.choices(values, k=len(names)), strict=True))
    for _ in range(random.randint(1, 2)):
        cells = random.sample(names, random.randint(2, 5))
        weights = random.choices([-2, -1, 1, 1, 3], k=len(cells))
        weighted = sum(near[cell] * weight for cell, weight in zip(cells, weights, strict=True))
        total = max(sum(map(near.get, cells[:4])), 1)
        clues = Sum(cells, weighted, weights), Sum(cells[:4], total), Cage(cells[:4], total)
        clue = random.choice([*clues, Arrow(cells[0], cells[1:4]), Renban(cells[:4])])
        puzzle = puzzle.with_rules(clue)
    puzzle = puzzle.with_givens({name: near[name] for name in names if random.random() < 0.15})
    grids = product(puzzle.geometry.digits, repeat=len(names))
    grids = permutations(puzzle.geometry.digits, len(names)) if rows == 1 else grids
    assert solved_by(puzzle, "linked:native", "minicard") == [
        bytes(grid)
        for grid in grids
        if all(given in (0, digit) for given, digit in zip(puzzle.givens, grid, strict=True))
        and all(rule.holds(grid, puzzle.geometry) for rule in puzzle.rules[::-1])
    ]


def test_sums_that_overlap_narrow_each_other():
    diagonals = LittleKiller("r1c1", "down-right", 62), LittleKiller("r1c9", "down-left", 70)
    linked = find_encoder("linked").load()
    alone, both = (
        linked.encode(Puzzle.blank().with_rules(*own)) for own in (diagonals[:1], diagonals)
    )
    assert alone.literals(40, 1) is not None
    assert both.literals(40, 1) is None
