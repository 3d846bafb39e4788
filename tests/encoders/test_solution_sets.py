"""The plain test, the reference solver, CNF and CP-SAT must allow exactly the same grids."""

from dataclasses import replace
from functools import cache
from itertools import permutations, product
from random import Random

import pytest

import satdoku
from satdoku import Puzzle
from satdoku.contracts.registry import find_backend, find_encoder
from satdoku.engine.live import LiveSolver, open_solver
from satdoku.model.geometry import cell_name, digits_of
from satdoku.reference.search import search
from satdoku.variants import RULES, Arrow, Cage, Geometry, LittleKiller, Outside, SpecialCage, Sum
from satdoku_encoders.implied.sums import implied_sums
from satdoku_encoders.lowering.dispatch import lower
from variant_samples import ADVANCED, ONLY_NINE, OWN, SMALL, fits, meets, solved_by

every_clue = pytest.mark.parametrize("rule", SMALL, ids=lambda rule: rule.describe())


@cache
def small_sudokus():
    grids = [b""]
    for _ in range(4):
        grids = [
            grid + bytes(row)
            for grid in grids
            for row in permutations(range(1, 5))
            if all(digit not in grid[column::4] for column, digit in enumerate(row))
        ]
    return [grid for grid in grids if meets(Puzzle.blank(4), grid)]


def test_the_samples_cover_every_rule():
    assert len(small_sudokus()) == 288
    sampled = {type(rule) for rule in (*SMALL, *ONLY_NINE, *OWN, *Puzzle.blank().rules)}
    assert sampled | set(ADVANCED) == set(RULES)


@every_clue
def test_on_a_blank_sudoku(rule):
    puzzle = Puzzle.blank(4).with_rules(rule)
    expected = [grid for grid in small_sudokus() if rule.holds(grid, 4)]
    assert sorted(search(puzzle).solutions) == expected
    for encoding in ("optimized", "minimal:graph", "extended:totalizer", "triad", "order", "log"):
        assert solved_by(puzzle, encoding) == expected, encoding
    assert solved_by(puzzle, "native", "minicard") == expected


@every_clue
def test_cp_sat_on_a_sudoku_with_givens(rule):
    puzzle = Puzzle.blank(4).with_rules(rule).with_givens({"r4c1": 2, "r1c4": 3})
    expected = [g for g in small_sudokus() if (g[12], g[3]) == (2, 3) and rule.holds(g, 4)]
    for encoding in ("alldiff", "boolean", "channel"):
        assert solved_by(puzzle, encoding, "cpsat") == expected, encoding
    assert solved_by(puzzle, "optimized") == expected


def near_a_solution(rule, size, random, fillings):
    """The rule alone, so that digits may repeat, with few enough candidates to try them all."""
    alone = Puzzle(Geometry.square(size), bytes(size * size), (rule,))
    encoded = find_encoder("extended").load().encode(alone)
    touched = {cell for each in rule.conditions(Geometry.square(size)) for cell in each.cells}
    touched = sorted(touched.union(*rule.groups(Geometry.square(size))))
    grid = random.choices(range(1, size + 1), k=size * size)
    with LiveSolver(find_backend("cadical153").load(), encoded) as solver:
        hint = encoded.literals(random.choice(touched), random.randint(1, size))
        grid = next(solver.solutions(alone.givens, list(hint)), grid)
    masks = [1 << digit - 1 for digit in grid]
    for cell in random.choices(touched, k=40):
        if not masks[cell] & (extra := 1 << random.randrange(size)):
            growth = 1 + 1 / masks[cell].bit_count()
            if growth <= fillings:
                masks[cell] |= extra
                fillings /= growth
    return replace(alone, candidates=tuple(masks))


def by_trying_all(puzzle):
    grids = map(bytes, product(*map(digits_of, puzzle.domains())))
    return [grid for grid in grids if meets(puzzle, grid)]


LARGER = [
    *((rule, size) for rule in SMALL for size in (4, 7) if fits(rule, size)),
    *((rule, 9) for rule in ONLY_NINE),
    (Outside("sandwich", "top", 1, 12), 9),
    (Outside("sandwich", "top", 1, 12), 10),
    (SpecialCage("r1c1 r1c2 r1c3 r1c4 r1c5", "lunchbox", 9), 9),
    (SpecialCage("r1c1 r1c2 r1c3 r1c4", "equality"), 9),
    (SpecialCage("r1c1 r1c2 r1c3", "digital-root", 3), 9),
    (Arrow("r1c1 r1c2", [f"r2c{column}" for column in range(1, 13)]), 12),
    (Cage([f"r1c{column}" for column in range(1, 8)], 60), 16),
]


@pytest.mark.parametrize(("rule", "size"), LARGER, ids=lambda each: str(each)[:40])
def test_without_houses(rule, size):
    puzzle = near_a_solution(rule, size, Random(repr((rule, size))), fillings=40)
    expected = by_trying_all(puzzle)
    assert sorted(search(puzzle).solutions) == expected
    for encoding in ("optimized", "optimized:graph", "optimized:totalizer"):
        assert solved_by(puzzle, encoding) == expected, encoding
    assert solved_by(puzzle, "alldiff", "cpsat") == expected


@every_clue
def test_beginnings_with_one_gist_end_alike(rule):
    conditions = [
        each for each in rule.conditions(Geometry.square(4)) if each.gist and len(each.cells) <= 7
    ]
    for cells, accepts, gist, *_ in conditions[:4]:
        for length in range(1, len(cells)):
            endings = list(product(range(1, 5), repeat=len(cells) - length))
            futures = {None: [False] * len(endings)}
            for start in product(range(1, 5), repeat=length):
                future = [bool(accepts(start + ending)) for ending in endings]
                assert futures.setdefault(gist(start), future) == future, start


@every_clue
def test_dropping_a_span_drops_exactly_that_rule(rule):
    # These share cells, and so auxiliary variables, with most of the samples.
    others = Sum("r1c2 r2c3 r3c2", 7), Cage("r2c2 r2c3")
    puzzle = Puzzle.blank(4).with_rules(rule, *others)
    for dropped, kept in (3, others), (4, (rule, others[1])):
        encoded = find_encoder("extended").load().encode(puzzle)
        span = encoded.formula.rule_spans[dropped]
        del encoded.formula.clauses[span.start : span.stop]
        with LiveSolver(find_backend("cadical153").load(), encoded) as solver:
            found = sorted(solver.solutions(puzzle.givens))
        assert found == [g for g in small_sudokus() if all(each.holds(g, 4) for each in kept)]


def test_no_sum_leans_on_a_house_that_may_be_dropped():
    puzzle = Puzzle.blank(4).with_rules(Sum("r1c1 r1c4", 8))
    formula = find_encoder("extended").load().encode(puzzle).formula
    del formula.clauses[formula.rule_spans[0].start : formula.rule_spans[0].stop]
    with open_solver(find_backend("cadical153").load(), formula) as solver:
        assert solver.solve().model


SIX = bytes(map(int, "123456456123231564564231312645645312"))


@pytest.mark.parametrize("seed", range(25))
def test_implied_sums_lose_no_solution(seed):
    random = Random(seed)
    relabel = [0, *random.sample(range(1, 7), 6)]
    grid = bytes(relabel[digit] for digit in SIX)
    rules, start = [], 0
    while start < 36:
        cells = range(start, min(start + random.randint(1, 4), 36))
        names, digits = [cell_name(c, 6) for c in cells], [grid[c] for c in cells]
        if random.random() < 0.9:
            rules.append((Cage if len(set(digits)) == len(cells) else Sum)(names, sum(digits)))
        start = cells.stop
    rules += [Sum([cell_name(c, 6) for c in range(36) if grid[c] == d], 6 * d) for d in (5, 6)]
    puzzle = Puzzle.blank(6).with_rules(*rules)
    implied = implied_sums(lower(puzzle), puzzle.geometry)
    assert implied
    for linear in implied:
        assert sum(grid[cell] * weight for cell, weight in linear.terms().items()) == linear.total
    assert solved_by(puzzle, "optimized") == solved_by(puzzle, "extended:graph")


def test_diagonals_that_ask_too_much_together_are_refuted_without_search():
    starts = [
        ("r1c9", "down-left"),
        ("r1c8", "down-left"),
        ("r9c2", "up-right"),
        ("r9c3", "up-right"),
    ]
    puzzle = Puzzle.blank().with_rules(*(LittleKiller(*start, 50) for start in starts))
    formula = find_encoder("optimized").load().encode(puzzle).formula
    with open_solver(find_backend("cadical153").load(), formula) as solver:
        assert solver.solve(conflicts=10).core == ()


@every_clue
def test_estimates_are_of_the_right_order(rule):
    puzzle = Puzzle.blank(4).with_rules(rule)
    for name in ("extended", "extended:graph", "optimized", "order"):
        encoder = find_encoder(name).load()
        ratio = encoder.estimate(puzzle).clauses / encoder.encode(puzzle).formula.size().clauses
        assert 0.3 < ratio < 5, name


def test_a_sum_too_wide_for_cnf_goes_to_cp_sat():
    cells = [cell_name(cell, 9) for cell in range(18)]
    weights = [10**place for place in range(9)] + [-(10**place) for place in range(9)]
    result = satdoku.solve(Puzzle.blank().with_rules(Sum(cells, 333332334, weights)), any=True)
    assert (result.status, result.backend) == ("solved", "cpsat")


def test_no_leftovers_are_sought_in_a_huge_grid():
    cage = Cage([cell_name(cell, 144) for cell in range(143)], 143 * 72)
    puzzle = Puzzle.blank(144).with_rules(cage)
    assert implied_sums(lower(puzzle), puzzle.geometry) == []
