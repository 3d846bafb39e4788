"""What the pipeline asks of whatever runs its backends, and what it gets back."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from satdoku.contracts import Ending
from satdoku.contracts.registry import Pair
from satdoku.engine.question import Origin
from satdoku.errors import LimitError, SatdokuError
from satdoku.model.puzzle import Puzzle

Solutions = Generator[bytes, None, None]


class Task(NamedTuple):
    puzzle: Puzzle
    pair: Pair
    # Tasks with the same number share one loaded solver. None asks for a new one.
    shared_solver: int | None = None
    # Quicker to build and load than `pair`, which takes over if this one does not finish at once.
    first_try: Pair | None = None


@dataclass(slots=True)
class Attempt:
    """What a backend has said about a task so far. Nothing in it has been checked."""

    task: Task
    solutions: list[bytes] = field(default_factory=list)
    ending: Ending = Ending.OPEN
    error: SatdokuError | None = None
    at_first_try: bool = False

    @property
    def origin(self) -> Origin:
        pair = (self.at_first_try and self.task.first_try) or self.task.pair
        return Origin(pair.encoder.name, pair.backend.name)

    def fail(self, error: SatdokuError) -> None:
        self.ending = Ending.LIMIT if isinstance(error, LimitError) else Ending.FAILED
        self.error = error


# Looks for so many solutions of each task, with so many seconds for each. Answers are in order.
Runner = Callable[[Sequence[Task], int | None, float], Iterable[list[Attempt]]]
# Is given the new solutions of the first task that has not been answered yet.
Watch = Callable[[Origin, list[bytes]], None]
