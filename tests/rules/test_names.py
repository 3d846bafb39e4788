"""Which kinds of rule a title names."""

from dataclasses import fields

import pytest

from satdoku import Puzzle
from satdoku.rules.names import KINDS, names_in_title, names_not_among
from satdoku.variants import RULES, AntiMove, Cage, Diagonal, LittleKiller, Or, Thermometer


@pytest.mark.parametrize(
    ("title", "rule"),
    [
        ("Anti-King", AntiMove("king")),
        ("anti_knight no. 3", AntiMove("knight")),
        ("Knight's move", AntiMove("knight")),
        ("X", Diagonal("rising")),
        ("Sudoku X", Diagonal("rising")),
        ("Killer Sudoku", Cage("r1c1 r1c2", 3)),
        ("Little Killer", LittleKiller("r1c1", "down-right", 9)),
        ("Thermos", Or([Thermometer("r1c1 r1c2")])),
    ],
)
def test_a_name_is_of_its_own_kind_of_rule(title, rule):
    (name,) = names_in_title(title)
    assert names_not_among([name], Puzzle.blank(4).rules) == [name]
    assert names_not_among([name], [rule]) == []


@pytest.mark.parametrize(
    "title",
    ["Monday", "The King", "Odd one out", "X-Wing", "Diagonal symmetry", "Box 10", "Sparrow"],
)
def test_other_titles_name_nothing(title):
    assert names_in_title(title) == ()


def test_each_kind_speaks_of_rules_that_exist():
    keys = {rule.name: {field.name for field in fields(rule)} for rule in RULES}
    for kind in KINDS:
        assert set(kind.also.split()) <= keys.keys(), kind
        assert all(set(kind.fields) <= keys[name] for name in kind.types.split()), kind
