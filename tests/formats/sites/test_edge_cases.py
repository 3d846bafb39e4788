"""Empty, signed, zero and repeated arguments mean what they do in the program that wrote them."""

import json

import pytest

from formats.sites.test_readers import fpuzzles, read
from satdoku import InputError
from satdoku.reference.search import search

# What follows .Shape~4x4, the number of solutions that ISS counts, and a part of what is unread.
ISS = [
    (".GreaterThan~R1C1~R1C2~R2C2~R2C1~R1C1", 12, None),
    (".GreaterThan~R1C2~R2C2~r1c2", 144, None),
    (".AllDifferent~R2C2~R1C3~R1C3", 144, None),
    (".Whisper~~R1C1~R1C2", 288, "rules nothing out"),
    (".Whisper~0~R1C1~R1C2", 288, "rules nothing out"),
    (".Whisper~-1~R1C1~R1C2", 288, "rules nothing out"),
    (".Whisper~R1C1~R1C2", 0, None),
    (".Modular~1~R1C1~R1C2", 288, "rules nothing out"),
    (".Lockout~0~R1C1~R2C2~R2C3", 96, None),
    (".Lockout~~R1C1~R2C2~R2C3", 96, None),
    (".Lunchbox~~R1C1~R1C2~R1C3", 192, None),
    (".Sum~1_=__1~R4C3~R4C1", 72, None),
    (".Diagonal~+1", 48, None),
    (".Diagonal~-01~", 48, None),
    (".Cage~+5~R1C1~R1C2", 96, None),
    (".Skyscraper~C3~+3", 72, None),
    (".Quad~r1c2~1~2.Quad~R1C2~3", 120, None),
    (".Quad~R1C2~1~2.Quad~R1C2~3", 216, ".Quad~R1C2~1~2, which in ISS is replaced by .Quad~R1C2~3"),
    (".Quad~R1C2~1~2.Quad~R1C2", 288, "replaced"),
    (".Quad~R1C2~3.Quad~R1C2~3", 216, None),
    (".Skyscraper~R1~4~1.Skyscraper~R1~1", 0, ".Skyscraper~R1~4, which in ISS is replaced"),
    (".Skyscraper~R1~4.Skyscraper~R1~~1", 12, None),
    (".Skyscraper~R1~4.Skyscraper~R1~", 12, "rules nothing out"),
    (".LittleKiller~0~R1C1", 0, "no digits from 1 can meet"),
    (".LittleKiller~0~R1C1.LittleKiller~6~R1C1", 8, "replaced"),
    (".NumberedRoom~R2~0", 0, "no digits from 1 can meet"),
    (".HiddenSkyscraper~R3~~0", 0, "no digits from 1 can meet"),
    (".Indexing~c~R1C1", 144, "neither C nor R"),
    (".Indexing~r~R1C2.~R1C2_3~R1C3_2", 24, "neither C nor R"),
    (".AntiKnight~1", 24, ".AntiKnight~1, which takes no argument"),
    (".NoBoxes~0", 576, "takes no argument"),
    *(
        (f".{kind}~R1C1", 288, f".{kind}~R1C1, which rules nothing out")
        for kind in ("Thermo", "Palindrome", "Zipper", "Whisper~2", "Modular~3", "Pair~A~")
    ),
    (".Renban", 288, "rules nothing out"),
    (".NoBoxes.RegionSumLine~R1C1", 576, "rules nothing out"),
]


def lines(*paths):
    return [{"lines": [path.split() for path in paths]}]


def little_killer(value):
    return [{"cell": "R0C0", "direction": "DR", "value": value}]


# Keys of a 4x4 puzzle, the number of solutions that SudokuSolver counts, and what is unread.
FPUZZLES = [
    ({"littlekillersum": little_killer("0")}, 288, "no total above 0"),
    ({"littlekillersum": little_killer("-1")}, 288, "no total above 0"),
    ({"littlekillersum": little_killer("+6")}, 8, None),
    ({"littlekillersum": [{"cell": "R3C0", "direction": "DL"}]}, 288, "no total above 0"),
    ({"doublearrow": lines("R4C1 R4C2")}, 288, "no cell between its ends"),
    ({"doublearrow": lines("R4C1")}, 288, "only one cell"),
    ({"clone": [{"cells": [], "cloneCells": []}]}, 288, None),
    ({"killercage": [{"cells": ["R1C1", "r1c2"], "value": "0"}]}, 288, None),
    ({"skyscraper": [{"cell": "R2C5", "value": "+2"}]}, 132, None),
]


@pytest.mark.parametrize(
    ("text", "count", "unread"),
    [(f".Shape~4x4{text}", *rest) for text, *rest in ISS]
    + [(fpuzzles(**keys), *rest) for keys, *rest in FPUZZLES],
    ids=[str(case[0]) for case in ISS + FPUZZLES],
)
def test_the_count_is_that_of_the_source_program(text, count, unread):
    puzzle = read(text)
    assert len(search(puzzle).solutions) == count
    told = " ".join(puzzle.reading.unread)
    assert unread in told if unread else not told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".PairX~__P~R2C4~R3C4~R4C3~R3C4", "r3c4 is listed twice"),
        (".PairX~_vN~R3C1~R4C1~R4C2", "both ways round"),
        (".Lockout~0~R1C3~R1C4~R1C3", "its ends must be two cells"),
        (".Lockout~-1~R1C3~R1C4", "gap must be 0 or more"),
        (".Modular~0~R1C3~R1C4", "modulus must be 1 or more"),
        (".Sum~~R1C1", "no value"),
        (".Sandwich~~R1", "no value"),
        (".LittleKiller~~R1C1", "no value"),
        (".Skyscraper~R1~0", "1 or more"),
        (".NumberedRoom~R5~0", "R5 is outside"),
        (".Thermo~R5C1", "R5C1 is outside"),
        (".Whisper~0~R1C1~R5C1", "R5C1 is outside"),
        (".Diagonal~~1", "1 or -1"),
        (".SearchPriority~1~R1C1AntiKing", "is not a cell"),
    ],
)
def test_what_iss_refuses_or_reads_by_accident_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(f".Shape~4x4{text}")


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (fpuzzles(renban=lines("R1C1 R1C2 R1C1")), "counted once"),
        (fpuzzles(zipperline=lines("R1C1 R1C2 R1C1")), "counted each time"),
        (fpuzzles(entropicline=lines("R1C1 R1C2 R1C1")), "counted each time"),
        (fpuzzles(ratio=[{"cells": ["R1C2", "R1C4"]}]), "on no edge"),
        (fpuzzles(xv=[{"cells": ["R1C1", "R2C2"], "value": "V"}]), "on no edge"),
    ],
    ids=range(5),
)
def test_a_reading_that_the_source_program_does_not_share_is_unread(text, unread):
    assert unread in read(text).reading.unread[0]


def test_json_numbers_may_have_a_point():
    text = fpuzzles(
        cells={(1, 1): {"value": 2, "given": True}}, xsum=[{"cell": "R0C2", "value": 3}]
    )
    assert read(json.dumps(json.loads(text, parse_int=float))) == read(text)
    for odd in "4.5", "NaN":
        with pytest.raises(InputError, match=r"size: .* is not a whole number"):
            read(text.replace('"size": 4', f'"size": {odd}'))
