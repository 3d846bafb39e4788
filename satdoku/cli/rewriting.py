"""What convert and dedupe share: puzzles go to the output, and errors to the user."""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from satdoku.api.convert import solved
from satdoku.cli.inputs import Arrivals
from satdoku.cli.progress import Progress
from satdoku.cli.streams import Messages, open_output, tell
from satdoku.errors import Exit
from satdoku.formats.common.characters import shown
from satdoku.formats.structured.field_names import ID_NAMES, simplified
from satdoku.formats.writers import COLUMNS, LINKS, WITH_SOLUTION, form_for, write_puzzles
from satdoku.model.puzzle import Puzzle, Row, Unreadable, Withheld


class Rewriter:
    def __init__(self, form: str | None, output: Path | None, keep_columns: bool) -> None:
        self.form = form_for(form, output, keep_columns)
        self._output, self.keep_columns = output, keep_columns
        self._messages = Messages()
        self.progress = Progress("puzzles")
        self.errors, self.exit_status = 0, Exit.DONE

    def note(self, text: str) -> None:
        with self.progress.hidden():
            tell(f"note: {text}")

    def error(self, entry: Unreadable) -> None:
        with self.progress.hidden():
            tell(f"error: {entry.message}")
        self.errors += 1
        earned = Exit.LIMIT if isinstance(entry, Withheld) else Exit.BAD_INPUT
        self.exit_status = max(self.exit_status, earned)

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
                    self._tell_losses(entry)
                else:
                    self.error(entry)

    def _tell_losses(self, written: Puzzle) -> None:
        if written.reading.unread or written.reading.names:
            self._messages.unread(written)
        if written.reading.row and not self.keep_columns:
            self._tell_columns(written, written.reading.row)
        elif written.claim and self.form not in ("toml", *LINKS) and not self.keep_columns:
            self._messages.once("note: the input's own solutions and counts are left out", "lost")

    def _tell_columns(self, puzzle: Puzzle, row: Row) -> None:
        kept = {"satdoku", "box", "boxe"}
        if self.form in (*COLUMNS, *WITH_SOLUTION) and puzzle.id is not None:
            kept |= {next((x for x in ID_NAMES if x in map(simplified, row.fields)), "id")}
        if self.form == "toml":
            kept |= {"solution"}
        lost = [
            shown(name)
            for name, value in row.fields.items()
            if name != row.puzzle and simplified(name) not in kept and value is not None
        ]
        if lost and row.puzzle is not None:
            advice = f"--keep-columns keeps them in {', '.join(COLUMNS)}"
            self._messages.once(f"note: left out: {', '.join(lost[:30])}; {advice}", "lost")

    def write(self, entries: Arrivals, with_solution: bool = False) -> None:
        """If the input had nothing but errors, an existing output file is left as it is."""
        puzzles, done, errors = self._readable(entries), self.progress.done, self.errors
        first = next(puzzles, None)
        if first is not None or self.progress.done - done > self.errors - errors:
            with open_output(self._output) as stream:
                everything = puzzles if first is None else chain([first], puzzles)
                if with_solution:
                    everything = solved(everything, self.form)
                write_puzzles(everything, stream, self.form, self.keep_columns, with_solution)
