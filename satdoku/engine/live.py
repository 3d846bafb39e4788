"""A formula that is loaded once and asked many questions. It runs in a worker."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

from satdoku.contracts import (
    Answer,
    Backend,
    Clause,
    Cnf,
    Encoding,
    Formula,
    Sat,
    Solver,
    Statistics,
    Unknown,
    Unsat,
)
from satdoku.contracts.registry import Pair
from satdoku.engine.formulas import blocking_clause, encode, with_clauses
from satdoku.errors import BackendError, LimitError
from satdoku.model.puzzle import Puzzle


class LiveSolver:
    """Takes assumptions and further clauses on any backend, and answers with grids.

    A selector is a new variable that switches clauses on while it is assumed. Selectors need CNF.
    """

    def __init__(
        self, backend: Backend, encoding: Encoding, formula: Formula | None = None
    ) -> None:
        """`formula` replaces the encoding's own, and has the same variables."""
        formula = encoding.formula if formula is None else formula
        self._encoding = encoding
        self._solver = open_solver(backend, formula)
        self._variables = formula.variables if isinstance(formula, Cnf) else None
        # By the selector that forbids them; None for good.
        self._forbidden: dict[int | None, set[bytes]] = {}
        self._is_refuted = False
        self._core: Sequence[int] = ()

    @classmethod
    def load(cls, puzzle: Puzzle, pair: Pair, movable: Iterable[int] = ()) -> Self:
        """The givens of the `movable` cells are left out, so that a question can state its own."""
        fixed = bytearray(puzzle.givens)
        for cell in movable:
            fixed[cell] = 0
        encoding = encode(pair.encoder.load(), replace(puzzle, givens=bytes(fixed)))
        solver = cls(pair.backend.load(), encoding)
        # Numbered before any selector: the puzzles that a seed gives depend on it.
        assert solver.never
        return solver

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bytes | None:
        """The decoded grid, or None if there is none. Raises LimitError if it gives up."""
        match Unsat() if self._is_refuted else self._solver.solve(assumptions, conflicts):
            case Sat(model):
                grid = self._encoding.decode(model)
                for selector, grids in self._forbidden.items():
                    if grid in grids and (selector is None or selector in assumptions):
                        raise BackendError("the backend gave a solution that had been ruled out")
                return grid
            case Unsat(core):
                self._core = assumptions if core is None else core
                return None
            case Unknown(reason):
                raise LimitError(reason)
            case other:
                raise BackendError(f"the backend answered {other!r}")

    def core(self) -> set[int]:
        """After `solve` has found nothing: assumptions that cannot hold together."""
        return set(self._core)

    def forbid(self, grid: bytes, givens: bytes, selector: int | None = None) -> None:
        """Rule out a solution, for good or while the selector is assumed."""
        self._forbidden.setdefault(selector, set()).add(grid)
        clause = blocking_clause(self._encoding, grid, givens)
        if selector is not None:
            self._solver.add_clause([*clause, -selector])
        elif clause:
            self._solver.add_clause(clause)
        else:
            self._is_refuted = True

    def solutions(
        self, givens: bytes, assumptions: Sequence[int] = (), selector: int | None = None
    ) -> Iterator[bytes]:
        assumed = assumptions if selector is None else [*assumptions, selector]
        while (grid := self.solve(assumed)) is not None:
            yield grid
            self.forbid(grid, givens, selector)

    def other_solution(
        self, grid: bytes, givens: bytes, assumptions: Sequence[int] = ()
    ) -> bytes | None:
        selector = self.switch()
        self.forbid(grid, givens, selector)
        other = self.solve([*assumptions, selector])
        self.retire(selector)
        return other

    def switch(self, *clauses: Clause) -> int:
        """A new selector, with these clauses behind it."""
        if self._variables is None:
            raise BackendError("this needs a CNF encoding")
        selector = self._variables = self._variables + 1
        for clause in clauses:
            self._solver.add_clause([-selector, *clause])
        return selector

    def require(self, *literals: int) -> None:
        """One of them holds from now on."""
        self._solver.add_clause(list(literals))

    def retire(self, selector: int) -> None:
        """Switch it off for good, which lets the solver drop its clauses."""
        self._forbidden.pop(selector, None)
        self.require(-selector)

    @cached_property
    def never(self) -> int:
        """A literal that is always false."""
        return self.switch([])

    def holds(self, cell: int, digit: int) -> int:
        """The literal of a digit in a cell. The encoding must not spell it with several."""
        literals = self._encoding.literals(cell, digit)
        if literals is None:
            return self.never
        return literals[0] if literals else -self.never

    def statistics(self) -> Statistics:
        return self._solver.statistics()

    def close(self) -> None:
        self._solver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_solver(backend: Backend, formula: Formula) -> Solver:
    """A solver that takes assumptions and further clauses, whatever the backend can do."""
    return backend.open(formula) if backend.abilities.incremental else _Rebuilding(backend, formula)


class _Rebuilding(Solver):
    """Gives a one-shot solver the whole interface, by opening a new one for each call."""

    def __init__(self, backend: Backend, formula: Formula) -> None:
        self._backend = backend
        self._formula = formula
        self._added: list[Clause] = []
        self._loaded: Solver | None = backend.open(formula)
        self._calls: list[Statistics] = []

    def add_clause(self, clause: Clause) -> None:
        self._added.append(clause)

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        extra = [*self._added, *([literal] for literal in assumptions)]
        if extra or self._loaded is None:
            self.close()
            self._loaded = self._backend.open(with_clauses(self._formula, extra))
        answer = self._loaded.solve((), conflicts)
        self._calls.append(self._loaded.statistics())
        self.close()
        return Unsat() if isinstance(answer, Unsat) else answer

    def statistics(self) -> Statistics:
        columns = zip(*self._calls, strict=True)
        return Statistics(*(None if None in column else sum(column) for column in columns))

    def close(self) -> None:
        if self._loaded is not None:
            self._loaded.close()
            self._loaded = None
