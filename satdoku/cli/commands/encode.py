from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    source: options.Input,
    reading: options.Reading,
    encoding: options.Encoding = None,
    unique: Annotated[
        bool, Option("--unique", help="Forbid one solution, so that unsatisfiable means unique.")
    ] = False,
    output: options.Output = None,
    timeout: Annotated[
        float | None,
        Option(metavar="SECONDS", help="For finding the solution that --unique forbids."),
    ] = None,
) -> None:
    """Write a puzzle as DIMACS CNF, or as a CP-SAT model."""
    from satdoku.api.exporting import require_suffix, write_formula
    from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite
    from satdoku.formats import read_one

    if output is not None:
        require_suffix(output, encoding)
    refuse_to_overwrite([source], output)
    puzzle = read_one(source, reading)
    Messages().reading(puzzle)
    with open_output(output) as stream:
        write_formula(puzzle, stream, encoding, unique, timeout)
