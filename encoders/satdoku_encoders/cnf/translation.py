"""Primitives as clauses."""

from functools import partial

from satdoku_encoders.clauses.automata import add_graph, unroll
from satdoku_encoders.clauses.digit_sets import add_digit_sets
from satdoku_encoders.clauses.facts import add_clause, add_relation
from satdoku_encoders.clauses.guards import add_guarded
from satdoku_encoders.cnf.builder import CnfBuilder
from satdoku_encoders.cnf.sums import add_count, add_linear
from satdoku_encoders.lowering.dispatch import Lowered
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    Count,
    DigitSet,
    Guarded,
    Linear,
    Primitive,
    Relation,
)


def add_primitive(builder: CnfBuilder, primitive: Primitive) -> None:
    match primitive:
        case AllDifferent(cells):
            builder.all_different(cells)
        case Clause():
            add_clause(builder, primitive)
        case Relation():
            add_relation(builder, primitive)
        case Linear():
            add_linear(builder, primitive)
        case Count():
            add_count(builder, primitive)
        case DigitSet(cells, sets):
            add_digit_sets(builder, cells, sets)
        case Automaton(cells, starts, step, accepts):
            letters = [builder.choices(cell) for cell in cells]
            add_graph(builder, unroll(letters, starts, step, accepts), letters)
        case Guarded():
            add_guarded(builder, primitive, partial(add_primitive, builder))


def add_rules(builder: CnfBuilder, lowered: Lowered) -> None:
    for index, clue in enumerate(lowered):
        start = len(builder.clauses)
        for primitive in clue:
            add_primitive(builder, primitive)
        builder.rule_spans[index] = range(start, len(builder.clauses))
