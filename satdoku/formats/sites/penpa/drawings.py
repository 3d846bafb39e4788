"""Penpa's lines, shading, symbols and numbers as drawings. A style is a number."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import cos, radians, sin
from typing import Any

from satdoku.formats.drawn.colours import BLACK, GREY, WHITE, colour_of
from satdoku.formats.sites.json_documents import as_list, text_of
from satdoku.model.drawing import Drawing, DrawingKind, Point

Segment = tuple[Point, Point]

_GREEN, _DIM, _BLUE, _RED = "#208020", "#999999", "#187bcd", "#ff0000"
# The styles that are not listed are dashed, doubled or the like.
_LINES = {2: BLACK, 21: BLACK, 4: BLACK, 80: BLACK, 3: _GREEN, 5: _DIM, 6: _DIM, 8: _RED, 9: _BLUE}
_THICKNESSES = {21: 0.13, 4: 0.05, 80: 0.03, 6: 0.3}
# fmt: off
_SHADES = {
    1: "#444444", 2: "#b3ffb3", 3: GREY, 4: BLACK, 5: "#c0e0ff", 6: "#ffa3a3", 7: "#ffffa3",
    8: _DIM, 9: "#ffb3ff", 10: "#ffcc80", 11: "#cc99ff", 12: "#eecab1",
}
# fmt: on
_INKS = {1: BLACK, 2: "#4c9900", 3: _DIM, 4: WHITE, 5: BLACK, 8: _BLUE, 9: "#0000ff", 10: _RED}
# A number in a disc of this fill.
_DISCS = {6: WHITE, 7: BLACK, 11: _RED}
_TEXT_SIZES = {"1": 0.7, "10": 0.6, "8": 0.5, "6": 0.4, "4": 0.3, "5": 0.25}
# The rim and the fill.
_PAINTS = {
    **dict.fromkeys((1, 8), (BLACK, WHITE)),
    2: (BLACK, BLACK),
    3: ("", GREY),
    5: (BLACK, GREY),
    6: (_DIM, WHITE),
}
_FIGURES: dict[str, DrawingKind] = {"circle": "circle", "square": "rectangle"}
_WIDTHS = {"LL": 1.0, "L": 0.84, "M": 0.7, "S": 0.44, "SS": 0.26}


def own_colour(value: object) -> str | None:
    """One that the setter has chosen; "" if none, and None if it is not known."""
    rgba = re.fullmatch(r"rgba?\((\d+), ?(\d+), ?(\d+)(?:, ?([01](?:\.\d+)?))?\)", str(value))
    if not rgba:
        return colour_of(value)
    levels = (*map(int, rgba.groups()[:3]), round(255 * float(rgba[4] or 1)))
    return colour_of("#" + "".join(f"{min(level, 255):02x}" for level in levels)) or None


def _styled(table: Mapping[int, Any], style: object) -> Any:
    return table.get(style) if type(style) is int else None


def unknown(*points: Point) -> Drawing:
    return Drawing("other", points, BLACK)


def lines(segments: Mapping[Segment, tuple[object, str | None]]) -> Iterator[Drawing]:
    """Each segment has a style and a colour. Those that look alike and meet are joined."""
    looks: dict[tuple[str, float], list[Segment]] = defaultdict(list)
    for segment, (style, colour) in segments.items():
        usual = _styled(_LINES, style)
        look = usual and colour is not None and (colour or usual)
        looks[look or "", _styled(_THICKNESSES, style) or 0.08].append(segment)
    for (colour, width), alike in looks.items():
        for path in _joined(alike):
            yield Drawing("line", path, colour, width=width) if colour else unknown(*path)


def _joined(segments: list[Segment]) -> Iterator[tuple[Point, ...]]:
    """The turns of each path, from one end or fork to the next."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for one, other in segments:
        onward[one].append(other)
        onward[other].append(one)
    stops = {point for point, others in onward.items() if len(others) != 2}
    for start in sorted(onward, key=lambda point: (point not in stops, point)):
        while onward[start]:
            path = [start]
            while onward[here := path[-1]] and (len(path) == 1 or here not in stops):
                onward[to := onward[here].pop()].remove(here)
                if len(path) > 1 and _is_straight(path[-2], here, to):
                    path.pop()
                path.append(to)
            yield tuple(path)


def _is_straight(*points: Point) -> bool:
    (down, right), (next_down, next_right) = (
        (b[0] - a[0], b[1] - a[1]) for a, b in (points[:2], points[1:])
    )
    return down * next_right == right * next_down and down * next_down + right * next_right > 0


def shading(at: Point, style: object, colour: str | None) -> Iterator[Drawing]:
    is_known = (usual := _styled(_SHADES, style)) and colour is not None
    yield Drawing("rectangle", (at,), "", colour or usual, 1, 1) if is_known else unknown(at)


def symbol(at: Point, fields: object, colour: str | None) -> Iterator[Drawing]:
    style, name, *_ = *as_list(fields), None, None
    figure, _, size = str(name).partition("_")
    paints = None if colour is None else _styled(_PAINTS, style)
    if figure in _FIGURES and size in _WIDTHS and paints:
        rim, fill = colour if colour and style == 2 else paints[0], colour or paints[1]
        yield Drawing(_FIGURES[figure], (at,), rim, fill, _WIDTHS[size], _WIDTHS[size])
    elif name == "inequality" and style in range(1, 9):
        yield Drawing("text", (at,), BLACK, "", 0.4, 0.4, "<^>∨"[int(style - 1) % 4])
    elif name == "arrow_eight" and isinstance(style, list):
        yield from (_pointer(at, way, 0.26, 0.54) for way, is_on in enumerate(style) if is_on)
    elif re.fullmatch("arrow_N_[BGW]", str(name)) and style in range(1, 9):
        yield _pointer(at, style - 1, -0.38, 0.4)
    else:
        yield unknown(at)


def _pointer(at: Point, way: int, *reaches: float) -> Drawing:
    """The ways go clockwise from the left, by eighths of a turn."""
    angle = radians(45 * way + 180)
    ends = ((at[0] + reach * sin(angle), at[1] + reach * cos(angle)) for reach in reaches)
    return Drawing("arrow", tuple((round(y, 2), round(x, 2)) for y, x in ends), BLACK, width=0.05)


def text(at: Point, fields: object, colour: str | None) -> Iterator[Drawing]:
    """A number in a small place has no kind."""
    value, style, kind, turn, *_ = *as_list(fields), None, None, None, None
    size, words = _TEXT_SIZES.get(str(kind or "5"), 0), text_of(value)
    if kind == "7" and isinstance(value, list):
        digits = (str(digit) for digit, is_on in enumerate(value, 1) if is_on)
        yield Drawing("digits", (at,), text=" ".join(digits))
    elif not size or colour is None or turn not in (None, "R"):
        yield unknown(at)._replace(text=words)
    elif fill := _styled(_DISCS, style):
        width = min(0.84, 1.35 * size)
        yield Drawing("circle", (at,), BLACK, fill, width, width, words)
    elif words:
        ink = _styled(_INKS, style)
        yield Drawing("text" if ink else "other", (at,), colour or ink or "", "", size, size, words)
