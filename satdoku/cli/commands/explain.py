from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    source: options.Input,
    reading: options.Reading,
    progress: options.OwnDigits = None,
    techniques: Annotated[
        str | None, Option(metavar="A,B", help="Use only these techniques or families.")
    ] = None,
    hint: Annotated[bool, Option("--hint", help="Stop at the next digit placed.")] = False,
    cell: Annotated[
        str | None, Option(metavar="rRcC", help="Stop at this cell, and show its working.")
    ] = None,
    digit: Annotated[
        str | None, Option(metavar="D", help="At the end, show only where this can still go.")
    ] = None,
    working: Annotated[bool, Option("--working", help="Spell out every naked single.")] = False,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    form: Annotated[options.BatchForm | None, Option("--format", help="By default, grid.")] = None,
    output: options.Output = None,
    resume: options.Resume = False,
    keep_columns: options.KeepColumns = False,
) -> int:
    """Deduce step by step, without guessing, and rate the difficulty."""
    from satdoku.api.explain import explain
    from satdoku.cli.detailed_batch import DetailedRun
    from satdoku.cli.inputs import progress_of
    from satdoku.cli.journal import fingerprint
    from satdoku.display.grids import digit_named
    from satdoku.display.reasons import explanation_brief, explanation_lines
    from satdoku.explain.techniques import select
    from satdoku.model.explanation import Explanation
    from satdoku.model.puzzle import Puzzle

    # A mistyped name is refused before the output is begun.
    select(techniques)
    own = progress_of(progress)
    asked = partial(explain, techniques=techniques, cell=cell, hint=hint, working=working)

    def work(puzzle: Puzzle) -> Explanation:
        if digit is not None:
            digit_named(puzzle, digit)
        return asked(puzzle, progress=own, timeout=timeout)

    batch = options.BatchOptions([source], timeout=timeout, jobs=jobs, scheduler=scheduler)
    batch = batch._replace(form=form, output=output, resume=resume, keep_columns=keep_columns)
    played = fingerprint([str(own)]) if isinstance(own, Path) else own
    views = partial(explanation_lines, symbol=digit), explanation_brief
    settings = asked.keywords | {"digit": digit, "progress": played}
    return DetailedRun(batch, reading, Explanation, work, *views, settings).run()
