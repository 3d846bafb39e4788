from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    *,
    limit: Annotated[int | None, Option(metavar="N", help="Stop counting at N.")] = None,
    listed: Annotated[bool, Option("--list", help="Print the solutions too.")] = False,
    batch: options.Batch,
    reading: options.Reading,
) -> int:
    """Count solutions."""
    from satdoku.api.solving import search_limit
    from satdoku.cli.batch import run_batch

    return run_batch("count", batch, reading, search_limit(limit), keep_all=listed)
