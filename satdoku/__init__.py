"""Sudoku through SAT and CP-SAT solvers, with checked verdicts."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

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

# Loaded on first use, because the command line and every worker import this package.
_EXPORTS = {
    "satdoku.api.arrays": ("check_array", "ArrayResult"),
    "satdoku.api.candidates": ("candidates", "iter_candidates"),
    "satdoku.api.comparing": ("compare",),
    "satdoku.api.deduplicating": ("dedupe", "Deduplication"),
    "satdoku.api.diagnosing": ("diagnose",),
    "satdoku.api.explaining": ("explain",),
    "satdoku.api.decoding": ("decode",),
    "satdoku.api.exporting": ("encode",),
    "satdoku.api.generating": ("generate",),
    "satdoku.api.listing": ("list",),
    "satdoku.api.proving": ("prove", "verify"),
    "satdoku.api.converting": ("convert",),
    "satdoku.api.reading": ("read",),
    "satdoku.api.rendering": ("render",),
    "satdoku.api.reporting": ("report",),
    "satdoku.api.solving": ("solve", "check", "check_many", "solve_many", "count"),
    "satdoku.errors": (
        "SatdokuError",
        "InputError",
        "UsageError",
        "BackendError",
        "LimitError",
        "UnreadError",
    ),
    "satdoku.lab.compare.comparison": ("Comparison",),
    "satdoku.model.certificate": ("Proof", "Verification"),
    "satdoku.model.diagnosis": ("Diagnosis",),
    "satdoku.model.explanation": ("Explanation", "Step"),
    "satdoku.model.grid": ("Grid",),
    "satdoku.model.puzzle": ("Puzzle", "Unreadable"),
    "satdoku.model.result": ("Result", "CountResult", "Status"),
    "satdoku.model.true_candidates": ("Candidates",),
    "satdoku.web.serving": ("serve",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from satdoku.api.arrays import ArrayResult, check_array
    from satdoku.api.candidates import candidates, iter_candidates
    from satdoku.api.comparing import compare
    from satdoku.api.converting import convert
    from satdoku.api.decoding import decode
    from satdoku.api.deduplicating import Deduplication, dedupe
    from satdoku.api.diagnosing import diagnose
    from satdoku.api.explaining import explain
    from satdoku.api.exporting import encode
    from satdoku.api.generating import generate
    from satdoku.api.listing import list as list
    from satdoku.api.proving import prove, verify
    from satdoku.api.reading import read
    from satdoku.api.rendering import render
    from satdoku.api.reporting import report
    from satdoku.api.solving import check, check_many, count, solve, solve_many
    from satdoku.errors import (
        BackendError,
        InputError,
        LimitError,
        SatdokuError,
        UnreadError,
        UsageError,
    )
    from satdoku.lab.compare.comparison import Comparison
    from satdoku.model.certificate import Proof, Verification
    from satdoku.model.diagnosis import Diagnosis
    from satdoku.model.explanation import Explanation, Step
    from satdoku.model.grid import Grid
    from satdoku.model.puzzle import Puzzle, Unreadable
    from satdoku.model.result import CountResult, Result, Status
    from satdoku.model.true_candidates import Candidates
    from satdoku.web.serving import serve
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'satdoku' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return [*_HOMES, "__version__"]
