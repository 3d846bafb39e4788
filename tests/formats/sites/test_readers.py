"""Reading links, payloads and compact forms, and refusing what cannot be read."""

import base64
import json
import subprocess
import sys
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdoku import InputError, Puzzle
from satdoku.formats.catalog import load
from satdoku.formats.sites import lzstring
from satdoku.formats.whole_texts import format_of_text
from satdoku.rules.houses import Boxes, Columns, Rows, classic_rules
from satdoku.variants import Cage, Diagonal, Jigsaw, Thermometer
from support import AMBIGUOUS, CLASHING, EASY

SOLVED = "".join(
    str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
LAYOUT = "".join("ABCDEFGHI"[(column + row // 3) % 9] for row in range(9) for column in range(9))
KILLER = "3<C<<U<<<" + "0" * 63 + "0<0<0<0<0"


def pack(text):
    """lz-string's Base64 form, from the packer's side."""
    units = text.encode("utf-16-le")
    codes, unsent, bits, width = {}, set(), [], 3

    def send(phrase):
        nonlocal width
        is_new = phrase in unsent
        unit = int.from_bytes(phrase[:2], "little")
        bits.append(f"{int(unit > 255) if is_new else codes[phrase]:0{width.bit_length()}b}"[::-1])
        if is_new:
            bits.append(f"{unit:0{16 if unit > 255 else 8}b}"[::-1])
            unsent.remove(phrase)
        width += is_new + (len(bits) > 2)

    phrase = b""
    for unit in (units[at : at + 2] for at in range(0, len(units), 2)):
        if unit not in codes:
            codes[unit] = len(codes) + 3
            unsent.add(unit)
        if phrase + unit not in codes:
            send(phrase)
            codes[phrase + unit], phrase = len(codes) + 3, b""
        phrase += unit
    send(phrase)
    stream = "".join(bits) + f"{2:0{width.bit_length()}b}"[::-1]
    stream += "0" * (-len(stream) % 8)
    return base64.b64encode(int(stream, 2).to_bytes(len(stream) // 8, "big")).decode()


def fpuzzles(size=4, cells=None, **keys):
    grid = [[(cells or {}).get((r, c), {}) for c in range(1, size + 1)] for r in range(1, size + 1)]
    return json.dumps({"size": size, "grid": grid, **keys}, ensure_ascii=False)


def read(text):
    return load(format_of_text(text).reader)(text)


CAGED = fpuzzles(title="Käfig 🧩", killercage=[{"cells": ["R1C1", "R1C2"], "value": "3"}])
PACKED = pack(CAGED)


@given(st.text('ab{"é🧩', min_size=1, max_size=200))
def test_unpacking_undoes_packing(text):
    assert lzstring.unpack(pack(text)) == text


def test_a_payload_may_not_unpack_without_limit(monkeypatch):
    monkeypatch.setattr(lzstring, "LONGEST_UNPACKED", 5000)
    with pytest.raises(InputError, match="more than 5,000"):
        lzstring.unpack(pack("a" * 6000))


@pytest.mark.parametrize(
    "text",
    [
        CAGED,
        PACKED,
        PACKED.rstrip("="),
        PACKED.replace("+", " "),
        f"fpuzzles{PACKED}",
        f"https://www.f-puzzles.com/?load={PACKED}",
        f"f-puzzles.com/?load={quote(PACKED, safe='')}&lang=en",
        f"https://sudokupad.app/fpuzzles{PACKED}?setting-nogrid=1",
        f"https://sudokupad.app/?puzzleid=fpuz{quote(PACKED, safe='')}",
        f"https://app.crackingthecryptic.com/sudoku/fpuzzles{PACKED}",
        f"sudokupad://puzzle/fpuzzles{PACKED}",
    ],
    ids=range(11),
)
def test_every_wrapping_gives_the_same_puzzle(text):
    puzzle = read(text)
    assert puzzle == Puzzle.blank(4).with_rules(Cage("r1c1 r1c2", 3))
    assert (puzzle.id, puzzle.unread) == ("Käfig 🧩", ())


def test_only_given_values_are_clues():
    cells = {(1, 1): {"value": 1, "given": True}, (1, 2): {"value": 2, "centerPencilMarks": [3]}}
    puzzle = read(fpuzzles(cells=cells, solution="1234341221434321"))
    assert puzzle == Puzzle.blank(4).with_givens({"r1c1": 1})
    assert puzzle.rules is classic_rules(4, puzzle.box)
    assert puzzle.claim.solution == bytes(map(int, "1234341221434321"))


def test_given_pencil_marks_narrow_a_cell_unless_empty():
    cells = {(1, 1): {"givenPencilMarks": [1, 3]}, (1, 2): {"givenPencilMarks": []}}
    assert read(fpuzzles(cells=cells)).domains()[:2] == [0b0101, 0b1111]


def test_a_region_replaces_the_box_of_its_cell_only():
    puzzle = read(fpuzzles(cells={(1, 3): {"region": 0}, (2, 2): {"region": 1}}))
    assert puzzle.rules == (Rows(), Columns(), Jigsaw("aaab abbb ccdd ccdd"))
    assert read(fpuzzles(cells={(1, 1): {"region": None}})).rules[2] == Jigsaw(
        ".abb aabb ccdd ccdd"
    )
    assert read(fpuzzles(5)).rules == (Rows(), Columns())
    assert read(fpuzzles(6)).rules[2] == Boxes(2, 3)


THERMO = [{"lines": [["R1C1", "R1C2"]]}]


@pytest.mark.parametrize(
    ("keys", "is_unread"),
    [
        ({"line": THERMO}, True),
        ({"circle": [{"cells": ["R1C1"]}]}, True),
        ({"cage": [{"cells": ["R1C1"], "value": "7"}]}, True),
        ({"line": [{**THERMO[0], "fromConstraint": "Whispers"}]}, True),
        ({"line": [{**THERMO[0], "fromConstraint": "Whispers"}], "whispers": THERMO}, False),
        ({"cage": [{"cells": ["R1C1"], "value": "solution: 1234341221434321"}]}, False),
        ({"sandwichsum": [{"cell": "R0C1"}]}, True),
        ({"cells": {(1, 1): {"parity": "odd"}}}, True),
        ({"fogofwar": ["R1C1"], "disabledlogic": [], "text": []}, False),
    ],
)
def test_what_may_stand_for_a_rule_is_unread(keys, is_unread):
    puzzle = read(fpuzzles(**keys))
    assert bool(puzzle.unread) == is_unread
    assert not any(isinstance(rule, Cage) for rule in puzzle.rules)


def test_iss_sections_all_apply():
    text = f"# a comment\n{EASY}\n\n.Thermo~r1c1\n  ~R1C2.\n.Diagonal~1\n.SearchPriority~1~R1C1"
    puzzle = read(text)
    assert puzzle.givens == bytes(map(int, EASY))
    assert puzzle.rules[3:] == (Thermometer("r1c1 r1c2"), Diagonal("rising"))
    assert read(f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(text)}") == puzzle


def test_lines_that_look_like_separate_puzzles_are_unread():
    assert read(".Cage~3~R1C1~R1C2\n.Cage~4~R1C1~R1C2").unread
    assert read(".~R1C1_1~R1C2_2\n.~R1C1_3~R1C2_2").unread
    assert not read(".Cage~3~R1C1~R1C2\n.~R1C1_1~R1C2_2").unread


def test_iss_givens_intersect():
    puzzle = read(".Shape~16x16.~RaCg_16~R1C1_1_2_3.Given~R1C1_2_3_4~R1C2_1~R1C2_2")
    assert puzzle.givens[9 * 16 + 15] == 16
    assert puzzle.domains()[:2] == [0b110, 0]


def test_iss_grids_in_every_layout():
    expected = Puzzle.blank(4).with_givens({"r1c1": 1, "r4c4": 4}).with_rules(Diagonal("rising"))
    for grid in (
        "1..............4",
        "=1xxxxxxxxxxxxxx4",
        "1 . | . .\n" + ". . | . .\n" * 2 + "0 0|0 4",
    ):
        assert read(f"{grid}\n\n.Diagonal~1") == expected
    assert read("B" + "." * 255 + "\n\n.AntiKing").givens[0] == 2
    assert read("1.3......" + "123456789" * 80 + "\n\n.AntiKing").domains()[0] == 0b101


def test_a_solved_grid_is_no_jigsaw():
    puzzle = read(f"{SOLVED}\n\n.AntiKing")
    assert puzzle.givens == bytes(map(int, SOLVED))
    assert puzzle.box and puzzle.unread


def test_only_the_compact_jigsaw_drops_the_boxes():
    assert read(EASY + LAYOUT).rules == read(LAYOUT).rules == (Rows(), Columns(), Jigsaw(LAYOUT))
    assert read(EASY + LAYOUT).givens == bytes(map(int, EASY))
    assert read(f".Jigsaw~{LAYOUT}").box == (3, 3)


def test_compact_killers():
    first = Cage("r1c1 r1c2", 3), Cage("r1c3 r1c4 r1c5", 12), Cage("r1c6 r1c7 r1c8 r1c9", 30)
    assert read(KILLER).rules[3:7] == (*first, Cage("r9c1 r9c2"))
    assert read("\n".join(KILLER[at : at + 9] for at in range(0, 81, 9))) == read(KILLER)
    assert read(f"{KILLER}\n\n{EASY}").givens == bytes(map(int, EASY))
    long = read("3x3:d:k:769:769:" + "2:" * 79)
    assert long.rules[3:] == (first[0], Diagonal("rising"), Diagonal("falling"))


REFUSALS = [
    (fpuzzles(wormhole=[]), "unknown f-puzzles key 'wormhole'"),
    (fpuzzles(cells={(1, 1): {"doubler": True}}), "r1c1: unknown field 'doubler'"),
    (fpuzzles(cells={(1, 2): {"value": 5, "given": True}}), "r1c2: 5 is outside"),
    (fpuzzles(cells={(1, 3): {"region": 0}}), "has 5 cells"),
    (fpuzzles(negative=["whispers"]), "negative constraint 'whispers'"),
    (fpuzzles(antiknight="false"), "antiknight"),
    (fpuzzles(killercage=[{"cells": ["R5C1"]}]), "r5c1 is outside"),
    (fpuzzles(killercage=[{"cells": ["R1C1"], "value": "<9"}]), "killercage: '<9'"),
    (fpuzzles(killercage=[{"cells": ["R1C1"], "unique": False}]), "'unique'"),
    (fpuzzles(killercage=[{"cells": ["R1C1", "R1C1"]}]), "listed twice"),
    (fpuzzles(thermometer=[{"cells": ["R1C1"]}]), "no 'lines'"),
    (fpuzzles(xv=[{"cells": ["R1C1", "R1C2"], "value": "XV"}]), "neither X nor V"),
    (fpuzzles(xsum=[{"cell": "R0C0", "value": "5"}]), "R0C0"),
    (fpuzzles(littlekillersum=[{"cell": "R0C1", "direction": "UL", "value": "5"}]), "point into"),
    (fpuzzles(odd=[])[:-1] + ', "odd": [{"cell": "R1C1"}]}', "'odd' appears twice"),
    (json.dumps({"size": 4, "grid": [[0] * 4] * 4, "antiking": True}), "r1c1: 0 is not an object"),
    (CAGED[:-5], "damaged"),
    (PACKED[:-20], "cut short"),
    ("https://sudokupad.app/abcdef1234", "server.*--fetch"),
    ("https://f-puzzles.com/?id=yabcdef", "server.*paste"),
    ("https://tinyurl.com/abcdef", "server.*paste"),
    (f"https://sudokupad.app/scl{PACKED}", "needs its cells"),
    ("https://sudokumaker.app/?puzzle=N4Ig", "cut short"),
    (".Wormhole~R1C1", "unknown ISS constraint 'Wormhole'"),
    (".AntiQueen", "AntiQueen"),
    (".Shape~4x4.AntiKing\n.Shape~4x4.AntiKnight", "one puzzle"),
    (f"{EASY}\n\n.Shape~6x6", "size"),
    (f"{EASY}\n.AntiKing", "blank line"),
    (f"{EASY[1:]}\n\n.AntiKing", "is no grid"),
    (".Thermo~R1C1~RaC1", "RaC1 is outside"),
    (".Shape~16x16.Thermo~R1C1~R10C1", "a-g"),
    (".WhiteDot~R1C1~R3C3", "binds no cells"),
    (".Cage~x~R1C1", "'x' is not a whole number"),
    (".~R1C1_10", "10 is outside"),
    (".Sandwich~C1~5", "Sandwich"),
    (".Skyscraper~R10~3", "outside the 9x9"),
    (".Sum~3_=_1~R1C1~R1C2", "1 weights for 2 cells"),
    (".NoBoxes.RegionSumLine~R1C1~R1C2", "no region"),
    (".Quad~R9C1~1", "outside"),
    (KILLER[1:], "81 characters"),
    ("<" + KILLER[1:], "out of the grid"),
    (">" + KILLER[1:], "circle"),
    ("3x3::k:769:", "81 numbers"),
    ("3x3::k:769:1025:" + "0:" * 79, "two totals"),
    (EASY + "B" + LAYOUT[1:], "9 regions of 9 cells"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_names_the_fault(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        *(EASY, AMBIGUOUS, CLASHING, SOLVED, "." * 81, "1" * 81, SOLVED[:-1] + "1"),
        *(EASY + SOLVED, f"{EASY}\n{SOLVED}", f"{EASY}\n\n{SOLVED}", f"{EASY}\n{EASY}"),
        *(EASY.replace("0", "^"), EASY.replace("0", "~"), "<" + EASY[1:], "~" + AMBIGUOUS),
        *("1234341221434321", "1200\n0012\n2100\n0021", ".ABC" * 64, "123456789" * 9),
        f"# from ISS: .Cage~3~R1C1\n{EASY}",
        f"https://example.org/play?q={EASY}",
        json.dumps({"grid": [[0] * 4] * 4, "size": 4}),
        json.dumps({"puzzle": json.loads(CAGED)}),
        json.dumps({"puzzle": ".Cage~3~R1C1~R1C2"}),
        "id,puzzle\n1,.Cage~3~R1C1~R1C2",
        f"{KILLER}\n{KILLER}",
    ],
    ids=lambda text: text[:20],
)
def test_no_form_claims_what_is_not_one_variant_puzzle(text):
    assert format_of_text(text) is None


JUNK = st.recursive(
    st.sampled_from(
        [None, True, 0, 2, -1, 1.5, "", "3", "X", "DR", "R1C1", "R1C2", "R0C1", "R9C9"]
    ),
    lambda inner: st.lists(inner, max_size=3),
)
FIELDS = st.sampled_from(["cells", "cell", "lines", "value", "values", "direction", "cloneCells"])


@given(st.lists(st.dictionaries(FIELDS, JUNK, max_size=2), max_size=2) | JUNK)
def test_malformed_fpuzzles_clues_never_crash(value):
    from satdoku.formats.sites.fpuzzles.table import KEYS

    for key in (*KEYS, "cage", "line", "solution", "title"):
        assert isinstance(read_or_refuse(fpuzzles(**{key: value})), Puzzle | InputError)


@given(
    st.lists(st.sampled_from(["", "0", "2", "-1", "-", "R1", "C", "R1C1", "R1C2", "1_2", "LOOP"]))
)
def test_malformed_iss_constraints_never_crash(arguments):
    from satdoku.formats.sites.iss.table import TYPES

    for kind in (*TYPES, "Shape", "Given"):
        text = ".AntiKing\n." + "~".join([kind, *arguments[:4]])
        assert isinstance(read_or_refuse(text), Puzzle | InputError)


def read_or_refuse(text):
    try:
        return read(text)
    except InputError as error:
        return error


def test_telling_forms_apart_loads_no_rule():
    script = (
        "import sys; from satdoku.formats.whole_texts import format_of_text;"
        f"assert not format_of_text({EASY!r});"
        "assert 'satdoku.rules.lines' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
