"""What solve, check and count share: read, run, print, sum up."""

from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from itertools import islice

from satdoku.api.solve import answer
from satdoku.arguments import require_jobs
from satdoku.cli.advice import Advice
from satdoku.cli.inputs import peek_arrivals, read_inputs, skipping
from satdoku.cli.listing import Listing
from satdoku.cli.options import BatchForm, BatchOptions, Form
from satdoku.cli.printer import Printer
from satdoku.cli.streams import open_output, refuse_to_overwrite, tell
from satdoku.engine import is_in_doubt, make_question, screened
from satdoku.engine.defaults import bulk_search_obstacle
from satdoku.errors import Exit, UsageError
from satdoku.files import Draft, form_of_file, is_special
from satdoku.formats import ReadOptions
from satdoku.model.result import Status


def _named_form(batch: BatchOptions) -> str | None:
    # A stopped run goes on in the form in which it began.
    is_settled = batch.resume and batch.form is not None
    form = form_of_file(None if is_settled else batch.output, list(BatchForm), batch.form)
    if batch.keep_columns or form == BatchForm.PARQUET:
        from satdoku.formats.writers import form_for

        return form_for(form, keep_columns=True)
    return form


def run_batch(
    command: str,
    batch: BatchOptions,
    reading: ReadOptions,
    limit: int | None,
    keep_all: bool = False,
    strict: bool = False,
    estimate_seed: int | None = None,
) -> int:
    inputs, output, resume, jobs = batch.inputs, batch.output, batch.resume, batch.jobs
    solver = batch.encoding, batch.backend, batch.timeout, not batch.no_presolve
    question = make_question(limit, *solver, batch.cross_check.value, keep_all, command == "count")
    require_jobs(jobs)
    to_file = output is not None and str(output) != "-" and not is_special(output)
    if resume and not to_file:
        raise UsageError("--resume needs -o FILE")
    refuse_to_overwrite(inputs, output)
    named, keep_columns = _named_form(batch), batch.keep_columns
    is_parquet = named == BatchForm.PARQUET
    if resume and is_parquet:
        raise UsageError("Parquet is written at the end, so --resume needs jsonl or csv")
    if (is_estimate := estimate_seed is not None) and batch.scheduler is not None:
        raise UsageError("estimates are made on this machine, so --estimate takes no --scheduler")
    arrays = not (keep_all or keep_columns or is_estimate)
    reading = replace(reading, keep_columns=keep_columns, arrays=arrays)
    entries, single = peek_arrivals(inputs, reading)
    form = Form.JSONL if is_parquet else Form(named or (Form.GRID if single else Form.LINE))

    def has_doubts(count: int) -> bool:
        begun = islice(read_inputs(inputs, reading), count)
        return any(map(is_in_doubt, screened(begun, question.seconds)))

    with ExitStack() as stack:
        executor = journal = writer = None
        if batch.scheduler is not None:
            from satdoku.workers.cluster import cluster

            executor = stack.enter_context(cluster(batch.scheduler, tell))
        if output is not None and to_file and not is_parquet:
            from satdoku.cli.journal import Journal

            options = {"command": command, "form": form, "reading": repr(reading)}
            options |= {key: str(value) for key, value in asdict(question).items()}
            options.pop("counting")
            options["cores"] = "1"
            # Absent otherwise, as from the files of runs that had no such options.
            options |= {"strict": "True"} if strict else {}
            options |= {"keep_columns": "True"} if keep_columns else {}
            options |= {"estimate": str(estimate_seed)} if is_estimate else {}
            options |= {"as_read": "True"} if reading.as_read else {}
            options |= {"answers": reading.answer_column} if reading.answer_column else {}
            journal = Journal(Draft(output, stack), inputs, options, resume, has_doubts)
        stream = stack.enter_context(open_output(None if journal else output, form.is_for_people))
        printer = Printer(command, form, single, journal, stream)
        tally, progress = printer.tally, printer.progress
        waiting = skipping(entries, tally.total)
        if is_parquet or keep_columns:
            from satdoku.cli.record_tables import RecordTable
            from satdoku.formats.datasets.table_writers import table_writer

            if is_parquet or (form is Form.CSV and journal is None):
                writer = stack.enter_context(table_writer(stream, named or form, ()))
            printer.table = RecordTable(form, writer, journal)
            waiting = printer.table.following(waiting) if keep_columns else waiting
        advice, on_solutions = Advice(printer.tell), None
        if keep_all:
            labelled = form is Form.GRID and not single
            printer.listing = Listing(question, form, labelled, printer.write)
            on_solutions = printer.listing.add
        elif command == "count" and question.uses_bulk_search and bulk_search_obstacle():
            on_solutions = advice.add_solutions
        bunches = answer(
            waiting,
            question,
            jobs,
            executor,
            compare_claims=command != "solve",
            graded=strict,
            first=tally.total - tally.unreadable,
            on_solutions=on_solutions,
            estimate_seed=estimate_seed,
        )
        try:
            with progress, closing(bunches):
                for results in bunches:
                    printer.add(results)
                    if question.uses_bulk_search and not is_estimate:
                        advice.add_results(results)
        except KeyboardInterrupt:
            if writer is not None:
                raise
            printer.interrupted()
            return Exit.INTERRUPTED
        if journal is not None:
            journal.finish()
        elif to_file and output and output.exists() and set(tally.statuses) <= {"error"}:
            raise UsageError(f"no puzzle got a verdict, so {output} was left as it was")
    if not single:
        tell(tally.summary(progress.seconds))
    elif command != "count" and {Status.NONE, Status.MULTIPLE} & tally.statuses.keys():
        tell("To see why, and the likely typo, run `satdoku diagnose` on the same input.")
    if strict:
        tell(tally.grades())
    failing = [Status.NONE, *([Status.MULTIPLE] if command == "check" else [])]
    return tally.exit_status(failing, strict)
