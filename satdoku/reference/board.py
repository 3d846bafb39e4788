"""Candidate sets, narrowed by naked and hidden singles."""

from collections.abc import Iterable

from satdoku.model.puzzle import Puzzle
from satdoku.reference.budget import Budget
from satdoku.reference.conditions import Narrower
from satdoku.rules.base import Group


class Board:
    """The fixed structure of a puzzle. Its state is a list with a candidate mask for each cell."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        geometry = puzzle.geometry
        self.digit_count, self.every_digit = geometry.digit_count, geometry.full_mask
        self.budget = budget
        self.groups = [group for rule in puzzle.rules for group in rule.groups(geometry)]
        # Only a group with a cell for each digit must hold every digit.
        self.houses = [group for group in self.groups if len(group) == self.digit_count]
        self.groups_of: list[list[int]] = [[] for _ in geometry.cells]
        for index, group in enumerate(self.groups):
            for cell in group:
                self.groups_of[cell].append(index)
        self.conditions = Narrower(puzzle, budget)

    def propagate(self, masks: list[int], changed: Iterable[int]) -> bool:
        """Narrow the masks until nothing more follows. False on a contradiction."""
        changed = set(changed)
        while changed:
            if not self.find_singles(masks, changed):
                return False
            narrowed = self.conditions.narrow(masks, changed)
            if narrowed is None:
                return False
            changed = narrowed
        return True

    def digits_with_two_places(self, masks: list[int], house: Group) -> int:
        self.budget.spend(len(house))
        once = twice = thrice = 0
        for cell in house:
            thrice |= twice & masks[cell]
            twice |= once & masks[cell]
            once |= masks[cell]
        return twice & ~thrice

    def find_singles(self, masks: list[int], changed: set[int], hidden_too: bool = True) -> bool:
        """Adds every cell that it narrows to `changed`. False on a contradiction."""
        groups_of = self.groups_of
        pending = {index for cell in changed for index in groups_of[cell]}
        while pending:
            sweep, pending = pending, set()
            self.budget.spend(len(sweep) * self.digit_count)
            for index in sweep:
                pending.discard(index)
                narrowed = self._narrow_group(masks, self.groups[index], hidden_too)
                if narrowed is None:
                    return False
                changed.update(narrowed)
                for cell in narrowed:
                    pending.update(groups_of[cell])
        return True

    def _narrow_group(self, masks: list[int], group: Group, hidden_too: bool) -> list[int] | None:
        placed = once = twice = 0
        unplaced = []
        for cell in group:
            mask = masks[cell]
            if mask & mask - 1:
                twice |= once & mask
                once |= mask
                unplaced.append(cell)
            elif placed & mask:
                return None
            else:
                placed |= mask
        hidden = 0
        if hidden_too and len(group) == self.digit_count:
            if once | placed != self.every_digit:
                return None
            hidden = once & ~twice & ~placed
        if not (once & placed or hidden):
            return []
        narrowed = []
        for cell in unplaced:
            mask = masks[cell]
            if only_here := mask & hidden:
                if only_here & only_here - 1:
                    return None
                masks[cell] = only_here
                narrowed.append(cell)
            elif mask & placed:
                if not mask & ~placed:
                    return None
                masks[cell] = mask & ~placed
                narrowed.append(cell)
        return narrowed
