from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    inputs: options.Inputs,
    any_solution: Annotated[
        bool, Option("--any", help="Do not ask whether it is the only one.")
    ] = False,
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
    """Print a solution, and say whether it is the only one."""
    from satdoku.api.solving import make_question
    from satdoku.cli.batch import run_batch
    from satdoku.formats import ReadOptions

    return run_batch(
        "solve",
        inputs,
        ReadOptions(source_format, box, alphabet, column),
        make_question(
            1 if any_solution else 2, encoding, backend, timeout, not no_presolve, cross_check.value
        ),
        form=form,
        output=output,
        resume=resume,
        jobs=jobs,
        scheduler=scheduler,
    )
