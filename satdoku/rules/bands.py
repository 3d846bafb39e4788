"""Rules on bands of digits: low, middle and high, or the residues of a modulus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, at_least, on_pairs
from satdoku.rules.fields import OptionalNumber
from satdoku.rules.lines import Line


def band_of(digit: int, size: int, modulus: int | None) -> int:
    if modulus is not None:
        return digit % modulus
    # Low and high are equally wide, and the middle takes what is left.
    outer = (size + 1) // 3
    return (digit > outer) + (digit > size - outer)


@dataclass(frozen=True)
class BandLine(Line):
    """Any 3 successive digits are a low, a middle and a high one; or any m differ modulo m."""

    name = "band-line"
    modulus: OptionalNumber = None

    def conditions(self, size: int) -> list[Condition]:
        cells, modulus = self.at(size), self.modulus
        pairs = [
            (cell, other)
            for place, cell in enumerate(cells)
            for other in cells[place + 1 : place + (modulus or 3)]
        ]
        return on_pairs(pairs, lambda a, b: band_of(a, size, modulus) != band_of(b, size, modulus))

    def faults(self, size: int) -> Iterator[str]:
        yield from super().faults(size)
        yield from at_least(2, "modulus", self.modulus)

    def noun(self) -> str:
        return "entropic line" if self.modulus is None else "modular line"


@dataclass(frozen=True)
class BandSquares(Clue):
    """Every 2x2 square has a low, a middle and a high digit, or every residue of the modulus."""

    name = "band-squares"
    modulus: OptionalNumber = None

    def squares(self, size: int) -> list[Group]:
        corners = (cell for cell in range(size * (size - 1)) if (cell + 1) % size)
        return [(cell, cell + 1, cell + size, cell + size + 1) for cell in corners]

    def conditions(self, size: int) -> Iterator[Condition]:
        def bands(digits: Sequence[int]) -> frozenset[int]:
            return frozenset(band_of(digit, size, self.modulus) for digit in digits)

        for square in self.squares(size):
            yield Condition(square, lambda d: len(bands(d)) == (self.modulus or 3), bands)

    def faults(self, size: int) -> Iterator[str]:
        if self.modulus not in (None, 2, 3, 4):
            yield "the modulus must be 2, 3 or 4"

    def describe(self) -> str:
        return "the global entropy rule" if self.modulus is None else "the global modular rule"
