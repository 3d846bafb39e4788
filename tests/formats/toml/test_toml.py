"""satdoku's own format, and building the same puzzles in Python."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdoku import InputError, Puzzle
from satdoku.formats.toml import reader as toml
from satdoku.formats.toml import write_toml
from satdoku.model.puzzle import Claim, Reading
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.variants import BoxPattern, Cage, Dot, Jigsaw, Thermometer, latin_square
from support import ROOT
from variant_samples import ONLY_NINE, SMALL

FOUR = Puzzle.blank(4)


@pytest.mark.parametrize(
    "puzzle",
    [
        FOUR,
        FOUR.with_rules(*SMALL).with_givens({"r1c2": 4}),
        Puzzle.blank(9).with_rules(*ONLY_NINE),
        Puzzle.blank(12, "6x2").with_givens({"r12c11": 10}),
        latin_square(5),
        latin_square(60).with_rules(Jigsaw([cell // 60 + 1 for cell in range(3600)])),
        FOUR.with_candidates({}),
        FOUR.with_candidates({"r1c1": [], "r2c2": [1, 4]}),
        replace(FOUR, rules=(Boxes(2, 2), Columns())),
        replace(FOUR, rules=(Rows(), Columns(), Boxes(1, 4))),
        replace(FOUR, rules=()),
    ],
)
def test_what_is_written_reads_back_equal(puzzle):
    assert toml.read(write_toml(puzzle)) == puzzle == pickle.loads(pickle.dumps(puzzle))
    assert hash(toml.read(write_toml(puzzle))) == hash(puzzle)


@given(st.text())
def test_titles_warnings_and_the_answer_survive(text):
    claim = Claim(bytes(map(int, "1234341221434321")))
    reading = Reading(warnings=(text,), unread=(text,), rules_text=text or None)
    written = write_toml(replace(FOUR, id=text, reading=reading, claim=claim))
    again = toml.read(written)
    assert (again.id, again.reading, again.claim) == (text, reading, claim)
    assert written.replace("\n", "").isprintable()


def test_only_the_names_that_were_not_read_are_carried():
    named = replace(FOUR.with_rules(Cage("r1c1", 1)), reading=Reading(names=("killer", "X")))
    again = toml.read(write_toml(named)).reading
    assert (again.names, again.unread) == (("X",), ())


DOUBTFUL = """
title = "Anti-king"
size = 4
rules_text = "Normal sudoku rules apply. The corners differ."
warnings = ["a drawing was ignored"]
"""


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_file_may_lack_rules_and_converting_it_keeps_the_doubt(version):
    puzzle = toml.read(f"satdoku = {version}{DOUBTFUL}")
    again = toml.read(write_toml(puzzle))
    for reading in puzzle.reading, again.reading:
        sentence, warning = reading.unread
        assert "The corners differ." in sentence
        assert "a drawing was ignored" in warning
        assert (reading.names, reading.warnings) == (("Anti-king",), ())
    assert "satdoku = 3" in puzzle.reading.unread[-1]
    assert "satdoku = 3" not in again.reading.unread[-1]


def test_version_3_vouches_for_the_rules():
    reading = toml.read(f"satdoku = 3{DOUBTFUL}").reading
    assert (reading.unread, reading.names) == ((), ())


def test_version_3_opens_whole():
    text = (ROOT / "tests" / "stored" / "puzzle-3.toml").read_text()
    puzzle = toml.read(text)
    assert (len(puzzle.reading.unread), puzzle.reading.names) == (1, ("Anti-king",))
    assert write_toml(puzzle) == text


def test_a_version_in_quotes():
    with pytest.raises(InputError, match="drop the quotes"):
        toml.read('satdoku = "1"')


def test_written_by_hand():
    text = """
        satdoku = 1
        size = 6
        box = "3x2"
        givens = { r1c1 = 2 }
        [[rules]]
        type = "cage"
        cells = ["R1C1", "r1c2"]
        total = 7
        [[rules]]
        type = "box-pattern"
        kind = "disjoint"
    """
    rules = Cage("r1c1, r1c2", 7), BoxPattern("disjoint", "3x2")
    assert toml.read(text) == Puzzle.blank(6, "3x2").with_givens({"r1c1": 2}).with_rules(*rules)


def test_a_jigsaw_has_boxes_only_on_request():
    text = 'satdoku = 1\nsize = 4\nrules = [{ type = "jigsaw", layout = "aaab acbb ccdb cddd" }]'
    assert toml.read(text).box is None
    assert toml.read(text + '\nbox = "2x2"').box == (2, 2)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("rule = []", "did you mean rules"),
        ('rules = [{ type = "thermo" }]', "rule 1: .*did you mean thermometer"),
        ('rules = [{ type = "killer" }]', "did you mean cage"),
        ('rules = [{ type = "Killer Cage" }]', "did you mean cage"),
        ('rules = [{ type = "region-sum" }]', "did you mean equal-sums"),
        ('rules = [{ type = "kropki" }]', "did you mean dot"),
        ('rules = [{ type = "xv" }]', "did you mean dot"),
        ('rules = [{ type = "antiknight" }]', "did you mean anti-move"),
        ('rules = [{ type = "sandwich" }]', "did you mean outside"),
        ('rules = [{ type = "little_killer" }]', "did you mean little-killer"),
        ('rules = [{ type = "qqq" }]', "choose from .*cage"),
        ("size =\xa04", "line 2.*no-break space"),
        ("title = “Mine”", "curly quote"),
        ('rules = [{ cells = "r1c1" }]', "no type"),
        ('rules = [{ type = "cage" }]', "no cells"),
        ('rules = [{ type = "cage", cells = "r1c1", sum = 3 }]', "unknown cage key 'sum'"),
        ('rules = [{ type = "cage", cells = "r1c1", total = "3" }]', "total: '3' is not"),
        ('rules = [{ type = "cage", cells = "r1c10" }]', "r1c10 is outside"),
        ('rules = [{ type = "diagonal", direction = "up" }]', "rising, falling"),
        ('[[rules]]\ntype = "rows"\ngivens = "1"', "unknown rows key 'givens'"),
        ('givens = "123"', "81 cells, not 3"),
        ("givens = { r1c1 = 10 }", "outside 1-9"),
        ("candidates = { r1c1 = 3 }", "candidates"),
        ('box = "2x3"', "do not fit"),
        ("size = 1000", "size"),
        ("size = ", "damaged"),
    ],
)
def test_a_fault_is_named(body, message):
    with pytest.raises(InputError, match=message):
        toml.read(f"satdoku = 1\n{body}")


@pytest.mark.parametrize("text", ["rules = []", "satdoku = 4", "satdoku = true"])
def test_the_version_must_be_ours(text):
    with pytest.raises(InputError, match=r"satdoku = [13]"):
        toml.read(text)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Cage([0, 1], 3), "not a cell name"),
        (lambda: Cage("r1c1", 2.5), "whole number"),
        (lambda: Thermometer({"r1c1", "r1c2"}), "not a list"),
        (lambda: FOUR.with_rules(Thermometer("r1c1")), "2 or more"),
        (lambda: FOUR.with_rules(Dot("r1c1 r1c2", "sum")), "needs a value"),
        (lambda: FOUR.with_rules(Cage("r1c1 r1c2 r1c3 r1c4 r2c1")), "5 cells"),
    ],
)
def test_a_malformed_clue_is_refused_in_python_too(build, message):
    with pytest.raises(InputError, match=message):
        build()


def test_every_hint_names_a_type():
    assert set(toml._SYNONYMS.values()) <= toml._RULES.keys()
    assert toml._SYNONYMS.keys().isdisjoint(toml._RULES)


def test_clues_are_named_as_a_setter_would():
    assert Cage("r1c1 r1c2", 12).describe() == "the cage of 12 at r1c1"
    assert Thermometer("r2c2 r2c3").describe() == "the thermometer from r2c2"
