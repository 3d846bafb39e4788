"""Marks in a cell or on an edge, and rules about all neighbours."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Group, Rule, Slip
from satdoku.rules.clue import (
    CellClue,
    Clue,
    at_least,
    on_pairs,
    runs,
    weighted_total,
)
from satdoku.rules.fields import (
    Cell,
    CellLists,
    Cells,
    Numbers,
    OptionalNumber,
    one_of,
)
from satdoku.rules.layouts import steps_apart
from satdoku.rules.sketch import Sketch

_MEETS: dict[str, Callable[[int, int, int], bool]] = {
    "difference": lambda one, other, value: abs(one - other) == value,
    "ratio": lambda one, other, value: one == value * other or other == value * one,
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
_OPPOSITES = {"odd": "even", "even": "odd", "minimum": "maximum", "maximum": "minimum"}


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

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        yield _OPPOSITES[self.kind], {"kind": _OPPOSITES[self.kind]}

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        for cell, kind in product(geometry.grid_cells, ("odd", "even")):
            yield {"cell": geometry.name(cell), "kind": kind}

    def spot(self, geometry: Geometry) -> Hashable:
        return self.cell

    def meaning(self, geometry: Geometry) -> str:
        return f"The cell holds an {self.kind} digit."


@dataclass(frozen=True)
class Dot(CellClue):
    """Two cells have this difference, ratio or sum, or the first is the greater."""

    name = "dot"
    drawn = "between"
    kind: Annotated[str, one_of(*_MEETS, "greater")]
    value: OptionalNumber = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.value is None:
            object.__setattr__(self, "value", _USUAL_VALUES.get(self.kind))

    def conditions(self, geometry: Geometry) -> list[Condition]:
        first, second = self.at(geometry)
        if self.kind == "sum" and self.value is not None:
            return [weighted_total((first, second), (1, 1), self.value)._replace(gist=None)]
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

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        if self.kind == "greater":
            yield "turning it round", {"cells": self.cells[::-1]}
            return
        for (kind, value), name in _USUAL_NAMES.items():
            if value is not None:
                yield f"{'an' if name == 'X' else 'a'} {name}", {"kind": kind, "value": value}
        yield from super().slips(geometry)

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        steps = (1, -1) if self.kind == "greater" else (1,)
        return ({"cells": pair[::step]} for pair in runs(2, geometry) for step in steps)

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        kinds = [fields["kind"]] if "kind" in fields else _USUAL_VALUES
        for pair, (kind, value) in product(runs(2, sketch.geometry), _USUAL_NAMES):
            cells = sorted(pair, key=sketch.value, reverse=True) if kind == "greater" else pair
            yield from [cls(cells, kind, fields.get("value", value))] if kind in kinds else ()

    def spot(self, geometry: Geometry) -> Hashable:
        return frozenset(self.cells)

    def meaning(self, geometry: Geometry) -> str:
        if self.value is None:
            return "The first digit is the greater."
        return f"The two digits have a {self.kind} of {self.value}."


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

    def at(self, geometry: Geometry) -> Group:
        return ()

    def meaning(self, geometry: Geometry) -> str:
        which = "Unmarked neighbours" if self.exempt else "Neighbours"
        return f"{which} never have a {self.kind} of {' or '.join(map(str, self.values))}."


def _marked(rule: NoDots, rules: Sequence[Rule]) -> set[frozenset[str]]:
    """The pairs with a mark of the rule's own family: sums, or else differences and ratios."""
    dots = (each for each in rules if isinstance(each, Dot) and each.kind != "greater")
    return {frozenset(dot.cells) for dot in dots if (dot.kind == "sum") == (rule.kind == "sum")}


def after_adding(added: Sequence[Rule], rules: Sequence[Rule]) -> Iterator[Rule]:
    """A rule against unmarked pairs leaves a marked pair alone, whichever of them came first."""
    for rule in rules:
        if isinstance(rule, NoDots):
            exempt = set(map(frozenset, rule.exempt))
            if more := _marked(rule, rules if rule in added else added) - exempt:
                rule = replace(rule, exempt=sorted(map(sorted, exempt | more)))
        yield rule


def after_removing(gone: Rule, rules: Sequence[Rule]) -> Iterator[Rule]:
    """Where the last dot of a pair goes, the rule against unmarked pairs comes in."""
    for rule in rules:
        if isinstance(rule, NoDots) and isinstance(gone, Dot):
            bare = {frozenset(gone.cells)} - _marked(rule, rules)
            rule = replace(rule, exempt=[p for p in rule.exempt if frozenset(p) not in bare])
        yield rule


@dataclass(frozen=True)
class Extreme(Clue):
    """The cell is below (minimum) or above (maximum) its orthogonal neighbours."""

    name = "extreme"
    drawn = "around"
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

    def at(self, geometry: Geometry) -> Group:
        return (geometry.parse(self.cell),)

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        yield _OPPOSITES[self.kind], {"kind": _OPPOSITES[self.kind]}

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        for cell, kind in product(geometry.grid_cells, ("minimum", "maximum")):
            yield {"cell": geometry.name(cell), "kind": kind, "exempt": ()}

    def spot(self, geometry: Geometry) -> Hashable:
        return self.cell

    def meaning(self, geometry: Geometry) -> str:
        how = "lower" if self.kind == "minimum" else "higher"
        which = " that is not exempt" if self.exempt else ""
        return f"The digit is {how} than each orthogonal neighbour{which}."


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
