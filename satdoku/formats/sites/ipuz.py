"""The ipuz format's Sudoku and its subkinds."""

import re
from dataclasses import replace
from itertools import product
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.common.characters import quoted
from satdoku.formats.common.limits import MAX_LISTED_CELLS
from satdoku.formats.sites.draft import Draft, naming, number
from satdoku.formats.sites.json_documents import (
    Fields,
    as_list,
    as_object,
    as_objects,
    parse,
    text_of,
    text_or_none,
)
from satdoku.formats.sites.regions import DIAGONALS, arithmetic_cage, houses_of
from satdoku.formats.unread.fields import with_fields
from satdoku.model.geometry import MAX_SIZE, Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.fields import as_flag
from satdoku.rules.layouts import BoxPattern
from satdoku.rules.names import names_in_title

_KIND = r"https?://ipuz\.org/sudoku(?:/(\w+))?(?:#\d+)?"
_WITHOUT_BOXES = {"latinsquare", "calcudoku", "jigsawsudoku"}
_SUBKINDS = {"", "wordoku", "diagonalsudoku", "hypersudoku", "killersudoku", *_WITHOUT_BOXES}
_NEEDED = {"jigsawsudoku": "zones", "killersudoku": "cages", "calcudoku": "cages"}
_KEYS = {
    *("version", "kind", "puzzle", "solution", "saved", "charset", "empty", "boxes", "zones"),
    *("cages", "showoperators", "cageborder", "displaycharset", "checksum", "title", "author"),
    *("copyright", "publisher", "publication", "editor", "origin", "uniqueid", "explanation"),
}
_OPERATORS = {"": "+", "x": "*", "×": "*", "÷": "/", "−": "-"}


def read(text: str) -> Puzzle:
    wrapped = re.fullmatch(r"(?s)\s*ipuz\((.*?)(?:\);?)?\s*", text.strip())
    document = as_object(parse(wrapped[1] if wrapped else text, "ipuz"))
    listed = list(map(str, as_list(document.get("kind"))))
    kinds = {kind: match[1] or "" for kind in listed if (match := re.fullmatch(_KIND, kind))}
    if not kinds:
        raise InputError(f"this ipuz file is no Sudoku: its kind is {brief(listed)}")
    with naming("puzzle"):
        draft = Draft(len(as_list(document.get("puzzle"))))
        alphabet = _read_grids(document, draft)
    draft.unread += (f"the kind {quoted(k)}" for k in listed if kinds.get(k) not in _SUBKINDS)
    draft.unread += (
        f"the kind {quoted(kind)}, whose {_NEEDED[subkind]} are not listed"
        for kind, subkind in kinds.items()
        if subkind in _NEEDED and not document.get(_NEEDED[subkind])
    )
    houses = _read_groups(document, set(kinds.values()), draft)
    draft.title, draft.author = (text_or_none(document.get(key)) for key in ("title", "author"))
    draft.names += names_in_title(draft.title or "")
    if type(document.get("id")) in (str, int):
        draft.title = document["id"]
    puzzle = draft.puzzle(houses)
    puzzle = replace(puzzle, reading=puzzle.reading._replace(alphabet=alphabet))
    return with_fields(puzzle, ((k, v) for k, v in document.items() if k not in _KEYS), "key")


def _read_grids(document: Fields, draft: Draft) -> str | None:
    """Adds the givens and the solution. Returns the symbols, unless they are the numbers."""
    geometry, size = draft.geometry, draft.geometry.size
    charset = text_of(document.get("charset"))
    if charset and not len(charset) == len(set(charset)) == size:
        raise InputError(f"the charset {brief(charset)} is not {size} different symbols")
    numbers = list(map(str, geometry.values))
    digits = {symbol: digit for digit, symbol in enumerate(charset or numbers, 1)}
    empty = text_of(document.get("empty", 0))
    if empty in digits:
        draft.unread.append(f"the symbol {quoted(empty)}, which is both a digit and a blank")
    rows = list(map(as_list, document["puzzle"]))
    if wrong := [at for at, row in enumerate(rows, 1) if len(row) != size]:
        raise InputError(f"row {wrong[0]} has {len(rows[wrong[0] - 1])} cells, not {size}")
    for cell, value in enumerate(value for row in rows for value in row):
        if isinstance(value, dict):
            if as_object(value, "given style").get("style"):
                draft.unread.append(f"the style of {geometry.name(cell)}")
            value = value.get("given")
        if (symbol := text_of(value)) not in ("", empty) and symbol in digits:
            draft.give(cell, digits[symbol])
        elif symbol not in ("", ".", "0", empty):
            raise InputError(f"{brief(symbol)} at {geometry.name(cell)} is not in the charset")
    solution, saved = (_digits(document.get(key), digits, size) for key in ("solution", "saved"))
    draft.solution = solution if solution and all(solution) else None
    givens = _digits(rows, digits, size)
    draft.played = {cell: digit for cell, digit in enumerate(saved) if digit and not givens[cell]}
    return None if list(digits) == numbers else charset


def _digits(rows: object, digits: dict[str, int], size: int) -> bytes:
    """With 0 for whatever is no digit. Empty, unless it has the cells of the grid."""
    listed = rows if isinstance(rows, list) else []
    cells = [each for row in listed if isinstance(row, list) for each in row]
    values = (
        each.get("value", each.get("given")) if type(each) is dict else each for each in cells
    )
    return bytes(digits.get(text_of(each), 0) for each in values) if len(cells) == size**2 else b""


def _places(group: Fields) -> list[tuple[int, int]]:
    """Rows and columns, from the file's own first."""
    pairs = [list(map(number, as_list(each))) for each in as_list(group.get("cells"))]
    rect = list(map(number, as_list(group.get("rect"))))
    if any(len(pair) != 2 for pair in pairs) or len(rect) not in (0, 4) or not (pairs or rect):
        raise InputError(f"{brief(group)} has neither cells nor a rect")
    if not all(0 <= each <= MAX_SIZE for each in rect):
        raise InputError(f"{brief(rect)} lies outside the grid")
    spans = [range(min(ends), max(ends) + 1) for ends in (rect[1::2], rect[::2]) if ends]
    return [*((row, column) for column, row in pairs), *(product(*spans) if rect else ())]


def _readings(groups: list[Fields], geometry: Geometry) -> list[list[Group]]:
    """The cells of each group. Some programs count from 1 and some from 0."""
    places, count = [], 0
    for own in map(_places, groups):
        places.append(own)
        if (count := count + len(own)) > MAX_LISTED_CELLS:
            raise InputError(f"they list over {MAX_LISTED_CELLS:,} cells, the limit")
    readings = [
        [tuple(geometry.cell(row - first, column - first) for row, column in own) for own in places]
        for first in (1, 0)
        if all(geometry.contains(y - first, x - first) for own in places for y, x in own)
    ]
    if not readings:
        raise InputError("a zone or a cage lies outside the grid")
    return readings


def _read_groups(document: Fields, subkinds: set[str], draft: Draft) -> tuple[Rule, ...]:
    """Adds the cages, and returns the houses."""
    geometry = draft.geometry
    with naming("boxes"):
        has_boxes = as_flag(document.get("boxes", subkinds.isdisjoint(_WITHOUT_BOXES)))
        if (box := usual_box(geometry) if has_boxes else None) is None and has_boxes:
            raise InputError(f"none tile a {geometry} grid")
    implied: list[Rule] = [*DIAGONALS] if "diagonalsudoku" in subkinds else []
    implied += [BoxPattern("windoku", str(box))] if "hypersudoku" in subkinds else []
    draft.add(implied)
    known = {frozenset(group) for rule in implied for group in rule.groups(geometry)}
    with naming("zones and cages"):
        zones = as_objects(document.get("zones"), "cells rect style")
        cages = as_objects(document.get("cages"), "cells rect style value operator")
        readings = _readings(zones + cages, geometry)
        fitting = [each for each in readings if known.issuperset(map(frozenset, each))]
        groups = (fitting or readings)[0]
        if len(readings) > 1 and not fitting:
            draft.unread.append("whether cells count from 0 or from 1; they were counted from 1")
        for cage, cells in zip(cages, groups[len(zones) :], strict=True):
            _read_cage(cage, list(map(geometry.name, cells)), "calcudoku" in subkinds, draft)
    if "calcudoku" in subkinds and document.get("showoperators") is False:
        draft.unread.append("the key 'showoperators', which hides the operators from a player")
    zones_left = (each for each in groups[: len(zones)] if frozenset(each) not in known)
    return houses_of(zones_left, geometry, box)


def _read_cage(cage: Fields, cells: list[str], repeats: bool, draft: Draft) -> None:
    operator, value = text_of(cage.get("operator")), text_of(cage.get("value"))
    if repeats and not (value and (operator or len(cells) == 1)):
        draft.unread.append(f"the cage at {' '.join(cells)}, which lacks its number or operator")
    elif value:
        operator = _OPERATORS.get(operator, operator)
        draft.add([arithmetic_cage(cells, operator, number(cage["value"]), repeats)])
    else:
        draft.add([Cage(cells)])
