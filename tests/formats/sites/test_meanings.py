"""What each f-puzzles key and each ISS type accepts and rejects.

A case gives some cells, and asks whether the rule alone, without rows, columns or boxes, can be
met with them. The digits were worked out from the formats' definitions.
"""

import json
from dataclasses import replace

import pytest

from satdoku.contracts.protocols import Sat
from satdoku.contracts.registry import find_backend, find_encoder
from satdoku.formats.sites.fpuzzles import reader as fpuzzles
from satdoku.formats.sites.fpuzzles.table import KEYS
from satdoku.formats.sites.iss import reader as iss
from satdoku.formats.sites.iss.table import TYPES
from satdoku.rules.houses import Boxes, Columns, Rows


def can_be_met(puzzle, placed):
    """`placed` is words such as 12=5, for a 5 in r1c2, or r3=... and c3=... for a line's start."""
    givens = {}
    for word in placed.split():
        where, digits = word.split("=")
        for at, digit in enumerate(digits, 1):
            lines = {"r": f"r{where[1]}c{at}", "c": f"r{at}c{where[1]}"}
            givens[lines.get(where[0], f"r{where[0]}c{where[1]}")] = int(digit)
    rules = tuple(rule for rule in puzzle.rules if not isinstance(rule, Rows | Columns | Boxes))
    assert rules
    encoded = (
        find_encoder("optimized").load().encode(replace(puzzle, rules=rules).with_givens(givens))
    )
    with find_backend("cadical153").load().open(encoded.formula) as solver:
        answer = solver.solve()
    if isinstance(answer, Sat):
        assert all(rule.holds(encoded.decode(answer.model), puzzle.size) for rule in rules)
    return isinstance(answer, Sat)


def row(length):
    return [f"R1C{column}" for column in range(1, length + 1)]


def line(length, **more):
    return [{"lines": [row(length)], **more}]


def cells(length, **more):
    return [{"cells": row(length), **more}]


def clue(cell, value, **more):
    return [{"cell": cell, "value": value, **more}]


SQUARE = ["R1C1", "R1C2", "R2C1", "R2C2"]

FPUZZLES = [
    ({"diagonal+": True}, "11=1 99=1", "91=1 19=1"),
    ({"diagonal-": True}, "91=1 19=1", "11=1 99=1"),
    ({"antiknight": True}, "11=1 22=1", "13=1 21=1"),
    ({"antiking": True}, "13=1 21=1", "12=1 21=1"),
    ({"disjointgroups": True}, "11=1 45=1", "12=1 45=1"),
    ({"killercage": cells(2, value="8")}, "r1=35", "r1=44"),
    ({"killercage": cells(2, value="8")}, "r1=71", "r1=36"),
    ({"killercage": cells(2, value="0")}, "r1=35", "r1=44"),
    ({"killercage": cells(2, value="")}, "r1=35", "r1=44"),
    ({"extraregion": cells(3)}, "r1=123", "r1=121"),
    ({"arrow": [{"cells": row(1), "lines": [row(3)]}]}, "r1=844", "r1=843"),
    (
        {"arrow": [{"cells": row(1), "lines": [row(2), ["R1C1", "R2C1"]]}]},
        "r1=44 21=4",
        "r1=42 21=2",
    ),
    ({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [row(4)[1:]]}]}, "r1=2166", "r1=1266"),
    ({"littlekillersum": clue("R0C3", "8", direction="DL")}, "12=4 21=4", "12=4 21=5"),
    ({"littlekillersum": clue("R10C7", "3", direction="UR")}, "98=1 89=2", "98=2 89=2"),
    ({"sandwichsum": clue("R1C0", "5")}, "r1=492315678", "r1=492351678"),
    ({"sandwichsum": clue("R0C1", "0")}, "c1=519", "c1=129"),
    ({"xsum": clue("R1C10", "9")}, "19=3 18=1 17=5", "19=2 18=1 17=6"),
    ({"skyscraper": clue("R0C1", "3")}, "c1=2159", "c1=1259"),
    ({"odd": [{"cell": "R1C1"}]}, "11=9", "11=8"),
    ({"even": [{"cell": "R1C1"}]}, "11=8", "11=9"),
    ({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}, "r1=324", "r1=322"),
    ({"maximum": [{"cell": "R1C1"}], "minimum": [{"cell": "R1C2"}]}, "r1=54", "r1=45"),
    ({"difference": cells(2)}, "r1=54", "r1=53"),
    ({"difference": cells(2, value="2")}, "r1=53", "r1=54"),
    ({"ratio": cells(2)}, "r1=36", "r1=39"),
    ({"ratio": cells(2, value="3")}, "r1=93", "r1=36"),
    ({"xv": cells(2, value="X")}, "r1=37", "r1=32"),
    ({"xv": cells(2, value="V")}, "r1=32", "r1=37"),
    ({"nonconsecutive": True, "ratio": cells(2)}, "r1=12", "r1=123"),
    ({"negative": ["ratio"], "difference": cells(2)}, "r1=12", "r1=124"),
    ({"negative": ["ratio"], "ratio": cells(2, value="3")}, "r1=136", "r1=139"),
    ({"negative": ["xv", "foglight"], "difference": cells(2)}, "r1=34", "r1=23"),
    ({"negative": ["xv"], "xv": cells(2, value="V")}, "r1=23", "r1=237"),
    ({"quadruple": [{"cells": SQUARE, "values": [1, 1, 2]}]}, "r1=11 r2=21", "r1=12 r2=23"),
    ({"clone": cells(2, cloneCells=["R2C1", "R2C2"])}, "r1=12 r2=12", "r1=12 r2=21"),
    ({"columnindexer": [{"cells": ["R2C5"]}]}, "25=3 23=5", "25=3 23=2"),
    ({"rowindexer": [{"cells": ["R2C5"]}]}, "25=3 35=2", "25=3 35=5"),
    ({"boxindexer": [{"cells": ["R2C6"]}]}, "26=7 34=6", "26=7 34=2"),
    ({"thermometer": line(3)}, "r1=149", "r1=144"),
    ({"slowthermometer": line(3)}, "r1=144", "r1=143"),
    ({"palindrome": line(3)}, "r1=151", "r1=155"),
    ({"renban": line(3)}, "r1=534", "r1=535"),
    ({"renban": [{"lines": [[*SQUARE, "R1C1"]]}]}, "r1=53 r2=42", "r1=53 r2=41"),
    ({"whispers": line(2)}, "r1=16", "r1=15"),
    ({"whispers": line(2, value="4")}, "r1=15", "r1=14"),
    ({"betweenline": line(4)}, "r1=7443", "r1=7433"),
    ({"regionsumline": line(4)}, "r1=1236", "r1=1235"),
    (
        {"regionsumline": [{"lines": [["R1C3", "R1C4", "R2C3"]]}]},
        "13=4 14=4 23=4",
        "13=1 14=4 23=3",
    ),
    ({"entropicline": line(4)}, "r1=3471", "r1=3476"),
    ({"modularline": line(4)}, "r1=1237", "r1=1238"),
    ({"zipperline": line(5)}, "r1=12534", "r1=12634"),
    ({"zipperline": line(4)}, "r1=1234", "r1=1235"),
    ({"nabner": line(3)}, "r1=153", "r1=152"),
    ({"doublearrow": line(4)}, "r1=2345", "r1=2346"),
    ({"lockout": line(3)}, "r1=276", "r1=266"),
    ({"lockout": line(3)}, "r1=216", "r1=215"),
    ({"cage": cells(2, value="DR4")}, "r1=94", "r1=95"),
]


@pytest.mark.parametrize(("keys", "good", "bad"), FPUZZLES, ids=lambda each: str(each)[:30])
def test_fpuzzles_key(keys, good, bad):
    puzzle = fpuzzles.read_json(json.dumps({"size": 9, "grid": [[{}] * 9] * 9, **keys}))
    assert can_be_met(puzzle, good)
    assert not can_be_met(puzzle, bad)


def test_every_fpuzzles_key_has_a_case():
    assert {key for keys, _, _ in FPUZZLES for key in keys} >= KEYS.keys()


R2, R3, R4, R5 = ("~".join(row(length)) for length in range(2, 6))
STRIPES = "".join(str((column + (at > 0)) % 9) for at in range(9) for column in range(9))

ISS = [
    (f".AllDifferent~{R3}", "r1=123", "r1=121"),
    (".AntiConsecutive", "r1=13", "c1=12"),
    (f".AntiConsecutive.BlackDot~{R2}", "r1=24", "r1=12"),
    (".AntiKing", "13=1 21=1", "12=1 21=1"),
    (".AntiKnight", "12=1 21=1", "13=1 21=1"),
    (".AntiTaxicab", "13=2 21=2", "13=3 21=3"),
    (f".Arrow~{R3}", "r1=844", "r1=843"),
    (f".Between~{R3}", "r1=357", "r1=377"),
    # "-" is 62 and "_" is 63: only the second has bit 0, which lets a 1 follow a 1.
    (f".Binary~-~~{R2}", "r1=11", "r1=17"),
    (f".Binary~_~~{R2}", "r1=12", "r1=11"),
    (f".BinaryX~-IABIABI~~{R3}", "r1=116", "r1=212"),
    (".BlackDot~R1C1~R2C2~R1C2", "r1=24 22=8", "r1=24 22=4"),
    (f".Cage~8~{R2}", "r1=35", "r1=44"),
    (f".Cage~~{R2}", "r1=36", "r1=44"),
    (f".Cage~8~{R2}~R1C2", "r1=23", "r1=35"),
    (f".ContainAtLeast~1_1_2~{R4}", "r1=1121", "r1=1223"),
    (f".ContainExact~1_1_2~{R4}", "r1=1123", "r1=1121"),
    (f".CountDistinct~{R4}", "r1=2772", "r1=3772"),
    (f".CountingCircles~{R3}", "r1=212", "r1=222"),
    (".Diagonal~1", "11=1 99=1", "91=1 19=1"),
    (".Diagonal~-1", "91=1 19=1", "11=1 99=1"),
    (".NoBoxes.DisjointSets", "11=1 45=1", "12=1 45=1"),
    (f".DoubleArrow~{R4}", "r1=2345", "r1=2346"),
    (".DutchFlatmates", "c1=2591", "c1=951"),
    (".DutchFlatmates", "c1=152", "c1=52"),
    (f".Entropic~{R3}", "r1=347", "r1=346"),
    (f".EqualityCage~{R2}", "r1=16", "r1=17"),
    (f".EqualityCage~{R2}", "r1=49", "r1=45"),
    (f".EqualSum~{R2}~-~R2C1", "r1=33 21=6", "r1=33 21=7"),
    (".GlobalEntropy", "r1=14 r2=73", "r1=14 r2=63"),
    (".GlobalMod", "r1=12 r2=34", "r1=12 r2=45"),
    (".GreaterThan~R1C2~R1C1~R1C3", "r1=453", "r1=455"),
    (".HiddenSkyscraper~R1~3", "r1=2531", "r1=2513"),
    (".Indexing~C~R2C5", "25=3 23=5", "25=3 23=2"),
    (".Indexing~R~R2C5", "25=3 35=2", "25=3 35=5"),
    (f".Jigsaw~9x9~{STRIPES}", "11=1 21=1", "12=1 21=1"),
    (f".Jigsaw~{'a' * 9}{'b' * 72}", "r2=11", "r1=11"),
    (".LittleKiller~3~R8C1", "81=1 92=2", "81=1 92=3"),
    (".LittleKiller~3~R1C2", "12=1 21=2", "12=1 21=3"),
    (".LittleKiller~3~R2C9", "29=1 18=2", "29=1 18=3"),
    (".LittleKiller~3~R9C8", "98=1 89=2", "98=1 89=3"),
    (".LittleKiller~9~R1C1", "55=1 19=2", "99=2"),
    (".LittleKiller~9~R1C9", "55=1 99=2", "91=2"),
    (".LittleKiller~9~R8C1.LittleKiller~3~R8C1", "81=1 92=2", "81=1 92=8"),
    (f".Lockout~3~{R3}", "r1=215", "r1=214"),
    (f".LookAndSay~2305~{R4}", "r1=3131", "r1=3135"),
    (f".LookAndSay~2315~{R4}", "r1=3135", "r1=3335"),
    (f".Lunchbox~5~{R4}", "r1=3752", "r1=3572"),
    (f".Modular~2~{R3}", "r1=125", "r1=124"),
    (".NumberedRoom~R1~~7", "19=3 17=7", "19=3 17=6"),
    # "C" is 2, the bit that lets 1 be followed by 2; "I" in the second place does it for 2, 1.
    (f".Pair~CI~_up~{R3}", "r1=121", "r1=122"),
    (f".Pair~C~~{R2}~~R2C1~R2C2", "r1=12 r2=12", "r1=21"),
    (f".PairX~_IABIABI~~{R3}", "r1=116", "r1=212"),
    (f".Palindrome~{R3}", "r1=151", "r1=155"),
    (".PillArrow~2~R1C2~R1C1~R1C3~R1C4", "r1=1266", "r1=2166"),
    (".Quad~R1C1~1~1", "r1=12 r2=31", "r1=12 r2=34"),
    (".Quad~R1C1~1.Quad~R1C1~9", "r1=92 r2=34", "r1=12 r2=34"),
    (f".RegionSumLine~{R4}", "r1=1236", "r1=1235"),
    (f".NoBoxes.Jigsaw~{STRIPES}.RegionSumLine~R1C2~R2C1~R3C2", "12=1 21=2 32=3", "12=1 21=2 32=4"),
    (f".RellikCage~7~{R3}", "r1=123", "r1=394"),
    (f".Renban~{R3}", "r1=534", "r1=536"),
    (f".SameValues~2~{R4}", "r1=1221", "r1=1222"),
    (".Sandwich~5~C1", "c1=492315678", "c1=492351678"),
    (".Skyscraper~R1~3", "r1=2159", "r1=1259"),
    (".Skyscraper~R1~2~1.Skyscraper~R1~3", "r1=561111119", "r1=569111118"),
    (f".StrictKropki.WhiteDot~{R2}", "r1=12", "r1=124"),
    (f".StrictXV.V~{R2}", "r1=23", "r1=237"),
    (f".Sum~8~{R2}", "r1=44", "r1=45"),
    (f".Sum~0_=_2_-1~{R2}", "r1=48", "r1=84"),
    (f".SumLine~10~{R4}", "r1=3746", "r1=3467"),
    (f".SumLine~10~{R4}~LOOP", "r1=3467", "r1=3476"),
    (f".Thermo~{R3}", "r1=149", "r1=144"),
    (f".V~{R2}", "r1=23", "r1=37"),
    (f".ValueIndexing~{R5}", "r1=72171", "r1=72711"),
    (f".ValueIndexing~{R5}", "r1=73117", "r1=74777"),
    (f".Whisper~{R2}", "r1=16", "r1=15"),
    (f".Shape~6x6.Whisper~{R2}", "r1=16", "r1=15"),
    (f".Whisper~3~{R2}", "r1=14", "r1=13"),
    (f".WhiteDot~{R3}", "r1=454", "r1=457"),
    (".Windoku", "22=1 55=1", "66=1 88=1"),
    (f".X~{R2}", "r1=37", "r1=23"),
    (".XSum~C1~9", "c1=315", "c1=216"),
    (f".Zipper~{R3}", "r1=154", "r1=153"),
]


@pytest.mark.parametrize(("text", "good", "bad"), ISS, ids=lambda each: each[:30])
def test_iss_type(text, good, bad):
    puzzle = iss.read(text)
    assert can_be_met(puzzle, good)
    assert not can_be_met(puzzle, bad)


def test_every_iss_type_has_a_case():
    types = {item.split("~")[0] for text, _, _ in ISS for item in text.split(".")}
    # test_iss_beyond.py has these.
    others = {"FullRank", "Given", "NFA", "Regex", "ConnectedValues", "Doppelganger"}
    assert types | others >= {name for name in TYPES if not name.startswith("Chaos")}
