"""Primitives as clauses."""

from functools import partial

from satdoku_encoders.clauses.translation import add_as_clauses
from satdoku_encoders.cnf.builder import CnfBuilder
from satdoku_encoders.cnf.sums import add_count, add_linear
from satdoku_encoders.lowering.dispatch import Lowered
from satdoku_encoders.primitives import Count, Linear, Primitive


def add_primitive(builder: CnfBuilder, primitive: Primitive) -> None:
    match primitive:
        case Linear():
            add_linear(builder, primitive)
        case Count():
            add_count(builder, primitive)
        case _:
            add_as_clauses(builder, primitive, partial(add_primitive, builder))


def add_rules(builder: CnfBuilder, lowered: Lowered) -> None:
    for index, clue in enumerate(lowered):
        start = len(builder.clauses)
        for primitive in clue:
            add_primitive(builder, primitive)
        builder.rule_spans[index] = range(start, len(builder.clauses))
