"""The result of `candidates`."""

from dataclasses import dataclass, field
from typing import Any

from satdoku.model.result import Result, as_record


@dataclass(frozen=True, slots=True)
class Candidates(Result):
    """For every cell, the values that it has in some checked solution."""

    candidates: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    # No solution has any other.
    complete: bool = False

    def record(self) -> dict[str, Any]:
        return Result.record(self) | as_record(self, "candidates", "complete")
