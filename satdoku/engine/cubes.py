"""Several cores on one hard puzzle. Cubes beat a race of solvers: see benchmarks/tuning.py."""

from collections import deque
from contextlib import ExitStack
from time import monotonic

from satdoku.contracts import Ending
from satdoku.engine.attempts import follow, start
from satdoku.engine.batch.cubes import split
from satdoku.engine.batch.search import Progress
from satdoku.engine.tasks import Attempt, Task
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle
from satdoku.workers.jobs import Job, TimedOut, wait
from satdoku.workers.main import once
from satdoku.workers.retry import Retries

# The whole puzzle is tried alone at first, and then beside the cubes, before it gives way.
ALONE_SECONDS = 0.4
WHOLE_SECONDS = 1.5
_CUBES_A_CORE = 4


def search_cubes(task: Task, limit: int | None, seconds: float, cores: int) -> Attempt:
    with ExitStack() as stack:
        search = _CubeSearch(task, limit, seconds, cores, stack)
        while search.result.ending is Ending.OPEN:
            search.step()
        return search.result


class _CubeSearch:
    def __init__(
        self, task: Task, limit: int | None, seconds: float, cores: int, stack: ExitStack
    ) -> None:
        self.result = Attempt(task)
        self._whole, self._limit, self._cores, self._stack = task, limit, cores, stack
        self._started = monotonic()
        self._deadline = self._started + seconds
        self._splitter: Job[list[Puzzle]] | None = None
        self._is_split = False
        self._waiting = deque([task])
        self._running: dict[Job[Progress], Attempt] = {}
        self._retries = Retries()
        self._found_in_cubes: set[bytes] = set()

    def step(self) -> None:
        """Start what can be started, and take in what has arrived."""
        self._split_when_due()
        while self._waiting and len(self._running) < self._cores:
            if (seconds := self._deadline - monotonic()) <= 0:
                return self.result.fail(TimedOut())
            task = self._waiting.popleft()
            job = self._stack.enter_context(start([task], self._limit, seconds))
            self._running[job] = Attempt(task)
        if not self._running:
            # Only the cubes' word is left, so it must cover what the whole had found.
            if self._found_in_cubes != set(self.result.solutions):
                return self._disagree("no cube holds the solution of the whole")
            self.result.ending = Ending.EXHAUSTED
            return None
        splitting = [] if self._splitter is None else [self._splitter]
        soonest = min(job.deadline for job in self._running)
        wait([*self._running, *splitting], min(monotonic() + 0.05, soonest))
        for job, attempt in list(self._running.items()):
            if self.result.ending is Ending.OPEN:
                self._follow(job, attempt)
        return None

    def _disagree(self, how: str) -> None:
        self.result.fail(BackendError(f"the checks disagree: {how}"))

    def _split_when_due(self) -> None:
        age = monotonic() - self._started
        if self._splitter is None and age > ALONE_SECONDS:
            depth = (_CUBES_A_CORE * self._cores - 1).bit_length()
            self._splitter = self._stack.enter_context(Job(once, split, self._whole.puzzle, depth))
        if self._splitter is not None and self._splitter.items:
            cubes = self._splitter.items.pop()
            self._splitter.let_finish()
            self._is_split = len(cubes) > 1
            self._waiting += [Task(cube, self._whole.pair) for cube in cubes if self._is_split]
        if self._is_split and self._waiting and age > WHOLE_SECONDS:
            for job, attempt in list(self._running.items()):
                if attempt.task is self._whole:
                    del self._running[job]
                    job.close()

    def _follow(self, job: Job[Progress], attempt: Attempt) -> None:
        follow(attempt, job)
        result, is_whole = self.result, attempt.task is self._whole
        result.at_first_try = attempt.at_first_try
        result.solutions = list(dict.fromkeys(result.solutions + attempt.solutions))[: self._limit]
        if not is_whole:
            self._found_in_cubes.update(attempt.solutions)
        if attempt.ending is not Ending.OPEN:
            del self._running[job]
            job.let_finish(0 if attempt.error else 0.1)
        if len(result.solutions) == self._limit:
            result.ending = Ending.ENOUGH
        elif self._retries.allow(attempt.task.puzzle.candidates, attempt.error):
            self._waiting.appendleft(attempt.task)
        elif attempt.ending is not Ending.EXHAUSTED:
            result.ending, result.error = attempt.ending, attempt.error
        elif is_whole and len(result.solutions) > len(attempt.solutions):
            self._disagree("a cube holds a solution that the whole lacks")
        elif is_whole:
            result.ending = Ending.EXHAUSTED
