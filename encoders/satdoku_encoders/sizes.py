"""Adding up estimates of a formula's size."""

from collections.abc import Iterable

from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Size


def total(parts: Iterable[tuple[int, Size]]) -> Size:
    """The sum of so many times each size."""
    variables = clauses = literals = 0
    for times, size in parts:
        variables += times * size.variables
        clauses += times * size.clauses
        literals += times * size.literals
    return Size(variables, clauses, literals)


def clause_of(width: int) -> Size:
    return Size(0, 1, width)


def given_count(puzzle: Puzzle) -> int:
    return len(puzzle.givens) - puzzle.givens.count(0)


def excluded_count(puzzle: Puzzle) -> int:
    return sum(puzzle.size - mask.bit_count() for mask in puzzle.candidates or ())
