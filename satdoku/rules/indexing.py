"""Rules in which a digit points at a cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import CellClue, Clue, repeats
from satdoku.rules.fields import Cell, Cells, one_of


@dataclass(frozen=True)
class Indexer(Clue):
    """The digit says in which column, row or place of its region the cell's own number stands."""

    name = "indexer"
    cell: Cell
    kind: Annotated[str, one_of("column", "row", "region")]
    region: Cells = ()

    def house(self, geometry: Geometry) -> Group:
        """The cells that the digits from 1 point at. The indexer is one of them."""
        row, column = geometry.position(geometry.parse(self.cell))
        if self.kind == "column":
            return geometry.row(row)
        if self.kind == "row":
            return geometry.column(column)
        return geometry.parse_all(self.region)

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cell, house = geometry.parse(self.cell), self.house(geometry)
        if geometry.values[0] < 1 or geometry.values[-1] > len(house):
            yield Condition((cell,), lambda digits: 1 <= digits[0] <= len(house))
        for place, target in enumerate(house, 1):
            yield _points_at(cell, place, target, house.index(cell) + 1)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        length = geometry.side if geometry.is_plain else len(self.region) or geometry.digit_count
        if self.kind != "region" and self.region:
            yield "it takes no region"
        if self.kind == "region" and (len(self.region) != length or self.cell not in self.region):
            yield f"it needs a region of {length} cells, itself among them"
        yield from repeats(self.region)
        whole = {"column": geometry.columns, "row": geometry.rows}.get(self.kind, length)
        if len(self.house(geometry)) < whole:
            yield "its line has a hole"

    def describe(self) -> str:
        return f"the {self.kind} indexer at {self.cell}"

    def at(self, geometry: Geometry) -> Group:
        return (geometry.parse(self.cell),)

    def meaning(self, geometry: Geometry) -> str:
        place = "place" if self.kind == "region" else self.kind
        house = {"column": "row", "row": "column"}.get(self.kind, "region")
        return f"A digit X in {place} Y puts Y in {place} X of its {house}."


def _points_at(cell: int, place: int, target: int, digit: int) -> Condition:
    return Condition((cell, target), lambda d: d[0] != place or d[1] == digit)


@dataclass(frozen=True)
class ValueIndexer(CellClue):
    """The second cell says which of the cells after it holds the first cell's digit."""

    name = "value-indexer"
    fewest_cells = 3
    may_revisit = True

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        value, pointer, *targets = self.at(geometry)
        yield Condition((pointer,), lambda digits: 1 <= digits[0] <= len(targets))
        for place, target in enumerate(targets, 1):
            yield _copies(pointer, place, target, value)

    def describe(self) -> str:
        return f"the value indexer from {self.first}"


def _copies(pointer: int, place: int, target: int, value: int) -> Condition:
    return Condition((pointer, target, value), lambda d: d[0] != place or d[1] == d[2])
