"""A new clue replaces the one that it would contradict or hide."""

from functools import reduce
from itertools import permutations

import pytest

from satdoku.variants import Cage, Dot, NoDots, Outside, Parity
from satdoku.web.boards import key_of
from satdoku.web.forms import form_of
from satdoku.web.tools import JIGSAW, TOOLS
from web.test_tasks import NINE, ask, edited, tool

EDGE, PATH, BACK = "r1c2 r1c3", "r1c2 r1c3 r1c4", "r1c4 r1c3 r1c2"
DOTS = ["White dot", "Black dot", "X", "V", "Greater"]
LINES = ["Thermometer", "Arrow", "Whisper", "Renban", "Palindrome", "Between"]
LINES += ["Region sum", "Zipper", "Entropic"]
REPLACED = [
    *(((one, EDGE), (other, "r1c3 r1c2")) for one in DOTS for other in DOTS),
    *(((one, PATH), (other, BACK)) for one, other in zip(LINES, LINES[1:] + LINES, strict=False)),
    *(((each, PATH), (each, BACK)) for each in LINES),
    (("White dot", EDGE, "3"), ("White dot", EDGE, "4")),
    (("White dot", PATH), ("Black dot", PATH)),
    (("Odd", "r1c1"), ("Even", "r1c1")),
    (("Cage", PATH, "7"), ("Cage", BACK, "8")),
    (("Cage", PATH, "7"), ("Cage", PATH)),
    (("Extra region", PATH), ("Extra region", BACK)),
    (("Whisper", PATH, "5"), ("Whisper", PATH, "4")),
    (("Renban", EDGE), ("Whisper", PATH)),
    (("Thermometer", PATH), ("Thermometer", EDGE)),
    *(
        ((each, "r2c1", "5"), (each, "r2c1 r2c2", "6"))
        for each in ("Sandwich", "X-sum", "Skyscraper")
    ),
    (("Little killer", "r1c2 r2c1", "5"), ("Little killer", "r2c1 r1c2", "6")),
]


def test_every_tool_that_places_a_clue_is_tried():
    placing = {each.label for each in TOOLS.values() if each.placing and each.type != JIGSAW}
    # Formulas on the same cells hold together.
    placing.remove("Formula")
    assert {step[0] for steps in REPLACED for step in steps} == placing


@pytest.mark.parametrize(("first", "second"), REPLACED, ids=" ".join)
def test_only_the_later_clue_is_left(first, second):
    assert tool(tool(NINE, *first), *second) == tool(NINE, *second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("White dot", EDGE), ("Black dot", "r1c3 r1c4")),
        (("Cage", PATH, "7"), ("Cage", EDGE, "3")),
        (("Cage", PATH, "7"), ("Thermometer", PATH)),
        (("Sandwich", "r2c1", "5"), ("X-sum", "r2c1", "5")),
        (("Sandwich", "r2c1", "5"), ("Sandwich", "r2c9", "5")),
        (("Thermometer", PATH), ("Thermometer", "r1c2 r1c3 r2c3")),
        (("Arrow", PATH), ("Arrow", "r1c2 r2c2")),
        (("Thermometer", PATH), ("Whisper", EDGE)),
        (("Renban", "r5c5"), ("Whisper", PATH)),
    ],
    ids=" ".join,
)
def test_clues_that_both_show_both_stay(first, second):
    start = tool(NINE, *first)
    assert tool(start, *second) == start.with_rules(tool(NINE, *second).rules[-1])


def test_the_page_is_told_what_was_replaced():
    old = Cage(PATH, 7)
    change = {"kind": "tool", "tool": "Cage", "cells": PATH.split(), "number": "8"}
    assert old.describe() in ask("edit", NINE.with_rules(old), change=change)[0]["remark"]


def test_a_form_replaces_too():
    start = NINE.with_rules(Outside("sandwich", "left", 2, 5))
    form = tool(start, "Sandwich", "r2c1")["form"]
    form["fields"]["value"] = "6"
    assert edited(start, "add", form=form) == NINE.with_rules(Outside("sandwich", "left", 2, 6))
    start = NINE.with_rules(Parity("r1c1", "odd"), moved := Parity("r1c2", "even"))
    form = {"type": "parity", "fields": {"cell": "r1c1", "kind": "even"}}
    changed = edited(start, "replace", rule=key_of(moved), form=form)
    assert changed == NINE.with_rules(Parity("r1c1", "even"))


def test_two_marks_from_a_file_stay_until_one_is_drawn_again():
    both = NINE.with_rules(white := Dot(EDGE, "difference"), Dot(EDGE, "ratio"))
    form = {"type": "dot", "fields": {"cells": EDGE, "kind": "difference", "value": "2"}}
    assert len(edited(both, "replace", rule=key_of(white), form=form).rules) == len(both.rules)
    assert tool(both, "White dot", EDGE) == NINE.with_rules(white)


def test_a_replaced_dot_takes_its_exemption_along():
    strict = NINE.with_rules(NoDots("difference", [1]))
    for label in ("X", "Black dot"):
        assert tool(tool(strict, "White dot", EDGE), label, EDGE) == tool(strict, label, EDGE)


@pytest.mark.parametrize("label", ["White dot", "Black dot", "X"])
def test_the_same_dots_and_rule_against_dots_make_the_same_puzzle(label):
    switch, dot, other = ("Non-consecutive", ""), (label, EDGE), ("White dot", "r5c6 r5c5")
    orders = [*permutations([switch, dot, other]), [switch, dot, switch, other, switch]]
    made = [reduce(lambda puzzle, step: tool(puzzle, *step), each, NINE) for each in orders]
    for first in ("White dot", "r8c1 r9c1"), ("White dot", EDGE, "3"):
        start = tool(tool(tool(NINE, *switch), *other), *first)
        form = form_of(tool(NINE, *dot).rules[-1], NINE.geometry)
        made.append(edited(start, "replace", rule=key_of(start.rules[-1]), form=form))

    def meaning(rule):
        return tuple(rule.pairs(NINE.geometry)) if isinstance(rule, NoDots) else rule

    assert len({frozenset(map(meaning, each.rules)) for each in made}) == 1
