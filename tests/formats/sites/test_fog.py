"""Fog changes no solution, but it is kept wherever a form has a place for it."""

import pytest

import satdoku
from formats.sites.test_readers import fpuzzles
from formats.sites.test_sudokumaker import document, read
from satdoku import InputError, UsageError
from satdoku.model.puzzle import Fog, Trigger

TRIGGER = {
    "trigger": {"type": "cellvalue", "cell": "r1c1"},
    "effect": {"type": "foglight", "cells": "r2c1-r2c2"},
}
CORNER = ("r1c1", "r1c2", "r2c1", "r2c2")
FOGS = [
    (fpuzzles(fogofwar=["R1C1"], foglight=["R4C4"]), Fog((*CORNER, "r4c4"))),
    (fpuzzles(cage=[{"cells": ["R1C1"], "value": "FOW"}]), Fog(CORNER)),
    (fpuzzles(negative=["foglight"]), Fog()),
    (
        fpuzzles(foglight=["R1C1"], triggereffect=[TRIGGER]),
        Fog(("r1c1",), (Trigger(("r1c1",), ("r2c1", "r2c2")),)),
    ),
    (document({"type": 4000, "cells": [5]}), Fog(("r2c2",))),
]


@pytest.mark.parametrize("form", ["sudokupad", "fpuzzles", "sudokumaker", "toml", "jsonl"])
@pytest.mark.parametrize(("text", "fog"), FOGS, ids=range(len(FOGS)))
def test_fog_is_kept(text, fog, form):
    for puzzle in read(text), read(satdoku.convert(text, form)):
        assert (puzzle.reading.fog, puzzle.unread) == (fog, ())


@pytest.mark.parametrize("form", ["iss", "line", "csv"])
def test_a_form_without_fog_refuses_it(form):
    with pytest.raises(UsageError, match="fog"):
        satdoku.convert(FOGS[0][0], form)


def test_sudokumakers_patterns_go_only_where_they_are_known():
    puzzle = read(document({"type": 4001, "patterns": [1]}))
    again = read(satdoku.convert(satdoku.convert(puzzle, "toml"), "sudokumaker"))
    assert again.reading.fog == puzzle.reading.fog != Fog()
    with pytest.raises(UsageError, match="fog"):
        satdoku.convert(puzzle, "sudokupad")


@pytest.mark.parametrize(
    "table", ["3", '{ clear = "r5c1" }', "{ dark = true }", "{ triggers = [1] }"]
)
def test_bad_fog_in_toml_is_named(table):
    with pytest.raises(InputError, match="fog: "):
        read(f"satdoku = 3\nsize = 4\nfog = {table}")
