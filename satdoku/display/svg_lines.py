"""Drawing the clues that follow a path. Each colour has a tag too, for printing in grey."""

from satdoku.display.svg_sheet import (
    GREY,
    PALE,
    WHITE,
    Point,
    Sheet,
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


def _line(sheet: Sheet, rule: CellClue, colour: str, tag: str, meaning: str) -> None:
    cells = rule.cells_on(sheet.geometry)
    path = sheet.path(cells + cells[:1] if isinstance(rule, SumLine) and rule.loop else cells)
    sheet.under.append(stroke([path[:1] + path], colour, 9))
    sheet.tag(cells[0], tag, low=True)
    sheet.explain(f"{tag}: {meaning}.")


def _ring(sheet: Sheet, centre: Point) -> None:
    sheet.bulbs.append(disc(centre, _BULB, WHITE, GREY, 2))


@draw.register
def _thermometer(rule: Thermometer, sheet: Sheet) -> None:
    path = sheet.path(rule.cells_on(sheet.geometry))
    sheet.under += stroke([path], PALE, 14), disc(path[0], _BULB, PALE)
    if rule.slow:
        sheet.under.append(stroke([path], WHITE, 3, "5 5"))
        sheet.explain("Digits never fall from the bulb of a dashed thermometer.")
    else:
        sheet.explain("Digits rise from the bulb of a thermometer.")


@draw.register
def _arrow(rule: Arrow, sheet: Sheet) -> None:
    bulb = sheet.path(sheet.geometry.parse_all(rule.bulb))
    shaft = sheet.path(sheet.geometry.parse_all(rule.cells))
    if rule.double:
        sheet.under.append(stroke([[bulb[0], *shaft, bulb[1]]], GREY, 2.5))
        for end, near in (bulb[0], shaft[0]), (bulb[1], shaft[-1]):
            sheet.under.append(stroke([chevron(near, toward(end, near, _BULB + 1), 8)], GREY, 2.5))
            _ring(sheet, end)
        sheet.explain("A double arrow adds up to the total of its two circles.")
        return
    path = [min(bulb, key=lambda at: abs(complex(*at) - complex(*shaft[0]))), *shaft]
    sheet.under.append(stroke([path, chevron(path[-2], path[-1], 9)], GREY, 2.5))
    # A thick line with a thinner white one on it is a circle for one cell, and a pill for more.
    pill = [bulb[:1] + bulb]
    sheet.bulbs.append(stroke(pill, GREY, 2 * _BULB + 2) + stroke(pill, WHITE, 2 * _BULB - 2))
    sheet.explain("An arrow adds up to the number in its bulb.")


@draw.register
def _between(rule: Between, sheet: Sheet) -> None:
    path = sheet.path(rule.cells_on(sheet.geometry))
    sheet.under.append(stroke([path], PALE if rule.lockout is None else "#a9c8f0", 5))
    if rule.lockout is None:
        _ring(sheet, path[0])
        _ring(sheet, path[-1])
        sheet.explain("Digits on a plain line between two circles lie strictly between theirs.")
        return
    for x, y in path[0], path[-1]:
        corners = f"{x - 22:g},{y:g} {x:g},{y - 22:g} {x + 22:g},{y:g} {x:g},{y + 22:g}"
        sheet.bulbs.append(f'<polygon points="{corners}" fill="{WHITE}" stroke="{GREY}"/>')
    sheet.tag(rule.cells_on(sheet.geometry)[0], f"L{rule.lockout}", low=True)
    sheet.explain(
        f"L{rule.lockout}: the diamonds differ by {rule.lockout} or more, and the digits on the "
        "line lie outside their range."
    )


@draw.register
def _palindrome(rule: Palindrome, sheet: Sheet) -> None:
    _line(sheet, rule, "#c4c4c4", "P", "the line reads the same from both ends")


@draw.register
def _renban(rule: Renban, sheet: Sheet) -> None:
    _line(sheet, rule, "#e7b6ee", "R", "a run of different digits, in any order")


@draw.register
def _whisper(rule: Whisper, sheet: Sheet) -> None:
    colour, letter, which = (
        ("#f2d778", "N", "any two digits") if rule.all_pairs else ("#9fe0a5", "W", "neighbours")
    )
    meaning = f"{which} on the line differ by {rule.gap} or more"
    _line(sheet, rule, colour, f"{letter}{rule.gap}", meaning)


@draw.register
def _pair_table(rule: PairTable, sheet: Sheet) -> None:
    which = "any two digits" if rule.all_pairs else "neighbours"
    pairs = " ".join(f"{one}-{other}" for one, other in rule.allowed) or "nothing"
    tag = sheet.name("T", (rule.allowed, rule.all_pairs))
    _line(sheet, rule, "#d9c7a7", tag, f"from the tag on, {which} read {pairs}")


@draw.register
def _band_line(rule: BandLine, sheet: Sheet) -> None:
    if (modulus := rule.modulus) is None:
        _line(sheet, rule, "#ffc9a3", "E", "any 3 in a row are a low, a middle and a high digit")
    else:
        meaning = f"any {modulus} digits in a row differ modulo {modulus}"
        _line(sheet, rule, "#8fdcd8", f"M{modulus}", meaning)


@draw.register
def _zipper(rule: Zipper, sheet: Sheet) -> None:
    cells = rule.cells_on(sheet.geometry)
    meaning = "digits equally far from the middle have one total, which a middle cell holds"
    _line(sheet, rule, "#c9bdf5", "Z", meaning)
    if len(cells) % 2:
        sheet.under.append(disc(sheet.centre(cells[len(cells) // 2]), 10, "#c9bdf5"))


@draw.register
def _sum_line(rule: SumLine, sheet: Sheet) -> None:
    meaning = f"the line splits into stretches that add up to {rule.total}"
    _line(sheet, rule, "#d5dc9a", f"S{rule.total}", meaning)


@draw.register
def _equal_sums(rule: EqualSums, sheet: Sheet) -> None:
    parts = [sheet.path(sheet.geometry.parse_all(part)) for part in rule.parts]
    colour = "#a3d3f7"
    sheet.under.append(stroke([[point for part in parts for point in part]], colour, 3))
    sheet.under.append(stroke([part[:1] + part for part in parts], colour, 12))
    sheet.tag(sheet.geometry.parse_all(rule.parts[0])[0], "=", low=True)
    sheet.explain("=: the thick stretches of the line have one total.")


@draw.register
def _value_indexer(rule: ValueIndexer, sheet: Sheet) -> None:
    meaning = "the digit on the spot says which cell after it repeats the tagged digit"
    _line(sheet, rule, "#f5b9c8", "VI", meaning)
    sheet.under.append(disc(sheet.centre(rule.cells_on(sheet.geometry)[1]), 13, "#f5b9c8"))
