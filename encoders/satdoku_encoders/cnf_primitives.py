"""Primitives as clauses."""

from satdoku_encoders.cnf_builder import CnfBuilder
from satdoku_encoders.lowering import Lowered
from satdoku_encoders.primitives import Primitive


def add_primitive(builder: CnfBuilder, primitive: Primitive) -> None:
    builder.all_different(primitive.cells)


def add_rules(builder: CnfBuilder, lowered: list[Lowered]) -> None:
    for index, clue in enumerate(lowered):
        start = len(builder.clauses)
        for primitive in clue.primitives:
            add_primitive(builder, primitive)
        builder.rule_spans[index] = range(start, len(builder.clauses))
