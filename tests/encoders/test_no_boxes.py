from itertools import permutations, product

import pytest

import satdoku
from satdoku import Puzzle
from satdoku.contracts.registry import all_encoders
from variant_samples import solved_by

NEED_BOXES = ["triad", "counted"]
BACKENDS = {"cnf": "minisat22", "native": "minicard", "cp": "cpsat"}


def all_squares(size):
    squares, rows = [()], list(permutations(range(1, size + 1)))
    for _ in range(size):
        squares = [
            (*square, *row)
            for square, row in product(squares, rows)
            if all(digit not in square[at::size] for at, digit in enumerate(row))
        ]
    return sorted(map(bytes, squares))


@pytest.mark.parametrize(
    "encoder", [e for e in all_encoders() if e.name not in NEED_BOXES], ids=lambda each: each.name
)
def test_the_solutions_are_the_latin_squares(encoder):
    # CP-SAT starts afresh for each solution.
    for size in range(1, 4 if encoder.kind == "cp" else 5):
        found = solved_by(Puzzle.blank(size, "none"), encoder.name, BACKENDS[encoder.kind])
        assert found == all_squares(size)


@pytest.mark.parametrize("encoding", NEED_BOXES)
def test_an_encoding_of_boxes_refuses(encoding):
    with pytest.raises(satdoku.UsageError, match=f"{encoding} needs boxes"):
        satdoku.encode(Puzzle.blank(4, "none"), encoding=encoding, format="text")


def test_minimal_lets_a_cell_s_digits_alone():
    assert f"p cnf 125 {25 + 2 * 25 * 10}\n" in satdoku.encode(
        Puzzle.blank(5, "none"), encoding="minimal"
    )
