"""What an outside encoder or backend is written against. See docs/plugins.md."""

from satdoku.plugins.formula import Cnf, Formula, Kind, Size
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
)
from satdoku.plugins.registry import find_backend, find_encoder

__all__ = [
    "Abilities",
    "Answer",
    "Backend",
    "Cnf",
    "Encoder",
    "Encoding",
    "Formula",
    "Kind",
    "Sat",
    "Size",
    "Solver",
    "Statistics",
    "Unknown",
    "Unsat",
    "find_backend",
    "find_encoder",
]
