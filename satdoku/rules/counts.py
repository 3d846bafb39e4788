"""Rules that count digits, match them between sets of cells, or let them point at a cell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product
from typing import Annotated, Any

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Group, Rule, Slip
from satdoku.rules.clue import CellClue, Clue, in_range, names_from, on_pairs, repeats, runs
from satdoku.rules.fields import Cell, CellLists, Cells, Flag, Numbers, one_of
from satdoku.rules.sketch import Sketch
from satdoku.wording import listing


def _occurrences(cells: Group, digit: int, allowed: Sequence[int]) -> Condition:
    return Condition(cells, lambda d: d.count(digit) in allowed, lambda d: d.count(digit))


@dataclass(frozen=True)
class Contains(CellClue):
    """The cells hold each digit at least, or exactly, as often as listed, and no absent digit."""

    name = "contains"
    drawn = "between"
    digits: Numbers = ()
    exact: Flag = False
    absent: Numbers = ()

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells, wanted = self.at(geometry), Counter(self.digits)

        def missing(digits: Sequence[int]) -> tuple[int, ...] | None:
            if self.exact and any(digits.count(digit) > wanted[digit] for digit in wanted):
                return None
            short = tuple(max(wanted[digit] - digits.count(digit), 0) for digit in wanted)
            return short if sum(short) <= len(cells) - len(digits) else None

        if wanted:
            yield Condition(cells, lambda digits: missing(digits) is not None, missing)
        for digit in self.absent:
            yield _occurrences(cells, digit, [0])

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        if not self.digits and not self.absent:
            yield "it names no digit"
        yield from in_range([*self.digits, *self.absent], geometry)

    def describe(self) -> str:
        named = [*map(str, self.digits), *(f"no {digit}" for digit in self.absent)]
        return f"the clue ({', '.join(named)}) at {self.first}"

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        for (at, old), new in product(enumerate(self.digits), geometry.values):
            digits = [*self.digits[:at], new, *self.digits[at + 1 :]]
            if old not in self.digits[:at]:
                yield f"{new} for its {old}", {"digits": digits}

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        for name in map(geometry.name, geometry.grid_cells):
            square = names_from(name, product((0, 1), (0, 1)), geometry)
            for digit in geometry.values if len(square) == 4 else ():
                yield {"cells": square, "digits": [digit], "exact": False, "absent": ()}

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        for name in map(sketch.geometry.name, sketch.geometry.grid_cells):
            if len(square := names_from(name, product((0, 1), (0, 1)), sketch.geometry)) == 4:
                shown = sketch.random.sample(square, sketch.random.randint(2, 4))
                yield cls(square, sorted(map(sketch.value, shown)), **fields)

    def meaning(self, geometry: Geometry) -> str:
        often = "exactly" if self.exact else "at least"
        held = [f"each digit {often} as often as it is listed"] if self.digits else []
        return f"The cells hold {listing([*(f'no {digit}' for digit in self.absent), *held])}."


@dataclass(frozen=True)
class CountingCircles(CellClue):
    """A digit that stands in a circle stands in exactly that many circles."""

    name = "counting-circles"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells = self.at(geometry)
        return (_occurrences(cells, digit, [0, digit]) for digit in geometry.values)

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        names = list(map(sketch.geometry.name, sketch.geometry.grid_cells))
        # They share a cell, so that a puzzle gets only one set of circles.
        first, values = sketch.random.choice(names), sketch.geometry.values
        for _ in names:
            shuffled = dict.fromkeys([first, *sketch.random.sample(names, len(names))])
            digits = {sketch.value(first), *sketch.random.sample(values, len(values) // 2)}
            places = ([n for n in shuffled if sketch.value(n) == digit][:digit] for digit in digits)
            yield cls(sorted(chain(*places), key=names.index))

    def describe(self) -> str:
        return f"the counting circles from {self.first}"


@dataclass(frozen=True)
class CountDistinct(CellClue):
    """The first cell says how many different digits the others hold."""

    name = "count-distinct"
    fewest_cells = 2
    may_revisit = True

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        counter, *counted = self.at(geometry)
        yield Condition((*counted, counter), lambda d: len(set(d[:-1])) == d[-1], frozenset)

    def describe(self) -> str:
        return f"the count of different digits at {self.first}"


@dataclass(frozen=True)
class Clone(Clue):
    """The parts hold the same digits: place by place, or in any order."""

    name = "clone"
    ignores_values = True
    parts: CellLists
    any_order: Flag = False

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        for one, other in pairwise(map(geometry.parse_all, self.parts)):
            if self.any_order:
                yield from (_as_often(one, other, digit) for digit in geometry.values)
            else:
                yield from on_pairs(zip(one, other, strict=True), lambda a, b: a == b)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if len(self.parts) < 2 or not all(self.parts) or len(set(map(len, self.parts))) > 1:
            yield "it needs two or more parts of one length"

    def describe(self) -> str:
        noun = "sets of equal digits" if self.any_order else "clones"
        return f"the {noun} at {' and '.join(part[0] for part in self.parts if part) or 'no cell'}"

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        geometry = sketch.geometry

        def with_twin(cells: list[str]) -> Rule | None:
            places = [geometry.position(cell) for cell in geometry.parse_all(cells)]
            shape = [(row - places[0][0], column - places[0][1]) for row, column in places]
            starts = map(geometry.name, geometry.grid_cells)
            alike = (name for name in starts if sketch.value(name) == sketch.value(cells[0]))
            twins = (names_from(name, shape, geometry) for name in alike)
            clones = (cls([cells, twin], **fields) for twin in twins if not {*twin} & {*cells})
            return next(filter(sketch.obeys, clones), None)

        return sketch.areas(with_twin)

    def meaning(self, geometry: Geometry) -> str:
        how = "in any order" if self.any_order else "place by place"
        return f"The areas hold the same digits, {how}."


def _as_often(one: Group, other: Group, digit: int) -> Condition:
    def surplus(digits: Sequence[int]) -> int:
        return digits[: len(one)].count(digit) - digits[len(one) :].count(digit)

    return Condition(one + other, lambda digits: surplus(digits) == 0, surplus)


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

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        return (cls(run) for length in range(3, 7) for run in runs(length, sketch.geometry))

    def describe(self) -> str:
        return f"the value indexer from {self.first}"


def _copies(pointer: int, place: int, target: int, value: int) -> Condition:
    return Condition((pointer, target, value), lambda d: d[0] != place or d[1] == d[2])
