"""The slips that a setter makes in a clue, and the clues that one could add."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import Any

from satdoku.errors import InputError
from satdoku.model.clues import cells_of
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage
from satdoku.rules.clue import Clue
from satdoku.rules.counts import Contains
from satdoku.rules.lines import Between, Line, Renban, Thermometer
from satdoku.rules.marks import Dot, Extreme, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, LittleKiller

# The fields that hold a number which is printed in the grid.
_NUMBERS = ("total", "value", "product", "rank")
_MOST_NUMBERS = 50_000
_OPPOSITES = {"odd": "even", "even": "odd", "minimum": "maximum", "maximum": "minimum"}
_USUAL_DOTS = {
    "a white dot": ("difference", 1),
    "a black dot": ("ratio", 2),
    "a V": ("sum", 5),
    "an X": ("sum", 10),
}
_STRAIGHT = ((0, 1), (1, 0))
_AROUND = tuple(move for move in product((-1, 0, 1), repeat=2) if any(move))

# In words, the new number if that is all that changes, and the new clue.
Alteration = tuple[str, int | None, Rule]


def without(puzzle: Puzzle, index: int, *instead: Rule) -> Puzzle | None:
    """None if another rule needs that one. Where a dot goes, the rule against dots comes in."""
    gone, rules = puzzle.rules[index], [*puzzle.rules[:index], *instead, *puzzle.rules[index + 1 :]]
    if isinstance(gone, Dot) and not any(
        isinstance(rule, Dot) and {*rule.cells} == {*gone.cells} for rule in rules
    ):
        for at, rule in enumerate(rules):
            if isinstance(rule, NoDots):
                exempt = [pair for pair in rule.exempt if {*pair} != {*gone.cells}]
                rules[at] = replace(rule, exempt=exempt)
    try:
        return replace(puzzle, rules=tuple(rules), claim=None)
    except InputError:
        return None


def _varied(rule: Any, geometry: Geometry, **fields: Any) -> Iterator[Rule]:
    """Nothing if that makes no sense."""
    try:
        varied = replace(rule, **fields)
        varied.validate(geometry)
    except InputError:
        return
    yield varied


def _numbers(rule: Rule, geometry: Geometry) -> Iterator[tuple[int, Rule]]:
    """The clue with each number that it could bear."""
    values = geometry.values
    for field in (name for name in _NUMBERS if getattr(rule, name, None) is not None):
        length = len(cells_of(rule, geometry)) or max(geometry.rows, geometry.columns)
        weights = getattr(rule, "weights", ()) or [1] * length
        least, most = (values[-1] * sum(end(weight, 0) for weight in weights) for end in (min, max))
        numbers: range | list[int] = range(least, most + 1)
        if field == "product" and comb(len(values) + length - 1, length) < _MOST_NUMBERS:
            numbers = sorted(set(map(prod, combinations_with_replacement(values, length))))
        for number in numbers[:_MOST_NUMBERS]:
            yield from ((number, each) for each in _varied(rule, geometry, **{field: number}))


def alterations(rule: Rule, geometry: Geometry) -> Iterator[Alteration]:
    if not isinstance(rule, Clue):
        return
    seen: set[Rule] = {rule}
    worded = (
        (words, None, each)
        for words, fields in _slips(rule, geometry)
        for each in _varied(rule, geometry, **fields)
    )
    numbered = ((str(number), number, each) for number, each in _numbers(rule, geometry))
    for alteration in (*worded, *numbered):
        if alteration[2] not in seen:
            seen.add(alteration[2])
            yield alteration


def _slips(rule: Clue, geometry: Geometry) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(rule, Parity | Extreme):
        yield _OPPOSITES[rule.kind], {"kind": _OPPOSITES[rule.kind]}
    if isinstance(rule, Thermometer) or (isinstance(rule, Dot) and rule.kind == "greater"):
        yield "turning it round", {"cells": rule.cells[::-1]}
    elif isinstance(rule, Dot):
        for words, (kind, value) in _USUAL_DOTS.items():
            yield words, {"kind": kind, "value": value}
    if isinstance(rule, Contains):
        for (at, old), new in product(enumerate(rule.digits), geometry.values):
            digits = [*rule.digits[:at], new, *rule.digits[at + 1 :]]
            if old not in rule.digits[:at]:
                yield f"{new} for its {old}", {"digits": digits}
    if isinstance(rule, Line | Renban | Arrow):
        cells = tuple(rule.cells)
        for step in (1,) if isinstance(rule, Arrow) else (1, -1):
            *rest, end = cells[::step]
            yield f"leaving out {end}", {"cells": rest[::step]}
            beyond = () if end in geometry.extras else _moved(end, _AROUND, geometry)
            for name in (each for each in beyond if each not in set(rule.named_cells())):
                yield f"going on from {end} to {name}", {"cells": [*rest, end, name][::step]}


def _moved(name: str, moves: Any, geometry: Geometry) -> list[str]:
    return list(map(geometry.name, geometry.moves_from(geometry.parse(name), moves)))


def additions(puzzle: Puzzle, open_cells: set[int]) -> Iterator[Rule]:
    """The smallest clues of each kind in use that touch an open cell."""
    geometry, models = puzzle.geometry, {}
    for rule in puzzle.rules:
        value = rule.value if isinstance(rule, Dot) else None
        models[type(rule), rule.kind if isinstance(rule, Dot | Outside) else None, value] = rule
    for model in models.values():
        for fields in _places(model, puzzle):
            for placed in _varied(model, geometry, **fields):
                if open_cells.isdisjoint(cells_of(placed, geometry)):
                    continue
                if isinstance(placed, Cage | Outside | LittleKiller):
                    yield from (each for _, each in _numbers(placed, geometry))
                else:
                    yield placed


def _places(model: Rule, puzzle: Puzzle) -> Iterator[dict[str, Any]]:
    geometry = puzzle.geometry
    if isinstance(model, Outside):
        lines = range(1, max(geometry.rows, geometry.columns) + 1)
        sides = ("left", "top") if model.kind == "sandwich" else ("left", "top", "right", "bottom")
        yield from ({"side": side, "line": line} for side, line in product(sides, lines))
        return
    cages = {name: rule for rule in puzzle.rules if isinstance(rule, Cage) for name in rule.cells}
    for name in map(geometry.name, geometry.grid_cells):
        pairs = [(name, other) for other in _moved(name, _STRAIGHT, geometry)]
        rays = (_moved(name, [(y, x), (2 * y, 2 * x)], geometry) for y, x in _AROUND)
        triples = [(name, *ray) for ray in rays if len(ray) == 2]
        match model:
            case Cage():
                # A pair inside a cage splits it.
                fitting = (pair for pair in pairs if cages.get(pair[0]) is cages.get(pair[1]))
                yield from ({"cells": pair, "total": 1} for pair in fitting)
            case Dot(kind="greater") | Thermometer():
                yield from ({"cells": pair[::step]} for pair in pairs for step in (1, -1))
            case Dot():
                yield from ({"cells": pair} for pair in pairs)
            case Parity():
                yield from ({"cell": name, "kind": kind} for kind in ("odd", "even"))
            case Extreme():
                kinds = "minimum", "maximum"
                yield from ({"cell": name, "kind": kind, "exempt": ()} for kind in kinds)
            case LittleKiller():
                yield from ({"start": name, "direction": each} for each in DIRECTIONS)
            case Arrow():
                yield from ({"bulb": [name], "cells": t[1:], "double": False} for t in triples)
            case Line() | Renban():
                lines_here = triples if isinstance(model, Between) else pairs + triples
                yield from ({"cells": cells} for cells in lines_here)
            case Contains():
                square = _moved(name, [(0, 0), (0, 1), (1, 0), (1, 1)], geometry)
                for digit in geometry.values if len(square) == 4 else ():
                    yield {"cells": square, "digits": [digit], "exact": False, "absent": ()}
