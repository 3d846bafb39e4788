"""The first half of the compiler: a formula's loops and lists unrolled into one term.

This is also where a formula is found to misuse a value or to be too large.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, zip_longest
from typing import Any, NamedTuple

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import MOST_STEPS, TOO_MANY_STEPS, Group
from satdoku.rules.language.lists import (
    Items,
    ListTerms,
    Misused,
    OneOf,
    Option,
    leaves,
    noun,
)
from satdoku.rules.language.syntax import FormulaError, Parsed, parse
from satdoku.rules.language.terms import Scalar, Term, TooLarge, bounds, is_truth
from satdoku.rules.language.vocabulary import OF_A_CELL, Place, named

Scope = Mapping[str, Any]
_DEEPEST_LIST = 20


class Unrolled(NamedTuple):
    value: Scalar
    # The truth that it has a value.
    is_defined: Scalar
    # Those whose digits it may read.
    cells: Group
    steps: int


class Unroller(ListTerms):
    """Its limit is on all that it unrolls."""

    def __init__(self, geometry: Geometry, *, clamps: bool = False) -> None:
        """A layer's parts can spell values outside its range, which `clamps` leaves out."""
        super().__init__(MOST_STEPS)
        self._geometry, self._clamps = geometry, clamps
        self._read: dict[int, None] = {}
        self._layers: dict[tuple[str, int], Scalar] = {}
        self._lists: dict[str, Any] = {}
        self._copied = 0

    def statement(self, parsed: Parsed, node: ast.expr, names: Mapping[str, Any]) -> Unrolled:
        """The truth of the formula, or of a part. The names' values are as the evaluator's."""

        def work() -> Scalar:
            scope = {name: self._known(value) for name, value in names.items()}
            # A list is true if it has an item. As a whole formula, it lacks its `all`.
            return self.truth((self._number if node is parsed.tree else self._test)(node, scope))

        return self._run(lambda: self._in(parsed, work))

    def layer(self, name: str, cell: int) -> Unrolled:
        return self._run(lambda: self._layer(name, cell))

    def _run(self, work: Callable[[], Scalar]) -> Unrolled:
        self._read, self._layers, self.failures, before = {}, {}, [], self.steps
        try:
            value = next((each for _, each in self.given(1, work)), 0)
            is_defined = self.negation(self.any_of(self.failures))
        except TooLarge as error:
            raise InputError(str(error) or TOO_MANY_STEPS) from None
        return Unrolled(value, is_defined, tuple(self._read), self.steps - before)

    def _in(self, parsed: Parsed, work: Callable[[], Scalar]) -> Scalar:
        try:
            return work()
        except _Misplaced as error:
            # The parts that the evaluator splits off have no place of their own.
            node = error.node if hasattr(error.node, "col_offset") else parsed.tree
            raise parsed.fault(node, error.cause) from None

    def _known(self, value: Any, depth: int = 1) -> Any:
        if isinstance(value, list | tuple):
            _require_shallow(depth)
            # Counted apart from the steps, which also price the check.
            self._copied += len(value)
            if self._copied > MOST_STEPS:
                raise TooLarge
            return Items([(1, self._known(e, depth + 1)) for e in value], type(value).__name__)
        return int(value) if isinstance(value, bool) else value

    def _layer(self, name: str, cell: int) -> Scalar:
        geometry = self._geometry
        geometry.position(cell)
        if (name, cell) in self._layers:
            return self._layers[name, cell]
        if isinstance(formula := geometry.layer(name), range):
            parts = geometry.parts_of(name)
            value = self.total(self.times(p.scale, self._digit(p.first + cell)) for p in parts)
            if self._clamps and len(parts) > 1:
                value = self.extreme("max", [formula[0], self.extreme("min", [value, formula[-1]])])
        else:
            parsed = parse(formula)
            value = self._in(parsed, lambda: self._number(parsed.tree, {"cell": Place(cell)}))
        # Where it has no value, the layer's own rule is broken. So once is enough to say so.
        return self._layers.setdefault((name, cell), value)

    def _digit(self, cell: int) -> Term:
        self._read[cell] = None
        return self.cell(cell, self._geometry.values_at(cell))

    def number(self, value: Any) -> Scalar:
        if isinstance(value, Place):
            return self._digit(value.cell)
        if isinstance(value, OneOf):
            return self.select([(truth, self.number(each)) for truth, each in value.options])
        if isinstance(value, Items):
            raise Misused("a number or a truth is needed, and this is a list")
        scalar: Scalar = value
        return scalar

    def is_true(self, value: Any) -> Scalar:
        if isinstance(value, OneOf):
            return self.select([(truth, self.is_true(each)) for truth, each in value.options])
        if isinstance(value, Items):
            return self.any_of(there for there, _ in self.items(value).options)
        return self.truth(self.number(value))

    def _number(self, node: ast.expr, scope: Scope) -> Scalar:
        scalar: Scalar = self._value(node, scope, self.number)
        return scalar

    def _test(self, node: ast.expr, scope: Scope) -> Scalar:
        return self.is_true(self._value(node, scope))

    def _fixed(self, value: Any, what: str) -> int:
        if not isinstance(value, int):
            raise Misused(f"{what} must be a number that no digit changes")
        return value

    def _step(self, value: Any) -> int:
        if value == 0:
            raise Misused("a step cannot be 0")
        return self._fixed(value, "a step")

    def _value(self, node: ast.expr, scope: Scope, then: Callable[[Any], Any] | None = None) -> Any:
        try:
            self.spend(1)
            value = _UNROLLINGS[type(node)](self, node, scope)
            return then(value) if then else value
        except FormulaError:
            raise
        except (Misused, InputError, TooLarge) as error:
            raise _Misplaced(node, str(error) or TOO_MANY_STEPS) from None

    def _name(self, node: ast.Name, scope: Scope) -> Any:
        if node.id in scope:
            return scope[node.id]
        if node.id in self._geometry.layer_names:
            raise Misused(f"a layer is read at a cell, as in {node.id}[r1c1]")
        if node.id not in self._lists:
            self._lists[node.id] = self._known(named(node.id, self._geometry))
        found = self._lists[node.id]
        # The evaluator makes the list anew each time.
        self.spend(len(self._geometry.grid_cells) // 8 if isinstance(found, Items) else 0)
        return found

    def _constant(self, node: Any, scope: Scope) -> int:
        return int(node.value)

    def _list(self, node: ast.List | ast.Tuple, scope: Scope) -> Items:
        kind = "list" if isinstance(node, ast.List) else "tuple"
        return Items([(1, self._value(each, scope)) for each in node.elts], kind)

    def _unary(self, node: ast.UnaryOp, scope: Scope) -> Scalar:
        if isinstance(node.op, ast.Not):
            return self.negation(self._test(node.operand, scope))
        sign = -1 if isinstance(node.op, ast.USub) else 1
        return self.times(sign, self._number(node.operand, scope))

    def _binary(self, node: ast.BinOp, scope: Scope) -> Any:
        left, right = self._value(node.left, scope), self._value(node.right, scope)
        if isinstance(node.op, ast.Mult) and _is_list(right):
            left, right = right, left
        if isinstance(node.op, ast.Add) and _is_list(left):
            head, tail = self.items(left), self.items(right)
            return Items(head.options + tail.options, _common_kind(head, tail))
        if isinstance(node.op, ast.Mult) and _is_list(left):
            once, count = self.items(left), self._fixed(right, "a number of copies")
            self.spend(len(once.options) * max(count, 0))
            return Items(once.options * count, _common_kind(once, once))
        one, other = self.number(left), self.number(right)
        match node.op:
            case ast.Add():
                return self.total([one, other])
            case ast.Sub():
                return self.minus(one, other)
            case ast.Mult():
                return self.times(one, other)
        self.fail_if(self.equal(other, 0))
        return (self.remainder if isinstance(node.op, ast.Mod) else self.quotient)(one, other)

    def _and_or(self, node: ast.BoolOp, scope: Scope) -> Any:
        is_or, passed, options = isinstance(node.op, ast.Or), list[Scalar](), list[Option]()
        for operand in node.values:
            if (reached := self.all_of(passed)) == 0:
                # The check takes the operands of `and` one by one, whatever the others are.
                self.unreached(self._value, operand, scope)
                continue
            if not (found := self.given(reached, self._value, operand, scope)):
                passed.append(0)
                continue
            ((reached, value),) = found
            if operand is not node.values[-1]:
                truth = self.is_true(value)
                passed.append(self.negation(truth) if is_or else truth)
                reached = self.all_of([reached, self.negation(passed[-1])])
            options.append((reached, value))
        values = [value for _, value in options]
        if values and all(isinstance(each, Term | int) and is_truth(each) for each in values):
            return (self.any_of if is_or else self.all_of)(values)
        return self.choose(options)

    def _if(self, node: ast.IfExp, scope: Scope) -> Any:
        truth = self._test(node.test, scope)
        ways = (truth, node.body), (self.negation(truth), node.orelse)
        return self.choose(
            [e for way in ways for e in self.given(way[0], self._value, way[1], scope)]
        )

    def _compare(self, node: ast.Compare, scope: Scope) -> Scalar:
        left, truths = self._value(node.left, scope, self._read_all), list[Scalar]()
        for kind, other in zip(node.ops, node.comparators, strict=True):
            found = self.given(self.all_of(truths), self._value, other, scope, self._read_all)
            if not found:
                return 0
            truths.append(self._compared(kind, left, right := found[0][1]))
            left = right
        return self.all_of(truths)

    def _read_all(self, value: Any, depth: int = 1) -> Any:
        """The evaluator reads every digit of what it compares."""
        if isinstance(value, Items | OneOf):
            _require_shallow(depth)
            self.spend(len(value.options))
            for _, each in value.options:
                self._read_all(each, depth + 1)
        elif isinstance(value, Place):
            self._digit(value.cell)
        return value

    def _compared(self, kind: ast.cmpop, left: Any, right: Any) -> Scalar:
        if isinstance(kind, ast.In | ast.NotIn):
            truth = self.any_item(right, lambda each: self._related(True, left, each))
        elif isinstance(kind, ast.Gt | ast.LtE):
            truth = self._related(False, right, left)
        else:
            truth = self._related(isinstance(kind, ast.Eq | ast.NotEq), left, right)
        is_denial = isinstance(kind, ast.NotIn | ast.NotEq | ast.LtE | ast.GtE)
        return self.negation(truth) if is_denial else truth

    def _related(self, is_equality: bool, one: Any, other: Any) -> Scalar:
        """Whether they are equal, or else whether the one is less."""
        if not (_is_list(one) or _is_list(other)):
            return (self.equal if is_equality else self.less)(self.number(one), self.number(other))
        _common_kind(self.items(one), self.items(other))
        alike, ways = list[Scalar](), list[Scalar]()
        rows = zip_longest(self.packed(one), self.packed(other), fillvalue=(0, None))
        for (has, own), (other_has, others) in rows:
            both = self.all_of([has, other_has])
            if not is_equality:
                is_less = both and self.all_of([both, self._related(False, own, others)])
                ends = self.all_of([self.negation(has), other_has])
                ways.append(self.all_of([*alike, self.any_of([is_less, ends])]))
            is_equal = both and self.all_of([both, self._related(True, own, others)])
            alike.append(self.any_of([is_equal, self.negation(self.any_of([has, other_has]))]))
        return self.all_of(alike) if is_equality else self.any_of(ways)

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Any:
        name, index = getattr(node.value, "id", ""), node.slice
        if name in self._geometry.layer_names and name not in scope:
            return self._at_cell(self._value(index, scope), lambda cell: self._layer(name, cell))
        value = self._value(node.value, scope)
        if not isinstance(index, ast.Slice):
            return self.item(value, self._number(index, scope))
        ends = index.lower, index.upper, index.step
        start, stop, step = (None if each is None else self._number(each, scope) for each in ends)
        return self.sliced(value, start, stop, 1 if step is None else self._step(step))

    def _slice(self, node: ast.Slice, scope: Scope) -> None:
        raise Misused("only a list can be sliced, and one way at a time")

    def _at_cell(self, value: Any, work: Callable[[int], Any]) -> Any:
        if isinstance(value, OneOf):
            return self.each_way(lambda each: self._at_cell(each, work), value)
        if not isinstance(value, Place):
            raise Misused(f"a cell is needed, and this is given a {noun(value)}")
        return work(value.cell)

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp, scope: Scope) -> Items:
        options, risks, start = list[Option](), list[tuple[int, Scalar]](), len(self.failures)
        steps: list[Any] = [each for loop in node.generators for each in (loop, *loop.ifs)]

        def note_risks() -> None:
            if isinstance(node, ast.GeneratorExp):
                risks.extend((len(options), each) for each in self.failures[start:])
                del self.failures[start:]

        def go_on(at: int, there: Scalar, own: Scope) -> None:
            if at == len(steps):
                value = self._value(node.elt, own)
                note_risks()
                options.append((there, value))
            elif isinstance(step := steps[at], ast.comprehension):
                for truth, item in self._value(step.iter, own, self._whole).options:
                    self.spend(1)
                    inner = {**own, **dict(self._bound(step.target, item))}
                    self.given(truth, go_on, at + 1, self.all_of([there, truth]), inner)
            else:
                truth = self._test(step, own)
                self.given(truth, go_on, at + 1, self.all_of([there, truth]), own)

        go_on(0, 1, scope)
        note_risks()
        return Items([each for each in options if each[0] != 0], "list", risks)

    def _whole(self, value: Any) -> Items:
        """For one who may stop early, where it would matter how far a generator had got."""
        if isinstance(value, Items) and value.risks:
            raise Misused("here a generator that may fail needs square brackets")
        return self.items(value)

    def _bound(self, target: Any, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(target, ast.Name):
            yield target.id, value
            return
        for each in leaves(value):
            if not (isinstance(each, Items) and self.length(each) == len(target.elts)):
                raise _Misplaced(target, f"an item does not split into {len(target.elts)}")
        for at, part in enumerate(target.elts):
            yield from self._bound(part, self.item(value, at))

    def _call(self, node: Any, scope: Scope) -> Any:
        return self._applied(node.func.id, [self._value(each, scope) for each in node.args])

    def _applied(self, name: str, arguments: Sequence[Any]) -> Any:
        first, *others = arguments
        if isinstance(first, OneOf) and not others:
            return self.each_way(lambda each: self._applied(name, [each]), first)
        if name in OF_A_CELL:
            numbers = [self._fixed(each, "a move") for each in others]
            work = OF_A_CELL[name]
            self.spend(self._geometry.size // 2)
            return self._at_cell(first, lambda c: self._known(work(self._geometry, c, *numbers)))
        match name:
            case "abs":
                return self.absolute(self.number(first))
            case "any":
                return self.any_item(first, self.is_true)
            case "all":
                return self.negation(self.any_item(first, lambda v: self.negation(self.is_true(v))))
            case "len":
                return self.length(self.items(first))
            case "range":
                numbers_given = list(map(self.number, arguments))
                start, stop, step = [*([] if others else [0]), *numbers_given, 1][:3]
                return self.counting(start, stop, self._step(step))
            case "zip" | "pairwise" | "enumerate":
                lists = [self.packed(self._whole(each)) for each in arguments]
                if name == "enumerate":
                    lists.insert(0, self.counting(0, len(lists[0]), 1).options)
                return self.together([*lists, lists[0][1:]] if name == "pairwise" else lists, name)
            case "distinct":
                return self._distinct(self.items(self._read_all(first)).options)
        options = [(1, each) for each in arguments] if others else self.items(first).options
        return self._folded(name, [(there, self.number(each)) for there, each in options])

    def _folded(self, name: str, options: Sequence[Option]) -> Scalar:
        def values(otherwise: int) -> list[Scalar]:
            return [self.select([option, (1, otherwise)]) for option in options]

        if name == "sum":
            return self.total(values(0))
        if name == "prod":
            result: Scalar = 1
            for each in values(1):
                result = self.times(result, each)
            return result
        self.fail_if(self.negation(self.any_of(there for there, _ in options)))
        ends = [end for _, each in options for end in bounds(each)]
        return self.extreme(name, values(max(ends) if name == "min" else min(ends)))

    def _distinct(self, options: Sequence[Option]) -> Scalar:
        if all(there == 1 and isinstance(each, Place) for there, each in options):
            return self.distinct([self._digit(each.cell) for _, each in options])
        if options and not any(_is_list(each) for _, each in options):
            numbers = [(there, self.number(each)) for there, each in options]
            ends = [end for _, each in numbers for end in bounds(each)]
            values = range(min(ends), max(ends) + 1)
            if len(values) < len(options):
                counts = (
                    self.total(self.all_of([t, self.equal(each, value)]) for t, each in numbers)
                    for value in values
                )
                return self.all_of(self.at_most(count, 1) for count in counts)
        self.spend(len(options) ** 2 // 2)
        clashes = (
            self.all_of([there, other_there, self._related(True, one, other)])
            for (there, one), (other_there, other) in combinations(options, 2)
        )
        return self.negation(self.any_of(clashes))


class _Misplaced(Exception):
    def __init__(self, node: ast.expr, cause: str) -> None:
        self.node, self.cause = node, cause


def _require_shallow(depth: int) -> None:
    """Loops can nest a list in itself, far deeper than it is written."""
    if depth > _DEEPEST_LIST:
        raise TooLarge(f"lists nest at most {_DEEPEST_LIST} deep")


def _is_list(value: Any) -> bool:
    return any(isinstance(each, Items) for each in leaves(value))


def _common_kind(one: Items, other: Items) -> str:
    """Python would call a list and a tuple unequal, which no setter means."""
    if one.kind != other.kind or one.kind not in ("list", "tuple"):
        raise Misused(f"a {one.kind} does not go with a {other.kind}; make both lists")
    return one.kind


_UNROLLINGS: dict[type, Callable[[Unroller, Any, Scope], Any]] = {
    ast.Name: Unroller._name,
    ast.Constant: Unroller._constant,
    ast.List: Unroller._list,
    ast.Tuple: Unroller._list,
    ast.UnaryOp: Unroller._unary,
    ast.BinOp: Unroller._binary,
    ast.BoolOp: Unroller._and_or,
    ast.IfExp: Unroller._if,
    ast.Compare: Unroller._compare,
    ast.Subscript: Unroller._subscript,
    ast.Slice: Unroller._slice,
    ast.GeneratorExp: Unroller._comprehension,
    ast.ListComp: Unroller._comprehension,
    ast.Call: Unroller._call,
}
