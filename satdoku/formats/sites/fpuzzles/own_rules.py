"""Formulas and layers in a SudokuPad link, which can hold them only as drawings and words."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import atan2, degrees
from typing import NamedTuple

from satdoku.formats.sites.json_documents import Fields
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage, ProductCage
from satdoku.rules.formula import COLOURS, Formula
from satdoku.rules.layers import OnLayer, mixed_layers
from satdoku.rules.lines import Line, Renban, Thermometer
from satdoku.rules.marks import Dot
from satdoku.rules.sums import Arrow, Sum
from satdoku.wording import capitalised

# No reader takes it for a rule, so such a link is never judged by what is left of the puzzle.
ONLY_IN_WORDS = "Some of these rules are not in the link's data, so programs will not apply them."
_LINE_COLOURS = ("green", "purple", "blue", "orange", "teal", "pink", "gold", "red", "brown")


class Look(NamedTuple):
    shape: str
    colour: str
    groups: Sequence[Group]
    label: str = ""


def add_own_rules(document: Fields, puzzle: Puzzle, rules: Sequence[Rule]) -> None:
    geometry, colours = puzzle.geometry, cycle(_LINE_COLOURS)
    line_colours: dict[str, str] = {}
    # For each look, its meanings, and the cells that each of those is drawn on.
    meanings: dict[str, dict[str, list[Group]]] = {}
    for rule in rules:
        meaning = rule.meaning(geometry)
        if (look := _look(rule, geometry)) is None:
            cells = " ".join(map(geometry.name, rule.at(geometry)))
            if cells and not isinstance(rule, Formula):
                meaning = f"{capitalised(rule.describe())} ({cells}). {meaning}"
            meanings.setdefault("", {})[meaning] = []
            continue
        if look.shape == "line" and isinstance(rule, OnLayer) and not look.colour:
            if meaning not in line_colours:
                line_colours[meaning] = next(colours)
            look = look._replace(colour=line_colours[meaning])
        words = f"{look.colour} {look.shape}" if look.colour in COLOURS else look.shape
        meanings.setdefault(capitalised(words), {}).setdefault(meaning, []).extend(look.groups)
        for key, entry in (each for group in look.groups for each in _drawn(look, group, geometry)):
            document.setdefault(key, []).append(entry)
    sentences = [*_sentences(meanings, geometry), *mixed_layers(puzzle.rules)]
    sentences += *_given_values(puzzle), ONLY_IN_WORDS
    document["ruleset"] = "\n".join([document["ruleset"], *sentences])


def _look(rule: Rule, geometry: Geometry) -> Look | None:
    if isinstance(rule, Formula):
        look = Look(rule.draw, rule.colour, rule.drawn_groups(geometry), rule.label)
        return look if rule.draw else None
    if not isinstance(rule, OnLayer):
        return None
    groups = [rule.at(geometry)]
    match rule.rule:
        case Cage(_, total) | Sum(_, total, ()) | ProductCage(_, total):
            return Look("cage", "", groups, "" if total is None else str(total))
        case Arrow([_], _, False):
            return Look("arrow", "", groups)
        case Thermometer():
            return Look("thermometer", "", groups)
        case Dot(_, "ratio" | "difference" as kind):
            return Look("dot", "black" if kind == "ratio" else "white", groups)
        case Line() | Renban() if len(groups[0]) > 1:
            return Look("line", "", groups)
    return _look(rule.rule, rule.view(geometry))


def _sentences(meanings: dict[str, dict[str, list[Group]]], geometry: Geometry) -> Iterator[str]:
    for look, own in meanings.items():
        for meaning, groups in own.items():
            # One look with two meanings must say which is where.
            starts = ", ".join(geometry.name(group[0]) for group in groups)
            place = f" at {starts}" if len(own) > 1 else ""
            yield f"{look}{place}: {meaning}" if look else meaning


def _given_values(puzzle: Puzzle) -> Iterator[str]:
    geometry = puzzle.geometry
    for cell, mask in enumerate(puzzle.domains()):
        if cell not in geometry.digit_cells and mask != geometry.masks[cell]:
            values = " or ".join(map(str, geometry.values_of(mask, cell)))
            yield f"{geometry.name(cell)} is {values or 'nothing'}."


def _drawn(look: Look, group: Group, geometry: Geometry) -> Iterator[tuple[str, Fields]]:
    cells = [geometry.name(cell).upper() for cell in group]
    usual = {"cage": "#000000", "thermometer": "#CFCFCF"}.get(look.shape, COLOURS["grey"])
    colour = (COLOURS.get(look.colour, look.colour) or usual).upper()

    def mark(at: list[str], fill: str, side: float, outline: str = colour) -> Fields:
        return {"cells": at, "baseC": fill, "outlineC": outline, "width": side, "height": side}

    def line(width: float) -> tuple[str, Fields]:
        return "line", {"lines": [cells], "outlineC": colour, "width": width}

    # SudokuPad takes a cage's text of the form `name: value` for a setting.
    label: Fields = {"value": look.label.replace(":", "∶")} if look.label else {}
    if label and look.shape != "cage":
        yield "cage", {"cells": cells, "outlineC": "#00000000", "fontC": "#000000", **label}
    match look.shape:
        case "cage":
            yield "cage", {"cells": cells, "outlineC": colour, "fontC": colour, **label}
        case "line":
            yield line(0.25)
        case "thermometer":
            yield from (line(0.5), ("circle", mark(cells[:1], colour, 0.8)))
        case "arrow":
            (y, x), (tip_y, tip_x) = map(geometry.position, group[-2:])
            angle = round(degrees(atan2(tip_y - y, tip_x - x)))
            yield from (line(0.1), ("circle", mark(cells[:1], "#FFFFFF", 0.85)))
            head = {"value": "➤", "fontC": colour, "size": 0.5, "angle": angle}
            yield "text", {"cells": cells[-1:], **head}
        case "dot":
            yield "circle", mark(cells, colour, 0.28, "#000000")
        case "shade":
            # Translucent, since a rectangle covers the lines.
            yield from (("rectangle", mark([c], f"{colour}55", 1, "#00000000")) for c in cells)
        case _:
            key = "circle" if look.shape == "circle" else "rectangle"
            yield from ((key, mark([cell], "#FFFFFF00", 0.8)) for cell in cells)
