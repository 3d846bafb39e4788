"""A whole run: puzzles in, results out, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from satdoku.contracts import Ending, Found
from satdoku.engine.chunks import Chunk, Entry, chunks
from satdoku.engine.first_run import FirstRun
from satdoku.engine.pipeline import decide, judge
from satdoku.engine.question import Question
from satdoku.engine.tasks import Origin, Watch
from satdoku.engine.verdicts import Verdicts
from satdoku.errors import BackendError, Crashed, InputError
from satdoku.model.arrays import PuzzleArray
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.result import CountResult, Result
from satdoku.system.machine import available_cores
from satdoku.workers.pool import pool_map

R = TypeVar("R", bound=Result)
OnSolutions = Callable[[Puzzle, Origin, list[bytes]], None]

# A chunk weighs one more in the pool's window for so many puzzles.
_PUZZLES_A_WEIGHT = 1024


def run(
    entries: Iterable[Entry | None],
    question: Question,
    *,
    jobs: int | None = 1,
    executor: Any = None,
    first: int = 0,
    on_solutions: OnSolutions | None = None,
) -> Generator[Sequence[Result], None, None]:
    """Results in bunches, as they become known: Verdicts for a PuzzleArray, and else a list.

    `jobs=None` uses every core if that pays. `first` puzzles have been answered before.
    `on_solutions` is given the next puzzle's solutions, unchecked, while this process seeks more.
    """
    waiting: deque[Entry] = deque()
    first_run = FirstRun()

    def cut() -> Iterator[Chunk | None]:
        for chunk, own in chunks(entries, question, first):
            waiting.extend(own)
            chunk = first_run.routed(chunk) if executor is None else chunk
            yield from [chunk, None] if chunk.is_last else [chunk]

    def watch(origin: Origin, grids: list[bytes]) -> None:
        if on_solutions is not None and isinstance(puzzle := waiting[0], Puzzle):
            on_solutions(puzzle, origin, grids)

    source, kind = cut(), CountResult if question.counting else Result
    head = next(source, None)
    alone: list[Iterable[Verdicts]] = []
    if head is not None and executor is None and head.is_last and head.size == 1:
        cores = jobs or available_cores()
        alone, head = [decide(head, question, cores, on_solutions and watch)], None
    source = chain([head], source)
    rest = _decided(source, question, jobs, executor, on_solutions and watch, first_run)
    with closing(rest):
        for parts in chain(alone, rest):
            for verdicts in chain([Verdicts([])], parts):
                yield from _results(waiting, verdicts, kind)
    if first_run.release_compiler:
        first_run.release_compiler()


def _decided(
    source: Iterable[Chunk | None],
    question: Question,
    jobs: int | None,
    executor: Any,
    watch: Watch | None = None,
    first_run: FirstRun | None = None,
) -> Generator[Iterable[Verdicts], None, None]:
    """Each chunk's verdicts. A lost chunk is halved, until the puzzle to blame stands alone."""

    def needs_pool(chunk: Chunk, is_due: bool) -> bool:
        # A puzzle with a chunk to itself is slow, and the last chunk has nothing to run beside.
        is_worth_it = (is_due or chunk.size == 1) and not chunk.is_last
        # The compiler needs a core too.
        return is_worth_it and not (first_run and first_run.is_working_on)

    outcomes = pool_map(
        partial(_decide_remotely, question),
        source,
        jobs,
        executor,
        here=lambda chunk: decide(chunk, question, watch=watch),
        weight=lambda chunk: max(chunk.size // _PUZZLES_A_WEIGHT, 1),
        needs_pool=needs_pool,
    )
    with closing(outcomes):
        for chunk, outcome in outcomes:
            try:
                yield outcome()
            except Crashed as crash:
                if (size := chunk.size) > 1:
                    halves = chunk.part(0, size // 2), chunk.part(size // 2, size)
                    yield from _decided(halves, question, jobs or available_cores(), executor)
                elif size:
                    batch = chunk.batch([0])
                    lost = Found.of(batch.geometry, (Ending.FAILED, (), crash))
                    yield [judge(batch, lost, Origin(None, None), question)]
                else:
                    yield []


def _decide_remotely(question: Question, chunk: Chunk) -> Iterable[Verdicts]:
    """Another process is sent no more solutions than it will show."""
    return [part.keeping(None if question.keep_all else 2) for part in decide(chunk, question)]


def _results(
    waiting: deque[Entry], verdicts: Verdicts, kind: type[Result]
) -> Iterator[Sequence[Result]]:
    """Takes from `waiting` the entries that the verdicts answer, and unreadable ones among them."""
    start, count = 0, len(verdicts)
    while waiting and (start < count or isinstance(waiting[0], Unreadable)):
        if isinstance(array := waiting[0], PuzzleArray):
            stop = min(start + len(array), count)
            waiting[0] = array.part(stop - start, len(array))
            if not waiting[0]:
                waiting.popleft()
            yield verdicts.part(start, stop).on_array(array.part(0, stop - start))
        else:
            singles: list[Puzzle | Unreadable] = []
            puzzles: list[Puzzle] = []
            while waiting and not isinstance(entry := waiting[0], PuzzleArray):
                if isinstance(entry, Puzzle):
                    if start + len(puzzles) == count:
                        break
                    puzzles.append(entry)
                singles.append(entry)
                waiting.popleft()
            stop = start + len(puzzles)
            own = iter(verdicts.part(start, stop).results(puzzles))
            yield [next(own) if isinstance(e, Puzzle) else kind.unreadable(e) for e in singles]
        start = stop


def run_each(
    kind: type[R],
    work: Callable[[Puzzle], R],
    entries: Iterable[Puzzle | Unreadable | None],
    jobs: int | None,
    executor: Any = None,
) -> Generator[R, None, None]:
    """A run in which each puzzle is worked on by itself, since it takes several questions."""
    with closing(pool_map(partial(_result_of, kind, work), entries, jobs, executor)) as outcomes:
        for entry, outcome in outcomes:
            try:
                yield outcome()
            except (InputError, BackendError) as error:
                yield kind.failed(entry, error)


def _result_of(kind: type[R], work: Callable[[Puzzle], R], entry: Puzzle | Unreadable) -> R:
    return kind.unreadable(entry) if isinstance(entry, Unreadable) else work(entry)
