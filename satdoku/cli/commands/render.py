from enum import StrEnum
from typing import Annotated

from typer import Option

from satdoku.cli import options


class View(StrEnum):
    PUZZLE = "puzzle"
    SOLUTION = "solution"
    CANDIDATES = "candidates"
    DIAGNOSIS = "diagnosis"


def command(
    source: options.Input,
    reading: options.Reading,
    show: Annotated[View, Option(help="What to draw.")] = View.PUZZLE,
    output: options.Output = None,
    timeout: options.Timeout = None,
) -> int:
    """Draw a puzzle, its solution, its candidates or a diagnosis, as SVG."""
    from satdoku.api.rendering import render, require_svg, work_out
    from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite
    from satdoku.errors import Exit
    from satdoku.formats import read_one
    from satdoku.model.result import Result

    require_svg(output)
    refuse_to_overwrite([source], output)
    puzzle = read_one(source, reading)
    subject = work_out(puzzle, show, timeout)
    if isinstance(subject, Result):
        Messages().report([subject])
        if subject.error is not None:
            return subject.trouble
        text, status = render(subject), subject.exit_status
    else:
        Messages().reading(puzzle)
        text, status = render(puzzle, show=show), Exit.DONE
    with open_output(output) as stream:
        stream.write(text)
    return status
