"""All of a link's line is accounted for, not only the part that holds the puzzle."""

import pytest

import satdoku
from formats.sites.test_nothing_dropped import told
from formats.sites.test_readers import PACKED
from formats.sites.test_sudokumaker import document, old_link
from support import EASY

LINKS = {
    "fpuzzles": f"https://f-puzzles.com/?load={PACKED}",
    "sudokupad": f"https://sudokupad.app/fpuzzles{PACKED}?setting-nogrid=1",
    "puzzleid": f"https://sudokupad.app/?puzzleid=fpuz{PACKED}",
    "payload": PACKED,
    "iss": "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Cage~3~R1C1~R1C2",
    "sudokumaker": old_link(document({"type": 12})),
}
ADDITIONS = [
    f"&load={PACKED}",
    "&q=.AntiKnight",
    "&puzzle=N4Ig",
    "&antiknight=1",
    "#.AntiKnight",
    "&mode=solutions#.AntiKnight",
    f"#{EASY}",
    f"&title={EASY}",
    *(
        f"{tail}{gap}{other}"
        for tail in ("", "&mode=solutions", "#")
        for gap in (" ", "\t", ",")
        for other in (EASY, LINKS["iss"], "sudokupad.app/abc123", PACKED)
    ),
]


@pytest.mark.parametrize("kind", LINKS)
def test_nothing_after_a_link_is_dropped_in_silence(kind):
    assert told(LINKS[kind]) == ""
    for addition in ADDITIONS:
        text = LINKS[kind] + addition
        assert told(text) or len(list(satdoku.read(text))) == 2, addition


@pytest.mark.parametrize("kind", LINKS)
def test_nor_is_a_puzzle_before_it(kind):
    for other in EASY, LINKS["iss"], LINKS["sudokupad"]:
        assert told(f"{other} {LINKS[kind]}"), other


def test_a_puzzle_in_the_path_is_not_lost_to_one_in_the_query():
    assert "second puzzle" in told(f"https://sudokupad.app/fpuzzles{PACKED}?load={PACKED}")


def test_an_unknown_parameter_is_named():
    assert "antiknight=1" in told(LINKS["iss"] + "&antiknight=1")


@pytest.mark.parametrize("kind", LINKS)
def test_settings_and_trackers_pass_quietly(kind):
    assert told(LINKS[kind] + "&mode=solutions&utm_source=mail&fbclid=IwAR2a9Zk3Lq8Xw1Bc7Dy#") == ""
