"""A worker's job: the solutions of each task, from the pipeline or from a reused solver."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from satdoku.contracts import Encoder, Ending
from satdoku.contracts.registry import Pair, Plugin
from satdoku.engine import pipeline
from satdoku.engine.reuse import ReusedSolver, can_reuse
from satdoku.engine.tasks import Solutions, Task
from satdoku.errors import LimitError, SatdokuError, as_own_error
from satdoku.model.puzzle import Puzzle

FIRST_TRY_CONFLICTS = 3000


class Progress(NamedTuple):
    # Those that were not sent before.
    solutions: list[bytes]
    ending: Ending = Ending.OPEN
    error: SatdokuError | None = None
    at_first_try: bool = False


def warm_up(encoder: Plugin[Encoder]) -> None:
    """Import what a search will need."""
    encoder.load()


def search(tasks: Sequence[Task], limit: int | None, eager: bool) -> Iterator[Progress]:
    """`eager` sends each solution at once, so that a timeout cannot lose it."""
    reused: dict[tuple[Pair, int], ReusedSolver] = {}

    def solutions(puzzle: Puzzle, pair: Pair, shared: int | None) -> Solutions:
        if shared is None or not can_reuse(pair, puzzle):
            yield from pipeline.solutions(puzzle, pair)
            return
        if (pair, shared) not in reused:
            reused[pair, shared] = stack.enter_context(closing(ReusedSolver(pair, puzzle)))
        try:
            yield from reused[pair, shared].solutions(puzzle)
        except Exception:
            reused[pair, shared].close()
            raise

    with ExitStack() as stack:
        for puzzle, pair, shared, first_try in tasks:
            if first_try is not None:
                quick = pipeline.solutions(puzzle, first_try, FIRST_TRY_CONFLICTS)
                (progress,) = _progress(quick, limit, eager=False)
                if not isinstance(progress.error, LimitError):
                    yield progress._replace(at_first_try=True)
                    continue
            yield from _progress(solutions(puzzle, pair, shared), limit, eager)


def _progress(solutions: Solutions, limit: int | None, eager: bool) -> Iterator[Progress]:
    unsent: list[bytes] = []
    count = 0
    try:
        for count, solution in enumerate(solutions, 1):
            unsent.append(solution)
            if count == limit:
                break
            if eager:
                yield Progress(unsent)
                unsent = []
    except Exception as error:
        yield Progress(unsent, error=as_own_error(error))
    else:
        yield Progress(unsent, Ending.ENOUGH if count == limit else Ending.EXHAUSTED)
    finally:
        solutions.close()
