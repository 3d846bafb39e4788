"""Sequence lines, product cages, and X-sums along a diagonal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.cages import Cage
from satdoku.rules.clue import CellClue, Clue, at_least
from satdoku.rules.fields import Cell, Flag, Number, one_of
from satdoku.rules.lines import Line
from satdoku.rules.sums import DIRECTIONS, LittleKiller


@dataclass(frozen=True)
class SequenceLine(Line):
    """Every step along the line changes the digit by the same amount, which may be 0."""

    name = "sequence-line"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        def last_two(digits: Sequence[int]) -> tuple[int, ...] | None:
            return tuple(digits[-2:]) if _evenly_spaced(digits) else None

        yield Condition(self.at(geometry), _evenly_spaced, last_two)

    def noun(self) -> str:
        return "sequence line"


def _evenly_spaced(digits: Sequence[int]) -> bool:
    return len({after - before for before, after in pairwise(digits)}) <= 1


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


@dataclass(frozen=True)
class DiagonalXSum(Clue):
    """The first X digits of a diagonal from the edge add up to the total, X being the first."""

    name = "diagonal-x-sum"
    start: Cell
    direction: Annotated[str, one_of(*DIRECTIONS)]
    total: Number

    @property
    def _diagonal(self) -> LittleKiller:
        return LittleKiller(self.start, self.direction, 1)

    def at(self, geometry: Geometry) -> Group:
        return self._diagonal.at(geometry)

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        def so_far(digits: Sequence[int]) -> tuple[int, int]:
            return max(digits[0], len(digits)), sum(digits[: digits[0]])

        yield Condition(self.at(geometry), lambda d: so_far(d) == (len(d), self.total), so_far)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from self._diagonal.faults(geometry)
        yield from at_least(0, "total", self.total)

    def describe(self) -> str:
        return f"the X-sum of {self.total} going {self.direction} from {self.start}"
