"""A puzzle as a person works it: placed digits, pencil marks and named houses."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from satdoku.model.clues import units_in
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.budget import Budget
from satdoku.reference.conditions import Narrower
from satdoku.rules.base import Rule, Unit
from satdoku.wording import listing


class Deduction(NamedTuple):
    # The cells that the reasoning rests on.
    cells: Sequence[int]
    sentence: str
    place: Sequence[tuple[int, int]] = ()
    remove: Sequence[tuple[int, int]] = ()
    # The variant clues that it uses.
    rules: Sequence[Rule] = ()
    chain: Sequence["ChainLink"] = ()


class ChainLink(NamedTuple):
    technique: str
    deduction: Deduction


class CandidateGrid:
    def __init__(self, puzzle: Puzzle) -> None:
        geometry = self.geometry = puzzle.geometry
        self.name = geometry.name
        self.puzzle = puzzle
        self.units, self.units_of = units_in(geometry, puzzle.rules)
        # Only a unit with a cell for each digit must hold every digit.
        self.houses = [unit for unit in self.units if len(unit.cells) == geometry.digit_count]
        self.conditions = Narrower(puzzle, Budget(inf))
        self.digits = bytearray(puzzle.givens)
        self.masks = puzzle.domains()
        self._symbols = puzzle.reading.alphabet
        for unit in self.units:
            lacking = self.lacking(unit)
            for cell in self.open_in(unit):
                self.masks[cell] &= lacking

    def names(self, cells: Iterable[int], last: str = "and") -> str:
        return listing(map(self.name, cells), last)

    def symbol(self, digit: int, cell: int = 0) -> str:
        """The cell matters only if it is a layer's, and so in no group."""
        if cell not in self.geometry.digit_cells:
            return str(self.geometry.value_for(digit, cell))
        return (
            str(digit + self.geometry.offset) if self._symbols is None else self._symbols[digit - 1]
        )

    def symbols(self, mask: int, last: str = "and", cell: int = 0) -> str:
        return listing((self.symbol(digit, cell) for digit in digits_of(mask)), last)

    def open_in(self, unit: Unit) -> list[int]:
        digits = self.digits
        return [cell for cell in unit.cells if not digits[cell]]

    def lacking(self, unit: Unit) -> int:
        placed = 0
        for cell in unit.cells:
            placed |= 1 << self.digits[cell]
        return self.geometry.full_mask & ~(placed >> 1)

    def places(self, unit: Unit) -> dict[int, int]:
        """For each digit, a mask of the positions in the unit where it can still go."""
        found: dict[int, int] = {}
        for position, cell in enumerate(unit.cells):
            if not self.digits[cell]:
                for digit in digits_of(self.masks[cell]):
                    found[digit] = found.get(digit, 0) | 1 << position
        return dict(sorted(found.items()))

    def seen_from(self, cell: int) -> set[int]:
        return {other for unit in self.units_of[cell] for other in unit.cells} - {cell}

    def peers(self, cell: int) -> set[int]:
        """The open cells that it sees."""
        return {other for other in self.seen_from(cell) if not self.digits[other]}

    def removable(self, cells: Iterable[int], mask: int) -> list[tuple[int, int]]:
        """Those of these candidates that are still there."""
        return [
            (cell, digit)
            for cell in sorted(cells)
            if not self.digits[cell]
            for digit in digits_of(self.masks[cell] & mask)
        ]

    def effect(self, remove: Sequence[tuple[int, int]]) -> str:
        """Removals in words: "r1c2 and r1c3 cannot be 4 or 5"."""
        by_cell: dict[int, int] = {}
        for cell, digit in remove:
            by_cell[cell] = by_cell.get(cell, 0) | 1 << digit - 1
        alike: dict[str, list[int]] = {}
        for cell, mask in by_cell.items():
            alike.setdefault(self.symbols(mask, "or", cell), []).append(cell)
        return "; ".join(f"{self.names(cells)} cannot be {lost}" for lost, cells in alike.items())

    def elimination(
        self, cells: Sequence[int], reason: str, remove: Sequence[tuple[int, int]]
    ) -> Deduction:
        sentence = f"{reason}, so {self.effect(remove)}."
        return Deduction(cells, sentence, remove=remove)

    def apply(self, deduction: Deduction) -> None:
        """Placing a digit also rubs it out of the cells that see it."""
        masks = self.masks
        for cell, digit in deduction.remove:
            masks[cell] &= ~(1 << digit - 1)
        for cell, digit in deduction.place:
            others = ~(1 << digit - 1)
            for unit in self.units_of[cell]:
                for peer in unit.cells:
                    masks[peer] &= others
            self.digits[cell], masks[cell] = digit, ~others

    def contradiction(self) -> str | None:
        if 0 in self.masks:
            return f"{self.name(self.masks.index(0))} has no candidate left."
        every_digit = self.geometry.full_mask
        for house in self.houses:
            possible = 0
            for cell in house.cells:
                possible |= self.masks[cell]
            if possible != every_digit:
                missing = self.symbols(every_digit & ~possible, "or")
                return f"There is no place left for {missing} in {house.name}."
        return None
