"""Geometry, on a grid whose rows, columns and digits all differ, so that none passes for another."""

import pickle

import pytest

from satdoku import InputError, Puzzle
from satdoku.plugins import Geometry
from satdoku.variants import BandSquares, Cage, Extreme, LittleKiller, NoDots, Outside

#  0  1  2  3
#  4  5  6  7
#  8  9 10 11
OBLONG = Geometry(rows=3, columns=4, values=5)


def test_cells_digits_and_lines():
    assert (OBLONG.cells, OBLONG.digits, OBLONG.full_mask) == (range(12), range(1, 6), 0b11111)
    assert (OBLONG.row(1), OBLONG.column(3)) == ((4, 5, 6, 7), (3, 7, 11))
    assert OBLONG.block(1, 1, 2, 3) == (5, 6, 7, 9, 10, 11)
    assert [OBLONG.neighbours(cell) for cell in (3, 5, 8)] == [[2, 7], [1, 4, 6, 9], [4, 9]]


def test_names():
    assert OBLONG.name(7) == "r2c4"
    assert OBLONG.parse_all(map(OBLONG.name, OBLONG.cells)) == tuple(OBLONG.cells)
    with pytest.raises(InputError, match="r4c1 is outside the 3x4 grid"):
        OBLONG.parse("r4c1")


def test_a_puzzle_has_the_square_of_its_size():
    geometry = Puzzle.blank(6).geometry
    assert geometry is Geometry.square(6)
    assert pickle.loads(pickle.dumps(geometry)) == Geometry(6, 6, 6)
    assert geometry.side == 6


def test_built_in_rules_ask_for_what_they_mean():
    assert Outside("sandwich", "bottom", 4, 0).at(OBLONG) == (11, 7, 3)
    assert LittleKiller("r1c3", "down-right", 3).at(OBLONG) == (2, 7)
    assert Extreme("r3c4", "minimum").neighbours(OBLONG) == [7, 10]
    assert len(NoDots("sum", [5]).pairs(OBLONG)) == 17
    assert len(BandSquares().squares(OBLONG)) == 6
    Cage("r1c1 r1c2 r1c3 r1c4 r2c1").validate(OBLONG)
