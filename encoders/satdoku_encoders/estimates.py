"""About how large a formula comes out, as clauses or as CP constraints, without building it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import comb

from satdoku.plugins import Puzzle, Size
from satdoku_encoders.clauses.digit_sets import MOST_SETS
from satdoku_encoders.lowering.dispatch import Lowered
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    Count,
    DigitSet,
    Guarded,
    Linear,
    Primitive,
    Relation,
)

# The number of values that an amount can take, and the distance from its least to its most.
_Spread = tuple[int, int]
# A kind of clause, and so many times a size.
Part = tuple[str, int, Size]
CELL_VARIABLES = "cell variables"
SOME_DIGIT, ONE_DIGIT = "cell: at least one digit", "cell: at most one digit"
SOME_PLACE, ONE_PLACE = "house: each digit at least once", "house: each digit at most once"


def total(parts: Iterable[tuple[int, Size]]) -> Size:
    """The sum of so many times each size."""
    variables = clauses = literals = 0
    for times, size in parts:
        variables += times * size.variables
        clauses += times * size.clauses
        literals += times * size.literals
    return Size(variables, clauses, literals)


def by_kind(parts: Iterable[Part]) -> dict[str, Size]:
    kinds: dict[str, Size] = {}
    for kind, times, size in parts:
        kinds[kind] = total([(1, kinds.get(kind, Size(0, 0, 0))), (times, size)])
    return {kind: size for kind, size in kinds.items() if any(size)}


def is_blank(puzzle: Puzzle) -> bool:
    return puzzle.is_bare and puzzle.candidates is None and not any(puzzle.givens)


def clause_of(width: int) -> Size:
    return Size(0, 1, width)


def given_count(puzzle: Puzzle) -> int:
    return len(puzzle.givens) - puzzle.givens.count(0)


def excluded_count(puzzle: Puzzle) -> int:
    return sum(puzzle.geometry.digit_count - mask.bit_count() for mask in puzzle.candidates or ())


def cnf_sizes(lowered: Lowered, digits: int, sums: str) -> Iterator[tuple[int, Size]]:
    """All but AllDifferent, which each encoder counts in its own way."""
    clues = (each for each in chain.from_iterable(lowered) if type(each) is not AllDifferent)
    return ((1, _cnf_size(each, digits, sums)) for each in clues)


def cp_sizes(lowered: Lowered, digits: int) -> Iterator[tuple[int, Size]]:
    for primitive in chain.from_iterable(lowered):
        while isinstance(primitive, Guarded):
            primitive = primitive.primitive
        if isinstance(primitive, Linear | Count):
            yield 1, Size(0, 1, 2 * len(primitive[0]))
        else:
            yield 1, _cnf_size(primitive, digits, "sets")


def _cnf_size(primitive: Primitive, digits: int, sums: str) -> Size:
    match primitive:
        case Clause(facts):
            return Size(0, 1, len(facts))
        case Relation():
            return Size(0, 2 * digits, digits * digits)
        case DigitSet(cells, sets):
            return _sets(len(cells), len(sets), digits)
        case Automaton():
            return _graph(len(primitive.cells) * primitive.width // 2, digits)
        case Count(facts, _, _, _, weights):
            return _tree([(2, abs(weight)) for weight in weights or [1] * len(facts)])
        case Linear():
            return _linear(tuple(primitive.terms().values()), primitive.distinct, digits, sums)
        case Guarded(_, AllDifferent(cells)):
            return total([(digits, _tree([(2, 1)] * len(cells)))])
        case Guarded(_, inner):
            return _cnf_size(inner, digits, sums)
    return Size(0, 0, 0)


@lru_cache(maxsize=256)
def _linear(weights: tuple[int, ...], distinct: bool, digits: int, sums: str) -> Size:
    spreads = [(digits, abs(weight) * (digits - 1)) for weight in weights]
    cells = len(spreads)
    if sums == "sets" and distinct:
        sets = comb(digits, cells) // (cells * max(digits - cells, 0) // 2 + 1) + 1
        if sets <= MOST_SETS:
            return _sets(cells, sets, digits)
        return _graph(digits * cells * cells * (digits - cells) // 8, 2)
    if sums == "graph":
        widths = (min(_joined(spreads[:at])[0], _joined(spreads[at:])[0]) for at in range(cells))
        return _graph(sum(widths), digits)
    tree = _tree(spreads)
    return total([(1, tree), (cells * digits, Size(0, 2, 5))])


def _sets(cells: int, sets: int, digits: int) -> Size:
    clauses = digits * (cells + sets + 3)
    return Size(digits + sets, clauses, 3 * clauses)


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
    return total([(1, own), *((1, _tree(half, False)) for half in halves)])
