"""A whole run: puzzles in, results out, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain
from time import monotonic
from typing import Any

from satdoku.engine.batch.runners import decide_on_cores
from satdoku.engine.chunks import Entry, Parcel, parcels
from satdoku.engine.question import Origin, Question
from satdoku.engine.results import Build, count_result, result_array, result_of
from satdoku.engine.tasks import Watch
from satdoku.engine.verdicts import Findings
from satdoku.model.arrays import PuzzleArray
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.result import CountResult, Result
from satdoku.system.machine import available_cores
from satdoku.workers.pool import ALONE_SECONDS

OnSolutions = Callable[[Puzzle, Origin, list[bytes]], None]


def run(
    entries: Iterable[Entry | None],
    question: Question,
    jobs: int | None = 1,
    executor: Any = None,
    counting: bool = False,
    first: int = 0,
    on_solutions: OnSolutions | None = None,
) -> Generator[Sequence[Result], None, None]:
    """Results in bunches, as they become known. `jobs=None` uses every core if that pays.

    `on_solutions` is given the next puzzle's solutions, unchecked, while this process seeks more.
    """
    kind = CountResult if counting else Result
    build = partial(count_result, question=question) if counting else result_of
    waiting: deque[Entry] = deque()

    def watch(origin: Origin, grids: list[bytes]) -> None:
        if on_solutions is not None and isinstance(puzzle := waiting[0], Puzzle):
            on_solutions(puzzle, origin, grids)

    source = parcels(entries, question, first)
    with closing(_decided(source, question, jobs, executor, on_solutions and watch)) as decided:
        for parcel, bunches in decided:
            waiting += parcel.entries
            for findings in chain([Findings([])], bunches):
                yield from _results(waiting, findings, build, kind.unreadable)


def _results(
    waiting: deque[Entry], findings: Findings, build: Build, refuse: Callable[[Unreadable], Result]
) -> Iterator[Sequence[Result]]:
    """Takes from `waiting` the entries that the findings answer, and unreadable ones among them."""
    start, count = 0, len(findings)
    while waiting and (start < count or isinstance(waiting[0], Unreadable)):
        if isinstance(puzzles := waiting[0], PuzzleArray):
            stop = min(start + len(puzzles), count)
            waiting[0] = puzzles.part(stop - start, len(puzzles))
            if not waiting[0]:
                waiting.popleft()
            yield result_array(puzzles.part(0, stop - start), findings.part(start, stop), build)
        else:
            stop, singles = start, []
            while waiting and not isinstance(entry := waiting[0], PuzzleArray):
                if isinstance(entry, Puzzle):
                    if stop == count:
                        break
                    stop += 1
                singles.append(entry)
                waiting.popleft()
            own = iter(findings.part(start, stop))
            yield [build(e, next(own)) if isinstance(e, Puzzle) else refuse(e) for e in singles]
        start = stop


def _decided(
    source: Iterator[Parcel],
    question: Question,
    jobs: int | None,
    executor: Any,
    watch: Watch | None,
) -> Generator[tuple[Parcel, Iterable[Findings]], None, None]:
    cores = jobs or available_cores()
    if executor is None:
        started = monotonic()
        for number, parcel in enumerate(source):
            alone = parcel.chunk.size == 1
            worth_it = jobs is not None or alone or monotonic() - started > ALONE_SECONDS
            if cores > 1 and worth_it and not parcel.is_last:
                source = chain([parcel], source)
                break
            together = cores if number == 0 and parcel.is_last and alone else 1
            yield parcel, decide_on_cores(parcel.chunk, replace(question, cores=together), watch)
        else:
            return
    from satdoku.engine.batch.parallel import decide_in_parallel
    from satdoku.workers.executors import LocalPool, standard_executor

    with LocalPool(cores) as pool:
        chosen, width = (pool, cores) if executor is None else standard_executor(executor)
        for parcel, findings in decide_in_parallel(source, question, chosen, jobs or width):
            yield parcel, [findings]
