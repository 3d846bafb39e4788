"""Truths and small numbers as facts, with the clauses that define them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from satdoku.plugins import UsageError
from satdoku_encoders.clauses.cells import FALSE, TRUE
from satdoku_encoders.primitives import Auxiliary, Clause, Count, Fact, Not, Primitive

MOST_STEPS = 600_000

# A number: the literal of each value that it may take. Exactly one is true.
Cases = Mapping[int, int]


@dataclass(frozen=True)
class Among:
    """Unlike a closure, it keeps equal relations equal, so that they share a variable."""

    pairs: frozenset[tuple[int, int]]

    def __call__(self, one: int, other: int) -> bool:
        return (one, other) in self.pairs


class Circuit:
    """A literal is the number of a fact, from 1, or its negative; or else TRUE or FALSE."""

    def __init__(self) -> None:
        self.primitives: list[Primitive] = []
        self.steps = 0
        self._facts: dict[int, Fact] = {}
        self._known: dict[Any, int] = {}

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise UsageError(f"encoded, it takes more than {MOST_STEPS:,} steps")

    def literal_of(self, fact: Fact) -> int:
        if (key := (type(fact), fact)) not in self._known:
            literal = self._known[key] = len(self._known) + 1
            self._facts |= {literal: fact, -literal: Not(fact)}
        return self._known[key]

    def fresh(self) -> int:
        return self.literal_of(Auxiliary())

    def facts(self, literals: Iterable[int]) -> list[Fact]:
        return [self._facts[each] for each in literals if each != TRUE]

    def clause(self, literals: Iterable[int]) -> None:
        if TRUE not in (listed := [each for each in literals if each != FALSE]):
            self.spend(1 + len(listed) // 4)
            self.primitives.append(Clause(self.facts(listed)))

    def every(self, literals: Iterable[int]) -> int:
        """Named by a fact of its own, so that no encoder walks a shared part twice."""
        key = frozenset(literals) - {TRUE}
        if FALSE in key or len(key) < 2:
            return FALSE if FALSE in key else next(iter(key), TRUE)
        if key not in self._known:
            name = self.fresh()
            self._known[key] = name
            self.clause([name, *(-each for each in sorted(key))])
            for each in sorted(key):
                self.clause([-name, each])
        return self._known[key]

    def some(self, literals: Iterable[int]) -> int:
        return -self.every(-each for each in literals)

    def within(self, cases: Cases, values: Collection[int]) -> int:
        inside = [literal for value, literal in cases.items() if value in values]
        if 2 * len(inside) <= len(cases):
            return self.some(inside)
        return -self.some(literal for value, literal in cases.items() if value not in values)

    def mapped(self, cases: Cases, function: Callable[[int], int]) -> Cases:
        self.spend(len(cases))
        sources = defaultdict(list)
        for value, literal in cases.items():
            sources[int(function(value))].append(literal)
        if len(sources) > 2:
            return {value: self.some(literals) for value, literals in sources.items()}
        rare, *common = sorted(sources, key=lambda value: len(sources[value]))
        literal = self.some(sources[rare]) if common else TRUE
        return {rare: literal} | dict.fromkeys(common, -literal)

    def joined(self, one: Cases, other: Cases, function: Callable[[int, int], int]) -> Cases:
        """By a table, with clauses that also lead back from the result."""
        if len(one) < len(other):
            return self.joined(other, one, lambda b, a: function(a, b))
        if len(other) == 1:
            return self.mapped(one, lambda a: function(a, *other))
        self.spend(len(one) * len(other))
        table = {(a, b): int(function(a, b)) for b in other for a in one}
        first, *others = values = sorted(set(table.values()))
        if len(values) > 2:
            result = {value: self.fresh() for value in values}
        else:
            literal = self.fresh() if others else TRUE
            result = {first: literal} | dict.fromkeys(others, -literal)
        ways: dict[int, dict[int, list[int]]] = {value: defaultdict(list) for value in values}
        for (a, b), value in table.items():
            self.clause([-one[a], -other[b], result[value]])
            ways[value][b].append(one[a])
        for value, by_other in ways.items():
            self.clause([-result[value], *(other[b] for b in by_other)])
            self.clause(
                [-result[value], *dict.fromkeys(a for own in by_other.values() for a in own)]
            )
            for b, literals in by_other.items():
                self.clause([-result[value], -other[b], *literals])
        return result

    def count(
        self, weights: Sequence[tuple[int, int]], low: int, high: int, guard: list[int]
    ) -> None:
        """If the guard's literals are true, the true literals' weights total low to high."""
        settled = sum(weight for literal, weight in weights if literal == TRUE)
        terms = [each for each in weights if abs(each[0]) != TRUE]
        low, high, sizes = low - settled, high - settled, [weight for _, weight in terms]
        least, most = sum(min(each, 0) for each in sizes), sum(max(each, 0) for each in sizes)
        low, high = max(low, least), min(high, most)
        if low > high:
            self.clause(-each for each in guard)
        elif (low, high) != (least, most) and FALSE not in guard:
            self.spend(len(terms))
            facts = self.facts(literal for literal, _ in terms)
            unequal = () if set(sizes) == {1} else sizes
            self.primitives.append(Count(facts, low, high, self.facts(guard), unequal))

    def counted(self, weights: Sequence[tuple[int, int]], values: Sequence[int]) -> Cases:
        """The total of the true literals' weights, which is one of these rising values."""
        steps = [self.fresh() for _ in values[1:]]
        for step, above in pairwise(steps):
            self.clause([-above, step])
        falls = [(step, a - b) for step, (a, b) in zip(steps, pairwise(values), strict=True)]
        self.count([*weights, *falls], values[0], values[0], [])
        edges = pairwise([TRUE, *steps, FALSE])
        return {
            v: self.every([step, -above]) for v, (step, above) in zip(values, edges, strict=True)
        }
