from pathlib import Path
from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    source: options.Input,
    reading: options.Reading,
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="The folder to write.")],
    backend: options.Backend = None,
    timeout: options.Timeout = None,
    form: options.DetailFormat = None,
) -> int:
    """Write a certificate that a puzzle is unique, or has no solution."""
    from satdoku.api.prove import prove
    from satdoku.cli.detailed import output_in, print_one
    from satdoku.cli.inputs import read_one
    from satdoku.errors import Exit
    from satdoku.escaping import printable
    from satdoku.model.result import Status

    puzzle = read_one(source, reading)
    with output_in(form) as out:
        proof = prove(puzzle, output, backend=backend, timeout=timeout)
        done = f"certificate written to {output}" if proof.certificate else "no certificate written"
        print_one(out, proof, form, printable(f"{proof.status}: {done}") + "\n")
    return Exit.NEGATIVE if proof.status is Status.MULTIPLE else proof.exit_status
