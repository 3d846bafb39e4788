"""Rules on sets of digits: low, middle and high, the residues of a modulus, or any others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import (
    Clue,
    at_least,
    in_range,
    on_pairs,
)
from satdoku.rules.fields import NumberSets, OptionalSetting
from satdoku.rules.lines import Line


def band_of(digit: int, top: int, modulus: int | None) -> int:
    if modulus is not None:
        return digit % modulus
    # Low and high are equally wide, and the middle takes what is left.
    outer = (top + 1) // 3
    return (digit > outer) + (digit > top - outer)


def _bands(geometry: Geometry, modulus: int | None) -> dict[int, int]:
    top = geometry.digit_count
    return {value: band_of(place, top, modulus) for place, value in enumerate(geometry.values, 1)}


def _thirds(geometry: Geometry) -> str:
    values, outer = geometry.values, (geometry.digit_count + 1) // 3
    return f"a low (to {values[outer - 1]}), a middle and a high digit (from {values[-outer]})"


@dataclass(frozen=True)
class BandLine(Line):
    """Any 3 successive digits are a low, a middle and a high one; or any m differ modulo m."""

    name = "band-line"
    modulus: OptionalSetting = None

    def conditions(self, geometry: Geometry) -> list[Condition]:
        cells, modulus = self.at(geometry), self.modulus
        pairs = [
            (cell, other)
            for place, cell in enumerate(cells)
            for other in cells[place + 1 : place + (modulus or 3)]
        ]
        band = _bands(geometry, modulus)
        return on_pairs(pairs, lambda a, b: band[a] != band[b])

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(2, "modulus", self.modulus)

    def noun(self) -> str:
        return "entropic line" if self.modulus is None else "modular line"

    def meaning(self, geometry: Geometry) -> str:
        if self.modulus is None:
            return f"Any 3 successive digits are {_thirds(geometry)}."
        return f"Any {self.modulus} successive digits differ modulo {self.modulus}."


@dataclass(frozen=True)
class BandSquares(Clue):
    """Every 2x2 square has a low, a middle and a high digit, or every residue of the modulus."""

    name = "band-squares"
    modulus: OptionalSetting = None

    def squares(self, geometry: Geometry) -> list[Group]:
        corners = product(range(geometry.rows - 1), range(geometry.columns - 1))
        blocks = (geometry.block(top, left, 2, 2) for top, left in corners)
        return [block for block in blocks if len(block) == 4]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        band = _bands(geometry, self.modulus)

        def bands(digits: Sequence[int]) -> frozenset[int]:
            return frozenset(band[digit] for digit in digits)

        for square in self.squares(geometry):
            yield Condition(square, lambda d: len(bands(d)) == (self.modulus or 3), bands)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if self.modulus not in (None, 2, 3, 4):
            yield "the modulus must be 2, 3 or 4"
        if (wanted := self.modulus or 3) > geometry.digit_count:
            yield f"it needs {wanted} or more values"

    def describe(self) -> str:
        return "the global entropy rule" if self.modulus is None else "the global modular rule"

    def meaning(self, geometry: Geometry) -> str:
        bands = f"every residue modulo {self.modulus}" if self.modulus else _thirds(geometry)
        return f"Every 2x2 square has {bands}."


SQUARE_CELLS = 4


def band_sets(geometry: Geometry, modulus: int | None) -> list[list[int]]:
    """The sets that a `BandLine` or `BandSquares` stands for, sorted."""
    sets: list[list[int]] = [[] for _ in range(modulus or 3)]
    for place, value in enumerate(geometry.values, 1):
        sets[band_of(place, geometry.digit_count, modulus)].append(value)
    return sorted(sets)


def in_words(sets: Sequence[Sequence[int]]) -> str:
    return ", ".join(f"{{{' '.join(map(str, digits))}}}" for digits in sets)


def _share_a_set(sets: Sequence[Sequence[int]], one: int, other: int) -> bool:
    return any(one in digits and other in digits for digits in sets)


def _set_faults(sets: Sequence[Sequence[int]], geometry: Geometry) -> Iterator[str]:
    if not sets:
        yield "it needs a set of digits"
    yield from in_range(chain(*sets), geometry)


@dataclass(frozen=True)
class SetLine(Line):
    """With k sets, any k successive digits are one from each. A digit in no set is barred."""

    name = "set-line"
    fewest_cells = 1
    sets: NumberSets

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        cells, listed = self.at(geometry), set(chain(*self.sets))
        for cell in cells:
            yield Condition((cell,), lambda digits: digits[0] in listed)
        pairs = [
            (cell, other)
            for place, cell in enumerate(cells)
            for other in cells[place + 1 : place + len(self.sets)]
        ]
        yield from on_pairs(pairs, lambda a, b: not _share_a_set(self.sets, a, b))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from _set_faults(self.sets, geometry)
        counts = Counter(chain(*self.sets))
        yield from (f"the digit {digit} is in two sets" for digit in counts if counts[digit] > 1)

    def meaning(self, geometry: Geometry) -> str:
        if len(self.sets) == 1:
            return f"Every digit on the line is one of {in_words(self.sets)}."
        return f"The line takes its digits from {in_words(self.sets)} by turns, in a fixed order."

    def noun(self) -> str:
        return "line of digit sets"


@dataclass(frozen=True)
class SetSquares(Clue):
    """Every 2x2 square has a digit of each set. With over four sets, it has two of none."""

    name = "set-squares"
    sets: NumberSets

    def squares(self, geometry: Geometry) -> list[Group]:
        return BandSquares().squares(geometry)

    def conditions(self, geometry: Geometry) -> list[Condition]:
        squares = self.squares(geometry)
        if len(self.sets) > SQUARE_CELLS:
            pairs = sorted({pair for square in squares for pair in combinations(square, 2)})
            return on_pairs(pairs, lambda a, b: not _share_a_set(self.sets, a, b))

        def met(digits: Sequence[int]) -> tuple[bool, ...]:
            return tuple(any(digit in each for digit in digits) for each in self.sets)

        return [Condition(square, lambda digits: all(met(digits)), met) for square in squares]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        return _set_faults(self.sets, geometry)

    def meaning(self, geometry: Geometry) -> str:
        if len(self.sets) > SQUARE_CELLS:
            return f"No 2x2 square has two digits from any one of {in_words(self.sets)}."
        return f"Every 2x2 square has a digit from each of {in_words(self.sets)}."

    def describe(self) -> str:
        return f"the rule on 2x2 squares and the digit sets {in_words(self.sets)}"
