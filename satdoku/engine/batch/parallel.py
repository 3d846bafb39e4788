"""Deciding chunks on an executor, with the findings in input order and none lost."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future

from satdoku.engine.batch.runners import decide_all
from satdoku.engine.chunks import FULL_CAPACITY, Chunk, Parcel
from satdoku.engine.question import Finding, Outcome, Question
from satdoku.engine.workers.executors import outcome_of, submit
from satdoku.engine.workers.retry import Crashed
from satdoku.errors import Exit
from satdoku.model.result import Status

# In flight for each job. Many small chunks keep the cores busy behind a slow one.
_MOST_CHUNKS = 16
_MOST_ENTRIES = 2 * FULL_CAPACITY


def decide_in_parallel(
    parcels: Iterable[Parcel], question: Question, executor: Executor, jobs: int
) -> Iterator[tuple[Parcel, list[Finding]]]:
    window: deque[tuple[Parcel, Future[list[Finding]]]] = deque()

    def must_collect() -> bool:
        held = sum(len(parcel.entries) for parcel, _ in window)
        return len(window) >= _MOST_CHUNKS * jobs or held > _MOST_ENTRIES * jobs

    try:
        for parcel in parcels:
            window.append((parcel, submit(executor, decide_all, parcel.chunk, question)))
            while window and (parcel.is_last or window[0][1].done() or must_collect()):
                oldest, future = window[0]
                findings = _collect(future, oldest.chunk, question, executor)
                window.popleft()
                yield oldest, findings
    finally:
        for _, future in window:
            future.cancel()


def _collect(
    future: Future[list[Finding]],
    chunk: Chunk,
    question: Question,
    executor: Executor,
    crashes: int = 0,
) -> list[Finding]:
    """A lost chunk is tried again, then halved until the puzzle to blame stands alone."""
    try:
        return outcome_of(future)
    except Crashed as crash:
        count = len(chunk.givens)
        if crashes and count <= 1:
            lost = Outcome(Status.ERROR, None, None, message=str(crash), trouble=Exit.FAILURE)
            return [(lost, ())] * count
    parts = [chunk.part(0, count // 2), chunk.part(count // 2, count)] if crashes else [chunk]
    futures = [submit(executor, decide_all, part, question) for part in parts]
    return [
        finding
        for part, retry in zip(parts, futures, strict=True)
        for finding in _collect(retry, part, question, executor, crashes + 1)
    ]
