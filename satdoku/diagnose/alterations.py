"""A puzzle's clues, altered as the rules themselves propose: mended, dropped or added."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Changes, Rule
from satdoku.rules.marks import after_removing


def without(puzzle: Puzzle, index: int, *instead: Rule) -> Puzzle | None:
    """None if another rule needs that one."""
    rules = [*puzzle.rules[:index], *instead, *puzzle.rules[index + 1 :]]
    try:
        return replace(puzzle, rules=tuple(after_removing(puzzle.rules[index], rules)), claim=None)
    except InputError:
        return None


def _varied(rule: Any, changes: Changes, geometry: Geometry) -> Rule | None:
    """None if that makes no sense."""
    try:
        varied: Rule = replace(rule, **changes)
        varied.validate(geometry)
    except InputError:
        return None
    return varied


def alterations(rule: Rule, geometry: Geometry) -> Iterator[tuple[int | str, Rule]]:
    """Each clue that may have been meant, after its new number or the change in words."""
    seen: set[Rule] = set()
    for change, fields in rule.slips(geometry):
        if (varied := _varied(rule, fields, geometry)) and varied != rule and varied not in seen:
            seen.add(varied)
            yield change, varied


def additions(puzzle: Puzzle, open_cells: set[int]) -> Iterator[Rule]:
    """The smallest clues of each kind in use that touch an open cell."""
    geometry, models = puzzle.geometry, {}
    for rule in puzzle.rules:
        # Two clues are of one kind if they are the same once they stand in one place.
        if first := next(iter(rule.placings(geometry, puzzle.rules)), None):
            models[replace(rule, **first)] = rule  # type: ignore[type-var]
    for model in models.values():
        for fields in model.placings(geometry, puzzle.rules):
            placed = _varied(model, fields, geometry)
            if placed is None or open_cells.isdisjoint(placed.at(geometry)):
                continue
            numbers = [
                _varied(placed, changes, geometry)
                for change, changes in placed.slips(geometry)
                if isinstance(change, int) and changes.keys() <= fields.keys()
            ]
            yield from filter(None, numbers or [placed])
