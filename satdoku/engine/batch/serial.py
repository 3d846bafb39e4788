"""Handing puzzles to a worker, and living through its timeouts and crashes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from time import monotonic, sleep
from typing import Any

from satdoku.engine.checks import fault_in
from satdoku.engine.tasks import Progress, Task, work_through
from satdoku.engine.workers.jobs import Job, TimedOut, wait
from satdoku.engine.workers.process import Crashed
from satdoku.errors import BackendError, SatdokuError
from satdoku.plugins.registry import Pair

# Finished attempts are held this long, so that they are checked and written together.
_GATHER_SECONDS = 0.05
# Waking for every answer would cost a tenth of a quick solver's time.
_NAP_SECONDS = 0.004
_FEW_TASKS = 20
# A wrong encoding may have endless "solutions", so a long count is sampled as it runs.
_SAMPLE_EVERY = 64


@dataclass(slots=True)
class Attempt:
    """What a backend said about a puzzle. Nothing in it has been checked."""

    task: Task
    solutions: list[bytes] = field(default_factory=list)
    # None while it runs; then as in Progress.
    ending: bool | SatdokuError | None = None
    at_first_try: bool = False

    @property
    def pair(self) -> Pair:
        return (self.at_first_try and self.task.first_try) or self.task.pair

    def follow(self, job: Job[Progress]) -> bool:
        """Take in the job's messages, up to this attempt's end. False if the job is lost."""
        while job.items:
            solutions, self.ending, self.at_first_try = job.items.popleft()
            self.solutions += solutions
            if self.ending is not None:
                return True
            if self.solutions and len(self.solutions) % _SAMPLE_EVERY == 0:  # noqa: SIM102
                if fault_in(self.task.puzzle, self.solutions[-1]):
                    self.ending = False
                    return False
        if job.finished:
            self.ending = job.error or BackendError("the worker stopped early")
        elif monotonic() >= job.deadline:
            self.ending = TimedOut()
        return self.ending is None


def start(tasks: Sequence[Task], limit: int | None, seconds: float) -> Job[Progress]:
    eager = seconds < inf or limit is None or limit > 2
    backends = list({task.pair.backend for task in tasks})
    return Job(work_through, tasks, limit, eager, seconds=seconds, backends=backends)


def attempt_each(
    tasks: Sequence[Task], limit: int | None, seconds: float
) -> Iterator[list[Attempt]]:
    """Look for `limit` solutions of each puzzle, in order, with `seconds` for each.

    A puzzle whose worker dies gets one more try, since the cause may have lain elsewhere.
    """
    position, crashed_at, allowed = 0, None, seconds
    while position < len(tasks):
        gathered: list[Attempt] = []
        with start(tasks[position:], limit, allowed) as job:
            attempt, due, allowed = Attempt(tasks[position]), inf, seconds
            while True:
                job_is_sound = attempt.follow(job)
                if attempt.ending is None:
                    if monotonic() >= due:
                        yield gathered
                        gathered, due = [], inf
                    if len(tasks) - position > _FEW_TASKS:
                        sleep(_NAP_SECONDS)
                    wait([job], min(job.deadline, due))
                    continue
                if isinstance(attempt.ending, Crashed) and crashed_at != position:
                    crashed_at = position
                    allowed = max(min(job.deadline - monotonic(), seconds), 0.001)
                    break
                gathered.append(attempt)
                position += 1
                if not job_is_sound:
                    break
                if position == len(tasks):
                    let_finish(job)
                    break
                attempt = Attempt(tasks[position])
                job.deadline = monotonic() + seconds
                due = min(due, monotonic() + _GATHER_SECONDS)
        if gathered:
            yield gathered


def let_finish(job: Job[Any]) -> None:
    """A worker that signs off can be used again."""
    until = monotonic() + 0.1
    while not job.finished and monotonic() < until:
        wait([job], until)
