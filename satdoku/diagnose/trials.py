"""Putting altered puzzles through the pipeline, against one clock."""

from dataclasses import dataclass, replace
from time import monotonic
from typing import cast

from satdoku.contracts.registry import BackendLike
from satdoku.engine.question import Question
from satdoku.engine.runs import run
from satdoku.errors import BackendError, Exit, LimitError, TimedOut
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Status


@dataclass(frozen=True)
class Trials:
    deadline: float
    backend: BackendLike | None = None
    cross_check: str = "none"

    def require_time(self) -> float:
        """The seconds that are left."""
        if (seconds := self.deadline - monotonic()) <= 0:
            raise TimedOut
        return seconds

    def count(self, puzzle: Puzzle, most: int, keep_all: bool = False) -> CountResult:
        """Exact if there are at most so many solutions. Raises if that was not found out."""
        seconds = self.require_time()
        question = Question(
            most + 1, keep_all, backend=self.backend, seconds=seconds, cross_check=self.cross_check
        )
        ((result,),) = run([puzzle], replace(question, counting=True))
        if result.trouble is Exit.LIMIT:
            raise LimitError(result.warnings[-1] if result.warnings else "a limit was reached")
        if result.status is Status.ERROR:
            raise BackendError(str(result.error))
        return cast(CountResult, result)

    def is_unique(self, puzzle: Puzzle) -> bool:
        return self.count(puzzle, 1).status is Status.UNIQUE
