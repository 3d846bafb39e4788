"""The LP file format, as CPLEX, Gurobi, GLPK, SCIP, HiGHS and CBC read it."""

from collections.abc import Iterator, Sequence
from math import isfinite

from satdoku.plugins import Encoding, Formula, Geometry
from satdoku_backends.languages.model import VariableNames
from satdoku_backends.languages.zero_one import ZeroOne

# Some readers take lines of only 255 characters.
_WORDS_IN_A_LINE = 6


def lines(formula: Formula, encoding: Encoding, geometry: Geometry) -> Iterator[str]:
    program = ZeroOne(formula)
    (names := VariableNames(program.model)).follow(encoding, geometry)
    named = {program.column(literal): name for literal, name in names.literals.items()}
    columns = [named.get(each, f"x{each}") for each in range(1, max(program.columns, 1) + 1)]
    yield from ("Minimize", f" obj: 0 {columns[0]}", "Subject To")
    # A column that is in no row would be dropped, or refused.
    unused = set(range(1, len(columns) + 1)).difference(*(row[0] for row in program.rows))
    yield from (f" free{each}: {columns[each - 1]} >= 0" for each in sorted(unused))
    for number, (coefficients, low, high) in enumerate(program.rows, 1):
        terms = [_term(weight, columns[at - 1]) for at, weight in coefficients.items()]
        bounds = [("c", "=", low)] if low == high else [("low", ">=", low), ("high", "<=", high)]
        for label, relation, bound in bounds:
            if isfinite(bound):
                yield from _wrapped([f"{label}{number}:", *terms, f"{relation} {bound}"])
    yield from ("Binary", *_wrapped(columns), "End")


def _term(weight: int, name: str) -> str:
    sign = "+" if weight > 0 else "-"
    return f"{sign} {name}" if abs(weight) == 1 else f"{sign} {abs(weight)} {name}"


def _wrapped(words: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(words), _WORDS_IN_A_LINE):
        yield " " + " ".join(words[start : start + _WORDS_IN_A_LINE])
