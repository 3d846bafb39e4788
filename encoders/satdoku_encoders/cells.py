"""A literal for each digit that a cell may hold, shared by the CNF and the CP encodings."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from satdoku.errors import BackendError
from satdoku.model.geometry import cell_name
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Formula
from satdoku_encoders.primitives import AllDifferent

# Stand-ins for literals whose value is known. They never reach a formula.
TRUE = 1 << 60
FALSE = -TRUE

# For each cell, the literal of each digit that it may hold.
CellLiterals = list[dict[int, int]]


def narrowed_domains(puzzle: Puzzle, groups: Iterable[AllDifferent]) -> list[int]:
    """Each cell's candidate mask, less the digits that are given in one of its groups."""
    domains, givens = puzzle.domains(), puzzle.givens
    for group in groups:
        taken = 0
        for cell in group.cells:
            taken |= 1 << givens[cell]
        free = ~(taken >> 1)
        for cell in group.cells:
            if not givens[cell]:
                domains[cell] &= free
    return domains


def by_digit(table: CellLiterals, cells: Iterable[int], size: int) -> list[list[int]]:
    """For each digit from 1, the literals that put it in one of the cells."""
    places: list[list[int]] = [[] for _ in range(size + 1)]
    for cell in cells:
        for digit, literal in table[cell].items():
            places[digit].append(literal)
    return places[1:]


class DirectEncoding:
    def __init__(self, formula: Formula, table: CellLiterals, size: int) -> None:
        self.formula = formula
        self._table = table
        self._size = size

    def literals(self, cell: int, digit: int) -> Sequence[int] | None:
        literal = self._table[cell].get(digit)
        if literal is None:
            return None
        return () if literal == TRUE else (literal,)

    @cached_property
    def _meanings(self) -> tuple[bytes, dict[int, tuple[int, int]]]:
        settled = bytearray(len(self._table))
        meanings = {}
        for cell, literals in enumerate(self._table):
            for digit, literal in literals.items():
                if literal == TRUE:
                    settled[cell] = digit
                else:
                    meanings[literal] = cell, digit
        return bytes(settled), meanings

    def decode(self, model: Sequence[int]) -> bytes:
        settled, meanings = self._meanings
        grid = bytearray(settled)
        for literal in meanings.keys() & model:
            cell, digit = meanings[literal]
            if grid[cell]:
                raise BackendError(f"the model puts two digits in {cell_name(cell, self._size)}")
            grid[cell] = digit
        return bytes(grid)
