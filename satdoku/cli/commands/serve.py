from typing import Annotated

from typer import Argument, Option

from satdoku.cli import options


def command(
    source: Annotated[str | None, Argument(metavar="[INPUT]", help=options.INPUT_HELP)] = None,
    *,
    port: Annotated[int | None, Option(metavar="N", help="8981 by default; 0 for any.")] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
    reading: options.Reading,
) -> None:
    """Set, solve and understand puzzles on a page in your browser."""
    from satdoku.web.serve import serve_input

    serve_input(source, reading, port, not no_open)
