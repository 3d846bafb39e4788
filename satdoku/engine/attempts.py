"""Handing puzzles to a worker, and living through its timeouts and crashes."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from time import monotonic
from typing import Any

from satdoku.contracts import Ending
from satdoku.engine.checks import fault_in
from satdoku.engine.defaults import choose_pair
from satdoku.engine.tasks import Attempt, Origin, Searcher, Task, Watch
from satdoku.errors import BackendError, Crashed, TimedOut
from satdoku.model.puzzle import Puzzle
from satdoku.workers.jobs import Job, wait
from satdoku.workers.main import load_plugin, once
from satdoku.workers.process import acquire, release

# A lone puzzle has one core for this long, once its worker is up, before the others join in.
ALONE_SECONDS = 0.1
# Finished attempts are held this long, so that they are checked and written together.
_GATHER_SECONDS = 0.2
# Waking for every answer would cost a tenth of a quick solver's time.
_NAP_SECONDS = 0.01
_FEW_TASKS = 40
# A wrong encoding may have endless "solutions", so a long count is sampled as it runs.
_SAMPLE_EVERY = 64


def warm_up(puzzle: Puzzle) -> Job[Any]:
    """Have a worker import what the search of a large puzzle will need, during its presolve."""
    # The process starts while its plugins are looked up.
    release(acquire())
    encoder, backend = choose_pair(puzzle, None, None)
    return Job(once, load_plugin, encoder, backends=[backend])


def start(
    search: Searcher, tasks: Sequence[Task], limit: int | None, seconds: float
) -> Job[Attempt]:
    eager = seconds < inf or limit is None or limit > 2
    backends = list({task.pair.backend for task in tasks})
    return Job(search, tasks, limit, eager, seconds=seconds, backends=backends)


def follow(attempt: Attempt, task: Task, job: Job[Attempt]) -> bool:
    """Take in the job's messages, up to this attempt's end. False if the job is lost."""
    while job.items:
        part = job.items.popleft()
        attempt.origin, attempt.ending, attempt.error = part.origin, part.ending, part.error
        attempt.solutions += part.solutions
        if attempt.ending is not Ending.OPEN:
            return True
        is_sampled = len(attempt.solutions) % _SAMPLE_EVERY == 0
        if is_sampled and fault_in(task.puzzle, attempt.solutions[-1]):
            attempt.ending = Ending.ENOUGH
            return False
    if job.finished:
        attempt.fail(job.error or BackendError("the worker stopped early"))
    elif monotonic() >= job.deadline:
        attempt.fail(TimedOut())
    return attempt.ending is Ending.OPEN


def attempt_each(
    search: Searcher,
    tasks: Sequence[Task],
    limit: int | None,
    seconds: float,
    watch: Watch | None = None,
    take_over: Callable[[Job[Attempt], Attempt], Attempt] | None = None,
) -> Iterator[list[Attempt]]:
    """Look for `limit` solutions of each puzzle, in order, with `seconds` for each.

    A lone puzzle that is not done at once goes to `take_over`, with its job still running.
    """
    position, retried, allowed = 0, None, seconds
    while position < len(tasks):
        gathered: list[Attempt] = []
        with start(search, tasks[position:], limit, allowed) as job:
            attempt, due, allowed, watched = (
                Attempt(Origin.of(tasks[position].pair)),
                inf,
                seconds,
                0,
            )
            while True:
                job_is_sound = follow(attempt, tasks[position], job)
                handover = job.ready + ALONE_SECONDS if take_over else inf
                if attempt.ending is Ending.OPEN and take_over and monotonic() >= handover:
                    attempt, job_is_sound, retried = take_over(job, attempt), False, position
                if attempt.ending is Ending.OPEN:
                    if monotonic() >= due:
                        yield gathered
                        gathered, due = [], inf
                    if watch and not gathered and len(attempt.solutions) > watched:
                        watch(attempt.origin, attempt.solutions[watched:])
                        watched = len(attempt.solutions)
                    has_many = watched or len(tasks) - position > _FEW_TASKS
                    job.worker.nap = _NAP_SECONDS if has_many else 0
                    wait([job], min(job.deadline, due, handover))
                    continue
                # A worker can die of a cause that lies elsewhere.
                if isinstance(attempt.error, Crashed) and retried != position:
                    retried, allowed = (
                        position,
                        max(min(job.deadline - monotonic(), seconds), 0.001),
                    )
                    break
                gathered.append(attempt)
                position += 1
                if not job_is_sound:
                    break
                if position == len(tasks):
                    job.let_finish()
                    break
                attempt, watched = Attempt(Origin.of(tasks[position].pair)), 0
                job.deadline = monotonic() + seconds
                due = min(due, monotonic() + _GATHER_SECONDS)
        if gathered:
            yield gathered
