"""No text with further rules is read as a classic puzzle."""

import json

import pytest

from formats.spellings import line, one, packed, read, rows_of, sample
from satdoku.formats import read_input
from satdoku.model.puzzle import Puzzle

CELLS = sample()
P, ZEROS, BEFORE = line(CELLS), line(CELLS, "0"), f"{line(sample(9, 1))}\n" * 4
LAYOUT = "111122333111222333112222333444555666444555666444555666777888999777888999777888999"
FROM_ZERO = LAYOUT.translate(str.maketrans("123456789", "012345678"))
KILLER = "3<7<B<F<9" + "^^^^^^^^^" + "j<<<<<<<<" * 7
GRID = [[{"value": cell, "given": True} if cell else {} for cell in row] for row in rows_of(CELLS)]
FPUZZLES = json.dumps({"size": 9, "grid": GRID, "antiknight": True})
LINK = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.AntiKnight.Thermo~R1C1~R1C2"


@pytest.mark.parametrize("text", [KILLER, FPUZZLES, LINK, P + LAYOUT], ids=lambda text: text[:9])
def test_a_variant_is_read_wherever_it_stands(text):
    puzzle = one(text)
    assert not puzzle.is_classic
    assert list(read_input(text)) == [puzzle]
    assert read(f"{text}\n" * 5) == [puzzle] * 5
    assert read(json.dumps({"puzzle": text})) == [puzzle]
    assert read(BEFORE + text)[4:] == [puzzle]


@pytest.mark.parametrize(
    "text",
    [
        f"{P}\n{LAYOUT}",
        f"{P},{LAYOUT}",
        f"{BEFORE}{ZEROS}\n{FROM_ZERO}",
        f"{BEFORE}{P}\n{LAYOUT}",
        f"{BEFORE}{P}\n.Thermo~R1C1~R1C2",
        f"{P} .AntiKnight",
        f"Givens\n{packed(CELLS)}Regions\n{packed([int(region) for region in LAYOUT])}",
        f"puzzle,cages\n{P},r1c1+r1c2=3",
        f"puzzle,whatever\n{P},{LAYOUT}",
        json.dumps({"grid": rows_of(CELLS), "cages": [{"sum": 3}]}),
        json.dumps({"grid": rows_of(CELLS), "whatever": LAYOUT}),
        json.dumps({"size": 9, "grid": GRID, "antiknight": True}, indent=1),
        f"grid = {rows_of(CELLS)}\ncages = {[[3, [0, 0], [0, 1]]] * 9}",
        f"https://www.sudokuwiki.org/sudokux.aspx?bd={ZEROS}",
        f"https://example.org/?s={ZEROS}&diag=1",
        f"www.example.org/?s={ZEROS}&diag=1",
    ],
    ids=lambda text: text[-20:],
)
def test_rules_are_read_or_refused(text):
    classics = [each for each in read(text) if isinstance(each, Puzzle) and each.is_classic]
    assert bytes(CELLS) not in [puzzle.givens for puzzle in classics]


def test_rules_beside_a_record_are_unread():
    assert "regions" in one(json.dumps({"puzzle": P, "regions": LAYOUT})).unread[0]
