"""Collecting one CP model: its cells, and primitives as its constraints."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate

from satdoku.plugins import (
    AllDifferent,
    AnyOf,
    AtMostOne,
    CpModel,
    ExactlyOne,
    Inverse,
    Puzzle,
    Table,
    Tally,
    Total,
    Walk,
    digits_of,
)
from satdoku_encoders.clauses.automata import unroll
from satdoku_encoders.clauses.cells import FALSE, TRUE, CellLiterals, by_digit, simplified
from satdoku_encoders.clauses.facts import ClauseBuilder, add_relation
from satdoku_encoders.clauses.translation import add_as_clauses
from satdoku_encoders.primitives import Automaton, Count, Linear, Primitive, Relation


class CpBuilder(ClauseBuilder):
    """An integer variable for each cell, numbered like the cell."""

    has_integers = True

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.geometry)
        self.model = CpModel()
        domains = puzzle.domains()
        if not all(domains):
            # CP-SAT calls an empty domain an invalid model, not an infeasible one.
            self.model.constraints.append(AnyOf(()))
        self.table: CellLiterals = [self._add_cell(list(digits_of(mask or 1))) for mask in domains]

    def _add_cell(self, digits: list[int]) -> dict[int, int]:
        variable = self.model.new_variable(digits)
        return {digit: self.model.new_atom(variable, digit) for digit in digits}

    def all_different(self, cells: Sequence[int]) -> None:
        self.model.constraints.append(AllDifferent(cells))

    def integer(self, cell: int) -> int:
        return cell

    def literal(self, cell: int, digit: int) -> int:
        return self.table[cell].get(digit, FALSE)

    def new_variable(self) -> int:
        return self.model.new_boolean()

    def add(self, literals: Iterable[int]) -> None:
        if (clause := simplified(literals)) is not None:
            self.model.constraints.append(AnyOf(clause))


class ChannelBuilder(CpBuilder):
    """Each house also gets a variable for the place of each digit."""

    def all_different(self, cells: Sequence[int]) -> None:
        super().all_different(cells)
        if self.is_house(cells):
            places = [self.model.new_variable(self.geometry.digits) for _ in cells]
            self.model.constraints += AllDifferent(places), Inverse(cells, places)


class BooleanBuilder(CpBuilder):
    """A Boolean for each digit in each cell, and an integer only where a clue needs one."""

    has_integers = False

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self._integers: dict[int, int] = {}

    def integer(self, cell: int) -> int:
        if cell not in self._integers:
            digits = list(self.table[cell])
            booleans = [self.model.atoms[each - 1][0] for each in self.table[cell].values()]
            variable = self._integers[cell] = self.model.new_variable(digits)
            self.model.constraints.append(Total([variable, *booleans], [-1, *digits], 0))
        return self._integers[cell]

    def _add_cell(self, digits: list[int]) -> dict[int, int]:
        literals = {digit: self.model.new_boolean() for digit in digits}
        self.model.constraints.append(ExactlyOne(list(literals.values())))
        return literals

    def all_different(self, cells: Sequence[int]) -> None:
        constraint = ExactlyOne if self.is_house(cells) else AtMostOne
        self.model.constraints += map(constraint, by_digit(self.table, cells, self.geometry))


def add_primitive(builder: CpBuilder, primitive: Primitive) -> None:
    match primitive:
        case Relation():
            _add_relation(builder, primitive)
        case Linear():
            _add_linear(builder, primitive)
        case Count():
            _add_count(builder, primitive)
        case Automaton():
            _add_automaton(builder, primitive)
        case _:
            add_as_clauses(builder, primitive, partial(add_primitive, builder))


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
