"""Drawings for the keys that SudokuPad does not draw by itself."""

from collections.abc import Iterator
from typing import Any

Entry = dict[str, Any]

# The tag that marks a drawing as a repeat of its key, a colour and a width.
_LINES = {
    "renban": ("Renban", "#F067F0", 0.25),
    "whispers": ("German Whispers", "#67F067", 0.1875),
    "regionsumline": ("Region Sum Line", "#2ECBFF", 0.25),
    "entropicline": ("Entropic Line", "#FFCCAA", 0.15625),
    "modularline": ("Modular Line", "#33BBBB", 0.15625),
    "zipperline": ("Zipper Line", "#CDB1EC", 0.15625),
    "nabner": ("Nabner", "#C9C883", 0.25),
    "doublearrow": ("Double Arrow", "#C54B8B", 0.15),
    "slowthermometer": ("Slow Thermometer", "#6495ED", 0.3),
    "lockout": ("Lockout", "#AABEEF", 0.2),
}
_INDEXERS = {
    "rowindexer": ("Row Indexer", "#7CC77C"),
    "columnindexer": ("Column Indexer", "#C77C7C"),
    "boxindexer": ("Box Indexer", "#7C7CC7"),
}
_OUTSIDE = {"xsum": ("X Sum", "circle"), "skyscraper": ("Skyscraper", "rectangle")}


def drawings(key: str, entry: Entry) -> Iterator[tuple[str, Entry]]:
    if key in _LINES:
        yield from _line(key, entry)
    elif key in _INDEXERS:
        tag, colour = _INDEXERS[key]
        style = {"outlineC": colour, "fontC": colour, "fromConstraint": tag}
        yield "cage", {"cells": entry["cells"], **style}
    elif key in _OUTSIDE:
        tag, frame = _OUTSIDE[key]
        place = {"cells": [entry["cell"]], "fromConstraint": tag}
        colours = {"baseC": "#FFFFFF", "outlineC": "#000000"}
        yield frame, {**place, **colours, "width": 0.7, "height": 0.7}
        yield "text", place | {"value": entry["value"], "fontC": "#000000", "size": 0.7}


def _line(key: str, entry: Entry) -> Iterator[tuple[str, Entry]]:
    (tag, colour, width), (line,) = _LINES[key], entry["lines"]
    tags: Entry = {"fromConstraint": tag} | ({"isLLConstraint": True} if key == "lockout" else {})
    yield "line", {"lines": [line], "outlineC": colour, "width": width, **tags}

    def shape(cell: str, fill: str, outline: str, side: float) -> Entry:
        style = {"baseC": fill, "outlineC": outline, "width": side, "height": side}
        return {"cells": [cell], **style, **tags}

    if key == "slowthermometer":
        yield "circle", shape(line[0], colour, colour, 0.8)
    for end in line[0], line[-1]:
        if key == "doublearrow":
            yield "circle", shape(end, "#FFFFFF", colour, 0.85)
        elif key == "lockout":
            yield "rectangle", shape(end, "#E7E6FF", "#0000FF", 0.55) | {"angle": 45}
