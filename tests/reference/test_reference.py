"""How much the reference solver deduces from the plain tests."""

import pytest

from satdoku import Puzzle
from satdoku.model.geometry import digits_of, parse_cell
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget, OutOfBudget
from satdoku.variants import Arrow, Cage, LittleKiller, Outside, Renban, Thermometer

ROW = [f"r1c{column}" for column in range(1, 10)]


def left_in(cell, rule, units=200_000):
    puzzle = Puzzle.blank().with_rules(rule)
    masks = puzzle.domains()
    assert Board(puzzle, Budget(units)).propagate(masks, range(81))
    return "".join(map(str, digits_of(masks[parse_cell(cell, 9)])))


@pytest.mark.parametrize(
    ("rule", "cell", "digits"),
    [
        (Cage(ROW[:2], 4), "r1c1", "13"),
        (Cage(ROW[:6], 22), "r1c6", "123457"),
        (Cage(ROW[:3], 8), "r1c9", "23456789"),
        (Cage(ROW[:3], 8), "r2c4", "123456789"),
        (Renban(ROW[:5]), "r1c9", "12346789"),
        (Thermometer(ROW[:7]), "r1c4", "456"),
        (Arrow("r1c1", "r2c2 r3c3 r4c4 r5c5"), "r1c1", "456789"),
        (Arrow("r1c1 r1c2", "r2c2 r3c3 r4c4"), "r1c1", "12"),
        (LittleKiller("r5c1", "down-right", 43), "r7c3", "789"),
        (Outside("skyscraper", "left", 1, 7), "r1c1", "123"),
    ],
)
def test_a_clue_narrows_a_blank_grid(rule, cell, digits):
    assert left_in(cell, rule) == digits


def test_a_long_condition_is_charged_to_the_budget():
    assert left_in("r1c1", Thermometer(ROW[:2]), units=3000) == "12345678"
    with pytest.raises(OutOfBudget):
        left_in("r1c1", Outside("sandwich", "left", 1, 20), units=3000)
