"""The `minimize` command."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    inputs: options.Inputs,
    reading: options.Reading,
    symmetry: options.Symmetry = "none",
    grade: options.Grade = None,
    seed: Annotated[int, Option(metavar="N", help="Another gives other puzzles.")] = 0,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Try so long for fewer, on each puzzle.")
    ] = None,
    jobs: options.Jobs = None,
    form: options.Target = None,
    output: options.Output = None,
    keep_columns: options.KeepColumns = False,
) -> int:
    """Remove givens and clues from unique puzzles until none can go."""
    from satdoku.cli.inputs import arrivals
    from satdoku.cli.rewriting import Rewriter
    from satdoku.errors import Exit
    from satdoku.generate.minimizing import minimized

    rewriter = Rewriter(form, output, inputs, keep_columns)
    reading = replace(reading, keep_columns=keep_columns, rewriting=not keep_columns)

    def warn(text: str) -> None:
        rewriter.warn(text)
        rewriter.exit_status = max(rewriter.exit_status, Exit.LIMIT)

    with rewriter:
        rewriter.open()
        entries = rewriter.counted(arrivals(inputs, reading))
        rewriter.rewrite(minimized(entries, symmetry, grade, seed, timeout, jobs, warn))
    return rewriter.exit_status
