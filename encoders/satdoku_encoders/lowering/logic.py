"""Rules that are made of other rules."""

from collections.abc import Iterator

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku_encoders.lowering.registry import lower_rule, primitives_of
from satdoku_encoders.primitives import Auxiliary, Clause, Guarded, Holds, Primitive


@lower_rule.register
def _given(rule: variants.Given, geometry: Geometry) -> Iterator[Primitive]:
    yield Clause([Holds(geometry.parse(rule.cell), rule.digits)])


@lower_rule.register
def _and(rule: variants.And, geometry: Geometry) -> Iterator[Primitive]:
    for part in rule.parts(geometry):
        yield from primitives_of(part, geometry)


@lower_rule.register
def _or(rule: variants.Or, geometry: Geometry) -> Iterator[Primitive]:
    chosen = [Auxiliary() for _ in rule.rules]
    yield Clause(chosen)
    for is_chosen, part in zip(chosen, rule.rules, strict=True):
        yield from (Guarded([is_chosen], each) for each in primitives_of(part, geometry))
