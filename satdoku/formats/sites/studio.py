"""Sudoku Studio's boards. Each element means what it does in that program's own solver."""

from collections.abc import Iterator
from itertools import product
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.characters import quoted
from satdoku.formats.drawn.reader import Sheet, with_sheet
from satdoku.formats.sites.draft import (
    Draft,
    editor_size,
    naming,
    number,
    once_each,
    split_by_region,
)
from satdoku.formats.sites.json_documents import as_object, parse, prose_or_none, text_or_none
from satdoku.formats.sites.regions import houses_of
from satdoku.formats.sites.tables import Template
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Clone, Contains
from satdoku.rules.fields import as_flag
from satdoku.rules.houses import Boxes, box_of
from satdoku.rules.layouts import BoxPattern, Diagonal
from satdoku.rules.lines import Between, PairTable, Renban, Whisper
from satdoku.rules.marks import Dot, Extreme, NoDots
from satdoku.rules.names import names_in_title
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, EqualSums, LittleKiller

_OTHER_PLAY = ("corner", "colors")
_SWITCHES = {
    "knight": Template("anti-move", piece="knight"),
    "king": Template("anti-move", piece="king"),
    "antiX": Template("no-dots", kind="sum", values=(10,)),
    "antiV": Template("no-dots", kind="sum", values=(5,)),
}
_ON_CELLS = {
    "odd": Template("parity", kind="odd"),
    "even": Template("parity", kind="even"),
    "columnIndexer": Template("indexer", kind="column"),
    "rowIndexer": Template("indexer", kind="row"),
}
_PLAIN_LINES = {
    "thermo": Template("thermometer"),
    "slowThermo": Template("thermometer", slow=True),
    "between": Template("between"),
    "palindrome": Template("palindrome"),
}
_LINES = (*_PLAIN_LINES, "whisper", "dutchWhisper", "renban", "lockout", "doubleArrow", "regionSum")
_DOTS = {"difference": "difference", "ratio": "ratio", "xv": "sum"}
_OUTSIDE = {"sandwich": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}


def read(text: str) -> Puzzle:
    document = as_object(parse(text, "Sudoku Studio"), "grid meta elements")
    with naming("grid"):
        grid = as_object(document.get("grid"), "width height")
        if (size := number(grid.get("width"))) != number(grid.get("height")):
            raise InputError("only a square one is read")
    board = _Elements(draft := Draft(editor_size(size)))
    listed = (as_object(each, "type order value") for _, each in _items(document.get("elements")))
    elements = [(str(each.get("type")), each["value"]) for each in listed if each.get("value")]
    # Other elements refer to the regions.
    for kind, value in sorted(elements, key=lambda each: each[0] not in ("box", "gridRegion")):
        with naming(quoted(kind)):
            draft.add(board.rules(kind, value))
    _doubt_negatives(draft)
    meta = as_object(document.get("meta") or {})
    draft.title, draft.author = (text_or_none(meta.pop(key, None)) for key in ("title", "author"))
    draft.rules_text = prose_or_none(meta.pop("description", None))
    draft.names += names_in_title(draft.title or "")
    draft.unread += (f"the setting {quoted(key)}" for key, value in meta.items() if value)
    puzzle = draft.puzzle(houses_of(board.regions, draft.geometry))
    return with_sheet(puzzle, Sheet(draft.rules_text or ""))


def _items(value: object) -> list[tuple[Any, Any]]:
    """A list may be stored as an object, and an object as a list with gaps."""
    pairs = enumerate(value) if isinstance(value, list) else as_object(value or {}).items()
    return [(key, each) for key, each in pairs if each is not None and each is not False]


def _in_order(value: object) -> list[Any]:
    return [each for _, each in sorted(_items(value), key=lambda pair: number(pair[0]))]


def _doubt_negatives(draft: Draft) -> None:
    """There a dot is no exception to a rule against its like, but a setter must mean it as one."""
    dots = [rule for rule in draft.rules if isinstance(rule, Dot)]
    for at, rule in enumerate(draft.rules):
        if not isinstance(rule, NoDots):
            continue
        if pairs := [d.cells for d in dots if d.kind == rule.kind and d.value in rule.values]:
            draft.rules[at] = NoDots(rule.kind, rule.values, pairs)
            draft.unread.append(f"{rule.describe()}, from which the marks were taken as exempt")


class _Elements:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.geometry, self.size = draft, draft.geometry, draft.geometry.size
        self.regions: list[Group] = []

    def cell(self, index: object) -> int:
        if (cell := number(index)) not in self.geometry.cells:
            raise InputError(f"there is no cell {cell}")
        return cell

    def name(self, index: object) -> str:
        return self.geometry.name(self.cell(index))

    def marked(self, cells: object) -> Group:
        return tuple(sorted(self.cell(index) for index, _ in _items(cells)))

    def path(self, cells: object) -> list[str]:
        return list(map(self.name, _in_order(cells)))

    def doubt(self, kind: str, place: str, why: str = "is unfinished") -> None:
        self.draft.unread.append(f"the {kind} at {place or 'no cell'}, which {why}")

    def rules(self, kind: str, value: Any) -> Iterator[Rule]:
        geometry = self.geometry
        if kind in _SWITCHES:
            yield from [_SWITCHES[kind]()] if as_flag(value) else []
        elif kind in _ON_CELLS:
            yield from (_ON_CELLS[kind](self.name(cell)) for cell in self.marked(value))
        elif kind in ("min", "max"):
            for cell in sorted(cells := set(self.marked(value))):
                alike = list(map(self.name, sorted(cells.intersection(geometry.neighbours(cell)))))
                yield Extreme(self.name(cell), f"{kind}imum", alike)
        elif kind in _LINES:
            for _, cells in _items(value):
                yield from self.line(kind, self.path(cells))
        elif kind in (*_DOTS, *_OUTSIDE, "littleKiller", "quadruple"):
            for index, clue in _items(value):
                yield from self.numbered(kind, number(index), clue)
        elif kind in ("killer", "arrow", "clone"):
            for _, clue in _items(value):
                yield from self.shape(kind, clue)
        elif kind == "givens":
            for index, digit in _items(value):
                self.draft.give(self.cell(index), number(digit))
        elif kind == "filled":
            self.draft.played |= {self.cell(at): number(digit) for at, digit in _items(value)}
        elif kind == "center":
            for index, marks in _items(value):
                self.draft.mark(self.cell(index), (number(digit) for digit, _ in _items(marks)))
        elif kind == "gridRegion":
            self.regions += filter(None, map(self.marked, _in_order(value)))
            for region in (each for each in self.regions if len(each) != self.size):
                self.doubt("region", self.name(region[0]), f"has {len(region)} cells")
        elif kind == "box":
            sides = as_object(value, "width height")
            boxes = Boxes(number(sides.get("height")), number(sides.get("width")))
            boxes.validate(geometry)
            self.regions += boxes.groups(geometry)
        elif kind == "diagonal":
            ways = _items(as_object(value, "positive negative"))
            yield from (Diagonal("rising" if way == "positive" else "falling") for way, _ in ways)
        elif kind == "consecutive":
            for way, _ in _items(as_object(value, "orth diag")):
                yield from [NoDots("difference", [1])] if way == "orth" else self.corners_apart()
        elif kind == "disjointGroups" and (box := box_of(houses_of(self.regions, geometry))):
            yield from [BoxPattern("disjoint", str(box))] if as_flag(value) else []
        elif kind not in _OTHER_PLAY:
            self.draft.unread.append(f"the element {quoted(kind)}")

    def corners_apart(self) -> Iterator[Rule]:
        """No digits that touch at a corner are consecutive."""
        allowed = [(a, b) for a, b in product(self.geometry.values, repeat=2) if abs(a - b) != 1]
        places = list(map(self.geometry.position, self.geometry.cells))
        for slope, level in product((1, -1), range(-self.size, 2 * self.size)):
            cells = [self.name(at) for at, (y, x) in enumerate(places) if y + slope * x == level]
            yield from [PairTable(cells, allowed)] if len(cells) > 1 else []

    def line(self, kind: str, cells: list[str]) -> Iterator[Rule]:
        half = (self.size + 1) // 2
        if len(cells) < (3 if kind == "doubleArrow" else 2):
            if cells:
                self.doubt(kind, cells[0])
        elif kind in _PLAIN_LINES:
            yield _PLAIN_LINES[kind](cells)
        elif kind == "renban":
            yield Renban(once_each(cells))
        elif kind == "doubleArrow":
            yield Arrow([cells[0], cells[-1]], cells[1:-1], double=True)
        elif kind == "regionSum":
            if len(set(cells)) < len(cells):
                self.doubt(kind, cells[0], "passes a cell twice; it was counted each time")
            yield EqualSums(split_by_region(cells, self.regions, self.geometry))
        elif kind == "lockout":
            if half - 1 != 4:
                self.doubt(kind, cells[0], f"has a gap of {half - 1} in the solver and 4 in words")
            yield Between(cells, half - 1)
        else:
            yield Whisper(cells, half if kind == "whisper" else half - 1)

    def numbered(self, kind: str, index: int, clue: object) -> Iterator[Rule]:
        """A clue on an edge, on a corner or outside. `true` stands for no number."""
        size, value = self.size, None if clue is True or kind == "quadruple" else number(clue)
        if kind in _DOTS:
            first = index // 2 + (0 if index % 2 else index // 2 // (size - 1))
            cells = [self.name(first), self.name(first + (size if index % 2 else 1))]
            if kind == "xv" and value is None:
                self.doubt(kind, " ".join(cells))
            else:
                yield Dot(cells, _DOTS[kind], value)
        elif kind == "quadruple":
            y, x = divmod(index, size + 1)
            places = (p for p in product((y - 1, y), (x - 1, x)) if self.geometry.contains(*p))
            cells = [self.name(self.geometry.cell(*place)) for place in places]
            if digits := [] if clue is True else _in_order(clue):
                yield Contains(cells, list(map(number, digits)))
            else:
                self.doubt(kind, " ".join(cells))
        elif value is None:
            self.doubt(kind, "the grid's edge")
        elif kind in _OUTSIDE:
            side = ("top", "bottom", "left", "right")[index % 4]
            yield Outside(_OUTSIDE[kind], side, index // 4 + 1, value)
        else:
            along, goes_up, goes_left = index // 4, index & 2, index & 1
            if along < size:
                row, column = size if goes_up else 1, along + 1
            else:
                row, column = 2 * size - along - (1 if goes_up else 0), size if goes_left else 1
            step = -1 if goes_up else 1, -1 if goes_left else 1
            direction = next(name for name, way in DIRECTIONS.items() if way == step)
            if row < 1 or column < 1:
                raise InputError(f"there is no diagonal {brief(index)}")
            yield LittleKiller(f"r{row}c{column}", direction, value)

    def shape(self, kind: str, clue: object) -> Iterator[Rule]:
        if kind == "killer":
            cage = as_object(clue, "cells sum")
            if cells := list(map(self.name, self.marked(cage.get("cells")))):
                total = cage.get("sum")
                yield Cage(cells, None if total is None or total is True else number(total))
            return
        fields = as_object(clue, "bulb body" if kind == "arrow" else "a b label color")
        keys = ("bulb", "body") if kind == "arrow" else ("a", "b")
        one, other = (self.path(fields.get(key)) for key in keys)
        if kind == "arrow" and one and other[1:]:
            yield Arrow(one, other[1:])
        elif kind == "clone" and one and len(one) == len(other):
            yield Clone([one, other])
        elif one or other:
            self.doubt(kind, " ".join(one or other))
