from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    inputs: options.Inputs,
    limit: Annotated[int | None, Option(metavar="N", help="Stop counting at N.")] = None,
    listed: Annotated[bool, Option("--list", help="Print the solutions too.")] = False,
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
    """Count solutions."""
    from satdoku.api.solving import make_question, search_limit
    from satdoku.cli.batch import run_batch
    from satdoku.formats import ReadOptions

    return run_batch(
        "count",
        inputs,
        ReadOptions(source_format, box, alphabet, column),
        make_question(
            search_limit(limit),
            encoding,
            backend,
            timeout,
            not no_presolve,
            cross_check.value,
            listed,
        ),
        form=form,
        output=output,
        resume=resume,
        jobs=jobs,
        scheduler=scheduler,
    )
