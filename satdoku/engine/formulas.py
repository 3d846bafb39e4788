"""Building a puzzle's formula, and the clauses that state or forbid a grid in it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from satdoku.contracts import AnyOf, Clause, Cnf, Encoder, Encoding, Formula
from satdoku.engine.memory import require_fit
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle


def require_shape(encoder: Encoder, puzzle: Puzzle) -> None:
    if not puzzle.geometry.is_plain and not getattr(encoder, "any_geometry", False):
        raise UsageError(
            f"the encoding {encoder.name} takes only plain squares, "
            f"and this is {puzzle.geometry.describe()}"
        )


def encode(encoder: Encoder, puzzle: Puzzle) -> Encoding:
    require_shape(encoder, puzzle)
    require_fit(encoder, puzzle)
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


def blocking_clause(encoding: Encoding, solution: bytes, givens: bytes) -> list[int]:
    """Some open cell differs from the solution. Auxiliary variables must stay out of it."""
    literals = encoding.literals
    return [
        -literal
        for cell, digit in enumerate(solution)
        if not givens[cell]
        for literal in literals(cell, digit) or ()
    ]


def given_literals(encoding: Encoding, givens: bytes) -> list[int] | None:
    """The literals that state the givens; None if the formula has no room for one of them."""
    stated: list[int] = []
    for cell, digit in enumerate(givens):
        if digit:
            literals = encoding.literals(cell, digit)
            if literals is None:
                return None
            stated += literals
    return stated
