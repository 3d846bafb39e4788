"""Several cores on one hard puzzle. Cubes beat a race of solvers: see benchmarks/tuning.py."""

from collections import deque
from contextlib import ExitStack
from time import monotonic
from typing import Any

from satdoku.engine.batch.cubes import split
from satdoku.engine.batch.serial import Attempt, let_finish, start
from satdoku.engine.tasks import Progress, Task
from satdoku.engine.workers.jobs import Job, TimedOut, wait
from satdoku.engine.workers.main import once
from satdoku.engine.workers.process import Crashed
from satdoku.errors import BackendError, SatdokuError
from satdoku.model.puzzle import Puzzle

# The whole puzzle is tried alone at first, and then beside the cubes, before it gives way.
ALONE_SECONDS = 0.4
WHOLE_SECONDS = 1.5
_CUBES_A_CORE = 4


def attempt_together(task: Task, limit: int | None, seconds: float, cores: int) -> Attempt:
    with ExitStack() as stack:
        team = _Team(task, limit, seconds, cores, stack)
        while (ending := team.step()) is None:
            pass
        return Attempt(task, list(team.found)[:limit], ending, team.at_first_try)


class _Team:
    def __init__(
        self, task: Task, limit: int | None, seconds: float, cores: int, stack: ExitStack
    ) -> None:
        self.found: dict[bytes, None] = {}
        self.at_first_try = False
        self._task, self._limit, self._cores, self._stack = task, limit, cores, stack
        self._started = monotonic()
        self._deadline = self._started + seconds
        self._splitter: Job[list[Puzzle]] | None = None
        self._is_split = False
        self._waiting = deque([task])
        self._running: dict[Job[Progress], Attempt] = {}
        self._crashed: list[Task] = []
        self._found_in_cubes: set[bytes] = set()

    def step(self) -> bool | SatdokuError | None:
        """Start what can be started and take in the news. Returns the ending, once there is one."""
        self._split_when_due()
        while self._waiting and len(self._running) < self._cores:
            if (seconds := self._deadline - monotonic()) <= 0:
                return TimedOut()
            task = self._waiting.popleft()
            self._running[self._stack.enter_context(start([task], self._limit, seconds))] = Attempt(
                task
            )
        if not self._running:
            # Only the cubes' word is left, so it must cover what the whole had found.
            if self._found_in_cubes != self.found.keys():
                return BackendError("the checks disagree: no cube holds the solution of the whole")
            return True
        helping = [] if self._splitter is None else [self._splitter]
        wait(
            [*self._running, *helping],
            min(monotonic() + 0.05, *(j.deadline for j in self._running)),
        )
        for job, attempt in list(self._running.items()):
            if (ending := self._follow(job, attempt)) is not None:
                return ending
        return None

    def _split_when_due(self) -> None:
        age = monotonic() - self._started
        if self._splitter is None and age > ALONE_SECONDS:
            depth = (_CUBES_A_CORE * self._cores - 1).bit_length()
            job = Job(once, split, self._task.puzzle, depth)
            self._splitter = self._stack.enter_context(job)
        if self._splitter is not None and self._splitter.items:
            cubes = self._splitter.items.pop()
            self._retire(self._splitter)
            self._is_split = len(cubes) > 1
            self._waiting += [Task(cube, self._task.pair) for cube in cubes if self._is_split]
        if self._is_split and self._waiting and age > WHOLE_SECONDS:
            for job, attempt in list(self._running.items()):
                if attempt.task is self._task:
                    del self._running[job]
                    job.close()

    @staticmethod
    def _retire(job: Job[Any]) -> None:
        let_finish(job)
        job.close()

    def _follow(self, job: Job[Progress], attempt: Attempt) -> bool | SatdokuError | None:
        attempt.follow(job)
        is_whole, ending = attempt.task is self._task, attempt.ending
        self.at_first_try = attempt.at_first_try
        self.found |= dict.fromkeys(attempt.solutions)
        if not is_whole:
            self._found_in_cubes.update(attempt.solutions)
        if isinstance(ending, bool):
            self._retire(job)
        if self._limit is not None and len(self.found) >= self._limit:
            return False
        if ending is None:
            return None
        del self._running[job]
        if isinstance(ending, Crashed) and attempt.task not in self._crashed:
            self._crashed.append(attempt.task)
            self._waiting.appendleft(attempt.task)
            return None
        if is_whole and ending is True and len(self.found) > len(attempt.solutions):
            return BackendError("the checks disagree: a cube holds a solution that the whole lacks")
        return None if ending is True and not is_whole else ending
