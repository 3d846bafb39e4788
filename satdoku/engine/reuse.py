"""Asking any backend for a puzzle's solutions. This code runs in a worker process."""

from collections.abc import Generator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import islice

from satdoku.engine.memory import require_fit
from satdoku.errors import BackendError, LimitError
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import AnyOf, Clause, Cnf, Formula
from satdoku.plugins.protocols import (
    Answer,
    Backend,
    Encoder,
    Encoding,
    Sat,
    Solver,
    Statistics,
    Unknown,
    Unsat,
)

# Learnt and retired clauses slow a reused solver down; see benchmarks/tuning.py.
RENEW_AFTER_PUZZLES = 256
RENEW_AFTER_CLAUSES = 2000
# Conflicts cost less with the givens as facts than as assumptions. So puzzles get new solvers
# once they take a conflict for every so many constraints that must be loaded.
CONSTRAINTS_A_CONFLICT = 25


def with_clauses(formula: Formula, clauses: Sequence[Clause]) -> Formula:
    if isinstance(formula, Cnf):
        highest = max((abs(literal) for clause in clauses for literal in clause), default=0)
        return replace(
            formula,
            variables=max(formula.variables, highest),
            clauses=[*formula.clauses, *clauses],
        )
    extended = copy(formula)
    extended.constraints = [*formula.constraints, *map(AnyOf, clauses)]
    return extended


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


def open_solver(backend: Backend, formula: Formula) -> Solver:
    """A solver that takes assumptions and further clauses, whatever the backend can do."""
    return backend.open(formula) if backend.abilities.incremental else _Rebuilding(backend, formula)


def encode(encoder: Encoder, puzzle: Puzzle) -> Encoding:
    require_fit(encoder, puzzle)
    return encoder.encode(puzzle)


def blocking_clause(encoding: Encoding, solution: bytes, givens: bytes) -> list[int]:
    """Some open cell differs from the solution. Auxiliary variables must stay out of it."""
    literals = encoding.literals
    return [
        -literal
        for cell, digit in enumerate(solution)
        if not givens[cell]
        for literal in literals(cell, digit) or ()
    ]


def assumed(encoding: Encoding, givens: bytes) -> list[int] | None:
    """The literals that state the givens; None if the formula has no room for one of them."""
    stated: list[int] = []
    for cell, digit in enumerate(givens):
        if digit:
            literals = encoding.literals(cell, digit)
            if literals is None:
                return None
            stated += literals
    return stated


def solution_of(encoding: Encoding, answer: Answer) -> bytes | None:
    """None only for a real Unsat."""
    if isinstance(answer, Sat):
        return encoding.decode(answer.model)
    if isinstance(answer, Unsat):
        return None
    if isinstance(answer, Unknown):
        raise LimitError(answer.reason)
    raise BackendError(f"the backend answered {answer!r}")


def enumerate_solutions(
    encoding: Encoding,
    solver: Solver,
    givens: bytes,
    assumptions: Sequence[int] = (),
    selector: int | None = None,
    conflicts: int | None = None,
) -> Generator[bytes, None, None]:
    """Ends only when no solution is left; raises LimitError if the solver gives up.

    Blocking clauses hold for good, or, with a selector, only while that is assumed.
    """
    if selector is not None:
        assumptions = [*assumptions, selector]
    while (solution := solution_of(encoding, solver.solve(assumptions, conflicts))) is not None:
        yield solution
        clause = blocking_clause(encoding, solution, givens)
        if not clause:
            return
        solver.add_clause(clause if selector is None else [*clause, -selector])


class _Remembered:
    """An encoding whose literals are looked up, since every puzzle asks for them again."""

    def __init__(self, encoding: Encoding) -> None:
        self.formula = encoding.formula
        self.decode = encoding.decode
        self.literals = cache(encoding.literals)


# A worker is sent chunk after chunk of the same shape, so the last one's formula is kept.
_last_shared: list[tuple[Encoder, Puzzle, Encoding]] = []


def _shared_encoding(encoder: Encoder, blank: Puzzle) -> Encoding:
    if not any(last is encoder and shape == blank for last, shape, _ in _last_shared):
        _last_shared[:] = [(encoder, blank, _Remembered(encode(encoder, blank)))]
    return _last_shared[0][2]


class Session:
    """Solves puzzle after puzzle with one encoder and backend."""

    def __init__(
        self, encoder: Encoder, backend: Backend, reuse: bool, conflicts: int | None = None
    ) -> None:
        """`conflicts` is the budget of each call to a solver that is not reused."""
        self._conflicts = conflicts
        self._encoder = encoder
        self._backend = backend
        self._reuse = reuse and encoder.reusable and backend.abilities.incremental
        self._blank: Puzzle | None = None
        self._solver: Solver | None = None
        self._encoding: Encoding
        self._puzzles = self._clauses = 0
        self._recent_conflicts = 0.0

    def reuses_solver_for(self, puzzle: Puzzle) -> bool:
        return self._reuse and puzzle.candidates is None

    def solutions(self, puzzle: Puzzle) -> Generator[bytes, None, None]:
        if self.reuses_solver_for(puzzle):
            yield from self._from_shared_formula(puzzle)
            return
        encoding = encode(self._encoder, puzzle)
        with open_solver(self._backend, encoding.formula) as solver:
            yield from enumerate_solutions(
                encoding, solver, puzzle.givens, conflicts=self._conflicts
            )

    def _from_shared_formula(self, puzzle: Puzzle) -> Generator[bytes, None, None]:
        formula = self._formula_for(puzzle)
        constraints = len(formula.clauses) + len(formula.at_most)
        if self._recent_conflicts * CONSTRAINTS_A_CONFLICT <= constraints:
            _, solver, solutions = self.load(puzzle)
            yield from self._metered(solver, solutions)
        elif (givens := assumed(self._encoding, puzzle.givens)) is not None:
            stated = replace(formula, clauses=[*([each] for each in givens), *formula.clauses])
            with self._backend.open(stated) as solver:
                solutions = enumerate_solutions(self._encoding, solver, puzzle.givens)
                yield from self._metered(solver, solutions)

    def _metered(
        self, solver: Solver, solutions: Generator[bytes, None, None]
    ) -> Generator[bytes, None, None]:
        """Keeps a moving average of the conflicts that a puzzle's first solution takes."""
        before = solver.statistics().conflicts or 0
        first = list(islice(solutions, 1))
        spent = (solver.statistics().conflicts or 0) - before
        self._recent_conflicts += (spent - self._recent_conflicts) / 8
        yield from first
        yield from solutions

    def load(self, puzzle: Puzzle) -> tuple[Encoding, Solver, Generator[bytes, None, None]]:
        """Ready the reused solver for this puzzle. Solutions are found as they are asked for."""
        solver, selector = self._solver_for(puzzle)
        return self._encoding, solver, self._assuming(puzzle.givens, solver, selector)

    def _assuming(
        self, givens: bytes, solver: Solver, selector: int
    ) -> Generator[bytes, None, None]:
        assumptions = assumed(self._encoding, givens)
        if assumptions is None:
            return
        for solution in enumerate_solutions(self._encoding, solver, givens, assumptions, selector):
            self._clauses += 1
            yield solution

    def _formula_for(self, puzzle: Puzzle) -> Cnf:
        """The formula of the puzzle's rules, without its givens."""
        blank = self._blank
        if blank is None or blank.size != puzzle.size or blank.rules != puzzle.rules:
            self.close()
            self._blank = None
            blank = Puzzle(puzzle.size, bytes(len(puzzle.givens)), puzzle.rules)
            self._encoding = _shared_encoding(self._encoder, blank)
            self._blank = blank
        formula = self._encoding.formula
        if not isinstance(formula, Cnf):
            raise BackendError("only a CNF encoder can be reusable")
        return formula

    def _solver_for(self, puzzle: Puzzle) -> tuple[Solver, int]:
        """The solver that holds the puzzle's rules, and a selector that is new to it."""
        formula = self._formula_for(puzzle)
        if self._puzzles >= RENEW_AFTER_PUZZLES or self._clauses >= RENEW_AFTER_CLAUSES:
            self.close()
        if self._solver is None:
            self._solver = self._backend.open(formula)
        else:
            # Retiring the last selector lets the solver drop that puzzle's blocking clauses.
            self._solver.add_clause([-(formula.variables + self._puzzles)])
        self._puzzles += 1
        return self._solver, formula.variables + self._puzzles

    def close(self) -> None:
        """Drop the loaded solver. The next puzzle gets a new one."""
        solver, self._solver = self._solver, None
        self._puzzles = self._clauses = 0
        if solver is not None:
            solver.close()
