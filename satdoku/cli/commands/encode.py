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
            help="dimacs, lp, smtlib, minizinc, or text for reading. By default the suffix of -o "
            "decides: .lp, .smt2 or .mzn.",
        ),
    ] = None,
) -> None:
    """Write a puzzle as DIMACS or readable CNF, a CP-SAT model, LP, SMT-LIB or MiniZinc."""
    from satdoku.api.encode import language_for, write_formula
    from satdoku.cli.inputs import read_one
    from satdoku.cli.output import Output

    language = language_for(output, form)
    with Output(output, [source]) as out:
        out.tell_reading(puzzle := read_one(source, reading))
        write_formula(puzzle, out.stream, encoding, unique, timeout, language)
        if reading.as_read:
            out.tell_unread(puzzle)
