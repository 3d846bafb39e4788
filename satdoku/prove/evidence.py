"""Making and checking the evidence for `unique` and `none`."""

import io
from functools import partial
from typing import NamedTuple

from satdoku.contracts import Backend, Cnf, Encoder, Unsat, write_dimacs
from satdoku.contracts.registry import Pair, Plugin
from satdoku.engine.live import blocking_clause, encode, with_clauses
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.prove.drup import proof_fault
from satdoku.prove.hints import Hinter, trimmed
from satdoku.prove.lrat import lrat_fault

_CHECKERS = {"lrat": lrat_fault, "drup": proof_fault}


class Evidence(NamedTuple):
    dimacs: str
    proof: str
    format: str = "lrat"


def _claim(puzzle: Puzzle, encoder: Plugin[Encoder], solution: bytes | None) -> tuple[Cnf, str]:
    """The formula that is unsatisfiable if the puzzle has no solution but this one."""
    encoding = encode(encoder.load(), puzzle)
    others = [] if solution is None else [blocking_clause(encoding, solution, puzzle.givens)]
    cnf = with_clauses(encoding.formula, others)
    assert isinstance(cnf, Cnf)
    text = io.StringIO()
    write_dimacs(cnf, text)
    return cnf, text.getvalue()


def make_evidence(puzzle: Puzzle, pair: Pair, solution: bytes | None) -> Evidence:
    cnf, dimacs = _claim(puzzle, pair.encoder, solution)
    backend = pair.backend.load()
    # A solver's own LRAT can fall short: CaDiCaL writes none if the formula has an empty clause.
    for write in (backend.lrat, partial(_from_drup, backend)):
        lines = list(trimmed(cnf, write(cnf) or ()))
        if not (fault := lrat_fault(cnf, lines)):
            return Evidence(dimacs, "\n".join(lines) + "\n")
    raise BackendError(f"the solver's proof is invalid: {fault}")


def _from_drup(backend: Backend, cnf: Cnf) -> list[str]:
    with backend.open(cnf, proof=True) as solver:
        answer = solver.solve()
        if not isinstance(answer, Unsat):
            raise BackendError("the checks disagree: the solver did not refute the formula")
        lines = [line.strip() for line in solver.proof()]
    # Some solvers leave out the empty clause, and some go on after it.
    lines = [*lines[: lines.index("0") if "0" in lines else None], "0"]
    hinter = Hinter(cnf)
    if fault := proof_fault(cnf, lines, hinter):
        raise BackendError(f"the solver's proof is invalid: {fault}")
    return hinter.lines


def _content(dimacs: str) -> list[str]:
    return [word for line in dimacs.splitlines() if line[:1] != "c" for word in line.split()]


def solution_fault(puzzle: Puzzle, solution: bytes) -> str | None:
    """By each rule's plain test alone."""
    if len(solution) != len(puzzle.givens):
        return "has the wrong size"
    if not all(
        mask >> digit - 1 & 1 for mask, digit in zip(puzzle.domains(), solution, strict=True)
    ):
        return "changes a given, or uses a digit that is not a candidate"
    broken = (rule for rule in puzzle.rules if not rule.holds(solution, puzzle.geometry))
    return next((f"breaks {rule.describe()}" for rule in broken), None)


def evidence_fault(
    puzzle: Puzzle, encoder: Plugin[Encoder], solution: bytes | None, evidence: Evidence
) -> str | None:
    cnf, dimacs = _claim(puzzle, encoder, solution)
    if evidence.dimacs != dimacs and _content(evidence.dimacs) != _content(dimacs):
        return "the CNF is not the one that the puzzle and its solution give"
    return _CHECKERS[evidence.format](cnf, evidence.proof.splitlines())
