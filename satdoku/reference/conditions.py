"""Narrowing candidates by the rules' plain tests."""

from collections.abc import Iterable
from itertools import product
from math import prod

from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.budget import Budget
from satdoku.rules.base import Condition, Rule

_MOST_FILLINGS = 1000


def supported(condition: Condition, masks: list[int], budget: Budget) -> dict[int, int] | None:
    """For the cells that the condition narrows, their new masks. None on a contradiction.

    Always exact once the condition's cells are all filled.
    """
    cells = list(dict.fromkeys(condition.cells))
    fillings = prod(masks[cell].bit_count() for cell in cells)
    budget.spend(len(cells))
    if fillings > _MOST_FILLINGS:
        return {}
    budget.spend(3 * fillings * len(cells))
    places = [cells.index(cell) for cell in condition.cells]
    seen = [0] * len(cells)
    for filling in product(*(digits_of(masks[cell]) for cell in cells)):
        if condition.accepts([filling[place] for place in places]):
            seen = [mask | 1 << digit - 1 for mask, digit in zip(seen, filling, strict=True)]
    if not all(seen):
        return None
    return {cell: mask for cell, mask in zip(cells, seen, strict=True) if mask != masks[cell]}


class Conditions:
    """Every condition of a puzzle, with the rule that it belongs to."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._budget = budget
        self.all: list[tuple[Rule, Condition]] = [
            (rule, condition) for rule in puzzle.rules for condition in rule.conditions(puzzle.size)
        ]
        self._watching: dict[int, list[int]] = {}
        for index, (_, condition) in enumerate(self.all):
            for cell in condition.cells:
                self._watching.setdefault(cell, []).append(index)

    def supported(self, index: int, masks: list[int]) -> dict[int, int] | None:
        """What one condition deduces by itself, without changing the masks."""
        return supported(self.all[index][1], masks, self._budget)

    def narrow(self, masks: list[int], changed: Iterable[int]) -> set[int] | None:
        """Apply the conditions on the changed cells once: the cells narrowed, or None."""
        narrowed: set[int] = set()
        if not self.all:
            return narrowed
        for index in sorted({index for cell in changed for index in self._watching.get(cell, ())}):
            deduced = self.supported(index, masks)
            if deduced is None:
                return None
            for cell, mask in deduced.items():
                masks[cell] = mask
                narrowed.add(cell)
        return narrowed
