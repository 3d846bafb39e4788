"""What a link or a setter's file holds beyond its rules withholds the verdict; no more does."""

from urllib.parse import quote

import pytest

import satdoku
from formats.sites.test_readers import fpuzzles, pack
from formats.sites.test_sudokumaker import document, old_link

GIVENS = {(1, 1): 1, (2, 3): 2, (3, 2): 3, (4, 4): 4}
CELLS = {place: {"value": digit, "given": True} for place, digit in GIVENS.items()}
FLAT = [CELLS.get((row, column), {}) for row in range(1, 5) for column in range(1, 5)]
ISS = ".Shape~4x4." + "".join(f"~R{r}C{c}_{digit}" for (r, c), digit in GIVENS.items())
ISS_SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/?q="
RULE = "Cells a camel's move apart hold different digits."
RENBAN = [{"lines": [["R1C1", "R2C1"]]}]


def with_cell(**fields):
    return fpuzzles(cells=CELLS | {(1, 2): fields})


def with_label(label):
    return fpuzzles(cells=CELLS, cage=[{"value": label}])


def unmarked(cells):
    return {"value": cells["value"]} if cells else {}


WITHHELD = [
    (fpuzzles(cells=CELLS, ruleset=f"Normal sudoku rules apply. {RULE}"), RULE),
    (fpuzzles(cells=CELLS, ruleset=["Normal sudoku rules apply.", RULE]), RULE),
    (fpuzzles(cells=CELLS, ruleset="Normal sudoku rules do not apply."), "do not apply"),
    (fpuzzles(cells=CELLS, ruleset="Each row holds the digits 0-3 once."), "0-3"),
    (fpuzzles(cells=CELLS, ruleset="Digits on a grey thermometer increase from the bulb."), "grey"),
    (fpuzzles(cells=CELLS, title="Anti-king"), "Anti-king"),
    (fpuzzles(cells=CELLS, comment="Anti-king"), "Anti-king"),
    (fpuzzles(cells=CELLS, line=[{"lines": [["R1C3", "R1C4"]]}]), "line at r1c3 r1c4"),
    (fpuzzles(cells=CELLS, text=[{"cells": ["R0C1"], "value": "7"}]), "'7'"),
    (with_label(f"rules: {RULE}"), RULE),
    (with_label("title: Anti-king"), "Anti-king"),
    (with_label("antiknight: true"), "antiknight: true"),
    (with_cell(c="#A8A8A8"), "grey shading at r1c2"),
    (with_cell(cArray=["#FF0000"]), "shading"),
    (with_cell(centerPencilMarks=[3, 4]), "small digits"),
    (f"f-puzzles.com/?load={pack(fpuzzles(cells=CELLS))}&title=Anti-king", "Anti-king"),
    (document(cells=FLAT, comment=RULE), RULE),
    (old_link(document(cells=FLAT, comment=RULE)), RULE),
    (document(cells=FLAT, name="Anti-king"), "Anti-king"),
    (document({"type": 2000, "lines": [[{"x": 0.5, "y": 1.5}]]}, cells=FLAT), "at r2c1"),
    (document({"type": 2002, "symbols": [[1.5, 0.5]]}, cells=FLAT), "drawing at r1c2"),
    (f"# anti-king\n{ISS}", "anti-king"),
    (f"# anti-king\n{ISS_SITE}{ISS}", "anti-king"),
    (f"# Anti-king\nf-puzzles.com/?load={pack(fpuzzles(cells=CELLS))}", "Anti-king"),
    (f"f-puzzles.com/?load={pack(fpuzzles(cells=CELLS))} # Anti-king", "Anti-king"),
    (f"# Anti-king\n{fpuzzles(cells=CELLS)}", "Anti-king"),
    (ISS_SITE + quote(f"# anti-king\n{ISS}"), "anti-king"),
]


@pytest.mark.parametrize(("text", "quoted"), WITHHELD, ids=range(len(WITHHELD)))
def test_what_may_be_a_rule_is_quoted_and_withholds_the_verdict(text, quoted):
    result = satdoku.check(text, jobs=1)
    assert (result.status, result.as_read, result.solution) == ("unknown", "unique", None)
    (entry,) = result.unread
    assert quoted in entry


@pytest.mark.parametrize(
    ("text", "as_read", "quoted"),
    [
        (".Shape~4x4.~R1C1_1\n.~R1C1_2", "none", "'.~R1C1_2'"),
        (".Shape~4x4.AntiKing~0", "none", ".AntiKing~0"),
        ("https://puzz.link/p?sudoku/4/4/1h4h1h", "multiple", "9 of 16"),
        (fpuzzles(cells={at: unmarked(c) for at, c in CELLS.items()}), "multiple", '"given"'),
        (document(cells=list(map(unmarked, FLAT))), "multiple", '"given"'),
        (fpuzzles(title="Thermo"), "multiple", "Thermo"),
    ],
    ids=range(6),
)
def test_so_does_damage_or_a_second_reading(text, as_read, quoted):
    result = satdoku.check(text, jobs=1)
    assert (result.status, result.as_read) == ("unknown", as_read)
    assert quoted in result.unread[0]


ORDINARY = [
    fpuzzles(cells=CELLS, title="Monday", author="King", ruleset="Normal sudoku rules apply."),
    fpuzzles(cells=CELLS, ruleset="Rules:\n• Each row, column and box holds 1 to 4 once."),
    fpuzzles(cells=CELLS, title="Thermo"),
    fpuzzles(cells=CELLS, title="Diagonal symmetry"),
    fpuzzles(cells=CELLS, renban=[{"lines": [["R1C1"]]}], foglight=["R1C1"]),
    with_label("msgcorrect: Well done!"),
    with_label("rules: Standard sudoku rules."),
    with_cell(value=1, c="#FFFFFF"),
    document(cells=FLAT, name="Monday", comment="Classic sudoku."),
    f"# Monday\n{ISS}\n# .AntiKing",
    ISS.replace("~R3C2", "\n.~R3C2"),
]


@pytest.mark.parametrize("text", ORDINARY, ids=range(len(ORDINARY)))
def test_an_ordinary_puzzle_keeps_its_verdict(text):
    assert satdoku.check(text, jobs=1).status == "unique"


def test_a_name_whose_rule_was_read_withholds_nothing():
    assert satdoku.check(fpuzzles(title="Renban", renban=RENBAN), jobs=1).status == "multiple"
    assert satdoku.check(f"# Anti-king\n{ISS}.AntiKing", jobs=1).status == "none"


@pytest.mark.parametrize("form", ["sudokupad", "fpuzzles", "sudokumaker", "iss"])
def test_an_unfinished_link_of_ours_has_several_solutions(form):
    link = satdoku.convert(satdoku.convert(fpuzzles(renban=RENBAN), "sudokupad"), form)
    assert satdoku.check(link, jobs=1).status == "multiple"


@pytest.mark.parametrize("form", ["sudokupad", "fpuzzles", "sudokumaker", "toml"])
def test_an_unread_sentence_stays_so_in_another_form(form):
    text = satdoku.convert(fpuzzles(cells=CELLS, ruleset=RULE), form)
    assert RULE in satdoku.check(text, jobs=1).unread[0]


def test_a_full_grid_that_is_not_given_is_doubted_and_kept():
    (puzzle,) = satdoku.read(document(cells=[{"value": int(d)} for d in "1234341221434321"]))
    assert '"given"' in puzzle.unread[0]
    assert puzzle.claim.solution == bytes(map(int, "1234341221434321"))


@pytest.mark.parametrize("form", [None, "link"])
def test_a_comment_names_only_the_links_below_it(form):
    link = ISS_SITE + ISS
    puzzles = satdoku.read(f"{link}\n# Anti-king\n{link}\n{link}\n# Plain\n{link}", format=form)
    assert [bool(puzzle.unread) for puzzle in puzzles] == [False, True, True, False]


def test_a_closing_comment_names_the_last_link():
    link = ISS_SITE + ISS
    puzzles = satdoku.read(f"# Thermo\n{link}\n{link}\n# Anti-king", format="link")
    assert [puzzle.reading.names for puzzle in puzzles] == [("Thermo",), ("Thermo", "Anti-king")]
