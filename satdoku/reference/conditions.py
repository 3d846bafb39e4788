"""Narrowing candidates by the rules' plain tests."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from math import prod

from satdoku.model.geometry import digits_of, mask_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.budget import Budget
from satdoku.reference.prefixes import PrefixGraph
from satdoku.reference.propagators import PairSupports, accepted_sets, fitting_sets, reaching_total
from satdoku.rules.base import Condition, Rule, digit_conditions

_MOST_FILLINGS = 1000
_MOST_STEPS = 50_000
# The budget's units for a step of a costly condition.
_UNITS_A_STEP = 6
# Search meets the same candidates again and again. The memory is emptied when it is this full.
_MOST_REMEMBERED = 200_000
# Heavier sums have too many totals to keep as the bits of an integer.
_HEAVIEST = 2000

# The new mask of each cell that narrows. None on a contradiction.
Deduced = dict[int, int] | None
# Cells, each with digits that it cannot hold. None on a contradiction.
_Bans = list[tuple[int, int]] | None


def _charged(condition: Condition, budget: Budget) -> Condition:
    def accepts(digits: Sequence[int]) -> bool:
        budget.spend(_UNITS_A_STEP * condition.cost)
        return condition.accepts(digits)

    return condition._replace(accepts=accepts) if condition.cost else condition


def _by_trying_all(condition: Condition, masks: list[int], budget: Budget) -> Deduced:
    cells = list(dict.fromkeys(condition.cells))
    fillings = prod(masks[cell].bit_count() for cell in cells)
    budget.spend(len(cells))
    if fillings > _MOST_FILLINGS or (fillings - 1) * condition.cost > _MOST_STEPS:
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
    seen = [mask_of(set(column)) for column in zip(*accepted, strict=True)]
    return _narrowed(cells, seen, masks)


def _light_total(condition: Condition) -> tuple[Sequence[int], int] | None:
    linear = condition.linear
    return linear if linear and sum(map(abs, linear[0])) <= _HEAVIEST else None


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


class Narrower:
    """Every condition of a puzzle, with the rule that it belongs to."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._rules = puzzle.rules
        self._geometry = geometry = puzzle.geometry
        self._budget = budget
        self.all: list[tuple[Rule, Condition]] = [
            (clue, _charged(condition, budget))
            for rule in puzzle.rules
            for clue in rule.single_clues(geometry)
            for condition in digit_conditions(clue, geometry)
        ]
        self._graphs = [
            PrefixGraph(len(each.cells), each.accepts, each.gist) if each.gist else None
            for _, each in self.all
        ]
        self._pairs: dict[object, PairSupports] = {}
        self._sets: dict[int, list[int] | None] = {}
        self._remembered: dict[tuple[int, ...], _Bans] = {}
        self._watching: dict[int, list[int]] = {}
        for index, (_, condition) in enumerate(self.all):
            # A condition on no cells is looked at with the first cell.
            for cell in condition.cells or (0,):
                self._watching.setdefault(cell, []).append(index)

    def supported(self, index: int, masks: list[int]) -> Deduced:
        """What one condition deduces by itself. Always exact once its cells are all filled."""
        condition, graph = self.all[index][1], self._graphs[index]
        if graph is None or not condition.cells:
            return _by_trying_all(condition, masks, self._budget)
        seen = graph.supported([masks[cell] for cell in condition.cells], self._budget)
        return _narrowed(condition.cells, seen, masks)

    def narrow(self, masks: list[int], changed: Iterable[int]) -> set[int] | None:
        """Apply the conditions on the changed cells once: the cells narrowed, or None."""
        narrowed: set[int] = set()
        if not self.all:
            return narrowed
        for index in sorted({index for cell in changed for index in self._watching.get(cell, ())}):
            key = (index, *[masks[cell] for cell in self.all[index][1].cells])
            if key not in self._remembered:
                if len(self._remembered) >= _MOST_REMEMBERED:
                    self._remembered.clear()
                self._remembered[key] = self.bans(index, masks)
            bans = self._remembered[key]
            self._budget.spend(5 + (len(key) + len(bans or ())) // 2)
            if bans is None:
                return None
            for cell, banned in bans:
                if masks[cell] & banned:
                    masks[cell] &= ~banned
                    if not masks[cell]:
                        return None
                    narrowed.add(cell)
        return narrowed

    def bans(self, index: int, masks: list[int]) -> _Bans:
        """They follow from the masks of the condition's own cells, so they can be remembered."""
        condition, budget = self.all[index][1], self._budget
        cells = condition.cells
        own = [masks[cell] for cell in cells]
        budget.spend(15 + 3 * len(cells))
        needed = 0
        if all(not mask & mask - 1 for mask in own):
            # The last word is the plain test's, whatever the hints say.
            return [] if condition.accepts([mask.bit_length() for mask in own]) else None
        if condition.any_order and (sets := self._sets_of(index)) is not None:
            seen, needed = fitting_sets(sets, own, budget)
            deduced = _narrowed(cells, seen, masks)
        elif not condition.any_order and (linear := _light_total(condition)):
            deduced = _narrowed(cells, reaching_total(*linear, own, budget), masks)
        elif len(set(cells)) == len(cells) == 2:
            fresh = PairSupports(condition.accepts, self._geometry.digits)
            pair = self._pairs.setdefault(id(condition.accepts), fresh)
            deduced = _narrowed(cells, pair.supported(own, budget), masks)
        else:
            deduced = self.supported(index, masks)
        if deduced is None:
            return None
        bans = [(cell, ~mask) for cell, mask in deduced.items()]
        for digit in digits_of(needed):
            # The digit is in one of these cells, so not in any cell that sees them all.
            bit = 1 << digit - 1
            places = [cell for cell in cells if deduced.get(cell, masks[cell]) & bit]
            budget.spend(5 + 4 * len(cells))
            if len(places) > 1:
                common = set.intersection(*map(self._peers.__getitem__, places))
                bans += [(cell, bit) for cell in common]
        return bans

    def _sets_of(self, index: int) -> list[int] | None:
        if index not in self._sets:
            self._sets[index] = accepted_sets(self.all[index][1], self._geometry, self._budget)
        return self._sets[index]

    @cached_property
    def _peers(self) -> list[set[int]]:
        peers: list[set[int]] = [set() for _ in self._geometry.cells]
        for group in (group for rule in self._rules for group in rule.groups(self._geometry)):
            self._budget.spend(len(group) ** 2 // 4)
            for cell in group:
                peers[cell].update(group)
        return [others - {cell} for cell, others in enumerate(peers)]
