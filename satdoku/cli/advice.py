"""Telling a long run, once, that the bulk search would have taken it."""

from collections.abc import Sequence

from satdoku.cli.standard_streams import tell
from satdoku.engine import Verdicts, defaults
from satdoku.model.arrays import BLANK_9X9
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Result

# In puzzles or solutions. Fewer take the other solvers only a moment.
_WORTH_TELLING = 5000


class Advice:
    def __init__(self) -> None:
        self._work, self._is_told = 0, False

    def add_results(self, results: Sequence[Result]) -> None:
        if self._work >= _WORTH_TELLING:
            # A compiler that works in the background may fail late.
            self._add(0)
        elif isinstance(results, Verdicts):
            self._add(len(results))
        else:
            self._add(sum(_work_of(each) for each in results if _is_taken(each.puzzle)))

    def add_solutions(self, puzzle: Puzzle, origin: object, grids: list[bytes]) -> None:
        """A count may never end, so it is told as it goes."""
        if self._work < _WORTH_TELLING and _is_taken(puzzle):
            self._add(len(grids))

    def _add(self, work: int) -> None:
        self._work += work
        is_due = self._work >= _WORTH_TELLING and not self._is_told
        if is_due and (obstacle := defaults.bulk_search_obstacle()):
            self._is_told = True
            tell(
                "note: the extra `fast` makes long runs like this over 10 times as quick "
                f'(pip install ".[fast]"), but {obstacle}'
            )


def _is_taken(puzzle: Puzzle | None) -> bool:
    if puzzle is None:
        return False
    return puzzle.size == 9 and puzzle.rules == BLANK_9X9.rules and puzzle.candidates is None


def _work_of(result: Result) -> int:
    return (result.count or 1) if isinstance(result, CountResult) else 1
