"""A whole run: puzzles in, results out, in order and in bounded memory."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain
from time import monotonic
from typing import Any

from satdoku.engine.batch.runners import decide_on_cores
from satdoku.engine.chunks import Entry, Parcel, parcels
from satdoku.engine.question import Finding, Question
from satdoku.engine.results import count_result, result_of
from satdoku.errors import UsageError
from satdoku.model.puzzle import Unreadable
from satdoku.model.result import CountResult, Result
from satdoku.system.machine import available_cores

# Starting the other cores costs about this much, so shorter runs stay on one.
_ALONE_SECONDS = 0.3


def require_jobs(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise UsageError(f"jobs must be at least 1; got {jobs}")


def run(
    entries: Iterable[Entry],
    question: Question,
    jobs: int | None = 1,
    executor: Any = None,
    counting: bool = False,
    first: int = 0,
) -> Generator[list[Result], None, None]:
    """Results in bunches, as they become known. `jobs=None` uses every core if that pays."""
    kind = CountResult if counting else Result
    build = partial(count_result, question=question) if counting else result_of
    source = parcels(entries, question.uses_presolve, first)
    with closing(_decided(source, question, jobs, executor)) as decided:
        for parcel, bunches in decided:
            waiting = parcel.entries
            position = 0
            for findings in chain([[]], bunches):
                results: list[Result] = []
                for finding in findings:
                    while isinstance(entry := waiting[position], Unreadable):
                        results.append(kind.unreadable(entry))
                        position += 1
                    results.append(build(entry, finding))
                    position += 1
                while position < len(waiting) and isinstance(bad := waiting[position], Unreadable):
                    results.append(kind.unreadable(bad))
                    position += 1
                if results:
                    yield results


def _decided(
    source: Iterator[Parcel], question: Question, jobs: int | None, executor: Any
) -> Generator[tuple[Parcel, Iterable[list[Finding]]], None, None]:
    cores = jobs or available_cores()
    if executor is None:
        started = monotonic()
        for number, parcel in enumerate(source):
            alone = len(parcel.chunk.givens) == 1
            worth_it = jobs is not None or alone or monotonic() - started > _ALONE_SECONDS
            if cores > 1 and worth_it and not parcel.is_last:
                source = chain([parcel], source)
                break
            together = cores if number == 0 and parcel.is_last and alone else 1
            yield parcel, decide_on_cores(parcel.chunk, replace(question, cores=together))
        else:
            return
    from satdoku.engine.batch.parallel import decide_in_parallel
    from satdoku.engine.workers.executors import LocalPool, standard_executor

    with LocalPool(cores) as pool:
        chosen, width = (pool, cores) if executor is None else standard_executor(executor)
        for parcel, findings in decide_in_parallel(source, question, chosen, jobs or width):
            yield parcel, [findings]
