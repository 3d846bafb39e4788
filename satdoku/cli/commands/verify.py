from pathlib import Path
from typing import Annotated

from typer import Argument

from satdoku.cli import options


def command(
    certificate: Annotated[Path, Argument(metavar="DIR", help="A folder written by prove.")],
    timeout: options.Timeout = None,
    form: options.DetailFormat = None,
    as_read: options.AsRead = False,
) -> int:
    """Check a certificate, trusting nothing in it."""
    from satdoku.api.prove import verify
    from satdoku.cli.detailed import output_in, print_one
    from satdoku.display.grids import grid_lines
    from satdoku.display.verdicts import meaning

    with output_in(form) as out:
        result = verify(certificate, timeout=timeout, as_read=as_read)
    lines = ["not verified" if result.trouble else "rejected"]
    if result.accepted and result.puzzle is not None:
        # The reader must see which puzzle it is that was proved.
        grid = [] if form is options.Form.LINE else grid_lines(result.puzzle, result.puzzle.givens)
        lines = [*grid, f"verified: {result.status}: {meaning(result)}"]
    print_one(out, result, form, "\n".join(lines) + "\n")
    return result.exit_status
