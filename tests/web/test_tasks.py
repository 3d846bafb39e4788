"""What the page asks for, without a server."""

import json
import re
import zlib
from base64 import b64decode, urlsafe_b64encode
from dataclasses import replace

import pytest

import satdoku
from rules.test_advanced import SAMPLES as ADVANCED
from satdoku import Puzzle
from satdoku.display.reasons import masks_of
from satdoku.display.svg.views import step_view
from satdoku.variants import RULES, Cage, Dot, Jigsaw, LittleKiller, NoDots, Outside
from satdoku.web import limits
from satdoku.web.boards import key_of
from satdoku.web.request import puzzle_at
from satdoku.web.sources import examples
from satdoku.web.tasks import perform
from satdoku.web.tools import TOOLS
from support import AMBIGUOUS, CLASHING, CORPUS, HARD, ROOT, STORED, classic
from variant_samples import ONLY_NINE, OWN, SMALL
from web.serving import address

FOUR, NINE = Puzzle.blank(4), Puzzle.blank()
EVERY_RULE = [*map(FOUR.with_rules, SMALL + OWN), *ADVANCED, *map(NINE.with_rules, ONLY_NINE)]


def ask(task, puzzle=None, **fields):
    fields |= {} if puzzle is None else {"address": address(puzzle)}
    return [json.loads(event) for event in perform(task, json.loads(json.dumps(fields)))]


def edited(puzzle, kind, **change):
    (reply,) = ask("edit", puzzle, change={"kind": kind, **change})
    return puzzle_at(reply["board"]["address"]) if "board" in reply else reply


def tool(puzzle, label, cells, number=""):
    return edited(puzzle, "tool", tool=label, cells=cells.split(), number=number)


def saves_unchanged(puzzle):
    rules = ask("edit", puzzle)[0]["board"]["rules"]
    one_of_each = {rule["form"]["type"]: rule for rule in rules}.values()
    return all(
        edited(puzzle, "replace", rule=rule["key"], form=rule["form"]) == puzzle
        for rule in one_of_each
    )


def test_every_rule_goes_through_its_form_unchanged():
    assert {type(rule) for puzzle in EVERY_RULE for rule in puzzle.rules} == set(RULES)
    assert [puzzle.rules[-1] for puzzle in EVERY_RULE if not saves_unchanged(puzzle)] == []


@pytest.mark.corpus
def test_published_variants_go_through_the_address_and_the_forms():
    puzzles = list(satdoku.read(CORPUS / "variants" / "unfinished.jsonl"))
    assert [
        each.id for each in puzzles if puzzle_at(address(each)) != each or not saves_unchanged(each)
    ] == []


@pytest.mark.parametrize("label", [label for label in TOOLS if label != "Formula"])
def test_every_tool_makes_its_rule_with_one_click(label):
    cells = "r1c3 r2c4" if label == "Little killer" else "r1c3 r2c3 r3c3 r4c3"
    made = tool(NINE, label, cells, "12" if label == "Cage" else "4")
    assert made.rules[-1].name == TOOLS[label].type
    if TOOLS[label].placing is None:
        assert tool(made, label, "") == NINE


@pytest.mark.parametrize(
    ("label", "cells", "rule"),
    [
        ("Sandwich", "r2c9", Outside("sandwich", "right", 2, 7)),
        ("X-sum", "r9c1 r8c1", Outside("x-sum", "bottom", 1, 7)),
        ("Little killer", "r9c3 r8c2", LittleKiller("r9c3", "up-left", 7)),
        ("Little killer", "r1c1", LittleKiller("r1c1", "down-right", 7)),
        ("Sandwich", "r1c1", "from a cell at the edge"),
        ("Sandwich", "r5c5 r5c6", "from a cell at the edge"),
        ("White dot", "r1c1 r2c2", "share an edge"),
        ("Cage", "r1c1 r10c1", "r10c1"),
    ],
)
def test_the_selection_places_a_clue_or_is_refused(label, cells, rule):
    made = tool(NINE, label, cells, "7")
    assert rule in made["error"] if isinstance(rule, str) else made == NINE.with_rules(rule)


def test_a_dot_and_the_rule_against_dots():
    strict = FOUR.with_rules(NoDots("difference", [1]))
    dotted = tool(strict, "White dot", "r1c1 r1c2")
    assert dotted.rules[3:] == (
        NoDots("difference", [1], ["r1c1 r1c2"]),
        Dot("r1c1 r1c2", "difference"),
    )
    assert edited(dotted, "remove", rule=key_of(dotted.rules[-1])) == strict
    assert "no longer" in edited(strict, "remove", rule=key_of(dotted.rules[-1]))["error"]


def test_jigsaw_regions_replace_the_boxes():
    made = tool(tool(FOUR, "Jigsaw region", "r1c1 r1c2 r1c3 r2c1"), "Jigsaw region", "r2c1 r2c2")
    assert made.rules[2:] == (Jigsaw("aaa. bb.. .... ...."),)
    change = {"kind": "tool", "tool": "Jigsaw region", "cells": ["r1c1"]}
    assert "2 at r1c2" in ask("edit", made, change=change)[0]["remark"]
    assert edited(made, "remove", rule=key_of(made.rules[-1])) == FOUR


@pytest.mark.parametrize(("size", "gap"), [(4, 2), (6, 3), (9, 5), (16, 8)])
def test_a_whisper_s_gap_is_half_the_size(size, gap):
    assert tool(Puzzle.blank(size), "Whisper", "r1c1 r1c2").rules[-1].gap == gap


@pytest.mark.parametrize(
    ("form", "encoding"), [("dimacs", "log"), ("lp", "native"), ("pbtxt", "alldiff")]
)
def test_a_formula_in_any_encoding(form, encoding):
    (made,) = ask("export", FOUR, format=form, encoding=encoding)
    assert f"encoding {encoding}\n" in b64decode(made["data"]).decode()


def test_many_clashes_are_told_in_few_words():
    events = ask("details", classic("1" * 9 + "." * 72), status="none")
    (text,) = (each["text"] for each in events[-1]["advice"] if each["title"] == "The conflict")
    assert text.count("clash") == 1 and "35 more" in text


def test_chaos_construction_brings_and_takes_its_cells():
    start = FOUR.with_givens({"r4c4": 1}).with_candidates({"r1c1": [2, 3]})
    chaos = edited(start, "add", form={"type": "chaos-construction"})
    assert len(chaos.geometry.extras) == 16
    assert edited(chaos, "remove", rule=key_of(chaos.rules[-1])) == start


def test_givens_on_a_grid_from_0_and_the_solution_that_came_with_a_puzzle():
    (board,) = ask("blank", rows="2", columns="3", values="0-2", holes="r2c3")
    start = puzzle_at(board["board"]["address"])
    given = edited(start, "give", cells=["r1c1"], value=0)
    assert (given.givens[0], edited(given, "clear", cells=["r1c1"])) == (1, start)
    assert "outside 1-4" in edited(FOUR, "give", cells=["r1c1"], value=0)["error"]
    claimed = next(satdoku.read(satdoku.convert(HARD, "toml", with_solution=True)))
    assert edited(claimed, "describe", title="T").claim == claimed.claim is not None
    assert edited(claimed, "clear", cells=["r1c1"]).claim is None


@pytest.mark.parametrize(
    "puzzle",
    [
        classic(CLASHING),
        classic(AMBIGUOUS),
        classic("1.....2..3.....4").with_rules(Cage("r1c2 r1c3", 5)),
        FOUR.with_givens({"r1c1": 1}).with_candidates({"r1c1": [2]}),
        FOUR.with_givens({"r1c1": 1}).with_rules(Cage("r1c1 r1c2", 7), Cage("r1c1 r2c1", 7)),
    ],
)
def test_every_piece_of_advice_can_be_taken(puzzle):
    status = ask("verdict", puzzle)[0]["verdict"]["status"]
    sections = [event for event in ask("details", puzzle, status=status) if "advice" in event][-1][
        "advice"
    ]
    items = [(section["title"], item) for section in sections for item in section["items"]]
    assert items
    for title, item in items:
        changed = (
            puzzle_at(item["address"]) if "address" in item else edited(puzzle, **item["change"])
        )
        assert isinstance(changed, Puzzle) and changed != puzzle, item
        assert title not in ("Repairs", "A typo?") or satdoku.check(changed).status == "unique"


def test_an_idle_clue_is_marked_itself_and_no_cell_or_clue_beneath_it():
    puzzle = classic("1.....2..3.....4").with_rules(Cage("r1c1 r1c2"))
    picture = ask("details", puzzle, status="unique")[-1]["idle"]
    assert picture["marks"] == {}
    assert re.search('<g class="idle"><path [^>]*dasharray[^>]*></g>', picture["svg"])


def test_a_wrong_status_in_a_request_gets_no_advice_for_it():
    assert not any("idle" in event for event in ask("details", AMBIGUOUS, status="unique"))


@pytest.mark.parametrize("source", [HARD, ROOT / "instances/variants/first-steps.toml"])
def test_the_pictures_of_the_steps_keep_pace_with_the_explanation(source):
    (puzzle,) = satdoku.read(source)
    stuck = satdoku.explain(puzzle, hint=True)
    picture = step_view(puzzle, [*stuck.steps, replace(stuck.steps[0], place=(), remove=())])
    assert bytes(picture.digits) == stuck.grid.cells
    shown = [
        0 if digit else mask for digit, mask in zip(picture.digits, picture.masks, strict=True)
    ]
    assert shown == masks_of(stuck.candidates, puzzle)


def test_the_examples_are_what_their_titles_say():
    statuses = {
        each["title"]: satdoku.check(puzzle_at(each["address"])).status for each in examples()
    }
    assert statuses.pop("A classic with a typo") == "none"
    assert statuses.pop("An unfinished 6x6") == "multiple"
    assert set(statuses.values()) == {"unique"}


def test_a_stored_address_opens_whole():
    stored = (STORED / "address-1.txt").read_text()
    opened = puzzle_at(ask("read", text=stored)[0]["board"]["address"])
    assert satdoku.convert(opened, "toml") == satdoku.convert(STORED / "puzzle-2.toml", "toml")


@pytest.mark.parametrize(
    ("task", "fields", "message"),
    [
        ("edit", {"address": "p3.AAAA"}, "newer satdoku"),
        ("edit", {"address": address(HARD)[:-4]}, "cut short"),
        (
            "edit",
            {
                "address": "p1."
                + urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode().rstrip("=")
            },
            "no whole",
        ),
        ("blank", {"rows": "50", "columns": "4"}, "up to 49 cells a side"),
        ("blank", {"rows": "nine", "columns": "9"}, "not a whole number"),
        ("read", {"text": "satdoku = 1\nsize = 64"}, "up to 49"),
        ("read", {"text": "https://puzz.link/p?sudoku/9/9/53h7j6h195"}, "cut short"),
        ("export", {"address": address(HARD), "format": "dimacs", "encoding": "e.py:E"}, "is no"),
        ("export", {"address": address(HARD), "format": "dimacs", "encoding": "alldiff"}, "choose"),
        ("read", {"text": ""}, "puzzle"),
        ("read", {"file": ""}, "no puzzle"),
        ("read", {"file": "*"}, "did not arrive"),
        ("generate", {"kind": "givens", "address": address(HARD)}, "one solution already"),
        ("generate", {"kind": "classic", "size": "64"}, "up to 49"),
        (
            "step",
            {"address": address(HARD), "steps": [{"place": [["r1c1", 10**9]]}]},
            "outside 1-9",
        ),
        (
            "export",
            {"address": address(AMBIGUOUS), "format": "toml", "solution": True},
            "no one solution",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*one solution already")
def test_refusals(task, fields, message):
    assert message in ask(task, **fields)[0]["error"]


def test_the_manual_states_the_caps():
    page = (ROOT / "docs" / "serve.md").read_text().partition("## Limits")[2]
    for name, value in vars(limits).items():
        if name.isupper():
            assert f"{value / 10**6 if value >= 10**6 else value:g}" in page, name
