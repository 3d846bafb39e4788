from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    *,
    limit: Annotated[int | None, Option(metavar="N", help="Stop counting at N.")] = None,
    listed: Annotated[bool, Option("--list", help="Print the solutions too.")] = False,
    estimate: Annotated[
        bool, Option("--estimate", help="Estimate a long count, in about 2 s or the timeout.")
    ] = False,
    seed: Annotated[int | None, Option(metavar="N", help="For --estimate; 0 by default.")] = None,
    batch: options.Batch,
    reading: options.Reading,
) -> int:
    """Count solutions, or estimate their number."""
    from satdoku.api.solve import search_limit, seed_for_estimate
    from satdoku.cli.batch import run_batch

    seed = seed_for_estimate(estimate, seed, listed or limit is not None)
    return run_batch("count", batch, reading, search_limit(limit), listed, estimate_seed=seed)
