"""SMT-LIB 2, in the logic of linear integer arithmetic."""

from collections.abc import Iterable, Iterator, Sequence

from satdoku.plugins import (
    AllDifferent,
    AnyOf,
    AtMostOne,
    BackendError,
    CpConstraint,
    Encoding,
    ExactlyOne,
    Formula,
    Geometry,
    Inverse,
    Table,
    Tally,
    Total,
)
from satdoku_backends.languages.model import VariableNames, is_boolean, plain_model

_WITHOUT_ARGUMENTS = {"and": "true", "or": "false", "+": "0"}


def _joined(operator: str, terms: Iterable[str]) -> str:
    """The standard gives these operators at least two arguments."""
    listed = list(terms) or [_WITHOUT_ARGUMENTS[operator]]
    return listed[0] if len(listed) == 1 else f"({operator} {' '.join(listed)})"


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


class SmtScript:
    def __init__(self, formula: Formula, pseudo_boolean: bool = False) -> None:
        """`pseudo_boolean` counts with Z3's own operators, which no other solver reads."""
        self.model = plain_model(formula)
        self.names = VariableNames(self.model)
        self._pseudo_boolean = pseudo_boolean
        self._declared = 0

    def commands(self) -> Iterator[str]:
        yield from self.declarations()
        yield from map(self.assertion, self.model.constraints)

    def declarations(self) -> Iterator[str]:
        """Of the variables that have had none yet."""
        start, self._declared = self._declared, len(self.model.domains)
        for variable in range(start, self._declared):
            name, values = self.names.of(variable), sorted(self.model.domains[variable])
            if is_boolean(self.model, variable):
                yield f"(declare-const {name} Bool)"
                continue
            low, high = (values[0], values[-1]) if values else (1, 0)
            yield f"(declare-const {name} Int)"
            yield f"(assert (and (<= {_number(low)} {name}) (<= {name} {_number(high)})))"
            if len(values) <= high - low:
                yield f"(assert {_joined('or', (self._is(variable, each) for each in values))})"

    def assertion(self, constraint: CpConstraint) -> str:
        return f"(assert {self._term(constraint)})"

    def literal(self, literal: int) -> str:
        atom = self._is(*self.model.atoms[abs(literal) - 1])
        return atom if literal > 0 else f"(not {atom})"

    def _is(self, variable: int, value: int) -> str:
        name = self.names.of(variable)
        if is_boolean(self.model, variable):
            return {0: f"(not {name})", 1: name}.get(value, "false")
        return f"(= {name} {_number(value)})"

    def _times(self, weight: int, variable: int) -> str:
        name = self.names.of(variable)
        if is_boolean(self.model, variable):
            return f"(ite {name} {_number(weight)} 0)"
        return name if weight == 1 else f"(* {_number(weight)} {name})"

    def _term(self, constraint: CpConstraint) -> str:
        match constraint:
            case AnyOf(literals):
                return _joined("or", map(self.literal, literals))
            case AtMostOne(literals):
                return self._tally(literals, [1] * len(literals), 0, 1)
            case ExactlyOne(literals):
                return self._tally(literals, [1] * len(literals), 1, 1)
            case AllDifferent(variables):
                terms = [self._times(1, each) for each in variables]
                return _joined("distinct", terms) if len(terms) > 1 else "true"
            case Inverse(forward, backward):
                links = (
                    f"(= {self._is(one, there)} {self._is(other, here)})"
                    for here, one in enumerate(forward, 1)
                    for there, other in enumerate(backward, 1)
                )
                return _joined("and", links)
            case Table(variables, rows):
                return _joined("or", (_joined("and", map(self._is, variables, r)) for r in rows))
            case Total(variables, weights, total, guard):
                summed = _joined("+", map(self._times, weights, variables))
                return self._guarded(guard, f"(= {summed} {_number(total)})")
            case Tally(literals, weights, low, high, guard):
                return self._guarded(guard, self._tally(literals, weights, low, high))
        raise BackendError(f"SMT-LIB cannot state {type(constraint).__name__}")

    def _guarded(self, guard: Sequence[int], term: str) -> str:
        return _joined("or", [*(self.literal(-each) for each in guard), term])

    def _tally(self, literals: Sequence[int], weights: Sequence[int], low: int, high: int) -> str:
        pairs = list(zip(literals, weights, strict=True))
        terms = [self.literal(each if weight > 0 else -each) for each, weight in pairs if weight]
        sizes, shift = [abs(w) for w in weights if w], -sum(w for w in weights if w < 0)
        low, high = max(low + shift, 0), min(high + shift, sum(sizes))
        if low > high:
            return "false"
        bounds = [("ge", ">=", low)] if low > 0 else []
        if high < sum(sizes):
            bounds.append(("le", "<=", high))
        bounds = [("eq", "=", low)] if low == high and terms else bounds
        if self._pseudo_boolean and sum(sizes) < 2**31:
            rest = f"{' '.join(map(str, sizes))}) {' '.join(terms)}"
            return _joined("and", (f"((_ pb{how} {bound} {rest})" for how, _, bound in bounds))
        summed = _joined("+", map("(ite {} {} 0)".format, terms, sizes))
        return _joined("and", (f"({how} {summed} {bound})" for _, how, bound in bounds))


def lines(formula: Formula, encoding: Encoding, geometry: Geometry) -> Iterator[str]:
    script = SmtScript(formula)
    script.names.follow(encoding, geometry)
    yield from ("(set-option :produce-models true)", "(set-logic QF_LIA)")
    yield from script.commands()
    yield "(check-sat)"
