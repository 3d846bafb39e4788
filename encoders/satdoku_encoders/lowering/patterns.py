"""Sequences, products, diagonal X-sums, and lines and squares over sets of digits."""

from collections.abc import Iterator

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku_encoders.lowering.lines import related
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    Count,
    Holds,
    Linear,
    Primitive,
)


@lower_rule.register
def _sequence_line(rule: variants.SequenceLine, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    for start in range(len(cells) - 2):
        yield Linear(cells[start : start + 3], 0, [1, -2, 1])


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


@lower_rule.register
def _set_line(rule: variants.SetLine, geometry: Geometry) -> Iterator[Primitive]:
    cells, period = rule.at(geometry), len(rule.sets)
    index = {value: place for place, values in enumerate(rule.sets) for value in values}
    for cell in cells:
        yield Clause([Holds(cell, list(index))])
    for apart in range(1, min(period, len(cells))):
        pairs = zip(cells, cells[apart:], strict=False)
        yield from related(pairs, lambda a, b: index.get(a) != index.get(b))
    # Implied: a full window uses up the sets, so they come round in turn.
    pairs = zip(cells, cells[period:], strict=False)
    yield from related(pairs, lambda a, b: index.get(a) == index.get(b))


@lower_rule.register
def _set_squares(rule: variants.SetSquares, geometry: Geometry) -> Iterator[Primitive]:
    for square in rule.squares(geometry):
        for values in rule.sets:
            facts = [Holds(cell, values) for cell in square]
            yield Clause(facts) if len(rule.sets) <= len(square) else Count(facts, 0, 1)
