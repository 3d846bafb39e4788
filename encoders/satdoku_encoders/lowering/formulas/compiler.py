"""Terms as primitives: sums as sums, functions of two cells as tables, the rest as a circuit."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from itertools import accumulate, combinations, pairwise, product, repeat
from math import gcd, prod
from typing import Any, NamedTuple

from satdoku.plugins import Geometry
from satdoku.rules.language.terms import Scalar, Term, few_cells
from satdoku_encoders.clauses.cells import FALSE, TRUE
from satdoku_encoders.lowering.formulas.circuit import Among, Cases, Circuit
from satdoku_encoders.primitives import AllDifferent, Clause, Holds, Linear, Primitive, Relation

# Up to so many entries, tables beat a count whose weights are far apart.
_MOST_ENTRIES = 120_000
_FEW_ENTRIES = 400
# A number with more values than this is not spelt out just to be compared.
_MOST_SPELT = 150
_ENDLESS = 10**17


def _select(*arguments: int) -> int:
    taken = (value for truth, value in zip(arguments[::2], arguments[1::2], strict=False) if truth)
    return next(taken, arguments[-1])


_MEANINGS: dict[str, Callable[..., int]] = {
    "sum": lambda *parts: sum(parts),
    "*": operator.mul,
    "//": lambda a, b: b and a // b,
    "%": lambda a, b: b and a % b,
    "abs": abs,
    "min": lambda *parts: min(parts),
    "max": lambda *parts: max(parts),
    "<=": operator.le,
    "==": operator.eq,
    "not": operator.not_,
    "all": lambda *parts: all(parts),
    "distinct": lambda *parts: len({*parts}) == len(parts),
    "select": _select,
}


class _Weighing(NamedTuple):
    """A constant, plus terms that are no sums, times their weights."""

    weights: dict[Term, int]
    constant: int

    def ends(self) -> tuple[int, int]:
        pairs = [(t.low * weight, t.high * weight) for t, weight in self.weights.items()]
        return self.constant + sum(map(min, pairs)), self.constant + sum(map(max, pairs))

    def narrowest_first(self) -> list[tuple[Term, int]]:
        return sorted(self.weights.items(), key=lambda e: abs(e[1]) * (e[0].high - e[0].low))


class Compiler(Circuit):
    def __init__(self, geometry: Geometry) -> None:
        super().__init__()
        self._geometry = geometry
        self._tables: dict[tuple[Term, tuple[int, ...]], list[int]] = {}
        self._cases: dict[Term, Cases] = {}
        self._truths: dict[Term, int] = {}
        self._totals: dict[frozenset[tuple[Term, int]], Cases] = {}

    def finished(self) -> list[Primitive]:
        """With each sum told whether its digits differ."""
        groups = [{*each.cells} for each in self.primitives if isinstance(each, AllDifferent)]
        return [
            each._replace(distinct=True)
            if isinstance(each, Linear)
            and not each.weights
            and any(g >= {*each.cells} for g in groups)
            else each
            for each in self.primitives
        ]

    def require(self, truth: Scalar, guard: list[int]) -> None:
        """If the guard's literals are true, so is this."""
        denials = [-each for each in guard]
        if isinstance(truth, int):
            return self.clause([TRUE if truth else FALSE, *denials])
        is_denied = truth.operation == "not"
        inner: Any = truth.arguments[0] if is_denied else truth
        operation, arguments = inner.operation, inner.arguments
        if operation == "all" and not is_denied:
            for each in arguments:
                self.require(each, guard)
        elif operation == "==" and not is_denied and self._is_digit_sum(inner, guard):
            self._require_linear(self._difference(inner), guard)
        elif operation == "distinct" and not is_denied and not guard:
            cells = [each.arguments[0] for each in arguments]
            has_room = len(cells) <= self._geometry.digit_count
            self.primitives.append(AllDifferent(cells) if has_room else Clause(()))
        elif truth.cells is not None:
            fact = self._fact(truth, [1])
            if isinstance(fact, Relation) and not guard:
                self.primitives.append(fact)
            else:
                self.clause([self._named(fact), *denials])
        elif operation == "<=":
            low, high = (1, _ENDLESS) if is_denied else (-_ENDLESS, 0)
            self._require_between(self._difference(inner), low, high, guard)
        elif operation == "==" and not is_denied:
            self._require_between(self._difference(inner), 0, 0, guard)
        elif operation == "all":
            self._require_not_all(arguments, guard)
        elif operation == "select" and not is_denied:
            for taken, value in self._options(inner):
                if taken != FALSE:
                    self.require(value, [*guard, taken])
        else:
            self.clause([self.truth(truth), *denials])
        return None

    def _require_not_all(self, truths: Sequence[Term], guard: list[int]) -> None:
        """An `or`. Its one large part, if it has just one, need not be named."""
        large = [each for each in truths if each.cells is None]
        if len(large) == 1 and large[0].operation == "not":
            others = [self.truth(each) for each in truths if each is not large[0]]
            if FALSE not in others:
                self.require(large[0].arguments[0], [*guard, *others])
        else:
            self.clause(-each for each in [*guard, *map(self.truth, truths)])

    def _weighing(self, parts: Iterable[tuple[Scalar, int]]) -> _Weighing:
        weights, constant, waiting = Counter[Term](), 0, list(parts)[::-1]
        while waiting:
            self.spend(1)
            match waiting.pop():
                case int(number), weight:
                    constant += number * weight
                case Term("sum", arguments), weight:
                    waiting += zip(reversed(arguments), repeat(weight))
                case Term("*", (int(factor), term) | (term, int(factor))), weight:
                    waiting.append((term, factor * weight))
                case Term() as term, weight:
                    weights[term] += weight
        return _Weighing({term: weight for term, weight in weights.items() if weight}, constant)

    def _difference(self, comparison: Term) -> _Weighing:
        return self._weighing(zip(comparison.arguments, (1, -1), strict=True))

    def _is_digit_sum(self, equation: Term, guard: list[int]) -> bool:
        """On two cells only a plain total is worth stating as a sum, for what others imply."""
        weights = self._difference(equation).weights
        cells = self._geometry.digit_cells
        if not weights or any(
            t.operation != "cell" or t.arguments[0] not in cells for t in weights
        ):
            return False
        return equation.cells is None or (not guard and {*weights.values()} in ({1}, {-1}))

    def _require_linear(self, weighing: _Weighing, guard: list[int]) -> None:
        sign = -1 if sum(weighing.weights.values()) < 0 else 1
        cells: list[Any] = [term.arguments[0] for term in weighing.weights]
        weights = [sign * weight for weight in weighing.weights.values()]
        total, unequal = -sign * weighing.constant, () if {*weights} == {1} else weights
        if FALSE not in guard:
            self.primitives.append(Linear(cells, total, unequal, self.facts(guard)))

    def _require_between(self, weighing: _Weighing, low: int, high: int, guard: list[int]) -> None:
        if self._is_for_tables(weighing):
            between = self._test(weighing, lambda total: low <= total <= high)
            self.clause([between, *(-each for each in guard)])
        else:
            steps, least = self._steps(weighing)
            self.count(steps, low - least, high - least, guard)

    def _is_dense(self, weighing: _Weighing) -> bool:
        """Whether its parts leave few gaps among their totals, so that counting them is cheap."""
        low, high = weighing.ends()
        values = sum(len(self._values(term)) - 1 for term in weighing.weights)
        return high - low <= 3 * values * gcd(*weighing.weights.values())

    def _is_for_tables(self, weighing: _Weighing) -> bool:
        values, span, entries = 1, 0, 0
        for term, weight in weighing.narrowest_first():
            own = len(self._values(term))
            span, entries = span + abs(weight) * (term.high - term.low), entries + values * own
            values = min(values * own, span + 1)
        if len(weighing.weights) < 2 or (len(weighing.weights) == 2 and entries <= _FEW_ENTRIES):
            return True
        return not self._is_dense(weighing) and entries <= min(span**2, _MOST_ENTRIES)

    def _test(self, weighing: _Weighing, test: Callable[[int], bool]) -> int:
        """By tables. The last one leads straight to the truth."""
        parts = weighing.narrowest_first()
        rest, last = self._added(weighing.constant, parts[:-1]), self._added(0, parts[-1:])
        return self.joined(rest, last, lambda a, b: test(a + b)).get(1, FALSE)

    def _added(self, constant: int, parts: Iterable[tuple[Term, int]]) -> Cases:
        total: Cases = {constant: TRUE}
        for part in parts:
            total = self.joined(total, self._scaled(*part), operator.add)
        return total

    def _scaled(self, term: Term, weight: int) -> Cases:
        return {value * weight: literal for value, literal in self.cases(term).items()}

    def _steps(self, weighing: _Weighing) -> tuple[list[tuple[int, int]], int]:
        """A weighted literal for each rise of each part, and the total if none is true."""
        steps, start = list[tuple[int, int]](), weighing.constant
        for term, weight in weighing.weights.items():
            values = self._values(term)
            start += weight * values[0]
            if term.cells is None:
                falling = (self.cases(term)[value] for value in values[:0:-1])
                reached = list(accumulate(falling, lambda above, own: self.some([above, own])))[
                    ::-1
                ]
            else:
                reached = [self.among(term, {*values[at:]}) for at in range(1, len(values))]
            rises = (weight * (value - below) for below, value in pairwise(values))
            steps += zip(reached, rises, strict=True)
        return steps, start

    def _total(self, weighing: _Weighing) -> Cases:
        """Spelt out once, for all that differ only in the constant."""
        if (key := frozenset(weighing.weights.items())) not in self._totals:
            bare = weighing._replace(constant=0)
            if len(key) > 2 and self._is_dense(bare):
                (steps, start), (low, high) = self._steps(bare), bare.ends()
                values = range(low - start, high - start + 1, gcd(*bare.weights.values()))
                self.spend(len(values))
                found: Cases = {v + start: each for v, each in self.counted(steps, values).items()}
            else:
                found = self._added(0, bare.narrowest_first())
            self._totals[key] = found
        return {value + weighing.constant: each for value, each in self._totals[key].items()}

    def _table(self, scalar: Scalar, cells: tuple[int, ...]) -> list[int]:
        """Its value for each way to fill the cells, the last of which changes fastest."""
        sizes = [len(self._geometry.values_at(cell)) for cell in cells]
        if isinstance(scalar, int):
            return [scalar] * prod(sizes)
        if (scalar, cells) not in self._tables:
            self.spend(prod(sizes) * len(scalar.arguments) // 16)
            if scalar.operation == "cell":
                fillings = product(*map(self._geometry.values_at, cells))
                table = list(map(operator.itemgetter(cells.index(scalar.arguments[0])), fillings))
            else:
                parts = [self._table(each, cells) for each in scalar.arguments]
                table = list(map(_MEANINGS[scalar.operation], *parts))
            self._tables[scalar, cells] = table
        return self._tables[scalar, cells]

    def _fact(self, term: Term, values: Collection[int]) -> Holds | Relation | int:
        """That a term of one or two cells has one of the values; or TRUE or FALSE."""
        cells = tuple(sorted(term.cells or ()))
        return self._fact_on(cells, [each in values for each in self._table(term, cells)])

    def _fact_on(self, cells: tuple[int, ...], truths: list[bool]) -> Holds | Relation | int:
        if all(truths) or not any(truths):
            return TRUE if truths[0] else FALSE
        self.spend(len(truths) // 8)
        # A primitive takes every cell to have the grid's values.
        geometry = self._geometry
        fillings = product(*(geometry.values[: len(geometry.values_at(cell))] for cell in cells))
        allowed: list[Any] = [each for each, truth in zip(fillings, truths, strict=True) if truth]
        if len(cells) == 1:
            return Holds(cells[0], frozenset(value for (value,) in allowed))
        return Relation(cells[0], cells[1], Among(frozenset(allowed)))

    def _named(self, fact: Holds | Relation | int) -> int:
        return fact if isinstance(fact, int) else self.literal_of(fact)

    def _values(self, term: Term) -> list[int]:
        if term.cells is not None:
            return sorted({*map(int, self._table(term, tuple(sorted(term.cells))))})
        return sorted(self.cases(term))

    def among(self, scalar: Scalar, values: Collection[int]) -> int:
        if isinstance(scalar, Term) and scalar.cells is not None:
            return self._named(self._fact(scalar, values))
        return self.within(self.cases(scalar), values)

    def related(self, one: Scalar, other: Scalar, allows: Callable[[int, int], bool]) -> int:
        if cells := tuple(sorted(few_cells([one, other]) or ())):
            tables = self._table(one, cells), self._table(other, cells)
            return self._named(self._fact_on(cells, list(map(allows, *tables))))
        cases = self.joined(self.cases(one), self.cases(other), lambda a, b: bool(allows(a, b)))
        return cases.get(1, FALSE)

    def truth(self, truth: Scalar) -> int:
        if isinstance(truth, int):
            return TRUE if truth else FALSE
        if truth not in self._truths:
            self._truths[truth] = self._truth(truth)
        return self._truths[truth]

    def _truth(self, term: Term) -> int:
        arguments = term.arguments
        if term.operation == "not":
            return -self.truth(arguments[0])
        if term.cells is not None:
            return self.among(term, [1])
        match term.operation:
            case "all":
                return self.every([self.truth(each) for each in arguments])
            case "distinct":
                self.spend(len(arguments) ** 2)
                pairs = combinations(arguments, 2)
                return -self.some([self.related(*pair, operator.eq) for pair in pairs])
            case "==" | "<=":
                return self._comparison(self._difference(term), term.operation == "==")
        return self.cases(term).get(1, FALSE)

    def _comparison(self, weighing: _Weighing, is_equation: bool) -> int:
        least, most = weighing.ends()
        low = 0 if is_equation else -_ENDLESS
        if len(weighing.weights) != 1 and self._is_for_tables(weighing):
            return self._test(weighing, lambda total: low <= total <= 0)
        if len(weighing.weights) == 1 or (is_equation and most - least <= _MOST_SPELT):
            return self.within(self._total(weighing), range(low, 1))
        steps, start = self._steps(weighing)

        def at_most(bound: int) -> int:
            name = self.fresh()
            self.count(steps, -_ENDLESS, bound - start, [name])
            self.count(steps, bound + 1 - start, _ENDLESS, [-name])
            return name

        return self.every([at_most(0), -at_most(-1)]) if is_equation else at_most(0)

    def _options(self, select: Term) -> list[tuple[int, Scalar]]:
        taken = [self.truth(each) for each in select.arguments[:-1:2]]
        values = [*select.arguments[1::2], select.arguments[-1]]
        return list(zip([*taken, -self.some(taken)], values, strict=True))

    def cases(self, scalar: Scalar) -> Cases:
        if isinstance(scalar, int):
            return {scalar: TRUE}
        if scalar not in self._cases:
            self._cases[scalar] = self._spelt_out(scalar)
        return self._cases[scalar]

    def _spelt_out(self, term: Term) -> Cases:
        if term.cells is not None:
            return {value: self.among(term, [value]) for value in self._values(term)}
        meaning = _MEANINGS[term.operation]
        match term:
            case Term("not" | "all" | "distinct" | "==" | "<="):
                return {0: -self.truth(term), 1: self.truth(term)}
            case Term("sum"):
                return self._total(self._weighing([(term, 1)]))
            case Term("abs", [inner]):
                return self.mapped(self.cases(inner), abs)
            case Term("%", [Term("sum") as total, int(modulus)]) if modulus:
                # Each part's remainder will do, however large the total is.
                weights, constant = self._weighing([(total, 1)])
                rest: Cases = {constant % modulus: TRUE}
                for part in weights.items():
                    own = self.mapped(self._scaled(*part), lambda value: value % modulus)
                    rest = self.joined(rest, own, lambda a, b: (a + b) % modulus)
                return rest
            case Term("select"):
                return self._selected([(t, self.cases(value)) for t, value in self._options(term)])
        return reduce(lambda a, b: self.joined(a, b, meaning), [*map(self.cases, term.arguments)])

    def _selected(self, options: Sequence[tuple[int, Cases]]) -> Cases:
        ways = defaultdict(list)
        for taken, cases in options:
            for value, literal in cases.items():
                ways[value].append(self.every([taken, literal]))
        result = {value: self.some(literals) for value, literals in ways.items()}
        for taken, cases in options:
            # Implied, and what lets the result narrow the option that is taken.
            for value, literal in result.items() if len(cases) > 1 else ():
                self.clause([-taken, -literal, cases.get(value, FALSE)])
        return result
