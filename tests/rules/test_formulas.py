"""A formula means what it does in Python, to the check and to every solver alike."""

import json
import pickle
from random import Random

import pytest

import satdoku
from rules.formula_oracle import random_formula, satisfying, sudokus
from satdoku import InputError, Puzzle, UsageError
from satdoku.formats.toml import write_toml
from satdoku.formats.toml.reader import read
from satdoku.reference.search import search
from satdoku.variants import (
    Arrow,
    Cage,
    Formula,
    Geometry,
    Jigsaw,
    Or,
    Replicate,
    Thermometer,
    latin_square,
    samurai,
)
from satdoku_encoders.lowering.dispatch import lower
from support import CORPUS
from variant_samples import solved_by

FOUR = Puzzle.blank(4)
TRICKY = [
    "(r1c1 - r3c3) // 2 == -1 and (r1c2 - r4c4) % -3 == -1",
    "r1c1 // (r2c3 - 2) > 0",
    "not r1c1 % (r2c3 - r3c2)",
    "r2c3 == 2 or r1c1 // (r2c3 - 2) < 9",
    "any(8 // (c - 2) == 8 for c in [r1c1, r2c3, r3c2])",
    "any([8 // (c - 2) == 8 for c in [r1c1, r2c3, r3c2]])",
    "not all(8 // (c - 2) < 0 for c in [r1c1, r2c3])",
    "rows[1][r1c1] == 4",
    "rows[r1c1 - 3][-r2c3] != 2",
    "[c for c in rows[0] if c > r4c4][1] == 4",
    "min(c for c in [r1c1, r2c3] if c > r3c2) > 0",
    "sum(rows[0][:r1c1]) == 6",
    "(r1c1 - 1 or r2c3) + (r3c2 - 2 and r4c4) == 4",
    "1000 * r1c1 + 100 * r2c3 + 10 * r3c2 + r4c4 < 1000 * r4c1 + 100 * r1c4 + 11 * r2c2",
    "(1000 * r1c1 + 100 * r2c3 + 10 * r3c2 + r4c4) % 7 == 0",
    "(50 * sum(rows[0][:3]) + 51 * sum(columns[3][1:]) == 757) != (r1c1 < 3)",
    "(10 * r1c1 + r2c3) * (r3c2 * 10 - r4c4 + 1) % 5 == r1c2",
    "distinct([r1c1, r2c3, r3c2]) and 7 == r1c1 + r2c3 + r3c2",
    "not distinct([r1c1, r2c3, r3c2])",
    "distinct([r1c1, r1c1]) or distinct(grid[:5]) or r1c1 == 1",
    "r1c1 - 1 and 0 and all(c for c in range(9))",
]


def require_pythons_solutions(text, offset=0, pairs=(("linked",),)):
    geometry = Geometry(4, 4, range(1 + offset, 5 + offset))
    puzzle, expected = Puzzle.blank(geometry).with_rules(Formula(text)), satisfying(text, offset)
    assert [grid for grid in sudokus() if puzzle.rules[-1].holds(grid, geometry)] == expected, text
    for pair in pairs:
        assert solved_by(puzzle, *pair) == expected, text
    return puzzle, expected


@pytest.mark.parametrize("text", TRICKY)
def test_the_corners_of_the_language(text):
    puzzle, expected = require_pythons_solutions(text)
    few = puzzle.with_givens({"r2c1": 1, "r2c2": 3, "r4c3": 2})
    expected = [grid for grid in expected if (grid[4], grid[5], grid[14]) == (1, 3, 2)]
    assert solved_by(few, "alldiff", "cpsat") == sorted(search(few).solutions) == expected


def test_random_formulas():
    counts = set()
    for random in map(Random, range(60)):
        text, offset = random_formula(random), random.choice((0, 0, -1, 2))
        encoding = random.choice(["linked", "extended", "optimized:graph", "order"])
        counts.add(len(require_pythons_solutions(text, offset, [(encoding,)])[1]))
    assert len(counts) > 20


@pytest.mark.corpus
def test_the_counts_that_brute_force_gave():
    for name, count in json.loads((CORPUS / "formulas" / "counts.json").read_text()).items():
        (puzzle,) = satdoku.read(CORPUS / "formulas" / name)
        assert len(solved_by(puzzle, "linked")) == count, name
        # CP-SAT starts afresh for each solution.
        assert count > 40 or len(solved_by(puzzle, "alldiff", "cpsat")) == count, name


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("r1c1 + r2c2 = 9", "="),
        ("r1c1 / 2 == 1", "/"),
        ("9 ** 9 ** 9", "**"),
        ("__import__(r1c1)", "__import__"),
        ("r1c1.real", ".real"),
        ("r1c1 == 'a'", "'"),
        ("r1c1 ≤ 3", "≤"),
        ("2r1c1 > 3", "2r1c1"),
        ("r1c1 > 1.5", "1.5"),
        ("(lambda: 1)()", "(lambda: 1)()"),
        ("r1c1 is r1c2", "r1c1 is r1c2"),
        ("max(r1c1, key=abs)", "="),
        ("sum(*grid)", "*grid"),
        ("(x := 1)", "x := 1"),
        ("None", "None"),
        ("sum(r1c1, r1c2) > 2", "sum(r1c1, r1c2)"),
        ("sum(grid > 2", "("),
        ("r1c1 +", ""),
        ("  # why\n  r1c1 + r5c1 > 2", "r5c1"),
        ("1 or gird", "gird"),
        ("sum(cells) > 2", "cells"),
        ("r1c1 < 10000000000", "10000000000"),
        ("[c > 1 for c in grid]", "[c > 1 for c in grid]"),
        ("1 + sum(rows) > 1", "sum(rows)"),
        ("row(r1c1 + 1) == 1", "row(r1c1 + 1)"),
        ("rows[0] == (1, 2, 3, 4)", "rows[0] == (1, 2, 3, 4)"),
        ("all(a < b for a, b in grid)", "a, b"),
        ("r1c1[0]", "r1c1[0]"),
        ("len(grid[::r1c1])", "grid[::r1c1]"),
        ("len(grid[1:2, 3])", "1:2"),
        ("len(ray(r1c1, 0, 0))", "ray(r1c1, 0, 0)"),
        ("sum(range(1000000000))", "range(1000000000)"),
        ("len([0] * 1000000000)", "[0] * 1000000000"),
        ("r1c1 * 1000000000 * 1000000000 > 0", "r1c1 * 1000000000 * 1000000000"),
    ],
)
def test_a_mistake_is_shown_in_its_place(text, place):
    with pytest.raises(InputError) as error:
        FOUR.with_rules(Formula(text))
    assert f"»{place[:24]}«" in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "1 + " * 1000 + "1",
        "-" * 3000 + "1",
        "(" * 1500 + "1" + ")" * 1500,
        "1+" * 101 + "1",
        "sum(1 " + "for a in [1] " * 200 + ")",
        "[[[0] * 500] * 500] * 500 == []",
        "",
        "sum([sum(grid * 1000)] * 10000)",
        "any(a == a for a in [r1c1] " + f"for a in {'[' * 50}a{']' * 50} " * 30 + ")",
    ],
    ids=range(9),
)
def test_a_formula_past_a_limit_is_refused(text):
    with pytest.raises(InputError):
        FOUR.with_rules(Formula(text))


def test_the_limit_is_on_all_of_a_puzzles_formulas():
    long = Formula("len(range(75000)) > r1c1")
    FOUR.with_rules(long, long)
    for rules in [long] * 3, [Or([long] * 3)], [Replicate([long], "r1c1 r1c2 r1c3")]:
        with pytest.raises(InputError, match="steps"):
            FOUR.with_rules(*rules)
    with pytest.raises(InputError, match="steps"):
        FOUR.with_rules(Formula(long.expression, each="cell"))


def test_a_list_that_repeats_itself_is_not_spelt_out():
    rule = Formula("all(len(x) > r1c1 for x in [[[[0] * 600] * 600] * 4])")
    assert [rule.holds(bytes([digit] * 16), 4) for digit in (3, 4)] == [True, False]


def test_the_deepest_formula_does_not_exhaust_the_stack():
    require_pythons_solutions(
        "r1c1 + r2c3 + r3c2 < " + "abs(" * 95 + "r1c2 - r4c4 - r3c3" + ")" * 95
    )


def test_what_is_too_large_to_encode_is_an_error_of_that_puzzle_alone():
    quotient = Formula(
        "(1000 * r1c1 + 100 * r1c2 + 10 * r1c3 + r1c4) // (100 * r2c1 + 10 * r2c2 + r2c3) == 7"
    )
    large = Puzzle.blank(9).with_rules(quotient)
    refused, solved = satdoku.check_many([large, FOUR], jobs=1)
    assert ("too large" in refused.error, solved.status) == (True, "multiple")
    with pytest.raises(UsageError, match="too large"):
        lower(
            Puzzle.blank(9).with_rules(
                Or([Formula("prod(rows[0][:5]) > r9c9 * r8c8 * r7c7")] * 200)
            )
        )


def test_long_numbers_go_to_a_solver_that_can_take_them():
    one, other = (" + ".join(f"{10**at} * r{row}c{8 - at}" for at in range(8)) for row in (1, 4))
    rows = satdoku.solve(Puzzle.blank(9).with_rules(Formula(f"{one} > 7 * ({other})")), any=True)
    first, fourth = (int("".join(map(str, rows.solution[at][:8]))) for at in (0, 3))
    assert first > 7 * fourth


def test_common_shapes_become_the_primitives_of_the_catalog():
    line = "r1c1 r2c2 r3c3"
    cage = Formula("distinct(cells) and sum(cells) == 7", [line])
    arrow = Formula("cells[0] == sum(cells[1:])", [line])
    *_, ours, theirs = lower(FOUR.with_rules(cage, Cage(line, 7)))
    assert [list(p.cells) for p in ours] == [list(p.cells) for p in theirs]
    assert (ours[1].total, ours[1].weights, ours[1].distinct) == (7, (), True)
    *_, (ours,), (theirs,) = lower(FOUR.with_rules(arrow, Arrow("r1c1", "r2c2 r3c3")))
    assert (ours.terms(), ours.total) == (theirs.terms(), theirs.total)
    rising = Formula("all(a < b for a, b in pairwise(cells))", [line])
    *_, ours, theirs = lower(FOUR.with_rules(rising, Thermometer(line)))
    assert [(type(p), *p[:2]) for p in ours] == [(type(p), *p[:2]) for p in theirs]


@pytest.mark.parametrize(
    ("each", "count", "second"),
    [
        ("cell", 16, "r1c2"),
        ("pair", 24, "r1c1 r2c1"),
        ("square", 9, "r1c2 r1c3 r2c2 r2c3"),
        ("row", 4, "r2c1 r2c2 r2c3 r2c4"),
        ("column", 4, "r1c2 r2c2 r3c2 r4c2"),
        ("box", 4, "r1c3 r1c4 r2c3 r2c4"),
    ],
)
def test_each_group_is_a_clue(each, count, second):
    clues = Formula("cells[0] > 1", each).single_clues(FOUR.geometry)
    assert (len(clues), clues[1]) == (count, Formula("cells[0] > 1", [second]))


def test_boxes_and_rows_are_the_puzzles_own():
    def second(puzzle, each):
        puzzle = pickle.loads(pickle.dumps(puzzle.with_rules(Formula("cells[0] > 1", each))))
        geometry = pickle.loads(pickle.dumps(puzzle.geometry))
        assert read(write_toml(puzzle)) == puzzle
        return puzzle.rules[-1].single_clues(geometry)[1].each[0]

    assert second(Puzzle.blank(6, "3x2"), "box")[:3] == ("r1c3", "r1c4", "r2c3")
    jigsaw = latin_square(4).with_rules(Jigsaw("aaab acbb ccdb cddd"))
    assert second(jigsaw, "box") == ("r1c4", "r2c3", "r2c4", "r3c4")
    assert len(second(samurai(), "row")) == 9
    with pytest.raises(InputError, match="no boxes"):
        latin_square(4).with_rules(Formula("box(r1c1) == r1c1"))


@pytest.mark.parametrize("rules", [(), [Jigsaw("aaaa bbbb cccc dddd")]])
def test_triads_leave_a_formula_its_boxes(rules):
    puzzle = FOUR.with_rules(*rules, Formula("boxes[0][2] < boxes[1][0]"))
    grids = solved_by(FOUR.with_rules(*rules), "linked")
    assert solved_by(puzzle, "triad") == [g for g in grids if g[4] < g[2]] != []


def test_formulas_as_alternatives_and_as_copies():
    one, other = (
        "prod(rows[0][:3]) == 2 * r4c4",
        "distinct([r1c1, r2c3, r3c2]) and r1c1 + r2c3 == 3",
    )
    either = Or([Formula(one), Formula(other)])
    assert solved_by(FOUR.with_rules(either), "linked") == satisfying(f"{one} or {other}")
    copies = Replicate([Formula("r1c1 < cell + R1C2", ["r2c1"])], "r1c1 r3c3")
    expected = satisfying("r1c1 < r2c1 + r1c2 and r3c3 < r4c3 + r3c4")
    assert solved_by(FOUR.with_rules(copies), "linked") == expected


def test_diagnose_and_explain_name_the_group():
    groups = ["r1c1 r1c2", "r2c3 r2c4", "r4c1 r4c2"]
    puzzle = FOUR.with_rules(Formula("sum(cells) == 3", groups))
    conflict = satdoku.diagnose(puzzle.with_givens({"r2c3": 4})).conflict
    assert sorted(conflict) == ["r2c3", "the formula `sum(cells) == 3` at r2c3 r2c4"]
    assert "at r1c1 r1c2, so" in satdoku.explain(puzzle).steps[0].sentence
