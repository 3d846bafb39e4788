"""Primitives as CP constraints."""

from functools import partial
from itertools import accumulate

from satdoku.plugins import Table, Tally, Total, Walk
from satdoku_encoders.clauses.automata import unroll
from satdoku_encoders.clauses.cells import FALSE, TRUE
from satdoku_encoders.clauses.digit_sets import add_digit_sets
from satdoku_encoders.clauses.facts import add_clause, add_relation
from satdoku_encoders.clauses.guards import add_guarded
from satdoku_encoders.cp_model.builder import CpBuilder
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


def add_primitive(builder: CpBuilder, primitive: Primitive) -> None:
    match primitive:
        case AllDifferent(cells):
            builder.all_different(cells)
        case Clause():
            add_clause(builder, primitive)
        case Relation():
            _add_relation(builder, primitive)
        case Linear():
            _add_linear(builder, primitive)
        case Count():
            _add_count(builder, primitive)
        case DigitSet(cells, sets):
            add_digit_sets(builder, cells, sets)
        case Automaton():
            _add_automaton(builder, primitive)
        case Guarded():
            add_guarded(builder, primitive, partial(add_primitive, builder))


def _add_relation(builder: CpBuilder, relation: Relation) -> None:
    first, second, allows = relation
    rows = [(a, b) for a in builder.choices(first) for b in builder.choices(second) if allows(a, b)]
    if builder.has_integers and first != second and rows:
        builder.model.constraints.append(Table([first, second], rows))
    else:
        add_relation(builder, relation)


def _add_linear(builder: CpBuilder, linear: Linear) -> None:
    if (guard := builder.all_of(linear.guard)) == FALSE:
        return
    terms = linear.terms()
    variables = [builder.integer(cell) for cell in terms]
    builder.model.constraints.append(
        Total(variables, list(terms.values()), linear.total, () if guard == TRUE else [guard])
    )


def _add_count(builder: CpBuilder, count: Count) -> None:
    if (guard := builder.all_of(count.guard)) == FALSE:
        return
    if count.low > count.high:
        builder.add([-guard])
        return
    literals = [builder.fact(fact) for fact in count.facts]
    terms = list(zip(literals, count.weights or [1] * len(literals), strict=True))
    settled = sum(weight for literal, weight in terms if literal == TRUE)
    terms = [term for term in terms if abs(term[0]) != TRUE]
    builder.model.constraints.append(
        Tally(
            [literal for literal, _ in terms],
            [weight for _, weight in terms],
            count.low - settled,
            count.high - settled,
            () if guard == TRUE else [guard],
        )
    )


def _add_automaton(builder: CpBuilder, automaton: Automaton) -> None:
    alphabets = [builder.choices(cell) for cell in automaton.cells]
    graph = unroll(alphabets, automaton.starts, automaton.step, automaton.accepts)
    if not graph.starts:
        builder.add([])
        return
    # CP-SAT has one start state, so a variable of our own takes the first step to one of ours.
    offsets = list(accumulate(map(len, graph.layers), initial=1))
    steps = [(0, start, 1 + start) for start in graph.starts]
    for layer, here, there in zip(graph.layers, offsets, offsets[1:], strict=False):
        for index, node in enumerate(layer):
            steps += [(here + index, digit, there + target) for digit, target in node.items()]
    variables = [builder.model.new_variable(graph.starts), *map(builder.integer, automaton.cells)]
    builder.model.constraints.append(Walk(variables, steps, [offsets[-1]]))
