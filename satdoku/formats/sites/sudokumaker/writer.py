"""SudokuMaker links."""

import json
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from satdoku.formats.sites import fog, writing
from satdoku.formats.sites.sudokumaker.edges import KINDS, NONCONSECUTIVE, OVERRIDES
from satdoku.formats.sites.sudokumaker.packing import link_to
from satdoku.formats.sites.sudokumaker.reader import read_json
from satdoku.formats.sites.sudokumaker.written import Entry, entries_of, styled
from satdoku.formats.sites.writing import Unwritable
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.houses import Columns, Rows

# Clues of these types stay apart, or the app would join them, or reject lines that cross.
_ONE_EACH = (305, 306, 400, 404, 405, 406)
_EXTREMES = (102, 103)
_CLUE_FIELDS = ("cells", "clues", "lines", "cages", "thermometers", "bulbsWithArrows")


def link(puzzle: Puzzle) -> str:
    geometry = puzzle.geometry
    if geometry.holes or geometry.extras or geometry.values[-1] > 9:
        raise Unwritable(geometry.describe())
    regions, rules = writing.split_regions(puzzle)
    has_lines = {Rows(), Columns()} <= set(rules)
    clues = [rule for rule in rules if not (has_lines and rule in (Rows(), Columns()))]
    written = {rule: entries_of(rule, puzzle, regions) for rule in clues}
    if refused := [rule for rule, entries in written.items() if entries is None]:
        raise Unwritable.rules(refused)
    entries = [entry for own in written.values() for entry in own or ()]
    fields = _fields(puzzle, rules, regions, has_lines)
    # Which edges a negative rule spares depends on how marks are grouped, so each way is tried.
    for way in product((True, False), repeat=3):
        constraints = [*fields["constraints"], *map(styled, _grouped(entries, *way))]
        document = {"formatVersion": "1.5.0", "puzzle": fields | {"constraints": constraints}}
        text = json.dumps(document, separators=(",", ":"))
        again = writing.require_understood(read_json(text))
        if not (changed := writing.changed_negatives(puzzle, again)):
            return link_to(text)
    raise Unwritable.rules(changed)


def _fields(puzzle: Puzzle, rules: list[Rule], regions: Sequence[Group], has_lines: bool) -> Entry:
    geometry, reading = puzzle.geometry, puzzle.reading
    title = "" if puzzle.id is None else str(puzzle.id)
    fields: Entry = {"name": title, "author": reading.author or ""}
    fields["comment"] = reading.rules_text or ""
    constraints: list[Entry] = [{"type": 0}]
    # In the type sudoku, the app rejects regions that are not all of the full size.
    is_tiled = not regions or list(map(len, regions)) == [geometry.rows] * geometry.rows
    if geometry.is_plain and has_lines and is_tiled:
        fields |= {"type": "sudoku", "size": geometry.side}
    else:
        fields |= {"type": "custom", "width": geometry.columns, "height": geometry.rows}
        fields |= {"minDigit": geometry.values[0], "maxDigit": geometry.values[-1]}
        constraints += [{"type": 2003}] * has_lines
    if regions:
        labels = {cell: number for number, region in enumerate(regions) for cell in region}
        constraints.append({"type": 1, "regions": [labels.get(c, -1) for c in geometry.cells]})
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
    entries: Iterable[Entry], bans_with_dots: bool, dots_override: bool, extremes_together: bool
) -> list[Entry]:
    """Clues that are alike in all else share an entry."""
    groups: dict[Any, Entry] = {}
    for at, entry in enumerate(entries):
        kind, key = entry["type"], next((k for k in _CLUE_FIELDS if k in entry), None)
        alike: Any = json.dumps({name: entry[name] for name in entry if name != key})
        if kind in KINDS and kind != NONCONSECUTIVE:
            alike = kind, bans_with_dots or bool(entry["negative"])
            entry = entry | ({OVERRIDES[kind]: dots_override} if kind in OVERRIDES else {})
        elif key is None or kind in _ONE_EACH or (kind in _EXTREMES and not extremes_together):
            alike = at
        if (group := groups.setdefault(alike, entry)) is not entry:
            lists = [key, "negative"] if "negative" in entry else [key]
            groups[alike] = group | {name: group[name] + entry[name] for name in lists if name}
    return list(groups.values())
