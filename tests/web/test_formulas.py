"""The page's box for formulas."""

import satdoku
from satdoku.variants import Formula, Layer, Sum
from support import STORED
from web.test_tasks import FOUR, ask, edited, saves_unchanged, tool


def typed(text, puzzle=FOUR, **fields):
    (reply,) = ask("formula", puzzle, form={"type": "formula", "fields": {"holds": text, **fields}})
    return reply


def test_a_mistake_is_pointed_at():
    assert typed("r1c1 + r9c9 > 2")["parts"] == ["r1c1 + ", "r9c9", " > 2"]
    assert typed("r1c1 = 2")["parts"] == ["r1c1 ", "=", " 2"]
    assert typed("sum(range(999999999))")["parts"] == ["sum(", "range(999999999)", ")"]
    assert typed("sum(cells) > 2", each="pears")["mistake"]
    assert typed("sum(cells) > 2", each="r1c1 r1c2\nr2c1 r2c2") == {"mistake": "", "parts": []}
    assert typed("shade[r1c1]")["mistake"]
    assert not typed("shade[r1c1]", FOUR.with_rules(Layer("shade", "0-1")))["mistake"]


def test_the_button_opens_the_box_on_the_selection():
    assert tool(FOUR, "Formula", "r1c1 r1c2")["form"]["fields"] == {"each": "r1c1 r1c2"}
    assert tool(FOUR, "Formula", "")["form"]["type"] == "formula"


def test_a_puzzle_with_layers_is_built_and_edited():
    form = {"type": "layer", "fields": {"label": "shade", "values": "0-1"}}
    puzzle = edited(FOUR, "add", form=form)
    form = {"type": "sum", "fields": {"cells": "r1c1 r1c2", "total": "1"}, "layer": "shade"}
    puzzle = edited(puzzle, "add", form=form)
    assert puzzle == FOUR.with_rules(Layer("shade", "0-1"), Sum("r1c1 r1c2", 1, layer="shade"))
    layer = ask("edit", puzzle)[0]["board"]["rules"][0]["key"]
    assert "needs" in edited(puzzle, "remove", rule=layer)["error"]
    assert saves_unchanged(*satdoku.read(STORED / "puzzle-3-layers.toml"))


def test_one_group_of_a_conflict_can_be_removed():
    puzzle = FOUR.with_rules(Formula("cell == 1", ["r1c1", "r1c2", "r3c3"]))
    assert "`cell == 1` at r1c2" in str(ask("details", puzzle, status="none"))
