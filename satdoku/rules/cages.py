"""Cages: the total, the product or another property of the digits in an outline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import CellClue, DistinctClue, at_least, least_total, on_digit_set
from satdoku.rules.fields import Flag, Number, OptionalNumber, one_of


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

        yield on_digit_set(self.at(geometry), lambda d: sum(d) == total, within_reach)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(least_total(geometry), "total", self.total)

    def describe(self) -> str:
        total = "" if self.total is None else f" of {self.total}"
        return f"the cage{total} at {self.first}"


@dataclass(frozen=True)
class SpecialCage(DistinctClue):
    """A lunchbox, a Rellik cage, an equality cage, or a cage whose total has a digital root."""

    name = "special-cage"
    kind: Annotated[str, one_of("lunchbox", "rellik", "equality", "digital-root")]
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
