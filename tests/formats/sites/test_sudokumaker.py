"""SudokuMaker's packings, and what each of its constraint types means."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest

import satdoku
from formats.sites.test_readers import pack
from satdoku import InputError, Puzzle
from satdoku import variants as v
from satdoku.formats.sites import lzstring
from satdoku.rules.houses import Columns, Rows

BOXES = {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2}


def document(*constraints, version="1.5.0", **fields):
    puzzle = {"size": 4, "constraints": [{"type": 0}, BOXES, *constraints]} | fields
    return json.dumps({"formatVersion": version, "puzzle": puzzle})


def old_link(text):
    return f"https://sudokumaker.app/?puzzle={pack(text).replace('/', '-').rstrip('=')}"


def new_link(text):
    deflated = zlib.compress(text.encode(), wbits=-15)
    return f"https://dev.sudokumaker.app/?puzzle=D{urlsafe_b64encode(deflated).decode().strip('=')}"


def read(text):
    (puzzle,) = satdoku.read(text)
    return puzzle


def indented(text):
    return json.dumps(json.loads(text), indent=2)


@pytest.mark.parametrize("wrap", [str, indented, old_link, new_link])
def test_every_packing_gives_the_same_puzzle(wrap):
    cells = [{"value": 2, "given": True}, {"value": 3}, None, *[{}] * 13]
    told = {"name": "数独", "author": "Zoë", "comment": "Normal sudoku rules apply."}
    puzzle = read(wrap(document({"type": 13}, cells=cells, **told)))
    assert puzzle == Puzzle.blank(4).with_givens({"r1c1": 2}).with_rules(v.AntiMove("knight"))
    assert [puzzle.id, puzzle.reading.author, puzzle.reading.rules_text] == list(told.values())
    assert puzzle.unread == ()


def outside(place, value, **more):
    return {"clues": [{"outerCell": place, "value": value, **more}]}


LINE, NAMES = {"lines": [[0, 1, 6]]}, "r1c1 r1c2 r2c3"
MEANINGS = [
    (10, {}, [v.Diagonal("falling")]),
    (11, {}, [v.Diagonal("rising")]),
    (12, {}, [v.AntiMove("king")]),
    (12, {"disabled": True}, []),
    (14, {}, [v.BoxPattern("disjoint", "2x2")]),
    (15, {}, [v.NoDots("difference", [1])]),
    (16, {"groups": [6, 1 << 3 | 1 << 9]}, [v.SetSquares([[1, 2], [3]])]),
    (100, {"cells": [5]}, [v.Parity("r2c2", "even")]),
    (101, {"cells": [5]}, [v.Parity("r2c2", "odd")]),
    (
        102,
        {"cells": [0, 1]},
        [v.Extreme("r1c1", "maximum", "r1c2"), v.Extreme("r1c2", "maximum", "r1c1")],
    ),
    (103, {"cells": [5]}, [v.Extreme("r2c2", "minimum")]),
    (200, {"clues": [{"edge": 1, "value": 2}]}, [v.Dot("r1c1 r1c2", "difference", 2)]),
    (201, {"clues": [{"edge": 4, "value": 3}]}, [v.Dot("r1c1 r2c1", "ratio", 3)]),
    (
        202,
        {"clues": [{"edge": 9, "value": 5}], "negative": [5]},
        [v.Dot("r2c1 r2c2", "sum", 5), v.NoDots("sum", [5], ["r2c1 r2c2"])],
    ),
    (300, {"thermometers": [[0, 1, 6]], "slow": True}, [v.Thermometer(NAMES, slow=True)]),
    (301, {"cages": [{"cells": [0, 1, 6], "value": 0}]}, [v.Cage(NAMES)]),
    (302, {"groups": [[0, 6]]}, [v.Clone(["r1c1", "r2c3"])]),
    (
        303,
        {"clues": [{"corner": 7, "digits": [1, 1]}]},
        [v.Contains("r1c2 r1c3 r2c2 r2c3", [1, 1])],
    ),
    (
        304,
        {"cages": [{"cells": [0, 1, 6], "value": "2103"}]},
        [v.Contains(NAMES, [1, 1], True, [3])],
    ),
    (305, {"cells": [0, 1, 6]}, [v.Region(NAMES)]),
    (306, {"cells": [0, 1, 6]}, [v.CountingCircles(NAMES)]),
    (400, {"lines": [[0, 1], [1, 6]]}, [v.Renban(NAMES)]),
    (401, LINE, [v.Whisper(NAMES, 5)]),
    (402, LINE, [v.Palindrome(NAMES)]),
    (403, LINE, [v.Between(NAMES)]),
    (404, {"lines": [[1, 2, 5]]}, [v.EqualSums(["r1c2", "r1c3", "r2c2"])]),
    (404, {"lines": [[1, 2, 5]], "singleRegionTotals": True}, [v.EqualSums(["r1c2 r2c2", "r1c3"])]),
    (404, {"lines": [[1, 2, 5, 1]]}, [v.EqualSums(["r1c2 r2c2", "r1c3"])]),
    (405, LINE, [v.SequenceLine(NAMES)]),
    (406, LINE | {"groups": [20, 10]}, [v.BandLine(NAMES, 2)]),
    (406, LINE | {"groups": [6, 8]}, [v.SetLine(NAMES, [[1, 2], [3]])]),
    (407, LINE, [v.Between(NAMES, 2)]),
    (
        408,
        {"bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 6, 7]]}]},
        [v.Arrow("r1c1 r1c2", "r2c3 r2c4")],
    ),
    (409, LINE, [v.Arrow("r1c1 r2c3", "r1c2", double=True)]),
    (500, outside(1, 7, diagonal=-1), [v.LittleKiller("r1c2", "down-right", 7)]),
    (500, outside(30, 7, diagonal=1), [v.LittleKiller("r4c1", "up-right", 7)]),
    (501, outside(6, 0), [v.Outside("sandwich", "left", 1, 0)]),
    (502, outside(11, 6), [v.Outside("x-sum", "right", 1, 6)]),
    (502, outside(0, 6, diagonal=-1), [v.DiagonalXSum("r1c1", "down-right", 6)]),
    (503, outside(2, 3), [v.Outside("skyscraper", "top", 2, 3)]),
    (504, outside(34, 3), [v.Outside("numbered-room", "bottom", 4, 3)]),
    (600, {"cells": [5]}, [v.Indexer("r2c2", "row")]),
    (601, {"cells": [5]}, [v.Indexer("r2c2", "column")]),
    (4000, {"cells": [5]}, []),
]


@pytest.mark.parametrize(("type", "fields", "rules"), MEANINGS, ids=[m[0] for m in MEANINGS])
def test_the_meaning_of_each_type(type, fields, rules):
    puzzle = read(document({"type": type} | fields))
    assert (puzzle, puzzle.unread) == (Puzzle.blank(4).with_rules(*rules), ())


@pytest.mark.parametrize(
    ("dots", "ban", "is_lifted"),
    [
        ({"type": 201, "value": 2}, {"type": 15}, True),
        ({"type": 201, "value": 3}, {"type": 15}, False),
        ({"type": 201, "value": 2, "overrideNegativeDifferences": False}, {"type": 15}, False),
        ({"type": 200, "value": 1}, {"type": 15}, True),
        ({"type": 200, "value": 2}, {"type": 201, "negative": [2]}, True),
        ({"type": 200, "value": 1}, {"type": 202, "negative": [5]}, False),
        ({"type": 202, "value": 5}, {"type": 15}, False),
    ],
)
def test_which_dots_lift_another_entrys_ban(dots, ban, is_lifted):
    entry = dict(dots)
    entry["clues"] = [{"edge": 1, "value": entry.pop("value")}]
    assert read(document(entry, ban)).rules[-1].exempt == (("r1c1", "r1c2"),) * is_lifted


def test_a_custom_grid_has_only_the_houses_that_it_lists():
    shape = {"type": "custom", "size": None, "width": 3, "height": 2, "minDigit": 0}
    cells = [{"value": 0, "given": True}, *[{}] * 5]
    puzzle = read(document(constraints=[], cells=cells, **shape))
    assert (str(puzzle.geometry), puzzle.geometry.values, puzzle.rules) == ("2x3", range(10), ())
    assert puzzle.givens == bytes([1, 0, 0, 0, 0, 0])
    assert read(document(constraints=[{"type": 2003}], **shape)).rules == (Rows(), Columns())


def test_the_first_version_wrote_a_blank_as_zero():
    text = document(
        {"type": 502} | outside(6, 0), cells=[{"value": 0, "given": True}] * 16, version="1.0.0"
    )
    assert read(text) == Puzzle.blank(4)


def test_a_stored_answer_is_compared_and_never_given():
    puzzle = read(document({"type": 10}, cells=[{"value": int(d)} for d in "1234341221434321"]))
    assert not any(puzzle.givens)
    assert "solution" in " ".join(satdoku.check(puzzle, jobs=1).warnings)


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (
            document({"type": 2001, "cages": [{"cells": [0, 1], "value": "3"}]}),
            "the cage at r1c1",
        ),
        (document(comment="Arrows multiply."), "'Arrows multiply.'"),
        (document({"type": 12, "solverIgnored": True}), "hidden from"),
        (document({"type": 300, "thermometers": [[0]]}), "too few cells"),
        (document({"type": 501} | outside(6, None)), "is blank"),
        (document(version="1.9.0"), "format 1.9"),
    ],
    ids=range(6),
)
def test_what_is_unread(text, unread):
    assert unread in " ".join(read(text).unread)


CODE = {"type": 1000, "definition": {"name": "Wormhole", "backend": {"code": "while (1);"}}}
REFUSALS = [
    (document(CODE, {"type": 1000, "name": "Mirror\x1b"}), r'"Wormhole", "Mirror\\x1b"'),
    (document({"type": 777}), "type 777"),
    (document({"type": 12, "wraps": True}), "anti-king.*'wraps'"),
    (document({"type": 305, "cells": [16]}), "cell 16 is outside"),
    (document({"type": 200, "clues": [{"edge": 8, "value": 1}]}), "edge 8"),
    (document({"type": 501} | outside(7, 1)), "outer cell 7"),
    (document({"type": 500} | outside(0, 3, diagonal=1)), "misses the grid"),
    (document(cells=[{}] * 15), "not 15"),
    (document(version="2.0.0"), "formatVersion"),
    (document()[:-3], "damaged"),
    (old_link(document())[:-9], "cut short"),
    (new_link(document())[:-9], "cut short"),
    (new_link(" " * (lzstring.LONGEST_UNPACKED + 1)), "unpacks to more"),
    ("https://sudokumaker.app/p/abc123", "server"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_disabled_code_is_no_obstacle():
    assert read(document(CODE | {"disabled": True})) == Puzzle.blank(4)
