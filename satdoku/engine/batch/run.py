"""A whole run: puzzles in, results out, in order and in bounded memory."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from time import monotonic
from typing import Any

from satdoku.engine.chunks import Entry, Parcel, parcels
from satdoku.engine.pipeline import decide
from satdoku.engine.question import Finding, Question
from satdoku.errors import Exit, UsageError
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.result import CountResult, Result, Status
from satdoku.model.trusted import trusted_constructor

# Starting the other cores costs about this much, so shorter runs stay on one.
_ALONE_SECONDS = 0.3
_plain_result = trusted_constructor(Result)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
    build = _count_result if counting else _result
    source = parcels(entries, question.uses_presolve, first)
    with closing(_decided(source, question, jobs, executor)) as decided:
        for parcel, bunches in decided:
            waiting = parcel.entries
            position = 0
            for findings in bunches:
                results: list[Result] = []
                for finding in findings:
                    while isinstance(entry := waiting[position], Unreadable):
                        results.append(_unreadable(entry, counting))
                        position += 1
                    results.append(build(entry, finding, question))
                    position += 1
                while position < len(waiting) and isinstance(bad := waiting[position], Unreadable):
                    results.append(_unreadable(bad, counting))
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
            team = cores if number == 0 and parcel.is_last and alone else 1
            yield parcel, decide(parcel.chunk, replace(question, cores=team))
        else:
            return
    from satdoku.engine.batch.parallel import spread
    from satdoku.engine.workers.executors import LocalPool, standard_executor

    with LocalPool(cores) as pool:
        chosen, width = (pool, cores) if executor is None else standard_executor(executor)
        for parcel, findings in spread(source, question, chosen, jobs or width):
            yield parcel, [findings]


def _unreadable(entry: Unreadable, counting: bool) -> Result:
    return (CountResult if counting else Result).unreadable(entry)


def _result(
    puzzle: Puzzle,
    finding: Finding,
    question: Question,
    kind: Callable[..., Result] = _plain_result,
    *more: Any,
) -> Result:
    (status, encoding, backend, _, _, checked, message, trouble), solutions = finding
    warnings, error = puzzle.reading.warnings, None
    if message is not None:
        if status is not Status.ERROR:
            warnings += (message,)
        else:
            error = message if puzzle.source is None else f"{puzzle.source}: {message}"
    return kind(
        status,
        puzzle,
        puzzle.source,
        puzzle.id,
        Grid(solutions[0]) if solutions else None,
        Grid(solutions[1]) if len(solutions) > 1 else None,
        encoding,
        backend,
        checked,
        error,
        warnings,
        trouble,
        *more,
    )


def _count_result(puzzle: Puzzle, finding: Finding, question: Question) -> Result:
    """The search looks one past the user's limit, to learn whether the count is exact."""
    outcome, solutions = finding
    count = None
    if outcome.trouble in (Exit.DONE, Exit.LIMIT):
        count = outcome.found if question.limit is None else min(outcome.found, question.limit - 1)
    listed = tuple(map(Grid, solutions[:count])) if question.keep_all else None
    return _result(puzzle, finding, question, CountResult, count, outcome.exhausted, listed)
