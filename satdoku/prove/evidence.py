"""Making and checking the evidence for `unique` and `none`. Both run in a worker."""

import io
from typing import NamedTuple

from satdoku.contracts import Cnf, Encoder, Unsat, write_dimacs
from satdoku.contracts.registry import Pair, Plugin
from satdoku.engine.live import blocking_clause, encode, with_clauses
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.prove.drup import proof_fault


class Evidence(NamedTuple):
    dimacs: str
    drup: str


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
    with pair.backend.load().open(cnf, proof=True) as solver:
        answer = solver.solve()
        if not isinstance(answer, Unsat):
            raise BackendError("the checks disagree: the solver did not refute the formula")
        lines = [line.strip() for line in solver.proof()]
    # Some solvers leave out the empty clause, and some go on after it.
    lines = [*lines[: lines.index("0") if "0" in lines else None], "0"]
    if fault := proof_fault(cnf, lines):
        raise BackendError(f"the solver's proof is invalid: {fault}")
    return Evidence(dimacs, "\n".join(lines) + "\n")


def _content(dimacs: str) -> list[str]:
    return [word for line in dimacs.splitlines() if line[:1] != "c" for word in line.split()]


def evidence_fault(
    puzzle: Puzzle, encoder: Plugin[Encoder], solution: bytes | None, evidence: Evidence
) -> str | None:
    cnf, dimacs = _claim(puzzle, encoder, solution)
    if evidence.dimacs != dimacs and _content(evidence.dimacs) != _content(dimacs):
        return "the CNF is not the one that the puzzle and its solution give"
    return proof_fault(cnf, evidence.drup.splitlines())
