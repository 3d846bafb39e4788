"""What solve, check and count share: read, run, print, sum up."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from satdoku.api.solving import answer, make_question
from satdoku.cli.options import BatchOptions, Form
from satdoku.cli.progress import Progress
from satdoku.cli.streams import Messages, open_output, peek_entries, refuse_to_overwrite, tell
from satdoku.cli.tally import Tally
from satdoku.display.records import csv_lines, json_lines
from satdoku.display.verdicts import solution_line, verdict_block, verdict_line
from satdoku.engine.batch.run import require_jobs
from satdoku.errors import Exit, UsageError
from satdoku.files import Draft, is_special
from satdoku.formats import ReadOptions
from satdoku.model.result import Result, Status


def _text(results: list[Result], command: str, form: Form, single: bool, first: bool) -> str:
    if form is Form.JSONL:
        return json_lines(results)
    if form is Form.CSV:
        return csv_lines(results, header=first)
    if form is Form.LINE:
        return "".join(map(solution_line if command == "solve" else verdict_line, results))
    return "".join(verdict_block(each, command == "solve", not single) for each in results)


def _plain_writer(output: Path | None, stack: ExitStack) -> Callable[[str], None]:
    stream = stack.enter_context(open_output(output))

    def write(text: str) -> None:
        stream.write(text)
        stream.flush()

    return write


def run_batch(
    command: str,
    batch: BatchOptions,
    reading: ReadOptions,
    limit: int | None,
    keep_all: bool = False,
) -> int:
    inputs, output, resume, jobs = batch.inputs, batch.output, batch.resume, batch.jobs
    solver = batch.encoding, batch.backend, batch.timeout, not batch.no_presolve
    question = make_question(limit, *solver, batch.cross_check.value, keep_all)
    require_jobs(jobs)
    to_file = output is not None and str(output) != "-" and not is_special(output)
    if resume and not to_file:
        raise UsageError("--resume needs -o FILE")
    refuse_to_overwrite(inputs, output)
    entries, single = peek_entries(inputs, reading)
    form = batch.form or (Form.GRID if single else Form.LINE)
    with ExitStack() as stack:
        executor = journal = None
        if batch.scheduler is not None:
            from satdoku.engine.workers.cluster import cluster

            executor = stack.enter_context(cluster(batch.scheduler, tell))
        if output is not None and to_file:
            from satdoku.cli.journal import Journal

            options = {"command": command, "form": form, "reading": repr(reading)}
            options |= {key: str(value) for key, value in asdict(question).items()}
            journal = Journal(Draft(output, stack), inputs, options, resume)
        tally = journal.tally if journal else Tally()
        write = journal.write if journal else _plain_writer(output, stack)
        bunches = answer(
            islice(entries, tally.total, None),
            question,
            jobs,
            executor,
            counting=command == "count",
            compare_claims=command != "solve",
            first=tally.total - tally.unreadable,
        )
        messages, progress = Messages(), Progress("puzzles")
        try:
            with progress, closing(bunches):
                for results in bunches:
                    text = _text(results, command, form, single, first=not tally.total)
                    tally.add(results)
                    progress.done += len(results)
                    with progress.hidden():
                        write(text)
                        messages.report(results)
        except KeyboardInterrupt:
            sys.stdout.flush()
            tell(f"interrupted after {tally.total:,} puzzles")
            if journal is not None:
                hint = "; add --resume to continue" if journal.can_resume else ""
                tell(f"the results so far are in {journal.draft.path}{hint}")
            return Exit.INTERRUPTED
        if journal is not None:
            journal.finish()
    if not single:
        tell(tally.summary(progress.seconds))
    elif command != "count" and {Status.NONE, Status.MULTIPLE} & tally.statuses.keys():
        tell("To see why, and the likely typo, run `satdoku diagnose` on the same input.")
    return tally.exit_status([Status.NONE, *([Status.MULTIPLE] if command == "check" else [])])
