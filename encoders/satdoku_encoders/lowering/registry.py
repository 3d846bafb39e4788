"""Where the lowerings of the built-in rules register."""

from collections.abc import Iterable
from functools import singledispatch

from satdoku.plugins import Geometry, UsageError
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku_encoders.primitives import AllDifferent, Primitive


@singledispatch
def lower_rule(rule: Rule, geometry: Geometry) -> Iterable[Primitive]:
    """The built-in rules register here. Any other has a `lower` method, which travels with it."""
    raise UsageError(
        f"the rule {type(rule).__name__} has no lowering; give it a method lower(self, size)"
    )


@lower_rule.register
def lower_groups(rule: Rows | Columns | Boxes, geometry: Geometry) -> Iterable[Primitive]:
    return map(AllDifferent, rule.groups_on(geometry))
