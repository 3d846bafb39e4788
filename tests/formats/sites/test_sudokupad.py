"""SudokuPad's own format, and what real f-puzzles links hold beyond their rules."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.drawn.sheets import GREY, ORDINARY, arrow, cage, document, dot, line, link, mark, read
from formats.sites.test_readers import fpuzzles
from satdoku import InputError, Puzzle
from satdoku import variants as v
from satdoku.formats.sites import lzstring
from satdoku.formats.sites.sudokupad import reader

BOXES = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],"
BOXES += "[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]"
SHORTENED = (
    f"{{id:'a',ce:[[{{v:1}},,,],[,,,],[,,,],[,,,{{v:1}}]],re:{BOXES},"
    "l:[{wp:[[0.5,0.5],[0.5,1.5]],c:999999,th:9}],o:[{ct:[1,0.5],w:0.3,h:0.3,r:t,c1:#0,c2:#F}],"
    r"ca:[{v:'title: It\'s: {x}'},{v:'rules: Grey lines are renbans.\nA white dot joins"
    " consecutive digits.'}],metadata:{solution:1234214334124321}}"
).replace("1234214334124321", "1342243131244213")
BLANK = Puzzle.blank(4)


@pytest.mark.parametrize("wrap", [str, link, lambda text: link(text).replace("/scl", "/ctc")])
def test_the_shortened_text(wrap):
    puzzle = read(wrap(SHORTENED))
    rules = v.Renban("r1c1 r1c2"), v.Dot("r1c1 r2c1", "difference")
    assert puzzle == BLANK.with_givens({"r1c1": 1, "r4c4": 1}).with_rules(*rules)
    assert (puzzle.id, puzzle.claim.solution[:4]) == ("It's: {x}", bytes([1, 3, 4, 2]))


@pytest.mark.parametrize(
    "text", [SHORTENED, link(SHORTENED), link(document(ORDINARY))], ids=range(3)
)
def test_a_cut_link_says_so(text):
    for end in range(60, len(text) - 6, 23):
        with pytest.raises(InputError, match="cut short"):
            read(text[:end])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (link("{ce:" + "[" * 5000), "nested"),
        (link('{"cells":' + "[" * 5000), "damaged"),
        (document(ORDINARY, *[line("r1c1 r1c2")] * 3001), "3,000 drawings"),
        (document(ORDINARY, line("r1c1 r1c2", wayPoints=[[1e300, 0], [0, 0]])), "not a length"),
    ],
    ids=range(4),
)
def test_the_caps(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_the_cap_on_unpacking(monkeypatch):
    monkeypatch.setattr(lzstring, "LONGEST_UNPACKED", 500)
    with pytest.raises(InputError, match="unpacks to more"):
        read(link(document(ORDINARY)))


def test_hidden_houses_settings_and_fog_are_data():
    diagonal = cage("r1c1 r2c2 r3c3 r4c4 r5c5 r6c6", hidden=True, unique=True)
    text = document(ORDINARY, diagonal, foglight=[[0, 1]], **{"global": ["antiking"]})
    puzzle = read(text)
    assert set(puzzle.rules[3:]) == {v.Diagonal("falling"), v.AntiMove("king")}
    assert (puzzle.unread, puzzle.reading.fog.clear) == ((), ("r1c2",))


@pytest.mark.parametrize(
    "keys",
    [
        {"wormholes": []},
        {"global": ["antiqueen"]},
        {"metadata": {"rules": ORDINARY, "norowcol": True}},
        {"metadata": {"rules": ORDINARY, "bgimage": "clues.png"}},
        {"lines": [{"d": "M 0 0 L 64 64", "color": GREY}]},
        {"regions": [[[0, 0], [0, 1]]]},
    ],
    ids=range(6),
)
def test_what_may_be_a_rule_is_unread(keys):
    assert read(document(ORDINARY, **keys)).unread


def test_borders_and_invisible_things_say_nothing():
    border = "lines", {"wayPoints": [[2, 0], [2, 6]], "color": "#000"}
    assert not read(document(ORDINARY, border, mark("r1c1", fill="#fff0", rim="none"))).unread
    wall = "lines", {"wayPoints": [[1, 0], [1, 6]], "color": "#000"}
    assert read(document(ORDINARY, wall)).unread


SANDWICH = "Clues outside the grid give the sum of the digits between 1 and 4 in that row."
INNER = {(y, x): 2 * (y // 2) + x // 2 for y in range(4) for x in range(4)}


def test_a_margin_is_no_part_of_the_grid():
    cells = [[{} for _ in range(6)] for _ in range(6)]
    cells[1][0], cells[1][1] = {"value": 5}, {"value": 1}
    regions = [[[y + 1, x + 1] for y, x in INNER if INNER[y, x] == box] for box in range(4)]
    ringed = {
        (y, x): {"region": INNER.get((y - 2, x - 2), 5)} for y in range(1, 7) for x in range(1, 7)
    }
    ringed[2, 1] |= {"value": 5, "given": True}
    ringed[2, 2] |= {"value": 1, "given": True}
    wanted = BLANK.with_givens({"r1c1": 1}).with_rules(v.Outside("sandwich", "left", 1, 5))
    for text in (
        document(SANDWICH, cells=cells, regions=regions),
        fpuzzles(6, ringed, ruleset=SANDWICH),
    ):
        assert (read(text), read(text).unread) == (wanted, ())
    moved = read(fpuzzles(6, ringed, odd=[{"cell": "R2C3"}]))
    assert v.Parity("r1c2", "odd") in moved.rules


def test_the_further_keys_of_fpuzzles():
    keys = {
        "regionsum": [{"lines": [["R1C2", "R1C3"]]}],
        "inequality": [{"cells": ["R2C1", "R1C1"]}],
    }
    puzzle = read(fpuzzles(successMessage="Well done!", **keys))
    assert puzzle.rules[3:] == (v.EqualSums(["r1c2", "r1c3"]), v.Dot("r2c1 r1c1", "greater"))
    one_region = {(y, x): {"region": 0} for y in range(1, 5) for x in range(1, 5)}
    assert "region" in read(fpuzzles(cells=one_region)).unread[0]


def holders(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key not in ("cells", "regions"):
            yield from holders(value[key])


ODD = [None, 0, -1, 0.5, 7, "", "x", True, [], {}, [[]], [{}], [0, 0], [[0, 0]], [[0, 0], [0, 0]]]


@given(st.data(), st.sampled_from(ODD))
def test_damage_is_an_input_error(data, odd):
    drawings = (
        line("r1c1 r1c3"),
        arrow("r2c1 r2c3"),
        mark("r2c1"),
        dot("r1c1 r1c2"),
        cage("r1c1", 1),
    )
    rules = "Lines are renbans. Digits on an arrow sum to its circle. Cages show their sums."
    fields = json.loads(document(rules, *drawings, foglight=[[0, 0]]))
    holder, key = data.draw(st.sampled_from(list(holders(fields))))
    holder[key] = odd
    with suppress(InputError):
        assert isinstance(reader.read(json.dumps(fields)), Puzzle)
