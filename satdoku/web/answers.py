"""What is known about the puzzle on the screen: first the verdict, and then the details."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import monotonic

from satdoku.api.candidates import iter_candidates
from satdoku.api.diagnose import diagnose
from satdoku.api.solve import check, count
from satdoku.contracts import Ending
from satdoku.display.reasons import conflict_sentences, settled_and_open, suggestion_text
from satdoku.display.svg.picture import OPEN, SPARE, Picture
from satdoku.display.svg.views import puzzle_view, result_view
from satdoku.display.verdicts import count_text, first_unread
from satdoku.engine import Origin, judge_one
from satdoku.errors import BackendError
from satdoku.model.clues import clue_names, in_clues
from satdoku.model.diagnosis import Candidates, Diagnosis
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.web.boards import key_of, shown
from satdoku.web.limits import DETAIL_SECONDS, VERDICT_SECONDS
from satdoku.web.request import Events, Json, Request, address_of
from satdoku.wording import capitalised, listing

_HEADLINES = {
    Status.UNIQUE: "Exactly one solution",
    Status.MULTIPLE: "More than one solution",
    Status.NONE: "No solution",
    Status.SOLVED: "A solution, but perhaps not the only one",
    Status.UNKNOWN: "Unknown",
}
_CHECKS = {"rules": "rule check", "propagation": "independent solver"}
_UNDECIDED = (
    f"The page allows {VERDICT_SECONDS:g} seconds. Export it for satdoku check, which has no limit."
)
_NO_ESTIMATE = "There is no estimate: too few random tries reached a solution."
# A picture of the candidates is sent no more often than this.
_PICTURE_SECONDS = 0.15
# The conflict is found long before the repairs, so a short diagnosis goes first.
_FIRST_DIAGNOSIS_SECONDS = 1.5


def _require_answer(result: Result) -> None:
    if result.status is Status.ERROR:
        raise BackendError(str(result.error).removeprefix("puzzle: "))


def _checked(puzzle: Puzzle) -> Result:
    """The verdict. Two checked solutions need no cross-check, which would take most of the time."""
    result = check(puzzle, timeout=VERDICT_SECONDS, cross_check="none", jobs=1)
    if result.status not in (Status.UNIQUE, Status.NONE):
        return result
    grids = () if result.solution is None else (result.solution.cells,)
    origin = Origin(result.encoding, result.backend)
    checked = judge_one(puzzle, Ending.EXHAUSTED, grids, origin, cross_check=True)
    return replace(checked, warnings=result.warnings)


def verdict(request: Request) -> Events:
    puzzle = request.puzzle
    _require_answer(result := _checked(puzzle))
    if result.withheld:
        yield from _withheld(result, puzzle)
        return
    way = f"{result.encoding} on {result.backend}" if result.encoding else "deduction alone"
    yield {
        "verdict": {
            "status": result.status,
            "headline": _HEADLINES[result.status],
            "checks": [_CHECKS.get(each, each) for each in result.checked],
            "warnings": list(map(capitalised, result.warnings)),
            "way": _UNDECIDED if result.trouble else f"Decided by {way}.",
        }
    }
    if result.solution is not None:
        yield {"solution": shown(Picture(puzzle, digits=result.solution.cells))}


def _withheld(result: Result, puzzle: Puzzle) -> Events:
    unread = [f"Not read: {each}" for each in first_unread(result.unread)]
    as_read = _HEADLINES[result.as_read or result.status].lower()
    yield {
        "verdict": {
            "status": result.status,
            "headline": "No verdict: something was not read",
            "warnings": [*unread, *map(capitalised, result.warnings)],
            "way": f"By the rules that were read: {as_read}.",
            "vouched": address_of(puzzle.vouched()),
        }
    }


def details(request: Request) -> Events:
    """What follows a verdict. The status only chooses the parts: each has a search of its own."""
    puzzle, status = request.puzzle, request.choice("status", list(Status))
    if status == Status.MULTIPLE:
        yield {"working": "Finding the candidates"}
        yield from _candidates(puzzle)
        yield {"working": "Counting"}
        _require_answer(counted := count(puzzle, estimate=True, jobs=1))
        if counted.status is Status.MULTIPLE:
            text, _, interval = capitalised(count_text(counted)).partition(" (")
            lack = _NO_ESTIMATE if counted.trouble else ""
            yield {"count": text, "interval": f"{text} ({interval}." if interval else lack}
    doing = {Status.UNIQUE: "Looking for idle clues", Status.NONE: "Looking for the conflict"}
    yield {"working": doing.get(Status(status), "Looking for ways to one solution")}
    first = [] if status == Status.MULTIPLE else [_FIRST_DIAGNOSIS_SECONDS]
    for seconds in (*first, DETAIL_SECONDS):
        _require_answer(diagnosis := diagnose(puzzle, timeout=seconds, cross_check="none"))
        is_last = seconds == DETAIL_SECONDS or not diagnosis.incomplete
        if diagnosis.status == status and "status" not in diagnosis.incomplete:
            yield _advice(diagnosis, puzzle, is_last)
        elif is_last:
            yield {"advice": [_section("Out of time", "The puzzle could not be examined further.")]}
        if is_last:
            return


def _candidates(puzzle: Puzzle) -> Events:
    due, result = monotonic() + _PICTURE_SECONDS, None
    for result in iter_candidates(puzzle, timeout=DETAIL_SECONDS):
        _require_answer(result)
        if monotonic() > due and not result.complete:
            yield _candidates_so_far(result, puzzle, "So far; more may follow.")
            due = monotonic() + _PICTURE_SECONDS
    if result is not None:
        yield _candidates_so_far(result, puzzle, "Time ran out, so other digits may be possible.")


def _candidates_so_far(result: Candidates, puzzle: Puzzle, doubt: str) -> Json:
    digits, masks = settled_and_open(result, puzzle)
    free = [cell for cell, mask in enumerate(masks) if mask.bit_count() > 1]
    # Shading says nothing where nearly everything would be shaded.
    fills = dict.fromkeys(free if result.complete and 2 * len(free) < len(masks) else (), OPEN)
    text = f"{len(free)} cells are open. Each small digit occurs in some solution."
    text = text if result.complete else f"At least {text} {doubt}"
    return {"candidates": shown(Picture(puzzle, digits, masks, fills)), "open": text}


def _section(title: str, text: str, items: Sequence[Json] = ()) -> Json:
    return {"title": title, "text": text, "items": list(items)}


def _item(text: str, cells: Sequence[str], verb: str, **action: object) -> Json:
    """`action` is a `change` to make, or the `address` to go to."""
    return {"text": text, "cells": list(cells), "verb": verb, **action}


def _removals(diagnosis: Diagnosis, puzzle: Puzzle) -> Iterator[Json]:
    geometry, apart = puzzle.geometry, in_clues(puzzle)
    names = clue_names(apart)
    for each in diagnosis.culprits:
        text, cells = each.name, list(map(geometry.name, each.cells(puzzle)))
        change: Json = {"kind": "clear", "cells": cells, "candidates": each.given is None}
        if each.rule is not None:
            text, (*before, rule) = names[each.rule], apart.rules[: each.rule + 1]
            change = {"kind": "remove", "rule": key_of(rule)}
            if rule not in puzzle.rules:
                rest = replace(apart, rules=(*before, *apart.rules[each.rule + 1 :]), claim=None)
                yield _item(capitalised(text), cells, "Remove", address=address_of(rest))
                continue
        elif each.given is not None:
            text = f"the {geometry.value_for(puzzle.givens[each.given], each.given)} in {each.name}"
        yield _item(capitalised(text), cells, "Remove", change=change)


def _repairs(diagnosis: Diagnosis, puzzle: Puzzle) -> Iterator[Json]:
    for name, value in diagnosis.repairs:
        cell = puzzle.geometry.parse(name)
        given = puzzle.geometry.value_for(puzzle.givens[cell], cell)
        give = {"kind": "give", "cells": [name], "value": value}
        yield _item(f"{name}: {value} in place of {given}", [name], "Apply", change=give)
    for each in diagnosis.clue_repairs:
        cells = list(map(puzzle.geometry.name, each.cells))
        change = each.change if each.value is None else f"{each.change} instead"
        text = capitalised(f"{each.clue}: {change}")
        yield _item(text, cells, "Apply", address=address_of(each.puzzle))


def _additions(diagnosis: Diagnosis, puzzle: Puzzle) -> Iterator[Json]:
    for each in diagnosis.suggestions:
        text = suggestion_text(each).replace("a new", "A new", 1)
        yield _item(text, each.cells, "Add", address=address_of(each.puzzle))
    if diagnosis.add and not any(each.exact and each.count == 1 for each in diagnosis.suggestions):
        text = f"{len(diagnosis.add)} more of the digits, as givens, leave 1 solution"
        mended = address_of(puzzle.with_givens(dict(diagnosis.add)))
        yield _item(text, [name for name, _ in diagnosis.add], "Add", address=mended)


def _sections(diagnosis: Diagnosis, puzzle: Puzzle, is_last: bool) -> Iterator[Json]:
    is_whole = not diagnosis.incomplete
    if diagnosis.status is Status.UNIQUE:
        if idle := list(_removals(diagnosis, puzzle)):
            text = "Any one can go. A given has a ring, and a clue a minus at its first cell."
            yield _section("Idle givens and clues", text, idle)
        elif is_whole:
            yield _section("Nothing is idle", "Every given and every clue is needed.")
    if repairs := list(_repairs(diagnosis, puzzle)):
        title = "Repairs" if diagnosis.status is Status.NONE else "A typo?"
        yield _section(title, "Any one of these leaves exactly one solution.", repairs)
    if diagnosis.status is Status.NONE:
        text = " ".join(conflict_sentences(diagnosis, puzzle)) if diagnosis.clashes else ""
        text = text or "These cannot hold together. An exclamation mark flags their cells."
        if diagnosis.culprits:
            yield _section("The conflict", text, list(_removals(diagnosis, puzzle)))
        elif "conflict" not in diagnosis.incomplete:
            yield _section("The conflict", "The houses alone cannot be filled.")
        if is_whole and not repairs:
            yield _section(
                "No repair", "No simple change to one given or clue leaves one solution."
            )
    if additions := list(_additions(diagnosis, puzzle)):
        yield _section("Towards one solution", "Additions, with what each would leave.", additions)
    if is_last and not is_whole:
        parts = listing(each.replace("_", " ") for each in diagnosis.incomplete)
        yield _section("Out of time", f"These parts are not complete: {parts}.")


def _advice(diagnosis: Diagnosis, puzzle: Puzzle, is_last: bool) -> Json:
    event: Json = {"advice": list(_sections(diagnosis, puzzle, is_last))}
    if diagnosis.status is Status.NONE:
        # Red digits for the repairs would crowd the grid, and the list has them.
        fills = result_view(replace(diagnosis, clue_repairs=()), puzzle).fills
        event["marked"] = shown(replace(puzzle_view(puzzle), fills=fills))
    elif diagnosis.status is Status.UNIQUE:
        event["marked"] = _idle(diagnosis, puzzle)
    return event


def _idle(diagnosis: Diagnosis, puzzle: Puzzle) -> Json:
    """A clue is marked at its first cell, since in a killer every cage may be idle."""
    fills = dict.fromkeys(puzzle.geometry.parse_all(diagnosis.redundant), SPARE)
    picture = shown(replace(puzzle_view(puzzle), fills=fills))
    clues = (each.cells(puzzle) for each in diagnosis.culprits if each.rule is not None)
    for cell in {puzzle.geometry.name(cells[0]) for cells in clues if cells}:
        picture["marks"][cell] = [*picture["marks"].get(cell, ()), "idle-clue"]
    return picture
