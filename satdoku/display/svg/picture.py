"""A grid as SVG, in colours that stay apart when printed in grey."""

import html
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from satdoku.display.grids import keypad_width, symbols_of
from satdoku.display.svg.canvas import (
    CELL,
    GREY,
    WHITE,
    Canvas,
    Point,
    chevron,
    disc,
    draw_rule,
    label,
    plate,
    stroke,
    toward,
)
from satdoku.display.svg.caption import FONTS, Paragraph, credits, typeset
from satdoku.display.svg.pattern import Pattern
from satdoku.escaping import printable
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import Subgrid

INK, PENCIL, RED, CHAIN = "#111111", "#1f5fbf", "#b3261e", "#6a1b9a"
BLAMED, OPEN, MENDED, SPARE = "#f6b8b2", "#fff1b8", "#c5e8c9", "#dde3ea"

_PADDING = 12
_NARROWEST = 380
_NAME_ROOM = 16
_TAG_ROOM = 13.5


@dataclass
class Picture:
    puzzle: Puzzle
    # Digits that are not givens, with 0 for none.
    digits: Sequence[int] = ()
    # Pencil marks, shown in the cells that have no digit.
    masks: Sequence[int] = ()
    fills: dict[int, str] = field(default_factory=dict)
    # Small labels in a cell's corner.
    tags: Mapping[int, str] = field(default_factory=dict)
    # Lines of text below the grid, each with the fill that it explains, if any.
    caption: list[tuple[str, str | None]] = field(default_factory=list)
    # Of a step: the pencil marks that it removes, as cells with digits.
    struck: Collection[tuple[int, int]] = ()
    # Of a chain: the cell of each link, by the link's letter.
    chain: Mapping[str, int] = field(default_factory=dict)
    # The cells whose pencil marks are clues, and are as black as givens.
    inked: Collection[int] = ()
    # The clues whose shapes get the class `idle`, for a page's style sheet.
    idle: Collection[Rule] = ()
    # Of a pattern: pencil marks in two sets, and the nodes of an alternating chain in order.
    sets: Sequence[Collection[tuple[int, int]]] = ()
    nodes: Sequence[Collection[tuple[int, int]]] = ()


class Bare(NamedTuple):
    """A picture without its caption, for a page that sets the words itself."""

    svg: str
    width: float
    height: float
    # Of each cell that is drawn, from the picture's own top left corner.
    corners: dict[int, Point]
    legend: list[str]


def _text(x: float, y: float, text: str, size: float, attributes: str = "") -> str:
    # Centred by hand, since several converters ignore dominant-baseline.
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:.1f}" font-size="{size:.3g}"{attributes}>'
        f"{html.escape(printable(text))}</text>"
    )


def _square(x: float, y: float, side: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{side}" height="{side}" fill="{fill}"/>'


def decorations(puzzle: Puzzle, idle: Collection[Rule] = ()) -> Canvas:
    canvas = Canvas(puzzle.geometry)
    if puzzle.is_classic and not puzzle.reading.drawings:
        return canvas
    from satdoku.display.svg import advanced, drawings, formulas, lines, marks  # noqa: F401
    from satdoku.rules.layers import mixed_layers

    has_subgrids = any(isinstance(rule, Subgrid) for rule in puzzle.rules)
    for house in Rows(), Columns():
        if house not in puzzle.rules and not has_subgrids:
            canvas.explain(f"Digits may repeat in the {house.name}.")
    if not puzzle.geometry.furnished().is_plain:
        canvas.explain(f"Cells hold the values {puzzle.geometry.span}.")
    for rule in puzzle.rules:
        with canvas.classed("idle") if rule in idle else nullcontext():
            draw_rule(rule, canvas)
    for sentence in mixed_layers(puzzle.rules):
        canvas.explain(sentence)
    drawings.draw_unread(puzzle.reading.drawings, canvas)
    canvas.finish()
    return canvas


def _corners(puzzle: Puzzle, margin: float) -> dict[int, Point]:
    """Of each cell that is drawn. Extra cells stand in rows below the grid, under their names."""
    geometry, labels = puzzle.geometry, set(_region_labels(puzzle))
    places = map(geometry.position, geometry.grid_cells)
    corners: dict[int, Point] = {cell: (x * CELL, y * CELL) for cell, (y, x) in enumerate(places)}
    extras = (cell for cell in geometry.digit_cells[len(corners) :] if cell not in labels)
    top = geometry.rows * CELL + margin + _NAME_ROOM + 6
    for at, cell in enumerate(extras):
        row, column = divmod(at, geometry.columns)
        corners[cell] = column * CELL, top + row * (CELL + _NAME_ROOM)
    return corners


def _region_labels(puzzle: Puzzle) -> Sequence[int]:
    """The extra cells of a chaos construction, which are shown as its regions' borders."""
    geometry = puzzle.geometry
    names = (name for rule in puzzle.rules for name in rule.extra_cells(geometry))
    return geometry.parse_all(dict.fromkeys(names))


def _lines(picture: Picture, canvas: Canvas, corners: Mapping[int, Point]) -> Iterator[str]:
    puzzle, geometry = picture.puzzle, picture.puzzle.geometry
    rows, columns = geometry.rows, geometry.columns
    box = puzzle.box or (rows, columns)
    for down, across, colour, width in (1, 1, "#777777", 1), (*box, INK, 2.5):
        if geometry.holes:
            tiles = (canvas.border(each, 0) for each in Boxes(down, across).groups(geometry))
            yield stroke(chain.from_iterable(tiles), colour, width)
            continue
        path = "".join(f"M0 {row * CELL}h{columns * CELL}" for row in range(0, rows + 1, down))
        path += "".join(f"M{at * CELL} 0v{rows * CELL}" for at in range(0, columns + 1, across))
        yield (
            f'<path d="{path}" stroke="{colour}" stroke-width="{width}" '
            'stroke-linecap="square" fill="none"/>'
        )
    known = [picture.digits[label] if picture.digits else 0 for label in _region_labels(puzzle)]
    for region in sorted(set(known)) if all(known) else ():
        cells = [cell for cell, label in enumerate(known) if label == region]
        yield stroke(canvas.border(cells, 0), PENCIL, 3.5)
    for cell, (x, y) in list(corners.items())[len(geometry.grid_cells) :]:
        outline = [(x, y), (x + CELL, y), (x + CELL, y + CELL), (x, y + CELL), (x, y)]
        name = geometry.name(cell)
        yield stroke([outline], INK, 1)
        yield label((x + CELL / 2, y - 7), name, min(10, 1.6 * CELL / len(name)), GREY)


def _contents(picture: Picture, canvas: Canvas, corners: Mapping[int, Point]) -> Iterator[str]:
    puzzle, pattern = picture.puzzle, Pattern(picture.sets, picture.nodes)
    symbols, across = symbols_of(puzzle), keypad_width(puzzle.geometry.digit_count)
    longest = max(map(len, symbols))
    large = CELL * min(0.62, 1.3 / longest)
    # Pencil marks keep clear of what stands on a cell's edges, such as dots and cages.
    inset = CELL * (0.08 if puzzle.is_classic else 0.16)
    key, down = (CELL - 2 * inset) / across, -(-puzzle.geometry.digit_count // across)
    for cell, (x, y) in corners.items():
        given, middle = puzzle.givens[cell], (x + CELL / 2, y + CELL / 2)
        if given:
            yield _text(*middle, symbols[given], large, ' font-weight="bold"')
        elif picture.digits and picture.digits[cell]:
            yield _text(*middle, symbols[picture.digits[cell]], large, f' fill="{PENCIL}"')
        elif picture.masks:
            top, bottom = (_TAG_ROOM if is_tagged else inset for is_tagged in canvas.tagged(cell))
            tall = (CELL - top - bottom) / (across if puzzle.is_classic else down)
            small = min(tall, key * min(0.92, 1.5 / longest))
            for digit in digits_of(picture.masks[cell]):
                row, column = divmod(digit - 1, across)
                at = x + inset + (column + 0.5) * key, y + top + (row + 0.5) * tall
                if canvas.under and cell not in picture.fills:
                    # A line may run through the cell.
                    yield plate(at, 0.62 * small * len(symbols[digit]), 0.85 * small, WHITE, 0.8)
                is_struck, reach = (cell, digit) in picture.struck, small / 2
                yield from pattern.beneath((cell, digit), at, reach)
                is_black = cell in picture.inked or (cell, digit) in pattern.spots
                colour = RED if is_struck else INK if is_black else PENCIL
                yield _text(*at, symbols[digit], small, f' fill="{colour}"')
                if is_struck:
                    slash = (at[0] - reach, at[1] + reach), (at[0] + reach, at[1] - reach)
                    yield stroke([slash], RED, 1.2)
        if tag := picture.tags.get(cell):
            style = f' fill="{RED}" font-weight="bold" text-anchor="end"'
            yield _text(x + CELL - 3, y + 8, tag, min(13, 1.6 * CELL / len(tag)), style)
    yield from pattern.links(CHAIN)


def _chain(picture: Picture, corners: Mapping[int, Point]) -> Iterator[str]:
    links = {letter: corners[cell] for letter, cell in picture.chain.items() if cell in corners}
    centres = [(x + CELL / 2, y + CELL / 2) for x, y in links.values()]
    for start, end in pairwise(centres):
        if start != end:
            tail, tip = toward(start, end, CELL / 3), toward(end, start, CELL / 3)
            arrow = stroke([(tail, tip), chevron(tail, tip, 7)], CHAIN, 2.2)
            yield f'<g opacity="0.8">{arrow}</g>'
    taken: Counter[Point] = Counter()
    for letter, (x, y) in links.items():
        # On the grid line, clear of the pencil marks.
        centre = x + 13 * taken[x, y], y
        taken[x, y] += 1
        yield disc(centre, 6.5, CHAIN) + label(centre, letter, 10 - 2 * len(letter[1:]), WHITE)


def svg(picture: Picture) -> str:
    return _sheet(picture, captioned=True).svg


def bare(picture: Picture) -> Bare:
    return _sheet(picture, captioned=False)


def _sheet(picture: Picture, captioned: bool) -> Bare:
    puzzle = picture.puzzle
    drawn, geometry = decorations(puzzle, picture.idle), puzzle.geometry
    if geometry.layers:
        from satdoku.display.svg.formulas import draw_layers

        draw_layers(list(map(max, puzzle.givens, picture.digits or puzzle.givens)), drawn)
    title = "Sudoku" if puzzle.id is None else str(puzzle.id)
    entries = credits(puzzle) + [Paragraph(text) for text in drawn.legend]
    entries += [Paragraph(text, fill) for text, fill in picture.caption]
    if not captioned:
        entries = []
    inset = drawn.margin + _PADDING
    across = puzzle.geometry.columns * CELL + 2 * inset
    corners = _corners(puzzle, drawn.margin)
    lowest = max(y for _, y in corners.values()) + CELL
    down = max(puzzle.geometry.rows * CELL + drawn.margin, lowest) + inset + _PADDING
    width = max(across, _NARROWEST) if entries else across
    # On a large grid the caption grows too, to stay legible when the picture is scaled down.
    zoom = max(1.0, width / 600)
    caption, depth = typeset(entries, (width - 2 * _PADDING) / zoom)
    height = down + (depth * zoom + _PADDING if caption else 0)
    fills = sorted({geometry.in_grid(cell): fill for cell, fill in picture.fills.items()}.items())
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" role="img" fill="{INK}" '
        f'font-family="{FONTS}">',
        f"<title>{html.escape(printable(title))}</title>",
        f'<rect width="{width:g}" height="{height:g}" fill="#ffffff"/>',
        f'<g transform="translate({inset + (width - across) / 2:g} {inset:g})">',
        *(_square(*corners[cell], CELL, fill) for cell, fill in fills if cell in corners),
        *drawn.under,
        *_lines(picture, drawn, corners),
        *drawn.over,
        '<g text-anchor="middle">',
        *_contents(picture, drawn, corners),
        *_chain(picture, corners),
        "</g></g>",
        f'<g transform="translate({_PADDING} {down:g}) scale({zoom:.3g})">',
        *caption,
        "</g></svg>",
    ]
    placed = {cell: (x + inset, y + inset) for cell, (x, y) in corners.items()}
    return Bare("\n".join(parts) + "\n", width, height, placed, list(drawn.legend))
