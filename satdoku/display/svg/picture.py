"""A grid as SVG, in colours that stay apart when printed in grey."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from satdoku.display.grids import keypad_width, symbols_of
from satdoku.display.svg.canvas import CELL, Canvas, draw
from satdoku.display.svg.caption import FONTS, Paragraph, credits, typeset
from satdoku.escaping import printable
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Columns, Rows

INK, PENCIL, RED = "#111111", "#1f5fbf", "#b3261e"
BLAMED, OPEN, MENDED, SPARE = "#f6b8b2", "#fff1b8", "#c5e8c9", "#dde3ea"

_PADDING = 12
_NARROWEST = 380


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


def _text(x: float, y: float, text: str, size: float, attributes: str = "") -> str:
    # Centred by hand, since several converters ignore dominant-baseline.
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:.1f}" font-size="{size:.3g}"{attributes}>'
        f"{html.escape(printable(text))}</text>"
    )


def _square(x: float, y: float, side: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{side}" height="{side}" fill="{fill}"/>'


def decorations(puzzle: Puzzle) -> Canvas:
    canvas = Canvas(puzzle.geometry)
    if puzzle.is_classic:
        return canvas
    from satdoku.display.svg import advanced, lines, marks, patterns  # noqa: F401 (for `draw`)

    for house in Rows(), Columns():
        if house not in puzzle.rules:
            canvas.explain(f"Digits may repeat in the {house.name}.")
    for rule in puzzle.rules:
        # By exact type: a subclass may mean something else than its parent's picture says.
        draw.registry.get(type(rule), draw.registry[object])(rule, canvas)
    canvas.finish()
    return canvas


def _corner(puzzle: Puzzle, cell: int) -> tuple[int, int]:
    row, column = puzzle.geometry.position(cell)
    return column * CELL, row * CELL


def _lines(puzzle: Puzzle) -> Iterator[str]:
    rows, columns = puzzle.geometry.rows, puzzle.geometry.columns
    box = puzzle.box or (rows, columns)
    for down, across, colour, width in (1, 1, "#777777", 1), (*box, INK, 2.5):
        path = "".join(f"M0 {row * CELL}h{columns * CELL}" for row in range(0, rows + 1, down))
        path += "".join(f"M{at * CELL} 0v{rows * CELL}" for at in range(0, columns + 1, across))
        yield (
            f'<path d="{path}" stroke="{colour}" stroke-width="{width}" '
            'stroke-linecap="square" fill="none"/>'
        )


def _contents(picture: Picture) -> Iterator[str]:
    puzzle = picture.puzzle
    symbols, across = symbols_of(puzzle), keypad_width(puzzle.geometry.digit_count)
    longest = max(map(len, symbols))
    large = CELL * min(0.62, 1.3 / longest)
    key = CELL * 0.84 / across
    small = key * min(0.92, 1.5 / longest)
    for cell, given in enumerate(puzzle.givens):
        x, y = _corner(puzzle, cell)
        middle = x + CELL / 2, y + CELL / 2
        if given:
            yield _text(*middle, symbols[given], large, ' font-weight="bold"')
        elif picture.digits and picture.digits[cell]:
            yield _text(*middle, symbols[picture.digits[cell]], large, f' fill="{PENCIL}"')
        elif picture.masks:
            for digit in digits_of(picture.masks[cell]):
                row, column = divmod(digit - 1, across)
                at = x + CELL * 0.08 + (column + 0.5) * key, y + CELL * 0.08 + (row + 0.5) * key
                yield _text(*at, symbols[digit], small, f' fill="{PENCIL}"')
        if tag := picture.tags.get(cell):
            style = f' fill="{RED}" font-weight="bold" text-anchor="end"'
            yield _text(x + CELL - 3, y + 8, tag, min(13, 1.6 * CELL / len(tag)), style)


def svg(picture: Picture) -> str:
    puzzle = picture.puzzle
    drawn = decorations(puzzle)
    title = "Sudoku" if puzzle.id is None else str(puzzle.id)
    entries = credits(puzzle) + [Paragraph(text) for text in drawn.legend]
    entries += [Paragraph(text, fill) for text, fill in picture.caption]
    inset = drawn.margin + _PADDING
    across = puzzle.geometry.columns * CELL + 2 * inset
    down = puzzle.geometry.rows * CELL + 2 * inset
    width = max(across, _NARROWEST) if entries else across
    # On a large grid the caption grows too, to stay legible when the picture is scaled down.
    zoom = max(1.0, width / 600)
    caption, depth = typeset(entries, (width - 2 * _PADDING) / zoom)
    height = down + (depth * zoom + _PADDING if caption else 0)
    fills = sorted(picture.fills.items())
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" role="img" fill="{INK}" '
        f'font-family="{FONTS}">',
        f"<title>{html.escape(printable(title))}</title>",
        f'<rect width="{width:g}" height="{height:g}" fill="#ffffff"/>',
        f'<g transform="translate({inset + (width - across) / 2:g} {inset:g})">',
        *(_square(*_corner(puzzle, cell), CELL, fill) for cell, fill in fills),
        *drawn.under,
        *_lines(puzzle),
        *drawn.over,
        '<g text-anchor="middle">',
        *_contents(picture),
        "</g></g>",
        f'<g transform="translate({_PADDING} {down:g}) scale({zoom:.3g})">',
        *caption,
        "</g></svg>",
    ]
    return "\n".join(parts) + "\n"
