"""A written link has the solutions of its puzzle, or the rule that it cannot hold is named."""

import json
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

import pytest

import satdoku
from satdoku import Puzzle, UsageError
from satdoku.formats.sites import lzstring
from satdoku.formats.sites.sudokumaker import reader
from satdoku.reference.search import search
from satdoku.variants import (
    And,
    Arrow,
    BandLine,
    Between,
    Cage,
    Dot,
    EqualSums,
    Extreme,
    Geometry,
    Given,
    Jigsaw,
    NoDots,
    Or,
    Outside,
    ProductCage,
    Renban,
    SetSquares,
    Thermometer,
    latin_square,
    samurai,
)
from support import ROOT, cli
from variant_samples import SMALL

FORMS = ["sudokupad", "fpuzzles", "iss", "sudokumaker"]
WHITE, BLACK = Dot("r1c1 r1c2", "difference"), Dot("r2c3 r3c3", "ratio")
TOGETHER = [
    [WHITE, BLACK, NoDots("ratio", [2], [WHITE.cells, BLACK.cells, "r1c3 r1c4"])],
    [Dot("r1c1 r1c2", "ratio", 3), NoDots("ratio", [3], ["r1c1 r1c2"])],
    [Dot("r1c1 r1c2", "difference", 3), NoDots("difference", [3], ["r1c1 r1c2"])],
    [BLACK, NoDots("difference", [3])],
    [Extreme("r2c2", "maximum", "r2c3"), Extreme("r2c3", "maximum", "r2c2")],
    [Extreme("r2c2", "maximum"), Extreme("r2c3", "maximum")],
    [Renban("r1c1 r1c2"), Renban("r1c2 r2c3")],
    [Outside("skyscraper", "left", 1, 2), Outside("skyscraper", "left", 1, 3)],
    [EqualSums(["r1c1 r1c2", "r2c3 r2c4"])],
    [EqualSums(["r1c1 r1c2", "r1c3", "r1c2 r2c2"])],
    [Arrow("r1c1", "r2c2 r2c3 r2c2")],
    [And([Given("r1c1", [2]), Cage("r2c2 r3c3", 5)])],
    [
        Or(
            [
                Thermometer("r1c1 r1c2 r1c3"),
                And([Given("r1c1", [4]), ProductCage("r2c2 r2c3 r3c3", 6)]),
            ]
        )
    ],
]
CASES = [[rule] for rule in SMALL] + TOGETHER
SHAPES = [Geometry(4, 4), Geometry(4, 4, range(4))]


def solutions(puzzle):
    return sorted(search(puzzle).solutions)


@cache
def outcomes(form, geometry):
    """For each case, whether it was written."""
    written = []
    for rules in CASES:
        try:
            puzzle = Puzzle.blank(geometry).with_rules(*rules)
        except satdoku.InputError:
            continue
        try:
            link = satdoku.convert(puzzle, form)
        except UsageError as refusal:
            names = [rule.describe() for rule in rules] + [geometry.describe()]
            assert any(name in str(refusal) for name in names)
            written.append(False)
        else:
            (read,) = satdoku.read(link)
            assert solutions(read) == solutions(puzzle), rules
            assert not (read.unread or read.reading.warnings), rules
            written.append(True)
    return written


@pytest.mark.parametrize(
    ("form", "fewest"), [("sudokupad", 45), ("iss", len(CASES)), ("sudokumaker", 60)]
)
def test_a_link_has_the_same_solutions(form, fewest):
    assert sum(outcomes(form, SHAPES[0])) >= fewest


@pytest.mark.parametrize(("form", "fewest"), [("iss", 70), ("sudokumaker", 40)])
def test_values_from_zero(form, fewest):
    assert sum(outcomes(form, SHAPES[1])) >= fewest


def test_iss_takes_extra_cells_and_grids_without_houses():
    puzzle = Puzzle.blank(
        Geometry(2, 2, range(3), extras="x y"),
        rules=[Thermometer("x r1c1 y"), Cage("r1c2 r2c2", 2)],
    )
    (read,) = satdoku.read(satdoku.convert(puzzle, "iss"))
    assert solutions(read) == solutions(puzzle)


@pytest.mark.parametrize("form", FORMS)
def test_a_samurai_is_refused(form):
    with pytest.raises(UsageError, match="with holes"):
        satdoku.convert(samurai(), form)


def credited():
    (puzzle,) = satdoku.read(ROOT / "instances" / "variants" / "first-steps.toml")
    reading = puzzle.reading._replace(author="Zoë <b>", rules_text="Have fun. 🎲\nReally.")
    return replace(puzzle, id='A "title" & more', reading=reading)


@pytest.mark.parametrize("form", ["sudokupad", "fpuzzles", "sudokumaker", "toml", "jsonl"])
def test_title_author_and_rules_text_survive(form):
    read = credited()
    for _ in range(2):
        (read,) = satdoku.read(satdoku.convert(read, form))
    assert (
        satdoku.convert(read, "toml").partition("size")[0]
        == satdoku.convert(credited(), "toml").partition("size")[0]
    )


def payload(link):
    return json.loads(lzstring.unpack(unquote(link.strip().partition("fpuzzles")[2])))


def test_sudokupad_is_told_every_rule_and_shown_every_line():
    document = payload(satdoku.convert(credited().with_rules(Renban("r1c1 r1c2")), "sudokupad"))
    assert document["ruleset"].startswith("Have fun.")
    assert all(word in document["ruleset"] for word in ("arrow", "cage", "thermometer", "renban"))
    assert [each["lines"] for each in document["line"]] == [[["R1C1", "R1C2"]]]


@pytest.mark.parametrize("form", ["sudokupad", "sudokumaker"])
def test_the_solution_is_written_only_if_asked(form):
    solved = cli(
        "convert",
        ROOT / "instances" / "variants" / "first-steps.toml",
        "--to",
        form,
        "--with-solution",
    )
    (read,) = satdoku.read(solved.stdout)
    assert read.claim.solution == satdoku.solve(read).solution.cells
    assert next(satdoku.read(satdoku.convert(read, form))).claim is None
    assert cli("convert", "0" * 16, "--to", form, "--with-solution").returncode == 2


@pytest.mark.parametrize("form", ["sudokupad", "fpuzzles", "sudokumaker"])
def test_the_pages_examples_are_understood_as_links(form):
    for name in "1-sampler", "5-killer", "6-unfinished":
        link = satdoku.convert(ROOT / "satdoku" / "web" / "examples" / f"{name}.toml", form)
        assert not next(satdoku.read(link)).unread, name


def test_an_outside_clue_has_a_frame_of_its_own_size():
    puzzle = Puzzle.blank(4).with_rules(Outside("skyscraper", "left", 1, 2))
    document = payload(satdoku.convert(puzzle, "sudokupad"))
    (frame,), (text,) = document["rectangle"], document["text"]
    assert frame["cells"] == text["cells"] == ["R1C0"]
    assert frame["width"] == frame["height"] > 0.5


def test_an_fpuzzles_payload_is_bare():
    packed = satdoku.convert(credited(), "fpuzzles").strip().partition("?load=")[2]
    assert set(packed) & set("+/=") and "%" not in packed
    assert json.loads(lzstring.unpack(packed)) == payload(satdoku.convert(credited(), "sudokupad"))


PARTIAL_JIGSAW = latin_square(4).with_rules(Jigsaw("aaa. bbbb .... ...."))


@pytest.mark.parametrize(
    "puzzle", [Puzzle.blank(4).with_rules(Between("r1c1 r2c2 r3c3", lockout=2)), PARTIAL_JIGSAW]
)
def test_what_only_sudokupad_takes_is_refused_for_fpuzzles(puzzle):
    assert not next(satdoku.read(satdoku.convert(puzzle, "sudokupad"))).unread
    with pytest.raises(UsageError, match=r"lockout|region"):
        satdoku.convert(puzzle, "fpuzzles")


def sudokumaker(puzzle):
    link = unquote(satdoku.convert(puzzle, "sudokumaker").strip())
    return json.loads(reader.unpack(link.partition("puzzle=")[2]))["puzzle"]


def test_sudokumaker_gets_an_entry_for_each_line_of_sets():
    crossing = BandLine("r1c2 r2c2 r3c2"), BandLine("r2c1 r2c2 r2c3")
    entries = sudokumaker(Puzzle.blank(6).with_rules(*crossing))["constraints"]
    assert [len(entry["lines"]) for entry in entries if entry["type"] == 406] == [1, 1]


def test_partial_regions_make_a_custom_sudokumaker_grid():
    assert sudokumaker(PARTIAL_JIGSAW)["type"] == "custom"
    assert sudokumaker(Puzzle.blank(4))["type"] == "sudoku"


@pytest.mark.parametrize(
    "rule",
    [
        Between("r1c1 r1c2"),
        SetSquares([[1, 2], [2, 3]]),
        BandLine("r1c1 r1c2 r2c2 r2c1 r1c1"),
        BandLine("r1c1 r1c2 r2c2 r2c3 r1c3 r1c2"),
    ],
)
def test_what_sudokumaker_would_skip_is_refused(rule):
    with pytest.raises(UsageError, match="would lose"):
        satdoku.convert(Puzzle.blank(6).with_rules(rule), "sudokumaker")
