"""SudokuMaker's cosmetic lines, cages and symbols as drawings, and its constraints' colours."""

from collections.abc import Iterator

from satdoku.errors import InputError
from satdoku.formats.drawn.colours import BLACK, colour_of
from satdoku.formats.sites.json_documents import Fields, as_list, as_object, length, text_of
from satdoku.formats.sites.sudokumaker.entries import cell_at
from satdoku.model.drawing import Drawing, DrawingKind
from satdoku.model.geometry import Geometry

_KINDS: dict[str, DrawingKind] = {"ellipse": "circle", "rectangle": "rectangle", "text": "text"}


def colour_in(entry: Fields) -> str:
    """That of its lines, if it has any."""
    style = entry.get("style")
    for key in "lines", "arrow", "cage":
        style = style.get(key, style) if isinstance(style, dict) else style
    return colour_of(style.get("color")) or "" if isinstance(style, dict) else ""


def drawings_in(entry: Fields, key: str, geometry: Geometry) -> Iterator[Drawing]:
    for each in as_list(entry.get(key)):
        try:
            yield _drawing(entry, key, each, geometry)
        except (InputError, LookupError, TypeError, ValueError):
            yield Drawing("other", (), text=str(each))


def _drawing(entry: Fields, key: str, drawn: object, geometry: Geometry) -> Drawing:
    if key == "lines":
        points = tuple((length(at["y"]), length(at["x"])) for at in as_list(drawn))
        width = length(as_object(entry.get("style", {})).get("thickness", 0.15))
        # One point may show as a spot.
        form: DrawingKind = "other" if len(points) == 1 else "line"
        return Drawing(form, points, colour_in(entry) or BLACK, width=width)
    if key == "cages":
        cage = as_object(drawn)
        cells = geometry.parse_all(cell_at(cell, geometry) for cell in as_list(cage.get("cells")))
        points = tuple((y + 0.5, x + 0.5) for y, x in map(geometry.position, cells))
        return Drawing("cage", points, colour_in(entry), text=text_of(cage.get("value")))
    x, y, *more = as_list(drawn)
    looks, index = as_list(entry.get("params")), more[0] if more else 0
    look = as_object(looks[index]) if index in range(len(looks)) else {"type": ""}
    kind, colours = _KINDS.get(look["type"], "other"), [look.get("stroke"), look.get("fill")]
    if kind == "circle":
        sides = [2 * length(look[radius]) for radius in ("rx", "ry")]
    else:
        sides = [length(look.get(side, look.get("size", 0.5))) for side in ("width", "height")]
    rim, fill = map(colour_of, (colours[1], "") if kind == "text" else colours)
    if rim is None or fill is None:
        kind = "other"
    text, angle = text_of(look.get("text")), length(look.get("angle", 0)) % 360
    return Drawing(
        kind, ((length(y), length(x)),), rim or "", fill or "", sides[0], sides[1], text, angle
    )
