"""The running totals of a batch: its summary and its exit status."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from satdoku.errors import Exit
from satdoku.model.result import PROPAGATION, Result, Status


@dataclass
class Tally:
    statuses: dict[str, int] = field(default_factory=dict)
    unreadable: int = 0
    cross_checked: int = 0
    warned: int = 0
    trouble: int = Exit.DONE

    @property
    def total(self) -> int:
        return sum(self.statuses.values())

    def add(self, results: Sequence[Result]) -> None:
        kinds = Counter(
            [(r.status, r.checked, r.trouble, r.puzzle is None, bool(r.warnings)) for r in results]
        )
        for (status, checked, trouble, unreadable, warned), count in kinds.items():
            self.statuses[status] = self.statuses.get(status, 0) + count
            self.cross_checked += count * (PROPAGATION in checked)
            self.unreadable += count * unreadable
            self.warned += count * warned
            self.trouble = max(self.trouble, trouble)

    def exit_status(self, failing: Sequence[Status]) -> int:
        failed = any(status in self.statuses for status in failing)
        return max(self.trouble, Exit.NEGATIVE if failed else Exit.DONE)

    def summary(self, seconds: float) -> str:
        counts = [f"{self.statuses[each]:,} {each}" for each in Status if each in self.statuses]
        return (
            f"{self.total:,} puzzles in {seconds:.1f} s: {', '.join(counts)}; "
            f"{self.cross_checked:,} cross-checked"
            + (f"; {self.warned:,} with warnings" if self.warned else "")
        )
