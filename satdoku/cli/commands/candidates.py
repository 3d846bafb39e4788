from functools import partial

from satdoku.cli import options


def command(
    source: options.Input,
    reading: options.Reading,
    encoding: options.Encoding = None,
    backend: options.Backend = None,
    timeout: options.Timeout = None,
    cross_check: options.CrossChecking = options.CrossCheck.AUTO,
    jobs: options.Jobs = None,
    form: options.DetailFormat = None,
    output: options.Output = None,
) -> int:
    """Show the digits that each cell takes in some solution."""
    from satdoku.api.candidates import candidates
    from satdoku.cli.detailed_batch import DetailedRun
    from satdoku.display.reasons import candidates_brief, candidates_lines
    from satdoku.model.diagnosis import Candidates

    work = partial(
        candidates,
        encoding=encoding,
        backend=backend,
        timeout=timeout,
        cross_check=cross_check.value,
    )
    batch = options.detail_batch(source, jobs, form, output)
    return DetailedRun(batch, reading, Candidates, work, candidates_lines, candidates_brief).run()
