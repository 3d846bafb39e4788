"""What every built-in rule knows of itself."""

from dataclasses import fields, replace

import pytest

from rules.test_advanced import SAMPLES
from satdoku import InputError, Puzzle, diagnose
from satdoku.display.svg.canvas import draw
from satdoku.display.svg.picture import decorations
from satdoku.reference.search import search
from satdoku.variants import RULES, Boxes, Columns, Rows
from variant_samples import ONLY_NINE, OWN, SMALL

FOUR = Puzzle.blank(4)
GRIDS = search(FOUR).solutions
PUZZLES = [*map(FOUR.with_rules, SMALL), *SAMPLES, *map(Puzzle.blank().with_rules, ONLY_NINE)]
PUZZLES += [Puzzle.blank(4, rules=[rule]) for rule in OWN]
PUZZLES += [Puzzle.blank(4, rules=[house]) for house in (Rows(), Columns(), Boxes(2, 2))]
WHOLE_GRID = {"rows", "columns", "boxes", "jigsaw", "diagonal", "box-pattern", "anti-move"}
WHOLE_GRID |= {"no-dots", "flatmates", "band-squares", "set-squares", "no-rank-ties"}
WHOLE_GRID |= {"connected-values", "chaos-construction", "layer"}
# The numbers that are not written in the grid as a clue's own.
SETTINGS = {"rows", "columns", "size", "line", "gap", "lockout", "modulus", "offset"}


def samples(kind):
    return [puzzle for puzzle in PUZZLES if type(puzzle.rules[-1]) is kind]


def number_of(rule):
    numbers = (each.name for each in fields(rule) if type(getattr(rule, each.name)) is int)
    return next((name for name in numbers if name not in SETTINGS), None)


@pytest.mark.parametrize("kind", RULES, ids=lambda kind: kind.name)
def test_a_rule_has_a_place_a_meaning_and_a_drawing(kind):
    assert samples(kind)
    for puzzle in samples(kind):
        rule, geometry = puzzle.rules[-1], puzzle.geometry
        place, meaning = set(rule.at(geometry)), rule.meaning(geometry)
        assert place <= set(geometry.cells)
        assert place or kind.name in WHOLE_GRID
        assert meaning.endswith(".")
        assert kind.summary().endswith(".")
        decorations(puzzle)
        assert kind in draw.registry


@pytest.mark.parametrize(
    "rule", [each.rules[-1] for each in PUZZLES if number_of(each.rules[-1])], ids=lambda r: r.name
)
def test_a_spoilt_number_is_offered_back(rule):
    field = number_of(rule)
    right = getattr(rule, field)
    for grid in (grid for grid in GRIDS if rule.holds(grid, 4)):
        for wrong in right + 1, right - 1, right + 2:
            try:
                spoilt = Puzzle(FOUR.geometry, grid, (*FOUR.rules, replace(rule, **{field: wrong})))
            except InputError:
                continue
            if not spoilt.rules[-1].holds(grid, 4):
                repairs = diagnose(spoilt).clue_repairs
                assert rule in [each.puzzle.rules[-1] for each in repairs]
                return
    assert not any(rule.holds(grid, 4) for grid in GRIDS)
