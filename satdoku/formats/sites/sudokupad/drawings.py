"""SudokuPad's lines, arrows, underlays and overlays as drawings."""

from collections.abc import Iterator
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.drawn.colours import BLACK, colour_of
from satdoku.formats.sites.draft import naming
from satdoku.formats.sites.json_documents import Fields, as_list, as_object, length, text_of
from satdoku.model.drawing import Drawing, DrawingKind, Point

KEYS = ("lines", "arrows", "underlays", "overlays")
# Thicknesses and font sizes are in pixels.
_CELL_PIXELS = 64
# Any other field may change what is seen, as `d`, `transform` and `opacity` do.
_PLAIN_FIELDS = {
    *("wayPoints", "center", "width", "height", "rounded", "angle", "text", "fontSize"),
    *("color", "textColor", "backgroundColor", "borderColor", "stroke", "fill", "target"),
    *("thickness", "borderSize", "headLength", "class", "role", "text-anchor", "dominant-baseline"),
    *("stroke-width", "stroke-linecap", "stroke-linejoin", "shape-rendering"),
}


def point(value: object, corner: Point) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError(f"{brief(value)} is not a point")
    return length(value[0]) - corner[0], length(value[1]) - corner[1]


def drawings_in(document: Fields, corner: Point) -> Iterator[Drawing]:
    """`corner` is where the grid starts on the board."""
    for key in KEYS:
        with naming(key):
            for fields in filter(None, map(as_object, as_list(document.get(key)))):
                drawing = (_mark if key.endswith("lays") else _line)(key, fields, corner)
                painted = (fields[each] for each in fields if each.endswith(("olor", "fill")))
                is_plain = fields.keys() <= _PLAIN_FIELDS and None not in map(colour_of, painted)
                yield drawing if is_plain else drawing._replace(kind="other")


def _line(key: str, fields: Fields, corner: Point) -> Drawing:
    return Drawing(
        "line" if key == "lines" else "arrow",
        tuple(point(each, corner) for each in as_list(fields.get("wayPoints"))),
        colour_of(fields.get("color", fields.get("stroke", BLACK))) or "",
        colour_of(fields.get("fill")) or "",
        length(fields.get("thickness") or 1) / _CELL_PIXELS,
    )


def _mark(key: str, fields: Fields, corner: Point) -> Drawing:
    text, fill = text_of(fields.get("text")), colour_of(fields.get("backgroundColor")) or ""
    rim = colour_of(fields.get("borderColor") or (None if text else fields.get("stroke"))) or ""
    width, height = (length(fields.get(side) or 0) for side in ("width", "height"))
    kind: DrawingKind = "circle" if fields.get("rounded") else "rectangle"
    if not (width and height and (fill or rim)):
        kind, fill = "text", ""
        rim = colour_of(fields.get("textColor") or fields.get("color") or BLACK) or ""
        width = height = length(fields.get("fontSize") or 24) / _CELL_PIXELS
    centre, angle = point(fields.get("center"), corner), length(fields.get("angle") or 0)
    return Drawing(kind, (centre,), rim, fill, width, height, text, angle % 360)
