"""A lowering for a rule that has only its test: every filling of each condition is tried."""

from collections.abc import Callable, Iterator

from satdoku.plugins import Geometry, UsageError
from satdoku.rules.base import Condition, Rule
from satdoku.rules.unrolling import unrolled
from satdoku_encoders.clauses.automata import unroll
from satdoku_encoders.primitives import AllDifferent, Automaton, Clause, Holds, Primitive, Relation

# Enough for six cells of nine digits, or many more with a gist.
MOST_TESTS = 600_000
_MOST_REMEMBERED = 256

# The number of cells read, and a node of that layer.
State = tuple[int, int]

# By identity: an equal rule from a later run of a notebook's cell may have another test.
_lowered: dict[tuple[int, Geometry], tuple[Rule, list[Primitive]]] = {}


def lowered_from_test(rule: Rule, geometry: Geometry) -> list[Primitive]:
    if (key := (id(rule), geometry)) not in _lowered:
        if len(_lowered) >= _MOST_REMEMBERED:
            _lowered.clear()
        _lowered[key] = rule, list(_primitives(rule, geometry))
    return _lowered[key][1]


def _primitives(rule: Rule, geometry: Geometry) -> Iterator[Primitive]:
    groups = list(rule.groups(geometry))
    yield from map(AllDifferent, groups)
    for condition in rule.conditions(geometry):
        if (primitive := _primitive(condition, geometry.values)) is None:
            raise UsageError(
                f"{rule.describe()} has a condition on {len({*condition.cells})} cells, which "
                f"takes more than {MOST_TESTS:,} tests to encode; split it, give it a gist, write "
                f"it as a Formula, or give {type(rule).__name__} a method lower(self, geometry)"
            )
        yield primitive


def _primitive(condition: Condition, values: range) -> Primitive | None:
    cells = list(dict.fromkeys(condition.cells))
    places = list(map(cells.index, condition.cells))

    def accepts(*digits: int) -> bool:
        return bool(condition.accepts([digits[place] for place in places]))

    if not cells:
        return AllDifferent(()) if accepts() else Clause(())
    if len(cells) == 1:
        return Clause([Holds(cells[0], list(filter(accepts, values)))])
    if len(cells) == 2:
        return Relation(cells[0], cells[1], accepts)
    if not condition.gist and len(values) ** len(cells) > MOST_TESTS:
        return None
    if (layers := unrolled(cells, [condition], [values] * len(cells), MOST_TESTS)) is None:
        return None
    # Prefixes that have the same endings are merged once, here, and not by each encoder.
    moves = [list(map(dict, layer)) for layer in layers]
    graph = unroll([values] * len(cells), [(0, 0)], _stepping(moves), lambda _: True)
    starts, width = [(0, start) for start in graph.starts], max(map(len, graph.layers))
    return Automaton(cells, starts, _stepping(graph.layers), lambda _: True, width)


def _stepping(layers: list[list[dict[int, int]]]) -> Callable[[State, int], State | None]:
    def step(state: State, digit: int) -> State | None:
        onward = layers[state[0]][state[1]].get(digit)
        return None if onward is None else (state[0] + 1, onward)

    return step
