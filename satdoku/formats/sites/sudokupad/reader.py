"""A SudokuPad document: its grid, its regions, its cages and what is said about it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import quoted
from satdoku.formats.drawn.colours import colour_of
from satdoku.formats.drawn.ordinary import starts_at_zero
from satdoku.formats.drawn.reader import Sheet, with_sheet
from satdoku.formats.sites import fog
from satdoku.formats.sites.draft import Draft, box_tiling, naming, number, refuted
from satdoku.formats.sites.json_documents import (
    Fields,
    as_list,
    as_object,
    parse,
    prose_or_none,
    text_of,
)
from satdoku.formats.sites.regions import DIAGONALS, layout_of, region_numbers
from satdoku.formats.sites.sudokupad.drawings import KEYS, drawings_in
from satdoku.formats.sites.sudokupad.shortened import expanded
from satdoku.model.drawing import Drawing
from satdoku.model.geometry import Geometry, Position
from satdoku.model.puzzle import Fog, Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import house_rules
from satdoku.rules.layouts import AntiMove, Region
from satdoku.rules.names import BACKGROUND, NO_RULES_TEXT, names_in_title

_KEYS = {
    *("id", "cellSize", "cells", "regions", "cages", "metadata", "global", *KEYS),
    *("title", "author", "rules", "solution", "foglight", "triggereffect", "videos", "settings"),
}
_LABEL = re.compile(r"(?s)\s*([a-z]+):\s*(.*)")
_MOVES = ("antiknight", "antiking")
_SAID = ("title", "author", "rules", "solution")
_OTHER_LABELS = re.compile(r"source|foglight|norowcol|bgimage\w*|msg\w+|\w+message")
_CAGE_FIELDS = {"cells", "value", "sum", "unique", "hidden", "type", "outlineC", "fontC"}
_MARKS = ("pencilMarks", "centremarks", "candidates")


class _ShownCells:
    """The cells that SudokuPad shows. Clues often stand in a margin round the grid itself."""

    def __init__(self, document: Fields) -> None:
        with naming("cells"):
            self.rows = [list(map(as_object, as_list(row))) for row in as_list(document["cells"])]
            if len(widths := set(map(len, self.rows))) != 1:
                raise InputError("it needs rows of one length")
            whole = Geometry(len(self.rows), widths.pop())
        self.whole, self.top, self.left, self.geometry = whole, 0, 0, whole
        with naming("regions"):
            self.regions = list(filter(None, map(self.places, as_list(document.get("regions")))))
        for size in {len(region) for region in self.regions}:
            inner = [place for each in self.regions if len(each) == size for place in each]
            top, left = min(inner)
            square = product(range(top, top + size), range(left, left + size))
            if size > 3 and len(inner) == size * size and sorted(inner) == list(square):
                self.top, self.left, self.geometry = top, left, Geometry.square(size)
        self.is_square, self.has_margin = self.geometry.is_plain, self.geometry != whole

    def places(self, cells: object) -> list[Position]:
        for cell in (listed := as_list(cells or None)):
            if not isinstance(cell, list) or len(cell) != 2:
                raise InputError(f"{brief(cell)} is not a row and a column")
        return list(dict.fromkeys((number(row), number(column)) for row, column in listed))

    def cell(self, place: Position) -> int | None:
        row, column = place[0] - self.top, place[1] - self.left
        return self.geometry.cell(row, column) if self.geometry.contains(row, column) else None

    def middle(self, place: Position) -> tuple[float, float]:
        return place[0] - self.top + 0.5, place[1] - self.left + 0.5

    def names(self, places: list[Position]) -> list[str]:
        cells = map(self.cell, places)
        return [self.geometry.name(cell) for cell in cells if cell is not None]


def read(text: str) -> Puzzle:
    """JSON, or the shortened text."""
    text = text.strip()
    document = parse(text, "SudokuPad") if re.match(r'\{\s*"', text) else expanded(text)
    if not isinstance(document, dict) or "cells" not in document:
        raise InputError("a SudokuPad puzzle needs its cells")
    board = _ShownCells(document)
    with naming("cages"):
        cages = [as_object(each) for each in as_list(document.get("cages"))]
    labels = _labels(document, cages)
    prose = prose_or_none(list(dict.fromkeys(map(prose_or_none, labels["rules"]))))
    if board.is_square and starts_at_zero(prose or ""):
        size = board.geometry.size
        board.geometry = Geometry(size, size, range(size))
    draft = Draft(board.geometry)
    draft.unread += (f"the key {quoted(key)}" for key in document if key not in _KEYS)
    drawings = [*_read_cells(board, draft), *drawings_in(document, (board.top, board.left))]
    houses = _houses(board, draft, labels)
    with naming("cages"):
        drawings += _read_cages(cages, board, draft)
    with naming("fog"):
        draft.fog = _fog(document, cages, board)
    for key, values in labels.items():
        if key in _MOVES:
            draft.add([AntiMove(key.removeprefix("anti"))] if any(map(_is_on, values)) else [])
        elif key not in _SAID and not _OTHER_LABELS.fullmatch(key):
            draft.unread.append(f"the setting {quoted(key)}")
    titles, authors = ([*filter(None, map(text_of, labels[key]))] for key in ("title", "author"))
    draft.title, draft.author = next(iter(titles), None), next(iter(authors), None)
    draft.names += (name for title in titles for name in names_in_title(title))
    draft.rules_text = prose
    draft.names += [BACKGROUND] if any(labels["bgimage"]) else []
    draft.solution = next(
        filter(None, (_solution(each, board) for each in labels["solution"])), None
    )
    puzzle = draft.puzzle(houses)
    sheet = Sheet(draft.rules_text or "", drawings, has_margin=board.has_margin)
    whole = with_sheet(puzzle, sheet)
    said = whole.reading
    # A text that only greets the player states no rules either.
    has_rules = any(each.rules for each in said.sentences) or (sheet.text and said.unread)
    unread = list(refuted(puzzle, draft.solution))
    return with_remarks(whole, unread=unread, names=[] if has_rules else [NO_RULES_TEXT])


def _is_on(value: object) -> bool:
    return bool(value) and str(value).strip().lower() != "false"


def _labels(document: Fields, cages: list[Fields]) -> dict[str, list[Any]]:
    """The metadata. Older links keep it in cages that have no cells."""
    labels: dict[str, list[Any]] = defaultdict(list)
    with naming("metadata"):
        pairs = [*as_object(document.get("metadata") or {}).items()]
        pairs += ((key, document[key]) for key in _SAID if key in document)
        pairs += ((str(key), True) for key in as_list(document.get("global")))
    for cage in cages:
        if label := _LABEL.fullmatch(text := text_of(cage.get("value"))):
            pairs.append((label[1], label[2]))
        elif text not in ("", "0") and not (cage.get("cells") or re.fullmatch(fog.LABEL, text)):
            pairs.append((text, True))
    for key, value in pairs:
        labels[key].append(value)
    return labels


def _read_cells(board: _ShownCells, draft: Draft) -> Iterator[Drawing]:
    """Adds the givens. Whatever else stands in a cell is a drawing."""
    values = set(map(str, board.geometry.values))
    for row, cells in enumerate(board.rows):
        for column, fields in enumerate(cells):
            if not fields:
                continue
            cell, middle = board.cell((row, column)), (board.middle((row, column)),)
            if (value := text_of(fields.get("value"))) in values and cell is not None:
                draft.give(cell, int(value))
            elif value:
                yield Drawing("text", middle, "#000000", "", 0.7, 0.7, value)
            for key in fields.keys() - {"value", "given"}:
                marks = fields[key] if isinstance(fields[key], list) else [fields[key]]
                text = " ".join(filter(None, map(text_of, marks)))
                yield Drawing("digits" if key in _MARKS else "other", middle, text=text)


def _houses(board: _ShownCells, draft: Draft, labels: dict[str, list[Any]]) -> tuple[Rule, ...]:
    geometry, regions = board.geometry, []
    for places in board.regions:
        cells = [cell for cell in map(board.cell, places) if cell is not None]
        if len(cells) == len(places) == geometry.digit_count:
            regions.append(tuple(sorted(cells)))
        elif cells:
            draft.unread.append(f"the region of {len(places)} cells at {geometry.name(cells[0])}")
    box = box_tiling(regions, Geometry.square(geometry.size)) if board.is_square else None
    if len(region_numbers(regions)) < sum(map(len, regions)):
        draft.add(Region(list(map(geometry.name, region))) for region in regions)
    elif regions and box is None:
        draft.add([layout_of(regions, geometry)])
    if not board.is_square:
        draft.unread.append(
            f"the digits of a {geometry} board; they were taken for {geometry.span}"
        )
    if any(map(_is_on, labels["norowcol"])) and not board.has_margin:
        draft.unread.append(
            "the setting 'norowcol', by which digits may repeat in rows and columns"
        )
    return house_rules(geometry, box)


def _read_cages(cages: list[Fields], board: _ShownCells, draft: Draft) -> Iterator[Drawing]:
    """Adds the hidden ones, which are houses. The others are drawings."""
    geometry = board.geometry
    diagonals = DIAGONALS if board.is_square else ()
    for cage in cages:
        places, text = board.places(cage.get("cells")), text_of(cage.get("value"))
        if not places or _LABEL.fullmatch(text) or re.fullmatch(fog.LABEL, text):
            continue
        names, total = board.names(places), text_of(cage.get("sum"))
        is_seen = colour_of(cage.get("outlineC") or "black")
        is_plain = is_seen and cage.keys() <= _CAGE_FIELDS and total in ("", text)
        is_house = len(places) == len(names) <= geometry.digit_count and cage.get("unique")
        if not cage.get("hidden") or text or not is_plain or (cage.get("unique") and not is_house):
            yield Drawing(
                "cage" if is_plain and not cage.get("hidden") else "other",
                tuple(map(board.middle, places)),
                colour_of(cage.get("outlineC")) or "",
                text=text,
                distinct=None if cage.get("unique") is None else bool(cage["unique"]),
            )
        elif is_house and all(len(set(line)) > 1 for line in zip(*places, strict=True)):
            cells = [tuple(sorted(geometry.parse_all(names)))]
            own = [each for each in diagonals if list(each.groups(geometry)) == cells]
            draft.add(own or [Region(names)])


def _fog(document: Fields, cages: list[Fields], board: _ShownCells) -> Fog | None:
    """As f-puzzles holds it, but for the form of the cells."""
    lamps = [each for each in cages if re.fullmatch(fog.LABEL, text_of(each.get("value")))]
    lights = as_list(document.get("foglight"))
    named = [each for each in lights if isinstance(each, str)]
    fields = {
        "cage": [{**each, "cells": board.names(board.places(each.get("cells")))} for each in lamps],
        "foglight": named + board.names(board.places([x for x in lights if x not in named])),
        "negative": ["foglight"] if "foglight" in document else [],
        "triggereffect": document.get("triggereffect"),
    }
    return fog.from_fpuzzles(fields, board.geometry)


def _solution(value: object, board: _ShownCells) -> bytes | None:
    """It is no clue, so one that does not fill the grid with its digits is left out."""
    symbols = "".join(map(str, value)) if isinstance(value, list) else text_of(value)
    if len(symbols) == len(board.whole.cells):
        places = map(board.whole.position, board.whole.cells)
        symbols = "".join(
            s for s, at in zip(symbols, places, strict=True) if board.cell(at) is not None
        )
    is_whole = len(symbols) == len(board.geometry.cells)
    return (
        bytes(board.geometry.values.index(int(symbol)) + 1 for symbol in symbols)
        if is_whole and {*symbols} <= {*map(str, board.geometry.values)}
        else None
    )
