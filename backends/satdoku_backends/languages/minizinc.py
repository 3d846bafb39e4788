"""A MiniZinc model, which prints the grid."""

from collections.abc import Iterable, Iterator, Sequence

from satdoku.plugins import (
    AllDifferent,
    AnyOf,
    AtMostOne,
    BackendError,
    CpConstraint,
    Encoding,
    ExactlyOne,
    Formula,
    Geometry,
    Inverse,
    Table,
    Tally,
    Total,
)
from satdoku_backends.languages.model import VariableNames, is_boolean, plain_model

_GLOBALS = {AllDifferent: "all_different", Inverse: "inverse", Table: "table"}


def _array(terms: Iterable[object]) -> str:
    return f"[{', '.join(map(str, terms))}]"


class _MiniZincWriter:
    def __init__(self, formula: Formula) -> None:
        self.model = plain_model(formula)
        self.names = VariableNames(self.model)

    def declaration(self, variable: int) -> str:
        values = sorted(self.model.domains[variable])
        domain = f"{{{', '.join(map(str, values))}}}"
        if is_boolean(self.model, variable):
            domain = "bool"
        elif values and len(values) > values[-1] - values[0]:
            domain = f"{values[0]}..{values[-1]}"
        return f"var {domain}: {self.names.of(variable)};"

    def literal(self, literal: int) -> str:
        variable, value = self.model.atoms[abs(literal) - 1]
        name = self.names.of(variable)
        if is_boolean(self.model, variable) and value in (0, 1):
            return name if (literal > 0) == value else f"(not {name})"
        return f"({name} {'=' if literal > 0 else '!='} {value})"

    def _integers(self, variables: Sequence[int]) -> Iterator[str]:
        for each in variables:
            name = self.names.of(each)
            yield f"bool2int({name})" if is_boolean(self.model, each) else name

    def _sum(self, terms: Iterable[str], weights: Iterable[int] | None = None) -> str:
        if weights is not None:
            pairs = zip(weights, terms, strict=True)
            terms = (term if weight == 1 else f"({weight}) * {term}" for weight, term in pairs)
        # Long chains of + overflow the parser's stack.
        return f"sum({_array(listed)})" if (listed := list(terms)) else "0"

    def _counted(self, literals: Sequence[int]) -> Iterator[str]:
        return (f"bool2int({self.literal(each)})" for each in literals)

    def _guarded(self, guard: Sequence[int], term: str) -> str:
        return " \\/ ".join([*(self.literal(-each) for each in guard), term])

    def term(self, constraint: CpConstraint) -> str:
        match constraint:
            case AnyOf(literals):
                return f"exists({_array(map(self.literal, literals))})" if literals else "false"
            case AtMostOne(literals):
                return f"{self._sum(self._counted(literals))} <= 1"
            case ExactlyOne(literals):
                return f"{self._sum(self._counted(literals))} = 1"
            case AllDifferent(variables):
                return (
                    f"all_different({_array(self._integers(variables))})" if variables else "true"
                )
            case Inverse():
                return f"inverse({', '.join(_array(self._integers(side)) for side in constraint)})"
            case Table(variables, rows):
                listed = " | ".join(", ".join(map(str, row)) for row in rows)
                table = f"table({_array(self._integers(variables))}, [| {listed} |])"
                return table if rows else "false"
            case Total(variables, weights, total, guard):
                summed = self._sum(self._integers(variables), weights)
                return self._guarded(guard, f"{summed} = {total}")
            case Tally(literals, weights, low, high, guard):
                summed = self._sum(self._counted(literals), weights)
                return self._guarded(guard, f"{summed} in {low}..{high}")
        raise BackendError(f"MiniZinc cannot state {type(constraint).__name__}")

    def shown(self, cell: int, encoding: Encoding, geometry: Geometry) -> str:
        offset = geometry.value_for(0, cell)
        if cell in self.names.integers:
            value = self.names.of(self.names.integers[cell])
            value += f" + ({offset})" if offset else ""
        else:
            value = self._sum(
                f"{digit + offset} * bool2int(forall({_array(spelt or ['true'])}))"
                for digit in geometry.digits
                if (literals := encoding.literals(cell, digit)) is not None
                for spelt in [list(map(self.literal, literals))]
            )
        return f"show({value})"


def lines(formula: Formula, encoding: Encoding, geometry: Geometry) -> Iterator[str]:
    writer = _MiniZincWriter(formula)
    writer.names.follow(encoding, geometry)
    used = set(map(type, writer.model.constraints))
    yield from (f'include "{name}.mzn";' for kind, name in _GLOBALS.items() if kind in used)
    yield from map(writer.declaration, range(len(writer.model.domains)))
    yield from (f"constraint {writer.term(each)};" for each in writer.model.constraints)
    yield from ("solve satisfy;", "output [")
    for row in geometry.places:
        shown = ('"."' if cell is None else writer.shown(cell, encoding, geometry) for cell in row)
        yield f'  join(" ", {_array(shown)}), "\\n",'
    for cell in geometry.cells[len(geometry.grid_cells) :]:
        yield f'  "{geometry.name(cell)} = ", {writer.shown(cell, encoding, geometry)}, "\\n",'
    yield "];"
