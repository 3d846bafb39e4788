"""NumPy's integers do for ints, and what is no whole number is refused by name."""

import json
from dataclasses import dataclass, fields, replace

import numpy as np
import pytest

import satdoku
from satdoku import InputError, Puzzle, UsageError
from satdoku.reference.search import search
from satdoku.variants import Cage, Condition, Geometry, Jigsaw, Rule, latin_square, parse_cell
from variant_samples import SMALL

FOUR = Puzzle.blank(4)


@pytest.mark.parametrize("kind", [np.int64, np.uint8, np.int8])
def test_a_puzzle_holds_plain_ints(kind):
    def build(number):
        blank = Puzzle.blank(number(12), (number(4), number(3)))
        made = Puzzle(Geometry.square(number(12)), [number(0)] * 144, blank.rules, id=number(7))
        marked = made.with_givens({"r1c1": number(12)}).with_candidates({"r1c2": [number(11)]})
        masked = replace(FOUR, candidates=[number(5)] * 16)
        return blank, marked, masked, latin_square(number(12)), parse_cell("r12c12", number(12))

    # NumPy's go first, so that they would be the ones to stay in a cache.
    assert repr(build(kind)) == repr(build(int))
    assert "np." not in repr(build(int))


def test_a_puzzle_made_of_arrays_is_solved():
    rules = Puzzle.blank(np.int64(4), np.array([2, 2])).rules
    puzzle = Puzzle(
        Geometry.square(np.int64(4)), np.zeros(16, np.int32), rules, np.full(16, 15), id=np.int64(1)
    )
    assert json.loads(json.dumps(satdoku.count(puzzle).record()))["count"] == 288


@pytest.mark.parametrize("rule", SMALL, ids=lambda rule: rule.describe())
def test_a_rule_holds_plain_ints(rule):
    values = {each.name: getattr(rule, each.name) for each in fields(rule)}
    for name, value in values.items():
        if name == "sets":
            values[name] = [np.array(digits, np.int8) for digits in value]
        elif type(value) is int or (type(value) is tuple and value and "'" not in repr(value)):
            values[name] = np.array(value, np.int8)[()]
    assert repr(type(rule)(**values)) == repr(rule)


def test_an_outside_rule_may_hint_in_numpy_integers():
    @dataclass(frozen=True)
    class Weighted(Rule):
        name = "weighted"

        def conditions(self, size):
            hint = np.array([100, 1]), np.int64(402)
            yield Condition((0, 1), lambda digits: list(digits) == [4, 2], linear=hint)

    assert len(search(FOUR.with_rules(Weighted())).solutions) == 24


def test_a_whole_float_is_still_a_digit():
    assert Puzzle(Geometry.square(4), np.array([2.0] + [0.0] * 15), FOUR.rules) == FOUR.with_givens(
        {"r1c1": 2.0}
    )
    assert FOUR.with_candidates({"r1c1": [2.0]}).domains()[0] == 0b10


@pytest.mark.parametrize("value", [np.True_, 2.5, float("nan"), "4", None, 4j], ids=repr)
@pytest.mark.parametrize(
    ("place", "build"),
    [
        ("size", lambda value: Puzzle.blank(value)),
        ("size", lambda value: latin_square(value)),
        ("size", Puzzle.blank),
        ("r1c2", lambda value: Puzzle(Geometry.square(4), [0, value, *bytes(14)], ())),
        ("r1c2", lambda value: FOUR.with_givens({"r1c2": value})),
        ("r1c2", lambda value: FOUR.with_candidates({"r1c2": [value]})),
        ("candidates", lambda value: replace(FOUR, candidates=[value] * 16)),
        ("layout", lambda value: Jigsaw([value] * 16)),
    ],
)
def test_what_is_no_whole_number_is_refused(place, build, value):
    with pytest.raises(InputError, match=f"{place}: .* is not a whole number"):
        build(value)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Puzzle.blank(4.0), "size: 4.0 is not a whole number"),
        (lambda: Cage("r1c1", 4.0), "total: 4.0 is not a whole number"),
        (lambda: Cage("r1c1", True), "total: True is not a whole number"),
        (lambda: Puzzle(Geometry.square(4), 16, ()), "givens: 16 is not a list"),
        (
            lambda: Puzzle(Geometry.square(4), np.zeros((4, 4), int), ()),
            "r1c1: array.* is not a whole number",
        ),
        (lambda: FOUR.with_candidates({"r1c1": 3}), "r1c1: 3 is not a list"),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(build, message):
    with pytest.raises(InputError, match=message):
        build()


@pytest.mark.parametrize("box", [(2.0, 2.0), (True, 4), 2], ids=repr)
def test_a_box_is_two_whole_numbers(box):
    Puzzle.blank(4, (2, 2))
    with pytest.raises(UsageError, match="ROWSxCOLUMNS"):
        Puzzle.blank(4, box)
