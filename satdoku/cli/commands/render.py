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
    per_page: Annotated[
        int | None, Option(metavar="N", help="Puzzles on a book's page; by default 6.")
    ] = None,
    paper: Annotated[
        str | None, Option(metavar="SIZE", help="A book's paper: a4, the default, or letter.")
    ] = None,
    solutions: Annotated[bool, Option("--solutions", help="Put them at a book's back.")] = False,
    timeout: options.Timeout = None,
) -> int:
    """Draw a puzzle, its solution, its candidates or a diagnosis, as SVG, PNG or PDF.

    The suffix of -o decides; without it, SVG is printed. Several puzzles make a book, as PDF.
    """
    from satdoku.api.render import one_or_book, render, require_picture_type, work_out
    from satdoku.cli.inputs import read_inputs
    from satdoku.cli.output import Output
    from satdoku.errors import Exit
    from satdoku.formats.sources import raising
    from satdoku.model.puzzle import Puzzle
    from satdoku.model.result import Result

    require_picture_type(output)
    with Output(output, [source]) as out:
        is_book = solutions or (per_page, paper) != (None, None)
        found = raising(read_inputs([source], reading))
        puzzle = one_or_book(found, output, is_book, show is not View.PUZZLE)
        if not isinstance(puzzle, Puzzle):
            from satdoku.api.book import write_book

            write_book(puzzle, output, per_page, paper, solutions, timeout, out.report)
            return Exit.DONE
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
