"""The running totals of a batch: its summary and its exit status."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from satdoku.errors import Exit
from satdoku.model.arrays import ResultArray
from satdoku.model.grading import RIGHT, WRONG
from satdoku.model.result import PROPAGATION, Result, Status


@dataclass
class Tally:
    statuses: dict[str, int] = field(default_factory=dict)
    unreadable: int = 0
    cross_checked: int = 0
    warned: int = 0
    trouble: int = Exit.DONE
    # The input's own solutions, if they are graded.
    right: int = 0
    wrong: int = 0

    @property
    def total(self) -> int:
        return sum(self.statuses.values())

    def add(self, results: Sequence[Result]) -> None:
        if isinstance(results, ResultArray):
            kinds = [(_kind(group.like), len(group.positions)) for group in results.groups]
        else:
            kinds = list(Counter(map(_kind, results)).items())
        for (status, checked, trouble, unreadable, warned, answer), count in kinds:
            self.statuses[status] = self.statuses.get(status, 0) + count
            self.cross_checked += count * (PROPAGATION in checked)
            self.unreadable += count * unreadable
            self.warned += count * warned
            self.right += count * (answer == RIGHT)
            self.wrong += count * (answer == WRONG)
            self.trouble = max(self.trouble, trouble)

    def exit_status(self, failing: Sequence[Status]) -> int:
        failed = self.wrong or any(status in self.statuses for status in failing)
        return max(self.trouble, Exit.NEGATIVE if failed else Exit.DONE)

    def summary(self, seconds: float) -> str:
        counts = [f"{self.statuses[each]:,} {each}" for each in Status if each in self.statuses]
        return (
            f"{self.total:,} puzzles in {seconds:.1f} s: {', '.join(counts)}; "
            f"{self.cross_checked:,} cross-checked"
            + (f"; {self.warned:,} with warnings" if self.warned else "")
        )

    def grades(self) -> str:
        graded = self.right + self.wrong
        if not graded:
            return "no answers to grade: the input gives no solutions"
        # Rounded down, so that one wrong answer in a million is not 100%.
        share = 1000 * self.right // graded / 10
        missing = f"; {self.total - graded:,} without an answer" if graded < self.total else ""
        return f"{self.right:,} of {graded:,} answers right ({share:.1f}%){missing}"


def _kind(result: Result) -> tuple[Status, tuple[str, ...], Exit, bool, bool, str | None]:
    unreadable, answer = result.puzzle is None, getattr(result, "answer", None)
    return result.status, result.checked, result.trouble, unreadable, bool(result.warnings), answer
