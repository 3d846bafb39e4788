"""Handing puzzles to a worker, and living through its timeouts and crashes."""

from collections.abc import Iterator, Sequence
from math import inf
from time import monotonic, sleep

from satdoku.contracts import Ending
from satdoku.engine.batch.search import Progress, search
from satdoku.engine.checks import fault_in
from satdoku.engine.tasks import Attempt, Task, Watch
from satdoku.errors import BackendError
from satdoku.workers.jobs import Job, TimedOut, wait
from satdoku.workers.retry import Retries

# Finished attempts are held this long, so that they are checked and written together.
_GATHER_SECONDS = 0.05
# Waking for every answer would cost a tenth of a quick solver's time.
_NAP_SECONDS = 0.004
_FEW_TASKS = 20
# A wrong encoding may have endless "solutions", so a long count is sampled as it runs.
_SAMPLE_EVERY = 64


def follow(attempt: Attempt, job: Job[Progress]) -> bool:
    """Take in the job's messages, up to this attempt's end. False if the job is lost."""
    while job.items:
        solutions, attempt.ending, error, attempt.at_first_try = job.items.popleft()
        attempt.solutions += solutions
        if error is not None:
            attempt.fail(error)
        if attempt.ending is not Ending.OPEN:
            return True
        is_sampled = len(attempt.solutions) % _SAMPLE_EVERY == 0
        if is_sampled and fault_in(attempt.task.puzzle, attempt.solutions[-1]):
            attempt.ending = Ending.ENOUGH
            return False
    if job.finished:
        attempt.fail(job.error or BackendError("the worker stopped early"))
    elif monotonic() >= job.deadline:
        attempt.fail(TimedOut())
    return attempt.ending is Ending.OPEN


def start(tasks: Sequence[Task], limit: int | None, seconds: float) -> Job[Progress]:
    eager = seconds < inf or limit is None or limit > 2
    backends = list({task.pair.backend for task in tasks})
    return Job(search, tasks, limit, eager, seconds=seconds, backends=backends)


def attempt_each(
    tasks: Sequence[Task], limit: int | None, seconds: float, watch: Watch | None = None
) -> Iterator[list[Attempt]]:
    """Look for `limit` solutions of each puzzle, in order, with `seconds` for each."""
    position, retries, allowed = 0, Retries(), seconds
    while position < len(tasks):
        gathered: list[Attempt] = []
        with start(tasks[position:], limit, allowed) as job:
            attempt, due, allowed, watched = Attempt(tasks[position]), inf, seconds, 0
            while True:
                job_is_sound = follow(attempt, job)
                if attempt.ending is Ending.OPEN:
                    if monotonic() >= due:
                        yield gathered
                        gathered, due = [], inf
                    if watch and not gathered and len(attempt.solutions) > watched:
                        watch(attempt.origin, attempt.solutions[watched:])
                        watched = len(attempt.solutions)
                    if watched or len(tasks) - position > _FEW_TASKS:
                        sleep(_NAP_SECONDS)
                    wait([job], min(job.deadline, due))
                    continue
                if retries.allow(position, attempt.error):
                    allowed = max(min(job.deadline - monotonic(), seconds), 0.001)
                    break
                gathered.append(attempt)
                position += 1
                if not job_is_sound:
                    break
                if position == len(tasks):
                    job.let_finish()
                    break
                attempt, watched = Attempt(tasks[position]), 0
                job.deadline = monotonic() + seconds
                due = min(due, monotonic() + _GATHER_SECONDS)
        if gathered:
            yield gathered
