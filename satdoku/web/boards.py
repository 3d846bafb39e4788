"""A puzzle and its pictures as the page shows them. The page only lays its cursor over them."""

import hashlib
from dataclasses import replace

from satdoku.display.svg.canvas import CELL
from satdoku.display.svg.picture import MENDED, OPEN, SPARE, Picture, bare
from satdoku.display.svg.views import puzzle_view
from satdoku.model.clues import clue_names
from satdoku.model.geometry import mask_of
from satdoku.model.puzzle import Puzzle
from satdoku.web import forms
from satdoku.web.limits import MAX_PENCIL_MARKS
from satdoku.web.request import SET, SOLVE, Entries, Json, address_of
from satdoku.web.tools import switched_on
from satdoku.wording import capitalised

_MARKS = {OPEN: "open", SPARE: "idle", MENDED: "placed"}


def key_of(thing: object) -> str:
    return hashlib.sha256(repr(thing).encode()).hexdigest()[:16]


def shown(picture: Picture, marks: dict[str, str] = _MARKS) -> Json:
    """A picture for the page, with each cell in words for those who do not see it."""
    puzzle, geometry = picture.puzzle, picture.puzzle.geometry
    if geometry.digit_count > MAX_PENCIL_MARKS:
        picture = replace(picture, masks=())

    def words(cell: int) -> str:
        if puzzle.givens[cell]:
            return f"given {puzzle.givens[cell] + geometry.offset}"
        if picture.digits and picture.digits[cell]:
            return str(picture.digits[cell] + geometry.offset)
        values = geometry.values_of(picture.masks[cell]) if picture.masks else ()
        return f"could be {', '.join(map(str, values))}" if values else "empty"

    return {
        "svg": bare(picture).svg,
        "words": {geometry.name(cell): words(cell) for cell in geometry.digit_cells},
        "marks": {geometry.name(geometry.in_grid(c)): [marks[f]] for c, f in picture.fills.items()},
    }


def position_view(puzzle: Puzzle, entries: Entries) -> Picture:
    """The clues, and the solver's digits and pencil marks among them."""
    # The address keeps values, and not the symbols that they were typed in.
    picture = puzzle_view(replace(puzzle, reading=puzzle.reading._replace(alphabet=None)))
    geometry = puzzle.geometry
    digits = [0] * len(geometry.cells)
    masks = list(picture.masks or digits)
    for name, own in entries.items():
        cell = geometry.parse(name)
        if isinstance(own, list):
            masks[cell] = mask_of(geometry.digit_for(value, cell) for value in own)
        else:
            digits[cell] = geometry.digit_for(own, cell)
    stated = set(geometry.cells) - set(geometry.parse_all(entries))
    return replace(picture, digits=digits, masks=masks, inked=stated)


def _with_entries(picture: Json, entries: Entries) -> Json:
    for name, own in entries.items():
        is_marked = isinstance(own, list)
        picture["words"][name] = f"your {'marks ' if is_marked else ''}{str(own).strip('[]')}"
    return picture


def board_of(puzzle: Puzzle, mode: str = SET, entries: Entries | None = None) -> Json:
    address, geometry = address_of(puzzle, mode, entries), puzzle.geometry
    visible = entries if entries and mode == SOLVE else {}
    picture = position_view(puzzle, visible)
    sheet, names = bare(picture), clue_names(puzzle)
    extras = [cell for cell in sheet.corners if cell not in geometry.grid_cells]
    below = [extras[at : at + geometry.columns] for at in range(0, len(extras), geometry.columns)]

    clues = geometry.holes, geometry.extras, puzzle.givens, puzzle.candidates, puzzle.rules
    filled = list(map(max, puzzle.givens, picture.digits))

    def placed(cell: int | None) -> Json | None:
        if cell is None:
            return None
        return dict(
            zip(("name", "x", "y"), (geometry.name(cell), *sheet.corners[cell]), strict=True)
        )

    return {
        "address": address,
        "mode": mode,
        # What is known about a puzzle holds for as long as this stays the same.
        "clues": key_of((geometry.describe(), *clues, puzzle.unread, puzzle.reading.as_read)),
        "isFull": bool(visible) and all(filled[cell] for cell in sheet.corners),
        "title": "" if puzzle.id is None else str(puzzle.id),
        "author": puzzle.reading.author or "",
        "prose": puzzle.reading.rules_text or "",
        "shape": geometry.describe(),
        "values": list(geometry.values),
        "layers": list(geometry.layer_names),
        "width": sheet.width,
        "height": sheet.height,
        "side": CELL,
        "rows": [list(map(placed, row)) for row in (*geometry.places, *below)],
        "picture": _with_entries(shown(picture), visible),
        "warnings": list(map(capitalised, puzzle.reading.warnings)),
        "legend": sheet.legend,
        "switches": list(switched_on(puzzle)),
        "rules": [
            {
                "key": key_of(rule),
                "name": capitalised(names.get(at, rule.describe()).removeprefix("the ")),
                "cells": list(map(geometry.name, rule.at(geometry))) if at in names else [],
                "form": forms.form_of(rule, geometry),
            }
            for at, rule in enumerate(puzzle.rules)
        ],
    }
