"""Penpa+ links, made here as that editor makes them."""

import base64
import json
import zlib
from itertools import pairwise, product

import pytest

import satdoku
from satdoku import InputError, Puzzle
from satdoku.variants import (
    Arrow,
    Cage,
    Diagonal,
    Dot,
    Jigsaw,
    LittleKiller,
    Outside,
    Parity,
    Renban,
    Thermometer,
    Whisper,
)  # fmt: skip

NORMAL = "Normal sudoku rules apply. "
FOUR = Puzzle.blank(4)


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


class Editor:
    """A 4x4 in a margin. Rows and columns count from 1."""

    def __init__(self, layout="aabb aabb ccdd ccdd", margin=0):
        self.margin, self.width = margin, 8 + 2 * margin
        self.count, rows = self.width**2, layout.split()
        self.layers, self.colours = {"lineE": {}}, {}
        for r, c in product(range(1, 5), repeat=2):
            if c < 4 and rows[r - 1][c - 1] != rows[r - 1][c]:
                self.join("lineE", 2, self.at(r - 1, c, 1), self.at(r, c, 1))
            if r < 4 and rows[r - 1][c - 1] != rows[r][c - 1]:
                self.join("lineE", 2, self.at(r, c - 1, 1), self.at(r, c, 1))

    def at(self, row, column, layer=0):
        return layer * self.count + (row + 1 + self.margin) * self.width + column + 1 + self.margin

    def small(self, row, column, place=0):
        return 4 * self.count + 4 * self.at(row, column) + place

    def put(self, layer, point, value):
        self.layers.setdefault(layer, {})[str(point)] = value
        return self

    def join(self, layer, style, *points):
        for ends in pairwise(points):
            self.put(layer, ",".join(map(str, sorted(ends))), style)
        return self

    def path(self, layer, *cells):
        self.layers.setdefault(layer, []).append([self.at(*cell) for cell in cells])
        return self

    def link(self, rules=NORMAL, kind="sudoku", turn=0, source="", answer=None, rising=0):
        side, cells = self.width - 4, [self.at(*each) for each in product(range(1, 5), repeat=2)]
        rules = rules.replace(",", "%2C").replace("\n", "%2D")
        head = f"{kind},{side},{side},38,{turn},1,1,0,0,0,0,0,0,0,{rising},Title: Puzzle%2C one,Author: Me,{source},{rules},OFF,false"
        steps = [cells[0], *(b - a for a, b in pairwise(cells))]
        rest = [
            [self.margin] * 4,
            {},
            self.layers,
            {"number": {self.at(4, 4): ["1", 2, "1"]}},
            steps,
        ]
        rest += [[], {}, "x", "x", [3, 0, 3], {}, "x", int(bool(self.colours)), self.colours]
        text = "\n".join([head, *map(json.dumps, rest)]).replace("z", "zZ")
        text = text.replace('"number"', "zN").replace('"lineE"', "zE").replace("null", "zO")
        tail = "" if answer is None else f"&a={packed(json.dumps([[], [], [], [], answer]))}"
        return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={packed(text)}{tail}"

    def read(self, *rules, **options):
        return next(satdoku.read(self.link(*rules, **options)))


def assert_reads(editor, sentence, *rules):
    puzzle = editor.read(NORMAL + sentence)
    assert puzzle.unread == () and set(puzzle.rules) == {*FOUR.rules, *rules}


@pytest.mark.parametrize("margin", [0, 1])
def test_givens_credits_and_the_answer_and_the_play(margin):
    editor, solution = Editor(margin=margin), "1234341221434321"
    editor.put("number", editor.at(1, 2), ["2", 1, "1"])
    cells = product(range(1, 5), repeat=2)
    answer = [
        f"{editor.at(*cell)},{d}" for cell, d in zip(cells, solution, strict=True) if cell != (1, 2)
    ]
    puzzle = editor.read(source="https://example.org/a,b", answer=answer)
    assert puzzle == FOUR.with_givens({"r1c2": 2}) and puzzle.unread == ()
    assert (puzzle.id, puzzle.reading.author) == ("Puzzle, one", "Me")
    assert puzzle.claim.solution == bytes(map(int, solution))
    assert puzzle.reading.progress.entries(puzzle.geometry) == {"r4c4": 1}
    assert "breaks" in editor.path("thermo", (1, 2), (1, 1)).read(answer=answer).unread[0]


def test_walls_make_the_regions():
    assert Editor("aaab acbb ccdb cddd").read().rules[2:] == (Jigsaw("aaab acbb ccdb cddd"),)
    assert "6 cells" in Editor("aaab aaab ccdd ccdd").read().unread[0]
    assert Editor("aaaa aaaa aaaa aaaa").read("", kind="square").reading.unread


def test_the_tools_make_rules_unless_a_sentence_differs():
    editor = Editor().path("thermo", (1, 1), (1, 2)).path("arrows", (2, 1), (3, 2), (3, 3))
    editor.path("killercages", (4, 2), (4, 1)).put("numberS", editor.small(4, 1), [" 7", 1])
    rules = Thermometer("r1c1 r1c2"), Arrow(["r2c1"], "r3c2 r3c3"), Cage("r4c1 r4c2", 7)
    assert_reads(editor, "", *rules)
    assert editor.read(NORMAL + "Digits in a cage must not sum to the number in its corner.").unread
    assert editor.put("numberS", editor.small(4, 1), [">5", 1]).read().unread


def test_a_cage_that_was_drawn_dash_by_dash():
    editor = Editor()
    round_it = [
        (1, 1, 0),
        (1, 1, 1),
        (1, 2, 0),
        (1, 2, 1),
        (1, 2, 3),
        (1, 2, 2),
        (1, 1, 3),
        (1, 1, 2),
        (1, 1, 0),
    ]
    editor.join("cage", 10, *(editor.small(*each) for each in round_it))
    editor.put("numberS", editor.small(1, 1), ["3", 1])
    sentence = "Digits in a cage do not repeat and sum to the number in its top left corner."
    assert_reads(editor, sentence, Cage("r1c1 r1c2", 3))
    assert len(editor.read().unread) == 1


def test_lines_bind_by_their_colours():
    editor = Editor()
    editor.join("line", 3, editor.at(1, 1), editor.at(1, 2), editor.at(1, 3), editor.at(2, 4))
    editor.join("line", 3, editor.at(4, 1), editor.at(4, 2))
    editor.colours = {"line": {f"{editor.at(4, 1)},{editor.at(4, 2)}": "rgba(240, 103, 240, 1)"}}
    sentences = "Adjacent digits on a green line differ by at least 2.\nDigits on a purple line form a set of consecutive digits, in any order."
    assert_reads(editor, sentences, Whisper("r1c1 r1c2 r1c3 r2c4", 2), Renban("r4c1 r4c2"))
    assert len(editor.read().unread) == 2


def test_the_diagonal_of_a_new_grid():
    editor = Editor()
    editor.join("lineE", 12, *(editor.at(step, 4 - step, 1) for step in range(5)))
    assert editor.read(rising=1) == FOUR.with_rules(Diagonal("rising"))
    assert not editor.read(rising=1).unread and editor.read().unread
    assert Editor().read(rising=1).unread


def test_a_diagonal():
    editor = Editor()
    editor.join("lineE", 2, *(editor.at(step, step, 1) for step in range(5)))
    assert_reads(editor, "Digits cannot repeat along the marked diagonal.", Diagonal("falling"))


@pytest.mark.parametrize(
    "place, symbol, sentence, rule",
    [
        (
            (1, 1, 3),
            [1, "circle_SS", 2],
            "Cells separated by a white dot are consecutive.",
            Dot("r1c1 r1c2", "difference"),
        ),
        (
            (1, 1, 2),
            [2, "circle_SS", 2],
            "Cells separated by a black dot have a ratio of 1:2.",
            Dot("r1c1 r2c1", "ratio"),
        ),
        (
            (2, 3, 0),
            [3, "square_L", 2],
            "A grey square contains an even digit.",
            Parity("r2c3", "even"),
        ),
        (
            (1, 1, 3),
            [5, "inequality", 2],
            "Inequality signs point to the smaller digit.",
            Dot("r1c2 r1c1", "greater"),
        ),
        (
            (1, 1, 2),
            [8, "inequality", 2],
            "Inequality signs point to the smaller digit.",
            Dot("r1c1 r2c1", "greater"),
        ),
    ],
)
def test_symbols(place, symbol, sentence, rule):
    editor = Editor()
    assert_reads(editor.put("symbol", editor.at(*place), symbol), sentence, rule)


def test_clues_in_the_margin():
    editor = Editor(margin=1)
    editor.put("number", editor.at(0, 2), ["5", 1, "1"])
    sandwich = "Clues outside the grid give the sum of the digits between the 1 and the 4 in that row or column."
    assert_reads(editor, sandwich, Outside("sandwich", "top", 2, 5))
    editor.put("symbol", editor.at(0, 2), [[0, 0, 0, 0, 0, 1, 0, 0], "arrow_eight", 2])
    killer = "Clues outside the grid give the sum of the digits along the indicated diagonal."
    assert_reads(editor, killer, LittleKiller("r1c3", "down-right", 5))


@pytest.mark.parametrize(
    "layer, value",
    [
        ("surface", 2), ("surface", [1, 2]), ("symbol", [1, "sun_moon", 2]), ("number", ["3", 9, "1"]),
        ("number", ["3", 6, "1"]), ("number", ["A", 1, "1"]), ("number", ["3_1", 1, "2"]), ("line", 98),
        ("number", ["3", 1, "5"]), ("number", [[1, 1, 0], 1, "7"]), ("novelty", 1),
    ],
)  # fmt: skip
def test_whatever_else_is_drawn_is_unread(layer, value):
    editor = Editor()
    puzzle = editor.put(layer, editor.at(2, 2), value).read()
    assert puzzle == FOUR and "r2c2" in puzzle.unread[0]


def test_doubts_about_the_whole():
    assert Editor().read(turn=90).unread
    assert satdoku.check(Editor().link("")).status == "unknown"
    assert satdoku.check(Editor().link()).status == "multiple"


def test_escapes_and_lists():
    link = Editor().link()
    start, _, payload = link.partition("&p=")
    escaped = payload.replace("+", "%2B").replace("/", "%2F").replace("=", "%3D")
    lines = (
        link,
        link.replace("#", "?"),
        f"{start}&p={escaped}",
        link.replace("+", " "),
        f"One {link}",
    )
    assert list(satdoku.read("\n".join(lines))) == [FOUR] * 5


def test_what_is_refused():
    link = Editor().link(answer=[])
    start = link.partition("&p=")[0]
    for end in range(len(start) + 4, len(link.rstrip("=")), 7):
        if not link[end - 2 :].startswith(("&a=", "a="), 2) and "&" not in link[end - 2 : end + 3]:
            with pytest.raises(InputError, match="cut short"):
                list(satdoku.read(link[:end]))
    with pytest.raises(InputError, match="4,000,000"):
        list(satdoku.read(f"{start}&p={packed(' ' * 5_000_000)}"))
    with pytest.raises(InputError, match="hex"):
        Editor().read(kind="hex")
