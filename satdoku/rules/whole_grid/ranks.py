"""The rows and columns, read from both ends as numbers, and ranked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, at_least
from satdoku.rules.fields import Flag, Number, one_of

SIDES = ("left", "right", "top", "bottom")


def readings(geometry: Geometry) -> dict[tuple[str, int], Group]:
    """The cells that are seen from each side of each line, which counts from 1."""
    found = {}
    for line in range(geometry.rows):
        row, column = geometry.row(line), geometry.column(line)
        for side, cells in zip(SIDES, (row, row[::-1], column, column[::-1]), strict=True):
            found[side, line + 1] = cells
    return found


def _shape_faults(geometry: Geometry) -> Iterator[str]:
    if geometry.rows != geometry.columns or geometry.holes:
        yield "ranks need a square grid without holes"


@dataclass(frozen=True)
class FullRank(Clue):
    """Of all the rows and columns, read from both ends, one less than the rank are smaller."""

    name = "full-rank"
    side: Annotated[str, one_of(*SIDES)]
    line: Number
    rank: Number
    may_tie: Flag = False

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        lines = readings(geometry)

        def accepts(grid: Sequence[int]) -> bool:
            numbers = {place: [grid[cell] for cell in cells] for place, cells in lines.items()}
            own = numbers.pop((self.side, self.line))
            smaller = sum(number < own for number in numbers.values())
            return smaller + 1 == self.rank and (self.may_tie or own not in numbers.values())

        yield Condition(tuple(geometry.grid_cells), accepts)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from _shape_faults(geometry)
        if not 1 <= self.line <= geometry.rows:
            yield f"that line is outside the {geometry} grid"
        yield from at_least(1, "rank", self.rank)

    def describe(self) -> str:
        where = {"top": "above column", "bottom": "below column"}.get(self.side)
        return f"the rank of {self.rank} {where or f'{self.side} of row'} {self.line}"


@dataclass(frozen=True)
class NoRankTies(Clue):
    """No two of the rows and columns, read from either end, are the same number."""

    name = "no-rank-ties"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        length = geometry.rows

        def differ(digits: Sequence[int]) -> bool:
            return digits[:length] != digits[length:]

        for one, other in combinations(readings(geometry).values(), 2):
            yield Condition(one + other, differ)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        return _shape_faults(geometry)

    def describe(self) -> str:
        return "the ban on tied ranks"
