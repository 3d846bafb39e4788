"""Collecting the constraints of one CP model."""

from collections.abc import Sequence

from satdoku.engine.formula import AllDifferent, AnyOf, AtMostOne, CpModel, ExactlyOne, Inverse
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku_encoders.cells import CellLiterals, by_digit


class CpBuilder:
    """An integer variable for each cell, numbered like the cell."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = puzzle.size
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


class ChannelBuilder(CpBuilder):
    """Each house also gets a variable for the place of each digit."""

    def all_different(self, cells: Sequence[int]) -> None:
        super().all_different(cells)
        if len(cells) == self.size:
            places = [self.model.new_variable(range(1, self.size + 1)) for _ in cells]
            self.model.constraints += AllDifferent(places), Inverse(cells, places)


class BooleanBuilder(CpBuilder):
    """A Boolean for each digit in each cell, and no integer variables."""

    def _add_cell(self, digits: list[int]) -> dict[int, int]:
        literals = {digit: self.model.new_boolean() for digit in digits}
        self.model.constraints.append(ExactlyOne(list(literals.values())))
        return literals

    def all_different(self, cells: Sequence[int]) -> None:
        constraint = ExactlyOne if len(cells) == self.size else AtMostOne
        self.model.constraints += map(constraint, by_digit(self.table, cells, self.size))
