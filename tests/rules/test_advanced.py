"""Alternatives, machines and whole-grid rules: every solver must give the same solution set."""

import pickle
import re
from itertools import combinations, cycle, permutations, product
from random import Random

import pytest

import satdoku
from satdoku import InputError, Puzzle
from satdoku.engine.defaults import named_pair
from satdoku.engine.pipeline import solutions
from satdoku.formats.toml import reader as toml
from satdoku.formats.toml import write_toml
from satdoku.reference.search import search
from satdoku.rules.chaos import label_names
from satdoku.variants import (
    And,
    Cage,
    ChaosArrow,
    ChaosConstruction,
    ChaosCount,
    Columns,
    ConnectedValues,
    Diagonal,
    Doppelganger,
    FullRank,
    Geometry,
    Given,
    Nfa,
    NoRankTies,
    Or,
    Regex,
    Replicate,
    Rows,
    Sum,
    Thermometer,
)
from satdoku_encoders.lowering import machines, regions
from variant_samples import ADVANCED, SLANT, SMALL, solved_by

CNF, CP = ("optimized", "cadical153"), ("alldiff", "cpsat")
OTHERS = cycle(
    [
        *((name, "cadical153") for name in ("extended", "triad", "order", "log", "minimal:graph")),
        *(("native", "minicard"), ("boolean", "cpsat")),
    ]
)
FOUR = Puzzle.blank(4).with_givens({"r4c1": 2})
GRIDS = sorted(search(FOUR).solutions)
ON_FOUR = [
    Given("r1c1", [1, 4]),
    And([Given("r1c1", [1]), Cage("r2c2 r3c3", 5)]),
    Or([Diagonal("rising"), And([Given("r1c1", [1]), Or([Cage(SLANT), Sum(SLANT, 8)])])]),
    Replicate([Or([Thermometer("r2c2 r2c3"), Given("r2c2", [4])])], "r1c1 r3c2 r4c3", "r2c2"),
    Regex(SLANT, ".*(1[^1]|33)+.?"),
    Nfa(["r1c1", "r2c3 r3c2"], [(0, 1, 0), (0, 3, 0), (1, 1, 1), (1, 2, 1)], [1], breaks=[(0, 1)]),
    FullRank("left", 2, 4),
    FullRank("bottom", 3, 9, may_tie=True),
    NoRankTies(),
    ConnectedValues([1, 2, 3]),
    ConnectedValues([1, 3], 3, ["r1c1 r2c3 r1c2", "r3c2 r4c4"]),
]
LACKING = Geometry(4, 4, range(5), extras="a b c d w x y z")
DOPPELGANGER = Puzzle.blank(LACKING, rules=[Rows(), Columns(), Doppelganger("a b c d", "w x y z")])
DOPPELGANGER = DOPPELGANGER.with_givens({"r1c1": 0, "r1c2": 1, "r1c3": 2, "r1c4": 3, "r2c2": 0})
CHAOS = Puzzle.blank(Geometry(3, 3, extras=label_names(9)), rules=[Rows(), ChaosConstruction()])
CHAOS = CHAOS.with_givens({"r1c1": 1, "r1c2": 2, "r2c1": 2})
ON_CHAOS = [
    ChaosArrow("r2c2"),
    ChaosArrow("r1c2", ["r3c3 r2c3 r1c3", "r3c3 r3c2"], 1),
    ChaosCount("r3c3"),
    ChaosCount("r2c2", "r1c1 r2c2 r3c1 r1c2", 1),
]
SAMPLES = [*map(FOUR.with_rules, ON_FOUR), DOPPELGANGER, CHAOS, *map(CHAOS.with_rules, ON_CHAOS)]
every_sample = pytest.mark.parametrize("puzzle", SAMPLES, ids=lambda p: p.rules[-1].describe())


def agreed(puzzle, *pairs):
    found = sorted(search(puzzle).solutions)
    for pair in pairs or (CNF, CP, next(OTHERS)):
        assert solved_by(puzzle, *pair) == found, (puzzle.rules, pair)
    return found


def test_the_samples_cover_these_rules():
    assert {type(puzzle.rules[-1]) for puzzle in SAMPLES} == set(ADVANCED)


@pytest.mark.parametrize("rule", ON_FOUR, ids=lambda rule: rule.describe())
def test_on_a_sudoku(rule):
    expected = [grid for grid in GRIDS if rule.holds(grid, 4)]
    assert 0 < len(expected) < len(GRIDS)
    assert agreed(FOUR.with_rules(rule)) == expected


def test_every_rule_can_be_an_alternative():
    pairs = cycle([CNF, CNF, ("extended:graph", "cadical153"), CNF, CP])
    for one, other in zip(SMALL[::2], SMALL[::-2], strict=False):
        expected = [grid for grid in GRIDS if one.holds(grid, 4) or other.holds(grid, 4)]
        assert agreed(FOUR.with_rules(Or([one, other])), next(pairs)) == expected


def test_no_alternative_is_false_and_no_clue_is_true():
    assert agreed(FOUR.with_rules(Or([]))) == []
    assert agreed(FOUR.with_rules(Or([Given("r1c1", []), And([])]))) == GRIDS


def test_a_copy_within_a_copy_moves_twice():
    inner = Replicate([Given("r1c1", [1, 2])], "r1c1 r1c2")
    expected = [grid for grid in GRIDS if {grid[1], grid[2], grid[8], grid[9]} == {1, 2}]
    assert agreed(FOUR.with_rules(Replicate([inner], "r1c2 r3c1")), CNF) == expected


def random_pattern(random, depth=3):
    if not depth or random.random() < 0.2:
        return random.choice(["0", "1", "2", ".", "[01]", "[^1]", "[1-2]", "()"])
    one, other = random_pattern(random, depth - 1), random_pattern(random, depth - 1)
    quantifier = random.choice(["*", "+", "?", "{2}", "{1,}", "{0,2}"])
    return random.choice([one + other, one + other, f"({one}|{other})", f"({one}){quantifier}"])


@pytest.mark.parametrize("widest", [0, 1000], ids=["nondeterministic", "deterministic"])
def test_patterns_mean_what_they_do_in_python(widest, monkeypatch):
    monkeypatch.setattr(machines, "_WIDEST_DETERMINISTIC", widest)
    random, line = Random(widest), Geometry(1, 3, range(3))
    for pattern in (random_pattern(random) for _ in range(60)):
        words = map("".join, product("012", repeat=3))
        expected = [bytes(int(d) + 1 for d in w) for w in words if re.fullmatch(pattern, w)]
        assert agreed(Puzzle.blank(line, rules=[Regex("r1c1 r1c2 r1c3", pattern)]), CNF) == expected


def test_a_pattern_with_a_huge_deterministic_machine_is_solved():
    cells = [f"r{row}c{column}" for row in range(1, 7) for column in range(1, 10)]
    puzzle = Puzzle.blank().with_rules(Regex(cells, ".*1.{24}1.*"))
    grid = next(solutions(puzzle, named_pair(*CNF)))
    assert re.fullmatch(".*1.{24}1.*", "".join(map(str, grid[:54])))


def test_doppelgangers_by_their_definition():
    def lacks(house):
        return min({1, 2, 3, 4} - set(house))

    grids, expected = [((0, 1, 2, 3),)], []
    for places in [1], [2, 3], [2, 3]:
        choices = [row for row in permutations(range(5), 4) if 0 in [row[at] for at in places]]
        grids = [
            (*rows, row)
            for rows in grids
            for row in choices
            if not any(a == b for above in rows for a, b in zip(above, row, strict=True))
        ]
    for rows in grids:
        across, down = list(map(lacks, rows)), list(map(lacks, zip(*rows, strict=True)))
        at_zeros = all(across[at] != down[row.index(0)] for at, row in enumerate(rows))
        if at_zeros and len(set(across)) == len(set(down)) == 4:
            expected.append(bytes(d + 1 for part in (*rows, across, down) for d in part))
    assert expected
    assert agreed(DOPPELGANGER) == sorted(expected)


@pytest.mark.parametrize("paired", [0, 100], ids=["by-labels", "by-pairs"])
@pytest.mark.parametrize(("rows", "columns", "size", "tilings"), [(3, 3, 3, 10), (4, 4, 4, 117)])
def test_chaos_has_one_solution_for_each_tiling(rows, columns, size, tilings, paired, monkeypatch):
    monkeypatch.setattr(regions, "_MOST_CELLS_PAIRED", paired)
    count = rows * columns
    geometry = Geometry(rows, columns, range(count), extras=label_names(count))
    givens = bytes(range(1, count + 1)) + bytes(count)
    assert len(agreed(Puzzle(geometry, givens, [ChaosConstruction(size)]), CNF)) == tilings


@pytest.mark.parametrize("paired", [0, 100], ids=["by-labels", "by-pairs"])
def test_chaos_and_its_clues(paired, monkeypatch):
    monkeypatch.setattr(regions, "_MOST_CELLS_PAIRED", paired)
    everything = agreed(CHAOS)
    for grid in everything:
        assert all(
            grid[a] != grid[b] or grid[9 + a] != grid[9 + b] for a, b in combinations(range(9), 2)
        )
    for rule in ON_CHAOS:
        expected = [grid for grid in everything if rule.holds(grid, CHAOS.geometry)]
        assert 0 < len(expected) < len(everything)
        assert agreed(CHAOS.with_rules(rule), CNF, next(OTHERS)) == expected


@pytest.mark.parametrize("rule", ON_FOUR, ids=lambda rule: rule.describe())
def test_a_rule_is_stored_whole(rule):
    puzzle = FOUR.with_rules(rule)
    assert toml.read(write_toml(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_each_rule_has_a_picture_of_its_own():
    pictures = {satdoku.render(FOUR.with_rules(rule)) for rule in ON_FOUR}
    assert len(pictures | {satdoku.render(FOUR)}) == len(ON_FOUR) + 1
    assert not any("Not drawn" in picture for picture in pictures)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Or("r1c1"), "not a list of rules"),
        (lambda: Or([Cage("r1c1 r5c5")]), "r5c5 is outside"),
        (lambda: Given("r1c1", [5]), "outside 1-4"),
        (lambda: Replicate([Cage("r1c1 r1c2")], "r1c4"), "copy of r1c2 falls outside"),
        (lambda: Replicate([Diagonal("rising")], "r1c2"), "cannot be moved"),
        (lambda: Regex(SLANT, "(1|2"), "character 5 .* still open"),
        (lambda: Regex(SLANT, "15"), "5 is outside 1-4"),
        (lambda: Regex(SLANT, "((.{99}){99}){99}"), "more than 4,096 states"),
        (lambda: Regex(SLANT, "(" * 2000), "nests more than"),
        (lambda: Nfa([SLANT], [(0, 1)], [0]), r"\[state, digit, next state\]"),
        (lambda: FullRank("left", 5, 1), "outside the 4x4 grid"),
        (lambda: ConnectedValues([]), "names no digit"),
        (lambda: Doppelganger("", ""), "values from 0"),
        (ChaosConstruction, "CC1 to CC16"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        FOUR.with_rules(make())


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nest at most"):
        toml.read("satdoku = 2\n" + "rules = [{ type = 'or', " * 40 + "rules = []" + "}]" * 40)
