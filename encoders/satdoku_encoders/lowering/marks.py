"""Layouts, marks on cells and edges, and indexers."""

from collections.abc import Iterator

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku.rules.layouts import steps_apart
from satdoku_encoders.lowering.registry import lower_groups, lower_rule
from satdoku_encoders.primitives import AllDifferent, Clause, Holds, Primitive, Relation


def lacks(cell: int, digit: int, geometry: Geometry) -> Holds:
    return Holds(cell, frozenset(geometry.values) - {digit})


lower_rule.register(variants.Region | variants.Subgrid | variants.Jigsaw, lower_groups)
lower_rule.register(variants.Diagonal | variants.BoxPattern, lower_groups)


@lower_rule.register
def _anti_move(rule: variants.AntiMove, geometry: Geometry) -> Iterator[Primitive]:
    yield from map(AllDifferent, rule.groups(geometry))
    for digit in geometry.values if rule.piece == "taxicab" else ():
        lacking = [lacks(cell, digit, geometry) for cell in geometry.cells]
        for one, other in steps_apart(digit, geometry):
            yield Clause([lacking[one], lacking[other]])


def _of_parity(values: range, kind: str) -> range:
    return values[(values.start + (kind == "odd")) % 2 :: 2]


@lower_rule.register
def _parity(rule: variants.Parity, geometry: Geometry) -> Iterator[Primitive]:
    digits = _of_parity(geometry.values, rule.kind)
    yield Clause([Holds(geometry.parse(rule.cell), digits)])


def _dotted(kind: str, value: int, geometry: Geometry) -> set[tuple[int, int]]:
    """The pairs of digits that such a dot allows, either way round."""
    digits = geometry.values
    if kind == "sum":
        return {(digit, value - digit) for digit in digits}
    pairs = {(digit, digit * value if kind == "ratio" else digit + value) for digit in digits}
    return pairs | {(other, one) for one, other in pairs}


@lower_rule.register
def _dot(rule: variants.Dot, geometry: Geometry) -> Iterator[Primitive]:
    first, second = rule.at(geometry)
    if rule.value is None:
        yield Relation(first, second, int.__gt__)
    else:
        allowed = _dotted(rule.kind, rule.value, geometry)
        yield Relation(first, second, lambda a, b: (a, b) in allowed)


@lower_rule.register
def _no_dots(rule: variants.NoDots, geometry: Geometry) -> Iterator[Primitive]:
    banned = {pair for value in rule.values for pair in _dotted(rule.kind, value, geometry)}

    def allows(one: int, other: int) -> bool:
        return (one, other) not in banned

    return (Relation(first, second, allows) for first, second in rule.pairs(geometry))


@lower_rule.register
def _extreme(rule: variants.Extreme, geometry: Geometry) -> Iterator[Primitive]:
    allows = int.__lt__ if rule.kind == "minimum" else int.__gt__
    cell = geometry.parse(rule.cell)
    return (Relation(cell, other, allows) for other in rule.neighbours(geometry))


@lower_rule.register
def _flatmates(rule: variants.Flatmates, geometry: Geometry) -> Iterator[Primitive]:
    for cell in geometry.grid_cells:
        ones = [Holds(above, [1]) for above in geometry.moves_from(cell, [(-1, 0)])]
        nines = [Holds(below, [9]) for below in geometry.moves_from(cell, [(1, 0)])]
        yield Clause([lacks(cell, 5, geometry), *ones, *nines])


@lower_rule.register
def _indexer(rule: variants.Indexer, geometry: Geometry) -> Iterator[Primitive]:
    cell, house = geometry.parse(rule.cell), rule.house(geometry)
    if not set(geometry.values) <= set(places := range(1, len(house) + 1)):
        yield Clause([Holds(cell, places)])
    for digit, target in enumerate(house, 1):
        yield Clause([lacks(cell, digit, geometry), Holds(target, [house.index(cell) + 1])])


@lower_rule.register
def _value_indexer(rule: variants.ValueIndexer, geometry: Geometry) -> Iterator[Primitive]:
    value, pointer, *targets = rule.at(geometry)
    yield Clause([Holds(pointer, range(1, len(targets) + 1))])
    for place, target in enumerate(targets[: geometry.values[-1]], 1):
        elsewhere = lacks(pointer, place, geometry)
        for digit in geometry.values:
            yield Clause([elsewhere, lacks(value, digit, geometry), Holds(target, [digit])])
            yield Clause([elsewhere, lacks(target, digit, geometry), Holds(value, [digit])])
