"""Formulas, and what an encoder, a backend and a bulk solver must provide."""

from typing import TYPE_CHECKING

from satdoku.lazy import export_lazily

if TYPE_CHECKING:
    from satdoku.contracts.bulk import Batch as Batch
    from satdoku.contracts.bulk import BulkSolver as BulkSolver
    from satdoku.contracts.bulk import Ending as Ending
    from satdoku.contracts.bulk import Found as Found
    from satdoku.contracts.clause_encoder import ClauseEncoder as ClauseEncoder
    from satdoku.contracts.clause_encoder import Variables as Variables
    from satdoku.contracts.dimacs import read_answer as read_answer
    from satdoku.contracts.dimacs import write_dimacs as write_dimacs
    from satdoku.contracts.formula import AllDifferent as AllDifferent
    from satdoku.contracts.formula import AnyOf as AnyOf
    from satdoku.contracts.formula import AtMostOne as AtMostOne
    from satdoku.contracts.formula import Clause as Clause
    from satdoku.contracts.formula import Cnf as Cnf
    from satdoku.contracts.formula import CpConstraint as CpConstraint
    from satdoku.contracts.formula import CpModel as CpModel
    from satdoku.contracts.formula import ExactlyOne as ExactlyOne
    from satdoku.contracts.formula import Formula as Formula
    from satdoku.contracts.formula import Inverse as Inverse
    from satdoku.contracts.formula import Kind as Kind
    from satdoku.contracts.formula import Size as Size
    from satdoku.contracts.formula import Table as Table
    from satdoku.contracts.formula import Tally as Tally
    from satdoku.contracts.formula import Total as Total
    from satdoku.contracts.formula import Walk as Walk
    from satdoku.contracts.legend import LEGEND as LEGEND
    from satdoku.contracts.legend import Legend as Legend
    from satdoku.contracts.protocols import Abilities as Abilities
    from satdoku.contracts.protocols import Answer as Answer
    from satdoku.contracts.protocols import Backend as Backend
    from satdoku.contracts.protocols import Encoder as Encoder
    from satdoku.contracts.protocols import Encoding as Encoding
    from satdoku.contracts.protocols import Sat as Sat
    from satdoku.contracts.protocols import Solver as Solver
    from satdoku.contracts.protocols import Statistics as Statistics
    from satdoku.contracts.protocols import Unknown as Unknown
    from satdoku.contracts.protocols import Unsat as Unsat
    from satdoku.contracts.protocols import decode_cells as decode_cells
    from satdoku.contracts.registry import find_backend as find_backend
    from satdoku.contracts.registry import find_encoder as find_encoder
    from satdoku.errors import BackendError as BackendError
    from satdoku.errors import InputError as InputError
    from satdoku.errors import UsageError as UsageError
    from satdoku.model.geometry import Box as Box
    from satdoku.model.geometry import Geometry as Geometry
    from satdoku.model.geometry import digits_of as digits_of
    from satdoku.model.puzzle import Puzzle as Puzzle
    from satdoku.rules.base import Rule as Rule

export_lazily(__name__)
