"""Checks, hints and explanations, as pages that each tell more, and a picture of each step."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic
from typing import Any

from satdoku.api import explain as api
from satdoku.api.solve import check as check_clues
from satdoku.diagnose.progress import NO_VERDICT, reviewed
from satdoku.diagnose.trials import Trials
from satdoku.display.reasons import conclusion_of, explanation_totals, technique_line
from satdoku.display.svg.picture import MENDED, OPEN
from satdoku.display.svg.views import step_legend, step_view
from satdoku.errors import InputError, LimitError, UnreadError
from satdoku.formats.progress import clues_and_progress
from satdoku.model.explanation import Entry, Explanation, Step
from satdoku.model.progress import Review, Standing
from satdoku.web.boards import position_view, shown
from satdoku.web.limits import LONG_SECONDS, VERDICT_SECONDS
from satdoku.web.request import SOLVE, Events, Json, Request

_INITIALS = ("aic", "als", "w", "x", "xy", "xyz", "xz")
_UNREAD = "something was not read, so an answer may be wrong; see the verdict"


def _review_pages(review: Review) -> list[Json]:
    """A page's `more` is the button that leads to the next."""
    if review.verdict is not Standing.WRONG:
        flags = {name: ["doubted"] for name in review.conflict}
        return [{"text": str(review), "tone": review.verdict, "flags": flags}]
    whether, how_many, which = review.sentences
    flags = {name: ["wrong"] for name in review.wrong} | {name: ["lost"] for name in review.lost}
    return [
        {"text": whether, "tone": review.verdict, "more": "How many?"},
        {"text": how_many, "tone": review.verdict, "more": "Which?"},
        {"text": which, "tone": review.verdict, "flags": flags},
    ]


def check(request: Request) -> Events:
    clues, progress = clues_and_progress(request.puzzle, request.state.entries)
    assert progress is not None
    trials = Trials(monotonic() + VERDICT_SECONDS)
    if (verdict := check_clues(clues, timeout=VERDICT_SECONDS, jobs=1)).withheld:
        raise UnreadError(_UNREAD)
    try:
        review = reviewed(verdict, progress, trials)
    except LimitError:
        review = NO_VERDICT
    yield {"pages": [page | {"title": "Check"} for page in _review_pages(review)]}


def _step_pages(explanation: Explanation, is_hint: bool) -> Iterator[Json]:
    """A page's `drawn` is the number of steps that its picture needs."""
    steps = explanation.steps
    for number, step in enumerate(steps, 1):
        title = f"Step {number} of {len(steps)}" if steps[1:] else "Hint" if is_hint else "Step"
        words = (each.upper() if each in _INITIALS else each for each in step.technique.split("-"))
        named = f"{title}: {' '.join(words)}"
        if is_hint:
            flags = {name: ["look"] for name in step.area}
            yield {"title": title, "text": step.look, "flags": flags, "more": "Which technique?"}
            text = technique_line(step.technique)
            yield {"title": named, "text": text, "flags": flags, "more": "Show me"}
        is_last = number == len(steps)
        yield {
            "title": named,
            "text": step.sentence,
            "chain": [link.sentence for link in step.chain],
            "legend": step_legend(step)[len(step.chain) :],
            "ending": conclusion_of(explanation) if is_last and explanation.conclusion else "",
            "drawn": number,
            "entry": next(iter(step.place), None),
            "more": "Next step",
        }


def explain(request: Request) -> Events:
    kind = request.choice("kind", ("hint", "cell", "whole"))
    puzzle, mode, entries = request.state
    explanation = api.explain(
        puzzle,
        progress=entries if mode == SOLVE else None,
        hint=kind == "hint",
        cell=request.get("cell", str) if kind == "cell" else None,
        timeout=LONG_SECONDS,
    )
    if explanation.withheld:
        raise UnreadError(_UNREAD)
    review = explanation.progress
    if review is not None and review.verdict is not Standing.RIGHT:
        # That something is wrong goes without saying.
        yield {"pages": [page | {"title": "Check"} for page in _review_pages(review)[-2:]]}
        return
    pages = list(_step_pages(explanation, kind == "hint"))
    notes = []
    # What is left of a puzzle does not rate it.
    is_whole = kind == "whole" and not (mode == SOLVE and entries)
    if is_whole and explanation.rating is not None:
        notes.append(f"Rating {explanation.rating}, {explanation.grade}.")
    if kind == "whole":
        notes.append(explanation_totals(explanation).partition(" Rating")[0])
    yield {
        "pages": pages or [{"text": conclusion_of(explanation)}],
        "steps": [step.record() for step in explanation.steps],
        "note": " ".join(notes),
    }


def _entries(pairs: list[list[Any]]) -> tuple[Entry, ...]:
    if any(type(pair) is not list or list(map(type, pair)) != [str, int] for pair in pairs):
        raise InputError("a step's candidates are lists of cells with digits")
    return tuple((name, value) for name, value in pairs)


def _step(record: object, is_link: bool = False) -> Step:
    step = Request(record)
    chain = () if is_link else tuple(_step(each, True) for each in step.get("chain", list, []))
    place, remove = (_entries(step.listed(key, list)) for key in ("place", "remove"))
    nodes, sets = (tuple(map(_entries, step.listed(key, list))) for key in ("nodes", "sets"))
    if len(sets) > 2 or not all(nodes):
        raise InputError("a step has up to two sets, and no empty node")
    cells = tuple(step.listed("cells", str))
    return Step("", cells, place, remove, "", chain, nodes=nodes, sets=sets)


def draw_step(request: Request) -> Events:
    """The picture of a step. The page sends back the steps up to the one that it shows."""
    if not (steps := list(map(_step, request.get("steps", list)))):
        raise InputError("there is no step to draw")
    puzzle, mode, entries = request.state
    clues, progress = clues_and_progress(puzzle, entries if mode == SOLVE else "none")
    picture = step_view(progress.position(clues) if progress else clues, steps)
    if request.get("sparing", bool, False):
        # The candidates of other cells would give away digits that were not asked for.
        own, masks = position_view(puzzle, entries).masks, list(picture.masks)
        parts = [steps[-1], *steps[-1].chain]
        names = [name for part in parts for name, _ in (*part.place, *part.remove)]
        used = set(puzzle.geometry.parse_all({*names, *(x for each in parts for x in each.cells)}))
        masks = [mask if cell in used else own[cell] for cell, mask in enumerate(masks)]
        picture = replace(picture, masks=masks)
    yield {"picture": shown(picture, {OPEN: "used", MENDED: "placed"})}
