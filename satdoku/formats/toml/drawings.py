"""Reading `drawings`, which keeps the look of what a link drew and no sentence explained."""

import re
from collections.abc import Collection
from reprlib import repr as brief
from typing import Any, get_args

from satdoku.errors import InputError
from satdoku.formats.sites.json_documents import Fields, as_list, as_object, as_objects, length
from satdoku.model.drawing import Drawing, DrawingKind, UnreadDrawing


def unread_drawings(tables: list[Fields], unread: Collection[str]) -> tuple[UnreadDrawing, ...]:
    """Those whose entries are still unread. A long list of entries ends in a count of the rest."""
    is_cut = any(re.fullmatch(r"and \d+ more", entry) for entry in unread)
    drawings = (
        UnreadDrawing(
            _text(table, "entry"),
            _text(table, "noun"),
            tuple(_text(table, "cells").split()),
            tuple(map(_part, as_objects(table.get("parts"), " ".join(Drawing._fields)))),
        )
        for table in (as_object(each, " ".join(UnreadDrawing._fields)) for each in tables)
    )
    return tuple(each for each in drawings if is_cut or each.entry in unread)


def _text(table: Fields, key: str) -> str:
    if not isinstance(text := table.get(key) or "", str):
        raise InputError(f"{key}: it must be text")
    return text


def _part(table: Fields) -> Drawing:
    kind: Any = table.get("kind")
    if kind not in get_args(DrawingKind):
        raise InputError(f"{brief(kind)} is none of {', '.join(get_args(DrawingKind))}")
    points = [list(map(length, as_list(each))) for each in as_list(table.get("points"))]
    if any(len(point) != 2 for point in points):
        raise InputError("a point has two coordinates")
    colour, fill, text = (_text(table, key) for key in ("colour", "fill", "text"))
    for each in colour, fill:
        if not re.fullmatch("(?:#[0-9a-fA-F]{6})?", each):
            raise InputError(f"{brief(each)} is not a colour such as #00ff00")
    width, height, angle = (length(table.get(key, 0)) for key in ("width", "height", "angle"))
    distinct = bool(table["distinct"]) if "distinct" in table else None
    places = tuple((y, x) for y, x in points)
    return Drawing(kind, places, colour, fill, width, height, text, angle, distinct)
