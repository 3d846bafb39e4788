from functools import partial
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
    form: options.DetailFormat = None,
    output: options.Output = None,
) -> int:
    """Deduce step by step, without guessing, and rate the difficulty."""
    from satdoku.api.explain import explain
    from satdoku.cli.detailed import print_each
    from satdoku.cli.inputs import progress_of
    from satdoku.display.grids import digit_named
    from satdoku.display.reasons import explanation_brief, explanation_lines
    from satdoku.model.explanation import Explanation
    from satdoku.model.puzzle import Puzzle

    own = progress_of(progress)

    def work(puzzle: Puzzle) -> Explanation:
        if digit is not None:
            digit_named(puzzle, digit)
        return explain(
            puzzle,
            progress=own,
            techniques=techniques,
            cell=cell,
            hint=hint,
            working=working,
            timeout=timeout,
        )

    in_full = partial(explanation_lines, symbol=digit)
    return print_each(
        source, reading, Explanation, work, in_full, explanation_brief, form, output, jobs
    )
