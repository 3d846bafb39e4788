"""What a worker does with a list of puzzles."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from satdoku.engine.queries import Session
from satdoku.engine.registry import Pair
from satdoku.engine.worker_main import as_own_error
from satdoku.errors import BackendError, SatdokuError
from satdoku.model.puzzle import Puzzle


class Task(NamedTuple):
    puzzle: Puzzle
    pair: Pair
    # Tasks with the same number share one loaded solver. None asks for a new one.
    shared_solver: int | None = None


# Solutions not sent before, and then: None while the search goes on, True if no more exist,
# False if enough were found, or what went wrong.
Progress = tuple[list[bytes], bool | SatdokuError | None]


def work_through(tasks: Sequence[Task], limit: int | None, eager: bool) -> Iterator[Progress]:
    """`eager` sends each solution at once, so that a timeout cannot lose it."""
    sessions: dict[tuple[Pair, int | None], Session] = {}
    try:
        for puzzle, pair, shared in tasks:
            if (pair, shared) not in sessions:
                encoder, backend = pair.encoder.load(), pair.backend.load()
                sessions[pair, shared] = Session(encoder, backend, reuse=shared is not None)
            try:
                yield from _search(sessions[pair, shared], puzzle, limit, eager)
            except Exception as error:
                sessions.pop((pair, shared)).close()
                yield [], as_own_error(error)
    finally:
        for session in sessions.values():
            session.close()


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
                    yield unsent, None
                    unsent = []
        except SatdokuError:
            yield unsent, None
            raise
    yield unsent, len(seen) != limit
