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
    HINT = "hint"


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
    from satdoku.cli.output import Output
    from satdoku.errors import Exit
    from satdoku.model.result import Result

    require_picture_type(output)
    with Output(output, [source]) as out:
        puzzle = read_one(source, reading)
        subject = work_out(puzzle, show, timeout)
        if isinstance(subject, Result):
            out.report([subject])
            if subject.error is not None:
                return subject.trouble
            text, status = render(subject, out.path), subject.exit_status
        else:
            out.tell_reading(puzzle)
            out.tell_unread(subject)
            text, status = render(subject, out.path, show=show), Exit.DONE
        if out.path is None:
            out.write(text)
    return status
