import shlex
import sys
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from satdoku.cli import comparisons, options


def _made(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel="Without an input")


class Settings(NamedTuple):
    """The options that `compare` takes as they are."""

    timeout: Annotated[float, Option(metavar="SECONDS", help="Time allowed for each run.")] = 10.0
    repeats: Annotated[
        int, Option(metavar="N", help="Run each puzzle as it is, and in N - 1 shuffles.")
    ] = 1
    seed: Annotated[int, Option(metavar="N", help="For the shuffles and the run order.")] = 0
    any: Annotated[bool, Option("--any", help="Time finding one solution, and no second.")] = False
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
    csv: Annotated[Path | None, comparisons.saved("FILE", "A row for each run.")] = None
    size: Annotated[str | None, _made("N,M", "Cells a side, for --fill or --sizes-only.")] = None
    fill: Annotated[
        str | None, _made("FIRST:LAST:STEP", "Sweep random puzzles with these shares of givens.")
    ] = None
    instances: Annotated[int | None, _made("N", "Puzzles at each fill; 20 by default.")] = None
    balanced: options.Balanced = False
    sizes_only: Annotated[
        bool, Option("--sizes-only", help="Count variables, clauses and literals; run no solver.")
    ] = False


def command(
    inputs: Annotated[
        list[str] | None, Argument(metavar="INPUT...", help=options.INPUT_HELP, show_default=False)
    ] = None,
    *,
    encodings: Annotated[
        list[str] | None,
        Option("-e", "--encoding", metavar="A,B", help="Names, FILE.py:NAME or LABEL=NAME."),
    ] = None,
    backends: Annotated[
        list[str] | None,
        Option("-b", "--backend", metavar="A,B", help="Each may have options: cpsat:seed=3."),
    ] = None,
    settings: Annotated[Settings, options.Group(Settings)],
    reporting: comparisons.Reporting,
    form: comparisons.Format = None,
    scheduler: options.Scheduler = None,
    output: options.Output = None,
    reading: options.Reading,
) -> int:
    """Run encodings against backends, and rank them."""
    from satdoku.api.compare import CommandLineInput, compare
    from satdoku.cli.inputs import read_inputs
    from satdoku.cli.output import Output, refuse_to_overwrite
    from satdoku.cli.standard_streams import tell
    from satdoku.model.puzzle import Puzzle
    from satdoku.workers.cluster import cluster

    inputs, form = inputs or [], options.form_to_print(form, output)
    for path in (settings.csv, reporting.html, reporting.markdown, reporting.latex):
        refuse_to_overwrite(inputs, path)
    out = Output(output, inputs, form is None or form.is_for_people, "runs")
    entries = CommandLineInput(read_inputs(inputs, reading))
    entries.command, entries.sources = shlex.join(["satdoku", *sys.argv[1:]]), inputs
    for entry in entries:
        if isinstance(entry, Puzzle):
            out.tell_reading(entry)
            if reading.as_read:
                out.tell_unread(entry)

    def progress(done: int, total: int) -> None:
        out.done, out.total = done, total

    with out:
        out.open()
        comparison = compare(
            entries,
            encodings=",".join(encodings or ()),
            backends=",".join(backends or ()),
            executor=scheduler and out.stack.enter_context(cluster(scheduler, tell)),
            progress=progress,
            box=None if inputs else reading.box,
            **settings._asdict(),
            **reporting._asdict(),
        )
        comparisons.show(comparison, form, out.stream)
    comparisons.tell_problems(comparison)
    if rows := comparison.rows:
        undecided = sum(not row.decided for row in rows)
        tell(f"{len(rows):,} runs in {out.seconds:.1f} s, {undecided:,} undecided")
    return comparison.exit_status
