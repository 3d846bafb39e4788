"""A rule from outside the package, and one that lacks its lowering."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

from satdoku import Puzzle, UsageError
from satdoku.formats.toml import write_toml
from satdoku.variants import Cage, Condition, Rule
from satdoku_encoders.primitives import Clause, Count, Every, Holds, Relation, Somewhere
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

    def conditions(self, size):
        yield Condition((0, 1), lambda digits: digits[0] * digits[1] == self.value)

    def lower(self, size):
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

    def conditions(self, size):
        yield Condition((0,), lambda digits: digits[0] == 1)


@dataclass(frozen=True)
class LooseCage(Cage):
    def conditions(self, size):
        yield Condition(self.at(size), lambda digits: sum(digits) <= self.total)


@dataclass(frozen=True)
class Stated(Rule):
    name = "stated"
    primitive: object

    def lower(self, size):
        yield self.primitive


@pytest.mark.parametrize("rule", [Unlowered(), LooseCage("r1c1 r1c2", 5)])
@pytest.mark.parametrize("pair", [("optimized",), ("extended",), ("alldiff", "cpsat")])
def test_a_rule_without_its_own_lowering_is_an_error(rule, pair):
    with pytest.raises(UsageError, match=f"{type(rule).__name__} has no lowering"):
        solved_by(Puzzle.blank(4).with_rules(rule), *pair)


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
