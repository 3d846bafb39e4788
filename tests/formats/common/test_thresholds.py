"""Files as people have them, on either side of a guess."""

import json

import pytest

from formats.spellings import doubts, line, outcomes, read, rows_of, sample, solved

CELLS = sample()
P, SOLUTION = line(CELLS), line(solved())


def mistyped(slips):
    wrong = [at for at, cell in enumerate(CELLS) if cell][:slips]
    return line([cell % 9 + 1 if at in wrong else cell for at, cell in enumerate(solved())])


# A file that holds just the puzzle, and one like it that holds more.
SIDES = {
    "a seed, or cells": (f"Seed 18446744073709551615\n{P}", f"Seed {P[:30]}\n{P}"),
    "a name, or packed data": (f"The inst25x25_v2_final\n{P}", f"The a1b2c3d4e5f6g7h8i9\n{P}"),
    "an id, or cells": (f"1738577472130000123 {P}", f"{P[:36]} {P}"),
    "a word, or a hash that lost its puzzle": (f"{P}\nfaded", f"{P}\n3fa9c1d"),
    "a lost accent, or damage": (f"R\ufffdtsel\n{P}", "\ufffd" * 6 + f"\n{P}"),
    "a mistyped solution, or another grid": (
        f"{P}\nSolution\n{mistyped(2)}",
        f"{P}\nSolution\n{mistyped(12)}",
    ),
    "a fact, or regions": (
        json.dumps({"grid": P, "region": "eu-west-1"}),
        json.dumps({"grid": P, "region": "r1c1 r1c2 r2c1 r2c2"}),
    ),
    "a list of sizes, or a damaged grid": (
        f"sizes = [4, 6, 9, 16]\ngrid = {rows_of(CELLS)}",
        f"other = {CELLS[:40]}\ngrid = {rows_of(CELLS)}",
    ),
}


@pytest.mark.parametrize("name", SIDES)
def test_each_side(name):
    plain, other = SIDES[name]
    assert outcomes(plain) == [CELLS] and not doubts(read(plain)[0])
    assert outcomes(other) != [CELLS] or doubts(read(other)[0])


def test_a_header_below_notes_and_empty_rows():
    assert read("Exported on Monday\n\npuzzle,id\n" + ",1\n" * 3 + f"{P},7")[-1].id == "7"
