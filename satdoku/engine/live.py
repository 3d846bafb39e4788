"""A loaded solver that answers many questions about one puzzle. It runs in a worker."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from satdoku.engine.reuse import blocking_clause, encode, open_solver, solution_of
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Cnf
from satdoku.plugins.registry import Pair


class Oracle:
    """The givens of the `movable` cells are left out, so that each question can state its own.

    The pair's encoding must have one literal for each digit of a cell.
    """

    def __init__(self, puzzle: Puzzle, pair: Pair, movable: Iterable[int] = ()) -> None:
        fixed = bytearray(puzzle.givens)
        for cell in movable:
            fixed[cell] = 0
        self._fixed = bytes(fixed)
        self._encoding = encode(pair.encoder.load(), replace(puzzle, givens=self._fixed))
        formula = self._encoding.formula
        assert isinstance(formula, Cnf)
        self._variables = formula.variables
        self._solver = open_solver(pair.backend.load(), formula)
        self._never = self._new_variable()
        self._solver.add_clause([-self._never])

    def _new_variable(self) -> int:
        self._variables += 1
        return self._variables

    def holds(self, cell: int, digit: int) -> int:
        literals = self._encoding.literals(cell, digit)
        if literals is None:
            return self._never
        return literals[0] if literals else -self._never

    def can_hold(self, cell: int, digit: int) -> bool:
        """False if the formula has no room for it."""
        return self.holds(cell, digit) != self._never

    def switch(self, clause: Sequence[int]) -> int:
        """A literal that, when assumed, makes the clause hold."""
        selector = self._new_variable()
        self._solver.add_clause([-selector, *clause])
        return selector

    def other_than(self, solution: bytes) -> int:
        return self.switch(blocking_clause(self._encoding, solution, self._fixed))

    def retire(self, selector: int) -> None:
        self._solver.add_clause([-selector])

    def solve(self, assumptions: Sequence[int], conflicts: int | None = None) -> bytes | None:
        """Raises LimitError if the solver gives up."""
        return solution_of(self._encoding, self._solver.solve(assumptions, conflicts))

    def rival(self, solution: bytes, assumptions: Sequence[int]) -> bytes | None:
        selector = self.other_than(solution)
        other = self.solve([*assumptions, selector])
        self.retire(selector)
        if other == solution:
            raise BackendError("the backend returned a solution that had been ruled out")
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._solver.close()
