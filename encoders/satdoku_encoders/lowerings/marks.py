"""Layouts, marks on cells and edges, and indexers."""

from collections.abc import Iterator

from satdoku.rules.clue import cell_at
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, steps_apart
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku_encoders.lowering import lower_rule
from satdoku_encoders.primitives import AllDifferent, Clause, Holds, Primitive, Relation


def lacks(cell: int, digit: int, size: int) -> Holds:
    return Holds(cell, frozenset(range(1, size + 1)) - {digit})


@lower_rule.register
def _layout(rule: Region | Jigsaw | Diagonal | BoxPattern, size: int) -> Iterator[Primitive]:
    return map(AllDifferent, rule.groups(size))


@lower_rule.register
def _anti_move(rule: AntiMove, size: int) -> Iterator[Primitive]:
    yield from map(AllDifferent, rule.groups(size))
    for digit in range(1, size + 1) if rule.piece == "taxicab" else ():
        lacking = [lacks(cell, digit, size) for cell in range(size * size)]
        for one, other in steps_apart(digit, size):
            yield Clause([lacking[one], lacking[other]])


@lower_rule.register
def _parity(rule: Parity, size: int) -> Iterator[Primitive]:
    digits = range(1 if rule.kind == "odd" else 2, size + 1, 2)
    yield Clause([Holds(cell_at(rule.cell, size), digits)])


def _dotted(kind: str, value: int, size: int) -> set[tuple[int, int]]:
    """The pairs of digits that such a dot allows, either way round."""
    digits = range(1, size + 1)
    if kind == "sum":
        return {(digit, value - digit) for digit in digits}
    pairs = {(digit, digit * value if kind == "ratio" else digit + value) for digit in digits}
    return pairs | {(other, one) for one, other in pairs}


@lower_rule.register
def _dot(rule: Dot, size: int) -> Iterator[Primitive]:
    first, second = rule.at(size)
    if rule.value is None:
        yield Relation(first, second, int.__gt__)
    else:
        allowed = _dotted(rule.kind, rule.value, size)
        yield Relation(first, second, lambda a, b: (a, b) in allowed)


@lower_rule.register
def _no_dots(rule: NoDots, size: int) -> Iterator[Primitive]:
    banned = {pair for value in rule.values for pair in _dotted(rule.kind, value, size)}

    def allows(one: int, other: int) -> bool:
        return (one, other) not in banned

    return (Relation(first, second, allows) for first, second in rule.pairs(size))


@lower_rule.register
def _extreme(rule: Extreme, size: int) -> Iterator[Primitive]:
    allows = int.__lt__ if rule.kind == "minimum" else int.__gt__
    return (Relation(cell_at(rule.cell, size), other, allows) for other in rule.neighbours(size))


@lower_rule.register
def _flatmates(rule: Flatmates, size: int) -> Iterator[Primitive]:
    grid = range(size * size)
    for cell in grid:
        mates = [Holds(cell - size, [1]), Holds(cell + size, [9])]
        yield Clause([lacks(cell, 5, size), *(mate for mate in mates if mate.cell in grid)])


@lower_rule.register
def _indexer(rule: Indexer, size: int) -> Iterator[Primitive]:
    cell, house = cell_at(rule.cell, size), rule.house(size)
    for digit in range(1, size + 1):
        yield Clause([lacks(cell, digit, size), Holds(house[digit - 1], [house.index(cell) + 1])])


@lower_rule.register
def _value_indexer(rule: ValueIndexer, size: int) -> Iterator[Primitive]:
    value, pointer, *targets = rule.at(size)
    yield Clause([Holds(pointer, range(1, len(targets) + 1))])
    for place, target in enumerate(targets[:size], 1):
        elsewhere = lacks(pointer, place, size)
        for digit in range(1, size + 1):
            yield Clause([elsewhere, lacks(value, digit, size), Holds(target, [digit])])
            yield Clause([elsewhere, lacks(target, digit, size), Holds(value, [digit])])
