"""What a formula unrolls to: operations on whole numbers, each with its least and greatest value.

Every term has a value on every grid. Where a formula has none, its term's value does not matter.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

LARGEST = 10**15
_DEEPEST = 150


class TooLarge(Exception):
    """Its text names the limit."""


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    # cell: the number of a cell. select: pairs of a truth and a value, of which
    # at most one is true, and then the value if none is. The others are named for what they do.
    operation: str
    arguments: tuple["Scalar", ...]
    low: int
    high: int
    # Those that it depends on, or None if they are more than two.
    cells: frozenset[int] | None
    depth: int


# A truth is a scalar that can only be 0 or 1.
Scalar = Term | int


def bounds(scalar: Scalar) -> tuple[int, int]:
    return (scalar, scalar) if isinstance(scalar, int) else (scalar.low, scalar.high)


def is_truth(scalar: Scalar) -> bool:
    low, high = bounds(scalar)
    return low >= 0 and high <= 1


def few_cells(scalars: Iterable[Scalar]) -> frozenset[int] | None:
    """Those that they depend on, unless they are more than two."""
    cells = frozenset[int]()
    for term in (each for each in scalars if isinstance(each, Term)):
        if term.cells is None or len(cells := cells | term.cells) > 2:
            return None
    return cells


def _places(scalar: Scalar) -> list[tuple[int, Scalar]]:
    """The parts of a number such as 10 * a + b, each after its weight. Empty for any other."""
    places: list[tuple[int, Scalar]] = []
    is_sum = isinstance(scalar, Term) and scalar.operation == "sum"
    for part in scalar.arguments if is_sum and isinstance(scalar, Term) else ():
        match part:
            case Term("*", (int(weight), digit) | (digit, int(weight))):
                places.append((weight, digit))
            case _:
                places.append((1, part))
    return places if any(abs(weight) >= 10 for weight, _ in places) else []


class Terms:
    """Makes each term once, and works out what needs no digit."""

    def __init__(self, most_steps: int) -> None:
        self._made: dict[tuple[object, ...], Term] = {}
        self._most_steps = most_steps
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._most_steps:
            raise TooLarge

    def _term(self, operation: str, arguments: Sequence[Scalar], low: int, high: int) -> Scalar:
        if max(-low, high) > LARGEST:
            raise TooLarge(f"a value may not exceed {LARGEST:,}")
        if low == high:
            return low
        self.spend(len(arguments))
        if (key := (operation, *arguments)) not in self._made:
            terms = [each for each in arguments if isinstance(each, Term)]
            if (depth := 1 + max(each.depth for each in terms)) > _DEEPEST:
                raise TooLarge(f"unrolled, a formula nests at most {_DEEPEST} deep")
            self._made[key] = Term(operation, tuple(arguments), low, high, few_cells(terms), depth)
        return self._made[key]

    def cell(self, cell: int, values: range) -> Term:
        if (key := ("cell", cell)) not in self._made:
            ends = values[0], values[-1]
            self._made[key] = Term("cell", (cell,), *ends, frozenset([cell]), 0)
        return self._made[key]

    def total(self, scalars: Iterable[Scalar]) -> Scalar:
        parts: list[Scalar] = []
        for each in scalars:
            is_total = isinstance(each, Term) and each.operation == "sum"
            parts += each.arguments if isinstance(each, Term) and is_total else [each]
            if len(parts) > self._most_steps:
                raise TooLarge
        low, high = (sum(bounds(each)[end] for each in parts) for end in (0, 1))
        parts = [each for each in parts if each != 0]
        return parts[0] if len(parts) == 1 else self._term("sum", parts, low, high)

    def times(self, one: Scalar, other: Scalar) -> Scalar:
        if 1 in (one, other):
            return other if one == 1 else one
        for number, factor in (one, other), (other, one):
            # A table for all the values of a long number is endless. One for each digit is small.
            if isinstance(factor, Term) and (places := _places(number)):
                return self.total(self.times(k, self.times(digit, factor)) for k, digit in places)
        ends = [a * b for a, b in product(bounds(one), bounds(other))]
        return self._term("*", (one, other), min(ends), max(ends))

    def minus(self, one: Scalar, other: Scalar) -> Scalar:
        return self.total([one, self.times(-1, other)])

    def quotient(self, one: Scalar, other: Scalar) -> Scalar:
        """By 0 it is 0, and so is the remainder."""
        low, high = bounds(other)
        divisors = [each for each in (low, high, -1, 0, 1) if low <= each <= high]
        ends = [b and a // b for a, b in product(bounds(one), divisors)]
        return self._term("//", (one, other), min(ends), max(ends))

    def remainder(self, one: Scalar, other: Scalar) -> Scalar:
        if isinstance(one, int) and isinstance(other, int):
            return other and one % other
        low, high = bounds(other)
        return self._term("%", (one, other), min(low + 1, 0), max(high - 1, 0))

    def absolute(self, scalar: Scalar) -> Scalar:
        low, high = bounds(scalar)
        return self._term("abs", [scalar], max(low, -high, 0), max(-low, high))

    def extreme(self, name: str, scalars: Sequence[Scalar]) -> Scalar:
        """The `min` or the `max`."""
        lows, highs = zip(*map(bounds, scalars), strict=True)
        pick = min if name == "min" else max
        return self._term(name, scalars, pick(lows), pick(highs))

    def at_most(self, one: Scalar, other: Scalar) -> Scalar:
        (low, high), (other_low, other_high) = bounds(one), bounds(other)
        return self._term("<=", (one, other), int(high <= other_low), int(low <= other_high))

    def less(self, one: Scalar, other: Scalar) -> Scalar:
        return self.negation(self.at_most(other, one))

    def equal(self, one: Scalar, other: Scalar) -> Scalar:
        (low, high), (other_low, other_high) = bounds(one), bounds(other)
        may_be = low <= other_high and other_low <= high
        if may_be and other in (0, 1) and is_truth(one):
            return one if other == 1 else self.negation(one)
        return self._term("==", (one, other), int(one == other), int(may_be))

    def distinct(self, cells: Sequence[Term]) -> Scalar:
        return self._term("distinct", cells, int(len(cells) < 2), int(len({*cells}) == len(cells)))

    def truth(self, scalar: Scalar) -> Scalar:
        if is_truth(scalar):
            return scalar
        if isinstance(scalar, Term) and scalar.operation == "select":
            *pairs, otherwise = scalar.arguments
            options = zip(pairs[::2], map(self.truth, pairs[1::2]), strict=True)
            return self.select([*options, (1, self.truth(otherwise))])
        return self.negation(self.equal(scalar, 0))

    def negation(self, truth: Scalar) -> Scalar:
        if isinstance(truth, int):
            return 1 - truth
        return truth.arguments[0] if truth.operation == "not" else self._term("not", [truth], 0, 1)

    def all_of(self, truths: Iterable[Scalar]) -> Scalar:
        parts = [each for each in dict.fromkeys(truths) if each != 1]
        if 0 in parts or len(parts) < 2:
            return 0 if 0 in parts else next(iter(parts), 1)
        return self._term("all", parts, 0, 1)

    def any_of(self, truths: Iterable[Scalar]) -> Scalar:
        return self.negation(self.all_of(map(self.negation, truths)))

    def select(self, options: Sequence[tuple[Scalar, Scalar]]) -> Scalar:
        """The value of the one true option. The last is taken if no other is true."""
        *earlier, (_, otherwise) = options
        earlier = [each for each in earlier if each[0] != 0 and each[1] != otherwise]
        for truth, value in earlier:
            if truth == 1:
                return value
        if not earlier:
            return otherwise
        lows, highs = zip(bounds(otherwise), *(bounds(each[1]) for each in earlier), strict=True)
        arguments = [*(each for option in earlier for each in option), otherwise]
        return self._term("select", arguments, min(lows), max(highs))
