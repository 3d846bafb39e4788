"""Drawing formulas, layers, and the clues that read a layer."""

from collections.abc import Sequence

from satdoku.display.svg.canvas import (
    BLACK,
    CELL,
    GREY,
    WHITE,
    Canvas,
    chevron,
    disc,
    draw,
    draw_rule,
    label,
    plate,
    stroke,
)
from satdoku.model.geometry import Geometry
from satdoku.model.grid import Grid
from satdoku.rules.base import Group
from satdoku.rules.formula import Formula
from satdoku.rules.layers import Layer, OnLayer

_SHADES = ("#555555", "#1f77b4", "#e07b00", "#2ca02c", "#d62728", "#9467bd", "#17becf", "#bcbd22")


@draw.register
def _formula(rule: Formula, canvas: Canvas) -> None:
    meaning = rule.meaning(canvas.geometry)
    if not rule.draw:
        canvas.explain(meaning)
        return
    tag = canvas.name("F", (rule.draw, rule.colour, meaning))
    for cells in rule.drawn_groups(canvas.geometry):
        _draw_group(rule, cells, canvas)
        canvas.tag(cells[0], tag, low=True)
        if rule.label:
            canvas.tag(min(cells), rule.label)
    canvas.explain(f"{tag}: {meaning}")


def _draw_group(rule: Formula, cells: Group, canvas: Canvas) -> None:
    path, colour = canvas.path(cells), rule.colour_code
    match rule.draw:
        case "cage":
            canvas.cage(cells, "", colour=colour or BLACK)
        case "line":
            canvas.under.append(f'<g opacity="0.55">{stroke([path], colour or GREY, 9)}</g>')
        case "arrow":
            canvas.thin.append(stroke([path, chevron(path[-2], path[-1], 9)], colour or GREY, 2.5))
            canvas.bulbs.append(disc(path[0], 18, WHITE, colour or GREY, 2))
        case "circle":
            canvas.bulbs += (disc(centre, 19, "none", colour or GREY, 2) for centre in path)
        case "square":
            for x, y in path:
                corners = [
                    (x + a * 17, y + b * 17) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
                ]
                canvas.cores.append(stroke([corners + corners[:1]], colour or GREY, 2))
        case "dot":
            x, y = (sum(along) / len(path) for along in zip(*path, strict=True))
            # In a cell's middle it would hide the digit.
            is_central = (x % CELL, y % CELL) == (CELL / 2, CELL / 2)
            centre = (x + 15, y - 15) if is_central else (x, y)
            canvas.over.append(disc(centre, 6, colour or GREY, BLACK, 1))
        case _:
            canvas.shade(cells, colour or GREY)


@draw.register
def _layer(rule: Layer, canvas: Canvas) -> None:
    chosen = _chosen(canvas.geometry)
    look = ""
    if rule.label in chosen:
        look = " Cells are shaded by it." if rule.label == chosen[0] else ""
        if rule.label in _written(canvas.geometry):
            look += f" It stands in the corner, after {rule.label[0]}."
    canvas.explain(rule.meaning(canvas.geometry) + look)


@draw.register
def _on_layer(rule: OnLayer, canvas: Canvas) -> None:
    geometry, legend = canvas.geometry, canvas.legend
    canvas.geometry, canvas.legend = rule.view(geometry), {}
    draw_rule(rule.rule, canvas)
    sentences, canvas.geometry, canvas.legend = canvas.legend, geometry, legend
    for sentence in sentences:
        canvas.explain(f"On the layer {rule.layer}. {sentence}")


def _chosen(geometry: Geometry) -> list[str]:
    return [name for name, values in geometry.layers if isinstance(values, range)]


def _written(geometry: Geometry) -> list[str]:
    """The chosen layers that a shading does not tell."""
    chosen = _chosen(geometry)
    return [name for name in chosen if name != chosen[0] or len(geometry.layer(name)) > 2]


def draw_layers(digits: Sequence[int], canvas: Canvas) -> None:
    """The values that are known. The first chosen layer shades each cell above its lowest."""
    geometry = canvas.geometry
    layers, chosen, written = Grid(digits, geometry).layers, _chosen(geometry), _written(geometry)
    for at, cell in enumerate(cell for row in geometry.places for cell in row):
        if cell is None or not chosen:
            continue
        (x, y), span = canvas.centre(cell), geometry.layer(chosen[0])
        assert isinstance(span, range)
        if (value := layers[chosen[0]][at]) is not None and value != (0 if 0 in span else span[0]):
            shade = _SHADES[(value - 1) % len(_SHADES) if len(span) > 2 else 0]
            canvas.under.insert(0, plate((x, y), CELL, CELL, shade, 0.28))
        known = [f"{name[0]}{layers[name][at]}" for name in written if layers[name][at] is not None]
        if text := " ".join(known):
            size = min(9, 1.5 * CELL / len(text))
            centre = x + CELL / 2 - 2 - 0.28 * size * len(text), y + CELL / 2 - 7
            canvas.over.append(label(centre, text, size, GREY))
