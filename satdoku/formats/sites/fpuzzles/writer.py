"""f-puzzles JSON, and the f-puzzles and SudokuPad links that carry it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from satdoku.formats.drawn.words import sentences
from satdoku.formats.sites import fog, lzstring, writing
from satdoku.formats.sites.fpuzzles.reader import read_json
from satdoku.formats.sites.fpuzzles.table import KEYS, NEGATIVE, ONCE, in_words
from satdoku.formats.sites.json_documents import Fields
from satdoku.formats.sites.regions import region_numbers
from satdoku.formats.sites.writing import Unwritable
from satdoku.model.geometry import Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.clue import CellClue
from satdoku.rules.counts import Clone, Contains, Indexer
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import BoxPattern, Region
from satdoku.rules.lines import Between, Thermometer, Whisper
from satdoku.rules.logic import Given
from satdoku.rules.marks import Dot, Extreme, NoDots
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, EqualSums, LittleKiller, Sum


def sudokupad_link(puzzle: Puzzle) -> str:
    rules = list(writing.flattened(puzzle.rules, puzzle.geometry))
    if own := [rule for rule in rules if rule.has_formula]:
        from satdoku.formats.sites.fpuzzles.own_rules import add_own_rules

        document = document_of(replace(puzzle, rules=tuple(r for r in rules if not r.has_formula)))
        add_own_rules(document, puzzle, own)
    else:
        document = document_of(puzzle)
    return f"https://sudokupad.app/fpuzzles{quote(_packed(document), safe='')}"


def fpuzzles_link(puzzle: Puzzle) -> str:
    """For SudokuSolver, which undoes no escapes, skips a lockout, and needs full regions."""
    document = document_of(puzzle)
    regions, rules = writing.split_regions(puzzle)
    if lockouts := [r for r in rules if isinstance(r, Between) and r.lockout is not None]:
        raise Unwritable.rules(lockouts)
    if any(len(region) < puzzle.size for region in regions):
        raise Unwritable(f"a region of fewer than {puzzle.size} cells")
    return f"https://www.f-puzzles.com/?load={_packed(document)}"


def _packed(document: Fields) -> str:
    return lzstring.pack(json.dumps(document, separators=(",", ":")))


def document_of(puzzle: Puzzle) -> Fields:
    geometry = writing.without_formulas(puzzle).geometry
    if not geometry.is_plain:
        raise Unwritable(geometry.describe())
    regions, rules = writing.split_regions(puzzle)
    if not {Rows(), Columns()} <= set(rules):
        raise Unwritable("a grid in whose rows or columns digits may repeat")
    if len(regions) > geometry.side:
        raise Unwritable(f"more than {geometry.side} regions")
    document: Fields = {"size": geometry.side, "grid": _grid(puzzle, rules, regions)}
    written = {rule: _clues_of(rule, puzzle, regions) for rule in rules}
    if refused := [rule for rule, clues in written.items() if clues is None]:
        raise Unwritable.rules(refused)
    for key, entry in (clue for clues in written.values() for clue in clues or ()):
        if entry is True:
            document[key] = True
        else:
            for own_key, own in (key, entry), *_twins(key, entry):
                document.setdefault(own_key, []).append(own)
    stated = in_words(document)
    again = writing.require_understood(read_json(json.dumps(document | {"ruleset": stated})))
    if changed := writing.changed_negatives(puzzle, again):
        raise Unwritable.rules(changed)
    credits = {"title": puzzle.id, "author": puzzle.reading.author}
    document |= {key: str(text) for key, text in credits.items() if text is not None}
    prose = puzzle.reading.rules_text or ""
    if understood := {sentence.text for sentence in puzzle.reading.sentences}:
        # The setter's sentences give way to ours if they speak of other colours than ours.
        beside = read_json(json.dumps(document | {"ruleset": f"{prose}\n{stated}"})).reading
        if understood.intersection(sentences(prose)) - {each.text for each in beside.sentences}:
            prose = "\n".join(each for each in sentences(prose) if each not in understood)
    ours = "\n".join(line for line in stated.split("\n") if line not in prose)
    document["ruleset"] = "\n\n".join(filter(None, [prose, ours]))
    if puzzle.reading.fog is not None:
        if puzzle.reading.fog.sudokumaker:
            raise Unwritable("fog that clears in SudokuMaker's patterns")
        document |= fog.as_fpuzzles(puzzle.reading.fog, document.get(NEGATIVE, ()))
    if puzzle.claim and puzzle.claim.solution:
        document["solution"] = list(puzzle.claim.solution[: len(geometry.cells)])
    return document


def _grid(puzzle: Puzzle, rules: Sequence[Rule], regions: Sequence[Group]) -> list[list[Fields]]:
    geometry, cells = puzzle.geometry, []
    box = usual_box(geometry)
    usual = region_numbers(Boxes(*box).groups(geometry)) if box else {}
    labels = region_numbers(regions)
    for cell, allowed in enumerate(writing.allowed_values(puzzle, rules)):
        fields: Fields = {}
        if not allowed:
            raise Unwritable(f"the lack of any candidate at {geometry.name(cell)}")
        if len(allowed) == 1:
            fields = {"value": min(allowed), "given": True}
        elif len(allowed) < geometry.digit_count:
            fields = dict.fromkeys(["givenPencilMarks", "centerPencilMarks"], sorted(allowed))
        is_usual = box is not None and labels.get(cell) == usual[cell]
        cells.append(fields if is_usual else fields | {"region": labels.get(cell)})
    return [cells[start : start + geometry.side] for start in geometry.column(0)]


def _names(cells: Iterable[str]) -> list[str]:
    return [cell.upper() for cell in cells]


def _clues_of(rule: Rule, puzzle: Puzzle, regions: Sequence[Group]) -> list[tuple[str, Any]] | None:
    """Keys, each with one entry of its list or with True. None if no key means the rule."""
    geometry = puzzle.geometry
    if type(rule) in (Rows, Columns, Given):
        return []
    if writing.is_built_in(rule):
        rule = _respelt(rule, geometry, regions)
        if (key := KEYS.key_of(rule)) and (entries := _entries(rule, key, puzzle, regions)):
            return [(key, entry) for entry in entries]
    if (groups := writing.bare_groups(rule, geometry)) is None:
        return None
    keys = (KEYS.key("region" if len(g) == geometry.digit_count else "cage") for g in groups)
    entries = [{"cells": _names(map(geometry.name, group))} for group in groups]
    return list(zip(keys, entries, strict=True))


def _respelt(rule: Rule, geometry: Geometry, regions: Sequence[Group]) -> Rule:
    """The same rule, as one for which f-puzzles has a key."""
    match rule:
        case Dot(cells, "greater") if writing.is_edge(cells, geometry):
            return Thermometer(cells[::-1])
        case Dot(cells, "sum", value) if value not in (5, 10) and writing.is_edge(cells, geometry):
            return Cage(cells, value)
        case Sum(cells, total, ()) if total > 0 and _in_one_house(cells, geometry, regions):
            return Cage(cells, total)
        case Whisper((_, _) as cells, gap):
            return Whisper(cells, gap)
    return rule


def _in_one_house(names: Sequence[str], geometry: Geometry, regions: Sequence[Group]) -> bool:
    cells = set(geometry.parse_all(names))
    houses = [*Rows().groups(geometry), *Columns().groups(geometry), *regions]
    return len(cells) == len(names) and any(cells <= set(house) for house in houses)


def _entries(rule: Rule, key: str, puzzle: Puzzle, regions: Sequence[Group]) -> list[Any]:
    """Empty if the key cannot hold this clue."""
    geometry, row = puzzle.geometry, KEYS[key]
    match rule:
        case BoxPattern(_, box) if box == str(puzzle.box):
            return [True]
        case NoDots(kind) if key != NEGATIVE or kind != "difference":
            return [KEYS.key("dot", kind=kind) if key == NEGATIVE else True]
        case Extreme(cell):
            return [{"cell": cell.upper()}]
        case Dot(cells, kind, value) if writing.is_edge(cells, geometry):
            label = ("V" if value == 5 else "X") if kind == "sum" else str(value)
            is_plain = rule == Dot(cells, kind)
            return [{"cells": _names(cells)} | ({} if is_plain else {"value": label})]
        case Cage(cells, total):
            return [{"cells": _names(cells)} | ({} if total is None else {"value": str(total)})]
        case Contains(cells, digits) if writing.is_square(cells, geometry):
            return [{"cells": _names(cells), "values": list(digits)}]
        case Clone(parts, any_order) if not any_order or len(parts[0]) == 1:
            return [{"cells": a, "cloneCells": b} for a, b in pairwise(map(_names, parts))]
        case Indexer(cell, kind) if kind != "region" or rule.house(geometry) in regions:
            return [{"cells": [cell.upper()]}]
        case Outside(_, side, line, value):
            beyond = 0 if side in ("left", "top") else geometry.side + 1
            cell = f"R{line}C{beyond}" if rule.reads_row else f"R{beyond}C{line}"
            return [{"cell": cell, "value": str(value)}]
        case LittleKiller(start, direction, total):
            top, left = geometry.position(geometry.parse(start))
            down, right = DIRECTIONS[direction]
            entry = {
                "cell": f"R{top + 1 - down}C{left + 1 - right}",
                "cells": _names(map(geometry.name, rule.at(geometry))),
                "direction": "".join(word[0].upper() for word in direction.split("-")),
            }
            return [entry | {"value": str(total)}]
        case Whisper(cells, gap, False):
            return [{"lines": [_names(cells)], "value": str(gap)}]
        case Between(cells, lockout) if lockout == geometry.side // 2:
            return [{"lines": [_names(cells)]}]
        case Arrow(bulb, cells, True):
            return [{"lines": [_names([bulb[0], *cells, bulb[1]])]}]
        case Arrow(bulb, cells):
            path = _names([writing.nearest(bulb, cells[0], geometry), *cells])
            return [{"cells": _names(bulb), "lines": [path]}]
        case EqualSums() if whole := writing.region_line(rule, regions, geometry):
            return [{"lines": [_names(whole)]}]
        case CellClue(cells) if row.rule.open_fields == ["cells"] and type(rule) is not Region:
            is_lossy = row.revisit == ONCE and len(set(cells)) < len(cells)
            return [] if is_lossy else [{"lines": [_names(cells)]}]
        case _ if row.rule.open_fields == ["cell"]:
            return [{"cell": vars(rule)["cell"].upper()}]
    return [] if row.rule.open_fields else [True]


def _twins(key: str, entry: Fields) -> Iterator[tuple[str, Fields]]:
    """The drawings that show a clue in SudokuPad, if it has none of its own."""
    rule, twin = KEYS[key].rule, KEYS[key].twin
    if twin is None:
        return
    colour, tags = twin.colour, dict[str, Any](fromConstraint=twin.tag)

    def shape(cell: str, fill: str, outline: str, side: float) -> Fields:
        style = {"baseC": fill, "outlineC": outline, "width": side, "height": side}
        return {"cells": [cell], **style, **tags}

    if "cells" in entry:
        yield "cage", {"cells": entry["cells"], "outlineC": colour, "fontC": colour, **tags}
    elif "cell" in entry:
        place = {"cells": [entry["cell"]], **tags}
        frame = "circle" if rule.fixed["kind"] == "x-sum" else "rectangle"
        yield frame, place | shape(entry["cell"], "#FFFFFF", colour, 0.7)
        yield "text", place | {"value": entry["value"], "fontC": colour, "size": 0.7}
    else:
        (line,) = entry["lines"]
        tags |= {"isLLConstraint": True} if rule.name == "between" else {}
        yield "line", {"lines": [line], "outlineC": colour, "width": twin.width, **tags}
        if rule.name == "thermometer":
            yield "circle", shape(line[0], colour, colour, 0.8)
        for end in line[0], line[-1]:
            if rule.name == "arrow":
                yield "circle", shape(end, "#FFFFFF", colour, 0.85)
            elif rule.name == "between":
                yield "rectangle", shape(end, "#E7E6FF", "#0000FF", 0.55) | {"angle": 45}
