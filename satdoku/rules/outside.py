"""Clues that stand outside the grid and read a row or a column, or rank it among all."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Annotated, NamedTuple

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, at_least, gaps, in_range, least_total
from satdoku.rules.fields import Flag, Number, one_of

Digits = Sequence[int]


def _crusts(digits: Digits, values: range) -> list[int]:
    return [place for place, digit in enumerate(digits) if digit in (values[0], values[-1])]


def _sandwich(digits: Digits, values: range) -> int | None:
    if digits.count(values[0]) != 1 or digits.count(values[-1]) != 1:
        return None
    start, end = _crusts(digits, values)
    return sum(digits[start + 1 : end])


def _sandwich_gist(digits: Digits, values: range) -> Hashable:
    places = _crusts(digits, values)
    if digits.count(values[0]) > 1 or digits.count(values[-1]) > 1:
        return None
    if len(places) == 1:
        return "open", digits[places[0]], sum(digits[places[0] + 1 :])
    return "closed" if places else "ahead", _sandwich(digits, values)


def _x_sum(digits: Digits, values: range) -> int | None:
    return sum(digits[: digits[0]]) if digits[0] <= len(digits) else None


def _skyscrapers(digits: Digits, values: range) -> int:
    # A building of height 0 is never seen.
    return len(set(accumulate(digits, max)) - {0})


def _first_hidden(digits: Digits, values: range) -> int | None:
    tallest = accumulate(digits, max)
    return next((digit for digit, high in zip(digits, tallest, strict=True) if digit < high), None)


def _room(digits: Digits, values: range) -> int | None:
    return digits[digits[0] - 1] if 1 <= digits[0] <= len(digits) else None


def _found_or(found: int | None, pending: int) -> Hashable:
    return ("pending", pending) if found is None else found


class _Kind(NamedTuple):
    # What the clue would say of these digits, given the puzzle's values.
    reads: Callable[[Digits, range], int | None]
    gist: Callable[[Digits, range], Hashable]


_KINDS = {
    "sandwich": _Kind(_sandwich, _sandwich_gist),
    "x-sum": _Kind(_x_sum, lambda d, values: (max(d[0], len(d)), sum(d[: d[0]]))),
    "skyscraper": _Kind(_skyscrapers, lambda d, values: (max(d), _skyscrapers(d, values))),
    "hidden-skyscraper": _Kind(
        _first_hidden, lambda d, values: _found_or(_first_hidden(d, values), max(d))
    ),
    "numbered-room": _Kind(_room, lambda d, values: _found_or(_room(d, values), d[0])),
}


@dataclass(frozen=True)
class Outside(Clue):
    """A sandwich, X-sum, skyscraper, hidden skyscraper or numbered room clue."""

    name = "outside"
    kind: Annotated[str, one_of(*_KINDS)]
    side: Annotated[str, one_of("left", "right", "top", "bottom")]
    # The number of the row or column, from 1.
    line: Number
    value: Number

    @property
    def reads_row(self) -> bool:
        return self.side in ("left", "right")

    def at(self, geometry: Geometry) -> Group:
        """The cells of the line, the nearest first."""
        cells = (geometry.row if self.reads_row else geometry.column)(self.line - 1)
        return cells if self.side in ("left", "top") else cells[::-1]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        reads, gist = _KINDS[self.kind]
        cells, values = self.at(geometry), geometry.values
        yield Condition(cells, lambda d: reads(d, values) == self.value, lambda d: gist(d, values))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not 1 <= self.line <= (geometry.rows if self.reads_row else geometry.columns):
            yield f"that line is outside the {geometry} grid"
        if not (cells := self.at(geometry)):
            yield "its line has no cell"
        yield from gaps(cells, geometry)
        if self.kind == "sandwich" and len(cells) < geometry.digit_count:
            yield f"its line is too short to hold all of {geometry.span}; use a lunchbox"
        yield from at_least(
            0 if self.kind == "sandwich" else least_total(geometry), "value", self.value
        )
        if self.kind in ("hidden-skyscraper", "numbered-room"):
            yield from in_range([self.value], geometry)

    def describe(self) -> str:
        where = {"top": "above", "bottom": "below"}.get(self.side, f"{self.side} of")
        line = f"{'row' if self.reads_row else 'column'} {self.line}"
        return f"the {self.kind} clue of {self.value} {where} {line}"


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
