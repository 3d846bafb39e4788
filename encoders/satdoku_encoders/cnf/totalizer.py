"""Sums as a tree of unary numbers, each a list of "at least this much" literals."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from satdoku.plugins import Legend
from satdoku_encoders.clauses.cells import FALSE, TRUE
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
    for literal, (step, above) in list(zip(literals, pairwise(steps), strict=True))[1:-1]:
        builder.define([-above, step])
        builder.define([-literal, step])
        builder.define([-literal, -above])
        builder.define([literal, -step, above])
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
    for value, (step, above) in zip(one.values, pairwise(one.steps), strict=True):
        builder.add([-guard, -step, -other.at_least(high - value + 1)])
        builder.add([-guard, above, other.at_least(low - value)])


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
    for step, above in pairwise(total.steps[1:-1]):
        builder.add([-above, step])
    reaches = {each: total.at_least(each) for each in sums}
    exceeds = {each: total.at_least(each + 1) for each in sums}
    others = list(zip(other.values, other.steps, other.steps[1:], strict=False))
    for a, step_a, above_a in zip(one.values, one.steps, one.steps[1:], strict=False):
        for b, step_b, above_b in others:
            if (reached := reaches[a + b]) != TRUE:
                builder.add([-step_a, -step_b, reached])
            if (exceeded := exceeds[a + b]) != FALSE:
                builder.add([above_a, above_b, -exceeded])
    return total
