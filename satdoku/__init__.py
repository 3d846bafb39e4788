"""Sudoku through SAT and CP-SAT solvers, with checked verdicts."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, because the command line and every worker import this package.
_EXPORTS = {
    "satdoku.errors": ("SatdokuError", "InputError", "UsageError", "BackendError"),
    "satdoku.model.grid": ("Grid",),
    "satdoku.model.puzzle": ("Puzzle",),
    "satdoku.model.result": ("Result", "CountResult", "Status"),
    "satdoku.api.solving": ("solve", "check", "check_many", "solve_many", "count"),
    "satdoku.api.listing": ("list",),
    "satdoku.api.reading": ("read", "convert"),
    "satdoku.api.explaining": ("explain",),
    "satdoku.api.diagnosing": ("diagnose",),
    "satdoku.api.proving": ("prove", "verify"),
    "satdoku.api.rendering": ("render",),
    "satdoku.api.exporting": ("encode", "decode"),
    "satdoku.api.comparing": ("compare",),
    "satdoku.api.generating": ("generate",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'satdoku' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
