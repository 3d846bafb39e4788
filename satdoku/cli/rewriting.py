"""What convert and dedupe share: puzzles go to the output, and errors to the user."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from satdoku.api.convert import solved
from satdoku.cli.inputs import Arrivals
from satdoku.cli.output import Output
from satdoku.cli.standard_streams import tell
from satdoku.errors import Exit
from satdoku.formats.catalog import OUTPUT_FORMS, Capacity, forms_with
from satdoku.formats.common.characters import shown
from satdoku.formats.structured.field_names import ID_NAMES, simplified
from satdoku.formats.writers import form_for, write_puzzles
from satdoku.model.puzzle import InputRow, Puzzle, Unreadable, Withheld


class Rewriter(Output):
    def __init__(
        self,
        form: str | None,
        path: Path | None,
        inputs: Iterable[str],
        keep_columns: bool,
        whole_rows: bool = False,
    ) -> None:
        """`whole_rows` keeps the columns unasked, where the form has any."""
        self.form = form_for(form, path, keep_columns)
        self._written_as = form_row = OUTPUT_FORMS[self.form]
        self.keep_columns = keep_columns or (whole_rows and bool(form_row.columns))
        self._drops_claims = not form_row.holds_solution and form_row.holds is not Capacity.LINK
        self.exit_status = Exit.DONE
        super().__init__(path, inputs)

    def note(self, text: str) -> None:
        tell(f"note: {text}")

    def warn(self, text: str) -> None:
        tell(f"warning: {text}")

    def error(self, entry: Unreadable) -> None:
        tell(f"error: {entry.message}")
        self.errors += 1
        earned = Exit.LIMIT if isinstance(entry, Withheld) else Exit.BAD_INPUT
        self.exit_status = max(self.exit_status, earned)

    def counted(self, entries: Arrivals) -> Arrivals:
        """Also tells how each was read, whether or not it is written."""
        for entry in entries:
            self.done += entry is not None
            if isinstance(entry, Puzzle) and (entry.reading.notes or entry.reading.warnings):
                self.tell_reading(entry)
            yield entry

    def _readable(self, entries: Arrivals) -> Iterator[Puzzle]:
        for entry in entries:
            if entry is None:
                sys.stdout.flush()
            elif isinstance(entry, Puzzle):
                yield entry
                self._tell_losses(entry)
            else:
                self.error(entry)

    def _tell_losses(self, written: Puzzle) -> None:
        if written.reading.unread or written.reading.names:
            self.tell_unread(written)
        if written.reading.row and not self.keep_columns:
            self._tell_columns(written, written.reading.row)
        elif written.claim and self._drops_claims and not self.keep_columns:
            self.once("note: the input's own solutions and counts are left out", "lost")

    def _tell_columns(self, puzzle: Puzzle, row: InputRow) -> None:
        kept = {"satdoku", "box", "boxe"}
        if (self._written_as.columns or self._written_as.holds_solution) and puzzle.id is not None:
            kept |= {next((x for x in ID_NAMES if x in map(simplified, row.fields)), "id")}
        if self.form == "toml":
            kept |= {"solution"}
        lost = [
            shown(name)
            for name, value in row.fields.items()
            if name != row.puzzle and simplified(name) not in kept and value is not None
        ]
        if lost and row.puzzle is not None:
            advice = f"--keep-columns keeps them in {forms_with(lambda each: each.columns)}"
            self.once(f"note: left out: {', '.join(lost[:30])}; {advice}", "lost")

    def rewrite(self, entries: Arrivals, with_solution: bool = False) -> None:
        self.done = self.errors = 0
        puzzles = self._readable(entries)
        first = list(islice(puzzles, 1))
        if self.done > self.errors:
            puzzles = chain(first, puzzles)
            puzzles = solved(puzzles, self.form) if with_solution else puzzles
            write_puzzles(puzzles, self.stream, self.form, self.keep_columns, with_solution)
