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
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="FORM",
            help="dimacs, lp, smtlib or minizinc. By default the suffix of -o decides: "
            ".lp, .smt2 or .mzn.",
        ),
    ] = None,
) -> None:
    """Write a puzzle as DIMACS CNF, a CP-SAT model, LP, SMT-LIB or MiniZinc."""
    from satdoku.api.encode import language_for, write_formula
    from satdoku.cli.inputs import read_one
    from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite

    language = language_for(output, form)
    refuse_to_overwrite([source], output)
    puzzle = read_one(source, reading)
    Messages().reading(puzzle)
    with open_output(output) as stream:
        write_formula(puzzle, stream, encoding, unique, timeout, language)
    if reading.as_read:
        Messages().unread(puzzle)
