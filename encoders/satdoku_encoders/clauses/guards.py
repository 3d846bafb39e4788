"""Primitives that apply only under a guard, for the CNF and the CP builders alike."""

from collections.abc import Callable

from satdoku_encoders.clauses.automata import add_graph, unroll
from satdoku_encoders.clauses.digit_sets import add_digit_sets
from satdoku_encoders.clauses.facts import ClauseBuilder
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    Count,
    DigitSet,
    Guarded,
    Holds,
    Linear,
    Not,
    Primitive,
    Relation,
)


def add_guarded(builder: ClauseBuilder, guarded: Guarded, add: Callable[[Primitive], None]) -> None:
    """`add` is how the builder takes any primitive."""
    guard, primitive = guarded
    match primitive:
        case Guarded() | Linear() | Count():
            add(primitive._replace(guard=[*guard, *primitive.guard]))
        case Clause(facts):
            add(Clause([*map(Not, guard), *facts]))
        case Relation():
            add(Clause([*map(Not, guard), primitive]))
        case AllDifferent(cells):
            for digit in builder.geometry.digits:
                add(Count([Holds(cell, [digit]) for cell in cells], 0, 1, guard))
        case DigitSet(cells, sets):
            add_digit_sets(builder, cells, sets, builder.all_of(guard))
        case Automaton(cells, starts, step, accepts):
            letters = [builder.choices(cell) for cell in cells]
            graph = unroll(letters, starts, step, accepts)
            add_graph(builder, graph, letters, builder.all_of(guard))
