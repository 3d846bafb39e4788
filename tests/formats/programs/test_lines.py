"""Links, codes and saved games."""

import json
import re

import pytest

import satdoku
from formats.exports import (
    FILES,
    LAYOUT,
    LINES,
    coach,
    in_base,
    old_packed,
    puzzlink,
    pzpr,
    solo_cells,
    solo_save,
    solo_walls,
)
from formats.spellings import line, one, outcomes, read, refusal, sample, solved
from satdoku.model.puzzle import Claim, Puzzle
from satdoku.rules.houses import Columns, Rows
from satdoku.variants import (
    AntiMove,
    Arrow,
    Cage,
    Diagonal,
    Dot,
    Geometry,
    Jigsaw,
    NoDots,
    Parity,
    Thermometer,
)

CELLS, OTHER, SOLVED = sample(), sample(9, 1), solved()
P, ZEROS, Q = line(CELLS), line(CELLS, "0"), line(OTHER)
CLASSIC = one(P)
JIGSAW = Puzzle(Geometry.square(9), bytes(CELLS), (Rows(), Columns(), Jigsaw(LAYOUT)))
DIAGONALS = Diagonal("rising"), Diagonal("falling")
# Three cages of three cells in each row.
CAGE_MAP = [cell // 3 for cell in range(81)]
TOTALS = [0 if cell % 3 else sum(SOLVED[cell : cell + 3]) for cell in range(81)]
COLOURS = [cage % 2 + 1 for cage in CAGE_MAP]
CAGES = [
    Cage([f"r{cell // 9 + 1}c{cell % 9 + step}" for step in (1, 2, 3)], TOTALS[cell])
    for cell in range(0, 81, 3)
]
SOLO_CAGES = f"{solo_walls(CAGE_MAP)},{solo_cells(TOTALS)}"
WIKI_KILLER = f"{line(COLOURS)},{in_base(TOTALS, 10, 2)}"
WIKI = "https://www.sudokuwiki.org/"


def constraint(type, *cells, settings=None, **parameters):
    segments = [{"cells": list(cells), "parameters": parameters}] if cells else []
    return {"id": 1, "type": type, "segments": segments, "settings": settings or {}}


def with_constraints(*constraints):
    return coach(gridSize=9, givenDigits=ZEROS, givenConstraints=constraints)


@pytest.mark.parametrize("name", LINES | FILES)
def test_each_form_is_read_quietly(name):
    for cells in (CELLS, sample(9, 2, share=0.9), [0] * 45 + sample(9, 5)[45:]):
        puzzle = one((LINES | FILES)[name](cells))
        assert (puzzle, puzzle.reading.warnings) == (
            Puzzle(Geometry.square(9), bytes(cells), CLASSIC.rules),
            (),
        )


@pytest.mark.parametrize("name", LINES)
def test_a_line_is_read_wherever_it_stands(name):
    text = LINES[name](CELLS)
    assert list(satdoku.read(text)) == [CLASSIC]
    assert outcomes(f"{Q}\n" * 4 + f"{text}\n{Q}\n") == [OTHER] * 4 + [CELLS, OTHER]
    assert outcomes(json.dumps({"puzzle": text})) == outcomes(json.dumps([text])) == [CELLS]
    assert outcomes(f'id,puzzle\n1,"{text}"') == [CELLS]


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_a_list_may_mix_programs_and_saved_games(end):
    writers = [line, *LINES.values(), FILES["pzpr history"], FILES["solo save"], pzpr, line]
    grids = [sample(9, seed) for seed in range(len(writers))]
    texts = [write(cells).rstrip("\n") + end for write, cells in zip(writers, grids, strict=True)]
    assert outcomes("".join(texts)) == grids
    assert outcomes("".join(reversed(texts))) == grids[::-1]


@pytest.mark.parametrize(
    ("format", "name"),
    [
        *[("hodoku", "hodoku"), ("puzzlink", "pzv"), ("pzpr", "pzpr"), ("solo", "solo save")],
        *[("sudokuwiki", "wiki old bare"), ("coach", "coach"), ("dzn", "dzn one line")],
        *[("ampl", "ampl"), ("asp", "asp"), ("triples", "triples"), ("html", "html")],
    ],
)
def test_a_format_is_named(format, name):
    assert outcomes((LINES | FILES)[name](CELLS), format=format) == [CELLS]
    assert refusal("1..4..1..1..4..2", format=format)


@pytest.mark.parametrize("size", [4, 6, 16, 25])
def test_other_sizes(size):
    puzzle = satdoku.Puzzle(Geometry.square(size), bytes(sample(size)), Puzzle.blank(size).rules)
    cells = list(puzzle.givens)
    for text in (puzzlink(cells), pzpr(cells), f"{puzzle.box}:{solo_cells(cells)}"):
        assert one(text) == puzzle


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (
            f"3x2:{solo_cells(sample(6))}",
            Puzzle(Geometry.square(6), bytes(sample(6)), Puzzle.blank(6, "3x2").rules),
        ),
        (f"3x3:{solo_cells(SOLVED)}", one(line(SOLVED))),
        ("3x3:zzzc", Puzzle.blank(9)),
        (f"3x3x:{solo_cells(CELLS)}", CLASSIC.with_rules(*DIAGONALS)),
        (f"9j:{solo_cells(CELLS)},{solo_walls(LAYOUT)}", JIGSAW),
        (f"3x3kdb:zzzc,{SOLO_CAGES}", Puzzle.blank(9).with_rules(*CAGES)),
        (
            f"9jxk:{solo_cells(CELLS)},{solo_walls(LAYOUT)},{SOLO_CAGES}",
            JIGSAW.with_rules(*DIAGONALS, *CAGES),
        ),
        (solo_save("9jdb", f"{solo_cells(CELLS)},{solo_walls(LAYOUT)}"), JIGSAW),
        (f"{WIKI}SudokuX.htm?bd={ZEROS}", CLASSIC.with_rules(*DIAGONALS)),
        (f"X9B{in_base(CELLS, 36, 2)}", CLASSIC.with_rules(*DIAGONALS)),
        (f"{WIKI}jigsaw.htm?shape=33&bd={old_packed(CELLS)}&jigmap={LAYOUT}", JIGSAW),
        (f"{ZEROS}&jigmap={LAYOUT}", JIGSAW),
        (
            "J9B"
            + in_base([1024 * (int(r) - 1) + c for r, c in zip(LAYOUT, CELLS, strict=True)], 36, 3),
            JIGSAW,
        ),
        (WIKI_KILLER, Puzzle.blank(9).with_rules(*CAGES)),
        (
            f"{WIKI}killersudoku.htm?bd={WIKI_KILLER.replace(',', '%2C')}",
            Puzzle.blank(9).with_rules(*CAGES),
        ),
        (
            f"{in_base([8 * t + c - 1 for t, c in zip(TOTALS, COLOURS, strict=True)], 32, 2)},{old_packed(CELLS)}",
            CLASSIC.with_rules(*CAGES),
        ),
        (
            "S9B" + in_base([10, 18 + 0b110, *[0] * 79], 36, 2),
            Puzzle.blank(9).with_candidates({"r1c1": [1], "r1c2": [2, 3]}),
        ),
        (
            f":0000:x:{'.' * 81}:436::",
            Puzzle.blank(9).with_candidates({"r3c6": {*range(1, 10)} - {4}}),
        ),
        (f"{'.' * 81}:112 212", Puzzle.blank(9).with_candidates({"r1c2": range(3, 10)})),
        (coach(gridSize=6), Puzzle.blank(6)),
        (coach(gridSize=5), Puzzle(Geometry.square(5), bytes(25), (Rows(), Columns()))),
        (coach(regions=[]), Puzzle(Geometry.square(9), bytes(81), (Rows(), Columns()))),
        (coach(givenDigits=ZEROS, regions=[int(label) - 1 for label in LAYOUT]), JIGSAW),
        (
            with_constraints(
                constraint("antiKnight"),
                constraint("diagonalPositive"),
                constraint("cage", 0, 1, sum=7),
            ),
            CLASSIC.with_rules(AntiMove("knight"), Diagonal("rising"), Cage("r1c1 r1c2", 7)),
        ),
        (
            with_constraints(
                constraint("arrow", 9, 1, 2), constraint("odd", 80), constraint("thermometer", 1, 0)
            ),
            CLASSIC.with_rules(
                Arrow("r2c1", "r1c2 r1c3"), Parity("r9c9", "odd"), Thermometer("r1c2 r1c1")
            ),
        ),
        (
            with_constraints(
                constraint("ratio", 0, 1, ratio=3),
                constraint("difference", settings={"negativeConstraint": True}),
            ),
            CLASSIC.with_rules(
                Dot("r1c1 r1c2", "ratio", 3), NoDots("difference", [1], ["r1c1 r1c2"])
            ),
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_rules_and_candidates(text, puzzle):
    assert one(text) == puzzle
    assert read(f"{Q}\n{text}\n{Q}")[1] == puzzle


@pytest.mark.parametrize("longest", [25, 26])
def test_a_long_run_without_walls(longest):
    rows = [cell // 9 + 1 for cell in range(81)]
    assert one(f"9j:zzzc,{solo_walls(rows, longest)}").rules[-1] == Jigsaw(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f":0000:x:{P[:80]}:436::", "81 cells"),
        (f":0000:x:{P}:436 40::", "'40' is not a deleted candidate"),
        (f":0000:x:{P}:436:::cages", "no step"),
        (puzzlink(CELLS, "https://puzz.link/p?kropki"), "'kropki', not a sudoku"),
        (puzzlink(CELLS, "https://puzz.link/p?sudoku/v:"), "variant"),
        (puzzlink(CELLS) + "g", "more than the 81 cells"),
        (puzzlink(CELLS) + "&x=1", "'x' may add rules"),
        (puzzlink([10, *CELLS[1:]]), "10 is outside 1-9"),
        (puzzlink(CELLS).replace("/9/9/", "/9/9/1!"), "'!' does not belong"),
        (f"{puzzlink(CELLS)} {puzzlink(OTHER)}", "a second puzzle"),
        (pzpr(CELLS).replace("sudoku", "kakuro"), "'kakuro', not a sudoku"),
        (pzpr(CELLS) + "1 " * 9, "more rows"),
        (pzpr(CELLS)[:60], "of the givens"),
        (pzpr(CELLS) + 'info:{\n "variant": true\n}', "variant"),
        ("3x3db#529619113385357", "random seed"),
        (f"3x3:{solo_cells(CELLS[:80])}", "80 cells"),
        (f"3x3q:{solo_cells(CELLS)}", "not the type"),
        (f"3x3:{solo_cells(CELLS)},{solo_walls(LAYOUT)}", "2 parts"),
        (f"3x3k:{solo_cells(CELLS)}", "1 part"),
        (f"9j:zzzc,{solo_walls(LAYOUT)}_", "walls do not fit"),
        (f"9j:zzzc,{solo_walls(CAGE_MAP)}", "has 3 cells"),
        (solo_save("3x3", "zzzc").replace("Solo", "Keen"), "'Keen'"),
        (solo_save("3x3", "zzzc").replace("zzzc", "zzz"), "damaged"),
        (f"shape=4&bd={ZEROS}", "jigsaw's layout"),
        (f"{WIKI}jigsaw.htm?bd={ZEROS}", "jigsaw's layout"),
        (f"{WIKI}killersudoku.htm?bd={ZEROS}", "no cages"),
        (f"{WIKI}Windoku.htm?bd={ZEROS}", "'windoku'"),
        (f"bd={ZEROS}&diag=1", "'diag' may add rules"),
        (f"L9B{in_base(CELLS, 36, 6)}", "L9B form is not supported"),
        (f"S9B{in_base([600, *CELLS[1:]], 36, 2)}", "outside 1-9"),
        (f"{line(COLOURS)},{in_base([0, *TOTALS[1:]], 10, 2)}", "r1c1 has 0 totals"),
        (with_constraints(constraint("sandwich", 0)), "'sandwich' is not supported"),
        (with_constraints(constraint("thermometer", 0, 1, slow=True)), "'slow' is not supported"),
        (with_constraints(constraint("cage", 0, 81)), "below 81"),
        (coach(givenDigits=ZEROS)[:-3], "cut off"),
        (coach().replace("v7", "v6"), "SCv7_32_"),
        ("https://sudoku.coach/en/s/4Xab", "on a server"),
        (
            "https://swaroopg92.github.io/penpa-edit/#m=solve&p=" + "tVRN" * 30,
            "cut short",
        ),
        ("https://swaroopg92.github.io/penpa-edit/?m=edit&p=tVRN", "cut short"),
    ],
    ids=lambda text: text[-16:],
)
def test_a_refusal_names_its_cause_and_costs_only_itself(text, message):
    assert message in refusal(text)
    first, fault, last = outcomes(f"{Q}\n\n{text}\n\n{Q}")
    assert first == last == OTHER and message in fault


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (puzzlink(CELLS)[:-5], "which ends after"),
        (f"{puzzlink(CELLS)}&title=Anti-knight", "Anti-knight"),
        (f"{WIKI}sudoku.htm?bd={ZEROS}&title=Anti-knight", "Anti-knight"),
        (f"Anti-knight {puzzlink(CELLS)}", "Anti-knight"),
        (f"{puzzlink(CELLS)} {Q}", "the text"),
        (f":0000:x:{P}::: # Anti-knight", "Anti-knight"),
        (coach(givenDigits=ZEROS, title="Anti-knight"), "Anti-knight"),
        (coach(givenDigits=ZEROS, rules="The corners are odd."), "The corners are odd."),
        (coach(givenDigits=ZEROS, givenColours=[0, 3]), "'givenColours'"),
        (coach(userDigits=ZEROS), "'userDigits'"),
        (f"{WIKI}other.htm?bd={ZEROS}", "may add rules"),
        (coach(givenDigits=ZEROS, extra=[[0, 1]]), "the key 'extra'"),
        (with_constraints(constraint("cosmeticLine", 0, 1)), "a drawing"),
    ],
    ids=lambda text: text[-16:],
)
def test_what_is_unread(text, unread):
    assert unread in one(text).unread[0]


def test_a_players_marks_are_no_rules():
    assert not one(coach(givenDigits=ZEROS, userDigits=line(SOLVED), givenColours=[0] * 81)).unread


def test_a_record_may_name_the_rules_of_its_variant():
    record = {"puzzle": f"3x3x:{solo_cells(CELLS)}", "rules": ["diagonal"]}
    assert not one(json.dumps(record)).unread
    assert one(json.dumps(record | {"cages": [[3, 0, 1]]})).unread


def test_a_caption_is_the_id():
    assert [one(form % puzzlink(CELLS)).id for form in ("No. 1: %s", "%s,easy")] == [
        "No. 1",
        "easy",
    ]


def test_deletions_can_leave_no_solution():
    blank = CELLS.index(0)
    deletions = " ".join(f"{digit}{blank // 9 + 1}{blank % 9 + 1}" for digit in range(1, 10))
    assert satdoku.check(f":0000:x:{P}:{deletions}::").status == "none"


def test_the_other_lines_tell_one_deletion_from_a_count():
    blank = CELLS.index(0)
    either = f"{P}:{SOLVED[blank]}{blank // 9 + 1}{blank % 9 + 1}"
    assert "--from hodoku" in one(either).reading.unread[0]
    for deleted in (one(either, format="hodoku"), read(f"{either}\n{Q}:111 222")[0]):
        assert deleted.claim is None and deleted.candidates[blank].bit_count() == 8
    counted = read(f"{either}\n{Q}:2")[0]
    assert (counted.claim, counted.reading.unread) == (Claim(None, int(either[-3:])), ())


@pytest.mark.parametrize("title", ["9x9:easy", "3x3: hard", "Solo 2x3#12", "4x4:level3"])
def test_a_title_is_no_game_id(title):
    assert outcomes(f"{title}\n{P}") == [CELLS]


@pytest.mark.parametrize("blank", "._x")
def test_a_line_after_its_boxes_is_no_game_id(blank):
    assert outcomes(f"3x3:{re.sub('[.]', blank, P)}") == [CELLS]
