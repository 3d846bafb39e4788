"""Several cores on one hard puzzle: a race with a rival solver, and cubes on the cores left.

docs/performance.md says which puzzles gain from which.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from time import monotonic
from typing import cast

from satdoku.contracts import Ending
from satdoku.engine.attempts import follow, start
from satdoku.engine.defaults import for_racing
from satdoku.engine.tasks import Attempt, Origin, Searcher, Task
from satdoku.errors import BackendError, Crashed, TimedOut
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget, OutOfBudget
from satdoku.workers.jobs import Job, wait
from satdoku.workers.main import once

# A puzzle is split this long after it is taken over.
SPLIT_SECONDS = 0.3
# Without a rival, the whole puzzle gives way to the cubes this long after it is taken over.
WHOLE_SECONDS = 1.4
_CUBES_A_CORE = 4
# For the look-ahead that chooses each split.
_BUDGET = 3_000_000
_TRIALS = 60


def take_over(
    search: Searcher, task: Task, limit: int | None, cores: int, job: Job[Attempt], begun: Attempt
) -> Attempt:
    """Finish the attempt that `job` has begun, with the other cores. It kills those that lose."""
    with ExitStack() as stack:
        shared = _SharedSearch(search, task, limit, cores, stack, job, begun)
        while shared.result.ending is Ending.OPEN:
            shared.step()
        return shared.result


class _SharedSearch:
    def __init__(
        self,
        search: Searcher,
        task: Task,
        limit: int | None,
        cores: int,
        stack: ExitStack,
        job: Job[Attempt],
        begun: Attempt,
    ) -> None:
        self.result = Attempt(begun.origin)
        self._search, self._whole, self._limit, self._cores = search, task, limit, cores
        self._stack, self._started, self._deadline = stack, monotonic(), job.due
        self._splitter: Job[list[Puzzle]] | None = None
        # The number of cubes that are not exhausted, once there are any.
        self._open_cubes: int | None = None
        rival = for_racing(task.puzzle, task.pair)
        self._waiting = deque([Task(task.puzzle, rival)] if rival else [])
        self._is_race = rival is not None
        self._running = {job: (task, begun)}
        self._retried: set[Puzzle] = set()
        self._found_in_cubes: set[bytes] = set()

    def step(self) -> None:
        """Start what can be started, and take in what has arrived."""
        if self._open_cubes == 0:
            # The cubes' word must cover what the whole had found.
            if self._found_in_cubes != set(self.result.solutions):
                return self._disagree("no cube holds the solution of the whole")
            self.result.ending = Ending.EXHAUSTED
            return None
        if not self._is_race or self._cores > 2:
            self._take_cubes()
        while self._waiting and len(self._running) < self._cores:
            if (seconds := self._deadline - monotonic()) <= 0:
                return self.result.fail(TimedOut())
            task = self._waiting.popleft()
            job = self._stack.enter_context(start(self._search, [task], self._limit, seconds))
            self._running[job] = task, Attempt(Origin.of(task.pair))
        soonest = min(job.deadline for job in self._running)
        wait(filter(None, [*self._running, self._splitter]), min(monotonic() + 0.05, soonest))
        for job, (task, attempt) in list(self._running.items()):
            if self.result.ending is Ending.OPEN:
                self._follow(job, task, attempt)
        return None

    def _disagree(self, how: str) -> None:
        self.result.fail(BackendError(f"the checks disagree: {how}"))

    def _on_the_whole(self) -> list[Job[Attempt]]:
        running = self._running.items()
        return [job for job, (task, _) in running if task.puzzle is self._whole.puzzle]

    def _take_cubes(self) -> None:
        elapsed = monotonic() - self._started
        if self._splitter is None and elapsed >= SPLIT_SECONDS:
            depth = (_CUBES_A_CORE * self._cores - 1).bit_length()
            self._splitter = self._stack.enter_context(Job(once, split, self._whole.puzzle, depth))
        if self._splitter and self._splitter.items:
            cubes = self._splitter.items.pop()
            self._splitter.let_finish()
            if len(cubes) > 1:
                self._open_cubes = len(cubes)
                self._waiting += [Task(cube, self._whole.pair) for cube in cubes]
        if self._open_cubes and self._waiting and not self._is_race and elapsed > WHOLE_SECONDS:
            for job in self._on_the_whole():
                del self._running[job]
                job.close()

    def _follow(self, job: Job[Attempt], task: Task, attempt: Attempt) -> None:
        follow(attempt, task, job)
        result, is_whole = self.result, task.puzzle is self._whole.puzzle
        solutions = list(dict.fromkeys(result.solutions + attempt.solutions))[: self._limit]
        if solutions != result.solutions or attempt.ending is Ending.EXHAUSTED:
            result.origin, result.solutions = attempt.origin, solutions
        if not is_whole:
            self._found_in_cubes.update(attempt.solutions)
        if attempt.ending is not Ending.OPEN:
            del self._running[job]
            job.let_finish(0 if attempt.error else 0.1)
        is_lost = attempt.error is not None and not isinstance(attempt.error, TimedOut)
        if len(solutions) == self._limit:
            result.ending = Ending.ENOUGH
        elif is_lost and is_whole and self._on_the_whole():
            # The other side of the race goes on alone.
            return
        elif isinstance(attempt.error, Crashed) and task.puzzle not in self._retried:
            self._retried.add(task.puzzle)
            self._waiting.appendleft(task)
        elif attempt.ending is not Ending.EXHAUSTED:
            result.ending, result.error = attempt.ending, attempt.error
            if is_lost:
                result.origin = attempt.origin
        elif not is_whole:
            self._open_cubes = cast(int, self._open_cubes) - 1
        elif len(solutions) > len(attempt.solutions):
            self._disagree("another search found a solution that this one lacks")
        else:
            result.ending = Ending.EXHAUSTED


def split(puzzle: Puzzle, depth: int) -> list[Puzzle]:
    """Up to 2**depth puzzles. Each solution of the whole is a solution of exactly one.

    Propagation only helps to choose where to split. The parts hold nothing but those choices.
    """
    board = Board(puzzle, Budget(_BUDGET))
    parts = [puzzle.domains()]
    with suppress(OutOfBudget):
        for _ in range(depth):
            parts = [half for part in parts for half in _halves(board, part)]
    return [replace(puzzle, candidates=tuple(part)) for part in parts]


def _halves(board: Board, part: list[int]) -> list[list[int]]:
    masks = part.copy()
    if not all(masks) or not board.propagate(masks, range(len(masks))):
        return [part]
    scored = [
        (_gain(board, masks, cell, bit) * _gain(board, masks, cell, ~bit), cell, bit)
        for cell, bit in islice(_choices(board, masks), _TRIALS)
    ]
    if not scored:
        return [part]
    _, cell, bit = max(scored)
    return [[*part[:cell], part[cell] & mask, *part[cell + 1 :]] for mask in (bit, ~bit)]


def _choices(board: Board, masks: list[int]) -> Iterator[tuple[int, int]]:
    """A cell and one digit's bit: first where either answer places a digit, then the tightest."""
    counts = sorted((mask.bit_count(), cell) for cell, mask in enumerate(masks) if mask & mask - 1)
    yield from ((cell, masks[cell] & -masks[cell]) for count, cell in counts if count == 2)
    for house in board.houses:
        for digit in digits_of(board.digits_with_two_places(masks, house)):
            bit = 1 << digit - 1
            yield next(cell for cell in house if masks[cell] & bit), bit
    yield from ((cell, masks[cell] & -masks[cell]) for count, cell in counts if count > 2)


def _gain(board: Board, masks: list[int], cell: int, allowed: int) -> float:
    """How much a choice narrows the grid, with most weight on cells that were nearly decided."""
    after = masks.copy()
    after[cell] &= allowed
    if not board.propagate(after, [cell]):
        # The solver would see this at once, so splitting here would share out nothing.
        return 0
    return sum(
        2.0 ** -max(new.bit_count(), 2) for old, new in zip(masks, after, strict=True) if old != new
    )
