"""Primitives as clauses, for the CNF and the CP builders alike. Sums and counts are their own."""

from collections.abc import Callable

from satdoku_encoders.clauses.automata import add_automaton
from satdoku_encoders.clauses.digit_sets import add_digit_sets
from satdoku_encoders.clauses.facts import ClauseBuilder, add_clause, add_relation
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


def add_as_clauses(
    builder: ClauseBuilder, primitive: Primitive, add: Callable[[Primitive], None]
) -> None:
    """`add` is how the builder takes any primitive."""
    match primitive:
        case AllDifferent(cells):
            builder.all_different(cells)
        case Clause():
            add_clause(builder, primitive)
        case Relation():
            add_relation(builder, primitive)
        case DigitSet(cells, sets):
            add_digit_sets(builder, cells, sets)
        case Automaton():
            add_automaton(builder, primitive)
        case Guarded():
            _add_guarded(builder, primitive, add)
        case _:
            raise TypeError(f"the builder must take {primitive!r} itself")


def _add_guarded(
    builder: ClauseBuilder, guarded: Guarded, add: Callable[[Primitive], None]
) -> None:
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
        case Automaton():
            add_automaton(builder, primitive, guard)
