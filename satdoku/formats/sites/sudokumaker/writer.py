"""SudokuMaker links."""

import json
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import Any
from urllib.parse import quote

from satdoku.formats.sites import fog, lzstring, writing
from satdoku.formats.sites.json_documents import Fields
from satdoku.formats.sites.regions import region_numbers
from satdoku.formats.sites.sudokumaker import table
from satdoku.formats.sites.sudokumaker.entries import edge_number, outside_number, set_number
from satdoku.formats.sites.sudokumaker.reader import read_json
from satdoku.formats.sites.sudokumaker.table import OVERRIDES, ROWS_AND_COLUMNS, TYPES
from satdoku.formats.sites.writing import Unwritable
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.bands import BandLine, BandSquares, SetLine, SetSquares, band_sets
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.clue import CellClue
from satdoku.rules.counts import Clone, Contains
from satdoku.rules.houses import Columns, Rows
from satdoku.rules.layouts import BoxPattern
from satdoku.rules.lines import Between, Thermometer, Whisper
from satdoku.rules.logic import Given
from satdoku.rules.marks import Dot, Extreme, NoDots
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, DiagonalXSum, EqualSums, LittleKiller


def link(puzzle: Puzzle) -> str:
    geometry = writing.without_formulas(puzzle).geometry
    if geometry.holes or geometry.extras or geometry.values[-1] > 9:
        raise Unwritable(geometry.describe())
    regions, rules = writing.split_regions(puzzle)
    has_lines = {Rows(), Columns()} <= set(rules)
    clues = [rule for rule in rules if not (has_lines and rule in (Rows(), Columns()))]
    written = {rule: _entries_of(rule, puzzle, regions) for rule in clues}
    if refused := [rule for rule, entries in written.items() if entries is None]:
        raise Unwritable.rules(refused)
    entries = [entry for own in written.values() for entry in own or ()]
    fields = _fields(puzzle, rules, regions, has_lines)
    # Which edges a negative rule spares depends on how marks are grouped, so each way is tried.
    for way in product((True, False), repeat=3):
        constraints = [*fields["constraints"], *_grouped(entries, *way)]
        document = {"formatVersion": "1.5.0", "puzzle": fields | {"constraints": constraints}}
        text = json.dumps(document, separators=(",", ":"))
        document["puzzle"] = fields | {"constraints": constraints, "comment": ""}
        again = writing.require_understood(read_json(json.dumps(document)))
        if not (changed := writing.changed_negatives(puzzle, again)):
            # In the older packing, which every version of the app opens.
            packed = lzstring.pack(text).replace("/", "-").rstrip("=")
            return f"https://sudokumaker.app/?puzzle={quote(packed)}"
    raise Unwritable.rules(changed)


def _fields(puzzle: Puzzle, rules: list[Rule], regions: Sequence[Group], has_lines: bool) -> Fields:
    geometry, reading = puzzle.geometry, puzzle.reading
    title = "" if puzzle.id is None else str(puzzle.id)
    fields: Fields = {"name": title, "author": reading.author or ""}
    fields["comment"] = reading.rules_text or ""
    constraints: list[Fields] = [{"type": table.GIVENS}]
    # In the type sudoku, the app rejects regions that are not all of the full size.
    is_tiled = not regions or list(map(len, regions)) == [geometry.rows] * geometry.rows
    if geometry.is_plain and has_lines and is_tiled:
        fields |= {"type": "sudoku", "size": geometry.side}
    else:
        fields |= {"type": "custom", "width": geometry.columns, "height": geometry.rows}
        fields |= {"minDigit": geometry.values[0], "maxDigit": geometry.values[-1]}
        constraints += [{"type": ROWS_AND_COLUMNS}] if has_lines else []
    if regions:
        numbers = region_numbers(regions)
        labels = [numbers.get(cell, -1) for cell in geometry.cells]
        constraints.append({"type": table.REGIONS, "regions": labels})
    if reading.fog is not None:
        constraints += fog.as_sudokumaker(reading.fog, geometry)
    solution, cells = puzzle.claim and puzzle.claim.solution, []
    for cell, allowed in enumerate(writing.allowed_values(puzzle, rules)):
        if len(allowed) == 1:
            cells.append({"value": min(allowed), "given": True})
        elif len(allowed) < geometry.digit_count:
            raise Unwritable(f"the candidates of {geometry.name(cell)}")
        else:
            cells.append({"value": solution[cell] + geometry.offset} if solution else {})
    return fields | {"cells": cells, "constraints": constraints}


def _grouped(
    entries: Iterable[Fields], bans_with_dots: bool, dots_override: bool, extremes_together: bool
) -> list[Fields]:
    """Clues that are alike in all else share an entry."""
    groups: dict[Any, Fields] = {}
    for at, entry in enumerate(entries):
        kind, own = entry["type"], TYPES[entry["type"]]
        key = own.fields.partition(" ")[0]
        alike: Any = json.dumps({name: entry[name] for name in entry if name != key})
        is_apart = own.stands_apart or (own.rule.name == "extreme" and not extremes_together)
        if "negative" in entry:
            alike = kind, bans_with_dots or bool(entry["negative"])
            entry = entry | ({OVERRIDES[kind]: dots_override} if kind in OVERRIDES else {})
        elif is_apart or not key:
            alike = at
        entry = entry | {"style": own.style} if own.style else entry
        if (group := groups.setdefault(alike, entry)) is not entry:
            lists = [key, "negative"] if "negative" in entry else [key]
            groups[alike] = group | {name: group[name] + entry[name] for name in lists}
    return list(groups.values())


def _entries_of(rule: Rule, puzzle: Puzzle, regions: Sequence[Group]) -> list[Fields] | None:
    """None if no type means what the rule does."""
    geometry = puzzle.geometry
    if type(rule) is Given:
        return []
    if writing.is_built_in(rule) and (entry := _entry(_respelt(rule, geometry), puzzle, regions)):
        return [entry]
    if (groups := writing.bare_groups(rule, geometry)) is None:
        return None
    return [{"type": TYPES.key("region"), "cells": list(group)} for group in groups]


def _respelt(rule: Rule, geometry: Geometry) -> Rule:
    """The same rule, as one for which the app has a type."""
    match rule:
        case Dot(cells, "greater"):
            return Thermometer(cells[::-1])
        case BandSquares(modulus):
            return SetSquares(band_sets(geometry, modulus))
        case BandLine(cells, modulus) if (modulus or 3) <= geometry.digit_count:
            return SetLine(cells, band_sets(geometry, modulus))
    return rule


def _entry(rule: Rule, puzzle: Puzzle, regions: Sequence[Group]) -> Fields | None:
    geometry, numbers, key = puzzle.geometry, puzzle.geometry.parse_all, TYPES.key_of(rule)

    def entry(**fields: object) -> Fields:
        return {"type": key, **fields}

    match rule:
        case NoDots("difference", (1,), ()) if not any(type(r) is Dot for r in puzzle.rules):
            return entry()
        case NoDots(kind, values):
            return entry(type=TYPES.key("dot", kind=kind), clues=[], negative=list(values))
        case Contains():
            return _contents(rule, geometry)
        case LittleKiller(start, direction, total) | DiagonalXSum(start, direction, total):
            row, column = geometry.position(geometry.parse(start))
            down, right = DIRECTIONS[direction]
            outside = outside_number(row - down, column - right, geometry)
            clue = {"outerCell": outside, "diagonal": -down * right, "value": total}
            return entry(type=key or TYPES.key("outside", kind="x-sum"), clues=[clue])
    if key is None or key == ROWS_AND_COLUMNS:
        return None
    place = TYPES[key].rule.open_fields
    match rule:
        case BoxPattern(_, box) if box == str(puzzle.box):
            return entry()
        case Dot(cells, kind, value) if writing.is_edge(cells, geometry):
            mark = {"edge": edge_number(numbers(cells), geometry), "value": value}
            return entry(clues=[mark], negative=[]) if kind != "sum" or value in (5, 10) else None
        case Cage(cells) if rule.total != 0:
            return entry(cages=[{"cells": numbers(cells), "value": rule.total or 0}])
        case Clone(parts, any_order) if not any_order or len(parts[0]) == 1:
            return entry(groups=list(zip(*map(numbers, parts), strict=True)))
        case Outside(_, side, line, value):
            beyond = {"right": geometry.columns, "bottom": geometry.rows}.get(side, -1)
            at = (line - 1, beyond) if rule.reads_row else (beyond, line - 1)
            return entry(clues=[{"outerCell": outside_number(*at, geometry), "value": value}])
        case Thermometer(cells, slow):
            return entry(slow=slow, thermometers=[numbers(cells)])
        case Whisper(cells, gap, all_pairs) if not all_pairs or len(cells) == 2:
            return entry(lines=[numbers(cells)], minDifference=gap)
        case Between(cells, lockout) if lockout == geometry.digit_count // 2:
            return entry(lines=[numbers(cells)])
        case EqualSums() if path := writing.region_line(rule, regions, geometry):
            return entry(lines=[numbers(path)], singleRegionTotals=False)
        case SetSquares(sets) if _is_solved((), sets):
            return entry(groups=list(map(set_number, sets)))
        case SetLine(cells, sets) if _is_solved(cells, sets):
            return entry(lines=[numbers(cells)], groups=list(map(set_number, sets)))
        case Arrow(bulb, cells, True):
            return entry(lines=[numbers([bulb[0], *cells, bulb[1]])])
        case Arrow(bulb, cells) if sorted(bulb, key=geometry.parse) == list(bulb):
            path = [writing.nearest(bulb, cells[0], geometry), *cells]
            return entry(bulbsWithArrows=[{"bulbCells": numbers(bulb), "arrows": [numbers(path)]}])
        case _ if place == ["cell"] or isinstance(rule, Extreme):
            return entry(cells=numbers([vars(rule)["cell"]]))
        case CellClue(cells) if place == ["cells"]:
            is_line = TYPES[key].fields == "lines"
            return entry(lines=[numbers(cells)]) if is_line else entry(cells=numbers(cells))
    return None if place else entry()


def _is_solved(line: Sequence[str], sets: Sequence[Sequence[int]]) -> bool:
    """The app's solver skips sets that overlap, and a line that branches or loops out of step."""
    is_loop = len(line) > 1 and line[0] == line[-1]
    cells = line[1:] if is_loop else line
    if len(set(cells)) < len(cells) or (is_loop and len(cells) % len(sets)):
        return False
    return all(set(one).isdisjoint(other) for one, other in combinations(sets, 2))


def _contents(rule: Contains, geometry: Geometry) -> Fields | None:
    cells = rule.at(geometry)
    if not rule.exact and not rule.absent and writing.is_square(rule.cells, geometry):
        row, column = geometry.position(max(cells))
        clue = {"corner": row * (geometry.columns + 1) + column, "digits": list(rule.digits)}
        return {"type": TYPES.key("contains", exact=False), "clues": [clue]}
    counts = {digit: rule.digits.count(digit) for digit in (*rule.digits, *rule.absent)}
    is_exact = (rule.exact or not rule.digits) and not set(rule.digits) & set(rule.absent)
    if not is_exact or max(counts.values()) > 9:
        return None
    value = "".join(f"{count}{digit}" for digit, count in counts.items())
    return {"type": TYPES.key("contains", exact=True), "cages": [{"cells": cells, "value": value}]}
