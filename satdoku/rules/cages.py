"""Cages: the total, the product or another property of the digits in an outline."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Group, Rule
from satdoku.rules.clue import (
    MOST_NUMBERS,
    CellClue,
    DistinctClue,
    at_least,
    least_total,
    on_digit_set,
    runs,
)
from satdoku.rules.fields import Flag, Number, OptionalNumber, one_of

_SPECIAL_CAGES = {
    "lunchbox": "its number is the total between its least and its greatest digit",
    "rellik": "no digits of it add up to its number",
    "equality": "it has as many odd digits as even, as many low as high, and no middle one",
    "digital-root": "its number is the digital root of its total",
}


@dataclass(frozen=True)
class Cage(DistinctClue):
    """No digit repeats in the cage, and its digits add up to the total, if it has one."""

    name = "cage"
    total: OptionalNumber = None

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        if (total := self.total) is None:
            return
        lowest, highest = geometry.values[0], geometry.values[-1]

        def within_reach(digits: Sequence[int]) -> bool:
            left = len(self.cells) - len(digits)
            steps = left * (left - 1) // 2
            return left * lowest + steps <= total - sum(digits) <= left * highest - steps

        condition = on_digit_set(self.at(geometry), lambda d: sum(d) == total, within_reach)
        yield condition._replace(linear=([1] * len(self.cells), total))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(least_total(geometry), "total", self.total)

    def describe(self) -> str:
        total = "" if self.total is None else f" of {self.total}"
        return f"the cage{total} at {self.first}"

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        # A pair inside a cage splits it.
        cages = {name: rule for rule in rules if isinstance(rule, Cage) for name in rule.cells}
        for one, other in runs(2, geometry):
            if cages.get(one) is cages.get(other):
                yield {"cells": (one, other), "total": 1}

    def spot(self, geometry: Geometry) -> Hashable:
        return frozenset(self.cells)


@dataclass(frozen=True)
class SpecialCage(DistinctClue):
    """A lunchbox, a Rellik cage, an equality cage, or a cage whose total has a digital root."""

    name = "special-cage"
    kind: Annotated[str, one_of(*_SPECIAL_CAGES)]
    value: OptionalNumber = None

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells = self.at(geometry)
        if self.kind == "lunchbox":
            yield Condition(cells, self._lunchbox_holds, _lunchbox_gist)
        elif self.kind == "rellik":
            yield on_digit_set(cells, self._avoids_value, self._avoids_value)
        elif self.kind == "equality":
            yield on_digit_set(cells, lambda digits: _balanced(digits, geometry.values))
        else:
            yield on_digit_set(cells, lambda digits: _digital_root(sum(digits)) == self.value)

    def _lunchbox_holds(self, digits: Sequence[int]) -> bool:
        start, end = sorted((digits.index(min(digits)), digits.index(max(digits))))
        return len(set(digits)) == len(digits) and sum(digits[start + 1 : end]) == self.value

    def _avoids_value(self, digits: Sequence[int]) -> bool:
        totals = {0}
        for digit in digits:
            totals |= {total + digit for total in totals}
        return self.value not in totals

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        if (self.kind == "equality") != (self.value is None):
            yield "it takes no value" if self.kind == "equality" else "it needs a value"
        yield from at_least(0 if self.kind == "lunchbox" else 1, "value", self.value)
        if self.kind == "digital-root" and self.value not in range(1, 10):
            yield "a digital root lies in 1-9"
        if self.kind == "lunchbox" and len(self.cells) < 2:
            yield "it needs 2 or more cells"

    def describe(self) -> str:
        noun = "lunchbox" if self.kind == "lunchbox" else f"{self.kind} cage"
        value = "" if self.value is None else f" of {self.value}"
        return f"the {noun}{value} at {self.first}"

    def meaning(self, geometry: Geometry) -> str:
        return f"No digit repeats in the cage, and {_SPECIAL_CAGES[self.kind]}."


def _lunchbox_gist(digits: Sequence[int]) -> tuple[frozenset[int], int, int] | None:
    if len(set(digits)) < len(digits):
        return None
    lowest, highest = digits.index(min(digits)), digits.index(max(digits))
    return frozenset(digits), sum(digits[lowest:]), sum(digits[highest:])


def _digital_root(total: int) -> int:
    return total and (total - 1) % 9 + 1


def _balanced(digits: Sequence[int], values: range) -> bool:
    ends = values[0] + values[-1]
    odd = sum(digit % 2 for digit in digits)
    low = sum(2 * digit < ends for digit in digits)
    high = sum(2 * digit > ends for digit in digits)
    return 2 * odd == 2 * low == 2 * high == len(digits)


@dataclass(frozen=True)
class ProductCage(CellClue):
    """The digits multiply to the product. They differ, unless `repeats` is set."""

    name = "product-cage"
    product: Number
    repeats: Flag = False

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        return () if self.repeats else (self.at(geometry),)

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        def so_far(digits: Sequence[int]) -> int | None:
            reached = prod(digits)
            if self.product == 0:
                return min(reached, 1)
            return reached if reached and self.product % reached == 0 else None

        yield Condition(self.at(geometry), lambda d: prod(d) == self.product, so_far)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        if not self.repeats:
            yield from Cage(self.cells).faults(geometry)
        yield from at_least(0, "product", self.product)

    def describe(self) -> str:
        return f"the product cage of {self.product} at {self.first}"

    def meaning(self, geometry: Geometry) -> str:
        how = "may repeat" if self.repeats else "differ"
        return f"The digits of the cage {how}, and multiply to its number."

    def numbers(self, geometry: Geometry) -> Sequence[int]:
        values, length = geometry.values, len(self.cells)
        if comb(len(values) + length - 1, length) >= MOST_NUMBERS:
            return range(MOST_NUMBERS)
        return sorted(set(map(prod, combinations_with_replacement(values, length))))
