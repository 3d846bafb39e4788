"""A formula as the groups and conditions that check a solution and guide the reference solver."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group
from satdoku.rules.language.evaluator import UNDEFINED, Evaluator, Names, bindings, evaluator_on
from satdoku.rules.language.vocabulary import Place

Conjunct = tuple[ast.expr, Names]


class _DependsOnDigits(Exception):
    pass


def _no_digit(*_: object) -> Any:
    raise _DependsOnDigits


def conjuncts(node: ast.expr, names: Names, geometry: Geometry) -> Iterator[Conjunct]:
    """Parts that all hold just if the formula does. `explain` can use small ones sooner."""
    blind, parts = Evaluator(geometry, _no_digit), None
    with suppress(_DependsOnDigits, *UNDEFINED):
        match node:
            case ast.BoolOp(ast.And(), operands):
                parts = [(operand, names) for operand in operands]
            case ast.Compare(left, [_, _, *_] as kinds, others):
                links = zip([left, *others], kinds, others, strict=False)
                parts = [(ast.Compare(a, [kind], [b]), names) for a, kind, b in links]
            case ast.IfExp(test, body, otherwise):
                parts = [(body if blind.number(blind.value(test, names)) else otherwise, names)]
            case ast.Call(ast.Name("all"), [ast.GeneratorExp() | ast.ListComp() as items]):
                loop, *inner = items.generators
                turns = [bindings(loop.target, each) for each in blind.value(loop.iter, names)]
                rest = ast.Call(node.func, [ast.GeneratorExp(items.elt, inner)], [])
                each_turn = rest if inner else items.elt
                for test in reversed(loop.ifs):
                    each_turn = ast.IfExp(test, each_turn, ast.Constant(True))
                parts = [(each_turn, {**names, **turn}) for turn in turns]
    if parts is None:
        if not (isinstance(node, ast.Constant) and node.value):
            yield node, names
    else:
        for part in parts:
            yield from conjuncts(*part, geometry)


def group_in(node: ast.expr, names: Names, geometry: Geometry) -> Group | None:
    """The cells of a `distinct`, if they are known beforehand."""
    match node:
        case ast.Call(ast.Name("distinct"), [argument]):
            with suppress(_DependsOnDigits, *UNDEFINED):
                items = list(Evaluator(geometry, _no_digit).value(argument, names))
                cells = tuple({each.cell: None for each in items if type(each) is Place})
                if 1 < len(cells) == len(items) <= geometry.digit_count:
                    return cells
    return None


class _Weighted:
    """Stands in for a digit. It can be added and scaled, and refuses anything else."""

    def __init__(self, weights: dict[int | None, int]) -> None:
        # Of each cell. That of None is the constant.
        self.weights = weights

    def __add__(self, other: Any) -> "_Weighted":
        if not isinstance(other, int | _Weighted):
            raise _DependsOnDigits
        weights = Counter(self.weights)
        weights.update(other.weights if isinstance(other, _Weighted) else {None: other})
        return _Weighted(weights)

    def __mul__(self, factor: Any) -> "_Weighted":
        if not isinstance(factor, int):
            raise _DependsOnDigits
        return _Weighted({cell: factor * weight for cell, weight in self.weights.items()})

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    def __neg__(self) -> "_Weighted":
        return self * -1

    def __pos__(self) -> "_Weighted":
        return self

    __radd__, __rmul__ = __add__, __mul__
    __bool__ = __eq__ = __ne__ = _no_digit


def _weights(node: ast.expr, names: Names, geometry: Geometry) -> dict[int | None, int] | None:
    """Of a weighted total that alone decides the formula. In an equation, it must be 0."""
    match node:
        case ast.Compare(left, [kind], [right]):
            symbolic = Evaluator(geometry, lambda cell: _Weighted({cell: 1}))
            with suppress(_DependsOnDigits, TypeError, *UNDEFINED):
                one, other = (symbolic.digits(symbolic.value(e, names)) for e in (left, right))
                if isinstance(kind, ast.In | ast.NotIn):
                    other = 0 if all(isinstance(each, int) for each in other) else None
                if isinstance(difference := one - other, _Weighted):
                    return difference.weights
    return None


def condition_of(
    part: Conjunct, cells: Group, cost: int, geometry: Geometry, groups: Sequence[Group]
) -> Condition:
    """`cells` are those that it may read, and `groups` those of the same rule."""

    def accepts(digits: Sequence[int]) -> bool:
        return evaluator_on(cells, digits, geometry).holds(*part)

    if (found := _weights(*part, geometry)) is None or found.keys() - {None, *cells}:
        return Condition(cells, accepts, cost=cost)
    weights, total = [found.get(cell, 0) for cell in cells], -found.get(None, 0)

    def so_far(digits: Sequence[int]) -> int:
        return sum(digit * weight for digit, weight in zip(digits, weights, strict=False))

    if not (isinstance(part[0], ast.Compare) and isinstance(part[0].ops[0], ast.Eq)):
        return Condition(cells, accepts, so_far, cost=cost)
    if set(weights) not in ({1}, {-1}) or not any({*cells} <= {*group} for group in groups):
        # `explain` words such a total as one of digits.
        linear = (weights, total) if max(cells) in geometry.digit_cells else None
        return Condition(cells, accepts, so_far, linear=linear, cost=cost)
    lowest, highest = geometry.values[0], geometry.values[-1]

    def digit_set(digits: Sequence[int]) -> frozenset[int] | None:
        left, rest = len(cells) - len(digits), weights[0] * total - sum(digits)
        steps = left * (left - 1) // 2
        is_in_reach = left * lowest + steps <= rest <= left * highest - steps
        return frozenset(digits) if is_in_reach and len({*digits}) == len(digits) else None

    def accepts_set(digits: Sequence[int]) -> bool:
        return digit_set(digits) is not None and accepts(digits)

    return Condition(cells, accepts_set, digit_set, any_order=True, linear=(weights, total))
