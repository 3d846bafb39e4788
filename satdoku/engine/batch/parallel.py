"""Deciding chunks on an executor, with the findings in input order and none lost."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future

import numpy as np

from satdoku.engine.batch.runners import decide_all
from satdoku.engine.chunks import FULL_CAPACITY, Chunk, Parcel
from satdoku.engine.question import Outcome, Question
from satdoku.engine.verdicts import Findings, Group
from satdoku.errors import Exit
from satdoku.model.result import Status
from satdoku.workers.executors import outcome_of, submit
from satdoku.workers.retry import Crashed

# In flight for each job. Many small chunks keep the cores busy behind a slow one.
_MOST_CHUNKS = 16
_MOST_ENTRIES = 2 * FULL_CAPACITY


def decide_in_parallel(
    parcels: Iterable[Parcel], question: Question, executor: Executor, jobs: int
) -> Iterator[tuple[Parcel, Findings]]:
    window: deque[tuple[Parcel, Future[Findings]]] = deque()

    def must_collect() -> bool:
        held = sum(max(len(parcel.entries), parcel.chunk.size) for parcel, _ in window)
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
    future: Future[Findings],
    chunk: Chunk,
    question: Question,
    executor: Executor,
    crashes: int = 0,
) -> Findings:
    """A lost chunk is tried again, then halved until the puzzle to blame stands alone."""
    try:
        return outcome_of(future)
    except Crashed as crash:
        count = chunk.size
        if crashes and count <= 1:
            lost = Outcome(Status.ERROR, None, None, message=str(crash), trouble=Exit.FAILURE)
            return Findings([Group(lost, np.arange(1), np.zeros((1, 0, 1), np.uint8))] * count)
    parts = [chunk.part(0, count // 2), chunk.part(count // 2, count)] if crashes else [chunk]
    futures = [submit(executor, decide_all, part, question) for part in parts]
    return Findings.joined(
        _collect(retry, part, question, executor, crashes + 1)
        for part, retry in zip(parts, futures, strict=True)
    )
