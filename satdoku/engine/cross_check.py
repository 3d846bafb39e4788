"""The second check: the reference solver works a puzzle out again."""

from collections.abc import Callable, Sequence

from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import Search, search

# In the reference solver's units: about a third of a second.
REFERENCE_BUDGET = 1_500_000

# Finds at least so many solutions, if there are that many and its budget lasts.
Reference = Callable[[Puzzle, int], Search]


def reference_search(puzzle: Puzzle, limit: int) -> Search:
    return search(puzzle, limit, REFERENCE_BUDGET)


def reference_agrees(
    puzzle: Puzzle, solutions: Sequence[bytes], exhausted: bool, reference: Reference
) -> bool:
    """Work the puzzle out again. False if the budget runs out; BackendError on a disagreement."""
    own, finished = reference(puzzle, len(solutions) + exhausted)
    if exhausted and not set(own) <= set(solutions):
        raise BackendError(
            f"the checks disagree: the reference solver found a solution beyond "
            f"the {len(solutions)} reported"
        )
    if finished and len(own) < len(solutions):
        raise BackendError(
            f"the checks disagree: the reference solver found only {len(own)} of "
            f"the {len(solutions)} solutions reported"
        )
    return finished
