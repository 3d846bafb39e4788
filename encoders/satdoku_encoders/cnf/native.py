"""Clues in few constraints, for a solver that has its own at-most-one.

On an easy variant, building and loading the formula take longer than the search.
"""

from collections.abc import Collection, Sequence

from satdoku_encoders.clauses.cells import by_digit
from satdoku_encoders.clauses.digit_sets import MOST_SETS, sets_with_total
from satdoku_encoders.cnf.builder import DirectBuilder
from satdoku_encoders.cnf.translation import add_primitive
from satdoku_encoders.primitives import AllDifferent, DigitSet, Linear, Primitive, Relation


def add_natively(builder: DirectBuilder, primitive: Primitive) -> None:
    """`builder.amounts` must know the puzzle's groups."""
    match primitive:
        case AllDifferent(cells) if len({*cells}) == len(cells) < builder.geometry.digit_count:
            if not builder.amounts.house_of(cells):
                builder.all_different(cells)
        case Linear() if not primitive.guard:
            _add_linear(builder, primitive)
        case DigitSet(cells, sets) if len({*cells}) == len(cells):
            _add_digit_sets(builder, cells, sets)
        case _:
            add_primitive(builder, primitive)


def _add_linear(builder: DirectBuilder, linear: Linear) -> None:
    terms, total, sets = linear.terms(), linear.total, None
    if len(terms) == 2:
        (first, one), (second, other) = terms.items()
        add_primitive(builder, Relation(first, second, lambda a, b: one * a + other * b == total))
        return
    if len(terms) > 2 and set(terms.values()) == {1} and builder.amounts.differ(list(terms)):
        sets = sets_with_total(builder.geometry.digits, len(terms), total, MOST_SETS)
    if sets is None:
        add_primitive(builder, linear)
    else:
        _add_digit_sets(builder, list(terms), sets)


def _add_digit_sets(
    builder: DirectBuilder, cells: Sequence[int], sets: Sequence[Collection[int]]
) -> None:
    """A digit is in just one of the cells if the chosen set has it, and otherwise in none."""
    places = by_digit(builder.table, cells, builder.geometry)
    possible = {digit for digit, own in enumerate(places, 1) if own}
    names = {builder.new_variable(): each for each in sets if possible.issuperset(each)}
    builder.add(names)
    if legend := builder.legend:
        place = ",".join(map(builder.geometry.name, cells))
        legend.name_sets(f"digits({place})", list(names.values()), list(names))
    for digit in sorted(possible):
        used = builder.new_variable()
        if legend:
            legend.name(used, legend.call("any", places[digit - 1]))
        having, lacking = [-used], [used]
        for name, each in names.items():
            (having if digit in each else lacking).append(name)
        for literals in [*places[digit - 1], -used], having, lacking:
            builder.exactly_one(literals)
