"""Facts about cells as literals, for the CNF and the CP builders alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import compress, product, starmap
from operator import neg, not_

from satdoku.plugins import LEGEND, Geometry
from satdoku_encoders.clauses.cells import FALSE, TRUE
from satdoku_encoders.primitives import (
    Auxiliary,
    Clause,
    Every,
    Fact,
    Holds,
    Not,
    Relation,
    Somewhere,
)

# A digit that rules out at most this many partners says so in clauses of two literals.
_FEW_CLASHES = 2


class ClauseBuilder(ABC):
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.legend = LEGEND.get()
        if self.legend:
            self.legend.name(TRUE, "true")
        self._choices: dict[int, dict[int, int]] = {}
        self._memberships: dict[tuple[int, frozenset[int]], int] = {}
        self._relations: dict[Relation, int] = {}
        self._auxiliaries: dict[Auxiliary, int] = {}
        self._disjunctions: dict[tuple[int, ...], int] = {}

    @abstractmethod
    def literal(self, cell: int, digit: int) -> int:
        """True exactly when the cell holds the digit. It may be TRUE or FALSE."""

    @abstractmethod
    def all_different(self, cells: Sequence[int]) -> None: ...

    @abstractmethod
    def new_variable(self) -> int: ...

    @abstractmethod
    def add(self, literals: Iterable[int]) -> None:
        """Add a clause of the rule at hand. It may hold TRUE and FALSE."""

    def add_all(self, clauses: Sequence[Sequence[int]]) -> None:
        """Many times quicker than one by one, and most so if they hold no constant."""
        for clause in clauses:
            self.add(clause)

    def define(self, clauses: Sequence[Sequence[int]]) -> None:
        """Add clauses that define a variable which several rules may share."""
        self.add_all(clauses)

    def is_house(self, cells: Collection[int]) -> bool:
        """Whether these cells, whose digits differ, must hold every digit."""
        return len(cells) == self.geometry.digit_count

    def choices(self, cell: int) -> dict[int, int]:
        """The literal of each digit that the cell may hold, rising."""
        if cell not in self._choices:
            literals = ((digit, self.literal(cell, digit)) for digit in self.geometry.digits)
            self._choices[cell] = {digit: each for digit, each in literals if each != FALSE}
        return self._choices[cell]

    def any_of(self, literals: Iterable[int]) -> int:
        """One literal that is true exactly when any of these is."""
        key = tuple(sorted(set(literals) - {FALSE}))
        if TRUE in key or len(key) < 2:
            return key[-1] if key else FALSE
        if key not in self._disjunctions:
            name = self._disjunctions[key] = self.new_variable()
            if self.legend:
                self.legend.name(name, self.legend.call("any", key))
            self.define([(-name, *key), *[(name, -literal) for literal in key]])
        return self._disjunctions[key]

    def holds(self, cell: int, digits: Collection[int]) -> int:
        key = cell, frozenset(digits)
        if key not in self._memberships:
            self._memberships[key] = self._name_membership(*key)
        return self._memberships[key]

    def _name_membership(self, cell: int, digits: frozenset[int]) -> int:
        choices = self.choices(cell)
        inside = [literal for digit, literal in choices.items() if digit in digits]
        if 2 * len(inside) <= len(choices):
            return self.any_of(inside)
        return -self.any_of(literal for digit, literal in choices.items() if digit not in digits)

    def somewhere(self, cells: Iterable[int], digit: int) -> int:
        return self.any_of([self.literal(cell, digit) for cell in cells])

    def fact(self, fact: Fact) -> int:
        match fact:
            case Auxiliary():
                if fact not in self._auxiliaries:
                    self._auxiliaries[fact] = self.new_variable()
                return self._auxiliaries[fact]
            case Not(denied):
                return -self.fact(denied)
            case Holds(cell, digits):
                return self.holds(cell, digits)
            case Somewhere(cells, digit):
                return self.somewhere(cells, digit)
            case Every(facts):
                return self.all_of(facts)
            case Relation():
                if fact not in self._relations:
                    self._relations[fact] = self._name_relation(fact)
                return self._relations[fact]

    def _name_relation(self, relation: Relation) -> int:
        first, second, allows = relation
        if first == second:
            return self.holds(first, [d for d in self.choices(first) if allows(d, d)])
        name = self.new_variable()
        if self.legend:
            self.legend.name(name, f"fit({self.geometry.name(first)},{self.geometry.name(second)})")
        ones, others = self.choices(first), self.choices(second)
        allowed = _truth_table(allows, ones, others)
        for pairs, denial in (allowed, -name), ([*map(not_, allowed)], name):
            self.define([(denial, *clause) for clause in _supports(ones, others, pairs)])
        return name

    def all_of(self, facts: Iterable[Fact]) -> int:
        return -self.any_of(-self.fact(fact) for fact in facts)


def add_clause(builder: ClauseBuilder, clause: Clause) -> None:
    if len(clause.facts) == 1 and isinstance(fact := clause.facts[0], Holds):
        choices = builder.choices(fact.cell).items()
        builder.add_all([(-literal,) for digit, literal in choices if digit not in fact.digits])
    else:
        builder.add(list(dict.fromkeys(_literals(builder, clause))))


def _literals(builder: ClauseBuilder, clause: Clause) -> Iterator[int]:
    for fact in clause.facts:
        if isinstance(fact, Somewhere):
            yield from (builder.literal(cell, fact.digit) for cell in fact.cells)
        else:
            yield builder.fact(fact)


def add_relation(builder: ClauseBuilder, relation: Relation) -> None:
    """Each digit of either cell needs a partner in the other."""
    first, second, allows = relation
    ones, others = builder.choices(first), builder.choices(second)
    if first == second:
        add_clause(builder, Clause([Holds(first, [d for d in ones if allows(d, d)])]))
        return
    allowed = _truth_table(allows, ones, others)
    if allowed.count(False) <= _FEW_CLASHES * min(len(ones), len(others)) < len(allowed) // 2:
        denials = product(map(neg, ones.values()), map(neg, others.values()))
        builder.add_all([*compress(denials, map(not_, allowed))])
    else:
        builder.add_all([*_supports(ones, others, allowed)])


def _truth_table(
    allows: Callable[[int, int], bool], ones: Iterable[int], others: Iterable[int]
) -> list[bool]:
    return [*map(bool, starmap(allows, product(ones, others)))]


def _supports(
    ones: dict[int, int], others: dict[int, int], allowed: list[bool]
) -> Iterator[Sequence[int]]:
    """`allowed` has a row for each of the ones, and a column for each of the others."""
    width = len(others)
    for at, literal in enumerate(ones.values()):
        if not all(row := allowed[at * width : (at + 1) * width]):
            yield -literal, *compress(others.values(), row)
    for at, literal in enumerate(others.values()):
        if not all(column := allowed[at::width]):
            yield -literal, *compress(ones.values(), column)
