"""The plain meaning of a formula: Python's own operations, on the digits of one grid."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import prod
from typing import Any

from satdoku.model.geometry import Geometry
from satdoku.rules.language.syntax import parse
from satdoku.rules.language.vocabulary import OF_A_CELL, Place, named

Names = Mapping[str, Any]

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
# These read the digits of the cells that they are given.
_OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "sum": sum,
    "prod": prod,
    "min": lambda *values: min(values if len(values) > 1 else _not_empty(*values)),
    "max": lambda *values: max(values if len(values) > 1 else _not_empty(*values)),
    "range": lambda *bounds: list(range(*bounds)),
    "distinct": lambda values: _all_differ(list(values)),
}
# These leave a cell a cell.
_OF_LISTS: dict[str, Callable[..., Any]] = {
    "len": lambda items: len(list(items)),
    "zip": lambda *lists: list(zip(*lists, strict=False)),
    "enumerate": lambda items: list(enumerate(items)),
    "pairwise": lambda items: list(pairwise(items)),
}
# What makes a formula false.
UNDEFINED = (ZeroDivisionError, IndexError)


def _not_empty(values: Any) -> list[Any]:
    if not (listed := list(values)):
        raise IndexError
    return listed


def _all_differ(values: Sequence[Any]) -> bool:
    return all(value not in values[:at] for at, value in enumerate(values))


class Evaluator:
    def __init__(self, geometry: Geometry, read: Callable[[int], Any]) -> None:
        """`read` gives a cell's digit, as a condition is given it."""
        self._geometry, self._read = geometry, read
        self._worked_out: dict[tuple[str, int], Any] = {}

    def holds(self, node: ast.expr, names: Names) -> bool:
        try:
            return bool(self.number(self.value(node, names)))
        except UNDEFINED:
            return False

    def layer(self, name: str, cell: int) -> Any:
        geometry = self._geometry
        if isinstance(formula := geometry.layer(name), range):
            parts, lowest = geometry.parts_of(name), geometry.values.start
            value = sum(
                part.scale * (part.values.start + self._read(part.first + cell) - lowest)
                for part in parts
            )
            if len(parts) > 1 and value not in formula:
                raise IndexError
            return value
        if (name, cell) not in self._worked_out:
            value = self.value(parse(formula).tree, {"cell": Place(cell)})
            self._worked_out[name, cell] = +self.number(value)
        return self._worked_out[name, cell]

    def number(self, value: Any) -> Any:
        return self._read(value.cell) if type(value) is Place else value

    def digits(self, value: Any) -> Any:
        """With every cell in it replaced by its digit."""
        if isinstance(value, list | tuple):
            return type(value)(map(self.digits, value))
        return map(self.digits, value) if isinstance(value, Iterator) else self.number(value)

    def value(self, node: ast.expr, names: Names) -> Any:
        match node:
            case ast.Name(name):
                return names[name] if name in names else named(name, self._geometry)
            case ast.Constant(number):
                return number
            case ast.Subscript(ast.Name(name), index) if self._is_layer(name, names):
                return self.layer(name, self.value(index, names).cell)
            case ast.Subscript(items, index):
                return self.value(items, names)[self.number(self.value(index, names))]
            case ast.Compare(first, operators, others):
                left = self.digits(self.value(first, names))
                for kind, other in zip(operators, others, strict=True):
                    right = self.digits(self.value(other, names))
                    if not _OPERATORS[type(kind)](left, right):
                        return False
                    left = right
                return True
            case ast.BinOp(left, kind, right):
                operands = self.value(left, names), self.value(right, names)
                return _OPERATORS[type(kind)](*map(self.number, operands))
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, [self.value(each, names) for each in arguments])
            case ast.BoolOp(kind, [*earlier, last]):
                for operand in earlier:
                    value = self.value(operand, names)
                    if bool(self.number(value)) == isinstance(kind, ast.Or):
                        return value
                return self.value(last, names)
            case ast.UnaryOp(kind, operand):
                return _OPERATORS[type(kind)](self.number(self.value(operand, names)))
            case ast.IfExp(test, body, otherwise):
                is_true = self.number(self.value(test, names))
                return self.value(body if is_true else otherwise, names)
            case ast.GeneratorExp(element, loops) | ast.ListComp(element, loops):
                first_items = self.value(loops[0].iter, names)
                made = (self.value(element, each) for each in self._loop(loops, first_items, names))
                return list(made) if isinstance(node, ast.ListComp) else made
            case ast.List(elements):
                return [self.value(each, names) for each in elements]
            case ast.Tuple(elements):
                return tuple(self.value(each, names) for each in elements)
            case ast.Slice(start, stop, step):
                ends = (each and self.value(each, names) for each in (start, stop, step))
                return slice(*map(self.number, ends))
        raise AssertionError(node)

    def _is_layer(self, name: str, names: Names) -> bool:
        return name not in names and name in self._geometry.layer_names

    def _call(self, name: str, arguments: list[Any]) -> Any:
        if name in _OF_NUMBERS:
            return _OF_NUMBERS[name](*map(self.digits, arguments))
        if name in _OF_LISTS:
            return _OF_LISTS[name](*arguments)
        if name in OF_A_CELL:
            return OF_A_CELL[name](self._geometry, arguments[0].cell, *arguments[1:])
        return (all if name == "all" else any)(map(self.number, arguments[0]))

    def _loop(
        self, loops: Sequence[ast.comprehension], items: Any, names: Names
    ) -> Iterator[Names]:
        loop, *inner = loops
        for item in items:
            own = {**names, **bindings(loop.target, item)}
            if all(self.number(self.value(test, own)) for test in loop.ifs):
                if inner:
                    yield from self._loop(inner, self.value(inner[0].iter, own), own)
                else:
                    yield own


def evaluator_on(cells: Sequence[int], digits: Sequence[int], geometry: Geometry) -> Evaluator:
    """It reads only these cells. The reference solver also tries digits that a layer lacks."""
    held = dict(zip(cells, digits, strict=True))

    def read(cell: int) -> int:
        if held[cell] - geometry.offset > len(geometry.values_at(cell)):
            raise IndexError
        return held[cell]

    return Evaluator(geometry, read)


def layer_values(digits: Sequence[int], geometry: Geometry) -> dict[str, list[int | None]]:
    """Of each layer, row after row. None for a hole, or where that needs a blank's digit."""
    known = {cell: digit + geometry.offset for cell, digit in enumerate(digits) if digit}
    evaluator = Evaluator(geometry, known.__getitem__)

    def value(name: str, cell: int | None) -> int | None:
        try:
            return None if cell is None else int(evaluator.layer(name, cell))
        except (KeyError, *UNDEFINED):
            return None

    places = [cell for row in geometry.places for cell in row]
    return {name: [value(name, cell) for cell in places] for name in geometry.layer_names}


def bindings(target: Any, value: Any) -> dict[str, Any]:
    if isinstance(target, ast.Name):
        return {target.id: value}
    pairs = zip(target.elts, value, strict=True)
    return {name: each for pair in pairs for name, each in bindings(*pair).items()}
