"""explain."""

from collections.abc import Iterable
from time import monotonic
from typing import Unpack

from satdoku.api.read import ReadKeywords, puzzle_of, read_options, takes_keywords
from satdoku.arguments import seconds_allowed
from satdoku.engine import screen
from satdoku.explain.deduction import deduce
from satdoku.explain.solver_steps import SolverSteps
from satdoku.explain.techniques import select
from satdoku.model.explanation import SOLVER, Explanation
from satdoku.model.result import Result


@takes_keywords
def explain(
    puzzle: object,
    *,
    techniques: str | Iterable[str] | None = None,
    cell: str | None = None,
    hint: bool = False,
    working: bool = False,
    timeout: float | None = None,
    **reading: Unpack[ReadKeywords],
) -> Explanation:
    """Deduce step by step, without guessing.

    `cell` stops once that cell is filled, and `hint` once any is. `working` spells out every
    naked single. Where no technique applies a solver takes the step, unless `techniques` leaves
    out "solver".
    """
    read = puzzle_of(puzzle, read_options(reading))
    seconds = seconds_allowed(timeout)
    chosen, may_use_solver = select(techniques)
    deadline = monotonic() + seconds
    if isinstance(screened := screen(read, seconds), Result):
        return Explanation.extending(screened)
    read, seconds = screened, deadline - monotonic()
    if may_use_solver:
        chosen = chosen | {SOLVER: SolverSteps(read, deadline)}
    return deduce(
        read,
        chosen,
        focus=None if cell is None else read.geometry.parse(cell),
        hint=hint,
        show_working=working,
        seconds=seconds,
    )
