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
from satdoku.rules.bands import BandLine
from satdoku.rules.clue import CellClue
from satdoku.rules.indexing import ValueIndexer
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.sums import Arrow, EqualSums, SumLine, Zipper

_BULB = 18


def _line(canvas: Canvas, rule: CellClue, colour: str, tag: str, meaning: str) -> None:
    cells = rule.at(canvas.geometry)
    path = canvas.path(cells + cells[:1] if isinstance(rule, SumLine) and rule.loop else cells)
    canvas.under.append(stroke([path[:1] + path], colour, 9))
    canvas.tag(cells[0], tag, low=True)
    canvas.explain(f"{tag}: {meaning}.")


def _ring(canvas: Canvas, centre: Point) -> None:
    canvas.bulbs.append(disc(centre, _BULB, WHITE, GREY, 2))


@draw.register
def _thermometer(rule: Thermometer, canvas: Canvas) -> None:
    path = canvas.path(rule.at(canvas.geometry))
    canvas.broad += stroke([path], PALE, 14), disc(path[0], _BULB, PALE)
    canvas.cores.insert(0, disc(path[0], 14, PALE))
    if rule.slow:
        canvas.thin.append(stroke([path], WHITE, 3, "5 5"))
        canvas.explain("Digits never fall from the bulb of a dashed thermometer.")
    else:
        canvas.explain("Digits rise from the bulb of a thermometer.")


@draw.register
def _arrow(rule: Arrow, canvas: Canvas) -> None:
    bulb = canvas.path(canvas.geometry.parse_all(rule.bulb))
    shaft = canvas.path(canvas.geometry.parse_all(rule.cells))
    if rule.double:
        canvas.thin.append(stroke([[bulb[0], *shaft, bulb[1]]], GREY, 2.5))
        for end, near in (bulb[0], shaft[0]), (bulb[1], shaft[-1]):
            canvas.thin.append(stroke([chevron(near, toward(end, near, _BULB + 1), 8)], GREY, 2.5))
            _ring(canvas, end)
        canvas.explain("A double arrow adds up to the total of its two circles.")
        return
    path = [min(bulb, key=lambda at: abs(complex(*at) - complex(*shaft[0]))), *shaft]
    canvas.thin.append(stroke([path, chevron(path[-2], path[-1], 9)], GREY, 2.5))
    # A thick line with a thinner white one on it is a circle for one cell, and a pill for more.
    pill = [bulb[:1] + bulb]
    canvas.bulbs.append(stroke(pill, GREY, 2 * _BULB + 2) + stroke(pill, WHITE, 2 * _BULB - 2))
    canvas.explain("An arrow adds up to the number in its bulb.")


@draw.register
def _between(rule: Between, canvas: Canvas) -> None:
    path = canvas.path(rule.at(canvas.geometry))
    canvas.thin.append(stroke([path], PALE if rule.lockout is None else "#a9c8f0", 5))
    if rule.lockout is None:
        _ring(canvas, path[0])
        _ring(canvas, path[-1])
        canvas.explain("Digits on a plain line between two circles lie strictly between theirs.")
        return
    for x, y in path[0], path[-1]:
        corners = f"{x - 22:g},{y:g} {x:g},{y - 22:g} {x + 22:g},{y:g} {x:g},{y + 22:g}"
        canvas.bulbs.append(f'<polygon points="{corners}" fill="{WHITE}" stroke="{GREY}"/>')
    canvas.tag(rule.at(canvas.geometry)[0], f"L{rule.lockout}", low=True)
    canvas.explain(
        f"L{rule.lockout}: the diamonds differ by {rule.lockout} or more, and the digits on the "
        "line lie outside their range."
    )


@draw.register
def _palindrome(rule: Palindrome, canvas: Canvas) -> None:
    _line(canvas, rule, "#c4c4c4", "P", "the line reads the same from both ends")


@draw.register
def _renban(rule: Renban, canvas: Canvas) -> None:
    _line(canvas, rule, "#e7b6ee", "R", "a run of different digits, in any order")


@draw.register
def _whisper(rule: Whisper, canvas: Canvas) -> None:
    colour, letter, which = (
        ("#f2d778", "N", "any two digits") if rule.all_pairs else ("#9fe0a5", "W", "neighbours")
    )
    meaning = f"{which} on the line differ by {rule.gap} or more"
    _line(canvas, rule, colour, f"{letter}{rule.gap}", meaning)


@draw.register
def _pair_table(rule: PairTable, canvas: Canvas) -> None:
    which = "any two digits" if rule.all_pairs else "neighbours"
    pairs = " ".join(f"{one}-{other}" for one, other in rule.allowed) or "nothing"
    tag = canvas.name("T", (rule.allowed, rule.all_pairs))
    _line(canvas, rule, "#d9c7a7", tag, f"from the tag on, {which} read {pairs}")


@draw.register
def _band_line(rule: BandLine, canvas: Canvas) -> None:
    if (modulus := rule.modulus) is None:
        _line(canvas, rule, "#ffc9a3", "E", "any 3 in a row are a low, a middle and a high digit")
    else:
        meaning = f"any {modulus} digits in a row differ modulo {modulus}"
        _line(canvas, rule, "#8fdcd8", f"M{modulus}", meaning)


@draw.register
def _zipper(rule: Zipper, canvas: Canvas) -> None:
    cells = rule.at(canvas.geometry)
    meaning = "digits equally far from the middle have one total, which a middle cell holds"
    _line(canvas, rule, "#c9bdf5", "Z", meaning)
    if len(cells) % 2:
        canvas.under.append(disc(canvas.centre(cells[len(cells) // 2]), 10, "#c9bdf5"))


@draw.register
def _sum_line(rule: SumLine, canvas: Canvas) -> None:
    meaning = f"the line splits into stretches that add up to {rule.total}"
    _line(canvas, rule, "#d5dc9a", f"S{rule.total}", meaning)


@draw.register
def _equal_sums(rule: EqualSums, canvas: Canvas) -> None:
    parts = [canvas.path(canvas.geometry.parse_all(part)) for part in rule.parts]
    colour = "#a3d3f7"
    canvas.under.append(stroke([[point for part in parts for point in part]], colour, 3))
    canvas.under.append(stroke([part[:1] + part for part in parts], colour, 12))
    canvas.tag(canvas.geometry.parse_all(rule.parts[0])[0], "=", low=True)
    canvas.explain("=: the thick stretches of the line have one total.")


@draw.register
def _value_indexer(rule: ValueIndexer, canvas: Canvas) -> None:
    meaning = "the digit on the spot says which cell after it repeats the tagged digit"
    _line(canvas, rule, "#f5b9c8", "VI", meaning)
    canvas.under.append(disc(canvas.centre(rule.at(canvas.geometry)[1]), 13, "#f5b9c8"))
