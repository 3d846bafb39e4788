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
from satdoku.display.svg.views import puzzle_view
from satdoku.display.verdicts import count_text, first_unread
from satdoku.engine import Origin, judge_one
from satdoku.errors import BackendError
from satdoku.model.clues import clue_names, in_clues
from satdoku.model.diagnosis import Candidates, Diagnosis
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.web.boards import key_of, shown
from satdoku.web.limits import DETAIL_SECONDS, VERDICT_SECONDS
from satdoku.web.request import SOLVE, Events, Json, PageState, Request, address_of
from satdoku.wording import capitalised, listing

_HEADLINES = {
    Status.UNIQUE: "Exactly one solution",
    Status.MULTIPLE: "More than one solution",
    Status.NONE: "No solution",
    Status.SOLVED: "A solution, but perhaps not the only one",
    Status.UNKNOWN: "Unknown",
}
_CHECKS = {
    "propagation": "Independently confirmed.",
    "rules": "Checked against the rules.",
}
_FOR_A_SOLVER = {
    Status.UNIQUE: ("The clues are sound", "They have exactly one solution."),
    Status.MULTIPLE: ("The clues have several solutions", "One may be missing or misprinted."),
    Status.NONE: ("The clues have no solution", "A misprint, and no slip of yours."),
}
_MOST_CLASHES = 3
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
    checks = next((text for name, text in _CHECKS.items() if name in result.checked), "")
    headline = _HEADLINES[result.status]
    if request.state.mode == SOLVE:
        headline, checks = _FOR_A_SOLVER.get(result.status, (headline, ""))
    yield {
        "verdict": {
            "status": result.status,
            "headline": headline,
            "checks": checks,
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
    is_solving = request.state.mode == SOLVE
    if is_solving and status == Status.UNIQUE:
        return
    if status == Status.MULTIPLE and not is_solving:
        yield {"working": "Finding the candidates"}
        yield from _candidates(puzzle)
        yield {"working": "Counting"}
        _require_answer(counted := count(puzzle, estimate=True, jobs=1))
        if counted.status is Status.MULTIPLE:
            text, _, interval = capitalised(count_text(counted)).partition(" (")
            lack = _NO_ESTIMATE if counted.trouble else ""
            yield {"count": text, "interval": f"{text} ({interval}." if interval else lack}
    doing = {Status.UNIQUE: "Looking for idle clues", Status.NONE: "Looking for the conflict"}
    otherwise = "Looking for a misprint" if is_solving else "Looking for ways to one solution"
    yield {"working": doing.get(Status(status), otherwise)}
    progress = request.state.entries if is_solving else None
    first = [] if status == Status.MULTIPLE else [_FIRST_DIAGNOSIS_SECONDS]
    for seconds in (*first, DETAIL_SECONDS):
        diagnosis = diagnose(puzzle, progress=progress, timeout=seconds, cross_check="none")
        _require_answer(diagnosis)
        is_last = seconds == DETAIL_SECONDS or not diagnosis.incomplete
        if diagnosis.status == status and "status" not in diagnosis.incomplete:
            yield _advice(diagnosis, request.state, is_last)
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
        mended = address_of(replace(puzzle.with_givens({name: value}), claim=None))
        yield _item(f"{name}: {value} in place of {given}", [name], "Apply", address=mended)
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


def _clashes(diagnosis: Diagnosis, puzzle: Puzzle) -> str:
    sentences = list(conflict_sentences(diagnosis, puzzle)) if diagnosis.clashes else []
    if len(sentences) > _MOST_CLASHES:
        sentences[1:] = [f"So do {len(sentences) - 1} more pairs."]
    return " ".join(sentences)


def _misprints(diagnosis: Diagnosis, state: PageState, is_last: bool) -> Iterator[Json]:
    """For a solver, who may have the clues mended, but must learn no digit of the solution."""
    if repairs := list(_repairs(diagnosis, state.puzzle)):
        text = "Compare these with your source. Any one of them leaves exactly one solution."
        if state.entries and repairs[1:]:
            text += " Those that fit your digits best come first."
        yield _section("A misprint?", text, repairs)
    if diagnosis.status is Status.MULTIPLE:
        text = "Compare the grid with your source, and add what is missing under Set."
        if _few_open(diagnosis, state.puzzle):
            text += " The solutions differ only in the shaded cells."
        yield _section("A clue left out?", text)
    elif diagnosis.culprits:
        text = _clashes(diagnosis, state.puzzle) or "The flagged clues cannot all hold."
        if is_last and not repairs:
            text += " No one repair was found: compare them with your source, and mend them in Set."
        yield _section("The conflict", text)


def _few_open(diagnosis: Diagnosis, puzzle: Puzzle) -> Sequence[str]:
    is_few = 2 * len(diagnosis.open_cells) < len(puzzle.givens)
    return diagnosis.open_cells if is_few and "open_cells" not in diagnosis.incomplete else ()


def _sections(diagnosis: Diagnosis, puzzle: Puzzle, is_last: bool) -> Iterator[Json]:
    is_whole = not diagnosis.incomplete
    if diagnosis.status is Status.UNIQUE:
        if idle := list(_removals(diagnosis, puzzle)):
            text = "Any one can go. Such a given has a ring, and such a clue an orange glow."
            yield _section("Idle givens and clues", text, idle)
        elif is_whole:
            yield _section("Nothing is idle", "Every given and every clue is needed.")
    if repairs := list(_repairs(diagnosis, puzzle)):
        title = "Repairs" if diagnosis.status is Status.NONE else "A typo?"
        yield _section(title, "Any one of these leaves exactly one solution.", repairs)
    if diagnosis.status is Status.NONE:
        text = _clashes(diagnosis, puzzle)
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
        text = "Additions, with what each would leave."
        yield _section("Towards one solution", text, additions) | {"spoils": True}
    if is_last and not is_whole:
        parts = listing(each.replace("_", " ") for each in diagnosis.incomplete)
        yield _section("Out of time", f"These parts are not complete: {parts}.")


def _advice(diagnosis: Diagnosis, state: PageState, is_last: bool) -> Json:
    puzzle, geometry = state.puzzle, state.puzzle.geometry
    if state.mode == SOLVE:
        event: Json = {"advice": list(_misprints(diagnosis, state, is_last))}
        event["flags"] = {name: ["open"] for name in _few_open(diagnosis, puzzle)}
    else:
        event = {"advice": list(_sections(diagnosis, puzzle, is_last))}
    if diagnosis.status is Status.NONE:
        cells = (cell for each in diagnosis.culprits for cell in each.cells(puzzle))
        event["flags"] = {geometry.name(geometry.in_grid(cell)): ["conflict"] for cell in cells}
    elif diagnosis.status is Status.UNIQUE:
        fills = dict.fromkeys(geometry.parse_all(diagnosis.redundant), SPARE)
        clues = in_clues(puzzle).rules
        idle = [clues[each.rule] for each in diagnosis.culprits if each.rule is not None]
        event["idle"] = shown(replace(puzzle_view(puzzle), fills=fills, idle=idle))
    return event
