from typing import Annotated

from typer import Option

from satdoku.cli import options

AnySolution = Annotated[bool, Option("--any", help="Do not ask whether it is the only one.")]


def command(*, any_one: AnySolution = False, batch: options.Batch, reading: options.Reading) -> int:
    """Print a solution, and say whether it is the only one."""
    from satdoku.cli.batch import run_batch

    return run_batch("solve", batch, reading, limit=1 if any_one else 2)
