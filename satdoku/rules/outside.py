"""Clues that stand outside the grid and read a row or a column."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, NamedTuple

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, at_least, in_range
from satdoku.rules.fields import Number, one_of

Digits = Sequence[int]


def _crusts(digits: Digits, top: int) -> list[int]:
    return [place for place, digit in enumerate(digits) if digit in (1, top)]


def _sandwich(digits: Digits, top: int) -> int | None:
    if digits.count(1) != 1 or digits.count(top) != 1:
        return None
    start, end = _crusts(digits, top)
    return sum(digits[start + 1 : end])


def _sandwich_gist(digits: Digits, top: int) -> Hashable:
    places = _crusts(digits, top)
    if digits.count(1) > 1 or digits.count(top) > 1:
        return None
    if len(places) == 1:
        return "open", digits[places[0]], sum(digits[places[0] + 1 :])
    return "closed" if places else "ahead", _sandwich(digits, top)


def _x_sum(digits: Digits, top: int) -> int:
    return sum(digits[: digits[0]])


def _skyscrapers(digits: Digits, top: int) -> int:
    return len(set(accumulate(digits, max)))


def _first_hidden(digits: Digits, top: int) -> int | None:
    tallest = accumulate(digits, max)
    return next((digit for digit, high in zip(digits, tallest, strict=True) if digit < high), None)


def _room(digits: Digits, top: int) -> int | None:
    return digits[digits[0] - 1] if digits[0] <= len(digits) else None


class _Kind(NamedTuple):
    # What the clue would say of these digits, given the grid's highest digit.
    reads: Callable[[Digits, int], int | None]
    gist: Callable[[Digits, int], Hashable]


_KINDS = {
    "sandwich": _Kind(_sandwich, _sandwich_gist),
    "x-sum": _Kind(_x_sum, lambda d, top: (max(d[0], len(d)), _x_sum(d, top))),
    "skyscraper": _Kind(_skyscrapers, lambda d, top: (max(d), _skyscrapers(d, top))),
    "hidden-skyscraper": _Kind(_first_hidden, lambda d, top: _first_hidden(d, top) or -max(d)),
    "numbered-room": _Kind(_room, lambda d, top: _room(d, top) or -d[0]),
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

    def cells_on(self, geometry: Geometry) -> Group:
        """The cells of the line, the nearest first."""
        cells = (geometry.row if self.reads_row else geometry.column)(self.line - 1)
        return cells if self.side in ("left", "top") else cells[::-1]

    def conditions_on(self, geometry: Geometry) -> Iterator[Condition]:
        reads, gist = _KINDS[self.kind]
        cells, top = self.cells_on(geometry), geometry.digit_count
        yield Condition(cells, lambda d: reads(d, top) == self.value, lambda d: gist(d, top))

    def faults_on(self, geometry: Geometry) -> Iterator[str]:
        if not 1 <= self.line <= (geometry.rows if self.reads_row else geometry.columns):
            yield f"that line is outside the {geometry} grid"
        yield from at_least(0 if self.kind == "sandwich" else 1, "value", self.value)
        if self.kind in ("hidden-skyscraper", "numbered-room"):
            yield from in_range([self.value], geometry)

    def describe(self) -> str:
        where = {"top": "above", "bottom": "below"}.get(self.side, f"{self.side} of")
        line = f"{'row' if self.reads_row else 'column'} {self.line}"
        return f"the {self.kind} clue of {self.value} {where} {line}"
