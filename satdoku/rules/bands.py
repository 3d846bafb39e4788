"""Rules on bands of digits: low, middle and high, or the residues of a modulus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, at_least, on_pairs
from satdoku.rules.fields import OptionalNumber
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


@dataclass(frozen=True)
class BandLine(Line):
    """Any 3 successive digits are a low, a middle and a high one; or any m differ modulo m."""

    name = "band-line"
    modulus: OptionalNumber = None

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


@dataclass(frozen=True)
class BandSquares(Clue):
    """Every 2x2 square has a low, a middle and a high digit, or every residue of the modulus."""

    name = "band-squares"
    modulus: OptionalNumber = None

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
