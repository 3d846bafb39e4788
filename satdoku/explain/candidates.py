"""A puzzle as a person works it: placed digits, pencil marks and named houses."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from satdoku.explain.boards import cells_of, sightlines_in
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.budget import Budget
from satdoku.reference.conditions import Narrower
from satdoku.rules.base import Rule, Unit
from satdoku.wording import listing

# Words, or what writes them when they are asked for. By then the candidates have changed.
Words = str | Callable[[], str]


def written(words: Words) -> str:
    return words if isinstance(words, str) else words()


class Node(NamedTuple):
    """The claim that one of the cells of a board holds the digit."""

    digit: int
    cells: int


class Deduction(NamedTuple):
    """With nothing to place or remove, it is a contradiction."""

    # The cells that the reasoning rests on.
    cells: Sequence[int]
    sentence: Words
    place: Sequence[tuple[int, int]] = ()
    remove: Sequence[tuple[int, int]] = ()
    # Boards, each with a mask of digits: it holds wherever those cells lack those candidates.
    needs: Sequence[tuple[int, int]] = ()
    # The units in which it is to be seen.
    units: Sequence[Unit] = ()
    # The variant clues that it uses.
    rules: Sequence[Rule] = ()
    # The same reasoning, after the grid has been reset to more candidates.
    again: Callable[[], Iterable["Deduction"]] | None = None
    # Its pattern, as in `Step`.
    chain: Sequence["Move"] = ()
    nodes: Sequence[Node] = ()
    sets: Sequence[Sequence[Node]] = ()
    # Where one search serves several techniques: the one whose shape it has.
    shape: str | None = None
    # What its rating grows with.
    length: int = 0


class Move(NamedTuple):
    technique: str
    deduction: Deduction


class CandidateGrid:
    def __init__(self, puzzle: Puzzle) -> None:
        geometry = self.geometry = puzzle.geometry
        self.name = geometry.name
        self.puzzle = puzzle
        self.sight = sight = sightlines_in(geometry, puzzle.rules)
        self.units, self.units_of = sight.units, sight.units_of
        self.houses = [self.units[at] for at in sight.houses]
        self.digits = bytearray(puzzle.givens)
        self._symbols = puzzle.reading.alphabet
        masks = puzzle.domains()
        for unit in self.units:
            lacking = self.lacking(unit)
            for cell in self.open_in(unit):
                masks[cell] &= lacking
        self.reset(masks)

    def reset(self, masks: Sequence[int]) -> None:
        """To other candidates, with the same digits."""
        self.masks = list(masks)
        alike: dict[int, int] = {}
        for cell, mask in enumerate(masks):
            if not self.digits[cell]:
                alike[mask] = alike.get(mask, 0) | 1 << cell
        # For each digit, the board of the open cells where it can still go.
        self.places = [0] * (max(self.geometry.masks).bit_length() + 1)
        for mask, board in alike.items():
            for digit in digits_of(mask):
                self.places[digit] |= board
        # A bit for each unit whose candidates have changed, since this was last cleared.
        self.touched = (1 << len(self.units)) - 1

    @cached_property
    def conditions(self) -> Narrower:
        return Narrower(self.puzzle, Budget(inf))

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
        placed, digits = 0, self.digits
        for cell in unit.cells:
            placed |= 1 << digits[cell]
        return self.geometry.full_mask & ~(placed >> 1)

    def with_candidates(self, count: int) -> int:
        """The board of the open cells that have just so many, which is at most three."""
        one = two = three = four = 0
        for board in self.places:
            four |= three & board
            three |= two & board
            two |= one & board
            one |= board
        return (one ^ two, two ^ three, three ^ four)[count - 1]

    def seen_from(self, cell: int) -> set[int]:
        return {other for unit in self.units_of[cell] for other in unit.cells} - {cell}

    def peers(self, cell: int) -> set[int]:
        """The open cells that it sees."""
        return {other for other in self.seen_from(cell) if not self.digits[other]}

    def removable(self, cells: Iterable[int], mask: int) -> list[tuple[int, int]]:
        """Those of these candidates that are still there."""
        masks, digits = self.masks, self.digits
        return [
            (cell, digit)
            for cell in sorted(cells)
            if masks[cell] & mask and not digits[cell]
            for digit in digits_of(masks[cell] & mask)
        ]

    def removable_on(self, board: int, digit: int) -> list[tuple[int, int]]:
        return [(cell, digit) for cell in cells_of(board & self.places[digit])]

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
        self, cells: Sequence[int], reason: Words, remove: Sequence[tuple[int, int]], **rest: Any
    ) -> Deduction:
        def sentence() -> str:
            return f"{written(reason)}, so {self.effect(remove)}."

        return Deduction(cells, sentence, remove=remove, **rest)

    def apply(self, deduction: Deduction) -> None:
        """Placing a digit also rubs it out of the cells that see it."""
        masks, places, members, touched = self.masks, self.places, self.sight.members, self.touched
        for cell, digit in deduction.remove:
            masks[cell] &= ~(1 << digit - 1)
            places[digit] &= ~(1 << cell)
            touched |= members[cell]
        for cell, digit in deduction.place:
            bit, seeing = 1 << digit - 1, places[digit] & self.sight.sees[cell]
            places[digit] &= ~(seeing | 1 << cell)
            for peer in cells_of(seeing):
                masks[peer] ^= bit
                touched |= members[peer]
            if masks[cell] != bit:
                for other in digits_of(masks[cell]):
                    places[other] &= ~(1 << cell)
            self.digits[cell], masks[cell] = digit, bit
            touched |= members[cell]
        self.touched = touched
