"""Rules from outside the package, and the slips that their authors make."""

import runpy
import subprocess
import sys
from dataclasses import dataclass

import pytest

from satdoku import Puzzle, UsageError
from satdoku.engine.counting.relabelling import relabelling_of
from satdoku.formats.toml import write_toml
from satdoku.reference.search import search
from satdoku.variants import And, Cage, Condition, Geometry, Palindrome, Rule
from satdoku_encoders.primitives import Clause, Count, Every, Holds, Relation, Somewhere
from support import ROOT
from variant_samples import solved_by

SCRIPT = """
from dataclasses import dataclass
import satdoku
from satdoku.variants import Condition, Rule
from satdoku_encoders.primitives import Relation

@dataclass(frozen=True)
class Product(Rule):
    name = "product"
    value: int

    def conditions(self, geometry):
        yield Condition((0, 1), lambda digits: digits[0] * digits[1] == self.value)

    def lower(self, geometry):
        yield Relation(0, 1, lambda a, b: a * b == self.value)

puzzle = satdoku.Puzzle.blank(4).with_rules(Product(6))
print(satdoku.count(puzzle, timeout=100).count, satdoku.count(puzzle, backend="cpsat").count)
"""


def test_a_rule_in_a_script_reaches_the_worker():
    outcome = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    # 2 of the 12 ways to start the first row, of 288 grids.
    assert outcome.stdout.split() == ["48", "48"], outcome.stderr


@dataclass(frozen=True)
class Unlowered(Rule):
    name = "unlowered"

    def conditions(self, geometry):
        yield Condition((0,), lambda digits: digits[0] == 1)


@dataclass(frozen=True)
class LooseCage(Cage):
    def conditions(self, geometry):
        yield Condition(self.at(geometry), lambda digits: sum(digits) <= self.total)


@dataclass(frozen=True)
class Stated(Rule):
    name = "stated"
    primitive: object

    def groups(self, geometry):
        return []

    def lower(self, geometry):
        yield self.primitive


class OnlyTested(Rule):
    def __init__(self, *conditions):
        self.conditions_given = conditions

    def conditions(self, geometry):
        return self.conditions_given


@pytest.mark.parametrize(
    "rule",
    [
        Unlowered(),
        LooseCage("r1c1 r2c3 r3c2", 6),
        OnlyTested(
            Condition((5, 0, 5), lambda d: d[0] * d[2] > 3 * d[1]), Condition((), lambda d: 1)
        ),
        OnlyTested(Condition((0, 6, 9, 15), lambda d: d[0] * d[1] == d[2] + d[3])),
        OnlyTested(Condition(tuple(range(13)), lambda d: sum(d) == 33, gist=sum)),
        OnlyTested(Condition((0, 1, 2), lambda d: False)),
        OnlyTested(Condition((), lambda d: False)),
    ],
)
@pytest.mark.parametrize("pair", [("optimized",), ("extended",), ("alldiff", "cpsat")])
def test_a_rule_needs_only_its_test(rule, pair):
    puzzle = Puzzle.blank(4).with_givens({"r4c4": 2, "r3c1": 1})
    expected = sorted(grid for grid in search(puzzle).solutions if rule.holds(grid, 4))
    assert solved_by(puzzle.with_rules(rule), *pair) == expected


def test_a_test_with_too_many_fillings_is_an_error():
    rule = OnlyTested(Condition(tuple(range(7)), all))
    with pytest.raises(UsageError, match="the only tested has a condition on 7 cells"):
        solved_by(Puzzle.blank(9).with_rules(rule), "optimized")


@pytest.mark.parametrize(
    "primitive", ["r1c1", Clause([Every([Holds(-1, [1])])]), Relation(0, 16, max)]
)
def test_a_faulty_lowering_is_an_error(primitive):
    with pytest.raises(UsageError, match="the lowering of the stated"):
        solved_by(Puzzle.blank(4).with_rules(Stated(primitive)), "optimized")


@pytest.mark.parametrize(
    ("primitive", "count"),
    [
        (Clause([]), 0),
        (Clause([Somewhere([0, 1], 1)]), 144),
        (Clause([Every([Relation(0, 1, int.__lt__), Relation(1, 2, int.__lt__)])]), 48),
        (Count([Holds(0, [1])], 1, 0, guard=[Holds(1, [1, 2, 3])]), 72),
        (Count([], 1, 1), 0),
    ],
)
@pytest.mark.parametrize("pair", [("extended", "cadical153"), ("alldiff", "cpsat")])
def test_primitives_in_shapes_that_no_built_in_rule_uses(primitive, count, pair):
    assert len(solved_by(Puzzle.blank(4).with_rules(Stated(primitive)), *pair)) == count


def test_toml_does_not_drop_a_rule_that_it_cannot_hold():
    with pytest.raises(UsageError, match="not a built-in rule"):
        write_toml(Puzzle.blank(4).with_rules(LooseCage("r1c1 r1c2", 5)))


@pytest.fixture(scope="module")
def first_manual():
    """The examples of the manual's page as release 0.1.0 had it. They assert their own results."""
    return runpy.run_path(str(ROOT / "tests/released/rule_example.py"), run_name="__main__")


@pytest.mark.parametrize(
    "geometry",
    [Geometry(2, 4), Geometry(2, 3, range(2, 6)), Geometry(2, 3, 4, holes="r2c3", extras="x")],
    ids=Geometry.describe,
)
def test_the_first_manuals_rule_runs_on_every_shape(first_manual, geometry):
    rule = first_manual["ProductCage"](("r1c1", "r1c2", "r2c1"), 24)
    blank = Puzzle.blank(geometry)
    expected = [grid for grid in search(blank).solutions if rule.holds(grid, geometry)]
    assert solved_by(blank.with_rules(rule), "optimized") == sorted(expected) != []


@pytest.mark.parametrize(
    "slip",
    [
        lambda n: n * n - 1,
        lambda n: 3 + n,
        lambda n: n > 4,
        lambda n: n == 4,
        lambda n: n in (4, 9),
    ],
)
def test_taking_the_geometry_for_a_size_is_an_error(slip):
    class Sized(Rule):
        def groups(self, size):
            return [(0, 5)] if slip(size) else []

    with pytest.raises(UsageError, match="Geometry"):
        search(Puzzle.blank(4).with_rules(Sized()))


@pytest.mark.parametrize("method", ["groups_on", "conditions_on", "lower_on", "cells_on"])
@pytest.mark.parametrize("nested", [False, True])
def test_a_method_that_nothing_would_call_is_an_error(method, nested):
    rule = type("Stray", (Cage,), {method: lambda self, geometry: []})("r1c1 r1c2")
    with pytest.raises(UsageError, match=method):
        Puzzle.blank(4).with_rules(And([rule]) if nested else rule)


def test_a_rule_that_states_nothing_is_an_error():
    class Silent(Rule):
        def lower(self, geometry):
            yield Clause([])

    with pytest.raises(UsageError, match="Silent"):
        Puzzle.blank(4).with_rules(Silent())


def test_a_subclass_with_its_own_test_inherits_no_claim_about_its_parents():
    class Rising(Palindrome):
        """The ends rise."""

        def conditions(self, geometry):
            yield Condition(self.at(geometry), lambda digits: digits[0] < digits[-1])

    blank, cells = Puzzle.blank(4), "r1c1 r2c3"
    assert relabelling_of(blank.with_rules(Palindrome(cells)))
    assert not relabelling_of(blank.with_rules(Rising(cells)))
    assert LooseCage(cells, 5).meaning(blank.geometry) == ""
