"""Each change that the page can make to a puzzle."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from satdoku.diagnose.alterations import without
from satdoku.errors import InputError
from satdoku.model.geometry import Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes
from satdoku.rules.layouts import Jigsaw
from satdoku.rules.marks import after_adding
from satdoku.web import forms
from satdoku.web.boards import board_of, key_of
from satdoku.web.entries import ENTERING, LOCKED, fitting
from satdoku.web.request import MODES, SOLVE, Events, Json, Request, puzzle_at
from satdoku.web.tools import JIGSAW, TOOLS, switched_on, with_region

# The new puzzle and what was done in words, with a remark after a line break if that could
# surprise; or a form that the user has to finish.
Outcome = tuple[Puzzle, str] | Json


def _give(puzzle: Puzzle, change: Request) -> Outcome:
    cells, value = change.listed("cells", str), change.get("value", int)
    geometry = puzzle.geometry
    for cell in geometry.parse_all(cells):
        geometry.digit_for(value, cell)
    return puzzle.with_givens(dict.fromkeys(cells, value)), f"Put {value} in {' '.join(cells)}."


def _clear(puzzle: Puzzle, change: Request) -> Outcome:
    """The givens of the cells; if they have none, their candidate restrictions."""
    names, geometry = change.listed("cells", str), puzzle.geometry
    cells = set(geometry.parse_all(names))
    cleared = replace(
        puzzle, givens=bytes(0 if at in cells else d for at, d in enumerate(puzzle.givens))
    )
    if puzzle.candidates and (cleared == puzzle or change.get("candidates", bool, False)):
        masks = [geometry.full_mask if at in cells else m for at, m in enumerate(puzzle.candidates)]
        cleared = replace(
            puzzle, candidates=None if {*masks} == {geometry.full_mask} else tuple(masks)
        )
    return cleared, f"Cleared {' '.join(names)}."


def _with_room_for(puzzle: Puzzle, rules: Sequence[Rule]) -> tuple[Puzzle, str]:
    """Without the clues that these displace, and a remark that names them."""
    gone = [
        old
        for old in puzzle.rules
        if old not in rules and any(new.displaces(old, puzzle.geometry) for new in rules)
    ]
    for old in gone:
        puzzle = _without(puzzle, puzzle.rules.index(old))
    names = " and ".join(old.describe() for old in gone)
    return puzzle, f"\nIt replaces {names}." if gone else ""


def _added(puzzle: Puzzle, rules: Sequence[Rule]) -> tuple[Puzzle, str]:
    puzzle, remark = _with_room_for(puzzle, rules)
    fresh = [rule for rule in rules if rule not in puzzle.rules]
    if not fresh:
        if remark:
            return puzzle, f"Kept {rules[0].describe()}.{remark}"
        raise InputError(f"the puzzle has {rules[0].describe()} already")
    geometry = puzzle.geometry
    if extras := [each for each in fresh[0].extra_cells(geometry) if each not in geometry.extras]:
        puzzle = _with_extras(puzzle, [*geometry.extras, *extras])
        remark = "\nBoxes still apply until you remove them." if puzzle.box else ""
    said = f"Added {fresh[0].describe()}" + (f" and {len(fresh) - 1} more" if fresh[1:] else "")
    changed, exemption = _exempting(puzzle.with_rules(*fresh), fresh)
    return changed, f"{said}.{remark}{exemption}"


def _exempting(puzzle: Puzzle, fresh: Sequence[Rule]) -> tuple[Puzzle, str]:
    exempted = replace(puzzle, rules=tuple(after_adding(fresh, puzzle.rules)))
    remark = "\nThe rule against such neighbours does not apply where there is a dot."
    return exempted, "" if exempted == puzzle else remark


def _with_extras(puzzle: Puzzle, extras: Sequence[str]) -> Puzzle:
    old = puzzle.geometry
    new = Geometry(old.rows, old.columns, old.values, old.holes, extras).furnished(old.layers)
    sources = [old.parse(name) if name in old.extras else None for name in extras]
    places = [*old.grid_cells, *sources, *old.cells[len(old.digit_cells) :]]
    givens = bytes(0 if at is None else puzzle.givens[at] for at in places)
    masks = puzzle.candidates and tuple(
        new.full_mask if at is None else puzzle.candidates[at] for at in places
    )
    return replace(puzzle, geometry=new, givens=givens, candidates=masks, claim=None)


def _place_of(puzzle: Puzzle, change: Request) -> int:
    """By the rule itself, since its place may have changed while the request waited."""
    keys = list(map(key_of, puzzle.rules))
    if (key := change.get("rule", str)) not in keys:
        raise InputError("that rule is no longer in the puzzle")
    return keys.index(key)


def _add(puzzle: Puzzle, change: Request) -> Outcome:
    return _added(puzzle, [forms.rule_of(change.get("form", dict), puzzle.geometry)])


def _replace(puzzle: Puzzle, change: Request) -> Outcome:
    at, rule = _place_of(puzzle, change), forms.rule_of(change.get("form", dict), puzzle.geometry)
    # So that a fault of its own is not taken for the old rule's being needed.
    replace(puzzle, rules=(*puzzle.rules[:at], rule, *puzzle.rules[at + 1 :]))
    changed, remark = _without(puzzle, at, rule), ""
    old, geometry = puzzle.rules[at], puzzle.geometry
    # Clues that a file put in one place stay while their numbers are edited.
    if rule.at(changed.geometry) != old.at(geometry) or not rule.displaces(old, geometry):
        changed, remark = _with_room_for(changed, [rule])
    if rule != old and (rule.at(changed.geometry) or type(rule) is not type(old)):
        changed, exemption = _exempting(changed, [rule])
        remark += exemption
    return changed, f"It is now {rule.describe()}.{remark}"


def _without(puzzle: Puzzle, at: int, *instead: Rule) -> Puzzle:
    if (rest := without(puzzle, at, *instead)) is None:
        raise InputError(f"another rule needs {puzzle.rules[at].describe()}")
    return rest


def _remove(puzzle: Puzzle, change: Request) -> Outcome:
    gone = puzzle.rules[at := _place_of(puzzle, change)]
    rest, geometry = _without(puzzle, at), puzzle.geometry
    if own := set(gone.extra_cells(geometry)):
        # Left behind, its cells would multiply the solutions.
        try:
            rest = _with_extras(rest, [name for name in geometry.extras if name not in own])
        except InputError:
            raise InputError(f"another rule needs {gone.describe()}") from None
    said = f"Removed {gone.describe()}."
    if isinstance(gone, Boxes | Jigsaw) and not any(
        isinstance(x, Boxes | Jigsaw) for x in rest.rules
    ):
        if isinstance(gone, Jigsaw) and (box := usual_box(geometry)):
            return rest.with_rules(Boxes(*box)), f"{said}\nThe boxes are back."
        said += "\nThe grid now has no boxes or regions."
    return rest, said


def _use_tool(puzzle: Puzzle, change: Request) -> Outcome:
    tool, cells = TOOLS[change.choice("tool", TOOLS)], change.listed("cells", str)
    puzzle.geometry.parse_all(cells)
    made = tool.forms(puzzle, cells, change.get("number", str, "").strip())
    if tool.type == JIGSAW:
        return with_region(puzzle, cells)
    if forms.lacking(made[0]):
        return made[0]
    if (at := switched_on(puzzle).get(tool.label)) is not None:
        return _without(puzzle, at), f"Removed {puzzle.rules[at].describe()}."
    return _added(puzzle, [forms.rule_of(each, puzzle.geometry) for each in made])


def _adopt(puzzle: Puzzle, change: Request) -> Outcome:
    """The clues of another address, such as a repair's. The title may have changed since."""
    other = puzzle_at(change.get("address", str))
    told = puzzle.reading
    reading = other.reading._replace(author=told.author, rules_text=told.rules_text)
    return replace(other, id=puzzle.id, reading=reading), change.get("said", str, "Changed.")


def _describe(puzzle: Puzzle, change: Request) -> Outcome:
    title, author, prose = (
        change.get(key, str, "").strip() for key in ("title", "author", "prose")
    )
    reading = puzzle.reading._replace(author=author or None, rules_text=prose or None)
    return replace(puzzle, id=title or None, reading=reading), "Saved the title and the text."


_CHANGES: dict[str, Callable[[Puzzle, Request], Outcome]] = {
    "give": _give,
    "clear": _clear,
    "tool": _use_tool,
    "add": _add,
    "replace": _replace,
    "remove": _remove,
    "adopt": _adopt,
    "describe": _describe,
}


def edit(request: Request) -> Events:
    """Without a change, it is the board of the puzzle as it is."""
    puzzle, mode, entries = state = request.state
    if "change" not in request:
        yield {"board": board_of(*state)}
        return
    change = Request(request.get("change", dict))
    kind = change.choice("kind", [*_CHANGES, *ENTERING, "mode"])
    if kind == "mode":
        mode = change.choice("mode", MODES)
        said = "Solve: the clues are locked." if mode == SOLVE else "Set: you change the clues."
        yield {"board": board_of(puzzle, mode, entries), "said": said, "remark": ""}
        return
    if kind in ENTERING:
        entries, said = ENTERING[kind](state, change)
        yield {
            "board": board_of(puzzle, SOLVE, fitting(entries, puzzle)),
            "said": said,
            "remark": "",
        }
        return
    # In Solve, only a misprint may be mended.
    if mode == SOLVE and kind != "adopt":
        raise InputError(LOCKED)
    outcome = _CHANGES[kind](puzzle, change)
    if isinstance(outcome, dict):
        yield {"form": outcome}
    else:
        changed, (said, *remarks) = outcome[0], outcome[1].split("\n")
        # The solution that came with a puzzle is not that of another.
        claim = puzzle.claim if changed == puzzle else None
        board = board_of(replace(changed, claim=claim), mode, fitting(entries, changed))
        yield {"board": board, "said": said, "remark": " ".join(remarks)}
