"""Rules that count digits, or match them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku_encoders.lowering.lines import related
from satdoku_encoders.lowering.marks import lacks
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import Clause, Count, Fact, Holds, Primitive, Somewhere


def _places(cells: Sequence[int], digit: int) -> list[Holds]:
    return [Holds(cell, [digit]) for cell in cells]


@lower_rule.register
def _contains(rule: variants.Contains, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    for digit in dict.fromkeys(rule.digits):
        times = rule.digits.count(digit)
        yield Count(_places(cells, digit), times, times if rule.exact else len(cells))
    for digit in rule.absent:
        yield Count(_places(cells, digit), 0, 0)
    if rule.digits:
        # Implied, and what clears every other digit out of a full quadruple.
        yield Count([Holds(cell, set(rule.digits)) for cell in cells], len(rule.digits), len(cells))


@lower_rule.register
def _counting_circles(rule: variants.CountingCircles, geometry: Geometry) -> Iterator[Primitive]:
    cells, digits = rule.at(geometry), geometry.values
    for digit in digits:
        yield Count(_places(cells, digit), digit, digit, guard=[Somewhere(cells, digit)])
    # Implied: the digits in use share out the circles.
    in_use = [Somewhere(cells, digit) for digit in digits]
    yield Count(in_use, len(cells), len(cells), weights=digits)


@lower_rule.register
def _count_distinct(rule: variants.CountDistinct, geometry: Geometry) -> Iterator[Primitive]:
    counter, *counted = rule.at(geometry)
    digits = geometry.values
    facts: list[Fact] = [Somewhere(counted, digit) for digit in digits]
    facts += [Holds(counter, [digit]) for digit in digits]
    yield Count(facts, 0, 0, weights=[1] * len(digits) + [-digit for digit in digits])


@lower_rule.register
def _clone(rule: variants.Clone, geometry: Geometry) -> Iterator[Primitive]:
    for parts in pairwise(map(geometry.parse_all, rule.parts)):
        if not rule.any_order:
            yield from related(zip(*parts, strict=True), int.__eq__)
            continue
        weights = [1] * len(parts[0]) + [-1] * len(parts[1])
        for digit in geometry.values:
            yield Count(_places(parts[0] + parts[1], digit), 0, 0, weights=weights)
            # Implied, and quicker to act than the count.
            for one, other in permutations(parts):
                for cell in one:
                    yield Clause([lacks(cell, digit, geometry), Somewhere(other, digit)])
