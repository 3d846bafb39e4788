"""What the commands on many puzzles share: read, run, print, sum up."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from satdoku.api.solve import answer
from satdoku.arguments import require_jobs
from satdoku.cli.advice import Advice
from satdoku.cli.inputs import peek_arrivals, read_inputs, skipping
from satdoku.cli.listing import Listing
from satdoku.cli.options import BatchForm, BatchOptions, Form
from satdoku.cli.output import Output, messages_of, refuse_to_overwrite
from satdoku.cli.standard_streams import tell
from satdoku.cli.tally import RunTotals
from satdoku.display.arrays import text_of
from satdoku.display.records import csv_header, csv_lines, json_lines
from satdoku.display.verdicts import rules_as_read, solution_line, verdict_block, verdict_line
from satdoku.engine import OnSolutions, Question, Verdicts, is_in_doubt, make_question, screened
from satdoku.engine.defaults import bulk_search_obstacle
from satdoku.errors import Exit, UsageError
from satdoku.files import GrowingFile
from satdoku.formats import ReadOptions
from satdoku.formats.file_names import form_of_file
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status

if TYPE_CHECKING:
    from satdoku.cli.record_tables import RecordTable


def run_batch(
    command: str,
    batch: BatchOptions,
    reading: ReadOptions,
    limit: int | None,
    keep_all: bool = False,
    strict: bool = False,
    estimate_seed: int | None = None,
) -> int:
    solver = batch.encoding, batch.backend, batch.timeout, not batch.no_presolve
    question = make_question(limit, *solver, batch.cross_check.value, keep_all, command == "count")
    if estimate_seed is not None and batch.scheduler is not None:
        raise UsageError("estimates are made on this machine, so --estimate takes no --scheduler")
    arrays = not (keep_all or estimate_seed is not None)
    reading = replace(reading, keep_columns=batch.keep_columns, arrays=arrays)
    run = _VerdictRun(command, batch, reading, question, strict, estimate_seed)
    if not run.finishes():
        return Exit.INTERRUPTED
    if not run.single:
        tell(run.tally.summary(run.output.seconds))
    elif command != "count" and {Status.NONE, Status.MULTIPLE} & run.tally.statuses.keys():
        tell("To see why, and the likely typo, run `satdoku diagnose` on the same input.")
    if strict:
        tell(run.tally.grades())
    failing = [Status.NONE, Status.MULTIPLE] if command == "check" else [Status.NONE]
    return run.tally.exit_status(failing, strict)


def _named_form(batch: BatchOptions) -> str | None:
    # A stopped run goes on in the form in which it began.
    is_settled = batch.resume and batch.form is not None
    form = form_of_file(None if is_settled else batch.output, list(BatchForm), batch.form)
    if batch.keep_columns or form == BatchForm.PARQUET:
        from satdoku.formats.writers import form_for

        form = form_for(form, keep_columns=True)
    if batch.resume and form == BatchForm.PARQUET:
        raise UsageError("Parquet is written at the end, so --resume needs jsonl or csv")
    return form


class BatchRun(ABC):
    def __init__(
        self,
        command: str,
        batch: BatchOptions,
        reading: ReadOptions,
        question: Question,
        settings: Mapping[str, object] | None,
        usual: Form = Form.LINE,
    ) -> None:
        """`settings` are the further options that a resumed run shares; None if none can be."""
        require_jobs(batch.jobs)
        self._command, self._batch, self._reading = command, batch, reading
        self._question, self._settings = question, settings
        # Before anything is read.
        refuse_to_overwrite(batch.inputs, batch.output)
        self._named = _named_form(batch)
        self._entries, self.single = peek_arrivals(batch.inputs, reading)
        self._is_parquet = self._named == BatchForm.PARQUET
        usual = Form.GRID if self.single else usual
        self._form = Form.JSONL if self._is_parquet else Form(self._named or usual)
        self.output = Output(batch.output, for_people=self._form.is_for_people)
        if batch.resume and not self.output.is_file:
            raise UsageError("--resume needs -o FILE")
        self.tally = RunTotals()
        self.table: RecordTable | None = None

    def finishes(self) -> bool:
        """Carries out the run. False if it was interrupted."""
        scheduler, executor = self._batch.scheduler, None
        try:
            with self.output:
                if scheduler is not None:
                    from satdoku.workers.cluster import cluster

                    executor = self.output.stack.enter_context(cluster(scheduler, tell))
                self._open()
                self._answer(executor)
        except KeyboardInterrupt:
            if self.table is not None and self.table.writer.holds_rows:
                raise
            done, journal = self.tally.total, self.output.journal
            tell(f"interrupted after {done:,} puzzles" if done else "interrupted")
            if journal is not None:
                hint = "; add --resume to continue" if journal.can_resume else ""
                tell(f"the results so far are in {journal.draft.path}{hint}")
            return False
        return True

    @abstractmethod
    def _answer(self, executor: Any) -> None:
        """Works on what is `_waiting`, and has the results printed."""

    @abstractmethod
    def _text(self, results: Sequence[Result]) -> str: ...

    def _waiting(self) -> Iterator[Any]:
        waiting = skipping(self._entries, self.tally.total)
        return self.table.following(waiting) if self.table and self._batch.keep_columns else waiting

    def _open(self) -> None:
        batch, output, form, extras = self._batch, self.output, self._form, self._settings
        if output.path and output.is_file and extras is not None and not self._is_parquet:
            from satdoku.cli.journal import Journal, identity

            options = identity(self._command, form, self._reading, self._question, extras)
            draft = GrowingFile(output.path, output.stack)
            output.journal = Journal(draft, batch.inputs, options, batch.resume, self._has_doubts)
            self.tally = output.journal.tally
        output.open()
        if self._is_parquet or batch.keep_columns:
            from satdoku.cli.record_tables import RecordTable

            self.table = RecordTable(self._named or form, output)

    def _has_doubts(self, count: int) -> bool:
        """Whether so many first puzzles have a verdict or a grade that a release got wrong."""
        begun = islice(read_inputs(self._batch.inputs, replace(self._reading, arrays=False)), count)
        is_graded = self._settings and self._settings.get("strict")
        for entry in screened(begun, self._question.seconds):
            claim = getattr(entry, "claim", None) if is_graded else None
            if is_in_doubt(entry) or (claim and (claim.is_malformed or claim.obstacle)):
                return True
        return False

    def _print(self, results: Sequence[Result]) -> None:
        text = self._text(results)
        self.tally.add(results)
        self.output.write(text)
        if not isinstance(results, Verdicts):
            return self.output.report(results)
        self.output.done += len(results)
        self.output.errors += sum(group.like.error is not None for group in results.groups)
        if messages_of([group.like for group in results.groups]):
            sys.stderr.write(text_of(results, messages_of))
        return None

    def _records(self, results: Sequence[Result]) -> str:
        if self.table is not None:
            return self.table.add(results)
        if self._form is Form.JSONL:
            return text_of(results, json_lines)
        header = "" if self.tally.total else csv_header(results[0])
        return header + text_of(results, csv_lines)


class _VerdictRun(BatchRun):
    def __init__(
        self,
        command: str,
        batch: BatchOptions,
        reading: ReadOptions,
        question: Question,
        strict: bool,
        seed: int | None,
    ) -> None:
        settings = {"strict": strict or None, "estimate": seed}
        super().__init__(command, batch, reading, question, settings)
        self._strict, self._seed = strict, seed
        self._listing: Listing | None = None

    def _answer(self, executor: Any) -> None:
        batch, question, output = self._batch, self._question, self.output
        if self.single and self._form.is_for_people and self._command != "count":
            self._tell_rules()
        advice = Advice()
        on_solutions: OnSolutions | None = None
        if question.keep_all:
            labelled = self._form is Form.GRID and not self.single
            self._listing = Listing(question, self._form, labelled, output)
            on_solutions = self._listing.add
        elif question.counting and question.uses_bulk_search and bulk_search_obstacle():
            on_solutions = advice.add_solutions
        bunches = answer(
            self._waiting(),
            question,
            batch.jobs,
            executor,
            compare_claims=self._command != "solve",
            graded=self._strict,
            first=self.tally.total - self.tally.unreadable,
            on_solutions=on_solutions,
            estimate_seed=self._seed,
        )
        try:
            with closing(bunches):
                for results in bunches:
                    self._print(results)
                    if question.uses_bulk_search and self._seed is None:
                        advice.add_results(results)
        except KeyboardInterrupt:
            if self._listing is not None and (begun := self._listing.cut_short()):
                output.write(self._text(begun), whole=False)
            raise

    def _tell_rules(self) -> None:
        """Before the search, which a misread rule can make long."""
        (entry,) = self._entries
        self._entries = iter([entry])
        if isinstance(entry, Puzzle) and entry.reading.is_packed:
            for line in rules_as_read(entry):
                tell(line)

    def _text(self, results: Sequence[Result]) -> str:
        solving, labelled = self._command == "solve", not self.single
        ending = self._listing and self._listing.ending(results[0])
        if not self._form.is_for_people:
            return self._records(results)
        if self._form is Form.LINE:
            line = solution_line if solving else verdict_line
            results = [ending, *results[1:]] if ending else results
            return text_of(results, lambda some: "".join(map(line, some)))
        if not ending:
            return "".join(verdict_block(each, solving, labelled) for each in results)
        # Its label has been printed already.
        begun = verdict_block(ending, solving, labelled=False) + ("\n" if labelled else "")
        return begun + "".join(verdict_block(each, solving, labelled) for each in results[1:])
