"""Sentences and drawings become the rules that they state, and a near miss becomes none."""

import json
import re

import pytest

import satdoku
from formats.drawn.sheets import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORDINARY,
    PINK,
    SOLUTION,
    arrow,
    cage,
    document,
    dot,
    line,
    mark,
    read,
    shade,
    text,
)
from formats.sites.test_readers import fpuzzles
from formats.sites.test_sudokumaker import document as sudokumaker
from satdoku import variants as v
from satdoku.formats.drawn.meanings import ON_GRID, ON_SHAPES
from satdoku.formats.drawn.phrasings import PARTS
from support import CORPUS

THERMOMETER = [line("r1c1 r1c3 r2c3"), mark("r1c1", fill=GREY, rim=GREY)]
ARROW = [arrow("r2c1 r1c1 r1c3"), mark("r2c1", rim=GREY)]
ENDS = [line("r1c1 r1c4"), mark("r1c1"), mark("r1c4")]
WHISPER = "Adjacent digits along a green line must differ by at least 3."
RENBAN = "Each purple line contains a set of consecutive digits, in any order."
KILLER = "Digits in a cage do not repeat, and sum to the small number in its corner."
WHITE_DOT = "Digits joined by a white dot are consecutive."
SLANT = ("arrows", {"wayPoints": [[-0.3, 3.7], [0, 4]], "color": BLACK, "thickness": 2})

# A text, its drawings, and all the rules that they add.
UNDERSTOOD = [
    (WHISPER, [line("r1c1 r2c1 r2c3", GREEN)], [v.Whisper("r1c1 r2c1 r2c2 r2c3", 3)]),
    (RENBAN, [line("r1c1 r1c2", PINK), line("r1c3 r1c2", PINK)], [v.Renban("r1c1 r1c2 r1c3")]),
    (KILLER, [cage("r1c3 r2c3 r2c4", 10)], [v.Cage("r1c3 r2c3 r2c4", 10)]),
    ("Cages show their sums.", [cage("r1c1 r1c2", 3)], [v.Cage("r1c1 r1c2", 3)]),
    (
        "Digits in a cage sum to the total given. They may repeat if other rules allow it.",
        [cage("r1c3 r2c3 r2c4", 10)],
        [v.Sum("r1c3 r2c3 r2c4", 10)],
    ),
    (
        "Thermo: Along a thermometer, digits must increase from the bulb.",
        THERMOMETER,
        [v.Thermometer("r1c1 r1c2 r1c3 r2c3")],
    ),
    (
        "Digits on a thermometer increase or stay the same from the bulb to each tip.",
        [*THERMOMETER, line("r1c2 r2c2")],
        [v.Thermometer("r1c1 r1c2 r1c3 r2c3", True), v.Thermometer("r1c1 r1c2 r2c2", True)],
    ),
    (
        "Digits along an arrow sum to the digit in its circle.",
        [*ARROW, arrow("r1c2 r2c2")],
        [v.Arrow("r2c1", "r1c1 r1c2 r1c3"), v.Arrow("r2c1", "r1c1 r1c2 r2c2")],
    ),
    (
        "Digits on an arrow sum to the number in its pill, read from left to right.",
        [arrow("r1c2 r2c2 r2c3"), mark("r1c1 r1c2", width=1.8)],
        [v.Arrow("r1c1 r1c2", "r2c2 r2c3")],
    ),
    (
        f"{WHITE_DOT} Black dots join digits in a 1:2 ratio (eg 3 and 6). Not all dots are given.",
        [dot("r1c1 r1c2"), dot("r1c3 r2c3", BLACK)],
        [v.Dot("r1c1 r1c2", "difference"), v.Dot("r1c3 r2c3", "ratio")],
    ),
    (
        f"{WHITE_DOT} All possible dots are given.",
        [dot("r1c1 r1c2")],
        [v.Dot("r1c1 r1c2", "difference"), v.NoDots("difference", [1], ["r1c1 r1c2"])],
    ),
    (
        "Cells separated by an X sum to 10; cells separated by a V sum to five.",
        [text("r3c5 r3c6", "X"), text("r1c2 r1c3", "V")],
        [v.Dot("r3c5 r3c6", "sum", 10), v.Dot("r1c2 r1c3", "sum", 5)],
    ),
    (
        "An inequality sign points to the smaller digit.",
        [text("r1c1 r1c2", "<"), text("r2c1 r3c1", "v")],
        [v.Dot("r1c2 r1c1", "greater"), v.Dot("r2c1 r3c1", "greater")],
    ),
    (
        "Box borders divide a blue line into segments with the same sum (eg r1c2+r1c3=r1c4).",
        [line("r1c2 r1c4", BLUE)],
        [v.EqualSums(["r1c2 r1c3", "r1c4"])],
    ),
    (
        "Digits on a line must lie strictly between the digits in the attached circles.",
        ENDS,
        [v.Between("r1c1 r1c2 r1c3 r1c4")],
    ),
    ("Grey lines are palindromes.", [line("r1c3 r3c5")], [v.Palindrome("r1c3 r2c4 r3c5")]),
    (
        "Digits in a circle appear in the four surrounding cells.",
        [mark("r1c1 r2c2", 0.6, text="1 5")],
        [v.Contains("r1c1 r1c2 r2c1 r2c2", [1, 5])],
    ),
    (
        "A grey circle holds an odd digit, and a grey square holds an even digit.",
        [mark("r1c1", fill=GREY), mark("r1c2", fill=GREY, rounded=False)],
        [v.Parity("r1c1", "odd"), v.Parity("r1c2", "even")],
    ),
    (
        "A digit in a circle shows how many circles contain that digit.",
        [mark("r1c2"), mark("r2c5")],
        [v.CountingCircles("r1c2 r2c5")],
    ),
    (
        "A clue outside the grid gives the sum of the digits along the indicated diagonal.",
        [SLANT, text("r0c4", 8)],
        [v.LittleKiller("r1c5", "down-right", 8)],
    ),
    (
        "A clue outside the grid is the sum of the digits between the 1 and the 6 in that row.",
        [text("r1c0", 14)],
        [v.Outside("sandwich", "left", 1, 14)],
    ),
    (
        "Digits in grey cells are greater than orthogonally adjacent white cells.",
        [shade("r2c2"), shade("r2c3")],
        [v.Extreme("r2c2", "maximum", "r2c3"), v.Extreme("r2c3", "maximum", "r2c2")],
    ),
    (
        "Digits cannot repeat on the marked diagonal.",
        [("lines", {"wayPoints": [[6, 0], [0, 6]], "color": BLUE})],
        [v.Diagonal("rising")],
    ),
    (
        "Digits joined by a dot differ by the number on it.",
        [mark("r1c1 r1c2", 0.3, text=2)],
        [v.Dot("r1c1 r1c2", "difference", 2)],
    ),
    (
        "Digits an equal distance from the centre of a pink line sum to the central digit.",
        [line("r1c1 r1c2 r2c2", PINK), mark("r1c2", 0.3, PINK)],
        [v.Zipper("r1c1 r1c2 r2c2")],
    ),
    ("The grey regions are clones.", [shade("r1c1"), shade("r2c4")], [v.Clone(["r1c1", "r2c4"])]),
    (
        "Digits in column 1 show the column in which the 1 appears in that row.",
        [],
        [v.Indexer(f"r{row}c1", "column") for row in range(1, 7)],
    ),
    ("Cells a knight's move apart cannot contain the same digit.", [], [v.AntiMove("knight")]),
    (
        "X-Sums: A clue outside the grid is the sum of the first X digits, where X is the first"
        " digit.",
        [text("r1c0", 1)],
        [v.Outside("x-sum", "left", 1, 1)],
    ),
    (
        f"{WHITE_DOT} Anti-king: Cells a king's move apart cannot contain the same digit.",
        [dot("r1c1 r1c2")],
        [v.Dot("r1c1 r1c2", "difference"), v.AntiMove("king")],
    ),
    (
        "Digits along a themometer increase from the bulb.",
        THERMOMETER,
        [v.Thermometer("r1c1 r1c2 r1c3 r2c3")],
    ),
    (
        "The two grey lines have the same sum, which must be deduced.",
        [line("r1c1 r1c2"), line("r3c2 r3c3")],
        [v.EqualSums(["r1c1 r1c2", "r3c2 r3c3"])],
    ),
    (
        "All circles contain different digits.",
        [mark("r1c2"), mark("r2c5")],
        [v.Region("r1c2 r2c5")],
    ),
    (
        "The two shaded cells contain prime numbers.",
        [shade("r1c2"), shade("r2c5")],
        [v.Given("r1c2", [2, 3, 5]), v.Given("r2c5", [2, 3, 5])],
    ),
    ("Highlighted cells contain prime numbers.", [shade("r1c2")], [v.Given("r1c2", [2, 3, 5])]),
    (
        "Box borders divide a blue line into segments of equal sum.",
        [line("r1c2 r1c4", BLUE), line("r1c3 r3c3", BLUE)],
        [v.EqualSums(["r1c2 r1c3 r2c3", "r1c4", "r3c3"])],
    ),
    (
        "Digits on an arrow sum to its pill. Cells joined by an X sum to 10.",
        [arrow("r1c2 r2c2 r2c3"), mark("r1c1 r1c2", width=1.8), text("r1c1 r1c2", "X")],
        [v.Arrow("r1c1 r1c2", "r2c2 r2c3"), v.Dot("r1c1 r1c2", "sum", 10)],
    ),
    ("Orthogonally adjacent cells never sum to 7.", [], [v.NoDots("sum", [7])]),
    ("The grid is covered in fog. Placing correct digits will clear the fog. Have fun!", [], []),
]
CASES = pytest.mark.parametrize(
    ("rules", "drawings", "made"), UNDERSTOOD, ids=range(len(UNDERSTOOD))
)


@CASES
def test_a_sentence_becomes_its_rules(rules, drawings, made):
    puzzle = read(document(f"{ORDINARY} {rules}", *drawings))
    assert (puzzle.unread, list(puzzle.rules[3:])) == ((), made)
    assert {rule for each in puzzle.reading.sentences[1:] for rule in each.rules} == set(made)


@CASES
def test_neither_a_sentence_nor_a_drawing_is_enough(rules, drawings, made):
    if drawings:
        assert read(document(f"{ORDINARY} {rules}")).reading.unread
        puzzle = read(document(ORDINARY, *drawings))
        assert puzzle.is_classic
        assert len({part for each in puzzle.reading.drawings for part in each.parts}) == len(
            drawings
        )


@CASES
def test_a_word_more_is_not_passed_over(rules, drawings, made):
    words = rules.split()
    for word in ("not", "one", "some", "or") if made else ():
        for place in range(len(words) + 1):
            changed = " ".join([*words[:place], word, *words[place:]])
            puzzle = read(document(f"{ORDINARY} {changed}", *drawings))
            is_idle = re.search(r"(?i)one (a )?(knight|king|highlighted)|some cages", changed)
            assert puzzle.unread or list(puzzle.rules[3:]) != made or is_idle, changed


NEAR_MISSES = [
    ("sum", "round"),
    ("sum to", "must not sum to"),
    ("sum to", "may sum to"),
    ("sum to", "sum to at least"),
    ("at least", "less than"),
    ("do not", "do not always"),
    ("do not", "do not have to"),
    ("cannot", "need not"),
    ("increase", "decrease"),
    ("the bulb", "the tip"),
    ("a set", "a different set"),
    ("smaller", "larger"),
    ("green|purple|blue|[Gg]rey|white dot", "red"),
    ("the 6", "the 5"),
    ("3 and 6", "3 and 5"),
    ("=r1c4", "=r1c5"),
    ("knight", "bishop"),
    (r"\.$", "?"),
    ("$", " One of them lies."),
    ("^", "Liars: "),
    ("^", "In row 1, "),
]


@pytest.mark.parametrize(("old", "new"), NEAR_MISSES)
def test_a_near_miss_is_unread(old, new):
    cases = [(rules, drawings) for rules, drawings, _ in UNDERSTOOD if re.search(old, rules)]
    assert cases
    for rules, drawings in cases:
        changed = re.sub(old, new, rules, count=1)
        assert read(document(f"{ORDINARY} {changed}", *drawings)).reading.unread, changed


def test_another_number_is_another_rule():
    puzzle = read(document(WHISPER.replace("3", "4"), line("r1c1 r2c1", GREEN)))
    assert puzzle.rules[3:] == (v.Whisper("r1c1 r2c1", 4),)


ROW = [arrow("r1c1 r1c3"), mark("r1c1", rim=GREY)]
# A text and its drawings, with the first digits of a grid that keeps the rule and of one that
# does not.
WORKED_OUT = [
    ("The digit in a circle is the average of the digits on its arrow.", ROW, "324", "325"),
    ("The digit in a circle is the product of the digits on its arrow.", ROW, "623", "523"),
    ("Digits in a cage sum to a prime number.", [cage("r1c1 r1c3 r1c2")], "146", "135"),
    ("Digits in a cage sum to a prime number.", [cage("r1c1")], "2", "1"),
    ("No two cages have the same sum.", [cage("r1c1 r1c2"), cage("r1c3")], "124", "123"),
    ("Adjacent digits on the line have the same difference.", [line("r1c1 r1c3")], "531", "532"),
    ("Adjacent digits on a line differ by at most 2.", [line("r1c1 r1c3")], "134", "136"),
    ("Adjacent digits on a line sum to a prime.", [line("r1c1 r1c3")], "143", "145"),
    ("For digits joined by a dot, one is a multiple of the other.", [dot("r1c1 r1c2")], "62", "64"),
]


@pytest.mark.parametrize(("rules", "drawings", "kept", "broken"), WORKED_OUT, ids=range(9))
def test_a_rule_that_is_worked_out_means_what_was_said(rules, drawings, kept, broken):
    for givens, status in (kept, "multiple"), (broken, "none"):
        puzzle = document(rules, *drawings, givens=givens.ljust(36, "."))
        assert satdoku.check(puzzle, jobs=1).status == status


def test_digits_may_start_at_zero():
    lowered = str.maketrans("123456", "012345")
    givens, solution = ("." + SOLUTION[1:]).translate(lowered), SOLUTION.translate(lowered)
    rules = f"Place the digits 0-5 once each in every row, column and box. {KILLER}"
    for total, status in (1, "unique"), (3, "unknown"):
        puzzle = document(rules, cage("r1c1 r1c2", total), givens=givens, solution=solution)
        assert satdoku.check(puzzle, jobs=1).status == status


KNIGHT = "Cells a knight's move apart cannot contain the same digit."
LINES = [line("r1c2 r1c5", BLUE), line("r3c2 r3c5", BLUE)]
SEGMENTS = "Box borders divide blue lines into segments with the same sum."
GUESSES = [
    (f"In box 5: {KNIGHT}", []),
    (f"{KNIGHT} These rules do not apply in box 5.", []),
    ("Es gelten die normalen Sudoku-Regeln.", []),
    ("Place the digits 1-6 once each in every row and column.", []),
    ("", THERMOMETER),
    (ORDINARY, [text("r3c3", 5)]),
    (WHISPER, [line("r1c1 r0c1", GREEN)]),
    (WHITE_DOT, [dot("r1c1 r1c2"), dot("r1c1 r1c2", BLACK)]),
    (WHITE_DOT, [dot("r1c1 r1c2"), mark("r2c1 r2c2", 0.55)]),
    (f"Ratio dots: {WHITE_DOT}", [dot("r1c1 r1c2")]),
    (f"Black dots: {WHITE_DOT}", [dot("r1c1 r1c2")]),
    (f"Anti-king: {KNIGHT}", []),
    (f"Fog: {KNIGHT}", []),
    (f"Renban: {KILLER} {RENBAN}", [cage("r1c1 r1c2", 3), line("r1c1 r1c3", PINK)]),
    (f"{KILLER} Cages: {ORDINARY}", [cage("r1c1 r1c2", 3)]),
    (WHISPER.replace("green", "dark green"), [line("r1c1 r2c1", GREEN), line("r3c1 r4c1", "#5d5")]),
    (
        WHISPER.replace("green", "thick green"),
        [line("r1c1 r2c1", GREEN), line("r3c1 r4c1", GREEN, thickness=6)],
    ),
    ("Digits cannot repeat on the diagonals.", [("lines", {"wayPoints": [[6, 0], [0, 6]]})]),
    (
        "Digits cannot repeat on the negative diagonal.",
        [("lines", {"wayPoints": [[6, 0], [0, 6]]})],
    ),
    ("Cages contain the same digits.", [cage("r1c1 r1c2"), cage("r3c1 r3c2")]),
    ("Cages are all different.", [cage("r1c1 r1c2"), cage("r3c1 r3c2")]),
    ("Blue lines contain the same digits in each box.", LINES),
    ("Adjacent digits on blue lines have the same difference.", LINES),
    ("Three blue lines are palindromes.", LINES),
    ("One blue line is a palindrome.", LINES),
    (f"{SEGMENTS} All blue lines have the same sum.", LINES),
    (f"{SEGMENTS} Each blue line has a different sum.", LINES),
    (SEGMENTS, [line("r1c2 r1c4 r2c4 r2c3", BLUE), line("r1c4 r1c5", BLUE)]),
    ("Digits along a thermometer decrease from the bulb.", THERMOMETER),
    ("Cages show their sums.", [cage("r1c3 r2c3 r2c4", 10)]),
    (KILLER, [cage("r1c1 r1c2", "<5")]),
    (KILLER, [cage("r1c1 r1c2", 3), cage("r1c2 r1c3", 5)]),
    ("Digits cannot repeat in a cage.", [cage("r1c1 r1c2", 3)]),
    (f"{KILLER} Digits may repeat in a cage.", [cage("r1c1 r1c2", 3)]),
    (WHISPER, [line("r1c1 r2c1", GREEN), line("r3c1 r4c1", "#005000")]),
    (WHISPER, [line("r1c1 r2c1", GREEN), line("r3c1 r4c1", GREEN, thickness=2)]),
    (WHISPER, [line("r1c1 r2c3", GREEN)]),
    (WHISPER, [line("r1c1 r2c1", GREEN, **{"stroke-dasharray": "3 3"})]),
    (f"{WHISPER} {WHISPER.replace('3', '4')}", [line("r1c1 r2c1", GREEN)]),
    (f"Renban: {WHISPER}", [line("r1c1 r2c1", GREEN)]),
    (f"{WHISPER} Adjacent digits cannot be consecutive.", [line("r1c1 r2c1", GREEN)]),
    ("Digits on a green line differ by at least 3.", [line("r1c1 r3c1", GREEN)]),
    ("Green lines are German whispers.", [line("r1c1 r2c1", GREEN)]),
    (RENBAN, [line("r1c2 r3c2", PINK), line("r2c1 r2c3", PINK)]),
    (f"{RENBAN} Digits may repeat on a purple line.", [line("r1c1 r1c3", PINK)]),
    (f"{RENBAN} Pink lines are palindromes.", [line("r1c1 r1c3", PINK)]),
    ("A blue line has the same sum in each box.", [line("r1c3 r1c4 r2c4 r2c3", BLUE)]),
    ("Grey lines are palindromes.", [line("r1c1 r1c3"), line("r1c2 r2c2")]),
    ("Slow thermometers: Digits on a thermometer increase from the bulb.", THERMOMETER),
    ("Digits on a thermometer increase from the bulb.", [*THERMOMETER, mark("r2c3", fill=GREY)]),
    ("Digits on an arrow sum to its circle.", [arrow("r1c2 r2c2"), mark("r1c1 r1c2", width=1.8)]),
    (WHITE_DOT, [mark("r1c1 r1c2", 0.3, text="2")]),
    (f"{WHITE_DOT} All dots are given. Not all dots are given.", [dot("r1c1 r1c2")]),
    (f"{WHITE_DOT} Orthogonally adjacent cells are not consecutive.", [dot("r1c1 r1c2")]),
    ("Normal 9x9 sudoku rules apply.", []),
    (KILLER, [cage("r1c1 r1c2", 3, outlineC="#0000")]),
    (
        f"Grey lines are palindromes. Digits may repeat. {KILLER} Digits may repeat.",
        [line("r1c3 r3c5"), cage("r1c1 r1c2", 3)],
    ),
    ("Grey lines are palindromes. Fog: digits may repeat.", [line("r1c3 r3c5")]),
    ("Not all " + "white kropki dots " * 30 + "are given.", []),
    ("Have fun. " * 1000, []),
    ("The outer ring is only for notes.", []),
]


@pytest.mark.parametrize(("rules", "drawings"), GUESSES, ids=range(len(GUESSES)))
def test_a_guess_is_unread(rules, drawings):
    assert read(document(rules, *drawings)).reading.unread


def test_every_fact_has_a_meaning():
    facts = set(re.findall(r"fact=([\w-]+)", " ".join(PARTS.values())))
    assert facts - {"none", "aside", "heading", "margin"} == {*ON_SHAPES, *ON_GRID}


# The givens leave four cells open, with two ways to fill them. The dot allows one.
GIVENS = ".23.56.56.23" + SOLUTION[12:]
CLUE = dot("r1c1 r1c2")


def checked(rules, *drawings, **fields):
    return satdoku.check(document(rules, *drawings, givens=GIVENS, **fields), jobs=1)


def test_a_removed_clue_shows_whatever_solution_the_link_holds():
    assert checked(WHITE_DOT, CLUE, solution=SOLUTION).status == "unique"
    assert checked(WHITE_DOT, dot("r1c2 r1c3"), solution=SOLUTION).status == "multiple"
    assert checked(WHITE_DOT, dot("r1c3 r2c3")).status == "none"


@pytest.mark.parametrize(
    ("solution", "broken"),
    [
        ("423156156423" + SOLUTION[12:], "white dot between r1c1 and r1c2"),
        ("4" + SOLUTION[1:], "rows"),
        (SOLUTION.translate(str.maketrans("56", "65")), "given at r1c5"),
    ],
)
def test_a_spoiled_solution_withholds_the_verdict_and_names_the_rule(solution, broken):
    result = checked(WHITE_DOT, CLUE, solution=solution)
    assert (result.status, result.as_read) == ("unknown", "unique")
    assert broken in " ".join(result.unread)


def test_with_no_rules_text_only_unique_stands():
    for rules in "", "Have fun!":
        assert (checked(rules).status, checked(rules).as_read) == ("unknown", "multiple")
    assert satdoku.check(document("", givens="1" + GIVENS[1:]), jobs=1).status == "unique"
    kept = satdoku.convert(document("", givens=GIVENS), "toml")
    assert satdoku.check(kept, jobs=1).as_read == "multiple"


TYPED = {"whispers": [{"lines": [["R1C1", "R2C1"]], "value": 3}]}
TWIN = {"lines": [["R1C1", "R2C1"]], "outlineC": GREEN, "fromConstraint": "Whispers"}
MADE = {"type": 401, "lines": [[0, 4]], "minDifference": 3, "style": {"color": GREEN}}


@pytest.mark.parametrize(
    "site",
    [
        lambda rules: fpuzzles(ruleset=rules, line=[TWIN], **TYPED),
        lambda rules: fpuzzles(ruleset=rules, line=[TWIN | {"fromConstraint": None}]),
        lambda rules: sudokumaker(MADE, comment=rules),
        lambda rules: sudokumaker(
            {
                "type": 2000,
                "lines": [[{"x": 0.5, "y": y} for y in (0.5, 1.5)]],
                "style": MADE["style"],
            },
            comment=rules,
        ),
    ],
    ids=["typed f-puzzles", "drawn f-puzzles", "typed SudokuMaker", "drawn SudokuMaker"],
)
def test_the_other_sites_have_the_same_reader(site):
    puzzle = read(site(WHISPER))
    assert (puzzle.unread, puzzle.rules[3:]) == ((), (v.Whisper("r1c1 r2c1", 3),))
    assert read(site(WHISPER.replace("green", "blue"))).unread


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        (WHISPER.replace("3", "2"), TYPED),
        ("Green lines are palindromes.", TYPED | {"line": [TWIN]}),
        ("Digits may repeat in cages.", {"killercage": [{"cells": ["R1C1", "R2C3"], "value": 2}]}),
        (
            "Not all Xs are given.",
            {"xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}], "negative": ["xv"]},
        ),
    ],
    ids=range(4),
)
def test_a_sentence_must_agree_with_the_sites_own_constraint(rules, keys):
    assert "disagrees" in read(fpuzzles(ruleset=rules, **keys)).unread[0]


@pytest.mark.parametrize("form", ["sudokupad", "toml"])
def test_what_was_understood_survives_conversion(form):
    puzzle = read(document(RENBAN.replace("purple", "grey"), line("r1c1 r1c3")))
    again = read(satdoku.convert(puzzle, form))
    assert (again, again.unread) == (puzzle, ())


@pytest.mark.corpus
def test_a_slice_of_the_archive():
    lines = (CORPUS / "archive" / "ctc.jsonl").read_text("utf-8").splitlines()[5::40]
    entries = [next(satdoku.read(json.loads(each)["puzzle"], on_error="keep")) for each in lines]
    puzzles = [entry for entry in entries if isinstance(entry, satdoku.Puzzle)]
    understood = [puzzle for puzzle in puzzles if not puzzle.reading.unread]
    results = [satdoku.check(puzzle, jobs=1) for puzzle in understood]
    assert {result.status for result in results} <= {"unique", "unknown"}
    right = [result for result in results if result.status == "unique"]
    assert len(right) > len(lines) / 5
    for result in right:
        assert result.puzzle.claim is None or result.puzzle.claim.solution == result.solution.cells
