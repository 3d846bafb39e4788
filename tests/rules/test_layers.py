"""Layers, the catalog's rules on them, and such a puzzle as a whole."""

import json
import pickle
from dataclasses import replace
from itertools import product
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import satdoku
from rules.formula_oracle import satisfying, sudokus
from satdoku import InputError, Puzzle, UsageError
from satdoku.compare.plan import shuffled
from satdoku.errors import BackendError
from satdoku.formats.sites import lzstring
from satdoku.formats.toml import write_toml
from satdoku.formats.toml.reader import read
from satdoku.model.grid import Grid
from satdoku.reference.search import search
from satdoku.rules import layers
from satdoku.variants import (
    Arrow,
    BandLine,
    Cage,
    ConnectedValues,
    Dot,
    Formula,
    Geometry,
    Layer,
    OnLayer,
    Or,
    Outside,
    Region,
    Sum,
    Thermometer,
    samurai,
)
from support import ROOT, STORED, cli, records
from variant_samples import SMALL, solved_by

FOUR = Puzzle.blank(4)
FULL = replace(FOUR, givens=sudokus()[0])
EXAMPLES = sorted((ROOT / "instances" / "own-rules").glob("*.toml"))
(DOUBLERS,) = satdoku.read(EXAMPLES[0])
ONE_OF_EACH = list({(rule.name, getattr(rule, "kind", "")): rule for rule in SMALL}.values())


def meeting(puzzle, grids):
    conditions = list(puzzle.rules[-1].conditions(puzzle.geometry))
    return [g for g in grids if all(c.accepts([g[at] for at in c.cells]) for c in conditions)]


@pytest.mark.parametrize("rule", ONE_OF_EACH, ids=lambda rule: rule.describe())
def test_a_rule_reads_a_layer_as_it_would_digits(rule):
    start = FOUR.with_givens({"r3c4": 1, "r4c1": 2})
    grids = [grid for grid in sudokus() if (grid[11], grid[12]) == (1, 2)]
    puzzle = start.with_rules(
        Layer("turned", "(cell + r2c2 + r3c3) % 4 + 1"), OnLayer(rule, "turned")
    )
    expected = [g for g in grids if rule.holds([(d + g[5] + g[10]) % 4 + 1 for d in g], 4)]
    assert solved_by(puzzle, "linked") == meeting(puzzle, grids) == expected


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (Sum("r1c1 r2c3 r3c2", -2), "r1c1 + r2c3 + r3c2 == 7"),
        (Dot("r1c1 r1c2", "ratio"), "r1c1 + r1c2 == 3"),
        (Arrow("r1c1", "r2c3 r3c2"), "r1c1 + 3 == r2c3 + r3c2"),
        (
            Or([Thermometer("r1c1 r1c2 r1c3"), Region("r1c1 r2c3")]),
            "r1c1 < r1c2 < r1c3 or r1c1 != r2c3",
        ),
    ],
)
def test_a_layer_below_zero(rule, text):
    puzzle = FOUR.with_rules(Layer("low", "cell - 3"), OnLayer(rule, "low"))
    assert solved_by(puzzle, "linked") == meeting(puzzle, sudokus()) == satisfying(text)


def test_a_rule_meets_no_value_outside_a_layer_that_is_held_in_parts():
    copy = Layer("a", "1-6"), Formula("a[cell] == cell", "cell")
    puzzle = FOUR.with_rules(*copy, BandLine("r1c1 r2c2", 2, layer="a"))
    assert [grid[:16] for grid in solved_by(puzzle, "linked")] == satisfying("(r1c1 + r2c2) % 2")


def test_the_reference_solver_takes_no_branch_that_a_layers_range_rules_out():
    rest = Formula("not any(a[c] for c in grid[2:])")
    dead = Formula("len(5) if a[r1c1] + a[r1c2] > 2 else 1")
    assert len(search(FULL.with_rules(Layer("a", "0-1"), rest, dead)).solutions) == 4


def test_a_copy_of_a_layer_in_parts_has_its_range():
    both = Layer("a", "1-6"), Layer("b", "a[cell]")
    rules = Formula("all(a[c] == c for c in grid[1:])"), BandLine("r1c1 r1c3", layer="b")
    puzzle = FULL.with_rules(*both, *rules)
    for grids in solved_by(puzzle, "linked"), search(puzzle).solutions:
        assert sorted(Grid(g, puzzle.geometry).layers["b"][0] for g in grids) == [1, 2, 5, 6]


def test_one_formula_on_two_layers():
    rules = (Formula("r1c1 * r2c3 * r3c2 > 6", layer=name) for name in "ab")
    puzzle = FOUR.with_rules(Layer("a", "cell"), Layer("b", "5 - cell"), *rules)
    text = "r1c1 * r2c3 * r3c2 > 6 < (5 - r1c1) * (5 - r2c3) * (5 - r3c2)"
    assert solved_by(puzzle, "linked") == satisfying(text)


@pytest.mark.parametrize("size", [None, 4])
def test_a_connected_shading(size):
    rule, geometry = ConnectedValues([2], size), Geometry(3, 4, 2, holes="r2c2")
    expected = [bytes(g) for g in product((1, 2), repeat=11) if rule.holds(g, geometry)]
    shaded = Layer("shade", "0-1"), ConnectedValues([1], size, layer="shade")
    puzzle = replace(Puzzle.blank(geometry, rules=()), givens=bytes([1] * 11)).with_rules(*shaded)
    assert [grid[11:] for grid in solved_by(puzzle, "linked")] == expected


@pytest.mark.parametrize("values", [range(2), range(-1, 2), range(5, 16), range(-9, 10)])
def test_each_value_of_a_layer_is_one_solution(values):
    puzzle = FULL.with_rules(Layer("a", values), Formula("all(a[c] == a[r1c1] for c in grid)"))
    for pair in ("extended",), ("log",), ("boolean", "cpsat") if len(values) < 4 else ("linked",):
        found = [Grid(grid, puzzle.geometry).layers["a"] for grid in solved_by(puzzle, *pair)]
        assert sorted(found) == [[value] * 16 for value in values]
    assert len(values) > 11 or len(search(puzzle).solutions) == len(values)


def test_a_layer_must_have_a_value_everywhere():
    puzzle = FOUR.with_rules(Layer("share", "cell // (r1c1 - 2)"))
    assert (
        solved_by(puzzle, "linked") == sorted(search(puzzle).solutions) == satisfying("r1c1 != 2")
    )


@pytest.mark.parametrize(
    ("values", "slip"),
    [
        ("cell // (r1c1 - 2)", {"is_defined": 1}),
        ("cell + 5", {"value": 0}),
        ("cell", {"cells": ()}),
    ],
)
def test_the_check_does_not_follow_a_slip_in_unrolling(monkeypatch, values, slip):
    puzzle, right = FOUR.with_rules(Layer("a", values)), layers.unrolled_layer
    monkeypatch.setattr(layers, "unrolled_layer", lambda *given: right(*given)._replace(**slip))
    meeting_it = (grid for grid in sudokus() if puzzle.rules[0].holds(grid, puzzle.geometry))
    if "is_defined" in slip:
        assert list(meeting_it) == satisfying("r1c1 != 2")
    else:
        with pytest.raises((BackendError, KeyError)):
            list(meeting_it)


@pytest.mark.parametrize(
    "rules",
    [
        lambda: [Layer("grid", "0-1")],
        lambda: [Layer("a", "1-0")],
        lambda: [Layer("a", "0-5000")],
        lambda: [Layer("a", "0-1"), Layer("a", "0-2")],
        lambda: [Layer("a", "a[cell]")],
        lambda: [Layer("a", "b[cell]"), Layer("b", "0-1")],
        lambda: [Layer(f"a{at}", "0-1") for at in range(17)],
        lambda: [Layer("a", "0-1"), Formula("a > 0")],
        lambda: [Layer("a", "0-1"), Formula("a[3] > 0")],
        lambda: [Cage("r1c1 r1c2", 3, layer="a")],
        lambda: [Layer("a", "-cell"), Outside("x-sum", "left", 1, 3, layer="a")],
        lambda: [Or([Layer("a", "0-1")])],
    ],
)
def test_a_layer_that_makes_no_sense_is_refused(rules):
    with pytest.raises(InputError):
        FOUR.with_rules(*rules())


def test_a_layers_cells_come_and_go_with_it():
    puzzle = FULL.with_rules(Layer("a", "0-1")).with_givens({"a[r1c2]": 0})
    puzzle = puzzle.with_rules(Layer("b", "3-9")).with_candidates({"b[r1c1]//4": [0, 2]})
    assert read(write_toml(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert Grid(puzzle.givens, puzzle.geometry).layers["a"][:3] == [None, 0, None]
    assert replace(puzzle, rules=FULL.rules) == FULL


def test_a_shuffle_keeps_the_layers_and_the_houses():
    chained = Layer("a", "0-1"), Layer("b", "a[cell]"), Layer("c", "0-2")
    for puzzle in (
        FOUR.with_rules(*chained),
        FOUR.with_rules(chained[0]).with_givens({"a[r1c1]": 1}),
        samurai().with_rules(Formula("rows[0][0] == 1")),
    ):
        for seed in range(4):
            other = shuffled(puzzle, Random(seed))
            assert (other.geometry, other.domains()) == (puzzle.geometry, puzzle.domains())


def test_the_examples_are_proper_and_survive_toml():
    assert len(EXAMPLES) == 4
    for (puzzle,) in map(satdoku.read, EXAMPLES):
        assert len(solved_by(puzzle, "linked")) == 1
        assert read(write_toml(puzzle)) == puzzle


def test_the_stored_file_and_its_record():
    path = STORED / "puzzle-3-layers.toml"
    assert satdoku.convert(path, "toml") == path.read_text()
    (record,) = records(cli("check", path, "--format", "jsonl"))
    assert (record["status"], record["warnings"]) == ("unique", [])
    assert record["layers"] == {
        "doubler": [0, 0, 0, 1] + [0] * 12,
        "worth": [1, 2, 3, 8, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1],
    }


def test_a_files_wrong_solution_is_told():
    text = 'satdoku = 3\nsize = 4\nlayers = { a = "0-1" }\nsolution = "1234341221434321"\n'
    for digit, is_wrong in (1, False), (2, True):
        rule = f'rules = [{{ type = "formula", holds = "r1c1 == {digit} + a[r1c1]" }}]'
        assert bool(satdoku.check(text + rule).warnings) == is_wrong


def test_reasons_speak_of_a_layers_own_values():
    puzzle = FULL.with_rules(Layer("odd", "0-1"), Formula("odd[cell] == cell % 2", "cell"))
    values = {f"odd[{FULL.geometry.name(at)}]": d % 2 for at, d in enumerate(FULL.givens)}
    steps = satdoku.explain(puzzle).steps
    assert dict(entry for step in steps for entry in step.place) == values
    assert any(step.sentence.startswith("odd[r1c2] is 0") for step in steps)
    assert satdoku.candidates(puzzle).candidates["odd[r1c2]"] == (0,)
    assert satdoku.diagnose(puzzle.with_givens({"odd[r1c2]": 1})).repairs == (("odd[r1c2]", 0),)


def test_a_certificate_holds_the_formulas(tmp_path):
    satdoku.prove(STORED / "puzzle-3-layers.toml", tmp_path / "certificate")
    assert cli("verify", tmp_path / "certificate").returncode == 0


def document_in(link):
    return json.loads(lzstring.unpack(unquote(link.strip().partition("/fpuzzles")[2])))


@pytest.mark.parametrize("draw", ["", "cage", "line", "arrow", "circle", "square", "dot", "shade"])
def test_a_formula_is_drawn_and_its_link_gets_no_verdict(draw):
    words = "Normal sudoku rules apply." if draw in ("", "cage") else '</text><script>&"'
    look = {"colour": "red", "label": "<b>"} if draw else {}
    puzzle = FULL.with_rules(
        Formula("cells[0] < cells[1]", ["r1c1 r1c2"], draw, text=words, **look)
    )
    shown = " ".join(ElementTree.fromstring(satdoku.render(puzzle)).itertext())
    assert words in " ".join(shown.split())
    assert ("<b>" in shown) == bool(draw)
    link = satdoku.convert(puzzle, "sudokupad")
    assert words in document_in(link)["ruleset"]
    assert ("R1C2" in json.dumps(document_in(link))) == bool(draw)
    assert satdoku.check(link).status == "unknown"


def test_a_link_has_the_true_solution_and_no_clue_on_digits():
    document = document_in(satdoku.convert(DOUBLERS, "sudokupad", with_solution=True))
    assert bytes(document["solution"]) == solved_by(DOUBLERS, "linked")[0][:36]
    assert document.keys().isdisjoint(["killercage", "arrow", "thermometer"])
    assert [cage["value"] for cage in document["cage"]] == ["11", "9", "15", "10"]


@pytest.mark.parametrize("form", ["fpuzzles", "iss", "sudokumaker", "line", "csv"])
def test_other_targets_refuse(form):
    for rule in Formula("distinct([r1c1, r2c3])"), Layer("a", "cell"):
        with pytest.raises(UsageError):
            satdoku.convert(FOUR.with_rules(rule), form)


def test_a_solver_writes_only_digits():
    path, digits = STORED / "puzzle-3-layers.toml", "1234341221434321"
    assert satdoku.diagnose(path, progress=digits).progress.verdict == "solved"
    assert satdoku.diagnose(path, progress={"r1c3": 4}).progress.wrong == ("r1c3",)
    assert satdoku.diagnose(path, progress={"doubler[r1c4]": 0}).progress.verdict == "wrong"
    puzzle = FOUR.with_givens({"r1c1": 1}).with_rules(
        Layer("a", "0-1"), Formula("a[r1c1] == (r1c1 < 2) and r4c4 == 1 + a[r1c1]")
    )
    assert satdoku.explain(puzzle, hint=True).steps[-1].place == (("r4c4", 2),)
