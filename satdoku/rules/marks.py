"""Marks in a cell or on an edge, and rules about all neighbours."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition
from satdoku.rules.clue import CellClue, Clue, at_least, on_pairs
from satdoku.rules.fields import Cell, CellLists, Cells, Numbers, OptionalNumber, one_of
from satdoku.rules.layouts import steps_apart

_MEETS: dict[str, Callable[[int, int, int], bool]] = {
    "difference": lambda one, other, value: abs(one - other) == value,
    "ratio": lambda one, other, value: max(one, other) == value * min(one, other),
    "sum": lambda one, other, value: one + other == value,
}
_USUAL_VALUES = {"difference": 1, "ratio": 2}
_USUAL_NAMES = {
    ("difference", 1): "white dot",
    ("ratio", 2): "black dot",
    ("sum", 5): "V",
    ("sum", 10): "X",
    ("greater", None): "greater-than sign",
}


@dataclass(frozen=True)
class Parity(Clue):
    """The cell holds an odd digit, or an even one."""

    name = "parity"
    cell: Cell
    kind: Annotated[str, one_of("odd", "even")]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        odd = self.kind == "odd"
        yield Condition((geometry.parse(self.cell),), lambda digits: digits[0] % 2 == odd)

    def describe(self) -> str:
        return f"the {self.kind} mark at {self.cell}"


@dataclass(frozen=True)
class Dot(CellClue):
    """Two cells have this difference, ratio or sum, or the first is the greater."""

    name = "dot"
    kind: Annotated[str, one_of(*_MEETS, "greater")]
    value: OptionalNumber = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.value is None:
            object.__setattr__(self, "value", _USUAL_VALUES.get(self.kind))

    def conditions(self, geometry: Geometry) -> list[Condition]:
        first, second = self.at(geometry)
        return on_pairs([(first, second)], self._meets)

    def _meets(self, one: int, other: int) -> bool:
        return one > other if self.value is None else _MEETS[self.kind](one, other, self.value)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if len(self.cells) != 2:
            yield "it needs exactly two cells"
        yield from super().faults(geometry)
        if (self.kind == "greater") != (self.value is None):
            yield "it takes no value" if self.kind == "greater" else "it needs a value"
        yield from at_least(1, "value", self.value)

    def describe(self) -> str:
        plain = self.kind if self.value is None else f"{self.kind} of {self.value}"
        what = _USUAL_NAMES.get((self.kind, self.value), plain)
        return f"the {what} between {' and '.join(self.cells[:2]) or 'no cells'}"


@dataclass(frozen=True)
class NoDots(Clue):
    """No orthogonal neighbours, but for the exempt pairs, have such a difference, ratio or sum."""

    name = "no-dots"
    kind: Annotated[str, one_of(*_MEETS)]
    values: Numbers
    exempt: CellLists = ()

    def pairs(self, geometry: Geometry) -> list[tuple[int, int]]:
        exempt = {tuple(sorted(geometry.parse_all(pair))) for pair in self.exempt}
        return [(a, b) for a, b in steps_apart(1, geometry) if (a, b) not in exempt]

    def conditions(self, geometry: Geometry) -> list[Condition]:
        pairs, meets = self.pairs(geometry), _MEETS[self.kind]
        return on_pairs(pairs, lambda a, b: not any(meets(a, b, value) for value in self.values))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not self.values:
            yield "it needs a value"
        yield from at_least(1, "value", min(self.values))
        for pair in self.exempt:
            cells = geometry.parse_all(pair)
            if len(cells) != 2 or cells[1] not in geometry.neighbours(cells[0]):
                yield f"the exempt cells {' '.join(pair)} are not two neighbours"

    def describe(self) -> str:
        neighbours = "unmarked neighbours" if self.exempt else "neighbours"
        values = " or ".join(map(str, self.values))
        return f"the rule against {neighbours} with a {self.kind} of {values}"


@dataclass(frozen=True)
class Extreme(Clue):
    """The cell is below (minimum) or above (maximum) its orthogonal neighbours."""

    name = "extreme"
    cell: Cell
    kind: Annotated[str, one_of("minimum", "maximum")]
    exempt: Cells = ()

    def neighbours(self, geometry: Geometry) -> list[int]:
        cell, exempt = geometry.parse(self.cell), geometry.parse_all(self.exempt)
        return [other for other in geometry.neighbours(cell) if other not in exempt]

    def conditions(self, geometry: Geometry) -> list[Condition]:
        pairs = [(geometry.parse(self.cell), other) for other in self.neighbours(geometry)]
        return on_pairs(pairs, lambda own, its: own < its if self.kind == "minimum" else own > its)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if self.cell in geometry.extras:
            yield "an extra cell has no neighbours"

    def describe(self) -> str:
        return f"the {self.kind} at {self.cell}"


@dataclass(frozen=True)
class Flatmates(Clue):
    """Every 5 has a 1 just above it or a 9 just below it."""

    name = "flatmates"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        for cells in map(geometry.column, range(geometry.columns)):
            yield Condition(cells[:2], lambda d: d[0] != 5 or d[1] == 9)
            for row in range(geometry.rows - 2):
                yield Condition(cells[row : row + 3], lambda d: d[1] != 5 or d[0] == 1 or d[2] == 9)
            yield Condition(cells[-2:], lambda d: d[1] != 5 or d[0] == 1)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if geometry.is_plain and geometry.side != 9:
            yield "it is defined only for a 9x9 grid"
        elif geometry.values != range(1, 10) or geometry.holes or geometry.rows < 2:
            yield "it needs the digits 1-9, two or more rows, and no holes"

    def describe(self) -> str:
        return "the Dutch flatmates rule"
