"""Any formula as a CP model with few kinds of constraint, and with names for its variables."""

import re
from collections.abc import Iterator, Sequence

from satdoku.plugins import (
    AnyOf,
    AtMostOne,
    Cnf,
    CpConstraint,
    CpModel,
    Encoding,
    Formula,
    Geometry,
    Table,
    Tally,
    Walk,
)

_BOOLEAN = (0, 1)


def plain_model(formula: Formula) -> CpModel:
    """A copy, with the same literals and without `Walk`."""
    if isinstance(formula, Cnf):
        model = CpModel(constraints=list(map(AnyOf, formula.clauses)))
        make_room(model, [formula.variables])
        for literals, bound in formula.at_most:
            tally = Tally(literals, [1] * len(literals), 0, bound)
            model.constraints.append(AtMostOne(literals) if bound == 1 else tally)
        return model
    model = CpModel(list(formula.domains), list(formula.atoms))
    for each in formula.constraints:
        model.constraints += _tables(model, each) if isinstance(each, Walk) else [each]
    return model


def make_room(model: CpModel, literals: Sequence[int]) -> None:
    """A clause that is added to a CNF may bring new variables."""
    for _ in range(max(map(abs, literals), default=0) - len(model.atoms)):
        model.new_boolean()


def _tables(model: CpModel, walk: Walk) -> Iterator[CpConstraint]:
    """A variable for the state after each step."""
    leaving: dict[int, list[tuple[int, int, int]]] = {}
    for step in walk.steps:
        leaving.setdefault(step[0], []).append(step)
    state = model.new_variable([0])
    for variable in walk.variables:
        steps = (step for source in model.domains[state] for step in leaving.get(source, ()))
        rows = [step for step in steps if step[1] in model.domains[variable]]
        following = model.new_variable(sorted({row[2] for row in rows}) or [0])
        yield Table([state, variable, following], rows)
        state = following
    yield Table([state], [[final] for final in walk.finals])


def is_boolean(model: CpModel, variable: int) -> bool:
    return tuple(model.domains[variable]) == _BOOLEAN


def plain_name(cell: int, geometry: Geometry) -> str:
    """A layer's cell has brackets in its name, and must not become the name of an extra cell."""
    name = geometry.name(cell)
    if cell in geometry.digit_cells:
        return name
    return "_".join([str(cell), *re.findall("[A-Za-z0-9]+", name)])


class VariableNames:
    """`r1c2` for a cell's integer, `r1c2_5` for a Boolean that puts 5 in it, else a number."""

    def __init__(self, model: CpModel) -> None:
        self._model = model
        self.variables: dict[int, str] = {}
        # By the positive literal.
        self.literals: dict[int, str] = {}
        # The cells that have an integer of their own.
        self.integers: dict[int, int] = {}

    def follow(self, encoding: Encoding, geometry: Geometry) -> None:
        for cell in geometry.cells:
            # An extra cell's name could be a keyword.
            name = ("" if cell in geometry.grid_cells else "cell_") + plain_name(cell, geometry)
            for digit, value in enumerate(geometry.values_at(cell), 1):
                spelt = str(value).replace("-", "minus")
                literals = encoding.literals(cell, digit) or ()
                if len(literals) == 1 and literals[0] > 0:
                    self.literals[literals[0]] = f"{name}_{spelt}"
                    variable, taken = self._model.atoms[literals[0] - 1]
                    if is_boolean(self._model, variable) and taken == 1:
                        self.variables[variable] = f"{name}_{spelt}"
                    elif taken == digit and not is_boolean(self._model, variable):
                        self.variables[variable], self.integers[cell] = name, variable

    def of(self, variable: int) -> str:
        return self.variables.get(variable) or f"x{variable + 1}"
