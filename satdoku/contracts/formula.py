"""What encoders hand to backends.

Both kinds of formula are asked questions through literals: non-zero integers, negative for "not".
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

Clause = Sequence[int]


class Kind(StrEnum):
    CNF = "cnf"
    # CNF with at-most constraints that the solver handles itself.
    NATIVE = "native"
    CP = "cp"


class Size(NamedTuple):
    variables: int
    clauses: int
    literals: int


@dataclass
class Cnf:
    variables: int
    clauses: list[Clause]
    # Literals, and how many of them may be true. Only Kind.NATIVE has any.
    at_most: list[tuple[Clause, int]] = field(default_factory=list)
    # The positions in `clauses` that each rule contributed, by its index in the puzzle's rules.
    # The clauses outside these spans state the givens or define auxiliary variables.
    rule_spans: dict[int, range] = field(default_factory=dict)

    def size(self) -> Size:
        """An at-most constraint counts as one clause."""
        constraints = [*self.clauses, *(literals for literals, _ in self.at_most)]
        return Size(self.variables, len(constraints), sum(map(len, constraints)))


class AllDifferent(NamedTuple):
    variables: Sequence[int]


class AnyOf(NamedTuple):
    literals: Sequence[int]


class AtMostOne(NamedTuple):
    literals: Sequence[int]


class ExactlyOne(NamedTuple):
    literals: Sequence[int]


class Inverse(NamedTuple):
    """`forward[i]` is j exactly when `backward[j]` is i, all counted from 1."""

    forward: Sequence[int]
    backward: Sequence[int]


class Table(NamedTuple):
    """The variables take the values of one of the rows."""

    variables: Sequence[int]
    rows: Sequence[Sequence[int]]


class Total(NamedTuple):
    """If every literal of `guard` is true, the weighted variables add up to `total`."""

    variables: Sequence[int]
    weights: Sequence[int]
    total: int
    guard: Sequence[int] = ()


class Tally(NamedTuple):
    """If every literal of `guard` is true, the weights of the true literals total low to high."""

    literals: Sequence[int]
    weights: Sequence[int]
    low: int
    high: int
    guard: Sequence[int] = ()


class Walk(NamedTuple):
    """The variables' values lead from state 0 to a final one, by (state, value, state) steps."""

    variables: Sequence[int]
    steps: Sequence[tuple[int, int, int]]
    finals: Sequence[int]


CpConstraint = (
    AllDifferent | AnyOf | AtMostOne | ExactlyOne | Inverse | Table | Total | Tally | Walk
)


@dataclass
class CpModel:
    """Integer variables, numbered from 0. The literal k means `atoms[k - 1]`: variable == value."""

    domains: list[Sequence[int]] = field(default_factory=list)
    atoms: list[tuple[int, int]] = field(default_factory=list)
    constraints: list[CpConstraint] = field(default_factory=list)

    def new_variable(self, domain: Sequence[int]) -> int:
        self.domains.append(domain)
        return len(self.domains) - 1

    def new_atom(self, variable: int, value: int) -> int:
        self.atoms.append((variable, value))
        return len(self.atoms)

    def new_boolean(self) -> int:
        return self.new_atom(self.new_variable((0, 1)), 1)

    def size(self) -> Size:
        """Constraints count as clauses, and their arguments as literals."""
        arguments = sum(
            len(part) for each in self.constraints for part in each if isinstance(part, Sequence)
        )
        return Size(len(self.domains), len(self.constraints), arguments)


Formula = Cnf | CpModel
