"""What an encoder and a backend must provide. docs/plugins.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

from satdoku.contracts.formula import Clause, Cnf, Formula, Kind, Size
from satdoku.model.puzzle import Puzzle


class Encoding(Protocol):
    """One puzzle as a formula."""

    @property
    def formula(self) -> Formula: ...

    def literals(self, cell: int, digit: int) -> Sequence[int] | None:
        """Literals that are all true exactly when the cell holds the digit; None if it cannot."""

    def decode(self, model: Sequence[int]) -> bytes:
        """The grid, a byte for each cell, that a model stands for."""


def decode_cells(cells: Iterable[Mapping[int, Sequence[int]]], model: Sequence[int]) -> bytes:
    """A grid from the literals that spell each digit of each cell; 0 unless just one is spelt."""
    stated = set(model)

    def is_true(literal: int) -> bool:
        return (abs(literal) in stated) == (literal > 0)

    held = ([digit for digit in cell if all(map(is_true, cell[digit]))] for cell in cells)
    return bytes(digits[0] if len(digits) == 1 else 0 for digits in held)


class Encoder(Protocol):
    """Makes formulas of puzzles: of plain squares alone, unless it has `any_geometry = True`."""

    name: str
    summary: str
    kind: Kind
    # The formula of the blank grid can serve a batch, with each puzzle's givens assumed.
    reusable: bool

    def estimate(self, puzzle: Puzzle) -> Size:
        """About the size that `encode` would give, found without building it."""

    def encode(self, puzzle: Puzzle) -> Encoding: ...


@dataclass(frozen=True, slots=True)
class Sat:
    # Signed literals. A variable that is left out counts as false.
    model: Sequence[int]


@dataclass(frozen=True, slots=True)
class Unsat:
    # Assumptions that cannot hold together, if the backend gives cores.
    core: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Unknown:
    reason: str


Answer = Sat | Unsat | Unknown


class Abilities(NamedTuple):
    kinds: tuple[Kind, ...] = (Kind.CNF,)
    # It takes assumptions, and clauses between calls. Any other is rebuilt for each call.
    incremental: bool = False
    cores: bool = False
    # It can log a valid DRUP proof of one call without assumptions.
    proofs: bool = False
    # It gives up after about a stated number of conflicts.
    budgets: bool = False


class Statistics(NamedTuple):
    """Totals since the solver was opened; None for what it does not count."""

    conflicts: int | None = None
    decisions: int | None = None
    propagations: int | None = None


class Solver(ABC):
    """A loaded formula. It need not be stoppable: it lives in a process that can be killed."""

    @abstractmethod
    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        """A call that was cut short is Unknown, never Unsat."""

    def add_clause(self, clause: Clause) -> None:
        """In CNF, the clause may bring new variables."""
        raise NotImplementedError

    def proof(self) -> Sequence[str]:
        """The DRUP lines behind an Unsat."""
        raise NotImplementedError

    def statistics(self) -> Statistics:
        return Statistics()

    def close(self) -> None:
        """Release what the solver holds, if anything."""
        return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Backend(ABC):
    name: str
    summary: str
    abilities: Abilities

    @abstractmethod
    def open(self, formula: Formula, proof: bool = False) -> Solver:
        """Load the formula. `proof` is set only if the backend declares proofs."""

    def lrat(self, cnf: Cnf) -> Sequence[str] | None:
        """The lines of an LRAT refutation, if it can write one. That saves converting DRUP."""
        return None

    def check(self) -> None:
        """Raise UsageError if the backend cannot run here. Called before any puzzle is read."""
        return

    def prepare(self) -> None:
        """Do slow imports. Called in the worker, before a puzzle's clock starts."""
        return

    def export(self, formula: Formula) -> str:
        """A CP model in the solver's own file format."""
        raise NotImplementedError
