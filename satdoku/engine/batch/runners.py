"""Giving the pipeline its runner: one worker, or several cores for a lone puzzle.

Workers are imported late, because a puzzle that the presolve settles needs no process.
"""

from collections.abc import Iterable, Iterator, Sequence

from satdoku.engine.chunks import Chunk
from satdoku.engine.cross_check import reference_search
from satdoku.engine.defaults import is_worth_sharing
from satdoku.engine.pipeline import decide
from satdoku.engine.question import Question
from satdoku.engine.tasks import Attempt, Runner, Task, Watch
from satdoku.engine.verdicts import Findings
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import Search


def decide_on_cores(
    chunk: Chunk, question: Question, watch: Watch | None = None
) -> Iterator[Findings]:
    def runner(tasks: Sequence[Task], limit: int | None, seconds: float) -> Iterator[list[Attempt]]:
        from satdoku.engine.attempts import attempt_each
        from satdoku.engine.cubes import search_cubes

        if question.cores > 1 and question.is_open_verdict:
            return iter([[search_cubes(tasks[0], limit, seconds, question.cores)]])
        return attempt_each(tasks, limit, seconds, watch)

    if question.cores > 1 and question.uses_presolve and not is_worth_sharing(chunk.puzzle(0)):
        return _overlapping(chunk, question, runner)
    return decide(chunk, question, runner)


def _overlapping(chunk: Chunk, question: Question, runner: Runner) -> Iterator[Findings]:
    """A large puzzle's worker starts during the presolve, and its cross-check during the search."""
    from concurrent.futures import Future, ThreadPoolExecutor

    from satdoku.engine.batch.search import warm_up
    from satdoku.engine.pairing import choose_pair
    from satdoku.workers.jobs import Job
    from satdoku.workers.main import once
    from satdoku.workers.process import acquire, release

    puzzle = chunk.puzzle(0)
    early: list[Future[Search]] = []

    def run_warm(
        tasks: Sequence[Task], limit: int | None, seconds: float
    ) -> Iterable[list[Attempt]]:
        starting.let_finish(min(seconds, 1))
        if limit == 2 and question.cross_checks(chunk.first, 1):
            early.append(thread.submit(reference_search, puzzle, limit))
        return runner(tasks, limit, seconds)

    def reference(puzzle: Puzzle, limit: int) -> Search:
        return early[0].result() if early else reference_search(puzzle, limit)

    # The process starts while its plugins are looked up.
    release(acquire())
    encoder, backend = choose_pair(puzzle, None, None)
    with (
        Job(once, warm_up, encoder, backends=[backend]) as starting,
        ThreadPoolExecutor(1) as thread,
    ):
        yield from decide(chunk, question, run_warm, reference)


def decide_all(chunk: Chunk, question: Question) -> Findings:
    """For another process, which is sent no more solutions than it will show."""
    kept = None if question.keep_all else 2
    return Findings.joined(decide_on_cores(chunk, question)).keeping(kept)
