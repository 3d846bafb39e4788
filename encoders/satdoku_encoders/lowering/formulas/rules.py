"""The lowerings of a formula, of a layer, and of a rule that reads a layer."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import combinations
from typing import NamedTuple, assert_never

from satdoku import variants
from satdoku.plugins import Geometry, UsageError
from satdoku.rules.base import Rule
from satdoku.rules.language.statements import remembered, unrolled
from satdoku.rules.language.terms import Scalar
from satdoku.rules.language.unroller import Unroller
from satdoku.rules.layers import layer_range
from satdoku_encoders.clauses.automata import unroll
from satdoku_encoders.clauses.cells import FALSE
from satdoku_encoders.lowering.formulas.compiler import Compiler
from satdoku_encoders.lowering.registry import lower_rule, primitives_of
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Auxiliary,
    Clause,
    Count,
    DigitSet,
    Every,
    Fact,
    Guarded,
    Holds,
    Linear,
    Not,
    Primitive,
    Relation,
    Somewhere,
)

_MOST_IN_ALL = 1_500_000
_steps = ContextVar[int | None]("steps", default=None)


class _Compiled(NamedTuple):
    primitives: list[Primitive]
    steps: int


@contextmanager
def one_puzzle() -> Iterator[None]:
    """What is compiled within shares one limit, however its rules nest."""
    token = _steps.set(0)
    try:
        yield
    finally:
        _steps.reset(token)


def _within_limits(rule: Rule, work: Callable[..., _Compiled], *given: object) -> list[Primitive]:
    try:
        primitives, steps = work(*given)
        if (earlier := _steps.get()) is not None:
            _steps.set(earlier + steps)
            if earlier + steps > _MOST_IN_ALL:
                raise UsageError(f"with the others, it takes more than {_MOST_IN_ALL:,} steps")
    except UsageError as error:
        raise UsageError(f"{rule.describe()} is too large: {error}") from None
    return primitives


@lower_rule.register
def _formula(rule: variants.Formula, geometry: Geometry) -> list[Primitive]:
    return _within_limits(rule, _compiled, rule, geometry)


@remembered
def _compiled(rule: variants.Formula, geometry: Geometry) -> _Compiled:
    compiler = Compiler(geometry)
    for group in rule.each_group(geometry):
        statement = unrolled(rule.expression, group, geometry)
        compiler.require(statement.is_defined, [])
        compiler.require(statement.value, [])
    return _Compiled(compiler.finished(), compiler.steps)


@lower_rule.register
def _layer(rule: variants.Layer, geometry: Geometry) -> list[Primitive]:
    return _within_limits(rule, _has_values, rule, geometry)


def _has_values(rule: variants.Layer, geometry: Geometry) -> _Compiled:
    compiler, unroller, span = Compiler(geometry), Unroller(geometry), rule.definition
    for cell in geometry.grid_cells:
        value, is_defined, *_ = unroller.layer(rule.label, cell)
        compiler.require(is_defined, [])
        if isinstance(span, range):
            compiler.require(unroller.at_most(span[0], value), [])
            compiler.require(unroller.at_most(value, span[-1]), [])
    return _Compiled(compiler.finished(), compiler.steps)


@lower_rule.register
def _on_layer(rule: variants.OnLayer, geometry: Geometry) -> list[Primitive]:
    if type(rule.rule) is variants.ConnectedValues:
        return _within_limits(rule, _region, rule.rule, rule.layer, geometry)
    primitives = primitives_of(rule.rule, rule.view(geometry))
    return _within_limits(rule, _restated, primitives, rule.layer, geometry)


def _restated(primitives: Iterable[Primitive], layer: str, geometry: Geometry) -> _Compiled:
    reader = _LayerReader(layer, geometry)
    for primitive in primitives:
        reader.state(primitive, [])
    return _Compiled(reader.finished(), reader.steps)


@remembered
def _region(rule: variants.ConnectedValues, layer: str, geometry: Geometry) -> _Compiled:
    reader = _LayerReader(layer, geometry)
    reader.state_region(rule)
    return _Compiled(reader.finished(), reader.steps)


class _LayerReader(Compiler):
    """Restates primitives about digits for the values of a layer."""

    def __init__(self, layer: str, geometry: Geometry) -> None:
        super().__init__(geometry)
        self._layer, self._terms = layer, Unroller(geometry)
        # A layer's parts can spell values outside its range, for which no rule has a test.
        self._span = layer_range(layer, geometry)
        self._read: dict[int, Scalar] = {}
        self._held: dict[tuple[int, frozenset[int]], int] = {}
        self._renamed: dict[Auxiliary, int] = defaultdict(self.fresh)

    def _at(self, cell: int) -> Scalar:
        if cell not in self._read:
            self._read[cell] = self._terms.layer(self._layer, cell).value
        return self._read[cell]

    def _literal(self, fact: Fact) -> int:
        match fact:
            case Auxiliary():
                # One rule on two layers is lowered once, but each needs variables of its own.
                return self._renamed[fact]
            case Not(denied):
                return -self._literal(denied)
            case Every(facts):
                return self.every([self._literal(each) for each in facts])
            case Holds(cell, values):
                if (key := (cell, frozenset(values))) not in self._held:
                    self._held[key] = self.among(self._at(cell), key[1])
                return self._held[key]
            case Somewhere(cells, value):
                return self.some([self._literal(Holds(cell, [value])) for cell in cells])
            case Relation(first, second, allows):
                one, other, span = self._at(first), self._at(second), self._span
                return self.related(
                    one, other, lambda a, b: a in span and b in span and allows(a, b)
                )

    def state(self, primitive: Primitive, guard: list[int]) -> None:
        guard = [*guard, *map(self._literal, getattr(primitive, "guard", ()))]
        denials, terms = [-each for each in guard], self._terms
        match primitive:
            case Guarded(_, inner):
                self.state(inner, guard)
            case Clause(facts):
                self.clause([*denials, *map(self._literal, facts)])
            case Relation():
                self.clause([*denials, self._literal(primitive)])
            case Count(facts, low, high, _, weights):
                weighted = zip(map(self._literal, facts), weights or [1] * len(facts), strict=True)
                self.count([each for each in weighted if each[1]], low, high, guard)
            case Linear(_, total):
                parts = (terms.times(w, self._at(cell)) for cell, w in primitive.terms().items())
                self.require(terms.equal(terms.total(parts), total), guard)
            case AllDifferent(cells):
                for literals in self._places(cells).values():
                    self.count([(each, 1) for each in literals], 0, 1, guard)
            case DigitSet(cells, sets):
                used = {value: self.some(own) for value, own in self._places(cells).items()}
                ways = [self.every([used.get(value, FALSE) for value in each]) for each in sets]
                self.clause([*denials, *ways])
            case Automaton():
                self._walk(primitive, denials)
            case _:
                assert_never(primitive)

    def state_region(self, rule: variants.ConnectedValues) -> None:
        """Far smaller than the same rule on digits, whose clauses certificates have frozen.

        Cells are taken out one by one, and those that were linked through one become linked
        themselves. Each component then has just one cell that goes with no link left.
        """
        neighbours = rule.adjacency(self._geometry)
        inside = {cell: self._literal(Holds(cell, rule.digits)) for cell in neighbours}
        links = {a: {b: self.every([inside[a], inside[b]]) for b in neighbours[a]} for a in inside}
        lasts = []
        while links:
            self.spend(len(links) // 16)
            own = links.pop(cell := min(links, key=lambda each: len(links[each])))
            lasts.append(self.every([inside[cell], -self.some(own.values())]))
            for other in own:
                del links[other][cell]
            for a, b in combinations(own, 2):
                ways = links[a].get(b, FALSE), self.every([own[a], own[b]])
                links[a][b] = links[b][a] = self.some(ways)
        self.count([(last, 1) for last in lasts], 1, 1, [])
        if rule.size is not None:
            self.count([(each, 1) for each in inside.values()], rule.size, rule.size, [])

    def _places(self, cells: Sequence[int]) -> dict[int, list[int]]:
        places: dict[int, list[int]] = {}
        for cell in cells:
            for value, literal in self.cases(self._at(cell)).items():
                places.setdefault(value, []).append(literal)
        return places

    def _walk(self, automaton: Automaton, denials: list[int]) -> None:
        letters = [self.cases(self._at(cell)) for cell in automaton.cells]
        readable = [[value for value in cases if value in self._span] for cases in letters]
        graph = unroll(readable, automaton.starts, automaton.step, automaton.accepts)
        names = [[self.fresh() for _ in layer] for layer in graph.layers] + [[self.fresh()]]
        self.clause([*denials, *(names[0][start] for start in graph.starts)])
        for layer, cases, here, there in zip(graph.layers, letters, names, names[1:], strict=False):
            for name, node in zip(here, layer, strict=True):
                self.clause([-name, *(there[target] for target in set(node.values()))])
                for value, literal in cases.items():
                    self.clause([-name, -literal, there[node[value]] if value in node else FALSE])
