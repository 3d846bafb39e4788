import json
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Option

from satdoku.cli import options


def _saved(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel="Output")


class Settings(NamedTuple):
    """The options that `compare` takes as they are."""

    timeout: Annotated[float, Option(metavar="SECONDS", help="Time allowed for each run.")] = 10.0
    repeats: Annotated[
        int, Option(metavar="N", help="Run each puzzle as it is, and in N - 1 shuffles.")
    ] = 1
    seed: Annotated[int, Option(metavar="N", help="For the shuffles and the run order.")] = 0
    presolve: Annotated[bool, Option(help="Presolve before each run.")] = False
    reuse: Annotated[bool, Option(help="Keep solvers loaded between puzzles.")] = False
    probing: Annotated[bool, Option(help="Measure failed-literal probing.")] = True
    cross_check: Annotated[
        options.CrossCheck, Option(help="none leaves out the reference solver.")
    ] = options.CrossCheck.AUTO
    jobs: Annotated[
        int | None, Option("-j", "--jobs", metavar="N", help="Runs at a time; 1 is the fairest.")
    ] = None
    resume: options.Resume = False
    csv: Annotated[Path | None, _saved("FILE", "A row for each run.")] = None
    html: Annotated[Path | None, _saved("FILE", "A report with plots.")] = None
    markdown: Annotated[Path | None, _saved("FILE", "The tables.")] = None
    latex: Annotated[Path | None, _saved("FILE", "The tables.")] = None
    figures: Annotated[Path | None, _saved("DIR", "The plots, as SVG and PDF.")] = None


def command(
    inputs: options.Inputs,
    *,
    encodings: Annotated[
        list[str] | None, Option("-e", "--encoding", metavar="A,B", help="The encodings.")
    ] = None,
    backends: Annotated[
        list[str] | None, Option("-b", "--backend", metavar="A,B", help="The backends.")
    ] = None,
    settings: Annotated[Settings, options.Group(Settings)],
    form: Annotated[
        options.Form | None, Option("--format", help="csv and jsonl print rows, not tables.")
    ] = None,
    scheduler: options.Scheduler = None,
    output: options.Output = None,
    reading: options.Reading,
) -> int:
    """Run encodings against backends, and rank them."""
    from satdoku.api.comparing import compare
    from satdoku.cli.inputs import read_inputs
    from satdoku.cli.progress import Progress
    from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite, tell
    from satdoku.engine.workers.cluster import cluster
    from satdoku.lab.store import csv_table
    from satdoku.model.puzzle import Puzzle

    for path in (output, settings.csv, settings.html, settings.markdown, settings.latex):
        refuse_to_overwrite(inputs, path)
    entries = list(read_inputs(inputs, reading))
    messages = Messages()
    for entry in entries:
        if isinstance(entry, Puzzle):
            messages.reading(entry)
    with ExitStack() as stack:
        stream = stack.enter_context(open_output(output, form is None or form.is_for_people))
        with Progress("runs") as progress:
            comparison = compare(
                entries,
                encodings=",".join(encodings or ()),
                backends=",".join(backends or ()),
                executor=None
                if scheduler is None
                else stack.enter_context(cluster(scheduler, tell)),
                progress=progress.update,
                **settings._asdict(),
            )
        if form is options.Form.JSONL:
            stream.writelines(f"{json.dumps(asdict(row))}\n" for row in comparison.rows)
        else:
            stream.write(
                csv_table(comparison.rows) if form is options.Form.CSV else str(comparison)
            )
    for problem in (*comparison.unreadable, *comparison.failures, *comparison.disagreements):
        tell(f"error: {problem}")
    undecided = sum(not row.decided for row in comparison.rows)
    tell(f"{len(comparison.rows):,} runs in {progress.seconds:.1f} s, {undecided:,} undecided")
    return comparison.exit_status
