"""Every rule on odd shapes and values: whole solution sets against trying every filling."""

from dataclasses import replace
from itertools import cycle, product
from random import Random

import pytest

from satdoku import InputError, Puzzle
from satdoku.model.geometry import digits_of, mask_of
from satdoku.reference.search import search
from satdoku.variants import (
    Arrow,
    Boxes,
    Cage,
    Columns,
    Contains,
    Flatmates,
    Geometry,
    Jigsaw,
    LittleKiller,
    Outside,
    Rows,
    SpecialCage,
    Sum,
    Thermometer,
)
from variant_samples import SMALL, solved_by

SHAPES = {
    "from-zero": Geometry(4, 4, range(4)),
    "oblong": Geometry(4, 5, range(2, 7), extras="x"),
    "many-values": Geometry(4, 4, range(12)),
    "holes": Geometry(5, 4, range(5), holes="r5c1 r5c4 r3c1", extras="x y"),
}
ON_SHAPES = [
    Cage("r2c2", 0),
    Cage("r1c1 r2c2 x", 9),
    Thermometer("x r1c1 y"),
    Arrow("r1c1 r1c2", "r2c2 r2c3"),
    SpecialCage("r2c2", "digital-root", 9),
    LittleKiller("r1c3", "down-right", 0),
    Outside("x-sum", "left", 2, 0),
    Outside("hidden-skyscraper", "left", 2, 0),
    Outside("numbered-room", "top", 2, 0),
    Outside("sandwich", "left", 2, 4),
    Contains("r1c1 r2c2 r3c3", [0], exact=True),
    Jigsaw("aab. abb. .... c..c .dd."),
]
CNF = [
    *("minimal", "efficient", "extended", "optimized", "linked", "triad", "order", "log"),
    *("extended:product:totalizer", "optimized:graph"),
]
PAIRS = [(name, "cadical153") for name in CNF] + [("native", "minicard"), ("counted", "minicard")]
CP_PAIRS = [(name, "cpsat") for name in ("alldiff", "channel", "boolean")]


def by_trying_all(puzzle):
    """Straight from the conditions on values, so that no renumbering is shared with a solver."""
    geometry, lowest = puzzle.geometry, puzzle.geometry.values[0]
    groups = [group for rule in puzzle.rules for group in rule.groups(geometry)]
    conditions = [each for rule in puzzle.rules for each in rule.conditions(geometry)]
    return [
        bytes(grid)
        for grid in product(*map(digits_of, puzzle.domains()))
        if all(each.accepts([lowest + grid[at] - 1 for at in each.cells]) for each in conditions)
        and all(len({grid[at] for at in group}) == len(group) for group in groups)
    ]


def narrowed(blank, most, random):
    """With at most so many fillings, around a solution if there is one."""
    geometry = blank.geometry
    hinted = [mask_of(random.sample(geometry.digits, 3)) for _ in geometry.cells]
    tries = (search(each, 1, 50_000) for each in (replace(blank, candidates=tuple(hinted)), blank))
    grid = next((each.solutions[0] for each in tries if each.solutions), [1] * len(hinted))
    parts = [each.cells for rule in blank.rules for each in rule.conditions(geometry)]
    parts += [group for rule in blank.rules for group in rule.groups(geometry)]
    involved = sorted(set().union(*parts))
    allowed, fillings = [{digit} for digit in grid], 1
    for cell in random.sample(involved, len(involved)) * geometry.digit_count:
        wider = allowed[cell] | {random.choice(geometry.digits)}
        if (more := fillings // len(allowed[cell]) * len(wider)) <= most:
            allowed[cell], fillings = wider, more
    return replace(blank, candidates=tuple(map(mask_of, allowed)))


def blanks(geometry):
    for rule in [*SMALL, *ON_SHAPES]:
        try:
            yield Puzzle.blank(geometry, rules=[rule])
        except InputError as refusal:
            assert rule.describe() in str(refusal)


def require_agreement(puzzle, pairs):
    expected = by_trying_all(puzzle)
    assert sorted(search(puzzle).solutions) == expected, puzzle.rules
    for pair in pairs:
        assert solved_by(puzzle, *pair) == expected, (puzzle.rules, pair)
    return expected


@pytest.mark.parametrize("name", SHAPES)
def test_every_rule_on_every_shape(name):
    random, pairs, solvable = Random(name), cycle(PAIRS), 0
    for blank in blanks(SHAPES[name]):
        chosen = [next(pairs), next(pairs)]
        solvable += bool(require_agreement(narrowed(blank, 200, random), chosen))
    assert solvable > 40


def test_every_rule_as_a_cp_model():
    random, pairs = Random(0), cycle(CP_PAIRS)
    for blank in blanks(SHAPES["holes"]):
        require_agreement(narrowed(blank, 6, random), [next(pairs)])


HOUSES = [
    Puzzle.blank(Geometry(2, 3)),
    Puzzle.blank(Geometry(1, 1, 2, extras="x")),
    Puzzle.blank(Geometry(2, 2, range(3))),
    Puzzle.blank(Geometry(3, 3, holes="r2c2")).with_givens({"r1c1": 2}),
    Puzzle(Geometry(2, 4), bytes([1, 2, 0, 0, 0, 0, 0, 0]), [Rows(), Columns(), Boxes(2, 2)]),
    Puzzle.blank(Geometry(1, 3, 2), rules=()),
    Puzzle.blank(Geometry(2, 1, 9, extras="x"), rules=[Flatmates(), Sum("r1c1 r2c1 x", 7)]),
    Puzzle.blank(Geometry(4, 4, range(4), extras="x"))
    .with_givens(
        {f"r{at // 4 + 1}c{at % 4 + 1}": int(value) for at, value in enumerate("0123230110")}
    )
    .with_rules(Sum("r3c3 r4c1 x", 7), Cage("r4c1 r4c2", 5)),
]


@pytest.mark.parametrize("puzzle", HOUSES, ids=lambda puzzle: puzzle.geometry.describe())
def test_houses_in_every_encoding(puzzle):
    assert require_agreement(puzzle, PAIRS + CP_PAIRS)


def test_what_sums_imply_with_houses_counts_in_values():
    geometry = Geometry(4, 4, range(4))
    cages = Cage("r1c1 r1c2 r1c3", 3), Sum("r2c1 r3c2 r4c3", 7), Sum("r2c2 r3c3 r4c4", 3)
    puzzle = Puzzle.blank(geometry).with_rules(*cages)
    expected = [
        grid
        for grid in sorted(search(Puzzle.blank(4)).solutions)
        if all(sum(grid[at] - 1 for at in cage.at(geometry)) == cage.total for cage in cages)
    ]
    assert expected
    assert solved_by(puzzle, "optimized") == expected
