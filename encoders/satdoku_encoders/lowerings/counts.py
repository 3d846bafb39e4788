"""Rules that count digits, or match them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from satdoku.rules.clue import cells_at
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku_encoders.lowering import lower_rule
from satdoku_encoders.lowerings.lines import related
from satdoku_encoders.lowerings.marks import lacks
from satdoku_encoders.primitives import Clause, Count, Fact, Holds, Primitive, Somewhere


def _places(cells: Sequence[int], digit: int) -> list[Holds]:
    return [Holds(cell, [digit]) for cell in cells]


@lower_rule.register
def _contains(rule: Contains, size: int) -> Iterator[Primitive]:
    cells = rule.at(size)
    for digit in dict.fromkeys(rule.digits):
        times = rule.digits.count(digit)
        yield Count(_places(cells, digit), times, times if rule.exact else len(cells))
    for digit in rule.absent:
        yield Count(_places(cells, digit), 0, 0)
    if rule.digits:
        # Implied, and what clears every other digit out of a full quadruple.
        yield Count([Holds(cell, set(rule.digits)) for cell in cells], len(rule.digits), len(cells))


@lower_rule.register
def _counting_circles(rule: CountingCircles, size: int) -> Iterator[Primitive]:
    cells, digits = rule.at(size), range(1, size + 1)
    for digit in digits:
        yield Count(_places(cells, digit), digit, digit, guard=[Somewhere(cells, digit)])
    # Implied: the digits in use share out the circles.
    in_use = [Somewhere(cells, digit) for digit in digits]
    yield Count(in_use, len(cells), len(cells), weights=digits)


@lower_rule.register
def _count_distinct(rule: CountDistinct, size: int) -> Iterator[Primitive]:
    counter, *counted = rule.at(size)
    digits = range(1, size + 1)
    facts: list[Fact] = [Somewhere(counted, digit) for digit in digits]
    facts += [Holds(counter, [digit]) for digit in digits]
    yield Count(facts, 0, 0, weights=[1] * size + [-digit for digit in digits])


@lower_rule.register
def _clone(rule: Clone, size: int) -> Iterator[Primitive]:
    for parts in pairwise(cells_at(part, size) for part in rule.parts):
        if not rule.any_order:
            yield from related(zip(*parts, strict=True), int.__eq__)
            continue
        weights = [1] * len(parts[0]) + [-1] * len(parts[1])
        for digit in range(1, size + 1):
            yield Count(_places(parts[0] + parts[1], digit), 0, 0, weights=weights)
            # Implied, and quicker to act than the count.
            for one, other in permutations(parts):
                yield from (Clause([lacks(c, digit, size), Somewhere(other, digit)]) for c in one)
