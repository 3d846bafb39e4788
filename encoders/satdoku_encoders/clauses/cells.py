"""A literal for each digit that a cell may hold, shared by the CNF and the CP encodings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from satdoku.plugins import BackendError, Formula, Geometry, Puzzle
from satdoku_encoders.primitives import AllDifferent

# Stand-ins for literals whose value is known. They never reach a formula.
TRUE = 1 << 60
FALSE = -TRUE

# For each cell, the literal of each digit that it may hold.
CellLiterals = list[dict[int, int]]


def simplified(literals: Iterable[int]) -> list[int] | None:
    """A clause without its constants. None if it is true already."""
    clause = [literal for literal in literals if literal != FALSE]
    return None if TRUE in clause else clause


def as_part(literal: int) -> tuple[int, ...]:
    """What a literal adds to a clause."""
    return () if literal == FALSE else (literal,)


def narrowed_domains(puzzle: Puzzle, groups: Iterable[AllDifferent]) -> list[int]:
    """Each cell's candidate mask, less the digits that are given in one of its groups."""
    domains, givens = puzzle.domains(), puzzle.givens
    for group in groups if any(givens) else ():
        taken = 0
        for cell in group.cells:
            taken |= 1 << givens[cell]
        free = ~(taken >> 1)
        for cell in group.cells:
            if not givens[cell]:
                domains[cell] &= free
    return domains


def by_digit(table: CellLiterals, cells: Iterable[int], geometry: Geometry) -> list[list[int]]:
    """For each digit from 1, the literals that put it in one of the cells."""
    places: list[list[int]] = [[] for _ in range(geometry.digit_count + 1)]
    for cell in cells:
        for digit, literal in table[cell].items():
            places[digit].append(literal)
    return places[1:]


@dataclass
class DirectEncoding:
    formula: Formula
    table: CellLiterals
    geometry: Geometry

    def literals(self, cell: int, digit: int) -> Sequence[int] | None:
        literal = self.table[cell].get(digit)
        if literal is None:
            return None
        return () if literal == TRUE else (literal,)

    @cached_property
    def _meanings(self) -> tuple[bytes, dict[int, tuple[int, int]]]:
        settled = bytearray(len(self.table))
        meanings = {}
        for cell, literals in enumerate(self.table):
            for digit, literal in literals.items():
                if literal == TRUE:
                    settled[cell] = digit
                else:
                    meanings[literal] = cell, digit
        return bytes(settled), meanings

    def decode(self, model: Sequence[int]) -> bytes:
        settled, meanings = self._meanings
        grid = bytearray(settled)
        for literal in model:
            if literal > 0 and literal in meanings:
                cell, digit = meanings[literal]
                if grid[cell] not in (0, digit):
                    raise BackendError(f"the model puts two digits in {self.geometry.name(cell)}")
                grid[cell] = digit
        return bytes(grid)
