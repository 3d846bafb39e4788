"""What a clue, or a total that follows from clues, rules out in its cells and around them."""

from collections.abc import Callable, Iterable, Sequence
from math import inf, prod
from operator import itemgetter

from satdoku.explain.candidates import CandidateGrid
from satdoku.explain.techniques.tables import FillingTable, tabulate
from satdoku.rules.base import Condition, Rule

# Cells, each with a mask of digits that it cannot hold. None on a contradiction.
Bans = Sequence[tuple[int, int]] | None
Masks = tuple[int, ...]

_MOST_REMEMBERED = 20_000
# A table that is too large, or not yet possible, is built again once its cells narrow this much.
_NARROWER = 16
_SMALL_TABLE = 4_000


def reader(cells: Sequence[int]) -> Callable[[Sequence[int]], Masks]:
    """Picks these cells' masks out of a grid's."""
    return itemgetter(*cells) if len(cells) > 1 else lambda masks: tuple(masks[c] for c in cells)


class Restriction:
    """It must be asked only about candidates that the grid still has."""

    def __init__(self, grid: CandidateGrid, cells: Sequence[int], rules: Sequence[Rule]) -> None:
        self.grid, self.cells, self.rules = grid, cells, rules
        self.read = reader(cells)
        self._known: dict[Masks, Bans] = {}

    def bans(self, own: Masks) -> Bans:
        """They follow from the masks of its own cells alone."""
        if own not in self._known:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._known[own] = self._work_out(own) if all(own) else None
        return self._known[own]

    def _work_out(self, own: Masks) -> Bans:
        raise NotImplementedError

    def widen(self) -> bool:
        """Whether it can be asked, now that the grid has got candidates back."""
        self._known.clear()
        return True

    def holders(self, own: Masks, bit: int) -> list[int]:
        """Its cells that can still hold this digit."""
        barred = {cell for cell, mask in self.bans(own) or () if mask & bit}
        pairs = zip(self.cells, own, strict=True)
        return [cell for cell, mask in pairs if mask & bit and cell not in barred]

    def digit_sets(self, own: Masks) -> Iterable[int]:
        """The masks of the sets that its cells can hold, if they all differ and that is known."""
        return ()


class Propagated(Restriction):
    """One condition of a clue that has too many fillings to list."""

    def __init__(self, grid: CandidateGrid, index: int) -> None:
        rule, condition = grid.conditions.all[index]
        super().__init__(grid, list(dict.fromkeys(condition.cells)), [rule])
        self._index = index

    def _work_out(self, own: Masks) -> Bans:
        masks = self.grid.masks.copy()
        for cell, mask in zip(self.cells, own, strict=True):
            masks[cell] = mask
        bans = self.grid.conditions.bans(self._index, masks)
        return bans and [(cell, masks[cell] & mask) for cell, mask in bans if masks[cell] & mask]


class Tabulated(Restriction):
    """Conditions taken together, and with the houses that their cells share."""

    def __init__(
        self, grid: CandidateGrid, conditions: Sequence[Condition], rules: Sequence[Rule]
    ) -> None:
        # The longest goes first, since a gist needs its cells in their own order.
        self._conditions = sorted(conditions, key=lambda each: -len(each.cells))
        cells = dict.fromkeys(cell for each in self._conditions for cell in each.cells)
        super().__init__(grid, list(cells), rules)
        self.table: FillingTable | None = None
        self._tried_at: float = inf
        # The candidates that the table covers, and some with which it would be too large.
        self._basis: Masks = ()
        self._too_wide: set[Masks] = set()
        # For each set of two or more places, the other cells that see just those.
        self._onlookers: dict[tuple[int, ...], list[int]] = {}

    def prepare(self) -> bool:
        """Whether it has a table. Only then can it be asked."""
        if self.table is not None and self.table.size <= _SMALL_TABLE:
            return True
        own = self.read(self.grid.masks)
        if (ways := prod(map(int.bit_count, own))) * _NARROWER <= self._tried_at:
            self._tried_at = ways
            if table := tabulate(self.cells, self._conditions, own, self.grid.seen_from):
                self.table, self._basis = table, own
                self._find_onlookers()
        return self.table is not None

    def widen(self) -> bool:
        own = self.read(self.grid.masks)
        if any(mask & ~covered for mask, covered in zip(own, self._basis, strict=True)):
            if own in self._too_wide:
                return False
            if not (table := tabulate(self.cells, self._conditions, own, self.grid.seen_from)):
                self._too_wide.add(own)
                return False
            self.table, self._basis = table, own
        return super().widen()

    def _find_onlookers(self) -> None:
        grid = self.grid
        seen: dict[int, list[int]] = {}
        for place, cell in enumerate(self.cells):
            if not grid.digits[cell]:
                for other in grid.peers(cell).difference(self.cells):
                    seen.setdefault(other, []).append(place)
        self._onlookers = {}
        for other, places in sorted(seen.items()):
            if len(places) > 1:
                self._onlookers.setdefault(tuple(places), []).append(other)

    def _work_out(self, own: Masks) -> Bans:
        table, masks = self.table, self.grid.masks
        assert table is not None
        if not (fillings := table.left(own)):
            return None
        bans, once, twice = [], 0, 0
        for cell, mask, having in zip(self.cells, own, table.having, strict=True):
            if mask & mask - 1:
                kept = sum([bit for bit, rows in having.items() if bit & mask and rows & fillings])
                if kept != mask:
                    bans.append((cell, mask ^ kept))
                if kept & kept - 1:
                    twice |= once & kept
                    once |= kept
        everywhere = range(len(own))
        while twice and self._onlookers:
            twice ^= (bit := twice & -twice)
            if not fillings & table.lacking(everywhere, bit):
                for places, others in self._onlookers.items():
                    if not fillings & table.lacking(places, bit):
                        bans += [(other, bit) for other in others if masks[other] & bit]
        return bans

    def digit_sets(self, own: Masks) -> Iterable[int]:
        cells = set(self.cells)
        all_differ = all(cells - self.grid.seen_from(cell) == {cell} for cell in cells)
        return self.table.digit_sets(self.table.left(own)) if self.table and all_differ else ()
