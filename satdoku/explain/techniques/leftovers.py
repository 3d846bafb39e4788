"""Innies and outies: what is left over when the totals of whole houses are set against clues."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from satdoku.explain.candidates import CandidateGrid
from satdoku.explain.techniques.constraints import Tabulated
from satdoku.rules.base import Rule, Unit
from satdoku.rules.clue import weighted_total
from satdoku.wording import listing

_MOST_CELLS = 12
# Areas stop growing once there are more of one size than this for each house.
_AREAS_PER_HOUSE = 4
_MOST_HOUSES_IN_AREA = 16


class _KnownTotal(NamedTuple):
    """The digits of these cells, each times its weight, add up to `total`."""

    weights: Mapping[int, int]
    total: int
    rule: Rule


class Leftover(Tabulated):
    def __init__(
        self,
        grid: CandidateGrid,
        houses: Sequence[Unit],
        weights: Mapping[int, int],
        total: int,
        rules: Sequence[Rule],
    ) -> None:
        super().__init__(grid, [weighted_total(tuple(weights), [*weights.values()], total)], rules)
        self.houses, self._weights, self._total = houses, weights, total

    @property
    def open_count(self) -> int:
        return self.read(self.grid.digits).count(0)

    def derivation(self) -> str:
        """Such as "setting the 45 of row 1 against the cage of 40 at r1c1 leaves r1c9 = 5"."""
        grid, houses = self.grid, self.houses
        whole = len(houses) * sum(grid.geometry.values)
        names = [rule.describe() for rule in dict.fromkeys(self.rules)]
        against = names if len(names) <= 3 else [f"{len(names)} clues"]
        if self.open_count < len(self.cells):
            against.append("the digits placed")
        area = f"the {whole} of {_area_name(houses)}"
        return f"setting {area} against {listing(against)} leaves {self._equation()}"

    def _equation(self) -> str:
        grid, total = self.grid, self._total
        sides: tuple[list[str], list[str]] = [], []
        unknown = {cell: weight for cell, weight in self._weights.items() if not grid.digits[cell]}
        total -= sum(weight * grid.digits[cell] for cell, weight in self._weights.items())
        total += grid.geometry.offset * sum(unknown.values())
        sign = -1 if total < 0 or max(unknown.values(), default=1) < 0 else 1
        for cell, weight in unknown.items():
            times = f"{abs(weight)}*" if abs(weight) > 1 else ""
            sides[weight * sign < 0].append(times + grid.name(cell))
        if total or not sides[1]:
            sides[1].append(str(total * sign))
        return " = ".join(" + ".join(side) or "0" for side in sides)


def _area_name(houses: Sequence[Unit]) -> str:
    kinds, numbers = zip(*(house.name.partition(" ")[::2] for house in houses), strict=True)
    if len(houses) == 1 or not all(map(str.isdigit, numbers)):
        return listing(house.name for house in houses)
    is_run = len(houses) > 2 and int(numbers[-1]) - int(numbers[0]) == len(houses) - 1
    plural = "boxes" if kinds[0] == "box" else f"{kinds[0]}s"
    return f"{plural} {f'{numbers[0]}-{numbers[-1]}' if is_run else listing(numbers)}"


def leftovers(grid: CandidateGrid) -> list[Leftover]:
    """Each short enough equation once, from the smallest area that gives it."""
    totals = list(_totals(grid))
    if not totals:
        return []
    count = grid.geometry.digit_count
    known = {_key(each.weights, each.total) for each in totals}
    found = []
    for houses in sorted(_areas(grid), key=len):
        area = {cell for house in houses for cell in house.cells}
        touching = [each for each in totals if not area.isdisjoint(each.weights)]
        touching.sort(key=lambda each: len(each.weights.keys() - area) / len(each.weights))
        for least_share in 1, 0.5, 0:
            weights, total = dict.fromkeys(sorted(area), 1), len(houses) * count * (count + 1) // 2
            rules = []
            for each in touching:
                if times := _cancelling(weights, each.weights, least_share):
                    for cell, weight in each.weights.items():
                        weights[cell] = weights.get(cell, 0) - times * weight
                    total -= times * each.total
                    rules.append(each.rule)
            weights = {cell: weight for cell, weight in sorted(weights.items()) if weight}
            if rules and 0 < len(weights) <= _MOST_CELLS and _key(weights, total) not in known:
                known.add(_key(weights, total))
                found.append(Leftover(grid, houses, weights, total, rules))
    return found


def _key(weights: Mapping[int, int], total: int) -> tuple[object, ...]:
    sign = -1 if weights[min(weights)] < 0 else 1
    return sign * total, *sorted((cell, sign * weight) for cell, weight in weights.items())


def _cancelling(left: Mapping[int, int], weights: Mapping[int, int], least_share: float) -> int:
    """1 or -1, if taking a total away so many times cancels enough of its cells. Otherwise 0."""
    cancelled, times = max(
        (sum(left.get(cell) == times * weight == 1 for cell, weight in weights.items()), times)
        for times in (1, -1)
    )
    # The bulb of an arrow is not held against it: it takes the place of the shaft.
    adding = sum(times * weight > 0 for weight in weights.values())
    return times if cancelled and cancelled >= least_share * adding else 0


def _totals(grid: CandidateGrid) -> Iterator[_KnownTotal]:
    for rule, condition in grid.conditions.all:
        cells, linear = condition.cells, condition.linear
        if linear is not None:
            weights = dict.fromkeys(cells, 0)
            for cell, weight in zip(cells, linear[0], strict=True):
                weights[cell] += int(weight)
            if weights := {cell: weight for cell, weight in weights.items() if weight}:
                yield _KnownTotal(weights, int(linear[1]), rule)


def _areas(grid: CandidateGrid) -> Iterator[list[Unit]]:
    """Houses of one kind that touch and do not overlap."""
    geometry = grid.geometry
    for _, of_one_kind in groupby(grid.houses, lambda house: house.kind):
        houses = list(of_one_kind)
        cells = [set(house.cells) for house in houses]
        around = [
            {
                near
                for cell in each
                if cell in geometry.grid_cells
                for near in geometry.neighbours(cell)
            }
            for each in cells
        ]
        numbers = range(len(houses))
        touching = [{b for b in numbers if not around[a].isdisjoint(cells[b])} for a in numbers]
        overlapping = [{b for b in numbers if not cells[a].isdisjoint(cells[b])} for a in numbers]
        areas = [frozenset([number]) for number in numbers]
        while 0 < len(areas) <= _AREAS_PER_HOUSE * len(houses):
            yield from ([houses[number] for number in sorted(area)] for area in areas)
            grown = {
                area | {other}
                for area in areas
                for number in area
                for other in touching[number]
                if overlapping[other].isdisjoint(area) and len(area) < _MOST_HOUSES_IN_AREA
            }
            areas = sorted(grown, key=sorted)
