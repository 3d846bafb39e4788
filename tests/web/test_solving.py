"""Solve mode, without a server: the solver's entries, and what may be told when."""

import json
import re

import pytest

import satdoku
from satdoku.display.svg.picture import bare
from satdoku.display.svg.views import step_view
from satdoku.variants import Cage
from satdoku.web.request import address_of, state_at
from support import AMBIGUOUS, MEDIUM, ROOT, STORED, classic
from web.test_tasks import FOUR, ask, edited

PUZZLE = classic(MEDIUM)
TYPO = classic(MEDIUM[:-3] + "400")
TRUE = {
    f"r{at // 9 + 1}c{at % 9 + 1}": digit
    for at, digit in enumerate(satdoku.solve(PUZZLE).solution.cells)
    if not PUZZLE.givens[at]
}


def solving(task, puzzle=PUZZLE, entries=None, **fields):
    return ask(task, address=address_of(puzzle, "solve", entries), **fields)


def after(state, kind, **change):
    (reply,) = ask("edit", address=address_of(*state), change={"kind": kind, **change})
    return state_at(reply["board"]["address"]) if "board" in reply else reply["error"]


def opened(text):
    return state_at(ask("read", text=text)[0]["board"]["address"])


def test_entries_are_written_marked_and_erased_and_the_clues_stay():
    state = after(opened(MEDIUM), "write", cells=["r1c1"], value=2)
    for value in 4, 1, 7, 7:
        state = after(state, "pencil", cells=["r1c1", "r1c2", "r1c3"], value=value)
    assert state == (PUZZLE, "solve", {"r1c1": 2, "r1c2": [1, 4]})
    assert after(state, "erase", cells=["r1c2", "r1c3"]) == (PUZZLE, "solve", {"r1c1": 2})
    assert after(state, "restart") == (PUZZLE, "solve", {})
    assert "outside 1-9" in after(state, "write", cells=["r1c1"], value=10)


@pytest.mark.parametrize("kind", ["write", "pencil", "erase", "give", "clear", "tool", "remove"])
def test_the_clues_are_locked(kind):
    assert "locked" in after((PUZZLE, "solve"), kind, cells=["r1c3"], value=1, tool="Odd")


def test_set_hides_the_entries_and_keeps_those_that_still_have_a_cell():
    state = after((PUZZLE, "solve", {"r1c1": 2, "r1c2": [1]}), "mode", mode="set")
    assert (
        ask("edit", address=address_of(*state))[0]["board"]["picture"]["words"]["r1c1"] == "empty"
    )
    assert after(state, "give", cells=["r1c1"], value=6).entries == {"r1c2": [1]}


def test_a_cell_s_own_candidates_are_its_first_marks():
    state = FOUR.with_candidates({"r1c1": [1, 2, 3]}), "solve"
    assert after(state, "pencil", cells=["r1c1"], value=2).entries == {"r1c1": [1, 3]}


def test_a_saved_game_opens_with_its_play_apart():
    state = opened(":0000:x:1+2...." + "." * 75 + "::")
    assert state == (classic("1" + "." * 80), "solve", {"r1c2": 2})


def test_a_stored_address_keeps_its_mode_and_entries():
    state = opened((STORED / "address-2.txt").read_text())
    assert state[1:] == ("solve", {"r1c2": 2, "r2c1": [3, 4]})
    assert state.puzzle == classic("1.....2..3.....4").with_rules(Cage("r1c2 r1c3", 5))
    assert opened((STORED / "address-1.txt").read_text()).mode == "set"


def test_an_address_that_is_cut_anywhere_is_refused():
    whole = address_of(FOUR, "solve", {"r1c1": 1})
    assert all("error" in ask("edit", address=whole[:end])[0] for end in range(len(whole)))


@pytest.mark.parametrize("entries", [{"r5c5": 1}, {"r1c1": 5}, {"r1c1": ["1"]}, [1]])
def test_damaged_entries_are_refused(entries):
    assert "damaged" in solving("edit", FOUR, entries)[0]["error"]


def test_a_check_tells_whether_then_how_many_then_which():
    entries = {"r1c1": 1, "r1c2": 6, "r1c8": [1, 7], "r1c9": TRUE["r1c9"]}
    whether, how_many, which = solving("check", entries=entries)[0]["pages"]
    assert not re.search(r"\d", json.dumps(whether))
    assert "2 of" in how_many["text"] and "r1c" not in json.dumps(how_many)
    assert which["flags"] == {"r1c1": ["wrong"], "r1c2": ["wrong"], "r1c8": ["lost"]}
    assert solving("explain", entries=entries, kind="hint")[0]["pages"] == [how_many, which]


@pytest.mark.parametrize("task", ["check", "explain"])
def test_a_finished_grid_and_a_misprint_are_told_from_a_slip(task):
    def tones(puzzle, entries):
        return [page["tone"] for page in solving(task, puzzle, entries, kind="hint")[0]["pages"]]

    assert tones(PUZZLE, TRUE) == ["solved"]
    assert tones(TYPO, {"r1c1": TRUE["r1c1"]}) == tones(TYPO, {"r1c1": 5}) == ["unjudged"]


def test_the_repair_that_fits_the_solver_s_digits_comes_first_and_keeps_them():
    (repairs, _) = solving("details", TYPO, TRUE, status="none")[-1]["advice"]
    mended = after((TYPO, "solve", TRUE), "adopt", address=repairs["items"][0]["address"])
    assert mended == (PUZZLE, "solve", TRUE)


def test_no_details_give_a_solver_a_digit():
    assert solving("details", status="unique") == []
    events = solving("details", classic(AMBIGUOUS), status="multiple")
    assert {key for event in events for key in event} == {"working", "advice", "flags"}
    assert "Add" not in [item["verb"] for each in events[-1]["advice"] for item in each["items"]]


def test_a_hint_starts_from_the_position_and_draws_only_its_own_cells():
    entries = dict(list(TRUE.items())[:20])
    (lesson,) = solving("explain", entries=entries, kind="hint")
    look, technique, deduction = lesson["pages"]
    cell, digit = deduction["entry"]
    assert cell not in entries and TRUE[cell] == digit
    assert not {"drawn", "entry"} & {*look, *technique}
    picture = solving("step", entries=entries, steps=lesson["steps"], sparing=True)[0]["picture"]
    told = {name for name, words in picture["words"].items() if not re.match("given|empty", words)}
    assert {cell, *entries} <= told <= {cell, *entries, *lesson["steps"][0]["cells"]}


def test_a_grid_is_solved_without_the_regions_of_a_chaos_construction():
    chaos = edited(classic("1234341221434321"), "add", form={"type": "chaos-construction"})
    state = edited(chaos, "clear", cells=["r1c1"]), {"r1c1": 1}
    assert solving("edit", *state)[0]["board"]["isFull"]
    assert solving("check", *state)[0]["pages"][0]["tone"] == "solved"


def test_a_pattern_is_drawn_as_it_is_outside_the_page():
    puzzle = next(satdoku.read(ROOT / "satdoku/web/examples/3-hard.toml"))
    steps = satdoku.explain(puzzle).steps
    number = next(at for at, step in enumerate(steps, 1) if step.nodes)
    (drawn,) = solving("step", puzzle, steps=[step.record() for step in steps[:number]])
    assert drawn["picture"]["svg"] == bare(step_view(puzzle, steps[:number])).svg
