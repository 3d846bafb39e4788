"""explain."""

from collections.abc import Iterable, Iterator
from functools import partial
from time import monotonic
from typing import Any, Unpack

from satdoku.api.read import ReadKeywords, entries_of, puzzle_of, read_options, takes_keywords
from satdoku.arguments import require_jobs, seconds_allowed
from satdoku.engine import run_each, screen
from satdoku.explain.deduction import deduce
from satdoku.explain.progress import from_progress
from satdoku.explain.solver_steps import SolverSteps
from satdoku.explain.techniques import select
from satdoku.files import PathLike
from satdoku.formats.progress import clues_and_progress
from satdoku.model.explanation import SOLVER, Explanation
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result


@takes_keywords
def explain(
    puzzle: object,
    *,
    progress: object = None,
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

    It starts from `progress`, once that is found right: a grid, or a mapping such as
    `{"r1c2": 9, "r1c3": [1, 4]}` for a digit and pencil marks. By default that is the play of a
    saved game, which "none" leaves out.
    """
    clues, own = clues_and_progress(puzzle_of(puzzle, read_options(reading)), progress)
    seconds = seconds_allowed(timeout)
    chosen, may_use_solver = select(techniques)
    focus = None if cell is None else clues.geometry.parse(cell)
    deadline = monotonic() + seconds
    if isinstance(screened := screen(clues, seconds), Result):
        return Explanation.extending(screened)

    def from_position(position: Puzzle) -> Explanation:
        last_resort = {SOLVER: SolverSteps(position, deadline)} if may_use_solver else {}
        return deduce(
            position,
            chosen | last_resort,
            focus=focus,
            hint=hint,
            show_working=working,
            seconds=deadline - monotonic(),
        )

    if own is None:
        return from_position(screened)
    return from_progress(screened, own, from_position, deadline)


@takes_keywords
def explain_many(
    puzzles: Iterable[object] | PathLike,
    *,
    techniques: str | Iterable[str] | None = None,
    hint: bool = False,
    working: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Any = None,
    **reading: Unpack[ReadKeywords],
) -> Iterator[Explanation]:
    """`explain` as a stream, with the `puzzles`, `jobs` and `executor` of `check_many`."""
    names = techniques if isinstance(techniques, str | None) else tuple(techniques)
    work = partial(explain, techniques=names, hint=hint, working=working, timeout=timeout)
    entries = entries_of(puzzles, read_options(reading))
    return run_each(Explanation, work, entries, require_jobs(jobs), executor)
