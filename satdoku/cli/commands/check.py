from satdoku.cli import options


def command(
    inputs: options.Inputs,
    encoding: options.Encoding = None,
    backend: options.Backend = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    no_presolve: options.NoPresolve = False,
    cross_check: options.CrossChecking = options.CrossCheck.AUTO,
    form: options.Format = None,
    output: options.Output = None,
    resume: options.Resume = False,
    source_format: options.From = None,
    box: options.Box = None,
    alphabet: options.Alphabet = None,
    column: options.Column = None,
) -> int:
    """Print each verdict. Succeeds only if every puzzle has exactly one solution."""
    from satdoku.api.solving import make_question
    from satdoku.cli.batch import run_batch
    from satdoku.formats import ReadOptions

    return run_batch(
        "check",
        inputs,
        ReadOptions(source_format, box, alphabet, column),
        make_question(2, encoding, backend, timeout, not no_presolve, cross_check.value),
        form=form,
        output=output,
        resume=resume,
        jobs=jobs,
        scheduler=scheduler,
    )
