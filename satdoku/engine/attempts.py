"""Handing puzzles to a worker, and living through its timeouts and crashes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from satdoku.engine.checks import fault_in
from satdoku.engine.jobs import Job, TimedOut, wait
from satdoku.engine.tasks import Progress, Task, work_through
from satdoku.engine.worker import Crashed
from satdoku.errors import BackendError, SatdokuError

# Finished attempts are held this long, so that they are checked and written together.
_GATHER_SECONDS = 0.05
# Most puzzles are done before a second process could start.
_HEAD_START_SECONDS = 0.3
# A wrong encoding may have endless "solutions", so a long count is sampled as it runs.
_SAMPLE_EVERY = 64


@dataclass(slots=True)
class Attempt:
    """What a backend said about a puzzle. Nothing in it has been checked."""

    task: Task
    solutions: list[bytes] = field(default_factory=list)
    # None while it runs; then as in Progress.
    ending: bool | SatdokuError | None = None

    def follow(self, job: Job[Progress]) -> bool:
        """Take in the job's messages, up to this attempt's end. False if the job is lost."""
        while job.items:
            solutions, self.ending = job.items.popleft()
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


def _start(tasks: Sequence[Task], limit: int | None, seconds: float) -> Job[Progress]:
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
        with _start(tasks[position:], limit, allowed) as job:
            attempt, due, allowed = Attempt(tasks[position]), inf, seconds
            while True:
                job_is_sound = attempt.follow(job)
                if attempt.ending is None:
                    if monotonic() >= due:
                        yield gathered
                        gathered, due = [], inf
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
                    _let_finish(job)
                    break
                attempt = Attempt(tasks[position])
                job.deadline = monotonic() + seconds
                due = min(due, monotonic() + _GATHER_SECONDS)
        if gathered:
            yield gathered


def _let_finish(job: Job[Progress]) -> None:
    """A worker that signs off can be used again."""
    until = monotonic() + 0.1
    while not job.finished and monotonic() < until:
        wait([job], until)


def race(rivals: Sequence[Task], limit: int | None, seconds: float) -> Attempt:
    """One puzzle, several ways at once. The first full answer wins; answers are never mixed."""
    started = monotonic()
    with ExitStack() as stack:
        running = [(Attempt(rivals[0]), stack.enter_context(_start(rivals[:1], limit, seconds)))]
        waiting, ended = list(rivals[1:]), []
        while running:
            attempt, job = running[0]
            start_at = started + _HEAD_START_SECONDS if waiting else inf
            wait([job for _, job in running], min(job.deadline, start_at))
            for attempt, job in list(running):
                job_is_sound = attempt.follow(job)
                if isinstance(attempt.ending, bool):
                    if job_is_sound:
                        _let_finish(job)
                    return attempt
                if attempt.ending is not None:
                    running.remove((attempt, job))
                    ended.append(attempt)
            left = started + seconds - monotonic()
            crashed = not running and isinstance(ended[0].ending, Crashed)
            if left > 0 and (crashed or (running and monotonic() >= start_at)):
                for task in waiting:
                    job = stack.enter_context(_start([task], limit, left))
                    running.append((Attempt(task), job))
                waiting = []
            elif left <= 0:
                waiting = []
    return max(ended, key=lambda attempt: len(attempt.solutions))
