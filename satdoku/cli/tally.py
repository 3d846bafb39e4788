"""The running totals of a batch: its summary and its exit status."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from satdoku.engine import Verdicts
from satdoku.errors import Exit
from satdoku.model.grading import RIGHT, WRONG, GradedResult
from satdoku.model.result import PROPAGATION, Result, Status


@dataclass
class RunTotals:
    statuses: dict[str, int] = field(default_factory=dict)
    unreadable: int = 0
    cross_checked: int = 0
    warned: int = 0
    trouble: int = Exit.DONE
    # The input's own solutions, if they are graded.
    right: int = 0
    wrong: int = 0
    # The sum, over the wrong ones, of the share of blanks that each fills rightly.
    near_misses: float = 0.0
    # Why none can be graded.
    obstacle: str | None = None
    # Those of the `unknown` that are so because something was not read.
    withheld: int = 0

    @property
    def total(self) -> int:
        return sum(self.statuses.values())

    def add(self, results: Sequence[Result]) -> None:
        if not isinstance(results, Verdicts):
            for result in results:
                self._add(result, 1)
            return
        for group in results.groups:
            shares = results.shares_of(group)
            self._add(group.like, len(group.positions), None if shares is None else shares.sum())

    def _add(self, result: Result, count: int, shares: float | None = None) -> None:
        """So many results like this one. `shares` is the sum of their `cells_right`."""
        self.statuses[result.status] = self.statuses.get(result.status, 0) + count
        if result.trouble > self.trouble:
            self.trouble = result.trouble
        if PROPAGATION in result.checked:
            self.cross_checked += count
        if result.puzzle is None:
            self.unreadable += count
        if result.warnings:
            self.warned += count
        if result.withheld:
            self.withheld += count
        if isinstance(result, GradedResult):
            self.obstacle = self.obstacle or result.obstacle
            if result.answer == RIGHT:
                self.right += count
            elif result.answer == WRONG:
                self.wrong += count
                self.near_misses += float((result.cells_right or 0) if shares is None else shares)

    def exit_status(self, failing: Sequence[Status], strict: bool = False) -> int:
        failed = self.wrong or any(status in self.statuses for status in failing)
        if strict and (self.obstacle or not self.right + self.wrong):
            return max(self.trouble, Exit.BAD_INPUT)
        return max(self.trouble, Exit.NEGATIVE if failed else Exit.DONE)

    def summary(self, seconds: float) -> str:
        unread = {Status.UNKNOWN: f" ({self.withheld:,} not wholly read)"} if self.withheld else {}
        counts = [
            f"{self.statuses[each]:,} {each}{unread.get(each, '')}"
            for each in Status
            if each in self.statuses
        ]
        return (
            f"{self.total:,} puzzles in {seconds:.1f} s: {', '.join(counts)}; "
            f"{self.cross_checked:,} cross-checked"
            + (f"; {self.warned:,} with warnings" if self.warned else "")
        )

    def grades(self) -> str:
        """Each score is over all rows, so one that was not graded counts against it."""
        total, graded = self.total, self.right + self.wrong
        no_verdict = self.withheld + self.statuses.get(Status.ERROR, 0)
        if self.obstacle:
            return f"error: nothing was graded: {self.obstacle}"
        if not graded and no_verdict < total:
            return "error: no answers to grade; name their column or key with --answer-column"
        scores = (
            f"{self.right:,} of {total:,} answers right ({_percent(self.right, total)})",
            f"{_percent(self.right + self.near_misses, total)} of blank cells right",
        )
        rest = {"without an answer": total - graded - no_verdict, "without a verdict": no_verdict}
        return "; ".join([*scores, *(f"{count:,} {why}" for why, count in rest.items() if count)])


def _percent(part: float, whole: int) -> str:
    """Rounded down, so that one wrong answer in a million is not 100%."""
    return f"{round(1000 * part, 6) // max(whole, 1) / 10:.1f}%"
