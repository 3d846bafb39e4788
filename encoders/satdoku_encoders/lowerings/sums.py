"""Cages, arrows and other totals."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb

from satdoku.errors import UsageError
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.clue import cells_at
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper
from satdoku_encoders.digit_sets import MOST_SETS, sets_with_total
from satdoku_encoders.lowering import lower_rule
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
def _cage(rule: Cage, size: int) -> Iterator[Primitive]:
    yield AllDifferent(rule.at(size))
    if rule.total is not None:
        yield Linear(rule.at(size), rule.total, distinct=True)


@lower_rule.register
def _special_cage(rule: SpecialCage, size: int) -> Iterator[Primitive]:
    cells, value = rule.at(size), rule.value or 0
    digits = range(1, size + 1)
    yield AllDifferent(cells)
    if rule.kind == "lunchbox":
        yield from _lunchbox(cells, value, size)
    elif rule.kind == "rellik":
        yield from _rellik(rule, value, size)
    elif rule.kind == "equality":
        for half in digits[::2], digits[1::2], digits[: size // 2], digits[-(size // 2) :]:
            facts = [Holds(cell, half) for cell in cells]
            yield Count(facts, len(cells), len(cells), weights=[2] * len(cells))
    else:
        yield Automaton(cells, [0], lambda rest, d: (rest + d) % 9, (value % 9).__eq__, 9)


def _lunchbox(cells: Sequence[int], total: int, size: int) -> Iterator[Primitive]:
    least = [Every([Relation(a, b, int.__lt__) for b in cells if b != a]) for a in cells]
    most = [Every([Relation(b, a, int.__lt__) for b in cells if b != a]) for a in cells]
    for start, end in combinations(range(len(cells)), 2):
        for crusts in (least[start], most[end]), (most[start], least[end]):
            yield Linear(cells[start + 1 : end], total, guard=crusts, distinct=True)
    # The rest is implied: each crust is somewhere, and the digits allow for the filling.
    yield from (Clause(least), Clause(most))
    if comb(size, len(cells)) <= MOST_SETS:
        sets = combinations(range(1, size + 1), len(cells))
        yield DigitSet(cells, [each for each in sets if _has_filling(each[1:-1], total)])


def _has_filling(digits: Sequence[int], total: int) -> bool:
    return any(
        sets_with_total(digits, length, total, 0) is None for length in range(len(digits) + 1)
    )


def _rellik(rule: SpecialCage, value: int, size: int) -> Iterator[Primitive]:
    cells = rule.at(size)
    for length in range(1, len(cells) + 1):
        sets = sets_with_total(range(1, size + 1), length, value, _MOST_RELLIK_SETS)
        if sets is None:
            raise UsageError(f"{rule.describe()} rules out too many sets of digits to encode")
        for digits in sets:
            yield Count([Somewhere(cells, digit) for digit in digits], 0, length - 1)


@lower_rule.register
def _sum(rule: Sum, size: int) -> Iterator[Primitive]:
    yield Linear(rule.at(size), rule.total, rule.weights)


@lower_rule.register
def _little_killer(rule: LittleKiller, size: int) -> Iterator[Primitive]:
    yield Linear(rule.at(size), rule.total)


def _balance(one: Sequence[int], other: Sequence[int]) -> Linear:
    return Linear([*one, *other], 0, [-1] * len(one) + [1] * len(other))


@lower_rule.register
def _arrow(rule: Arrow, size: int) -> Iterator[Primitive]:
    bulb, shaft = cells_at(rule.bulb, size), cells_at(rule.cells, size)
    if rule.double or len(bulb) == 1:
        yield _balance(bulb, shaft)
        return
    # A value of 10 or more takes up more places, which shifts the cells before it.
    scales = [scale for scale in (10, 100, 1000) if scale // 10 <= size]
    for chosen in product(scales, repeat=len(bulb) - 1):
        weights = [-1]
        for scale in reversed(chosen):
            weights.insert(0, weights[0] * scale)
        guard = [Holds(c, range(s // 10, s)) for c, s in zip(bulb[1:], chosen, strict=True)]
        yield Linear(bulb + shaft, 0, weights + [1] * len(shaft), guard if size > 9 else ())


def _all_balanced(parts: Sequence[Sequence[int]]) -> Iterator[Primitive]:
    parts = sorted(parts, key=len)
    if len(parts) <= _MOST_PARTS_PAIRED and len(parts[0]) > 1:
        return (_balance(one, other) for one, other in combinations(parts, 2))
    return (_balance(parts[0], other) for other in parts[1:])


@lower_rule.register
def _equal_sums(rule: EqualSums, size: int) -> Iterator[Primitive]:
    return _all_balanced([cells_at(part, size) for part in rule.parts])


@lower_rule.register
def _zipper(rule: Zipper, size: int) -> Iterator[Primitive]:
    cells = rule.at(size)
    middle = [[cells[len(cells) // 2]]] if len(cells) % 2 else []
    return _all_balanced([*middle, *rule.mirror_pairs(size)])


@lower_rule.register
def _sum_line(rule: SumLine, size: int) -> Iterator[Primitive]:
    cells, total = rule.at(size), rule.total

    def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        carried, running = state
        return (carried, (running + digit) % total) if running + digit <= total else None

    # A loop may begin inside a stretch, whose first part must then come round at the end.
    carries = range(min(total, size * len(cells)) if rule.loop else 1)
    starts = [(carried, carried) for carried in carries]
    width = len(starts) * min(total, size * len(cells))
    yield Automaton(cells, starts, step, lambda state: state[0] == state[1], width)
