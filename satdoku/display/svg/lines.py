"""Drawing the clues that follow a path. Each colour has a tag too, for printing in grey."""

from satdoku.display.svg.canvas import (
    GREY,
    PALE,
    WHITE,
    Canvas,
    Point,
    chevron,
    disc,
    draw,
    stroke,
    toward,
)
from satdoku.rules.bands import BandLine, SetLine
from satdoku.rules.clue import CellClue
from satdoku.rules.counts import ValueIndexer
from satdoku.rules.lines import (
    Between,
    Line,
    PairTable,
    Palindrome,
    Renban,
    SequenceLine,
    Thermometer,
    Whisper,
)
from satdoku.rules.sums import Arrow, EqualSums, SumLine, Zipper

_BULB = 18


def _line(canvas: Canvas, rule: CellClue, colour: str, tag: str, look: str = "") -> None:
    cells = rule.at(canvas.geometry)
    path = canvas.path(cells + cells[:1] if isinstance(rule, SumLine) and rule.loop else cells)
    canvas.under.append(stroke([path[:1] + path], colour, 9))
    canvas.tag(cells[0], tag, low=True)
    canvas.caption(rule, tag + look)


def _ring(canvas: Canvas, centre: Point) -> None:
    canvas.bulbs.append(disc(centre, _BULB, WHITE, GREY, 2))


@draw.register
def _thermometer(rule: Thermometer, canvas: Canvas) -> None:
    path = canvas.path(rule.at(canvas.geometry))
    canvas.broad += stroke([path], PALE, 14), disc(path[0], _BULB, PALE)
    canvas.cores.insert(0, disc(path[0], 14, PALE))
    if rule.slow:
        canvas.thin.append(stroke([path], WHITE, 3, "5 5"))
    canvas.caption(rule, "Dashed thermometer" if rule.slow else "Thermometer")


@draw.register
def _arrow(rule: Arrow, canvas: Canvas) -> None:
    bulb = canvas.path(canvas.geometry.parse_all(rule.bulb))
    shaft = canvas.path(canvas.geometry.parse_all(rule.cells))
    if rule.double:
        canvas.thin.append(stroke([[bulb[0], *shaft, bulb[1]]], GREY, 2.5))
        for end, near in (bulb[0], shaft[0]), (bulb[1], shaft[-1]):
            canvas.thin.append(stroke([chevron(near, toward(end, near, _BULB + 1), 8)], GREY, 2.5))
            _ring(canvas, end)
        canvas.caption(rule, "Double arrow")
        return
    path = [min(bulb, key=lambda at: abs(complex(*at) - complex(*shaft[0]))), *shaft]
    canvas.thin.append(stroke([path, chevron(path[-2], path[-1], 9)], GREY, 2.5))
    # A thick line with a thinner white one on it is a circle for one cell, and a pill for more.
    pill = [bulb[:1] + bulb]
    canvas.bulbs.append(stroke(pill, GREY, 2 * _BULB + 2) + stroke(pill, WHITE, 2 * _BULB - 2))
    canvas.caption(rule, "Arrow")


@draw.register
def _between(rule: Between, canvas: Canvas) -> None:
    path = canvas.path(rule.at(canvas.geometry))
    canvas.thin.append(stroke([path], PALE if rule.lockout is None else "#a9c8f0", 5))
    if rule.lockout is None:
        _ring(canvas, path[0])
        _ring(canvas, path[-1])
        canvas.caption(rule, "A plain line between two circles")
        return
    for x, y in path[0], path[-1]:
        corners = f"{x - 22:g},{y:g} {x:g},{y - 22:g} {x + 22:g},{y:g} {x:g},{y + 22:g}"
        canvas.bulbs.append(f'<polygon points="{corners}" fill="{WHITE}" stroke="{GREY}"/>')
    canvas.tag(rule.at(canvas.geometry)[0], f"L{rule.lockout}", low=True)
    canvas.caption(rule, f"L{rule.lockout}, between diamonds")


# The colour and the tag of each line that has no other look. A tag may show the rule's fields.
_PLAIN_LINES: dict[type[Line], tuple[str, str]] = {
    Palindrome: ("#c4c4c4", "P"),
    Renban: ("#e7b6ee", "R"),
    SequenceLine: ("#b9c7d6", "SQ"),
    SumLine: ("#d5dc9a", "S{total}"),
}


def _plain_line(rule: Line, canvas: Canvas) -> None:
    colour, tag = _PLAIN_LINES[type(rule)]
    _line(canvas, rule, colour, tag.format_map(vars(rule)))


for _kind in _PLAIN_LINES:
    draw.register(_kind, _plain_line)


@draw.register
def _whisper(rule: Whisper, canvas: Canvas) -> None:
    colour, letter = ("#f2d778", "N") if rule.all_pairs else ("#9fe0a5", "W")
    _line(canvas, rule, colour, f"{letter}{rule.gap}")


@draw.register
def _pair_table(rule: PairTable, canvas: Canvas) -> None:
    tag = canvas.name("T", (rule.allowed, rule.all_pairs))
    _line(canvas, rule, "#d9c7a7", tag, ", from the tag on")


@draw.register
def _band_line(rule: BandLine, canvas: Canvas) -> None:
    colour, tag = ("#ffc9a3", "E") if rule.modulus is None else ("#8fdcd8", f"M{rule.modulus}")
    _line(canvas, rule, colour, tag)


@draw.register
def _set_line(rule: SetLine, canvas: Canvas) -> None:
    _line(canvas, rule, "#f7b0a8", canvas.name("K", rule.sets))


@draw.register
def _zipper(rule: Zipper, canvas: Canvas) -> None:
    _line(canvas, rule, "#c9bdf5", "Z")
    if len(cells := rule.at(canvas.geometry)) % 2:
        canvas.under.append(disc(canvas.centre(cells[len(cells) // 2]), 10, "#c9bdf5"))


@draw.register
def _equal_sums(rule: EqualSums, canvas: Canvas) -> None:
    parts = [canvas.path(canvas.geometry.parse_all(part)) for part in rule.parts]
    colour = "#a3d3f7"
    canvas.under.append(stroke([[point for part in parts for point in part]], colour, 3))
    canvas.under.append(stroke([part[:1] + part for part in parts], colour, 12))
    canvas.tag(canvas.geometry.parse_all(rule.parts[0])[0], "=", low=True)
    canvas.caption(rule, "=, whose parts are the thick stretches")


@draw.register
def _value_indexer(rule: ValueIndexer, canvas: Canvas) -> None:
    _line(canvas, rule, "#f5b9c8", "VI", ", from the tag through the spot")
    canvas.under.append(disc(canvas.centre(rule.at(canvas.geometry)[1]), 13, "#f5b9c8"))
