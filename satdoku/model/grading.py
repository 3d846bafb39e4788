"""The result of `check --strict`."""

from dataclasses import dataclass
from typing import Any

from satdoku.errors import Exit
from satdoku.model.result import Result, Status, as_record

# The grades of a solution that came with its puzzle.
RIGHT, WRONG = "right", "wrong"


@dataclass(frozen=True, slots=True)
class GradedResult(Result):
    """`answer` says whether the solution that came with the puzzle is one.

    It is None if none came, or if the puzzle has no verdict. `cells_right` is the share of the
    blank cells that it fills rightly.
    """

    answer: str | None = None
    cells_right: float | None = None

    @property
    def obstacle(self) -> str | None:
        """Why no answer was graded, where the column that holds them has to be named."""
        return self.puzzle.claim.obstacle if self.puzzle and self.puzzle.claim else None

    @property
    def exit_status(self) -> Exit:
        is_wrong = self.status is Status.NONE or self.answer == WRONG
        earned = Exit.BAD_INPUT if self.obstacle else Exit.NEGATIVE if is_wrong else Exit.DONE
        return max(self.trouble, earned)

    def record(self) -> dict[str, Any]:
        return Result.record(self) | as_record(self, "answer", "cells_right")
