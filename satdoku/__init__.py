"""Sudoku through SAT and CP-SAT solvers, with checked verdicts."""

from typing import TYPE_CHECKING

from satdoku.lazy import export_lazily
from satdoku.model import notebook
from satdoku.version import __version__ as __version__

if TYPE_CHECKING:
    from satdoku.api.candidates import candidates as candidates
    from satdoku.api.candidates import iter_candidates as iter_candidates
    from satdoku.api.check_array import ArrayResult as ArrayResult
    from satdoku.api.check_array import check_array as check_array
    from satdoku.api.compare import compare as compare
    from satdoku.api.convert import convert as convert
    from satdoku.api.decode import decode as decode
    from satdoku.api.dedupe import Deduplication as Deduplication
    from satdoku.api.dedupe import dedupe as dedupe
    from satdoku.api.diagnose import diagnose as diagnose
    from satdoku.api.encode import encode as encode
    from satdoku.api.explain import explain as explain
    from satdoku.api.explain import explain_many as explain_many
    from satdoku.api.generate import generate as generate
    from satdoku.api.list import list as list
    from satdoku.api.minimize import minimize as minimize
    from satdoku.api.minimize import minimize_many as minimize_many
    from satdoku.api.prove import Proof as Proof
    from satdoku.api.prove import Verification as Verification
    from satdoku.api.prove import prove as prove
    from satdoku.api.prove import verify as verify
    from satdoku.api.read import read as read
    from satdoku.api.render import render as render
    from satdoku.api.report import report as report
    from satdoku.api.solve import check as check
    from satdoku.api.solve import check_many as check_many
    from satdoku.api.solve import count as count
    from satdoku.api.solve import solve as solve
    from satdoku.api.solve import solve_many as solve_many
    from satdoku.compare.comparison import Comparison as Comparison
    from satdoku.errors import BackendError as BackendError
    from satdoku.errors import InputError as InputError
    from satdoku.errors import LimitError as LimitError
    from satdoku.errors import SatdokuError as SatdokuError
    from satdoku.errors import UnreadError as UnreadError
    from satdoku.errors import UsageError as UsageError
    from satdoku.model.diagnosis import Candidates as Candidates
    from satdoku.model.diagnosis import Diagnosis as Diagnosis
    from satdoku.model.explanation import Explanation as Explanation
    from satdoku.model.explanation import Step as Step
    from satdoku.model.grid import Grid as Grid
    from satdoku.model.progress import Review as Review
    from satdoku.model.puzzle import Puzzle as Puzzle
    from satdoku.model.puzzle import Unreadable as Unreadable
    from satdoku.model.result import CountResult as CountResult
    from satdoku.model.result import Result as Result
    from satdoku.model.result import Status as Status
    from satdoku.web.serve import serve as serve

export_lazily(__name__)


def _draw(subject: object) -> str:
    from satdoku.api.render import render

    return render(subject)


notebook.draw = _draw
