import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from satdoku.cli import options


def command(
    formula: Annotated[Path, Argument(metavar="FILE", help="DIMACS written by encode.")],
    model: Annotated[str, Argument(metavar="MODEL", help="The solver's output, or - to read it.")],
    form: options.DetailFormat = None,
    as_read: options.AsRead = False,
) -> int:
    """Turn a solver's output back into a checked grid."""
    from satdoku.api.decode import decode, decode_output
    from satdoku.cli.detailed import output_in, print_one
    from satdoku.display.verdicts import solution_line, verdict_block

    if model == "-":
        output = sys.stdin.buffer.read() if sys.stdin else b""
        result = decode_output(formula, output, "<stdin>", as_read)
    else:
        result = decode(formula, model, as_read=as_read)
    block = verdict_block(result, with_solution=True, labelled=False)
    print_one(
        output_in(form), result, form, solution_line(result) if form is options.Form.LINE else block
    )
    return result.exit_status
