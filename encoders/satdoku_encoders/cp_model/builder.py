"""Collecting the constraints of one CP model."""

from collections.abc import Iterable, Sequence

from satdoku.plugins import (
    AllDifferent,
    AnyOf,
    AtMostOne,
    CpModel,
    ExactlyOne,
    Inverse,
    Puzzle,
    Total,
    digits_of,
)
from satdoku_encoders.clauses.cells import FALSE, CellLiterals, by_digit, simplified
from satdoku_encoders.clauses.facts import ClauseBuilder


class CpBuilder(ClauseBuilder):
    """An integer variable for each cell, numbered like the cell."""

    has_integers = True

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.geometry)
        self.model = CpModel()
        domains = puzzle.domains()
        if not all(domains):
            # CP-SAT calls an empty domain an invalid model, not an infeasible one.
            self.model.constraints.append(AnyOf(()))
        self.table: CellLiterals = [self._add_cell(list(digits_of(mask or 1))) for mask in domains]

    def _add_cell(self, digits: list[int]) -> dict[int, int]:
        variable = self.model.new_variable(digits)
        return {digit: self.model.new_atom(variable, digit) for digit in digits}

    def all_different(self, cells: Sequence[int]) -> None:
        self.model.constraints.append(AllDifferent(cells))

    def integer(self, cell: int) -> int:
        return cell

    def literal(self, cell: int, digit: int) -> int:
        return self.table[cell].get(digit, FALSE)

    def new_variable(self) -> int:
        return self.model.new_boolean()

    def add(self, literals: Iterable[int]) -> None:
        if (clause := simplified(literals)) is not None:
            self.model.constraints.append(AnyOf(clause))

    define = add


class ChannelBuilder(CpBuilder):
    """Each house also gets a variable for the place of each digit."""

    def all_different(self, cells: Sequence[int]) -> None:
        super().all_different(cells)
        if self.is_house(cells):
            places = [self.model.new_variable(self.geometry.digits) for _ in cells]
            self.model.constraints += AllDifferent(places), Inverse(cells, places)


class BooleanBuilder(CpBuilder):
    """A Boolean for each digit in each cell, and an integer only where a clue needs one."""

    has_integers = False

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self._integers: dict[int, int] = {}

    def integer(self, cell: int) -> int:
        if cell not in self._integers:
            digits = list(self.table[cell])
            booleans = [self.model.atoms[each - 1][0] for each in self.table[cell].values()]
            variable = self._integers[cell] = self.model.new_variable(digits)
            self.model.constraints.append(Total([variable, *booleans], [-1, *digits], 0))
        return self._integers[cell]

    def _add_cell(self, digits: list[int]) -> dict[int, int]:
        literals = {digit: self.model.new_boolean() for digit in digits}
        self.model.constraints.append(ExactlyOne(list(literals.values())))
        return literals

    def all_different(self, cells: Sequence[int]) -> None:
        constraint = ExactlyOne if self.is_house(cells) else AtMostOne
        self.model.constraints += map(constraint, by_digit(self.table, cells, self.geometry))
