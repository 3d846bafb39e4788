"""The `convert` command."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from satdoku.cli import options

Canonical = Annotated[
    bool, Option("--canonical", help="Write each classic as its least equivalent (minlex).")
]


def command(
    inputs: options.Inputs,
    reading: options.Reading,
    form: options.Target = None,
    output: options.Output = None,
    canonical: Canonical = False,
    shuffle: Annotated[
        int | None, Option(metavar="N", help="Write N different equivalent copies of each puzzle.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Makes the copies repeatable.")] = None,
    keep_columns: options.KeepColumns = False,
    with_solution: Annotated[
        bool, Option("--with-solution", help="Solve it, and put the solution in the link or TOML.")
    ] = False,
) -> int:
    """Rewrite puzzles in another form, unless it would lose something that matters."""
    from satdoku.api.convert import equivalents, ready_for
    from satdoku.cli.inputs import arrivals
    from satdoku.cli.rewriting import Rewriter

    rewriter = Rewriter(form, output, inputs, keep_columns, whole_rows=shuffle is not None)
    reading = replace(reading, keep_columns=rewriter.keep_columns, rewriting=not keep_columns)
    entries = rewriter.counted(arrivals(inputs, reading))
    entries = equivalents(entries, canonical, shuffle, seed, rewriter.note, rewriter.warn)
    with rewriter:
        rewriter.rewrite(ready_for(rewriter.form, entries), with_solution)
    return rewriter.exit_status
