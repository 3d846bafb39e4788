"""Where the page's puzzles come from: text, files, examples, the generator and empty grids."""

import base64
import binascii
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from itertools import islice
from time import monotonic

from satdoku.api import generate as api
from satdoku.engine import screened
from satdoku.errors import InputError, SatdokuError
from satdoku.formats import ReadOptions
from satdoku.formats.objects import read_object
from satdoku.formats.programs.puzzlink import CUT_LINK
from satdoku.formats.toml import reader as toml
from satdoku.model.geometry import Geometry
from satdoku.model.progress import apart, clues_of
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.samurai import samurai
from satdoku.web.boards import board_of
from satdoku.web.entries import fitting
from satdoku.web.forms import number_in
from satdoku.web.limits import FETCH_SECONDS, LONG_SECONDS, MAX_PUZZLES_OFFERED, require_size
from satdoku.web.request import (
    SET,
    SOLVE,
    Entries,
    Events,
    Json,
    Request,
    address_in,
    address_of,
    state_at,
)

_MOST_PROBLEMS = 5
_BOX_SECONDS = 0.2


def examples() -> list[Json]:
    listed = sorted((files("satdoku.web") / "examples").iterdir(), key=lambda path: path.name)
    puzzles = (toml.read(path.read_text(encoding="utf-8")) for path in listed)
    return [
        {"title": each.id, "address": address_of(each, SET if "unfinished" in path.name else SOLVE)}
        for path, each in zip(listed, puzzles, strict=True)
    ]


def _played(puzzle: Puzzle, notes: dict[str, None]) -> Entries:
    """The solver's own digits and pencil marks, if it is a saved game."""
    try:
        progress = apart(puzzle)[1]
    except InputError as error:
        notes[f"{str(error).partition('; --progress')[0]}; only its clues are opened"] = None
        return {}
    entries = progress.entries(puzzle.geometry) if progress else {}
    return {name: own if isinstance(own, int) else list(own) for name, own in entries.items()}


def offer(entries: Iterable[Puzzle | Unreadable]) -> Json:
    """The puzzles of one input to choose from, and all that must be said about the rest."""
    choices, notes, problems = list[Json](), dict[str, None](), []
    head = list(islice(entries, MAX_PUZZLES_OFFERED + 1))
    # An address states its boxes, so a doubt about them must be found first.
    for entry in screened(head[:MAX_PUZZLES_OFFERED], _BOX_SECONDS, names=False):
        try:
            if isinstance(entry, Unreadable):
                raise InputError(entry.message)
            title = (
                placed(entry.source or f"puzzle {len(choices) + 1}")
                if entry.id is None
                else str(entry.id)
            )
            clues = clues_of(entry)
            address = address_of(clues, SOLVE, fitting(_played(entry, notes), clues))
            choices.append({"title": title, "address": address})
            notes |= dict.fromkeys(entry.reading.notes)
        except SatdokuError as error:
            problems.append(str(error))
    if not choices:
        raise InputError(problems[0] if problems else "there is no puzzle in it")
    if (more := len(problems) - _MOST_PROBLEMS) > 0:
        problems[_MOST_PROBLEMS:] = [f"and {more} more"]
    said = [*map(_in_page_terms, notes), *(f"Not read: {placed(each)}" for each in problems)]
    if len(head) > MAX_PUZZLES_OFFERED:
        said.append(f"Only the first {MAX_PUZZLES_OFFERED} puzzles were read")
    return {"choices": choices, "notes": said}


def placed(message: str) -> str:
    return _in_page_terms(re.sub(r"^<text>:(?=\d)", "line ", message).removeprefix("<text>: "))


def _in_page_terms(message: str) -> str:
    message = message.replace("--fetch (in Python, fetch=True)", "the button “Fetch”, under Open,")
    return re.sub(r"--(box|alphabet|from|column)\b", r"the reading option “\1”", message)


def options_in(request: Request) -> ReadOptions:
    keys = "from", "box", "alphabet", "column"
    form, box, alphabet, column = (request.get(key, str, "").strip() or None for key in keys)
    return ReadOptions(form, box, alphabet, column)


def file_in(request: Request) -> bytes:
    try:
        return base64.b64decode(request.get("file", str), validate=True)
    except (binascii.Error, ValueError):
        raise InputError("the file did not arrive whole") from None


def _in_time(entries: Iterable[Puzzle | Unreadable]) -> Iterator[Puzzle | Unreadable]:
    deadline = monotonic() + FETCH_SECONDS
    for entry in entries:
        yield entry
        if monotonic() > deadline:
            yield Unreadable("", f"whatever follows, since {FETCH_SECONDS:g} seconds had passed")
            return


def fetch(request: Request) -> Events:
    """The only task that leaves the machine."""
    return read(request, may_fetch=True)


def read(request: Request, may_fetch: bool = False) -> Events:
    """The puzzles of a text or of an uploaded file. A text is never taken for a file's name."""
    options = replace(options_in(request), fetch=may_fetch)
    data = file_in(request) if "file" in request else None
    if address := address_in(request.get("text", str) if data is None else ""):
        offered: Json = {"choices": [{"title": "", "address": address}], "notes": []}
    else:
        try:
            entries = read_object(request.get("text", str) if data is None else data or "", options)
            offered = offer(_in_time(entries))
        except InputError as error:
            raise InputError(placed(str(error))) from None
    first = state_at(offered["choices"][0]["address"])
    cut = [each for each in first.puzzle.unread if each.startswith(CUT_LINK)]
    if cut and not (address or options.format or offered["choices"][1:]):
        raise InputError(
            f"the link{cut[0].removeprefix(f'{CUT_LINK}, which')}, so it may have been cut short; "
            "the reading option “from”, under Open, takes it as it is"
        )
    yield offered | {"board": board_of(*first)}


def blank(request: Request) -> Events:
    if request.get("samurai", bool, False):
        yield {"board": board_of(samurai())}
        return
    typed = {key: request.get(key, str, "").strip() for key in ("values", "box", "holes", "extras")}
    sides = {key: number_in(request.get(key, str)) for key in ("rows", "columns")}
    stated = {key: text for key, text in typed.items() if text}
    yield {"board": board_of(toml.read_tables({"satdoku": toml.VERSION, **sides, **stated}))}


def generate(request: Request) -> Events:
    kind = request.choice("kind", ("classic", "killer", "givens"))
    size = None if kind == "givens" else number_in(request.get("size", str))
    require_size(Geometry.square(size or 9))
    (made,) = api.generate(
        size=size,
        rules=request.puzzle if kind == "givens" else None,
        variant="killer" if kind == "killer" else None,
        grade=request.get("grade", str, "") or None,
        symmetry=request.get("symmetry", str, "none"),
        timeout=LONG_SECONDS,
    )
    if kind == "givens":
        if made == request.puzzle:
            raise InputError("it has one solution already; remove some givens or clues first")
        made = replace(made, id=request.puzzle.id, reading=request.puzzle.reading)
    yield {"board": board_of(made, SET if kind == "givens" else SOLVE)}
