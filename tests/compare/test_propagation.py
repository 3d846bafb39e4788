"""The candidates that propagation leaves, and the positions that tell encodings apart."""

import re
from itertools import product
from random import Random

import pytest

import satdoku
from plugins.test_own_plugins import SOURCE
from samples import by_brute_force, random_puzzle
from satdoku.compare.propagation import propagation_power
from satdoku.model.geometry import Box
from satdoku.plugins import find_encoder
from satdoku.variants import Cage, Layer, Thermometer
from support import AMBIGUOUS, CLASHING, SMALL, classic
from variant_samples import meets


def left_by_plain_propagation(puzzle, name):
    encoding = find_encoder(name).load().encode(puzzle)
    true, before = set(), None
    while before != (before := set(true)):
        for clause in encoding.formula.clauses:
            if not (open_literals := {each for each in clause if -each not in true}):
                return 0
            true |= open_literals if len(open_literals) == 1 else set()
        for literals, bound in encoding.formula.at_most:
            if (held := len(true.intersection(literals))) > bound:
                return 0
            true |= {-each for each in literals if held == bound and each not in true}
    spellings = (encoding.literals(*each) for each in product(range(16), range(1, 5)))
    return sum(each is not None and true.isdisjoint(-x for x in each) for each in spellings)


def measured(puzzle, name):
    return next(propagation_power(puzzle, find_encoder(name), False))


@pytest.mark.parametrize("name", ["minimal", "optimized", "native", "triad", "order", "log"])
def test_candidates_left_against_plain_propagation(name):
    random = Random(name)
    for rules in [(), (Cage("r1c1 r1c2", 5),), (Thermometer("r2c1 r2c2 r2c3"),)] * 4:
        puzzle = random_puzzle(random, Box(2, 2), fill=0.2).with_rules(*rules)
        left = measured(puzzle, name)["candidates_left"]
        assert left == left_by_plain_propagation(puzzle, name)
        grids = [grid for grid in by_brute_force(puzzle) if meets(puzzle, grid)]
        assert left >= sum(len(set(digits)) for digits in zip(*grids, strict=True))


def test_the_textbook_encodings_are_the_singles():
    random, gains = Random(1), 0
    for _ in range(15):
        puzzle = random_puzzle(random, Box(2, 3), fill=0.25)
        naked, hidden = measured(puzzle, "efficient"), measured(puzzle, "extended")
        assert naked["candidates_left"] == naked["naked_singles_left"]
        assert hidden["candidates_left"] == hidden["hidden_singles_left"]
        gains += hidden["candidates_left"] < naked["candidates_left"]
    assert gains


def test_a_layer_has_only_its_own_values():
    shaded = satdoku.Puzzle.blank(4).with_rules(Layer("shade", "0-1"))
    row = satdoku.compare([shaded], encodings="extended", probing=False, cross_check="none").rows[0]
    assert row.candidates_left == row.naked_singles_left == row.true_candidates == 16 * 4 + 16 * 2


def test_any_stops_at_one_solution(tmp_path):
    options = {"encodings": "native", "probing": False, "csv": tmp_path / "any.csv"}
    comparison = satdoku.compare([AMBIGUOUS, SMALL, CLASHING], any=True, **options)
    rows = [row for row in comparison.rows if row.encoding == "native"]
    assert [row.status for row in rows] == ["solved", "solved", "none"]
    assert all(row.decided and row.unique_seconds is None for row in comparison.rows)
    true = sum(map(len, satdoku.candidates(AMBIGUOUS).candidates.values()))
    assert [row.true_candidates for row in rows] == [true, 16, 0] and true > 81
    assert (comparison.exit_status, str(satdoku.report(options["csv"]))) == (0, str(comparison))
    with pytest.raises(satdoku.UsageError, match="cannot resume"):
        satdoku.compare([AMBIGUOUS, SMALL, CLASHING], resume=True, **options)
    satdoku.compare([SMALL], **options | {"csv": tmp_path / "two.csv"})
    with pytest.raises(satdoku.InputError, match="any is 0"):
        satdoku.report([options["csv"], tmp_path / "two.csv"])


def test_a_position_with_the_clauses_that_decide_it(tmp_path):
    path = tmp_path / "runs.csv"
    comparison = satdoku.compare([SMALL], encodings="efficient,extended,native", csv=path)
    found, none = comparison.separations
    assert re.fullmatch(r"none found in [1-9]\d+ tries", none.rows[0][-1])
    *givens, struck = re.findall(r"r(\d)c(\d)=(\d)", found.notes[0])
    digits = {4 * int(row) + int(column) - 5: digit for row, column, digit in givens}
    position = classic("".join(digits.get(cell, "0") for cell in range(16)))
    assert left_by_plain_propagation(position, "extended") < left_by_plain_propagation(
        position, "efficient"
    )
    formula, known = (
        satdoku.encode(position, encoding="extended", format="text").splitlines(),
        set(),
    )
    for _, clause, literal in found.rows:
        others = set(clause.split(" or ")) - {literal}
        assert clause in formula
        assert {each[4:] if each.startswith("not ") else f"not {each}" for each in others} <= known
        known.add(literal)
    assert literal == "not r{}c{}={}".format(*struck)
    assert found.svg.startswith("<svg") and satdoku.report(path).separations == [found, none]


def test_encodings_that_differ_only_on_a_variant_are_told_apart_on_it():
    killer = satdoku.Puzzle.blank(6).with_rules(Cage("r1c1 r1c2 r1c3", 8))
    (found,) = satdoku.compare(
        [killer], encodings="extended:totalizer,extended:sets", probing=False
    ).separations
    assert found.svg and any("cage" in origin for origin, _, _ in found.rows)


def test_saved_rows_get_no_file_run(tmp_path):
    (file := tmp_path / "e.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{SOURCE}")
    satdoku.compare([SMALL], encodings="log,order", csv=(path := tmp_path / "runs.csv"))
    path.write_text(path.read_text().replace(",log,", f",{file}:Mine,"))
    assert satdoku.report(path).separations == [] and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("balanced", [False, True])
def test_a_sweep_of_latin_squares(balanced):
    options = {"box": "none", "size": 7, "fill": "0.3,0.6", "instances": 1, "probing": False}
    rows = satdoku.compare(any=True, balanced=balanced, cross_check="none", **options).rows
    made = satdoku.generate(size=7, box="none", fill=0.6, seed=0, balanced=balanced)
    assert [(row.holes, row.latin, row.decided) for row in rows] == [(34, 1, True), (20, 1, True)]
    usual = satdoku.compare(made, backends="glucose4", probing=False)
    assert usual.rows[0].puzzle_digest == rows[1].puzzle_digest
    assert all(row.decided for row in usual.rows)
