"""Clues that stand outside the grid and read a row or a column."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, NamedTuple

from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, at_least, strays
from satdoku.rules.fields import Number, one_of

Digits = Sequence[int]


def _crusts(digits: Digits, size: int) -> list[int]:
    return [place for place, digit in enumerate(digits) if digit in (1, size)]


def _sandwich(digits: Digits, size: int) -> int | None:
    if digits.count(1) != 1 or digits.count(size) != 1:
        return None
    start, end = _crusts(digits, size)
    return sum(digits[start + 1 : end])


def _sandwich_gist(digits: Digits, size: int) -> Hashable:
    places = _crusts(digits, size)
    if digits.count(1) > 1 or digits.count(size) > 1:
        return None
    if len(places) == 1:
        return "open", digits[places[0]], sum(digits[places[0] + 1 :])
    return "closed" if places else "ahead", _sandwich(digits, size)


def _x_sum(digits: Digits, size: int) -> int:
    return sum(digits[: digits[0]])


def _skyscrapers(digits: Digits, size: int) -> int:
    return len(set(accumulate(digits, max)))


def _first_hidden(digits: Digits, size: int) -> int | None:
    tallest = accumulate(digits, max)
    return next((digit for digit, top in zip(digits, tallest, strict=True) if digit < top), None)


def _room(digits: Digits, size: int) -> int | None:
    return digits[digits[0] - 1] if digits[0] <= len(digits) else None


class _Kind(NamedTuple):
    # What the clue would say of these digits, in a grid of this size.
    reads: Callable[[Digits, int], int | None]
    gist: Callable[[Digits, int], Hashable]


_KINDS = {
    "sandwich": _Kind(_sandwich, _sandwich_gist),
    "x-sum": _Kind(_x_sum, lambda d, size: (max(d[0], len(d)), _x_sum(d, size))),
    "skyscraper": _Kind(_skyscrapers, lambda d, size: (max(d), _skyscrapers(d, size))),
    "hidden-skyscraper": _Kind(_first_hidden, lambda d, size: _first_hidden(d, size) or -max(d)),
    "numbered-room": _Kind(_room, lambda d, size: _room(d, size) or -d[0]),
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

    def at(self, size: int) -> Group:
        """The cells of the line, the nearest first."""
        start, step = ((self.line - 1) * size, 1) if self.reads_row else (self.line - 1, size)
        cells = tuple(range(start, start + size * step, step))
        return cells if self.side in ("left", "top") else cells[::-1]

    def conditions(self, size: int) -> Iterator[Condition]:
        reads, gist = _KINDS[self.kind]
        yield Condition(
            self.at(size), lambda digits: reads(digits, size) == self.value, lambda d: gist(d, size)
        )

    def faults(self, size: int) -> Iterator[str]:
        if not 1 <= self.line <= size:
            yield f"that line is outside the {size}x{size} grid"
        yield from at_least(0 if self.kind == "sandwich" else 1, "value", self.value)
        if self.kind in ("hidden-skyscraper", "numbered-room"):
            yield from strays([self.value], size)

    def describe(self) -> str:
        where = {"top": "above", "bottom": "below"}.get(self.side, f"{self.side} of")
        line = f"{'row' if self.reads_row else 'column'} {self.line}"
        return f"the {self.kind} clue of {self.value} {where} {line}"
