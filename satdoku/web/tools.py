"""The common clues, each made from a selection of cells and perhaps a number."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Boxes
from satdoku.rules.layouts import Jigsaw
from satdoku.rules.sums import DIRECTIONS
from satdoku.web.forms import form_of
from satdoku.web.request import Json
from satdoku.wording import listing

# Given the puzzle and the selected cells in order: the cell fields of each clue to add.
Placing = Callable[[Puzzle, Sequence[str]], Iterator[Json]]
_SIDES = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}
JIGSAW = "jigsaw"


def _on_cells(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    yield {"cells": " ".join(cells)}


def _as_group(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    yield {"each": " ".join(cells)}


def _on_each(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    return ({"cell": cell} for cell in cells)


def _on_neighbours(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    geometry = puzzle.geometry
    steps = list(pairwise(geometry.parse_all(cells)))
    if not steps or any(other not in geometry.neighbours(one) for one, other in steps):
        raise InputError("select two cells that share an edge, or a chain of such cells")
    return ({"cells": " ".join(pair)} for pair in pairwise(cells))


def _from_bulb(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    if len(cells) < 2:
        raise InputError("select the bulb, and then the cells of the arrow")
    yield {"bulb": cells[0], "cells": " ".join(cells[1:])}


def _by_region(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    geometry = puzzle.geometry
    rules = [rule for rule in puzzle.rules if isinstance(rule, Boxes | Jigsaw)][-1:]
    region = {cell: group for rule in rules for group in rule.groups(geometry) for cell in group}
    visits = groupby(cells, lambda name: region.get(geometry.parse(name)))
    yield {"parts": "\n".join(" ".join(names) for _, names in visits)}


def _inwards(puzzle: Puzzle, cells: Sequence[str], moves: dict[str, tuple[int, int]]) -> str:
    """The one move by which the selection comes in from outside the grid."""
    geometry = puzzle.geometry
    places = list(map(geometry.position, geometry.parse_all(cells)))
    row, column = places[0]
    fitting = [
        name
        for name, (down, right) in moves.items()
        if not geometry.contains(row - down, column - right)
        and geometry.contains(row + down, column + right)
        and places == [(row + at * down, column + at * right) for at in range(len(places))]
    ]
    if len(fitting) != 1:
        way = "row or column" if moves is _SIDES else "diagonal"
        raise InputError(f"select from a cell at the edge inwards, along the clue's {way}")
    return fitting[0]


def _outside(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    side = _inwards(puzzle, cells, _SIDES)
    row, column = puzzle.geometry.position(puzzle.geometry.parse(cells[0]))
    yield {"side": side, "line": str(1 + (row if side in ("left", "right") else column))}


def _on_diagonal(puzzle: Puzzle, cells: Sequence[str]) -> Iterator[Json]:
    yield {"start": cells[0], "direction": _inwards(puzzle, cells, DIRECTIONS)}


def with_region(puzzle: Puzzle, cells: Sequence[str]) -> tuple[Puzzle, str]:
    """The jigsaw tool, which edits one rule for all its regions, and what it did in words."""
    geometry, rules = puzzle.geometry, list(puzzle.rules)
    old = next((rule for rule in rules if isinstance(rule, Jigsaw)), None)
    layout = list(map(int, old.layout)) if old else [0] * (geometry.rows * geometry.columns)
    label = max(layout) + 1
    for row, column in map(geometry.position, geometry.parse_all(cells)):
        layout[row * geometry.columns + column] = label
    said = "Made a region of the cells."
    if old is not None:
        rules[rules.index(old)] = Jigsaw(layout)
    else:
        rules = [*(rule for rule in rules if not isinstance(rule, Boxes)), Jigsaw(layout)]
        said += "\nJigsaw regions replace the boxes." if puzzle.box else ""
    regions, size = Jigsaw(layout).groups(geometry), geometry.digit_count
    if short := [
        f"{len(each)} at {geometry.name(each[0])}" for each in regions if len(each) < size
    ]:
        said += f"\nA whole region has {size} cells, but there is one of {listing(short)}."
    if loose := len(geometry.grid_cells) - sum(map(len, regions)):
        said += f"\nCells in no region: {loose}."
    return replace(puzzle, rules=tuple(rules)), said


class Tool(NamedTuple):
    label: str
    type: str
    # None for a rule about the whole grid, which the tool switches on and off.
    placing: Placing | None = _on_cells
    fixed: Json = {}  # noqa: RUF012
    # The field that takes the number.
    number: str = ""
    key: str = ""

    def forms(self, puzzle: Puzzle, cells: Sequence[str], number: str) -> list[Json]:
        if self.placing not in (None, _as_group) and not cells:
            raise InputError(f"select the cells first, and then choose {self.label}")
        if self.number == "gap":
            number = number or str((puzzle.geometry.digit_count + 1) // 2)
        typed = {self.number: number} if self.number and number else {}
        places = self.placing(puzzle, cells) if self.placing else [{}]
        return [{"type": self.type, "fields": self.fixed | each | typed} for each in places]


GROUPS = {
    "Cages and regions": (
        Tool("Cage", "cage", number="total", key="c"),
        Tool("Extra region", "region", key="e"),
        Tool("Jigsaw region", JIGSAW, key="j"),
    ),
    "Lines": (
        Tool("Thermometer", "thermometer", key="t"),
        Tool("Arrow", "arrow", _from_bulb, key="a"),
        Tool("Whisper", "whisper", number="gap", key="g"),
        Tool("Renban", "renban", key="r"),
        Tool("Palindrome", "palindrome", key="p"),
        Tool("Between", "between"),
        Tool("Region sum", "equal-sums", _by_region),
        Tool("Zipper", "zipper"),
        Tool("Entropic", "band-line"),
    ),
    "Dots and marks": (
        Tool("White dot", "dot", _on_neighbours, {"kind": "difference"}, "value", "w"),
        Tool("Black dot", "dot", _on_neighbours, {"kind": "ratio"}, "value", "b"),
        Tool("X", "dot", _on_neighbours, {"kind": "sum", "value": "10"}, key="x"),
        Tool("V", "dot", _on_neighbours, {"kind": "sum", "value": "5"}, key="v"),
        Tool("Greater", "dot", _on_neighbours, {"kind": "greater"}),
        Tool("Odd", "parity", _on_each, {"kind": "odd"}),
        Tool("Even", "parity", _on_each, {"kind": "even"}),
    ),
    "Outside the grid": (
        Tool("Sandwich", "outside", _outside, {"kind": "sandwich"}, "value", "s"),
        Tool("X-sum", "outside", _outside, {"kind": "x-sum"}, "value"),
        Tool("Skyscraper", "outside", _outside, {"kind": "skyscraper"}, "value"),
        Tool("Little killer", "little-killer", _on_diagonal, number="total", key="l"),
    ),
    "A rule of your own": (Tool("Formula", "formula", _as_group),),
    "Whole grid": (
        Tool("Falling diagonal", "diagonal", None, {"direction": "falling"}),
        Tool("Rising diagonal", "diagonal", None, {"direction": "rising"}),
        Tool("Anti-knight", "anti-move", None, {"piece": "knight"}),
        Tool("Anti-king", "anti-move", None, {"piece": "king"}),
        Tool("Non-consecutive", "no-dots", None, {"kind": "difference", "values": "1"}),
    ),
}
TOOLS = {tool.label: tool for tools in GROUPS.values() for tool in tools}


def switched_on(puzzle: Puzzle) -> dict[str, int]:
    """The tools for the whole grid whose rule the puzzle has, with its place."""
    return {
        tool.label: at
        for tool in TOOLS.values()
        for at, rule in enumerate(puzzle.rules)
        if tool.placing is None
        and rule.name == tool.type
        and tool.fixed.items() <= form_of(rule, puzzle.geometry)["fields"].items()
    }
