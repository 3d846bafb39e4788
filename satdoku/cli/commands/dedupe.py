"""The `dedupe` command."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from satdoku.cli import options

Against = Annotated[
    list[str] | None,
    Option(metavar="OTHER", help="Also drop the puzzles of this input. May be repeated."),
]


def command(
    inputs: options.Inputs,
    reading: options.Reading,
    against: Against = None,
    form: options.Target = None,
    output: options.Output = None,
    keep_columns: options.KeepColumns = False,
) -> int:
    """Keep the first of the classic puzzles that are the same but for a shuffle."""
    from satdoku.cli.inputs import arrivals, read_inputs
    from satdoku.cli.rewriting import Rewriter
    from satdoku.cli.standard_streams import tell
    from satdoku.dedupe.deduplicator import Deduplicator
    from satdoku.errors import UsageError

    others = against or []
    rewriter = Rewriter(form, output, [*inputs, *others], keep_columns, whole_rows=True)
    if [*inputs, *others].count("-") > 1:
        raise UsageError("standard input can be read only once")
    classes = Deduplicator(rewriter.note)
    with rewriter:
        for other in others:
            entries = rewriter.counted(read_inputs([other], reading))
            for refusal in classes.exclude(entries, other):
                rewriter.error(refusal)
        reading = replace(reading, keep_columns=rewriter.keep_columns, rewriting=not keep_columns)
        entries = rewriter.counted(arrivals(inputs, reading))
        rewriter.rewrite(classes.firsts(entries))
    refused = rewriter.errors
    counts = [f"{classes.kept:,} kept", f"{classes.repeats:,} dropped as repeats"]
    if others:
        counts.append(f"{classes.in_other:,} dropped as found in {' or '.join(others)}")
    if refused:
        counts.append(f"{refused:,} left out as not wholly read or not a classic 4x4, 6x6 or 9x9")
    total = classes.kept + classes.repeats + classes.in_other + refused
    puzzles = "1 puzzle" if total == 1 else f"{total:,} puzzles"
    tell(f"{puzzles} in {rewriter.seconds:.1f} s: {', '.join(counts)}")
    return rewriter.exit_status
