"""Whole files read back exactly, and damaged ones never give another puzzle without a word."""

import gzip
import re
from zlib import crc32

import pytest

from formats.damage import DAMAGE, silent_changes
from formats.exports import FILES, LINES
from formats.spellings import (
    BY_NUMBER,
    REPEATABLE,
    SAMPLES,
    SPELLINGS,
    framed,
    line,
    outcomes,
    read,
    table,
)
from satdoku.formats.decoding import text_of

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
# As the manual says, a triple that is left out or a digit erased from a field leaves a sound file.
MAY_LOSE_GIVENS = "triples|^asp|^ampl list|^html|^tsv$"


def chance(*seed):
    """The same in every version of Python, which `random` does not promise."""
    return crc32(repr(seed).encode()) * 2654435761 % 2**32 >> 8


def grid(size, seed, percent=40):
    height, width = BOXES[size]
    digits = sorted(range(1, size + 1), key=lambda digit: chance(seed, digit))
    cells = [
        digits[(width * (row % height) + row // height + column) % size]
        for row in range(size)
        for column in range(size)
    ]
    return [
        cell if chance(seed, "given", at) % 100 < percent else 0 for at, cell in enumerate(cells)
    ]


def has_lost_givens(puzzle, whole):
    return all(left in (0, given) for left, given in zip(puzzle.givens, whole.givens, strict=True))


def unnoticed(name, text, times):
    """The kinds of damage that gave another puzzle in silence, or nothing at all."""
    whole, kinds = read(text.encode()), set()
    for kind, damage in DAMAGE.items():
        for time in range(times):
            entries = read(damage(text, chance(name, kind, time)).encode())
            changed = silent_changes(whole, entries)
            if re.search(MAY_LOSE_GIVENS, str(name)):
                changed = [x for x in changed if not any(has_lost_givens(x, y) for y in whole)]
            if not entries or changed:
                kinds.add(kind)
    return kinds


@pytest.mark.parametrize("name", SPELLINGS)
def test_spelling(name):
    write = SPELLINGS[name]
    for cells in (grid(9, name, percent) for percent in (90, 100)):
        assert outcomes(write(cells).encode()) == [cells]
    # Where blanks are spaces, an empty row is no row.
    percent = 70 if name == "spaced spaces" else 40
    grids = [grid(9, (name, n), percent) for n in range(3 if name in REPEATABLE else 1)]
    text = "\n".join(map(write, grids))
    assert outcomes(text.encode()) == grids
    assert not unnoticed(name, text, 3)


@pytest.mark.parametrize("name", BY_NUMBER)
@pytest.mark.parametrize("size", [4, 6, 12, 16, 25])
def test_other_sizes(name, size):
    grids = [grid(size, (name, n), 30 + 50 * n) for n in range(2)]
    text = "\n".join(map(BY_NUMBER[name], grids))
    assert outcomes(text.encode()) == grids
    assert not unnoticed((name, size), text, 1)


@pytest.mark.parametrize("name", LINES | FILES)
def test_export(name):
    text = (LINES | FILES)[name](cells := grid(9, name))
    assert outcomes(text.encode()) == [cells]
    assert not unnoticed(name, text, 1)


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("[a-df-z]*")))
def test_sample(name):
    assert not unnoticed(name, text_of((SAMPLES / name).read_bytes()), 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_as_saved(encoding, end):
    cells = grid(9, "saved")
    titled = "Rätsel – 1\n" + framed(cells, "·")
    for text in titled, table(cells, "", "\t"), f"name;puzzle\nCafé;{line(cells)}\n":
        data = text.replace("\n", end).encode(encoding)
        assert outcomes(data) == outcomes(gzip.compress(data)) == [cells]
