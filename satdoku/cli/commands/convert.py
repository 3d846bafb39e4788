"""The `convert` command."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from typer import Option

from satdoku.cli import options
from satdoku.errors import Exit

Target = Annotated[
    str | None,
    Option(
        "--format",
        "--to",
        metavar="FORM",
        help="line, grid, sdk, csv, jsonl, matlab or toml. By default the suffix of -o decides, "
        "or else line.",
    ),
]


def command(
    inputs: options.Inputs,
    reading: options.Reading,
    form: Target = None,
    output: options.Output = None,
) -> int:
    """Rewrite puzzles in another form, unless it would lose rules or candidates."""
    from satdoku.cli.inputs import arrivals
    from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite, tell
    from satdoku.formats.writers import form_for, write_puzzles
    from satdoku.model.puzzle import Puzzle

    form = form_for(form, output.suffix if output else None)
    refuse_to_overwrite(inputs, output)
    messages, status = Messages(), Exit.DONE

    def readable() -> Iterator[Puzzle]:
        nonlocal status
        for entry in arrivals(inputs, reading):
            if entry is None:
                sys.stdout.flush()
            elif isinstance(entry, Puzzle):
                messages.reading(entry)
                yield entry
            else:
                tell(f"error: {entry.message}")
                status = Exit.BAD_INPUT

    puzzles = readable()
    # With nothing to write, an existing output file is left as it is.
    if (first := next(puzzles, None)) is not None:
        with open_output(output) as stream:
            write_puzzles(chain([first], puzzles), stream, form)
    return status
