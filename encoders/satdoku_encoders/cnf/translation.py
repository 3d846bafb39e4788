"""Primitives as clauses."""

from collections.abc import Callable, Sequence
from functools import partial

from satdoku.plugins import Rule
from satdoku_encoders.clauses.translation import add_as_clauses
from satdoku_encoders.cnf.builder import CnfBuilder
from satdoku_encoders.cnf.sums import add_count, add_linear
from satdoku_encoders.lowering.dispatch import Lowered
from satdoku_encoders.primitives import AllDifferent, Count, Linear, Primitive


def add_primitive(builder: CnfBuilder, primitive: Primitive) -> None:
    match primitive:
        case Linear():
            add_linear(builder, primitive)
        case Count():
            add_count(builder, primitive)
        case _:
            add_as_clauses(builder, primitive, partial(add_primitive, builder))


def add_rule(
    builder: CnfBuilder, rule: Rule, primitives: list[Primitive], add: Callable[[Primitive], None]
) -> None:
    for primitive in primitives:
        add(primitive)
        if legend := builder.legend:
            cells = primitive.cells if isinstance(primitive, AllDifferent) else ()
            builder.credit(legend.source(rule, cells))


def add_rules(builder: CnfBuilder, rules: Sequence[Rule], lowered: Lowered) -> None:
    for index, (rule, clue) in enumerate(zip(rules, lowered, strict=True)):
        start = len(builder.clauses)
        add_rule(builder, rule, clue, partial(add_primitive, builder))
        builder.rule_spans[index] = range(start, len(builder.clauses))
