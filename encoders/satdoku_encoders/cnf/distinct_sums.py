"""Sums that make use of which cells are known to differ."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from weakref import proxy

from satdoku_encoders.clauses.facts import ClauseBuilder
from satdoku_encoders.cnf.totalizer import ZERO, Amount, amount_of_choice, sum_of


class CellTotals:
    """The totals of cells as amounts, each built once.

    `groups` are sets of cells whose digits differ. What is built from them holds only while the
    rules behind them do, so an encoding that lets rules be dropped must pass none.
    """

    def __init__(self, builder: ClauseBuilder, groups: Iterable[Sequence[int]] = ()) -> None:
        # The builder holds this, and a cycle would keep the formula in memory after its use.
        self._builder: ClauseBuilder = proxy(builder)
        self._known: dict[frozenset[int], Amount] = {}
        self._groups = list(groups)

    @cached_property
    def _groups_of(self) -> dict[int, list[frozenset[int]]]:
        found: dict[int, list[frozenset[int]]] = {}
        for group in map(frozenset, self._groups):
            for cell in group:
                found.setdefault(cell, []).append(group)
        return found

    def differ(self, cells: Sequence[int]) -> bool:
        return bool(cells) and any(g.issuperset(cells) for g in self._groups_of.get(cells[0], ()))

    def split(self, cells: Sequence[int]) -> list[list[int]]:
        """Few parts, each within one group, in the order of their first cells."""
        left, parts = set(cells), []
        while left:
            shares = (left & group for cell in left for group in self._groups_of.get(cell, ()))
            part = max(shares, key=len, default={min(left)})
            parts.append([cell for cell in cells if cell in part])
            left -= part
        return sorted(parts, key=lambda part: cells.index(part[0]))

    def of(self, cells: Sequence[int]) -> Amount:
        """The total of one cell, or of cells within one group."""
        key = frozenset(cells)
        if key not in self._known:
            self._known[key] = self._build(cells)
            if legend := self._builder.legend:
                geometry = self._builder.geometry
                # Totals are of digits, which count from 1 whatever the values do.
                shifts = {geometry.name(cell): -geometry.value_for(0, cell) for cell in cells}
                terms = (f"{name}{shift:+}" if shift else name for name, shift in shifts.items())
                self._known[key] = self._known[key].named(legend, "+".join(terms))
        return self._known[key]

    def _build(self, cells: Sequence[int]) -> Amount:
        builder, every_digit = self._builder, self._builder.geometry.digits
        if len(cells) < 2:
            return amount_of_choice(builder, builder.choices(cells[0])) if cells else ZERO
        houses = (g for g in filter(builder.is_house, self._groups_of[cells[0]]) if g >= {*cells})
        if 2 * len(cells) > len(every_digit) and (house := next(houses, None)):
            rest = self.of(sorted(house.difference(cells))).times(-1)
            return Amount([sum(every_digit) + value for value in rest.values], rest.steps)
        digits = sorted({digit for cell in cells for digit in builder.choices(cell)})
        bounds = sum(digits[: len(cells)]), sum(digits[-len(cells) :])
        return sum_of(builder, [self.of([cell]) for cell in cells], bounds)
