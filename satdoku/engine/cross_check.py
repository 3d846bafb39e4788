"""The second check: another solver works a puzzle out again."""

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


def disagreement(
    other: str, own: Search, solutions: Sequence[bytes], count: int, exhausted: bool
) -> BackendError | None:
    """`other` solver's `own` search, against the `count` that was reported.

    `solutions` must hold each reported solution that the other solver has found.
    """
    if exhausted and not set(own.solutions) <= set(solutions):
        return BackendError(
            f"the checks disagree: {other} found a solution beyond the {count} reported"
        )
    if own.finished and len(own.solutions) < count:
        return BackendError(
            f"the checks disagree: {other} found only {len(own.solutions)} of "
            f"the {count} solutions reported"
        )
    return None
