"""explain."""

from collections.abc import Iterable
from time import monotonic

from satdoku.engine.diagnosis.solver_steps import SolverSteps
from satdoku.engine.question import seconds_allowed
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.model.explanation import SOLVER, Explanation
from satdoku.model.geometry import BoxLike
from satdoku.reference.deduction import deduce
from satdoku.reference.techniques import select


def explain(
    puzzle: object,
    *,
    techniques: str | Iterable[str] | None = None,
    cell: str | None = None,
    hint: bool = False,
    working: bool = False,
    timeout: float | None = None,
    box: BoxLike | None = None,
) -> Explanation:
    """Deduce step by step, without guessing.

    `cell` stops once that cell is filled, and `hint` once any is. `working` spells out every
    naked single. Where no technique applies a solver takes the step, unless `techniques` leaves
    out "solver".
    """
    read = to_puzzle(puzzle, ReadOptions(box=box))
    seconds = seconds_allowed(timeout)
    chosen, may_use_solver = select(techniques)
    if may_use_solver:
        chosen = chosen | {SOLVER: SolverSteps(read, monotonic() + seconds)}
    return deduce(
        read,
        chosen,
        focus=None if cell is None else read.geometry.parse(cell),
        hint=hint,
        show_working=working,
        seconds=seconds,
    )
