"""A written link has the solutions of its puzzle, or the rule that it cannot hold is named."""

import json
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

import pytest

import satdoku
from satdoku import Puzzle, UsageError
from satdoku.formats.variants import lzstring
from satdoku.reference.search import search
from satdoku.variants import (
    And,
    Cage,
    Dot,
    EqualSums,
    Extreme,
    Geometry,
    Given,
    NoDots,
    Or,
    Outside,
    ProductCage,
    Renban,
    Thermometer,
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
            assert not read.reading.warnings, rules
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
    puzzle = Puzzle.on(
        Geometry(2, 2, range(3), extras="x y"), [Thermometer("x r1c1 y"), Cage("r1c2 r2c2", 2)]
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
    assert "multiple" in cli("convert", "0" * 16, "--to", form, "--with-solution").stderr
