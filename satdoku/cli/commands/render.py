from enum import StrEnum
from typing import Annotated

from typer import Option

from satdoku.cli import options


class View(StrEnum):
    PUZZLE = "puzzle"
    SOLUTION = "solution"
    CANDIDATES = "candidates"
    TRUE_CANDIDATES = "true-candidates"
    DIAGNOSIS = "diagnosis"


def command(
    source: options.Input,
    reading: options.Reading,
    show: Annotated[View, Option(help="What to draw.")] = View.PUZZLE,
    output: options.Output = None,
    timeout: options.Timeout = None,
) -> int:
    """Draw a puzzle, its solution, its candidates or a diagnosis, as SVG, PNG or PDF.

    The suffix of -o decides; without it, SVG is printed.
    """
    from satdoku.api.render import render, require_picture_type, work_out
    from satdoku.cli.inputs import read_one
    from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite
    from satdoku.errors import Exit
    from satdoku.model.result import Result

    require_picture_type(output)
    refuse_to_overwrite([source], output)
    path = None if str(output) == "-" else output
    puzzle = read_one(source, reading)
    subject = work_out(puzzle, show, timeout)
    if isinstance(subject, Result):
        Messages().report([subject])
        if subject.error is not None:
            return subject.trouble
        text, status = render(subject, path), subject.exit_status
    else:
        Messages().reading(puzzle)
        Messages().unread(subject)
        text, status = render(subject, path, show=show), Exit.DONE
    if path is None:
        with open_output(None) as stream:
            stream.write(text)
    return status
