"""Sums that make use of which cells are known to differ."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from weakref import proxy

from satdoku_encoders.clauses.facts import ClauseBuilder
from satdoku_encoders.cnf.totalizer import ZERO, Amount, amount_of_choice, sum_of
from satdoku_encoders.primitives import Linear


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
        self._bounds: dict[frozenset[int], tuple[int, int]] = {}

    @cached_property
    def _groups_of(self) -> dict[int, list[frozenset[int]]]:
        found: dict[int, list[frozenset[int]]] = {}
        for group in map(frozenset, self._groups):
            for cell in group:
                found.setdefault(cell, []).append(group)
        return found

    def differ(self, cells: Sequence[int]) -> bool:
        return bool(cells) and any(g.issuperset(cells) for g in self._groups_of.get(cells[0], ()))

    def house_of(self, cells: Sequence[int]) -> frozenset[int] | None:
        groups = self._groups_of.get(cells[0], ()) if cells else ()
        return next((g for g in groups if self._builder.is_house(g) and g.issuperset(cells)), None)

    def parts(self, linear: Linear) -> list[tuple[list[int], int]]:
        """Its cells in parts, each of different digits and of one weight."""
        by_weight: dict[int, list[int]] = {}
        for cell, weight in linear.terms().items():
            by_weight.setdefault(weight, []).append(cell)
        return [(part, weight) for weight, cells in by_weight.items() for part in self.split(cells)]

    def narrow(self, domains: list[int], linear: Linear) -> None:
        """Hold each part of a sum, and its cells, to what the other parts leave room for."""
        top, parts = self._builder.geometry.digit_count, self.parts(linear)

        def extremes(count: int) -> tuple[int, int]:
            return count * (count + 1) // 2, count * (2 * top + 1 - count) // 2

        spans = [sorted(weight * end for end in extremes(len(part))) for part, weight in parts]
        surplus = linear.total - sum(least for least, _ in spans)
        shortfall = sum(most for _, most in spans) - linear.total
        for part, weight in parts:
            rise, fall = (surplus, shortfall) if weight > 0 else (shortfall, surplus)
            (least, most), rest = extremes(len(part)), extremes(len(part) - 1)
            low, high = most - fall // abs(weight), least + rise // abs(weight)
            self._bounds[frozenset(part)] = low, high
            digits = range(max(low - rest[1], 1), min(high - rest[0], top) + 1)
            allowed = sum([1 << digit - 1 for digit in digits])
            for cell in part:
                domains[cell] &= allowed

    def split(self, cells: Sequence[int]) -> list[list[int]]:
        """Few parts, each within one group, in the order of their first cells."""
        if len(cells) == 1 or self.differ(cells):
            return [list(cells)]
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
        if 2 * len(cells) > len(every_digit) and (house := self.house_of(cells)):
            rest = self.of(sorted(house.difference(cells))).times(-1)
            return Amount([sum(every_digit) + value for value in rest.values], rest.steps)
        digits = sorted({digit for cell in cells for digit in builder.choices(cell)})
        bounds = sum(digits[: len(cells)]), sum(digits[-len(cells) :])
        low, high = self._bounds.get(frozenset(cells), bounds)
        bounds = max(low, bounds[0]), min(high, bounds[1])
        return sum_of(builder, [self.of([cell]) for cell in cells], bounds)
