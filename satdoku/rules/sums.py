"""Totals in which digits may repeat."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise, product
from typing import Annotated, Any

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Group, Rule, Slip
from satdoku.rules.clue import (
    CellClue,
    Clue,
    at_least,
    end_slips,
    equal_totals,
    gaps,
    least_total,
    repeats,
    runs,
    weighted_total,
)
from satdoku.rules.fields import (
    Cell,
    CellLists,
    Cells,
    Flag,
    Number,
    Numbers,
    one_of,
)
from satdoku.rules.lines import Line
from satdoku.rules.sketch import Sketch

# Rows down, and columns to the right.
DIRECTIONS = {"down-right": (1, 1), "down-left": (1, -1), "up-right": (-1, 1), "up-left": (-1, -1)}
_LONGEST_PILL = 4


@dataclass(frozen=True)
class Sum(CellClue):
    """The digits, each times its weight if there are weights, add up to the total."""

    name = "sum"
    may_revisit = True
    total: Number
    weights: Numbers = ()

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells = self.at(geometry)
        yield weighted_total(cells, self.weights or [1] * len(cells), self.total)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        if self.weights and len(self.weights) != len(self.cells):
            yield f"it has {len(self.weights)} weights for {len(self.cells)} cells"

    def describe(self) -> str:
        return f"the sum of {self.total} at {self.first}"

    def numbers(self, geometry: Geometry) -> Sequence[int]:
        weights, top = self.weights or [1] * len(self.cells), geometry.values[-1]
        least, most = (top * sum(end(weight, 0) for weight in weights) for end in (min, max))
        return range(least, most + 1)

    def meaning(self, geometry: Geometry) -> str:
        weighted = zip(self.cells, self.weights or [1] * len(self.cells), strict=True)
        terms = (cell if weight == 1 else f"{weight}×{cell}" for cell, weight in weighted)
        return f"{' + '.join(terms).replace('+ -', '- ')} = {self.total}."


@dataclass(frozen=True)
class DiagonalClue(Clue):
    """A total outside the grid, on the diagonal that starts at a cell on the edge."""

    drawn = "before"
    start: Cell
    direction: Annotated[str, one_of(*DIRECTIONS)]
    total: Number

    def at(self, geometry: Geometry) -> Group:
        down, right = DIRECTIONS[self.direction]
        moves = ((step * down, step * right) for step in range(geometry.rows))
        return tuple(geometry.moves_from(geometry.parse(self.start), moves))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        down, right = DIRECTIONS[self.direction]
        if geometry.moves_from(geometry.parse(self.start), [(-down, -right)]):
            yield "it does not come in from the edge"
        yield from gaps(self.at(geometry), geometry)

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        for cell, direction in product(geometry.grid_cells, DIRECTIONS):
            yield {"start": geometry.name(cell), "direction": direction, "total": 1}


@dataclass(frozen=True)
class LittleKiller(DiagonalClue):
    """The digits of the diagonal, which may repeat, add up to the total."""

    name = "little-killer"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells = self.at(geometry)
        yield weighted_total(cells, [1] * len(cells), self.total)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(least_total(geometry), "total", self.total)

    def spot(self, geometry: Geometry) -> Hashable:
        # From either end it is one total.
        return frozenset(self.at(geometry))

    def describe(self) -> str:
        return f"the little killer of {self.total} going {self.direction} from {self.start}"


@dataclass(frozen=True)
class Arrow(Clue):
    """The cells add up to the number in the bulb, or to both bulbs of a double arrow."""

    name = "arrow"
    bulb: Cells
    cells: Cells
    double: Flag = False

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        bulb, shaft = geometry.parse_all(self.bulb), geometry.parse_all(self.cells)
        if self.double or len(bulb) == 1:
            yield equal_totals(bulb, shaft)
            return

        def shortfall(digits: Sequence[int]) -> int:
            return int("".join(map(str, digits[: len(bulb)]))) - sum(digits[len(bulb) :])

        places = [10**place for place in reversed(range(len(bulb)))]
        linear = (places + [-1] * len(shaft), 0) if geometry.values[-1] <= 9 else None
        yield Condition(bulb + shaft, lambda d: shortfall(d) == 0, shortfall, linear=linear)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not self.bulb or not self.cells:
            yield "it needs a bulb and a cell beyond it"
        if self.double and len(self.bulb) != 2:
            yield "it needs two bulbs"
        if len(self.bulb) > _LONGEST_PILL:
            yield f"its bulb has more than {_LONGEST_PILL} cells"
        if not self.double:
            yield from repeats(self.bulb)

    def describe(self) -> str:
        start = self.bulb[0] if self.bulb else "no cell"
        # Several arrows often leave one bulb.
        end = "".join(f" to {cell}" for cell in (self.bulb if self.double else self.cells)[-1:])
        return f"the {'double arrow' if self.double else 'arrow'} from {start}{end}"

    def path(self) -> Sequence[str]:
        return (*self.bulb[:1], *self.cells, *(self.bulb[1:] if self.double else ()))

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        return end_slips(self, self.cells, 1, geometry)

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        return ({"bulb": run[:1], "cells": run[1:], "double": False} for run in runs(3, geometry))

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        if fields.get("double"):
            return sketch.lines(lambda cells: cls([cells[0], cells[-1]], cells[1:-1], **fields))
        return sketch.lines(lambda cells: cls(cells[:1], cells[1:], **fields))

    def meaning(self, geometry: Geometry) -> str:
        total = "the total of its two circles" if self.double else "the number in its bulb"
        return f"The digits on the line add up to {total}."


@dataclass(frozen=True)
class EqualSums(Clue):
    """Every part has the same total, as on a region sum line."""

    name = "equal-sums"
    parts: CellLists

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        # The shortest part has the fewest totals, so it tells the others most.
        shortest, *others = sorted(map(geometry.parse_all, self.parts), key=len)
        return (equal_totals(shortest, other) for other in others)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not self.parts or not all(self.parts):
            yield "every part needs a cell"

    def describe(self) -> str:
        return f"the equal sums from {next(self.named_cells(), 'no cell')}"

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        def by_region(cells: list[str]) -> Rule | None:
            parts = [list(part) for _, part in groupby(cells, sketch.regions.get)]
            return cls(parts) if len(parts) > 1 else None

        return sketch.lines(by_region)

    def path(self) -> Sequence[str]:
        return tuple(self.named_cells())


@dataclass(frozen=True)
class Zipper(Line):
    """Cells equally far from the middle have one total, which the middle cell holds if any."""

    name = "zipper"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells, pairs = self.at(geometry), self.mirror_pairs(geometry)
        if len(cells) % 2:
            return (equal_totals((cells[len(cells) // 2],), pair) for pair in pairs)
        return (equal_totals(one, other) for one, other in pairwise(pairs))

    def noun(self) -> str:
        return "zipper line"


@dataclass(frozen=True)
class SumLine(Line):
    """The line splits into stretches that each add up to the total."""

    name = "sum-line"
    fewest_cells = 1
    total: Number
    loop: Flag = False

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        yield Condition(self.at(geometry), self._splits, self._gist)

    def _splits(self, digits: Sequence[int]) -> bool:
        turns = range(len(digits) if self.loop else 1)
        return sum(digits) % self.total == 0 and any(
            self._cuts_cleanly([*digits[turn:], *digits[:turn]], self.total) for turn in turns
        )

    def _cuts_cleanly(self, digits: Sequence[int], first_cut: int) -> bool:
        return set(accumulate(digits)).issuperset(range(first_cut, sum(digits) + 1, self.total))

    def _gist(self, digits: Sequence[int]) -> tuple[int, tuple[int, ...]] | None:
        reached = sum(digits)
        firsts = [cut for cut in accumulate(digits) if cut <= self.total] if self.loop else []
        if reached < self.total:
            return reached, tuple(firsts)
        clean = tuple(cut for cut in firsts or [self.total] if self._cuts_cleanly(digits, cut))
        return (self.total + reached % self.total, clean) if clean else None

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(1, "total", self.total)

    def noun(self) -> str:
        return f"sum line of {self.total}"

    def meaning(self, geometry: Geometry) -> str:
        return f"The line splits into stretches that add up to {self.total}."


@dataclass(frozen=True)
class DiagonalXSum(DiagonalClue):
    """The first X digits of a diagonal from the edge add up to the total, X being the first."""

    name = "diagonal-x-sum"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        def so_far(digits: Sequence[int]) -> tuple[int, int]:
            return max(digits[0], len(digits)), sum(digits[: digits[0]])

        yield Condition(self.at(geometry), lambda d: so_far(d) == (len(d), self.total), so_far)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(0, "total", self.total)

    def describe(self) -> str:
        return f"the X-sum of {self.total} going {self.direction} from {self.start}"
