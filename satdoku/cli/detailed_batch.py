"""What explain, candidates and diagnose share: a batch in which each puzzle is worked on alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any, Generic, TypeVar

from satdoku.cli.batch import BatchRun
from satdoku.cli.options import BatchOptions, Form
from satdoku.display.verdicts import grid_as_read, label
from satdoku.engine import make_question, run_each
from satdoku.errors import Exit
from satdoku.escaping import printable
from satdoku.formats import ReadOptions
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result

R = TypeVar("R", bound=Result)

# Parquet shows nothing before the end, and each bunch of rows has its cost.
_ROWS_AT_ONCE = 128


class DetailedRun(BatchRun, Generic[R]):
    def __init__(
        self,
        batch: BatchOptions,
        reading: ReadOptions,
        kind: type[R],
        work: Callable[[Puzzle], R],
        in_full: Callable[[R], Iterable[str]],
        in_brief: Callable[[R], str],
        settings: Mapping[str, object] | None = None,
    ) -> None:
        self._kind, self._work, self._in_full, self._in_brief = kind, work, in_full, in_brief
        reading = replace(reading, keep_columns=batch.keep_columns)
        question = make_question(2, None, None, batch.timeout, True, "auto")
        super().__init__(kind.__name__.lower(), batch, reading, question, settings, Form.GRID)

    def run(self) -> int:
        """Returns the exit status."""
        return self.tally.trouble if self.finishes() else Exit.INTERRUPTED

    def _answer(self, executor: Any) -> None:
        jobs = 1 if self.single else self._batch.jobs
        with closing(run_each(self._kind, self._work, self._waiting(), jobs, executor)) as results:
            while bunch := list(islice(results, _ROWS_AT_ONCE if self._is_parquet else 1)):
                self.tally.trouble = max(self.tally.trouble, *(x.exit_status for x in bunch))
                self._print(bunch)

    def _text(self, results: Sequence[Any]) -> str:
        if not self._form.is_for_people:
            return self._records(results)
        (result,) = results
        if self._form is Form.LINE:
            lines = [f"{label(result)}: {self._in_brief(result)}"]
        else:
            lines = [*grid_as_read(result), *self._in_full(result)]
            lines = lines if self.single else [label(result), *lines, ""]
        return "".join(f"{printable(line)}\n" for line in lines)
