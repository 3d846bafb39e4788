"""A statement of the ordinary rules is understood, and no near miss is."""

import pytest

from satdoku import Puzzle
from satdoku.formats.drawn.ordinary import states_ordinary_rules
from satdoku.variants import latin_square


@pytest.mark.parametrize(
    "prose",
    [
        "Normal sudoku rules apply.",
        "STANDARD 9x9 SUDOKU RULES",
        "Place the digits 1-9 once each in every row, column and 3x3 box.",
        "Fill the grid with the digits 1 to 9 so that each row, column,\nand box holds each digit.",
        "1. Classic rules.\n2. Digits may not repeat in a row, column or box.",
    ],
)
def test_the_ordinary_rules(prose):
    assert states_ordinary_rules(prose, Puzzle.blank(9))
    assert not states_ordinary_rules(prose, latin_square(9))


@pytest.mark.parametrize(
    "prose",
    [
        "Normal sudoku rules do not apply.",
        "Normal sudoku rules apply?",
        "Normal killer sudoku rules apply.",
        "Normal sudoku rules apply. The corners are odd.",
        "Normal sudoku rules apply, except in row 1.",
        "Normal 6x6 sudoku rules apply.",
        "Place the digits 0-8 once each in every row, column and box.",
        "Digits may repeat in a row, column or box.",
        "Each row, column, diagonal and box holds 1-9 once.",
    ],
)
def test_a_near_miss(prose):
    assert not states_ordinary_rules(prose, Puzzle.blank(9))
