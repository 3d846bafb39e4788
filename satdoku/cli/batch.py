"""What solve, check and count share: read, run, print, sum up."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, TextIO

from satdoku.api.solving import answer, make_question
from satdoku.cli.advice import Advice
from satdoku.cli.inputs import peek_arrivals, skipping
from satdoku.cli.listing import Listing
from satdoku.cli.options import BatchOptions, Form
from satdoku.cli.progress import Progress
from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite, tell
from satdoku.cli.tally import Tally
from satdoku.display.arrays import text_of
from satdoku.display.records import csv_header, csv_lines, json_lines
from satdoku.display.verdicts import solution_line, verdict_block, verdict_line
from satdoku.engine.batch.run import require_jobs
from satdoku.engine.defaults import bulk_search_obstacle
from satdoku.errors import Exit, UsageError
from satdoku.files import Draft, is_special
from satdoku.formats import ReadOptions
from satdoku.model.result import Result, Status

if TYPE_CHECKING:
    from satdoku.cli.journal import Journal


class _Printer:
    """Writes results, to a journal or a stream, and tells their errors and warnings."""

    def __init__(
        self, command: str, form: Form, single: bool, journal: "Journal | None", stream: TextIO
    ) -> None:
        self._command, self._form, self._single = command, form, single
        self._journal, self._stream = journal, stream
        self._messages = Messages()
        self.tally, self.progress = journal.tally if journal else Tally(), Progress("puzzles")
        self.listing: Listing | None = None

    def _text(self, results: Sequence[Result]) -> str:
        solving, labelled = self._command == "solve", not self._single
        ending = self.listing and self.listing.ending(results[0])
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


def run_batch(
    command: str,
    batch: BatchOptions,
    reading: ReadOptions,
    limit: int | None,
    keep_all: bool = False,
    strict: bool = False,
) -> int:
    inputs, output, resume, jobs = batch.inputs, batch.output, batch.resume, batch.jobs
    solver = batch.encoding, batch.backend, batch.timeout, not batch.no_presolve
    question = make_question(limit, *solver, batch.cross_check.value, keep_all)
    require_jobs(jobs)
    to_file = output is not None and str(output) != "-" and not is_special(output)
    if resume and not to_file:
        raise UsageError("--resume needs -o FILE")
    refuse_to_overwrite(inputs, output)
    entries, single = peek_arrivals(inputs, replace(reading, arrays=not keep_all))
    form = batch.form or (Form.GRID if single else Form.LINE)
    if output is not None and not batch.form and output.suffix.lower() in (".csv", ".jsonl"):
        tell(
            f"note: {output} gets plain text; for records, add --format {output.suffix.lower()[1:]}"
        )
    with ExitStack() as stack:
        executor = journal = None
        if batch.scheduler is not None:
            from satdoku.engine.workers.cluster import cluster

            executor = stack.enter_context(cluster(batch.scheduler, tell))
        if output is not None and to_file:
            from satdoku.cli.journal import Journal

            options = {"command": command, "form": form, "reading": repr(reading)}
            options |= {key: str(value) for key, value in asdict(question).items()}
            # Absent otherwise, as it is from the files of runs that had no such option.
            options |= {"strict": "True"} if strict else {}
            journal = Journal(Draft(output, stack), inputs, options, resume)
        stream = stack.enter_context(open_output(None if journal else output, form.is_for_people))
        printer = _Printer(command, form, single, journal, stream)
        tally, progress = printer.tally, printer.progress
        advice, on_solutions = Advice(printer.tell), None
        if keep_all:
            labelled = form is Form.GRID and not single
            printer.listing = Listing(question, form, labelled, printer.write)
            on_solutions = printer.listing.add
        elif command == "count" and question.uses_bulk_search and bulk_search_obstacle():
            on_solutions = advice.add_solutions
        bunches = answer(
            skipping(entries, tally.total),
            question,
            jobs,
            executor,
            counting=command == "count",
            compare_claims=command != "solve",
            graded=strict,
            first=tally.total - tally.unreadable,
            on_solutions=on_solutions,
        )
        try:
            with progress, closing(bunches):
                for results in bunches:
                    printer.add(results)
                    if question.uses_bulk_search:
                        advice.add_results(results)
        except KeyboardInterrupt:
            printer.interrupted()
            return Exit.INTERRUPTED
        if journal is not None:
            journal.finish()
    if not single:
        tell(tally.summary(progress.seconds))
    elif command != "count" and {Status.NONE, Status.MULTIPLE} & tally.statuses.keys():
        tell("To see why, and the likely typo, run `satdoku diagnose` on the same input.")
    if strict:
        tell(tally.grades())
    return tally.exit_status([Status.NONE, *([Status.MULTIPLE] if command == "check" else [])])
