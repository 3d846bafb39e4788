"""What f-puzzles JSON only draws: its cosmetic keys, and the shading and small digits of cells."""

import re
from collections.abc import Iterator

from satdoku.formats.drawn.colours import BLACK, GREY, WHITE, colour_of
from satdoku.formats.sites import fog
from satdoku.formats.sites.draft import naming
from satdoku.formats.sites.fpuzzles.clues import Payload
from satdoku.formats.sites.fpuzzles.table import KEYS
from satdoku.formats.sites.json_documents import Fields, as_list, as_objects, length, text_of
from satdoku.model.drawing import Drawing, DrawingKind, Point
from satdoku.rules.base import Rule
from satdoku.rules.cages import SpecialCage
from satdoku.rules.fields import as_cells

DRAWINGS: tuple[DrawingKind, ...] = ("line", "circle", "rectangle", "text", "cage")
METADATA = re.compile(r"(?is)\s*(solution|title|author|rules|msg\w+)\s*:(.*)")
CELL = re.compile(r"(?i)R(-?[0-9]{1,3})C(-?[0-9]{1,3})")
# A drawing with one of these repeats a real key, for the sake of programs that lack it.
_TAGS = ("fromConstraint", "isNewConstraint", "fromRangskSolver")
_FIELDS = {
    "lines",
    "cells",
    "value",
    "outlineC",
    "baseC",
    "fontC",
    "width",
    "height",
    "size",
    "angle",
}
_GREY_KEYS = ("palindrome", "thermometer", "betweenline", "arrow", "maximum", "minimum")


def _middles(value: object) -> list[Point]:
    """Of all the cells that it names, in order."""
    found, pending = [], [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str) and (cell := CELL.fullmatch(value)):
            found.append((int(cell[1]) - 0.5, int(cell[2]) - 0.5))
        elif isinstance(value, list | dict):
            pending += reversed(value.values() if isinstance(value, dict) else value)
    return found


def _is_twin(payload: Payload, drawing: Fields) -> bool:
    """A tag is believed only if a rule that needs a drawing is on all of its cells."""
    if not any(map(drawing.get, _TAGS)) or not (cells := set(_middles(drawing))):
        return False
    return any(cells <= set(_middles(payload.document.get(key))) for key in KEYS if KEYS[key].twin)


def colours_of(payload: Payload, rules: dict[str, list[Rule]]) -> Iterator[tuple[Rule, str]]:
    """A line has that of its twin, which a setter may have changed."""
    twins = [each for each in as_objects(payload.document.get("line")) if any(map(each.get, _TAGS))]
    drawn = {
        frozenset(_middles(line)): each for each in twins for line in as_list(each.get("lines"))
    }
    for key, own in rules.items():
        for rule in own:
            cells = (
                frozenset(_middles(list(map(payload.geometry.name, rule.at(payload.geometry)))))
                if twins
                else frozenset()
            )
            if colour := colour_of(drawn.get(cells, {}).get("outlineC")):
                yield rule, colour
            elif key in _GREY_KEYS:
                yield rule, GREY


def drawings_in(payload: Payload) -> Iterator[Drawing]:
    for kind in DRAWINGS:
        with naming(kind):
            for fields in as_objects(payload.document.get(kind)):
                if not _is_twin(payload, fields):
                    is_plain = fields.keys() <= {*_FIELDS, *_TAGS}
                    for each in _drawn(payload, kind, fields):
                        yield each if is_plain and each.points else each._replace(kind="other")
    for row, cells in enumerate(payload.document["grid"]):
        for column, fields in enumerate(cells):
            yield from in_cell(fields, (row + 0.5, column + 0.5)) if fields else ()


def _drawn(payload: Payload, kind: DrawingKind, fields: Fields) -> Iterator[Drawing]:
    text, middles = text_of(fields.get("value")), _middles(fields)
    rim = colour_of(fields.get("fontC" if kind == "text" else "outlineC", BLACK))
    fill = colour_of(fields.get("baseC"))
    if kind == "cage" and (METADATA.fullmatch(text) or re.fullmatch(fog.LABEL, text)):
        return
    if kind == "cage" and (root := re.fullmatch(r"(?i)DR\s*([0-9]{1,3})", text)):
        rule = SpecialCage(as_cells(fields.get("cells")), "digital-root", int(root[1]))
        payload.draft.add([rule])
        payload.doubt(
            "cage", [rule.first], f"has the text {text!r}, and was taken for {rule.describe()}"
        )
    elif rim is None or fill is None or not middles:
        yield Drawing("other", tuple(middles), text=text)
    elif kind == "line":
        # f-puzzles gives a line's width in half cells.
        width = length(fields.get("width") or 0.25) / 2
        for line in as_list(fields.get("lines")) or [[]]:
            yield Drawing(kind, tuple(_middles(line)), rim, width=width)
    elif kind == "cage":
        yield Drawing(kind, tuple(middles), rim, text=text)
    else:
        y, x = (sum(each) / len(middles) for each in zip(*middles, strict=True))
        width, height = (
            length(fields.get(side) or fields.get("size") or 0.5) for side in ("width", "height")
        )
        yield Drawing(
            kind, ((y, x),), rim, fill, width, height, text, length(fields.get("angle") or 0) % 360
        )


def in_cell(fields: Fields, middle: Point) -> Iterator[Drawing]:
    """SudokuPad shows shading and small digits as the setter's."""
    several = fields.get("cArray")
    shades = [fields.get("c"), *(several if isinstance(several, list) else [several])]
    colours = {colour_of(None if shade == "0" else shade) for shade in shades} - {"", WHITE}
    for colour in colours:
        kind: DrawingKind = "rectangle" if colour and len(colours) == 1 else "other"
        yield Drawing(kind, (middle,), "", colour or GREY, 1, 1)
    for key in "centerPencilMarks", "cornerPencilMarks", "parity":
        if (marks := fields.get(key)) not in (None, "", []) and marks != fields.get(
            "givenPencilMarks"
        ):
            text = " ".join(map(str, marks)) if isinstance(marks, list) else str(marks)
            yield Drawing("digits" if key == "centerPencilMarks" else "other", (middle,), text=text)
