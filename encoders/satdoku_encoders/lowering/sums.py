"""Cages, arrows and other totals."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb

from satdoku import variants
from satdoku.plugins import Geometry, UsageError
from satdoku_encoders.clauses.digit_sets import MOST_SETS, sets_with_total
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    Count,
    DigitSet,
    Every,
    Holds,
    Linear,
    Primitive,
    Relation,
    Somewhere,
)

_MOST_RELLIK_SETS = 100_000
# Up to this many parts, every two are compared; more are compared with the shortest.
_MOST_PARTS_PAIRED = 4


@lower_rule.register
def _cage(rule: variants.Cage, geometry: Geometry) -> Iterator[Primitive]:
    yield AllDifferent(rule.at(geometry))
    if rule.total is not None:
        yield Linear(rule.at(geometry), rule.total, distinct=True)


@lower_rule.register
def _special_cage(rule: variants.SpecialCage, geometry: Geometry) -> Iterator[Primitive]:
    cells, value = rule.at(geometry), rule.value or 0
    digits = geometry.values
    yield AllDifferent(cells)
    if rule.kind == "lunchbox":
        yield from _lunchbox(cells, value, geometry)
    elif rule.kind == "rellik":
        yield from _rellik(rule, value, geometry)
    elif rule.kind == "equality":
        width = len(digits) // 2
        for half in digits[::2], digits[1::2], digits[:width], digits[-width:]:
            facts = [Holds(cell, half) for cell in cells]
            yield Count(facts, len(cells), len(cells), weights=[2] * len(cells))
    else:
        yield Automaton(cells, [0], lambda rest, d: (rest + d) % 9, (value % 9).__eq__, 9)
        if 0 in digits:
            # A total of 0 is a multiple of 9, but its root is not 9.
            yield Clause([Holds(cell, digits[1:]) for cell in cells])


def _lunchbox(cells: Sequence[int], total: int, geometry: Geometry) -> Iterator[Primitive]:
    least = [Every([Relation(a, b, int.__lt__) for b in cells if b != a]) for a in cells]
    most = [Every([Relation(b, a, int.__lt__) for b in cells if b != a]) for a in cells]
    for start, end in combinations(range(len(cells)), 2):
        for crusts in (least[start], most[end]), (most[start], least[end]):
            yield Linear(cells[start + 1 : end], total, guard=crusts, distinct=True)
    # The rest is implied: each crust is somewhere, and the digits allow for the filling.
    yield from (Clause(least), Clause(most))
    if comb(geometry.digit_count, len(cells)) <= MOST_SETS:
        sets = combinations(geometry.values, len(cells))
        yield DigitSet(cells, [each for each in sets if _has_filling(each[1:-1], total)])


def _has_filling(digits: tuple[int, ...], total: int) -> bool:
    return any(
        sets_with_total(digits, length, total, 0) is None for length in range(len(digits) + 1)
    )


def _rellik(rule: variants.SpecialCage, value: int, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    for length in range(1, len(cells) + 1):
        sets = sets_with_total(geometry.values, length, value, _MOST_RELLIK_SETS)
        if sets is None:
            raise UsageError(f"{rule.describe()} rules out too many sets of digits to encode")
        for digits in sets:
            yield Count([Somewhere(cells, digit) for digit in digits], 0, length - 1)


@lower_rule.register
def _sum(rule: variants.Sum, geometry: Geometry) -> Iterator[Primitive]:
    yield Linear(rule.at(geometry), rule.total, rule.weights)


@lower_rule.register
def _little_killer(rule: variants.LittleKiller, geometry: Geometry) -> Iterator[Primitive]:
    yield Linear(rule.at(geometry), rule.total)


def _balance(one: Sequence[int], other: Sequence[int]) -> Linear:
    return Linear([*one, *other], 0, [-1] * len(one) + [1] * len(other))


@lower_rule.register
def _arrow(rule: variants.Arrow, geometry: Geometry) -> Iterator[Primitive]:
    bulb, shaft = geometry.parse_all(rule.bulb), geometry.parse_all(rule.cells)
    if rule.double or len(bulb) == 1:
        yield _balance(bulb, shaft)
        return
    # A value of 10 or more takes up more places, which shifts the cells before it.
    scales = [scale for scale in (10, 100, 1000) if scale // 10 <= geometry.values[-1]]
    for chosen in product(scales, repeat=len(bulb) - 1):
        weights = [-1]
        for scale in reversed(chosen):
            weights.insert(0, weights[0] * scale)
        spans = (range(scale // 10 if scale > 10 else 0, scale) for scale in chosen)
        guard = list(map(Holds, bulb[1:], spans))
        yield Linear(bulb + shaft, 0, weights + [1] * len(shaft), guard if len(scales) > 1 else ())


def _all_balanced(parts: Sequence[Sequence[int]]) -> Iterator[Primitive]:
    parts = sorted(parts, key=len)
    if len(parts) <= _MOST_PARTS_PAIRED and len(parts[0]) > 1:
        return (_balance(one, other) for one, other in combinations(parts, 2))
    return (_balance(parts[0], other) for other in parts[1:])


@lower_rule.register
def _equal_sums(rule: variants.EqualSums, geometry: Geometry) -> Iterator[Primitive]:
    return _all_balanced([geometry.parse_all(part) for part in rule.parts])


@lower_rule.register
def _zipper(rule: variants.Zipper, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    middle = [[cells[len(cells) // 2]]] if len(cells) % 2 else []
    return _all_balanced([*middle, *rule.mirror_pairs(geometry)])


@lower_rule.register
def _sum_line(rule: variants.SumLine, geometry: Geometry) -> Iterator[Primitive]:
    cells, total = rule.at(geometry), rule.total

    def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        carried, running = state
        return (carried, (running + digit) % total) if running + digit <= total else None

    # A loop may begin inside a stretch, whose first part must then come round at the end.
    totals = min(total, geometry.values[-1] * len(cells))
    starts = [(carried, carried) for carried in range(totals if rule.loop else 1)]
    yield Automaton(cells, starts, step, lambda state: state[0] == state[1], len(starts) * totals)


@lower_rule.register
def _product_cage(rule: variants.ProductCage, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    if not rule.repeats:
        yield AllDifferent(cells)
    if rule.product == 0:
        zero = [value for value in geometry.values if value == 0]
        yield Clause([Holds(cell, zero) for cell in cells])
        return

    def divide(rest: int, value: int) -> int | None:
        return None if value == 0 or rest % value else rest // value

    yield Automaton(cells, [rule.product], divide, lambda rest: rest == 1)


@lower_rule.register
def _diagonal_x_sum(rule: variants.DiagonalXSum, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    lengths = [value for value in geometry.values if value <= len(cells)]
    yield Clause([Holds(cells[0], lengths)])
    for length in lengths:
        yield Linear(cells[: length or 1], rule.total, guard=[Holds(cells[0], [length])])
