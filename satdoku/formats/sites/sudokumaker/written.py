"""Each rule as entries of a SudokuMaker puzzle's constraints."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from satdoku.formats.sites import writing
from satdoku.formats.sites.sudokumaker.edges import DIFFERENCE, NONCONSECUTIVE, RATIO, XV
from satdoku.formats.sites.sudokumaker.positions import edge_number, outside_number, set_number
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.bands import BandLine, BandSquares, SetLine, SetSquares, band_sets
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Clone, Contains, CountingCircles
from satdoku.rules.indexing import Indexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal
from satdoku.rules.lines import Between, Palindrome, Renban, SequenceLine, Thermometer, Whisper
from satdoku.rules.logic import Given
from satdoku.rules.marks import Dot, Extreme, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, DiagonalXSum, EqualSums, LittleKiller

Entry = dict[str, Any]

_ON_CELL = {"even": 100, "odd": 101, "maximum": 102, "minimum": 103, "row": 600, "column": 601}
_ON_EDGE = {"difference": DIFFERENCE, "ratio": RATIO, "sum": XV}
_OUTSIDE = {"sandwich": 501, "x-sum": 502, "skyscraper": 503, "numbered-room": 504}

_BLACK, _GREY, _SHADE = {"color": "#000000"}, "#a0a0a0", {"color": "#00000030"}
_RING = {"size": 0.8, "fill": "#ffffff", "stroke": {"thickness": 0.02, "color": _GREY}}
_LINE_COLOURS = {400: "#f067f0", 401: "#67f067", 402: _GREY, 404: "#2ecbff", 406: "#ffccaa"}
# Types that are not listed get the app's own.
_STYLES: dict[int, Entry] = {
    **{kind: {"color": colour, "thickness": 0.15} for kind, colour in _LINE_COLOURS.items()},
    **{kind: {"color": "#5aa9e6", "thickness": 0.02} for kind in (10, 11)},
    **dict.fromkeys((100, 101), _SHADE | {"size": 0.8}),
    **dict.fromkeys((102, 103, 302), _SHADE),
    **dict.fromkeys((501, 502, 504), _BLACK),
    300: {"color": "#cccccc", "thickness": 0.3, "bulbRadius": 0.4},
    301: {"text": _BLACK, "cage": _BLACK},
    305: _SHADE | {"offset": 0.1},
    403: {"lines": {"thickness": 0.1, "color": _GREY}, "endPoints": _RING},
    408: {"bulb": _RING, "arrow": {"thickness": 0.05, "color": _GREY, "headSize": 0.35}},
    409: {"lines": {"thickness": 0.05, "color": _GREY}, "endPoints": _RING},
    500: {"text": _BLACK, "arrow": _BLACK},
    600: {"color": "#0080f955"},
    601: {"color": "#f9000055"},
}


def styled(entry: Entry) -> Entry:
    return entry | {"style": _STYLES[entry["type"]]} if entry["type"] in _STYLES else entry


def entries_of(rule: Rule, puzzle: Puzzle, regions: Sequence[Group]) -> list[Entry] | None:
    """None if no type means what the rule does."""
    geometry = puzzle.geometry
    if type(rule) is Given:
        return []
    if writing.is_built_in(rule) and (
        entry := _mark(rule, puzzle) or _line(rule, geometry, regions)
    ):
        return [entry] if _is_accepted(entry) else None
    groups = writing.bare_groups(rule, geometry)
    return None if groups is None else [{"type": 305, "cells": list(group)} for group in groups]


def _is_accepted(entry: Entry) -> bool:
    """The app's solver skips sets that overlap, and a line that branches or loops out of step."""
    if entry["type"] not in (16, 406):
        return True
    sets = entry["groups"]
    if any(one & other for one, other in combinations(sets, 2)):
        return False
    for line in entry.get("lines", ()):
        is_loop = len(line) > 1 and line[0] == line[-1]
        cells = line[1:] if is_loop else line
        if len(set(cells)) < len(cells) or (is_loop and len(cells) % len(sets)):
            return False
    return True


def _mark(rule: Rule, puzzle: Puzzle) -> Entry | None:
    geometry, numbers = puzzle.geometry, puzzle.geometry.parse_all
    match rule:
        case Diagonal(direction):
            return {"type": 10 if direction == "falling" else 11}
        case AntiMove("king" | "knight"):
            return {"type": 12 if rule.piece == "king" else 13}
        case BoxPattern("disjoint", box) if box == str(puzzle.box):
            return {"type": 14}
        case NoDots("difference", (1,), ()) if not any(type(r) is Dot for r in puzzle.rules):
            return {"type": NONCONSECUTIVE}
        case NoDots(kind, values):
            return {"type": _ON_EDGE[kind], "clues": [], "negative": list(values)}
        case BandSquares(modulus):
            return {"type": 16, "groups": list(map(set_number, band_sets(geometry, modulus)))}
        case SetSquares(sets):
            return {"type": 16, "groups": list(map(set_number, sets))}
        case Parity(cell, kind) | Extreme(cell, kind) | Indexer(cell, kind) if kind in _ON_CELL:
            return {"type": _ON_CELL[kind], "cells": [geometry.parse(cell)]}
        case Dot(cells, "greater"):
            return {"type": 300, "slow": False, "thermometers": [numbers(cells)[::-1]]}
        case Dot(cells, kind, value) if writing.is_edge(cells, geometry) and (
            kind != "sum" or value in (5, 10)
        ):
            clue = {"edge": edge_number(numbers(cells), geometry), "value": value}
            return {"type": _ON_EDGE[kind], "clues": [clue], "negative": []}
        case Cage(cells, total) if total != 0:
            return {"type": 301, "cages": [{"cells": numbers(cells), "value": total or 0}]}
        case Clone(parts, any_order) if not any_order or len(parts[0]) == 1:
            return {"type": 302, "groups": list(zip(*map(numbers, parts), strict=True))}
        case Contains():
            return _contents(rule, geometry)
        case CountingCircles(cells):
            return {"type": 306, "cells": numbers(cells)}
        case Outside(kind, side, line, value) if kind in _OUTSIDE:
            beyond = {"right": geometry.columns, "bottom": geometry.rows}.get(side, -1)
            row, column = (line - 1, beyond) if rule.reads_row else (beyond, line - 1)
            clue = {"outerCell": outside_number(row, column, geometry), "value": value}
            return {"type": _OUTSIDE[kind], "clues": [clue]}
        case LittleKiller(start, direction, total) | DiagonalXSum(start, direction, total):
            row, column = geometry.position(geometry.parse(start))
            down, right = DIRECTIONS[direction]
            outside = outside_number(row - down, column - right, geometry)
            clue = {"outerCell": outside, "diagonal": -down * right, "value": total}
            return {"type": 500 if isinstance(rule, LittleKiller) else 502, "clues": [clue]}
    return None


def _contents(rule: Contains, geometry: Geometry) -> Entry | None:
    cells = rule.at(geometry)
    if not rule.exact and not rule.absent and writing.is_square(rule.cells, geometry):
        row, column = geometry.position(max(cells))
        clue = {"corner": row * (geometry.columns + 1) + column, "digits": list(rule.digits)}
        return {"type": 303, "clues": [clue]}
    counts = {digit: rule.digits.count(digit) for digit in (*rule.digits, *rule.absent)}
    is_exact = (rule.exact or not rule.digits) and not set(rule.digits) & set(rule.absent)
    if not is_exact or max(counts.values()) > 9:
        return None
    value = "".join(f"{count}{digit}" for digit, count in counts.items())
    return {"type": 304, "cages": [{"cells": cells, "value": value}]}


def _line(rule: Rule, geometry: Geometry, regions: Sequence[Group]) -> Entry | None:
    def line(kind: int, cells: Sequence[str], **fields: object) -> Entry:
        return {"type": kind, "lines": [geometry.parse_all(cells)], **fields}

    match rule:
        case Thermometer(cells, slow):
            return {"type": 300, "slow": slow, "thermometers": [geometry.parse_all(cells)]}
        case Renban(cells):
            return line(400, cells)
        case Whisper(cells, gap, all_pairs) if not all_pairs or len(cells) == 2:
            return line(401, cells, minDifference=gap)
        case Palindrome(cells):
            return line(402, cells)
        case Between(cells, lockout) if lockout in (None, geometry.digit_count // 2):
            return line(403 if lockout is None else 407, cells)
        case EqualSums() if path := writing.region_line(rule, regions, geometry):
            return line(404, path, singleRegionTotals=False)
        case SequenceLine(cells):
            return line(405, cells)
        case BandLine(cells, modulus) if (modulus or 3) <= geometry.digit_count:
            return line(406, cells, groups=list(map(set_number, band_sets(geometry, modulus))))
        case SetLine(cells, sets):
            return line(406, cells, groups=list(map(set_number, sets)))
        case Arrow(bulb, cells, True):
            return line(409, [bulb[0], *cells, bulb[1]])
        case Arrow(bulb, cells) if sorted(bulb, key=geometry.parse) == list(bulb):
            path = [writing.nearest(bulb, cells[0], geometry), *cells]
            arrow = {"bulbCells": geometry.parse_all(bulb), "arrows": [geometry.parse_all(path)]}
            return {"type": 408, "bulbsWithArrows": [arrow]}
    return None
