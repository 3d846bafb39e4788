"""A formula as linear constraints over 0-1 columns, with a column for each value of an integer."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from satdoku.plugins import (
    AllDifferent,
    AnyOf,
    AtMostOne,
    BackendError,
    CpConstraint,
    ExactlyOne,
    Formula,
    Inverse,
    Table,
    Tally,
    Total,
    UsageError,
)
from satdoku_backends.languages.model import is_boolean, plain_model

# These solvers take a column within 1e-6 of a whole number for one. Under a larger coefficient
# that slack nears a unit of the sum, and neither answer could be trusted.
LARGEST_COEFFICIENT = 100_000

# A weight and a column, which is numbered from 1 and negative for its complement.
Term = tuple[int, int]


class Inequality(NamedTuple):
    coefficients: dict[int, int]
    low: float
    high: float


class ZeroOne:
    def __init__(self, formula: Formula) -> None:
        self.model = plain_model(formula)
        self.columns = 0
        self.rows: list[Inequality] = []
        self._values: list[dict[int, int]] = []
        self._never = 0
        self.declare()
        for constraint in self.model.constraints:
            self.add(constraint)

    def declare(self) -> None:
        """Give columns to the variables that have none yet."""
        for variable in range(len(self._values), len(self.model.domains)):
            if is_boolean(self.model, variable):
                column = self._new()
                self._values.append({0: -column, 1: column})
            else:
                self._values.append({value: self._new() for value in self.model.domains[variable]})
                self._count(self._values[-1].values(), 1, 1)

    def column(self, literal: int) -> int:
        column = self._takes(*self.model.atoms[abs(literal) - 1])
        return column if literal > 0 else -column

    def _new(self) -> int:
        self.columns += 1
        return self.columns

    def _takes(self, variable: int, value: int) -> int:
        if value not in self._values[variable] and not self._never:
            self._never = self._new()
            self._count([self._never], 0, 0)
        return self._values[variable].get(value, self._never)

    def add(self, constraint: CpConstraint) -> None:
        match constraint:
            case AnyOf(literals):
                self._count(map(self.column, literals), 1, inf)
            case AtMostOne(literals):
                self._count(map(self.column, literals), -inf, 1)
            case ExactlyOne(literals):
                self._count(map(self.column, literals), 1, 1)
            case AllDifferent(variables):
                places: dict[int, list[int]] = {}
                for variable in variables:
                    for value, column in self._values[variable].items():
                        places.setdefault(value, []).append(column)
                for columns in places.values():
                    self._count(columns, 1 if len(places) == len(variables) else -inf, 1)
            case Inverse(forward, backward):
                for here, one in enumerate(forward, 1):
                    for there, other in enumerate(backward, 1):
                        self._count([self._takes(one, there), -self._takes(other, here)], 1, 1)
            case Table(variables, rows):
                self._table(variables, rows)
            case Total(variables, weights, total, guard):
                choices = [
                    [(weight * value, column) for value, column in self._values[variable].items()]
                    for variable, weight in zip(variables, weights, strict=True)
                ]
                self._sum(choices, total, total, guard)
            case Tally(literals, weights, low, high, guard):
                terms = zip(weights, map(self.column, literals), strict=True)
                self._sum([[term, (0, -term[1])] for term in terms], low, high, guard)
            case _:
                raise BackendError(f"a 0-1 model cannot state {type(constraint).__name__}")

    def _table(self, variables: Sequence[int], rows: Sequence[Sequence[int]]) -> None:
        chosen = [self._new() for _ in rows]
        self._count(chosen, 1, 1)
        for place, variable in enumerate(variables):
            supports: dict[int, list[int]] = {value: [] for value in self._values[variable]}
            for row, column in zip(rows, chosen, strict=True):
                supports.setdefault(row[place], []).append(column)
            for value, columns in supports.items():
                self._count([*columns, -self._takes(variable, value)], 1, 1)

    def _sum(self, choices: list[list[Term]], low: int, high: int, guard: Sequence[int]) -> None:
        """Just one term of each choice counts."""
        terms = [term for choice in choices for term in choice]
        least, most = (sum(end(choice)[0] for choice in choices) for end in (min, max))
        # A false guard moves each bound out to where it holds anyway.
        below, above = max(low - least, 0), max(most - high, 0)
        if max([abs(weight) for weight, _ in terms] + [below, above]) > LARGEST_COEFFICIENT:
            raise UsageError(
                f"a 0-1 model cannot state a weighted sum whose terms pass "
                f"{LARGEST_COEFFICIENT:,}, since its solvers round; try -b cpsat"
            )
        if not guard:
            self._row(terms, low, high)
            return
        unguarded = [-self.column(literal) for literal in guard]
        self._row(terms + [(below, column) for column in unguarded], low, inf)
        self._row(terms + [(-above, column) for column in unguarded], -inf, high)

    def _count(self, columns: Iterable[int], low: float, high: float) -> None:
        self._row([(1, column) for column in columns], low, high)

    def _row(self, terms: Iterable[Term], low: float, high: float) -> None:
        coefficients: dict[int, int] = {}
        for weight, column in terms:
            if column < 0:
                low, high, weight, column = low - weight, high - weight, -weight, -column
            coefficients[column] = coefficients.get(column, 0) + weight
        if 0 in coefficients.values():
            coefficients = {column: weight for column, weight in coefficients.items() if weight}
        if not coefficients or low > high:
            if low <= 0 <= high:
                return
            # Neither an empty row nor crossed bounds mean "infeasible" to every solver.
            coefficients, low, high = {self._new(): 1}, 2, inf
        self.rows.append(Inequality(coefficients, low, high))
