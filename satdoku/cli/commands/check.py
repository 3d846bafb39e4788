from satdoku.cli import options


def command(batch: options.Batch, reading: options.Reading) -> int:
    """Print each verdict. Succeeds only if every puzzle has exactly one solution."""
    from satdoku.cli.batch import run_batch

    return run_batch("check", batch, reading, limit=2)
