"""`count --list`: solutions are shown as they are found, and kept if the run is stopped."""

from dataclasses import replace
from functools import partial
from typing import cast

from satdoku.cli.options import Form
from satdoku.cli.output import Output
from satdoku.contracts import Ending
from satdoku.display.verdicts import label, listed_solutions
from satdoku.engine import Origin, Question, judge_one
from satdoku.errors import LimitError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Result


class Listing:
    """Follows the puzzle that is being counted. A record has to wait for all of its solutions."""

    def __init__(self, question: Question, form: Form, labelled: bool, output: Output) -> None:
        self._question, self._form, self._labelled, self._output = question, form, labelled, output
        self._counting: tuple[Puzzle, Origin] | None = None
        self._found: dict[bytes, None] = {}

    def _so_far(self, puzzle: Puzzle, origin: Origin, grids: tuple[bytes, ...]) -> CountResult:
        judged = partial(judge_one, error=LimitError("interrupted"), question=self._question)
        return cast(CountResult, judged(puzzle, Ending.LIMIT, grids, origin))

    def add(self, puzzle: Puzzle, origin: Origin, grids: list[bytes]) -> None:
        # A worker that was started again finds the same ones again.
        new = self._so_far(puzzle, origin, tuple(each for each in grids if each not in self._found))
        if not new.solutions:
            return
        is_first, self._counting = self._counting is None, (puzzle, origin)
        self._found |= dict.fromkeys(grid.cells for grid in new.solutions)
        if self._form.is_for_people:
            heading = f"{label(new)}\n" if is_first and self._labelled else ""
            grids_text = listed_solutions(new, as_grids=self._form is Form.GRID)
            self._output.write(heading + grids_text, whole=False)

    def cut_short(self) -> list[Result]:
        """The result of the puzzle that was being counted, if any."""
        return [self._so_far(*self._counting, tuple(self._found))] if self._counting else []

    def ending(self, result: Result) -> Result | None:
        """The next result without the solutions that were shown; None if none was."""
        counting, shown = self._counting, self._found
        self._counting, self._found = None, {}
        if counting is None or not self._form.is_for_people:
            return None
        assert isinstance(result, CountResult)
        rest = tuple(grid for grid in result.solutions or () if grid.cells not in shown)
        return replace(result, solutions=rest)
