import csv
import json
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from random import Random

import pytest

import satdoku
from satdoku.generate.clue_kinds import clue_kinds
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from satdoku.reference.search import search
from satdoku.rules.names import CLUES
from satdoku.rules.sketch import Sketch
from satdoku.variants import (
    Arrow,
    Cage,
    CellClue,
    Condition,
    Dot,
    Number,
    Regex,
    Rule,
    Thermometer,
    Whisper,
)
from satdoku.workers.process import close_idle
from support import cli


@dataclass(frozen=True)
class Squares(CellClue):
    """The squares of the digits add up to the total."""

    total: Number

    def conditions(self, geometry):
        yield Condition(self.at(geometry), lambda d: sum(x * x for x in d) == self.total)


@dataclass(frozen=True)
class Low(Rule):
    cell: int

    def at(self, geometry):
        return (self.cell,)

    def conditions(self, geometry):
        yield Condition((self.cell,), lambda d: d[0] <= 2)

    @classmethod
    def proposals(cls, sketch):
        return map(cls, sketch.geometry.cells)


def clues_of(puzzle):
    return [rule for rule in puzzle.rules if not rule.is_house]


def assert_minimal(puzzle):
    assert len(search(puzzle, 2).solutions) == 1
    given = [puzzle.geometry.name(cell) for cell, digit in enumerate(puzzle.givens) if digit]
    thinner = [puzzle.with_givens({name: 0}) for name in given]
    thinner += [
        replace(puzzle, rules=[rule for rule in puzzle.rules if rule != clue])
        for clue in clues_of(puzzle)
    ]
    assert all(len(search(each, 2).solutions) == 2 for each in thinner)


@pytest.mark.parametrize("name", CLUES)
def test_every_name_proposes_true_clues_with_its_fields(name):
    (kind,), random = clue_kinds(name), Random(1)
    geometry = satdoku.Puzzle.blank(6).geometry
    halves = {geometry.name(cell): str(cell // 18) for cell in geometry.cells}
    sketch = Sketch(geometry, random_grid(Box(2, 3), random), random, halves)
    clue = next(filter(sketch.obeys, kind.type.proposals(sketch, **kind.fields)))
    assert type(clue) is kind.type
    assert all(getattr(clue, field) == value for field, value in kind.fields.items())


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Renban lines", "renban"),
        ("sandwiches", "sandwich"),
        ("little_killers", "little-killer"),
        ("parity lines", "parity-line"),
        ("modular", "modular-line"),
    ],
)
def test_spellings(spelling, name):
    assert clue_kinds(spelling) == clue_kinds(name)


@pytest.mark.parametrize(
    ("variant", "size", "types"),
    [
        ("arrow, dot", 6, {Arrow, Dot}),
        ("thermo,whisper,killer", 6, {Thermometer, Whisper, Cage}),
        ([Squares, Low], 4, {Squares, Low}),
        (partial(Regex, pattern="[12].*[34]"), 4, {Regex}),
    ],
)
def test_a_variant_needs_each_kind_and_all_that_it_has(variant, size, types):
    (puzzle,) = satdoku.generate(variant=variant, size=size, seed=1)
    assert set(map(type, clues_of(puzzle))) == types
    assert_minimal(puzzle)


def test_lines_keep_clear_of_each_other_and_of_the_frame():
    frame = satdoku.Puzzle.blank(6).with_rules(Thermometer("r2c2 r3c3 r4c4"))
    frame = frame.with_givens({"r1c1": 3})
    (puzzle,) = satdoku.generate(variant="whisper,renban", rules=frame, seed=1)
    assert (puzzle.rules[:4], puzzle.givens[0]) == (frame.rules, 3)
    points = []
    for line in clues_of(puzzle):
        path = [complex(*divmod(cell, 6)) for cell in line.at(puzzle.geometry)]
        steps = [after - before for before, after in pairwise(path)]
        assert all(abs(step) < 1.5 for step in steps)
        assert all((after / before).real >= 0 for before, after in pairwise(steps))
        points += [*path, *(sum(pair) / 2 for pair in pairwise(path))]
    assert len(set(points)) == len(points)


def test_a_variant_has_its_grade_and_its_seed():
    (puzzle,) = satdoku.generate(variant="kropki", size=6, grade="easy", seed=1)
    assert satdoku.explain(puzzle).grade == "easy"
    close_idle()
    assert satdoku.generate(variant="kropki", size=6, grade="easy", seed=1) == [puzzle]


def test_requests_that_cannot_be_met():
    with pytest.raises(satdoku.UsageError, match="pattern"):
        satdoku.generate(variant=Regex, size=4)
    with pytest.raises(satdoku.LimitError, match="another variant"):
        satdoku.generate(variant=partial(Dot, kind="sum", value=10), size=4)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_columns_hold_what_solve_and_explain_say(tmp_path, suffix):
    path, columns = tmp_path / f"set.{suffix}", "solution,grade,rating,givens"
    if suffix == "parquet":
        parquet = pytest.importorskip("pyarrow.parquet")
        satdoku.generate(3, size=6, seed=1, columns=columns, output=path)
        rows = parquet.read_table(path).to_pylist()
    else:
        cli("generate", "-n", 3, "--size", 6, "--seed", 1, "--with", columns, "-o", path)
        lines = path.read_text().splitlines()
        rows = csv.DictReader(lines) if suffix == "csv" else map(json.loads, lines)
    for row, puzzle in zip(rows, satdoku.generate(3, size=6, seed=1), strict=True):
        steps = satdoku.explain(puzzle)
        assert row["solution"] == "".join(map(str, steps.solution.cells))
        assert (row["grade"], float(row["rating"])) == (steps.grade, steps.rating)
        assert int(row["givens"]) == 36 - row["puzzle"].count(".")


def test_an_ambiguous_puzzle_has_no_solution_or_grade():
    (puzzle,) = satdoku.generate(size=4, kind="ambiguous", columns=["solution", "grade"])
    assert puzzle.reading.row.fields == {"solution": None, "grade": None}
