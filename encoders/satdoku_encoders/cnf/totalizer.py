"""Sums as a tree of unary numbers, each a list of "at least this much" literals."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from satdoku.plugins import Legend
from satdoku_encoders.clauses.cells import FALSE, TRUE, as_part
from satdoku_encoders.clauses.facts import ClauseBuilder


class Amount(NamedTuple):
    """A number that takes one of `values`, rising. `steps[i]` says it is `values[i]` or more."""

    values: Sequence[int]
    # One longer than `values`: it starts with TRUE and ends with FALSE.
    steps: Sequence[int]
    # Such as "r1c1+r1c2", if a legend is kept.
    name: str = ""

    def at_least(self, value: int) -> int:
        return self.steps[bisect_left(self.values, value)]

    def sides(self) -> list[tuple[int, tuple[int, ...], tuple[int, ...]]]:
        """Each value, with the parts of a clause that say the number is less, and is more."""
        inner = self.steps[1:-1]
        below, above = [(), *[(-step,) for step in inner]], [*zip(inner), ()]
        return list(zip(self.values, below, above, strict=True))

    def times(self, weight: int) -> "Amount":
        values = [value * weight for value in self.values]
        name = f"{weight}*({self.name})" if self.name and weight != 1 else self.name
        if weight > 0:
            return Amount(values, self.steps, name)
        return Amount(values[::-1], [-step for step in reversed(self.steps)], name)

    def named(self, legend: Legend, name: str) -> "Amount":
        """Its own variables, which have no name yet, are called after it."""
        for value, step in zip(self.values, self.steps, strict=False):
            legend.name(abs(step), f"{name}>={value}")
        return self._replace(name=name)


ZERO = Amount([0], [TRUE, FALSE])


def amount_of_choice(builder: ClauseBuilder, choices: Mapping[int, int]) -> Amount:
    """From a literal for each value, rising, of which exactly one is true."""
    literals = list(choices.values())
    if len(literals) <= 2:
        return Amount(list(choices) or [0], [TRUE, *literals[1:], FALSE])
    inner = [builder.new_variable() for _ in literals[3:]]
    steps = [TRUE, -literals[0], *inner, literals[-1], FALSE]
    clauses: list[Sequence[int]] = []
    for literal, step, above in zip(literals[1:-1], steps[1:], steps[2:], strict=False):
        clauses += (-above, step), (-literal, step), (-literal, -above), (literal, -step, above)
    builder.define(clauses)
    return Amount(list(choices), steps)


def amount_of_literal(builder: ClauseBuilder, literal: int) -> Amount:
    name = builder.legend.call("", [literal]) if builder.legend else ""
    if abs(literal) == TRUE:
        return Amount([int(literal == TRUE)], ZERO.steps, name)
    return Amount([0, 1], [TRUE, literal, FALSE], name)


def add_total(
    builder: ClauseBuilder, amounts: Sequence[Amount], low: int, high: int, guard: int = TRUE
) -> None:
    """If the guard is true, the amounts add up to between low and high."""
    one, other = _halves(builder, amounts, (low, high) if guard == TRUE else None)
    clauses, unless = [], as_part(-guard)
    for value, below, above in one.sides():
        clauses.append(unless + below + as_part(-other.at_least(high - value + 1)))
        clauses.append(unless + above + as_part(other.at_least(low - value)))
    builder.add_all(clauses)


def _halves(
    builder: ClauseBuilder, amounts: Sequence[Amount], bounds: tuple[int, int] | None
) -> tuple[Amount, Amount]:
    middle = len(amounts) // 2
    left, right = amounts[:middle], amounts[middle:]
    return sum_of(builder, left, _less(bounds, right)), sum_of(builder, right, _less(bounds, left))


def _less(bounds: tuple[int, int] | None, others: Sequence[Amount]) -> tuple[int, int] | None:
    if bounds is None:
        return None
    least, most = (sum(each.values[end] for each in others) for end in (0, -1))
    return bounds[0] - most, bounds[1] - least


def sum_of(
    builder: ClauseBuilder, amounts: Sequence[Amount], bounds: tuple[int, int] | None
) -> Amount:
    """A sum of two or more is held to the bounds, if any, and has no variables outside them."""
    if len(amounts) < 2:
        return amounts[0] if amounts else ZERO
    one, other = _halves(builder, amounts, bounds)
    sums = {a + b for a in one.values for b in other.values}
    values = sorted(each for each in sums if bounds is None or bounds[0] <= each <= bounds[1])
    if not values:
        builder.add([])
        return ZERO
    total = Amount(values, [TRUE, *(builder.new_variable() for _ in values[1:]), FALSE])
    if builder.legend:
        total = total.named(builder.legend, "+".join(filter(None, [one.name, other.name])))
    clauses: list[Sequence[int]] = [(-above, step) for step, above in pairwise(total.steps[1:-1])]
    least, most, others = values[0], values[-1], other.sides()
    at_least = {each: as_part(total.at_least(each)) for each in sums}
    at_most = {each: as_part(-total.at_least(each + 1)) for each in sums}
    for a, below_a, above_a in one.sides():
        for b, below_b, above_b in others:
            if (both := a + b) > least:
                clauses.append(below_a + below_b + at_least[both])
            if both < most:
                clauses.append(above_a + above_b + at_most[both])
    builder.add_all(clauses)
    return total
