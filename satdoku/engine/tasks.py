"""What a worker does with a list of puzzles."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from satdoku.engine.reuse import Session
from satdoku.engine.workers.main import as_own_error
from satdoku.errors import BackendError, LimitError, SatdokuError
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.registry import Pair


class Task(NamedTuple):
    puzzle: Puzzle
    pair: Pair
    # Tasks with the same number share one loaded solver. None asks for a new one.
    shared_solver: int | None = None
    # Quicker to build and load than `pair`, which takes over if this one does not finish at once.
    first_try: Pair | None = None


# Solutions not sent before, and then: None while the search goes on, True if no more exist,
# False if enough were found, or what went wrong. Last, whether it was the first try's work.
Progress = tuple[list[bytes], bool | SatdokuError | None, bool]

FIRST_TRY_CONFLICTS = 3000


def load(pair: Pair) -> None:
    pair.encoder.load()


def work_through(tasks: Sequence[Task], limit: int | None, eager: bool) -> Iterator[Progress]:
    """`eager` sends each solution at once, so that a timeout cannot lose it."""
    sessions: dict[tuple[Pair, int | None], Session] = {}
    try:
        for puzzle, pair, shared, first_try in tasks:
            if first_try is not None and (progress := _at_once(first_try, puzzle, limit)):
                yield progress
                continue
            if (pair, shared) not in sessions:
                encoder, backend = pair.encoder.load(), pair.backend.load()
                sessions[pair, shared] = Session(encoder, backend, reuse=shared is not None)
            try:
                yield from _search(sessions[pair, shared], puzzle, limit, eager)
            except Exception as error:
                sessions.pop((pair, shared)).close()
                yield [], as_own_error(error), False
    finally:
        for session in sessions.values():
            session.close()


def _at_once(pair: Pair, puzzle: Puzzle, limit: int | None) -> Progress | None:
    session = Session(pair.encoder.load(), pair.backend.load(), False, FIRST_TRY_CONFLICTS)
    try:
        ((solutions, ending, _),) = list(_search(session, puzzle, limit, eager=False))
    except LimitError:
        return None
    except Exception as error:
        return [], as_own_error(error), True
    return solutions, ending, True


def _search(session: Session, puzzle: Puzzle, limit: int | None, eager: bool) -> Iterator[Progress]:
    seen: set[bytes] = set()
    unsent: list[bytes] = []
    with closing(session.solutions(puzzle)) as solutions:
        try:
            for solution in solutions:
                if solution in seen:
                    raise BackendError("the backend returned a solution that had been ruled out")
                seen.add(solution)
                unsent.append(solution)
                if len(seen) == limit:
                    break
                if eager:
                    yield unsent, None, False
                    unsent = []
        except SatdokuError:
            yield unsent, None, False
            raise
    yield unsent, len(seen) != limit, False
