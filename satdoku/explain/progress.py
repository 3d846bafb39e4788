"""Going on from a solver's position, once it is known to be right."""

from collections.abc import Callable
from dataclasses import replace

from satdoku.diagnose.progress import NO_VERDICT, reviewed
from satdoku.diagnose.trials import Trials
from satdoku.errors import Exit, LimitError
from satdoku.model.explanation import Explanation
from satdoku.model.progress import Progress, Standing
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status


def from_progress(
    clues: Puzzle, progress: Progress, explain: Callable[[Puzzle], Explanation], deadline: float
) -> Explanation:
    trials, position = Trials(deadline, cross_check="auto"), progress.position(clues)
    try:
        verdict = trials.count(clues, 1)
        review = reviewed(verdict, progress, trials)
    except LimitError as limit:
        conclusion = f"Your digits could not be checked: {limit}."
        unknown = Explanation(Status.UNKNOWN, clues, clues.source, clues.id, trouble=Exit.LIMIT)
        return replace(unknown, progress=NO_VERDICT, position=position, conclusion=conclusion)
    if review.verdict is not Standing.RIGHT:
        advice = " `diagnose` looks for the misprint." if verdict.status is Status.NONE else ""
        solution = verdict.solution if verdict.status is Status.UNIQUE else None
        return Explanation.extending(
            replace(verdict, solution=solution, other_solution=None),
            progress=review,
            position=position,
            conclusion=f"{review}{advice}",
            finished=review.verdict is Standing.SOLVED,
        )
    explanation = replace(explain(position), puzzle=clues, progress=review)
    if explanation.status is not Status.UNIQUE or verdict.status is Status.UNIQUE:
        return explanation
    # The solver's digits chose among the solutions.
    conclusion = "The grid is filled, but the clues have other solutions too."
    return replace(explanation, status=Status.MULTIPLE, conclusion=conclusion)
