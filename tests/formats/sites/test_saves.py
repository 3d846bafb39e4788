"""Sudoku Studio, GNOME Sudoku, KSudoku, ipuz, and the records of benchmarks and chats."""

import csv
import io
import json
from urllib.parse import quote

import pytest

import satdoku
from satdoku import InputError, Puzzle
from satdoku import variants as v
from satdoku.formats.sites.lzstring import pack
from support import EASY

FOUR, NINE = Puzzle.blank(4), next(satdoku.read(EASY))


def read(text):
    (puzzle,) = satdoku.read(text if isinstance(text, str) else json.dumps(text))
    return puzzle


def assert_rules(puzzle, *rules, houses=FOUR.rules):
    assert puzzle.unread == () and set(puzzle.rules) == {*houses, *rules}


def studio(meta=None, **elements):
    elements = {"grid": None, "box": {"width": 2, "height": 2}} | elements
    listed = {
        str(at): {"type": k, "order": 1, "value": x} for at, (k, x) in enumerate(elements.items())
    }
    board = {"grid": {"width": 4, "height": 4}, "meta": meta, "elements": listed}
    return (
        f"https://sudokustudio.github.io/SudokuStudio/?b={quote(pack(json.dumps(board)), safe='')}"
    )


@pytest.mark.parametrize(
    "kind, value, rules",
    [
        ("thermo", {"7": {"1": 1, "0": 5}}, [v.Thermometer("r2c2 r1c2")]),
        ("whisper", {"7": [0, 1]}, [v.Whisper("r1c1 r1c2", 2)]),
        ("regionSum", {"7": [0, 1, 2]}, [v.EqualSums(["r1c1 r1c2", "r1c3"])]),
        ("doubleArrow", {"7": [0, 1, 2]}, [v.Arrow("r1c1 r1c3", ["r1c2"], True)]),
        ("arrow", {"7": {"bulb": [0], "body": [0, 1, 2]}}, [v.Arrow(["r1c1"], "r1c2 r1c3")]),
        ("killer", {"7": {"cells": {"4": True, "0": True, "1": False}, "sum": 3}}, [v.Cage("r1c1 r2c1", 3)]),
        ("clone", {"7": {"a": [0], "b": [6], "color": "red"}}, [v.Clone([["r1c1"], ["r2c3"]])]),
        ("difference", {"3": True, "6": 2}, [v.Dot("r1c2 r2c2", "difference"), v.Dot("r2c1 r2c2", "difference", 2)]),
        ("xv", {"4": 5}, [v.Dot("r1c3 r1c4", "sum", 5)]),
        ("max", {"0": True, "1": True}, [v.Extreme("r1c1", "maximum", ["r1c2"]), v.Extreme("r1c2", "maximum", ["r1c1"])]),
        ("odd", {"6": True}, [v.Parity("r2c3", "odd")]),
        ("sandwich", {"4": 0}, [v.Outside("sandwich", "top", 2, 0)]),
        ("xsum", {"11": 4}, [v.Outside("x-sum", "right", 3, 4)]),
        ("quadruple", {"6": [1, 2]}, [v.Contains("r1c1 r1c2 r2c1 r2c2", [1, 2])]),
        ("littleKiller", {"4": 6, "22": 5}, [v.LittleKiller("r1c2", "down-right", 6), v.LittleKiller("r2c1", "up-right", 5)]),
        ("diagonal", {"positive": True, "negative": False}, [v.Diagonal("rising")]),
        ("knight", True, [v.AntiMove("knight")]),
        ("king", False, []),
        ("disjointGroups", True, [v.BoxPattern("disjoint", "2x2")]),
        ("consecutive", {"orth": True, "diag": False}, [v.NoDots("difference", [1])]),
        ("center", {"0": {"1": True}}, []),
    ],
)  # fmt: skip
def test_studio_elements(kind, value, rules):
    assert_rules(read(studio(**{kind: value})), *rules)


def test_studio_corners_are_not_consecutive():
    puzzle = read(studio(consecutive={"diag": True}))
    pairs = {frozenset(c.cells) for rule in puzzle.rules for c in rule.conditions(puzzle.geometry)}
    corners = [
        (a, b) for a in range(16) for b in range(a) if a // 4 - b // 4 == abs(a % 4 - b % 4) == 1
    ]
    assert pairs == set(map(frozenset, corners))


@pytest.mark.parametrize(
    "link",
    [
        studio(novelty={"1": True}), studio(selfTaxicab=True), studio(xv={"4": True}), studio(thermo={"1": [3]}),
        studio(sandwich={"4": True}), studio(antiV=True, xv={"4": 5}), studio(lockout={"1": [0, 1, 2]}),
        studio({"description": "One clue lies."}), studio(box=None, gridRegion=[{"0": True, "1": True}]),
    ],
    ids=range(9),
)  # fmt: skip
def test_studio_doubts(link):
    assert read(link).unread


def test_studio_givens_prose_and_a_cut_link():
    meta = {
        "title": "One",
        "description": "Cells a king's move apart cannot contain the same digit.",
    }
    puzzle = read(link := studio(meta, givens=[None, 2], filled={"0": 1}))
    assert (
        puzzle == FOUR.with_givens({"r1c2": 2}).with_rules(v.AntiMove("king"))
        and puzzle.id == "One"
    )
    with pytest.raises(InputError, match="cut short"):
        read(link[:-30])


def test_play_is_kept_apart():
    def play(text):
        puzzle = read(text)
        return puzzle.reading.progress.entries(puzzle.geometry)

    cells = [
        {"position": [0, 1], "value": 2, "fixed": True, "earmarks": []},
        {"position": [0, 0], "value": 1, "fixed": False, "earmarks": []},
        {"position": [1, 0], "value": 0, "fixed": False, "earmarks": [3, 4]},
    ]
    marks = '<simple-event index="1" value="2"/><simple-event index="1" markers="0011"/></history>'
    saves = [
        {"cells": cells},
        studio(givens={"1": 2}, filled={"0": 1}, center={"4": {"3": True, "4": True}}),
        ksudoku(values="____c" + "_" * 11, kind="sudoku").replace("</history>", marks),
    ]
    assert list(map(play, saves)) == [{"r1c1": 1, "r2c1": (3, 4)}] * 3
    rest = [[0] * 4] * 3
    assert play(ipuz(puzzle=[[0, 2, 0, 0], *rest], saved=[[1, 2, 0, 0], *rest])) == {"r1c1": 1}


def test_gnome_keeps_only_the_fixed_cells():
    cells = [
        {"position": divmod(at, 9), "value": given or at % 3, "fixed": bool(given), "earmarks": [1]}
        for at, given in enumerate(NINE.givens)
    ]
    save = {"difficulty_category": "Easy Difficulty", "time_elapsed": 1.5, "cells": cells}
    for text in json.dumps(save, indent=2), json.dumps([save]):
        assert read(text) == NINE and read(text).unread == ()
    assert read(save | {"cages": [[0, 1]]}).unread
    with pytest.raises(InputError, match="damaged"):
        read(json.dumps(save, indent=2)[:-40])


def ksudoku(children="", values="_" * 16, kind="custom", order=4, side=4, specific="Plain"):
    sizes = f'sizeX="{side}" sizeY="{side}" sizeZ="1"' if kind == "custom" else ""
    graph = f'<graph order="{order}" type="{kind}" specific-type="{specific}" {sizes}>{children}</graph>'
    history = '<history><simple-event index="0" value="1"/></history>'
    return f"<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle>\n{graph}<values>{values}</values></puzzle>{history}</game></ksudoku>"


def test_ksudoku_runs_column_by_column():
    assert read(ksudoku(values="_c" + "_" * 14, kind="sudoku")) == FOUR.with_givens({"r2c1": 2})
    diagonal = '<sudokugroups at="0" withblocks="1"/><clique size="4">3 6 9 12</clique>'
    assert_rules(read(ksudoku(diagonal)), v.Diagonal("rising"))
    pieces = "0 4 8 1", "12 9 13 14", "5 2 6 3", "10 7 11 15"
    jigsaw = '<sudokugroups withblocks="0"/>' + "".join(
        f'<clique size="4">{each}</clique>' for each in pieces
    )
    assert_rules(read(ksudoku(jigsaw)), v.Jigsaw("aaab acbb ccdb cddd"), houses=FOUR.rules[:2])


def test_ksudoku_cages():
    def cage(operator, value):
        return f'<cage operator="{operator}" value="{value}" size="2"> 0 1 </cage>'

    killer = ksudoku("<sudokugroups/>" + cage(4, 3), specific="KillerSudoku")
    assert_rules(read(killer), v.Cage("r1c1 r2c1", 3))
    cages = cage(4, 3) + cage(3, 2) + cage(2, 1) + cage(1, 2)
    cells = "r1c1 r2c1"
    rules = (
        v.Sum(cells, 3),
        v.ProductCage(cells, 2, True),
        v.Dot(cells, "difference"),
        v.Dot(cells, "ratio"),
    )
    mathdoku = ksudoku(f'<sudokugroups withblocks="0"/>{cages}', specific="Mathdoku")
    assert_rules(read(mathdoku), *rules, houses=FOUR.rules[:2])


def test_ksudoku_overlapping_grids():
    values = "____.." * 2 + "_" * 12 + "..____" * 2
    puzzle = read(ksudoku('<sudokugroups at="0"/><sudokugroups at="14"/>', values, side=6))
    assert puzzle.rules == (v.Subgrid("r1c1", 4), v.Subgrid("r3c3", 4)) and len(puzzle.givens) == 28


@pytest.mark.parametrize(
    "text, cause",
    [
        (ksudoku(kind="roxdoku"), "three dimensions"),
        (ksudoku(kind="sudoku")[:-30], "cut short"),
        (ksudoku(values="_" * 15), "15 values"),
        (ksudoku('<clique size="2">0 16</clique>'), "no cell 16"),
        (ksudoku().replace("ksudoku>", 'ksudoku [<!ENTITY a "b">]>', 1), "entities"),
        ("<!DOCTYPE ksudoku-graph>\n<ksudoku-graph/>", "shape"),
        ('<?xml version="1.0"?>\n<instance format="XCSP3" type="CSP">\n</instance>', "XCSP3"),
    ],
    ids=range(7),
)
def test_refusals_of_xml(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def ipuz(subkind="", **keys):
    kind = f"http://ipuz.org/sudoku{subkind and '/'}{subkind}#1"
    return {"version": "http://ipuz.org/v2", "kind": [kind], "puzzle": [[0] * 4] * 4} | keys


def test_ipuz_cells():
    rows = [["A", "-", {"given": "C"}, "-"], *[["-"] * 4] * 3]
    text = json.dumps(
        ipuz("wordoku", charset="ABCD", empty="-", puzzle=rows, title="One"), indent=1
    )
    for puzzle in read(text), read(f"ipuz({text})"), read(f"[{text}]"):
        assert puzzle == FOUR.with_givens({"r1c1": 1, "r1c3": 3}) and not puzzle.unread
        assert (puzzle.id, puzzle.reading.alphabet) == ("One", "ABCD")


@pytest.mark.parametrize("first", [0, 1])
def test_ipuz_groups_count_from_either(first):
    def group(*pairs, **keys):
        return {"cells": [[x + first, y + first] for x, y in pairs], **keys}

    cages = [
        group((0, 0), (1, 0), value=3),
        {"rect": [each + first for each in (3, 2, 3, 3)], "value": "7"},
    ]
    assert_rules(
        read(ipuz("killersudoku", cages=cages)), v.Cage("r1c1 r1c2", 3), v.Cage("r3c4 r4c4", 7)
    )
    zones = [group(*((at, at) for at in range(4)))]
    assert_rules(
        read(ipuz("diagonalsudoku", zones=zones)), v.Diagonal("rising"), v.Diagonal("falling")
    )
    window = [group((1, 1), (1, 2), (2, 1), (2, 2))]
    assert_rules(read(ipuz("hypersudoku", zones=window)), v.BoxPattern("windoku", "2x2"))
    assert read(ipuz(zones=window)).unread
    product = [group((0, 0), (3, 3), value=4, operator="×")]
    assert_rules(
        read(ipuz("calcudoku", cages=product)),
        v.ProductCage("r1c1 r4c4", 4, True),
        houses=FOUR.rules[:2],
    )


def test_ipuz_doubts_and_refusals():
    styled = [[{"given": 1, "style": {"shapebg": "circle"}}, 0, 0, 0], *[[0] * 4] * 3]
    for document in (
        ipuz("jigsawsudoku"),
        ipuz("novelty"),
        ipuz(puzzle=styled),
        ipuz(thermos=[[0, 1]]),
    ):
        assert read(document).unread
    with pytest.raises(InputError, match="no Sudoku"):
        read(ipuz(kind=["http://ipuz.org/crossword#1"]))


def test_what_would_take_long_to_read_is_refused():
    board = {"grid": {"width": 144, "height": 144}, "elements": {}}
    for document in board, ipuz(zones=[{"rect": [1, 1, 144, 144]}] * 5):
        with pytest.raises(InputError, match="limit"):
            read(document)


def test_sudoku_bench_is_read_from_its_encoded_puzzle():
    rules = "Cells a knight's move apart cannot contain the same digit."
    payload = {"size": 4, "grid": [[{}] * 4] * 4, "antiknight": True, "ruleset": rules}
    record = {
        "puzzle_id": "p", "rules": json.dumps(rules), "initial_board": "." * 16, "rows": 4, "cols": 4,
        "visual_elements": '[{"type": "global", "coords": ["r1c1", "r1c2"]}]',
        "encoded_puzzle": f"fpuz{pack(json.dumps(payload))}",
    }  # fmt: skip
    csv.writer(table := io.StringIO()).writerows([record, record.values()])
    for puzzle in read(record), read(table.getvalue()):
        assert_rules(puzzle, v.AntiMove("knight"))
        assert puzzle.id == "p"
    assert read(record | {"rules": "One digit lies."}).unread


@pytest.mark.parametrize(
    "keys", [("role", "content", "user", "assistant"), ("from", "value", "human", "gpt")]
)
def test_a_chat_is_read_from_the_last_question(keys):
    role, content, user, model = keys
    solution = "".join(map(str, satdoku.solve(NINE).solution.cells))

    def chat(system, question=f"Solve this sudoku:\n{EASY}"):
        turns = ("system", system), (user, question), (model, solution)
        return {"id": 7, "messages": [{role: who, content: text} for who, text in turns]}

    puzzle = read(chat("You are a helpful assistant."))
    assert puzzle == NINE and (puzzle.id, puzzle.unread) == (7, ())
    assert satdoku.check(json.dumps(chat("Solve it.")), strict=True).answer == "right"
    assert read(chat("Solve it.", [{"type": "text", "text": EASY}])) == NINE
    assert read(chat("No two cells a knight's move apart may hold the same digit.")).unread
    assert read(chat("Solve it.", f"Both diagonals must hold 1-9 too.\n{EASY}")).unread
