"""What convert and dedupe share: puzzles go to the output, and errors to the user."""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from satdoku.api.converting import solved
from satdoku.cli.inputs import Arrivals
from satdoku.cli.progress import Progress
from satdoku.cli.streams import Messages, open_output, tell
from satdoku.errors import Exit
from satdoku.formats.writers import form_for, write_puzzles
from satdoku.model.puzzle import Puzzle, Unreadable


class Rewriter:
    def __init__(self, form: str | None, output: Path | None, keep_columns: bool) -> None:
        self._form = form_for(form, output.suffix if output else None, keep_columns)
        self._output, self._keep_columns = output, keep_columns
        self._messages = Messages()
        self.progress = Progress("puzzles")
        self.errors = 0

    @property
    def exit_status(self) -> Exit:
        return Exit.BAD_INPUT if self.errors else Exit.DONE

    def note(self, text: str) -> None:
        with self.progress.hidden():
            tell(f"note: {text}")

    def error(self, entry: Unreadable) -> None:
        with self.progress.hidden():
            tell(f"error: {entry.message}")
        self.errors += 1

    def counted(self, entries: Arrivals) -> Arrivals:
        """Also tells how each was read, whether or not it is written."""
        for entry in entries:
            self.progress.done += entry is not None
            if isinstance(entry, Puzzle) and (entry.reading.notes or entry.reading.warnings):
                with self.progress.hidden():
                    self._messages.reading(entry)
            yield entry

    def _readable(self, entries: Arrivals) -> Iterator[Puzzle]:
        for entry in entries:
            with self.progress.hidden():
                if entry is None:
                    sys.stdout.flush()
                elif isinstance(entry, Puzzle):
                    yield entry
                else:
                    self.error(entry)

    def write(self, entries: Arrivals, with_solution: bool = False) -> None:
        """If the input had nothing but errors, an existing output file is left as it is."""
        puzzles, done, errors = self._readable(entries), self.progress.done, self.errors
        first = next(puzzles, None)
        if first is not None or self.progress.done - done > self.errors - errors:
            with open_output(self._output) as stream:
                everything = puzzles if first is None else chain([first], puzzles)
                if with_solution:
                    everything = solved(everything, self._form)
                write_puzzles(everything, stream, self._form, self._keep_columns, with_solution)
