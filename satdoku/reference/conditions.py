"""Narrowing candidates by the rules' plain tests."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.beginnings import Beginnings
from satdoku.reference.budget import Budget
from satdoku.rules.base import Condition, Rule

_MOST_FILLINGS = 1000
# Search meets the same candidates again and again. The memory is emptied when it is this full.
_MOST_REMEMBERED = 200_000

# The new mask of each cell that narrows. None on a contradiction.
Deduced = dict[int, int] | None


def supported(condition: Condition, masks: list[int], budget: Budget) -> Deduced:
    """What the condition deduces. Always exact once its cells are all filled."""
    return _deduce(condition, _beginnings(condition), masks, budget)


def _beginnings(condition: Condition) -> Beginnings | None:
    if condition.gist is None or not condition.cells:
        return None
    return Beginnings(len(condition.cells), condition.accepts, condition.gist)


def _deduce(
    condition: Condition, beginnings: Beginnings | None, masks: list[int], budget: Budget
) -> Deduced:
    if beginnings is None:
        return _by_trying_all(condition, masks, budget)
    seen = beginnings.supported([masks[cell] for cell in condition.cells], budget)
    return _narrowed(condition.cells, seen, masks)


def _by_trying_all(condition: Condition, masks: list[int], budget: Budget) -> Deduced:
    cells = list(dict.fromkeys(condition.cells))
    fillings = prod(masks[cell].bit_count() for cell in cells)
    budget.spend(len(cells))
    if fillings > _MOST_FILLINGS:
        return {}
    budget.spend(10 + 3 * fillings * len(cells))
    places = [cells.index(cell) for cell in condition.cells]
    accepted = [
        filling
        for filling in product(*(digits_of(masks[cell]) for cell in cells))
        if condition.accepts([filling[place] for place in places])
    ]
    if not accepted:
        return None
    seen = [sum(1 << digit - 1 for digit in set(column)) for column in zip(*accepted, strict=True)]
    return _narrowed(cells, seen, masks)


def _narrowed(cells: Sequence[int], seen: Sequence[int], masks: list[int]) -> Deduced:
    narrowed: dict[int, int] = {}
    for cell, mask in zip(cells, seen, strict=True):
        # A cell that a condition lists twice must suit both places.
        mask &= narrowed.get(cell, masks[cell])
        if not mask:
            return None
        if mask != masks[cell]:
            narrowed[cell] = mask
    return narrowed


class Conditions:
    """Every condition of a puzzle, with the rule that it belongs to."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._budget = budget
        self.all: list[tuple[Rule, Condition]] = [
            (rule, condition) for rule in puzzle.rules for condition in rule.conditions(puzzle.size)
        ]
        self._beginnings = [_beginnings(condition) for _, condition in self.all]
        self._remembered: dict[tuple[int, ...], Deduced] = {}
        self._watching: dict[int, list[int]] = {}
        for index, (_, condition) in enumerate(self.all):
            # A condition on no cells is looked at with the first cell.
            for cell in condition.cells or (0,):
                self._watching.setdefault(cell, []).append(index)

    def supported(self, index: int, masks: list[int]) -> Deduced:
        """What one condition deduces by itself, without changing the masks."""
        condition = self.all[index][1]
        key = (index, *[masks[cell] for cell in condition.cells])
        self._budget.spend(5 + len(key) // 2)
        if key not in self._remembered:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = _deduce(condition, self._beginnings[index], masks, self._budget)
        deduced = self._remembered[key]
        return None if deduced is None else dict(deduced)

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
