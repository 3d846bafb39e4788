"""DIMACS text: formulas out, and solvers' answers in."""

import re
from collections.abc import Iterable
from typing import IO

from satdoku.contracts.formula import Clause, Cnf
from satdoku.contracts.protocols import Answer, Sat, Unknown, Unsat
from satdoku.errors import InputError
from satdoku.escaping import printable

_STATUS = re.compile(r"(?:s\s+)?(SAT|UNSAT)(?:ISFIABLE)?|(?:s\s+)?(?:UNKNOWN|INDET(?:ERMINATE)?)")
_LITERALS = re.compile(r"[-0-9\s]+")


def clause_line(clause: Clause) -> str:
    return " ".join(map(str, [*clause, 0]))


def write_dimacs(cnf: Cnf, stream: IO[str], comments: Iterable[str] = ()) -> None:
    if cnf.at_most:
        raise ValueError("DIMACS has no at-most constraints")
    stream.writelines(f"c {printable(comment)}\n" for comment in comments)
    stream.write(f"p cnf {cnf.variables} {len(cnf.clauses)}\n")
    stream.writelines(f"{clause_line(clause)}\n" for clause in cnf.clauses)


def read_answer(text: str) -> Answer | None:
    """Read competition output, or MiniSat's result file. None if it states no answer."""
    statuses: set[str | None] = set()
    literals: list[int] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if status := _STATUS.fullmatch(line):
            statuses.add(status[1])
        elif line[:2] in ("v ", "v\t") or ("SAT" in statuses and _LITERALS.fullmatch(line)):
            try:
                literals += map(int, line.removeprefix("v").split())
            except ValueError:
                raise InputError(f"line {number} is not a list of literals") from None
    if len(statuses) > 1:
        raise InputError("it states more than one answer")
    if not statuses:
        return None
    if statuses == {None}:
        return Unknown("the solver gave up")
    if statuses == {"UNSAT"}:
        return Unsat()
    if not literals:
        raise InputError("it says SATISFIABLE but gives no model")
    if literals.pop() != 0 or 0 in literals:
        raise InputError("the model must end with its only 0; it may have been cut short")
    return Sat(tuple(literals))
