"""What a worker is asked to search, and what it sends back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from satdoku.contracts import Ending
from satdoku.contracts.registry import Pair
from satdoku.errors import LimitError, SatdokuError
from satdoku.model.puzzle import Puzzle


class Origin(NamedTuple):
    """What searched. A bulk solver has no encoding, and the backend of `decode` is not known."""

    encoding: str | None
    backend: str | None

    @classmethod
    def of(cls, pair: Pair) -> "Origin":
        return cls(pair.encoder.name, pair.backend.name)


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

    origin: Origin
    solutions: list[bytes] = field(default_factory=list)
    ending: Ending = Ending.OPEN
    error: SatdokuError | None = None

    def __reduce__(self) -> tuple[object, ...]:
        # Each class in a pickle is looked up by name, which costs a twentieth of an easy puzzle.
        return _attempt, (*self.origin, self.solutions, int(self.ending), self.error)

    def fail(self, error: SatdokuError) -> None:
        self.ending = Ending.LIMIT if isinstance(error, LimitError) else Ending.FAILED
        self.error = error


def _attempt(encoding: str, backend: str, grids: list[bytes], ending: int, error: Any) -> Attempt:
    return Attempt(Origin(encoding, backend), grids, _ENDINGS[ending], error)


_ENDINGS = list(Ending)
# A worker's job. It is given tasks, a limit, and whether to send each solution at once.
Searcher = Callable[[Sequence[Task], int | None, bool], Iterator[Attempt]]
# Is given the new solutions of the first task that has not been answered yet.
Watch = Callable[[Origin, list[bytes]], None]
