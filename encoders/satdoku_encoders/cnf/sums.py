"""Linear and Count as clauses, in each of the ways that an encoding's parameter can name."""

from collections.abc import Callable

from satdoku.plugins import UsageError
from satdoku_encoders.clauses.automata import add_graph, unroll
from satdoku_encoders.clauses.cells import FALSE
from satdoku_encoders.clauses.digit_sets import add_distinct_total
from satdoku_encoders.cnf.builder import CnfBuilder
from satdoku_encoders.cnf.totalizer import add_total, amount_of_literal
from satdoku_encoders.primitives import Count, Linear


def _as_graph(builder: CnfBuilder, linear: Linear, guard: int) -> None:
    """A variable for each running total after each cell."""
    letters = [
        {digit * weight: literal for digit, literal in builder.choices(cell).items()}
        for cell, weight in sorted(linear.terms().items(), key=lambda term: -abs(term[1]))
    ]
    least, most = (
        [sum(end(each, default=0) for each in letters[at:]) for at in range(len(letters) + 1)]
        for end in (min, max)
    )

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        done, rest = state[0] + 1, state[1] - value
        return (done, rest) if least[done] <= rest <= most[done] else None

    graph = unroll(letters, [(0, linear.total)], step, lambda state: state[1] == 0)
    add_graph(builder, graph, letters, guard)


def _as_totalizer(builder: CnfBuilder, linear: Linear, guard: int) -> None:
    amounts = [builder.amounts.of([cell]).times(weight) for cell, weight in linear.terms().items()]
    add_total(builder, amounts, linear.total, linear.total, guard)


def _as_sets(builder: CnfBuilder, linear: Linear, guard: int) -> None:
    """Digit sets if all the cells differ; or else a totalizer over the parts in which they do."""
    terms, totals = linear.terms(), builder.amounts
    if set(terms.values()) == {1} and (linear.distinct or totals.differ(list(terms))):
        add_distinct_total(builder, list(terms), linear.total, guard)
        return
    amounts = [totals.of(part).times(weight) for part, weight in totals.parts(linear)]
    add_total(builder, amounts, linear.total, linear.total, guard)


# The default first.
SUM_WAYS: dict[str, Callable[[CnfBuilder, Linear, int], None]] = {
    "sets": _as_sets,
    "totalizer": _as_totalizer,
    "graph": _as_graph,
}


def split_sums(name: str) -> tuple[str, str]:
    """A name such as `extended:product:totalizer` without its way of encoding sums; that way."""
    family, *parameters = name.split(":")
    ways = [each for each in parameters if each in SUM_WAYS]
    if len(ways) > 1:
        raise UsageError(f"the encoding {name} names more than one way to encode sums")
    others = [each for each in parameters if each not in SUM_WAYS]
    return ":".join([family, *others]), ways[0] if ways else next(iter(SUM_WAYS))


def add_linear(builder: CnfBuilder, linear: Linear) -> None:
    if (guard := builder.all_of(linear.guard)) != FALSE:
        SUM_WAYS[builder.sums](builder, linear, guard)


def add_count(builder: CnfBuilder, count: Count) -> None:
    guard = builder.all_of(count.guard)
    literals = [builder.fact(fact) for fact in count.facts]
    if guard == FALSE:
        return
    if not count.weights and (clause := _as_clause(literals, count)) is not None:
        builder.add([-guard, *clause])
        return
    weights = count.weights or [1] * len(literals)
    amounts = [
        amount_of_literal(builder, literal).times(weight)
        for literal, weight in zip(literals, weights, strict=True)
        if weight and literal != FALSE
    ]
    add_total(builder, amounts, count.low, count.high, guard)


def _as_clause(literals: list[int], count: Count) -> list[int] | None:
    if count.low == 1 and count.high >= len(literals):
        return literals
    if count.low <= 0 and count.high == len(literals) - 1:
        return [-literal for literal in literals]
    return None
