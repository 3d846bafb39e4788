"""Where the results of a batch go."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from satdoku.cli.listing import Listing
from satdoku.cli.options import Form
from satdoku.cli.progress import Progress
from satdoku.cli.streams import Messages, tell
from satdoku.cli.tally import Tally
from satdoku.display.arrays import text_of
from satdoku.display.records import csv_header, csv_lines, json_lines
from satdoku.display.verdicts import solution_line, verdict_block, verdict_line
from satdoku.model.result import Result

if TYPE_CHECKING:
    from satdoku.cli.journal import Journal
    from satdoku.cli.record_tables import RecordTable


class Printer:
    """Writes results, to a journal or a stream, and tells their errors and warnings."""

    def __init__(
        self, command: str, form: Form, single: bool, journal: "Journal | None", stream: TextIO
    ) -> None:
        self._command, self._form, self._single = command, form, single
        self._journal, self._stream = journal, stream
        self._messages = Messages()
        self.tally, self.progress = journal.tally if journal else Tally(), Progress("puzzles")
        self.listing: Listing | None = None
        self.table: RecordTable | None = None

    def _text(self, results: Sequence[Result]) -> str:
        solving, labelled = self._command == "solve", not self._single
        ending = self.listing and self.listing.ending(results[0])
        if self.table is not None:
            return self.table.add(results)
        if self._form is Form.JSONL:
            return text_of(results, json_lines)
        if self._form is Form.CSV:
            header = "" if self.tally.total else csv_header(results[0])
            return header + text_of(results, csv_lines)
        if self._form is Form.LINE:
            line = solution_line if solving else verdict_line
            results = [ending, *results[1:]] if ending else results
            return text_of(results, lambda some: "".join(map(line, some)))
        blocks = [verdict_block(each, solving, labelled) for each in results[bool(ending) :]]
        # Its label has been printed already.
        begun = verdict_block(ending, solving, labelled=False) + "\n" * labelled if ending else ""
        return begun + "".join(blocks)

    def write(self, text: str, whole: bool = False) -> None:
        with self.progress.hidden():
            if self._journal is not None:
                self._journal.write(text, whole)
            else:
                self._stream.write(text)
                self._stream.flush()

    def add(self, results: Sequence[Result]) -> None:
        text = self._text(results)
        self.tally.add(results)
        self.progress.done += len(results)
        with self.progress.hidden():
            self.write(text, whole=True)
            self._messages.report(results)

    def tell(self, message: str) -> None:
        with self.progress.hidden():
            tell(message)

    def interrupted(self) -> None:
        if self.listing is not None and (results := self.listing.cut_short()):
            self.write(self._text(results))
        self._stream.flush()
        done = self.tally.total
        tell(f"interrupted after {done:,} puzzles" if done else "interrupted")
        if self._journal is not None:
            hint = "; add --resume to continue" if self._journal.can_resume else ""
            tell(f"the results so far are in {self._journal.draft.path}{hint}")
