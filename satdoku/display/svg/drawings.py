"""What a link draws and no sentence explains, in the link's own shapes and colours."""

from collections.abc import Iterable
from math import floor

from satdoku.display.svg.canvas import (
    BLACK,
    CELL,
    GREY,
    WHITE,
    Canvas,
    Point,
    chevron,
    disc,
    label,
    stroke,
)
from satdoku.model.drawing import Drawing, UnreadDrawing

# In cells. What lies further from the grid is cut off.
_WIDEST_MARGIN = 4
# A smaller mark lies on the grid's lines, as a dot does.
_SMALL = 0.6


def draw_unread(drawings: Iterable[UnreadDrawing], canvas: Canvas) -> None:
    geometry = canvas.geometry
    for part in dict.fromkeys(part for each in drawings for part in each.parts if part.points):
        path = [(x * CELL, y * CELL) for y, x in part.points]
        is_mark = part.kind not in ("line", "arrow", "cage")
        down, across = (abs(part.height) / 2, abs(part.width) / 2) if is_mark else (0, 0)
        beyond = max(
            max(down - y, across - x, y + down - geometry.rows, x + across - geometry.columns)
            for y, x in part.points
        )
        canvas.margin = max(canvas.margin, round(min(beyond, _WIDEST_MARGIN) * CELL))
        places = [(floor(y), floor(x)) for y, x in part.points]
        if part.kind == "cage" and all(geometry.contains(*place) for place in places):
            canvas.cage([geometry.cell(*place) for place in places], part.text)
        elif part.kind in ("line", "arrow"):
            _line(part, path, canvas)
        elif part.kind in ("cage", "other"):
            _stand_in(part, path, canvas)
        else:
            _mark(part, path[0], canvas)


def _line(line: Drawing, path: list[Point], canvas: Canvas) -> None:
    width = max(1, line.width * CELL)
    head = [chevron(path[-2], path[-1], 8)] if line.kind == "arrow" and path[1:] else []
    element = stroke([path, *head], line.colour or "none", width)
    if line.fill:
        element = element.replace('fill="none"', f'fill="{line.fill}"')
    (canvas.broad if width > CELL / 6 else canvas.thin).append(element)


def _stand_in(drawing: Drawing, path: list[Point], canvas: Canvas) -> None:
    """Of such a drawing only the place is known."""
    colour = drawing.colour if drawing.colour not in ("", WHITE) else GREY
    if path[1:]:
        canvas.over.append(stroke([path], colour, 2, "2 3"))
    else:
        text = drawing.text or "?"
        canvas.over += disc(path[0], 7, WHITE, colour, 1), label(path[0], text, 10)
    canvas.explain("A dotted line or a small ring: a drawing of the link that cannot be shown.")


def _mark(mark: Drawing, at: Point, canvas: Canvas) -> None:
    (x, y), width, height = at, abs(mark.width) * CELL, abs(mark.height) * CELL
    turned = f'<g transform="rotate({mark.angle:g} {x:g} {y:g})">{{}}</g>' if mark.angle else "{}"
    size, ink = min(0.7 * min(width, height), 1.6 * width / (len(mark.text) or 1)), BLACK
    if mark.kind == "digits":
        size, ink = min(12, 1.5 * CELL / (len(mark.text) or 1)), GREY
    elif mark.kind == "text":
        size, ink = width, mark.colour or BLACK
    else:
        ink = WHITE if mark.fill and sum(bytes.fromhex(mark.fill[1:])) < 250 else BLACK
        is_shading = mark.kind == "rectangle" and min(mark.width, mark.height) > 0.95
        # A dark cell must not hide its digit.
        opacity = 0.45 if is_shading and ink == WHITE else 1
        radius = min(width, height) / 2 if mark.kind == "circle" else 0
        figure = (
            f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" '
            f'height="{height:g}" rx="{radius:g}" fill="{mark.fill or "none"}" '
            f'fill-opacity="{opacity:g}" stroke="{mark.colour or "none"}" stroke-width="1.5"/>'
        )
        is_small = min(mark.width, mark.height) < _SMALL or not x % CELL or not y % CELL
        is_over = is_small and max(mark.width, mark.height) < 1
        layer = canvas.shading if is_shading else canvas.over if is_over else canvas.bulbs
        layer.append(turned.format(figure))
    if mark.text:
        canvas.over.append(turned.format(label(at, mark.text, max(size, 7), ink)))
