"""Building a puzzle's formula, and asking it many questions once it is loaded, in a worker."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import chain, compress
from operator import getitem
from typing import Self

from satdoku.contracts import (
    Answer,
    AnyOf,
    Backend,
    Clause,
    Cnf,
    Encoder,
    Encoding,
    Formula,
    Kind,
    Sat,
    Solver,
    Statistics,
    Unknown,
    Unsat,
    find_encoder,
)
from satdoku.contracts.registry import Pair
from satdoku.engine.defaults import SMALL_ENCODINGS
from satdoku.errors import BackendError, LimitError, UsageError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.system.machine import usable_memory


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
        return cls(pair.backend.load(), encoding)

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


# Python's lists and a solver's copy of them, together.
_BYTES_PER_VARIABLE = 300
_BYTES_PER_CLAUSE = 120
_BYTES_PER_LITERAL = 20


def memory_allowance() -> int:
    return usable_memory() // 2


def _bytes_needed(encoder: Encoder, puzzle: Puzzle) -> int:
    size = encoder.estimate(puzzle)
    return (
        size.variables * _BYTES_PER_VARIABLE
        + size.clauses * _BYTES_PER_CLAUSE
        + size.literals * _BYTES_PER_LITERAL
    )


def require_fit(encoder: Encoder, puzzle: Puzzle) -> None:
    needed, allowance = _bytes_needed(encoder, puzzle), memory_allowance()
    if needed <= allowance:
        return
    others = [find_encoder(name).load() for name in SMALL_ENCODINGS]
    fitting = [other for other in others if _bytes_needed(other, puzzle) <= allowance]
    names = [other.name for other in fitting if other.kind is not Kind.CP] or [
        other.name for other in fitting
    ]
    raise UsageError(
        f"the {encoder.name} formula of this {puzzle.geometry} grid is too large: about "
        f"{encoder.estimate(puzzle).clauses:,} clauses and {needed / 2**30:.1f} GiB, where "
        f"{allowance / 2**30:.1f} GiB may be used; "
        + (f"it would fit with -e {' or -e '.join(names)}" if names else "no encoding fits")
    )


def require_shape(encoder: Encoder, puzzle: Puzzle) -> None:
    if not puzzle.geometry.is_plain and not getattr(encoder, "any_geometry", False):
        raise UsageError(
            f"the encoding {encoder.name} takes only plain squares, "
            f"and this is {puzzle.geometry.describe()}"
        )


def require_encodable(encoder: Encoder, puzzle: Puzzle) -> None:
    require_shape(encoder, puzzle)
    require_fit(encoder, puzzle)


def encode(encoder: Encoder, puzzle: Puzzle) -> Encoding:
    require_encodable(encoder, puzzle)
    return encoder.encode(puzzle)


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


class LiteralTables:
    """An encoding with its literals in tables, since every puzzle of a batch asks for them."""

    def __init__(self, encoding: Encoding, geometry: Geometry) -> None:
        self.formula, self.decode = encoding.formula, encoding.decode
        self.literals = encoding.literals
        # By cell and digit, with nothing for the digit 0.
        self.spellings: list[list[Sequence[int] | None]] = [
            [(), *(encoding.literals(cell, digit) for digit in geometry.digits)]
            for cell in geometry.cells
        ]
        self.denials = [
            [tuple(-literal for literal in each or ()) for each in own] for own in self.spellings
        ]


def blocking_clause(encoding: Encoding, solution: bytes, givens: bytes) -> list[int]:
    """Some open cell differs from the solution. Auxiliary variables must stay out of it."""
    if isinstance(encoding, LiteralTables):
        return [*chain.from_iterable(map(getitem, encoding.denials, solution))]
    literals = encoding.literals
    return [
        -literal
        for cell, digit in enumerate(solution)
        if not givens[cell]
        for literal in literals(cell, digit) or ()
    ]


def given_literals(encoding: Encoding, givens: bytes) -> list[int] | None:
    """The literals that state the givens; None if the formula has no room for one of them."""
    if isinstance(encoding, LiteralTables):
        spellings = list(map(getitem, compress(encoding.spellings, givens), filter(None, givens)))
    else:
        spellings = [encoding.literals(cell, digit) for cell, digit in enumerate(givens) if digit]
    return None if None in spellings else [*chain.from_iterable(filter(None, spellings))]
