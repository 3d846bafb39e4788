"""Sudoku through SAT and CP-SAT solvers, with checked verdicts."""

from typing import TYPE_CHECKING

from satdoku.lazy import export_lazily
from satdoku.model import notebook
from satdoku.version import __version__ as __version__

# `list` is left out, so that a star import does not hide the built-in.
__all__ = [
    "ArrayResult",
    "BackendError",
    "Candidates",
    "Comparison",
    "CountResult",
    "Deduplication",
    "Diagnosis",
    "Explanation",
    "Grid",
    "InputError",
    "LimitError",
    "Proof",
    "Puzzle",
    "Result",
    "SatdokuError",
    "Status",
    "Step",
    "UnreadError",
    "Unreadable",
    "UsageError",
    "Verification",
    "candidates",
    "check",
    "check_array",
    "check_many",
    "compare",
    "convert",
    "count",
    "decode",
    "dedupe",
    "diagnose",
    "encode",
    "explain",
    "generate",
    "iter_candidates",
    "prove",
    "read",
    "render",
    "report",
    "serve",
    "solve",
    "solve_many",
    "verify",
]

if TYPE_CHECKING:
    from satdoku.api.candidates import candidates, iter_candidates
    from satdoku.api.check_array import ArrayResult, check_array
    from satdoku.api.compare import compare
    from satdoku.api.convert import convert
    from satdoku.api.decode import decode
    from satdoku.api.dedupe import Deduplication, dedupe
    from satdoku.api.diagnose import diagnose
    from satdoku.api.encode import encode
    from satdoku.api.explain import explain
    from satdoku.api.generate import generate
    from satdoku.api.list import list as list
    from satdoku.api.prove import prove, verify
    from satdoku.api.read import read
    from satdoku.api.render import render
    from satdoku.api.report import report
    from satdoku.api.solve import check, check_many, count, solve, solve_many
    from satdoku.compare.comparison import Comparison
    from satdoku.errors import (
        BackendError,
        InputError,
        LimitError,
        SatdokuError,
        UnreadError,
        UsageError,
    )
    from satdoku.model.certificate import Proof, Verification
    from satdoku.model.diagnosis import Diagnosis
    from satdoku.model.explanation import Explanation, Step
    from satdoku.model.grid import Grid
    from satdoku.model.puzzle import Puzzle, Unreadable
    from satdoku.model.result import CountResult, Result, Status
    from satdoku.model.true_candidates import Candidates
    from satdoku.web.serve import serve
else:
    export_lazily(
        __name__,
        {
            "satdoku.api.candidates": "candidates iter_candidates",
            "satdoku.api.check_array": "check_array ArrayResult",
            "satdoku.api.compare": "compare",
            "satdoku.api.convert": "convert",
            "satdoku.api.decode": "decode",
            "satdoku.api.dedupe": "dedupe Deduplication",
            "satdoku.api.diagnose": "diagnose",
            "satdoku.api.encode": "encode",
            "satdoku.api.explain": "explain",
            "satdoku.api.generate": "generate",
            "satdoku.api.list": "list",
            "satdoku.api.prove": "prove verify",
            "satdoku.api.read": "read",
            "satdoku.api.render": "render",
            "satdoku.api.report": "report",
            "satdoku.api.solve": "solve check check_many solve_many count",
            "satdoku.compare.comparison": "Comparison",
            "satdoku.errors": "SatdokuError InputError UsageError BackendError LimitError "
            "UnreadError",
            "satdoku.model.certificate": "Proof Verification",
            "satdoku.model.diagnosis": "Diagnosis",
            "satdoku.model.explanation": "Explanation Step",
            "satdoku.model.grid": "Grid",
            "satdoku.model.puzzle": "Puzzle Unreadable",
            "satdoku.model.result": "Result CountResult Status",
            "satdoku.model.true_candidates": "Candidates",
            "satdoku.web.serve": "serve",
        },
    )


def _draw(subject: object) -> str:
    from satdoku.api.render import render

    return render(subject)


notebook.draw = _draw
