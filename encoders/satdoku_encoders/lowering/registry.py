"""Where the lowerings of the built-in rules register."""

from collections.abc import Iterable, Iterator
from functools import singledispatch

from satdoku.plugins import Geometry, UsageError
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku_encoders.primitives import AllDifferent, Fact, Guarded, Holds, Not, Primitive, Relation


@singledispatch
def lower_rule(rule: Rule, geometry: Geometry) -> Iterable[Primitive]:
    """The built-in rules register here. Any other has a `lower` method, or just its test."""
    from satdoku_encoders.lowering.from_tests import lowered_from_test

    return _checked(rule, lowered_from_test(rule, geometry), geometry)


@lower_rule.register
def lower_groups(rule: Rows | Columns | Boxes, geometry: Geometry) -> Iterable[Primitive]:
    return map(AllDifferent, rule.groups(geometry))


def primitives_of(rule: Rule, geometry: Geometry) -> list[Primitive]:
    for kind in type(rule).__mro__:
        if "lower" in vars(kind):
            return _checked(rule, list(vars(kind)["lower"](rule, geometry)), geometry)
        if kind in lower_rule.registry:
            return list(lower_rule(rule, geometry))
        # A subclass that changes the test must not borrow its parent's lowering.
        if "groups" in vars(kind) or "conditions" in vars(kind):
            break
    return list(lower_rule.dispatch(Rule)(rule, geometry))


def _checked(rule: Rule, primitives: list[Primitive], geometry: Geometry) -> list[Primitive]:
    for primitive in primitives:
        if not isinstance(primitive, Primitive):
            raise UsageError(f"the lowering of {rule.describe()} gave {primitive!r}, no primitive")
        for cell in _cells_of(primitive):
            if cell not in geometry.cells:
                raise UsageError(f"the lowering of {rule.describe()} names a cell {cell!r}")
    return primitives


def _cells_of(part: Primitive | Fact) -> Iterator[int]:
    if isinstance(part, Holds):
        yield part.cell
    elif isinstance(part, Relation):
        yield from (part.first, part.second)
    elif isinstance(part, Not | Guarded):
        yield from _cells_of(part[-1])
    yield from getattr(part, "cells", ())
    for fact in (*getattr(part, "facts", ()), *getattr(part, "guard", ())):
        yield from _cells_of(fact)
