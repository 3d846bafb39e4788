"""What every encoder and backend is written against, our own included. See docs/plugins.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from satdoku.errors import BackendError, InputError, UsageError
from satdoku.model.geometry import Box, Geometry, digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.bulk import Batch, BulkSolver, Ending, Found
from satdoku.plugins.clause_encoder import ClauseEncoder, Variables
from satdoku.plugins.dimacs import read_answer, write_dimacs
from satdoku.plugins.formula import (
    AllDifferent,
    AnyOf,
    AtMostOne,
    Clause,
    Cnf,
    CpConstraint,
    CpModel,
    ExactlyOne,
    Formula,
    Inverse,
    Kind,
    Size,
    Table,
    Tally,
    Total,
    Walk,
)
from satdoku.plugins.protocols import (
    Abilities,
    Answer,
    Backend,
    Encoder,
    Encoding,
    Sat,
    Solver,
    Statistics,
    Unknown,
    Unsat,
    decode_cells,
)
from satdoku.plugins.registry import find_backend, find_encoder

__all__ = [
    "Abilities",
    "AllDifferent",
    "Answer",
    "AnyOf",
    "AtMostOne",
    "Backend",
    "BackendError",
    "Batch",
    "Box",
    "BulkSolver",
    "Clause",
    "ClauseEncoder",
    "Cnf",
    "CpConstraint",
    "CpModel",
    "Encoder",
    "Encoding",
    "Ending",
    "ExactlyOne",
    "Formula",
    "Found",
    "Geometry",
    "InputError",
    "Inverse",
    "Kind",
    "Puzzle",
    "Sat",
    "Size",
    "Solver",
    "Statistics",
    "Table",
    "Tally",
    "Total",
    "Unknown",
    "Unsat",
    "UsageError",
    "Variables",
    "Walk",
    "check_encoder",
    "decode_cells",
    "digits_of",
    "find_backend",
    "find_encoder",
    "read_answer",
    "write_dimacs",
]

if TYPE_CHECKING:
    from satdoku.lab.encoder_check import check_encoder
else:

    def __getattr__(name: str) -> object:
        # It runs solvers, which nothing in this package may import.
        if name != "check_encoder":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("satdoku.lab.encoder_check").check_encoder
