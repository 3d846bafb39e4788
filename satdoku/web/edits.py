"""Each change that the page can make to a puzzle."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from satdoku.diagnose.alterations import without
from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.marks import after_adding
from satdoku.web import forms
from satdoku.web.boards import board_of, key_of
from satdoku.web.request import Events, Json, Request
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
    return puzzle.with_rules(*fresh), f"{said}.{remark}"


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
    return rest, f"Removed {gone.describe()}."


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
    rules = [forms.rule_of(each, puzzle.geometry) for each in made]
    changed, said = _added(puzzle, rules)
    exempted = replace(changed, rules=tuple(after_adding(rules, changed.rules)))
    if exempted != changed:
        said += "\nThe rule against such neighbours no longer applies there."
    return exempted, said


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
    "describe": _describe,
}


def edit(request: Request) -> Events:
    """Without a change, it is the board of the puzzle as it is."""
    puzzle = request.puzzle
    if "change" not in request:
        yield {"board": board_of(puzzle)}
        return
    change = Request(request.get("change", dict))
    outcome = _CHANGES[change.choice("kind", _CHANGES)](puzzle, change)
    if isinstance(outcome, dict):
        yield {"form": outcome}
    else:
        changed, (said, *remarks) = outcome[0], outcome[1].split("\n")
        # The solution that came with a puzzle is not that of another.
        claim = puzzle.claim if changed == puzzle else None
        board = board_of(replace(changed, claim=claim))
        yield {"board": board, "said": said, "remark": " ".join(remarks)}
