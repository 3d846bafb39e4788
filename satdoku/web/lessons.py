"""Hints and explanations, and a picture of each step."""

from satdoku.api import explain as api
from satdoku.display.reasons import conclusion_of, explanation_totals
from satdoku.display.svg.picture import MENDED, OPEN
from satdoku.display.svg.views import step_view
from satdoku.errors import InputError, UnreadError
from satdoku.model.explanation import Entry, Step
from satdoku.web.boards import shown
from satdoku.web.limits import LONG_SECONDS
from satdoku.web.request import Events, Request


def explain(request: Request) -> Events:
    kind = request.choice("kind", ("hint", "cell", "whole"))
    explanation = api.explain(
        request.puzzle,
        hint=kind == "hint",
        cell=request.get("cell", str) if kind == "cell" else None,
        timeout=LONG_SECONDS,
    )
    if explanation.withheld:
        raise UnreadError("something was not read, so a step may be wrong; see the verdict")
    is_rated = explanation.rating is not None and kind == "whole"
    yield {
        "steps": [step.record() for step in explanation.steps],
        "rating": f"Rating {explanation.rating}, {explanation.grade}" if is_rated else "",
        "conclusion": conclusion_of(explanation) if explanation.conclusion else "",
        "totals": explanation_totals(explanation).partition(" Rating")[0]
        if kind == "whole"
        else "",
    }


def _entries(step: Request, key: str) -> tuple[Entry, ...]:
    pairs = step.listed(key, list)
    if any(list(map(type, pair)) != [str, int] for pair in pairs):
        raise InputError(f"a step's {key} is a list of cells with digits")
    return tuple((name, value) for name, value in pairs)


def _step(record: object, is_link: bool = False) -> Step:
    step = Request(record)
    chain = () if is_link else tuple(_step(each, True) for each in step.get("chain", list, []))
    cells = tuple(step.listed("cells", str))
    return Step("", cells, _entries(step, "place"), _entries(step, "remove"), "", chain)


def draw_step(request: Request) -> Events:
    """The picture of a step. The page sends back the steps up to the one that it shows."""
    if not (steps := list(map(_step, request.get("steps", list)))):
        raise InputError("there is no step to draw")
    yield {"picture": shown(step_view(request.puzzle, steps), {OPEN: "used", MENDED: "placed"})}
