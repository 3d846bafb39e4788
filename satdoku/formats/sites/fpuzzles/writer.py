"""f-puzzles JSON, and the f-puzzles and SudokuPad links that carry it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from satdoku.formats.sites import fog, lzstring, writing
from satdoku.formats.sites.fpuzzles.drawings import Entry, drawings
from satdoku.formats.sites.fpuzzles.prose import in_words
from satdoku.formats.sites.fpuzzles.reader import read_json
from satdoku.formats.sites.writing import Unwritable
from satdoku.model.geometry import Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.bands import BandLine
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Clone, Contains
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.indexing import Indexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal
from satdoku.rules.lines import Between, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.logic import Given
from satdoku.rules.marks import Dot, Extreme, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, EqualSums, LittleKiller, Sum, Zipper

# A key with one entry of its list, or with True.
Clue = tuple[str, Any]

_OUTSIDE = {"sandwich": "sandwichsum", "x-sum": "xsum", "skyscraper": "skyscraper"}


def sudokupad_link(puzzle: Puzzle) -> str:
    return f"https://sudokupad.app/fpuzzles{quote(_packed(document_of(puzzle)), safe='')}"


def fpuzzles_link(puzzle: Puzzle) -> str:
    """For SudokuSolver, which undoes no escapes, skips a lockout, and needs full regions."""
    document = document_of(puzzle)
    regions, rules = writing.split_regions(puzzle)
    if lockouts := [r for r in rules if isinstance(r, Between) and r.lockout is not None]:
        raise Unwritable.rules(lockouts)
    if any(len(region) < puzzle.size for region in regions):
        raise Unwritable(f"a region of fewer than {puzzle.size} cells")
    return f"https://www.f-puzzles.com/?load={_packed(document)}"


def _packed(document: dict[str, Any]) -> str:
    return lzstring.pack(json.dumps(document, separators=(",", ":")))


def document_of(puzzle: Puzzle) -> dict[str, Any]:
    geometry = puzzle.geometry
    if not geometry.is_plain:
        raise Unwritable(geometry.describe())
    regions, rules = writing.split_regions(puzzle)
    if not {Rows(), Columns()} <= set(rules):
        raise Unwritable("a grid in whose rows or columns digits may repeat")
    if len(regions) > geometry.side:
        raise Unwritable(f"more than {geometry.side} regions")
    document: dict[str, Any] = {"size": geometry.side, "grid": _grid(puzzle, rules, regions)}
    written = {rule: _clues_of(rule, puzzle, regions) for rule in rules}
    if refused := [rule for rule, clues in written.items() if clues is None]:
        raise Unwritable.rules(refused)
    for key, entry in (clue for clues in written.values() for clue in clues or ()):
        if entry is True:
            document[key] = True
        else:
            for own_key, own in (key, entry), *drawings(key, entry):
                document.setdefault(own_key, []).append(own)
    stated = in_words(document)
    again = writing.require_understood(read_json(json.dumps(document | {"ruleset": stated})))
    if changed := writing.changed_negatives(puzzle, again):
        raise Unwritable.rules(changed)
    credits = {"title": puzzle.id, "author": puzzle.reading.author}
    document |= {key: str(text) for key, text in credits.items() if text is not None}
    prose = puzzle.reading.rules_text or ""
    ours = "\n".join(line for line in stated.split("\n") if line not in prose)
    document["ruleset"] = "\n\n".join(filter(None, [prose, ours]))
    if puzzle.reading.fog is not None:
        if puzzle.reading.fog.sudokumaker:
            raise Unwritable("fog that clears in SudokuMaker's patterns")
        document |= fog.as_fpuzzles(puzzle.reading.fog, document.get("negative", ()))
    if puzzle.claim and puzzle.claim.solution:
        document["solution"] = list(puzzle.claim.solution)
    return document


def _grid(puzzle: Puzzle, rules: Sequence[Rule], regions: Sequence[Group]) -> list[list[Entry]]:
    geometry, cells = puzzle.geometry, []
    box = usual_box(geometry)
    usual = _labels(Boxes(*box).groups(geometry)) if box else {}
    labels = _labels(regions)
    for cell, allowed in enumerate(writing.allowed_values(puzzle, rules)):
        fields: Entry = {}
        if not allowed:
            raise Unwritable(f"the lack of any candidate at {geometry.name(cell)}")
        if len(allowed) == 1:
            fields = {"value": min(allowed), "given": True}
        elif len(allowed) < geometry.digit_count:
            fields = dict.fromkeys(["givenPencilMarks", "centerPencilMarks"], sorted(allowed))
        is_usual = box is not None and labels.get(cell) == usual[cell]
        cells.append(fields if is_usual else fields | {"region": labels.get(cell)})
    return [cells[start : start + geometry.side] for start in geometry.column(0)]


def _labels(regions: Sequence[Group]) -> dict[int, int]:
    return {cell: number for number, region in enumerate(regions) for cell in region}


def _names(cells: Iterable[str]) -> list[str]:
    return [cell.upper() for cell in cells]


def _line(key: str, cells: Iterable[str], **more: str) -> list[Clue]:
    return [(key, {"lines": [_names(cells)], **more})]


def _clues_of(rule: Rule, puzzle: Puzzle, regions: Sequence[Group]) -> list[Clue] | None:
    """None if no key means what the rule does."""
    geometry, clues = puzzle.geometry, None
    if writing.is_built_in(rule):
        clues = _marks(rule, puzzle, regions)
        clues = _lines(rule, geometry, regions) if clues is None else clues
    if clues is None and (groups := writing.bare_groups(rule, geometry)) is not None:
        return list(_extra_regions(groups, geometry))
    return clues


def _extra_regions(groups: Iterable[Group], geometry: Geometry) -> Iterator[Clue]:
    for group in groups:
        key = "extraregion" if len(group) == geometry.digit_count else "killercage"
        yield key, {"cells": _names(map(geometry.name, group))}


def _marks(rule: Rule, puzzle: Puzzle, regions: Sequence[Group]) -> list[Clue] | None:
    geometry = puzzle.geometry
    match rule:
        case Rows() | Columns() | Given():
            return []
        case Diagonal(direction):
            return [("diagonal+" if direction == "rising" else "diagonal-", True)]
        case AntiMove("knight" | "king"):
            return [(f"anti{rule.piece}", True)]
        case BoxPattern("disjoint", box) if box == str(puzzle.box):
            return [("disjointgroups", True)]
        case Parity(cell, kind) | Extreme(cell, kind):
            return [(kind, {"cell": cell.upper()})]
        case Dot() if writing.is_edge(rule.cells, geometry):
            return _dot(rule)
        case NoDots("difference", (1,)):
            return [("nonconsecutive", True)]
        case NoDots("ratio" | "sum"):
            return [("negative", "ratio" if rule.kind == "ratio" else "xv")]
        case Cage(cells, total):
            value = {} if total is None else {"value": str(total)}
            return [("killercage", {"cells": _names(cells), **value})]
        case Sum(cells, total, ()) if total > 0 and _in_one_house(cells, geometry, regions):
            return [("killercage", {"cells": _names(cells), "value": str(total)})]
        case Contains(cells, digits, False, ()) if writing.is_square(cells, geometry):
            return [("quadruple", {"cells": _names(cells), "values": list(digits)})]
        case Clone(parts, any_order) if not any_order or len(parts[0]) == 1:
            pairs = pairwise(map(_names, parts))
            return [("clone", {"cells": one, "cloneCells": other}) for one, other in pairs]
        case Indexer(cell, kind) if kind != "region" or rule.house(geometry) in regions:
            return [(f"{'box' if kind == 'region' else kind}indexer", {"cells": [cell.upper()]})]
        case Outside(kind, side, line, value) if kind in _OUTSIDE:
            beyond = 0 if side in ("left", "top") else geometry.side + 1
            cell = f"R{line}C{beyond}" if rule.reads_row else f"R{beyond}C{line}"
            return [(_OUTSIDE[kind], {"cell": cell, "value": str(value)})]
        case LittleKiller(start, direction, total):
            row, column = geometry.position(geometry.parse(start))
            down, right = DIRECTIONS[direction]
            entry = {
                "cell": f"R{row + 1 - down}C{column + 1 - right}",
                "cells": _names(map(geometry.name, rule.at(geometry))),
                "direction": "".join(word[0].upper() for word in direction.split("-")),
            }
            return [("littlekillersum", entry | {"value": str(total)})]
    return None


def _in_one_house(names: Sequence[str], geometry: Geometry, regions: Sequence[Group]) -> bool:
    cells = set(geometry.parse_all(names))
    houses = [*Rows().groups(geometry), *Columns().groups(geometry), *regions]
    return len(cells) == len(names) and any(cells <= set(house) for house in houses)


def _dot(rule: Dot) -> list[Clue]:
    cells = _names(rule.cells)
    if rule.kind == "greater":
        return _line("thermometer", cells[::-1])
    if rule.kind != "sum":
        is_plain = rule == Dot(rule.cells, rule.kind)
        return [(rule.kind, {"cells": cells} | ({} if is_plain else {"value": str(rule.value)}))]
    if rule.value in (5, 10):
        return [("xv", {"cells": cells, "value": "V" if rule.value == 5 else "X"})]
    return [("killercage", {"cells": cells, "value": str(rule.value)})]


def _lines(rule: Rule, geometry: Geometry, regions: Sequence[Group]) -> list[Clue] | None:
    match rule:
        case Thermometer(cells, slow):
            return _line("slowthermometer" if slow else "thermometer", cells)
        case Palindrome(cells) | Renban(cells):
            return _line(rule.name, cells)
        case Zipper(cells):
            return _line("zipperline", cells)
        case Whisper(cells, gap, all_pairs) if not all_pairs or len(cells) == 2:
            return _line("whispers", cells, value=str(gap))
        case Whisper(cells, 2) if len(set(cells)) == len(cells):
            return _line("nabner", cells)
        case Between(cells, lockout) if lockout in (None, geometry.side // 2):
            return _line("betweenline" if lockout is None else "lockout", cells)
        case BandLine(cells, None | 3):
            return _line("modularline" if rule.modulus else "entropicline", cells)
        case Arrow(bulb, cells, True):
            return _line("doublearrow", [bulb[0], *cells, bulb[1]])
        case Arrow(bulb, cells):
            line = _names([writing.nearest(bulb, cells[0], geometry), *cells])
            return [("arrow", {"cells": _names(bulb), "lines": [line]})]
        case EqualSums() if path := writing.region_line(rule, regions, geometry):
            return _line("regionsumline", path)
    return None
