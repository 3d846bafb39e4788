"""About how large the primitives of variant rules come out, as clauses or as CP constraints."""

from collections.abc import Iterable, Iterator, Sequence
from math import comb

from satdoku.plugins.formula import Size
from satdoku_encoders.digit_sets import MOST_SETS
from satdoku_encoders.lowering import Lowered
from satdoku_encoders.primitives import (
    Automaton,
    Clause,
    Count,
    DigitSet,
    Linear,
    Primitive,
    Relation,
)

# The number of values that an amount can take, and the distance from its least to its most.
_Spread = tuple[int, int]


def cnf_sizes(lowered: Iterable[Lowered], size: int, sums: str) -> Iterator[tuple[int, Size]]:
    """All but AllDifferent, which each encoder counts in its own way. A cell has `size` digits."""
    for clue in lowered:
        for primitive in clue.primitives:
            yield 1, _cnf_size(primitive, size, sums)


def cp_sizes(lowered: Iterable[Lowered], size: int) -> Iterator[tuple[int, Size]]:
    for clue in lowered:
        for primitive in clue.primitives:
            match primitive:
                case Linear(parts) | Count(parts):
                    yield 1, Size(0, 1, 2 * len(parts))
                case _:
                    yield 1, _cnf_size(primitive, size, "sets")


def _cnf_size(primitive: Primitive, size: int, sums: str) -> Size:
    match primitive:
        case Clause(facts):
            return Size(0, 1, len(facts))
        case Relation():
            return Size(0, 2 * size, size * size)
        case DigitSet(cells, sets):
            return _sets(len(cells), len(sets), size)
        case Automaton():
            return _graph(len(primitive.cells) * primitive.width // 2, size)
        case Count(facts, _, _, _, weights):
            return _tree([(2, abs(weight)) for weight in weights or [1] * len(facts)])
        case Linear():
            return _linear(primitive, size, sums)
    return Size(0, 0, 0)


def _linear(linear: Linear, size: int, sums: str) -> Size:
    spreads = [(size, abs(weight) * (size - 1)) for weight in linear.terms().values()]
    cells = len(spreads)
    if sums == "sets" and linear.distinct:
        sets = comb(size, cells) // (cells * max(size - cells, 0) // 2 + 1) + 1
        if sets <= MOST_SETS:
            return _sets(cells, sets, size)
        return _graph(size * cells * cells * (size - cells) // 8, 2)
    if sums == "graph":
        widths = (min(_joined(spreads[:at])[0], _joined(spreads[at:])[0]) for at in range(cells))
        return _graph(sum(widths), size)
    tree = _tree(spreads)
    return Size(tree.variables, tree.clauses + 2 * cells * size, tree.literals + 5 * cells * size)


def _sets(cells: int, sets: int, size: int) -> Size:
    clauses = size * (cells + sets + 3)
    return Size(size + sets, clauses, 3 * clauses)


def _graph(nodes: int, letters: int) -> Size:
    clauses = nodes * (2 * letters + 2)
    return Size(nodes, clauses, 4 * clauses)


def _joined(spreads: Sequence[_Spread]) -> _Spread:
    values, span = 1, 0
    for count, distance in spreads:
        span += distance
        values = min(values * count, span + 1)
    return values, span


def _tree(spreads: Sequence[_Spread], is_root: bool = True) -> Size:
    if len(spreads) < 2:
        return Size(0, 0, 0)
    halves = spreads[: len(spreads) // 2], spreads[len(spreads) // 2 :]
    one, other = (_joined(half)[0] for half in halves)
    clauses = 2 * one if is_root else 2 * one * other
    own = Size(0 if is_root else _joined(spreads)[0], clauses, 3 * clauses)
    return Size(*map(sum, zip(own, *(_tree(half, False) for half in halves), strict=True)))
