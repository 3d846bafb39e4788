"""All that the page can ask for. Each runs in a worker, and yields events."""

import json
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from satdoku.errors import SatdokuError
from satdoku.web import limits

EDITING, VERDICTS, SOLVING = "editing", "verdicts", "solving"


class Endpoint(NamedTuple):
    # `module:function` in this package. The server's own process loads none of them.
    function: str
    pool: str
    # After that its worker is killed. The function's own timeouts end sooner.
    seconds: float
    body_bytes: int = limits.MAX_BODY_BYTES


TASKS = {
    "menus": Endpoint("menus:menus", EDITING, limits.EDIT_SECONDS),
    "read": Endpoint("sources:read", EDITING, limits.EDIT_SECONDS),
    "picture": Endpoint("pictures:read", SOLVING, limits.LONG_SECONDS, limits.MAX_PICTURE_BODY),
    "correct": Endpoint("pictures:correct", EDITING, limits.EDIT_SECONDS),
    "fetch": Endpoint("sources:fetch", SOLVING, limits.FETCH_SECONDS + 60),
    "blank": Endpoint("sources:blank", EDITING, limits.EDIT_SECONDS),
    "edit": Endpoint("edits:edit", EDITING, limits.EDIT_SECONDS),
    "formula": Endpoint("formulas:check", EDITING, limits.EDIT_SECONDS),
    "step": Endpoint("lessons:draw_step", EDITING, limits.EDIT_SECONDS),
    "verdict": Endpoint("answers:verdict", VERDICTS, limits.VERDICT_SECONDS + 10),
    "details": Endpoint("answers:details", SOLVING, 2 * limits.DETAIL_SECONDS + 20),
    "check": Endpoint("lessons:check", VERDICTS, limits.VERDICT_SECONDS + 10),
    "explain": Endpoint("lessons:explain", VERDICTS, limits.LONG_SECONDS + 10),
    "generate": Endpoint("sources:generate", SOLVING, limits.LONG_SECONDS + 10),
    "export": Endpoint("exports:export", SOLVING, limits.LONG_SECONDS),
    "compare": Endpoint("comparisons:compare", SOLVING, limits.COMPARE_SECONDS),
}
# What each pool's worker does before it is needed, on a small variant.
_WARM_UPS = {EDITING: ("edit",), VERDICTS: ("verdict",), SOLVING: ("verdict", "edit")}


def perform(name: str, fields: object) -> Iterator[str]:
    """A task's events. A refusal is one too, so that the worker can go on to the next task."""
    from satdoku.web.request import Request

    module, function = TASKS[name].function.split(":")
    try:
        for event in getattr(import_module(f"satdoku.web.{module}"), function)(Request(fields)):
            yield json.dumps(event)
    except SatdokuError as error:
        yield json.dumps({"error": str(error)})


def warm_up(pool: str) -> Iterator[str]:
    from satdoku.model.puzzle import Puzzle
    from satdoku.rules.cages import Cage
    from satdoku.web.request import address_of

    for puzzle in (Puzzle.blank(4), Puzzle.blank(4).with_rules(Cage("r1c1 r1c2", 3))):
        for name in _WARM_UPS[pool]:
            yield from perform(name, {"address": address_of(puzzle)})
