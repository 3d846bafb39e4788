from typing import Annotated

from typer import Option

from satdoku.cli import options

Strict = Annotated[
    bool, Option("--strict", help="Grade the input's own solutions, and fail if one is wrong.")
]


def command(*, strict: Strict = False, batch: options.Batch, reading: options.Reading) -> int:
    """Print each verdict. Succeeds only if every puzzle has exactly one solution."""
    from satdoku.cli.batch import run_batch

    return run_batch("check", batch, reading, limit=2, strict=strict)
