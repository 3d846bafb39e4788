"""Drawing regions, cages, marks and outside clues, and wording the rules that have no picture."""

from itertools import chain, product

from satdoku.display.svg.canvas import (
    BLACK,
    CELL,
    GREY,
    PALE,
    WHITE,
    Canvas,
    chevron,
    disc,
    draw,
    label,
    plate,
    stroke,
    toward,
)
from satdoku.rules.bands import BandSquares, SetSquares
from satdoku.rules.cages import Cage, ProductCage, SpecialCage
from satdoku.rules.chaos import ChaosConstruction, ConnectedValues
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles, Indexer
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, Subgrid
from satdoku.rules.logic import Given, Or
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku.rules.outside import FullRank, NoRankTies, Outside
from satdoku.rules.sums import DIRECTIONS, DiagonalXSum, LittleKiller, Sum
from satdoku.wording import capitalised

_TINTS = ("#3b7dd8", "#e08a1e", "#3a9d4f", "#c2418c", "#7a5bd0", "#1aa3a3")
_DOTTED = "1.5 2.5"
_PARITY = "#b0b0b0"
_SPECIAL_CAGES = {"lunchbox": "LB", "rellik": "≠", "equality": "EQ", "digital-root": "DR"}
_OUTSIDE = {
    "x-sum": "X-sum",
    "hidden-skyscraper": "hidden",
    "numbered-room": "room",
}
_INDEXERS = {"column": "↔", "row": "↕", "region": "IX"}
_OUTWARDS = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


@draw.register
def _houses(rule: Rows | Columns | Boxes, canvas: Canvas) -> None:
    """The grid's own lines show them."""


@draw.register
def _subgrid(rule: Subgrid, canvas: Canvas) -> None:
    houses = rule.houses(canvas.geometry)
    boxes = (canvas.border(box, 0) for box in houses.get("box", ()))
    canvas.over.append(stroke(chain.from_iterable(boxes), BLACK, 2.5))
    canvas.over.append(stroke(canvas.border([*chain(*houses["row"])], 0), BLACK, 4.5))
    canvas.caption(rule, "Each heavily framed square")


@draw.register
def _jigsaw(rule: Jigsaw, canvas: Canvas) -> None:
    sides = (canvas.border(region, 0) for region in rule.groups(canvas.geometry))
    canvas.over.append(stroke(chain.from_iterable(sides), BLACK, 3.5))
    if free := sorted(set(canvas.geometry.grid_cells).difference(*rule.groups(canvas.geometry))):
        canvas.shade(free, PALE)
        canvas.explain("The faintly shaded cells lie in no region.")


def _tinted(canvas: Canvas, cells: tuple[int, ...], name: str) -> None:
    canvas.shade(cells, _TINTS[(int(name[1:]) - 1) % len(_TINTS)])
    for cell in cells:
        canvas.tag(cell, name, low=True)


@draw.register
def _region(rule: Region, canvas: Canvas) -> None:
    _tinted(canvas, rule.at(canvas.geometry), canvas.name("G", rule))
    canvas.caption(rule, "Cells with one of the tags G1, G2, ...")


@draw.register
def _clone(rule: Clone, canvas: Canvas) -> None:
    name = canvas.name("A" if rule.any_order else "C", rule)
    for part in rule.parts:
        cells = canvas.geometry.parse_all(part)
        canvas.shade(cells, _TINTS[-int(name[1:]) % len(_TINTS)])
        canvas.over.append(stroke(canvas.border(cells, 2.5), GREY, 1))
        canvas.tag(cells[0], name, low=True)
    canvas.caption(rule, f"Areas with one of the tags {name[0]}1, {name[0]}2, ...")


@draw.register
def _diagonal(rule: Diagonal, canvas: Canvas) -> None:
    side = canvas.geometry.rows * CELL
    left = 0 if rule.direction == "falling" else side
    canvas.under.append(stroke([[(0, left), (side, side - left)]], "#5aa9e6", 1.5))
    canvas.caption(rule, "A marked diagonal")


@draw.register
def _box_pattern(rule: BoxPattern, canvas: Canvas) -> None:
    if rule.kind == "disjoint":
        canvas.explain(rule.meaning(canvas.geometry))
    else:
        canvas.shade(cell for window in rule.groups(canvas.geometry) for cell in window)
        canvas.caption(rule, "Shaded windows")


@draw.register
def _in_words(
    rule: AntiMove
    | Flatmates
    | BandSquares
    | SetSquares
    | NoDots
    | NoRankTies
    | Given
    | Or
    | ConnectedValues
    | ChaosConstruction
    | Doppelganger,
    canvas: Canvas,
) -> None:
    """These have no look. An alternative that was drawn would seem to hold for certain."""
    canvas.explain(rule.meaning(canvas.geometry))


@draw.register
def _cage(rule: Cage, canvas: Canvas) -> None:
    canvas.cage(rule.at(canvas.geometry), "" if rule.total is None else str(rule.total))
    canvas.caption(rule, "A dashed cage with a plain number or none")


@draw.register
def _special_cage(rule: SpecialCage, canvas: Canvas) -> None:
    cells, tag = rule.at(canvas.geometry), _SPECIAL_CAGES[rule.kind]
    canvas.cage(cells, f"{tag}{'' if rule.value is None else rule.value}")
    if rule.kind == "lunchbox":
        canvas.under.append(stroke([canvas.path(cells)], PALE, 3))
    canvas.caption(rule, f"{tag}, along its line" if rule.kind == "lunchbox" else tag)


@draw.register
def _product_cage(rule: ProductCage, canvas: Canvas) -> None:
    outline, dashes = ("dotted", _DOTTED) if rule.repeats else ("dashed", "4 3")
    canvas.cage(rule.at(canvas.geometry), f"×{rule.product}", dashes)
    canvas.caption(rule, f"× in a {outline} cage")


@draw.register
def _sum(rule: Sum, canvas: Canvas) -> None:
    name = canvas.name("Σ", rule)
    canvas.cage(rule.at(canvas.geometry), name, _DOTTED)
    canvas.caption(rule, name)


@draw.register
def _contains(rule: Contains, canvas: Canvas) -> None:
    cells, digits = sorted(rule.at(canvas.geometry)), list(map(str, rule.digits))
    corner = cells[0]
    is_square = cells == canvas.geometry.moves_from(corner, product((0, 1), (0, 1)))
    is_plain = not rule.exact and not rule.absent and len(digits) <= 4
    x, y = (at + CELL / 2 for at in canvas.centre(corner))
    if is_square and len(cells) == 4 and is_plain and not canvas.marks_before(rule, (x, y)):
        rows = [" ".join(row) for row in (digits[:2], digits[2:]) if row]
        canvas.over.append(disc((x, y), 14, WHITE, BLACK, 1))
        for index, row in enumerate(rows):
            at = x, y + 10 * index - 5 * (len(rows) - 1)
            canvas.over.append(label(at, row, 10.5 if len(row) < 4 else 8))
        canvas.caption(rule, "A circle on the corner of four cells")
        return
    name = canvas.name("H", rule)
    canvas.cage(cells, name, _DOTTED)
    canvas.caption(rule, f"{name}, with the digits {', '.join(digits)}" if digits else name)


@draw.register
def _counting_circles(rule: CountingCircles, canvas: Canvas) -> None:
    name = canvas.name("O", rule)
    for cell in rule.at(canvas.geometry):
        canvas.bulbs.append(disc(canvas.centre(cell), 20, "none", BLACK, 1))
        if name != "O1":
            canvas.tag(cell, name, low=True)
    canvas.caption(rule, "Thin circles, each set by itself")


@draw.register
def _count_distinct(rule: CountDistinct, canvas: Canvas) -> None:
    name, (counter, *counted) = canvas.name("D", rule), rule.at(canvas.geometry)
    canvas.cage(counted, name, _DOTTED)
    canvas.tag(counter, f"#{name}", low=True)
    canvas.caption(rule, "A cell #D1 and its area D1, and so on")


@draw.register
def _indexer(rule: Indexer, canvas: Canvas) -> None:
    cell = canvas.geometry.parse(rule.cell)
    tag = _INDEXERS[rule.kind]
    canvas.shade([cell], "#d9534f")
    canvas.tag(cell, tag, low=True)
    canvas.caption(rule, tag)


@draw.register
def _parity(rule: Parity, canvas: Canvas) -> None:
    centre, odd = canvas.centre(canvas.geometry.parse(rule.cell)), rule.kind == "odd"
    if canvas.marks_before(rule, centre):
        canvas.explain(f"{rule.cell} must also be {rule.kind}.")
        return
    canvas.cores.append(disc(centre, 15, _PARITY) if odd else plate(centre, 28, 28, _PARITY))
    canvas.caption(rule, "A grey disc" if odd else "A grey square")


@draw.register
def _extreme(rule: Extreme, canvas: Canvas) -> None:
    cell = canvas.geometry.parse(rule.cell)
    centre = canvas.centre(cell)
    canvas.shade([cell])
    for other in canvas.path(rule.neighbours(canvas.geometry)):
        tail, reach = (centre, 22) if rule.kind == "maximum" else (other, 16)
        canvas.over.append(stroke([chevron(tail, toward(centre, other, reach), 5)], BLACK, 1.2))
    look = f"Wedges that point {'outwards' if rule.kind == 'maximum' else 'inwards'}"
    canvas.caption(rule, f"{look}, with none towards an exempt cell" if rule.exempt else look)


@draw.register
def _dot(rule: Dot, canvas: Canvas) -> None:
    first, second = rule.at(canvas.geometry)
    one, other = canvas.centre(first), canvas.centre(second)
    middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    if second not in canvas.geometry.neighbours(first):
        canvas.under.append(stroke([[one, other]], GREY, 1, _DOTTED))
    # Further marks stand along the edge, on either side in turn.
    if earlier := canvas.marks_before(rule, middle):
        start, end = sorted((one, other))
        along = middle[0] + end[1] - start[1], middle[1] - end[0] + start[0]
        middle = toward(middle, along, 15 * ((earlier + 1) // 2) * (-1) ** earlier)
    if rule.kind == "greater":
        ahead = middle[0] + other[0] - one[0], middle[1] + other[1] - one[1]
        canvas.over.append(disc(middle, 7, WHITE))
        canvas.over.append(stroke([chevron(middle, toward(middle, ahead, 4), 8)], BLACK, 1.8))
        canvas.caption(rule, "A wedge, read from its open side")
    elif rule.kind == "sum":
        text = {5: "V", 10: "X"}.get(rule.value or 0, f"+{rule.value}")
        canvas.over += plate(middle, 8 * len(text) + 3, 14, WHITE), label(middle, text, 14)
        canvas.caption(rule, text)
    else:
        fill, ink, colour, usual = (
            (BLACK, WHITE, "black", 2) if rule.kind == "ratio" else (WHITE, BLACK, "white", 1)
        )
        canvas.over.append(disc(middle, 5.5 if rule.value == usual else 7, fill, BLACK, 1.2))
        if rule.value != usual:
            canvas.over.append(label(middle, str(rule.value), 10, ink))
        canvas.caption(
            rule, f"A {colour} dot" + ("" if rule.value == usual else f" marked {rule.value}")
        )


def _beside(rule: Outside | FullRank, canvas: Canvas, text: str, size: int, word: str) -> None:
    row, column = canvas.geometry.position(rule.at(canvas.geometry)[0])
    step = _OUTWARDS[rule.side]
    x, y = canvas.outside(row + step[0], column + step[1], step)
    canvas.over += (
        label((x, y - 3), text, size),
        label((x, y + 13), word, min(9, 80 / len(word)), GREY),
    )
    canvas.caption(rule, capitalised(word))


@draw.register
def _outside(rule: Outside, canvas: Canvas) -> None:
    _beside(rule, canvas, str(rule.value), 20, _OUTSIDE.get(rule.kind, rule.kind))


@draw.register
def _full_rank(rule: FullRank, canvas: Canvas) -> None:
    _beside(rule, canvas, f"#{rule.rank}", 18, "rank=" if rule.may_tie else "rank")


@draw.register
def _diagonal_total(rule: LittleKiller | DiagonalXSum, canvas: Canvas) -> None:
    row, column = canvas.geometry.position(canvas.geometry.parse(rule.start))
    down, right = DIRECTIONS[rule.direction]
    x, y = canvas.outside(row - down, column - right, (-down, -right))
    tail, tip = (x + 11 * right, y + 11 * down), (x + 21 * right, y + 21 * down)
    canvas.over.append(label((x, y), str(rule.total), 18))
    if is_x_sum := isinstance(rule, DiagonalXSum):
        canvas.over.append(label((x, y - 13 * down), "X-sum", 9, GREY))
    canvas.over.append(stroke([[tail, tip], chevron(tail, tip, 5)], BLACK, 1.4))
    canvas.caption(rule, f"{'X-sum' if is_x_sum else 'A number'} with an arrow")
