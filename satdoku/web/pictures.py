"""Puzzles from a picture, and the user's corrections. The picture is only ever in memory."""

import base64
import re
from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from time import monotonic

from satdoku.errors import InputError
from satdoku.formats import ReadOptions
from satdoku.formats.common.document import Document
from satdoku.formats.pictures import sightings
from satdoku.formats.pictures.sighting import Sighting
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import search
from satdoku.web.boards import board_of
from satdoku.web.entries import fitting
from satdoku.web.limits import LONG_SECONDS, MAX_PUZZLES_OFFERED
from satdoku.web.request import Events, Json, Request, state_at
from satdoku.web.sources import file_in, offer, options_in, placed

_SEARCH_BUDGET = 5_000_000


def read(request: Request) -> Events:
    try:
        offered = offer_pictures([file_in(request)], "<text>", options_in(request))
    except InputError as error:
        raise InputError(placed(str(error))) from None
    yield offered | {"board": board_of(*state_at(offered["choices"][0]["address"]))}


def offer_pictures(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Json:
    """As `offer`, with each puzzle's picture."""
    seen, notes, deadline = list[Sighting](), [], monotonic() + LONG_SECONDS / 2
    for sighting in sightings(chunks, Document([], name, options)):
        if len(seen) == MAX_PUZZLES_OFFERED or (seen and monotonic() > deadline):
            notes.append(f"Only the first {len(seen)} grids were read; the command line reads all")
            break
        seen.append(sighting)
    offered = offer(each.entry for each in seen)
    pictures = (_for_checking(x.entry, x) for x in seen if isinstance(x.entry, Puzzle))
    for choice, picture in zip(offered["choices"], pictures, strict=True):
        choice["picture"] = picture
        choice["title"] = re.sub("^line", "page", choice["title"])
    return offered | {"notes": offered["notes"] + notes}


def _for_checking(puzzle: Puzzle, sighting: Sighting) -> Json:
    from PIL import Image

    Image.fromarray(sighting.colours).save(data := BytesIO(), "JPEG", quality=85)
    return {
        "image": f"data:image/jpeg;base64,{base64.b64encode(data.getvalue()).decode()}",
        "givens": list(puzzle.givens),
        "box": puzzle.box,
        "doubtful": list(sighting.doubtful),
        "unread": puzzle.reading.unread,
        "beyondGivens": sighting.beyond_givens,
        "unlessUnique": sighting.unless_unique,
    }


def correct(request: Request) -> Events:
    """The user vouches for the givens, but not for what else the picture shows."""
    puzzle = replace(request.puzzle, givens=request.listed("givens", int))  # type: ignore[arg-type]
    unread = request.listed("beyondGivens", str)
    found = search(puzzle, 2, _SEARCH_BUDGET)
    if not (found.finished and len(found.solutions) == 1):
        unread += request.listed("unlessUnique", str)
    puzzle = replace(puzzle, reading=puzzle.reading._replace(unread=tuple(unread)))
    yield {"board": board_of(puzzle, request.state.mode, fitting(request.state.entries, puzzle))}
