"""An automaton unrolled along its input, as a graph in layers, and that graph as clauses."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from satdoku.plugins import Legend, UsageError
from satdoku_encoders.clauses.cells import TRUE
from satdoku_encoders.clauses.facts import ClauseBuilder
from satdoku_encoders.primitives import Automaton, Fact

_MOST_STEPS = 5_000_000

# For each value that may come next, the node that it leads to in the next layer.
Node = dict[int, int]


class Graph(NamedTuple):
    """Every node lies on an accepted path. The last layer leads to the one end node, 0."""

    starts: list[int]
    layers: list[list[Node]]


def unroll(
    alphabets: Sequence[Collection[int]],
    starts: Sequence[Any],
    step: Callable[[Any, int], Any],
    accepts: Callable[[Any], bool],
) -> Graph:
    reached: list[dict[Any, dict[int, Any]]] = []
    states = dict.fromkeys(starts)
    work = 0
    for alphabet in alphabets:
        work += len(states) * len(alphabet)
        if work > _MOST_STEPS:
            raise UsageError(f"a clue needs an automaton of more than {_MOST_STEPS:,} steps")
        moves = {
            state: {v: to for v in alphabet if (to := step(state, v)) is not None}
            for state in states
        }
        reached.append(moves)
        states = dict.fromkeys(to for move in moves.values() for to in move.values())
    # Backwards, dropping dead ends and merging the states that have one future.
    numbers = {state: 0 for state in states if accepts(state)}
    layers = []
    for moves in reversed(reached):
        futures: dict[tuple[tuple[int, int], ...], int] = {}
        numbers = {
            state: futures.setdefault(future, len(futures))
            for state, move in moves.items()
            if (future := tuple((v, numbers[to]) for v, to in move.items() if to in numbers))
        }
        layers.append([dict(future) for future in futures])
    return Graph(sorted(set(numbers.values())), layers[::-1])


def add_automaton(builder: ClauseBuilder, automaton: Automaton, guard: Sequence[Fact] = ()) -> None:
    letters = [builder.choices(cell) for cell in automaton.cells]
    graph = unroll(letters, automaton.starts, automaton.step, automaton.accepts)
    add_graph(builder, graph, letters, builder.all_of(guard))


def add_graph(
    builder: ClauseBuilder, graph: Graph, letters: Sequence[Mapping[int, int]], guard: int = TRUE
) -> None:
    """If the guard is true, the true letters spell a path. Each node gets a variable."""
    if not graph.starts:
        builder.add([-guard])
        return
    names = [
        [guard] if len(layer) == 1 else [builder.new_variable() for _ in layer]
        for layer in graph.layers
    ] + [[guard]]
    if builder.legend:
        _name_nodes(builder.legend, graph, letters, names)
    builder.add([-guard, *names[0]])
    for layer, literals, here, there in zip(graph.layers, letters, names, names[1:], strict=False):
        builder.add_all([*_steps(layer, literals, here, there)])
        builder.add_all([*_supports(layer, literals, here, there)])


def _name_nodes(
    legend: Legend, graph: Graph, letters: Sequence[Mapping[int, int]], names: list[list[int]]
) -> None:
    """Each after one of the paths that lead to it."""
    paths = {start: list[int]() for start in graph.starts}
    for layer, literals, here in zip(graph.layers, letters, names, strict=False):
        for at, name in enumerate(here if len(here) > 1 else ()):
            legend.name(name, legend.call("like", paths[at]))
        steps = ((at, *step) for at, node in enumerate(layer) for step in node.items())
        paths = {to: [*paths[at], literals[value]] for at, value, to in steps}


def _steps(
    layer: list[Node], literals: Mapping[int, int], here: list[int], there: list[int]
) -> Iterator[Sequence[int]]:
    denials, branches = [(value, -literal) for value, literal in literals.items()], len(there) > 1
    for name, node in zip(here, layer, strict=True):
        elsewhere = -name
        for value, denial in denials:
            if value not in node:
                yield elsewhere, denial
            elif branches:
                yield elsewhere, denial, there[node[value]]
        if branches:
            yield elsewhere, *map(there.__getitem__, set(node.values()))
        if len(node) < len(literals):
            yield elsewhere, *map(literals.__getitem__, node)


def _supports(
    layer: list[Node], literals: Mapping[int, int], here: list[int], there: list[int]
) -> Iterator[Sequence[int]]:
    """Implied clauses, which let what is known flow backwards and out to the letters."""
    sources: list[dict[int, list[int]]] = [{} for _ in there]
    for name, node in zip(here, layer, strict=True):
        for value, target in node.items():
            sources[target].setdefault(value, []).append(name)
    for name, by_value in zip(there, sources, strict=True):
        if len(here) > 1:
            yield -name, *{source for each in by_value.values() for source in each}
            for value, names in by_value.items():
                yield -name, -literals[value], *names
        if len(there) > 1 and len(by_value) < len(literals):
            yield -name, *map(literals.__getitem__, by_value)
