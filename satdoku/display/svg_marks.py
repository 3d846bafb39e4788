"""Drawing regions, cages, marks and outside clues, and wording the rules that have no picture."""

from satdoku.display.svg_sheet import (
    BLACK,
    CELL,
    GREY,
    PALE,
    WHITE,
    Drawers,
    Sheet,
    chevron,
    disc,
    label,
    plate,
    stroke,
    toward,
)
from satdoku.rules.bands import BandSquares
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.clue import adjacent, cell_at, cells_at
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.indexing import Indexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, LittleKiller, Sum

DRAWERS = Drawers()

_TINTS = ("#3b7dd8", "#e08a1e", "#3a9d4f", "#c2418c", "#7a5bd0", "#1aa3a3")
_DOTTED = "1.5 2.5"
_SPECIAL_CAGES = {
    "lunchbox": ("LB", "n lies between the least and the greatest digit, along the line"),
    "rellik": ("≠", "no digits of the cage add up to n"),
    "equality": ("EQ", "as many odd digits as even, as many low as high, and no middle one"),
    "digital-root": ("DR", "the total has the digital root n"),
}
_OUTSIDE = {
    "sandwich": ("sandwich", "the total between the least and the greatest digit"),
    "x-sum": ("X-sum", "the total of the first X digits, X being the first"),
    "skyscraper": ("skyline", "how many digits are higher than all before them"),
    "hidden-skyscraper": ("hidden", "the first digit that is lower than an earlier one"),
    "numbered-room": ("room", "the X-th digit, X being the first"),
}
_MOVES = {
    "knight": "Equal digits are never a knight's move apart.",
    "king": "Equal digits are never a king's move apart.",
    "taxicab": "Two digits d are never d orthogonal steps apart.",
}


@DRAWERS.of(Rows, Columns, Boxes)
def _houses(rule: Rule, sheet: Sheet) -> None:
    """The grid's own lines show them."""


@DRAWERS.of(Jigsaw)
def _jigsaw(rule: Jigsaw, sheet: Sheet) -> None:
    sides = (side for region in rule.groups(sheet.size) for side in sheet.border(region, 0))
    sheet.over.append(stroke(sides, BLACK, 3.5))
    if free := [cell for cell, region in enumerate(rule.layout) if not region]:
        sheet.shade(free, PALE)
        sheet.explain("The faintly shaded cells lie in no region.")


def _tinted(sheet: Sheet, cells: tuple[int, ...], name: str) -> None:
    sheet.shade(cells, _TINTS[(int(name[1:]) - 1) % len(_TINTS)])
    for cell in cells:
        sheet.tag(cell, name, low=True)


@DRAWERS.of(Region)
def _region(rule: Region, sheet: Sheet) -> None:
    _tinted(sheet, rule.at(sheet.size), sheet.name("G", rule))
    sheet.explain("G1, G2, ...: no digit repeats in the cells with one tag.")


@DRAWERS.of(Clone)
def _clone(rule: Clone, sheet: Sheet) -> None:
    name = sheet.name("A" if rule.any_order else "C", rule)
    for part in rule.parts:
        cells = cells_at(part, sheet.size)
        sheet.shade(cells, _TINTS[-int(name[1:]) % len(_TINTS)])
        sheet.over.append(stroke(sheet.border(cells, 2.5), GREY, 1))
        sheet.tag(cells[0], name, low=True)
    how = "in any order" if rule.any_order else "place by place"
    sheet.explain(f"{name[0]}1, {name[0]}2, ...: areas with one tag hold the same digits, {how}.")


@DRAWERS.of(Diagonal)
def _diagonal(rule: Diagonal, sheet: Sheet) -> None:
    side = sheet.size * CELL
    left = 0 if rule.direction == "falling" else side
    sheet.under.append(stroke([[(0, left), (side, side - left)]], "#5aa9e6", 1.5))
    sheet.explain("No digit repeats on a marked diagonal.")


@DRAWERS.of(BoxPattern)
def _box_pattern(rule: BoxPattern, sheet: Sheet) -> None:
    if rule.kind == "disjoint":
        sheet.explain(f"No digit takes the same place in two {rule.box} boxes.")
    else:
        sheet.shade(cell for window in rule.groups(sheet.size) for cell in window)
        sheet.explain("No digit repeats in a shaded window.")


@DRAWERS.of(AntiMove)
def _anti_move(rule: AntiMove, sheet: Sheet) -> None:
    sheet.explain(_MOVES[rule.piece])


@DRAWERS.of(Flatmates)
def _flatmates(rule: Flatmates, sheet: Sheet) -> None:
    sheet.explain("Every 5 has a 1 just above it or a 9 just below it.")


@DRAWERS.of(BandSquares)
def _band_squares(rule: BandSquares, sheet: Sheet) -> None:
    bands = (
        f"every residue modulo {rule.modulus}" if rule.modulus else "low, middle and high digits"
    )
    sheet.explain(f"Every 2x2 square has {bands}.")


@DRAWERS.of(NoDots)
def _no_dots(rule: NoDots, sheet: Sheet) -> None:
    which = "Unmarked neighbours" if rule.exempt else "Neighbours"
    sheet.explain(f"{which} never have a {rule.kind} of {' or '.join(map(str, rule.values))}.")


@DRAWERS.of(Cage)
def _cage(rule: Cage, sheet: Sheet) -> None:
    sheet.cage(rule.at(sheet.size), str(rule.total or ""))
    sheet.explain("No digit repeats in a dashed cage, and a plain number is its total.")


@DRAWERS.of(SpecialCage)
def _special_cage(rule: SpecialCage, sheet: Sheet) -> None:
    cells, (tag, meaning) = rule.at(sheet.size), _SPECIAL_CAGES[rule.kind]
    sheet.cage(cells, f"{tag}{'' if rule.value is None else rule.value}")
    if rule.kind == "lunchbox":
        sheet.under.append(stroke([sheet.path(cells)], PALE, 3))
    sheet.explain(f"{tag}{'' if rule.value is None else ' n'}: no digit repeats, and {meaning}.")


@DRAWERS.of(Sum)
def _sum(rule: Sum, sheet: Sheet) -> None:
    name = sheet.name("Σ", rule)
    sheet.cage(rule.at(sheet.size), name, _DOTTED)
    weighted = zip(rule.cells, rule.weights or [1] * len(rule.cells), strict=True)
    terms = (cell if weight == 1 else f"{weight}×{cell}" for cell, weight in weighted)
    sheet.explain(f"{name}: {' + '.join(terms).replace('+ -', '- ')} = {rule.total}.")


@DRAWERS.of(Contains)
def _contains(rule: Contains, sheet: Sheet) -> None:
    cells, digits = sorted(rule.at(sheet.size)), list(map(str, rule.digits))
    corner, size = cells[0], sheet.size
    is_square = (corner + 1) % size and cells == [corner + step for step in (0, 1, size, size + 1)]
    if is_square and not rule.exact and not rule.absent and len(digits) <= 4:
        x, y = (at + CELL / 2 for at in sheet.centre(corner))
        rows = [" ".join(row) for row in (digits[:2], digits[2:]) if row]
        sheet.over.append(disc((x, y), 14, WHITE, BLACK, 1))
        for index, row in enumerate(rows):
            at = x, y + 10 * index - 5 * (len(rows) - 1)
            sheet.over.append(label(at, row, 10.5 if len(row) < 4 else 8))
        sheet.explain("The digits in a circle on a corner stand in the four cells round it.")
        return
    name = sheet.name("H", rule)
    sheet.cage(cells, name, _DOTTED)
    often = "exactly" if rule.exact else "at least"
    held = [f"{', '.join(digits)}, each {often} as often as listed"] if digits else []
    held += [f"no {digit}" for digit in rule.absent]
    sheet.explain(f"{name} holds {'; '.join(held)}.")


@DRAWERS.of(CountingCircles)
def _counting_circles(rule: CountingCircles, sheet: Sheet) -> None:
    name = sheet.name("O", rule)
    for cell in rule.at(sheet.size):
        sheet.bulbs.append(disc(sheet.centre(cell), 20, "none", BLACK, 1))
        if name != "O1":
            sheet.tag(cell, name, low=True)
    sheet.explain("A digit in a thin circle says how many circles of its set hold that digit.")


@DRAWERS.of(CountDistinct)
def _count_distinct(rule: CountDistinct, sheet: Sheet) -> None:
    name, (counter, *counted) = sheet.name("D", rule), rule.at(sheet.size)
    sheet.cage(counted, name, _DOTTED)
    sheet.tag(counter, f"#{name}", low=True)
    sheet.explain("#D1, #D2, ...: how many different digits the area of that name holds.")


@DRAWERS.of(Indexer)
def _indexer(rule: Indexer, sheet: Sheet) -> None:
    cell = cell_at(rule.cell, sheet.size)
    tag, meaning = {
        "column": ("↔", "in which column of this row the number of this column stands"),
        "row": ("↕", "in which row of this column the number of this row stands"),
        "region": ("IX", "at which place in this region the number of this place stands"),
    }[rule.kind]
    sheet.shade([cell], "#d9534f")
    sheet.tag(cell, tag, low=True)
    sheet.explain(f"{tag}: the digit says {meaning}.")


@DRAWERS.of(Parity)
def _parity(rule: Parity, sheet: Sheet) -> None:
    centre, odd = sheet.centre(cell_at(rule.cell, sheet.size)), rule.kind == "odd"
    sheet.under.append(disc(centre, 17, "#bdbdbd") if odd else plate(centre, 32, 32, "#bdbdbd"))
    sheet.explain(f"A grey {'disc' if odd else 'square'} holds an {rule.kind} digit.")


@DRAWERS.of(Extreme)
def _extreme(rule: Extreme, sheet: Sheet) -> None:
    cell = cell_at(rule.cell, sheet.size)
    centre = sheet.centre(cell)
    sheet.shade([cell])
    for other in sheet.path(rule.neighbours(sheet.size)):
        tail, reach = (centre, 22) if rule.kind == "maximum" else (other, 16)
        sheet.over.append(stroke([chevron(tail, toward(centre, other, reach), 5)], BLACK, 1.2))
    sheet.explain("A wedge points at the smaller of two digits.")


@DRAWERS.of(Dot)
def _dot(rule: Dot, sheet: Sheet) -> None:
    first, second = rule.at(sheet.size)
    one, other = sheet.centre(first), sheet.centre(second)
    middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    if not adjacent(first, second, sheet.size):
        sheet.under.append(stroke([[one, other]], GREY, 1, _DOTTED))
    if rule.kind == "greater":
        sheet.over.append(disc(middle, 7, WHITE))
        sheet.over.append(stroke([chevron(one, toward(middle, other, 4), 8)], BLACK, 1.8))
        sheet.explain("A wedge points at the smaller of two digits.")
    elif rule.kind == "sum":
        text = {5: "V", 10: "X"}.get(rule.value or 0, f"+{rule.value}")
        sheet.over += plate(middle, 8 * len(text) + 3, 14, WHITE), label(middle, text, 14)
        sheet.explain(f"{text} joins digits that add up to {rule.value}.")
    else:
        fill, ink, colour, usual = (
            (BLACK, WHITE, "black", 2) if rule.kind == "ratio" else (WHITE, BLACK, "white", 1)
        )
        sheet.over.append(disc(middle, 5.5 if rule.value == usual else 7, fill, BLACK, 1.2))
        if rule.value != usual:
            sheet.over.append(label(middle, str(rule.value), 10, ink))
        sheet.explain(f"A {colour} dot marks a {rule.kind} of {usual}, or of the number on it.")


@DRAWERS.of(Outside)
def _outside(rule: Outside, sheet: Sheet) -> None:
    (row, column), (next_row, next_column) = (
        divmod(c, sheet.size) for c in rule.at(sheet.size)[:2]
    )
    step = row - next_row, column - next_column
    x, y = sheet.outside(row + step[0], column + step[1], step)
    word, meaning = _OUTSIDE[rule.kind]
    sheet.over += label((x, y - 3), str(rule.value), 20), label((x, y + 13), word, 9, GREY)
    sheet.explain(f"{word.capitalize()}: {meaning}.")


@DRAWERS.of(LittleKiller)
def _little_killer(rule: LittleKiller, sheet: Sheet) -> None:
    row, column = divmod(cell_at(rule.start, sheet.size), sheet.size)
    down, right = DIRECTIONS[rule.direction]
    x, y = sheet.outside(row - down, column - right, (-down, -right))
    tail, tip = (x + 11 * right, y + 11 * down), (x + 21 * right, y + 21 * down)
    sheet.over.append(label((x, y), str(rule.total), 18))
    sheet.over.append(stroke([[tail, tip], chevron(tail, tip, 5)], BLACK, 1.4))
    sheet.explain("A number with an arrow is the total of that diagonal; digits may repeat.")
