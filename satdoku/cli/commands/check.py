from dataclasses import replace
from typing import Annotated

from typer import Option

from satdoku.cli import options

Strict = Annotated[
    bool, Option("--strict", help="Grade the input's own solutions, and fail if one is wrong.")
]
AnswerColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column or key that holds the answers.")
]


def command(
    *,
    strict: Strict = False,
    answer_column: AnswerColumn = None,
    batch: options.Batch,
    reading: options.Reading,
) -> int:
    """Print each verdict. Succeeds only if every puzzle has exactly one solution."""
    from satdoku.cli.batch import run_batch

    reading = replace(reading, answer_column=answer_column)
    return run_batch("check", batch, reading, limit=2, strict=strict)
