"""Outside clues on a line that holds each digit once, which allows far smaller formulas.

Each function returns False, having added nothing, if it has no such formula.
"""

from collections.abc import Sequence

from satdoku.plugins import Rule
from satdoku_encoders.clauses.automata import add_automaton
from satdoku_encoders.clauses.digit_sets import MOST_SETS, sets_with_total
from satdoku_encoders.clauses.facts import ClauseBuilder
from satdoku_encoders.cnf.builder import CnfBuilder
from satdoku_encoders.lowering.dispatch import outside_clue
from satdoku_encoders.primitives import Automaton


def _sandwich(builder: ClauseBuilder, cells: Sequence[int], total: int) -> bool:
    """A variable for each pair of crusts and for each filling, tied by what lies inside."""
    geometry = builder.geometry
    fillings: list[tuple[int, ...]] = []
    for length in range(len(cells) - 1):
        rest = total - length * geometry.offset
        if (sets := sets_with_total(geometry.digits[1:-1], length, rest, MOST_SETS)) is None:
            return False
        fillings += sets
    names = {filling: builder.new_variable() for filling in fillings}
    spans = {
        (start, start + length + 1): builder.new_variable()
        for length in sorted(set(map(len, fillings)))
        for start in range(len(cells) - length - 1)
    }
    if builder.legend:
        builder.legend.name_sets("filling", names, names.values())
        for ends, span in spans.items():
            crusts = ",".join(geometry.name(cells[at]) for at in ends)
            builder.legend.name(span, f"crusts({crusts})")
    builder.add(spans.values())
    for (start, end), span in spans.items():
        builder.add([-span, *(names[each] for each in fillings if len(each) == end - start - 1)])
    for filling, name in names.items():
        builder.add([-name, *(spans[a, b] for a, b in spans if b - a - 1 == len(filling))])
    used = {
        digit: _one_of(builder, {name: digit in filling for filling, name in names.items()})
        for digit in geometry.digits[1:-1]
    }
    for at, cell in enumerate(cells):
        is_crust = builder.holds(cell, (1, geometry.digit_count))
        _one_of(builder, {span: at in ends for ends, span in spans.items()}, is_crust)
        inside = _one_of(builder, {span: a < at < b for (a, b), span in spans.items()})
        builder.add([-inside, -is_crust])
        for digit, literal in builder.choices(cell).items():
            if digit in used:
                builder.add([-literal, -inside, used[digit]])
                builder.add([-literal, inside, -used[digit]])
    return True


def _one_of(builder: ClauseBuilder, cases: dict[int, bool], fact: int | None = None) -> int:
    """A literal that has the truth which the true case gives it."""
    if fact is None:
        fact = builder.new_variable()
        if builder.legend:
            builder.legend.name(fact, builder.legend.call("any", filter(cases.get, cases)))
    builder.add_all([(-case, fact if truth else -fact) for case, truth in cases.items()])
    builder.add([-fact, *(case for case, truth in cases.items() if truth)])
    builder.add([fact, *(case for case, truth in cases.items() if not truth)])
    return fact


def _skyscraper(builder: ClauseBuilder, cells: Sequence[int], wanted: int) -> bool:
    def step(state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
        done, tallest, seen = state
        if digit > tallest:
            # A building of height 0 is never seen.
            seen += digit + builder.geometry.offset > 0
            return (done + 1, digit, seen) if seen <= wanted else None
        # Only so many lower digits can stand behind the tallest.
        return (done + 1, tallest, seen) if digit < tallest > done else None

    add_automaton(builder, Automaton(cells, [(0, 0, 0)], step, lambda state: state[2] == wanted))
    return True


_HOUSE_CLUES = {"sandwich": _sandwich, "skyscraper": _skyscraper}


def add_on_house(builder: CnfBuilder, rule: Rule) -> bool:
    kind, cells, value = outside_clue(rule, builder.geometry) or ("", (), 0)
    is_on_house = builder.is_house(cells) and builder.amounts.differ(cells)
    return is_on_house and kind in _HOUSE_CLUES and _HOUSE_CLUES[kind](builder, cells, value)
