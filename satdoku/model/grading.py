"""The result of `check --strict`."""

from dataclasses import dataclass
from typing import Any

from satdoku.errors import Exit
from satdoku.model.result import Result, Status, as_record

# The grades of a solution that came with its puzzle.
RIGHT, WRONG = "right", "wrong"


@dataclass(frozen=True, slots=True)
class GradedResult(Result):
    """`answer` says whether the solution that came with the puzzle is one. None if none came."""

    answer: str | None = None

    @property
    def exit_status(self) -> Exit:
        is_wrong = self.status is Status.NONE or self.answer == WRONG
        return max(self.trouble, Exit.NEGATIVE if is_wrong else Exit.DONE)

    def record(self) -> dict[str, Any]:
        return Result.record(self) | as_record(self, "answer")

    def verdict_key(self) -> object:
        return self._shared_verdict(), self.answer
