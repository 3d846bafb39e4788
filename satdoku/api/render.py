"""render."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Unpack

from satdoku.api.read import (
    ReadKeywords,
    puzzle_of,
    read_options,
    taken_as_read,
    takes_keywords,
)
from satdoku.arguments import seconds_allowed
from satdoku.display.svg import conversion
from satdoku.display.svg.picture import svg
from satdoku.display.svg.views import candidates_view, captioned_step_view, puzzle_view, result_view
from satdoku.errors import InputError, UsageError
from satdoku.files import PathLike, replacing
from satdoku.formats.file_names import form_of_file, suffix_of
from satdoku.formats.sources import only_puzzle
from satdoku.model.explanation import Explanation
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result

VIEWS = ("puzzle", "solution", "candidates", "true-candidates", "diagnosis", "hint")


def require_picture_type(output: PathLike | None) -> None:
    if form_of_file(output, ("svg", "png", "pdf"), None) in ("png", "pdf"):
        conversion.require_converter()


def _save(text: str, output: PathLike) -> None:
    suffix = Path(output).suffix.lower()
    data = conversion.converted(text, suffix) if suffix in conversion.SUFFIXES else text.encode()
    with replacing(output) as stream:
        stream.buffer.write(data)
    if suffix in conversion.SUFFIXES:
        conversion.warn_of_missing_glyphs(text)


def one_or_book(
    puzzles: Iterable[Puzzle], output: PathLike | None, is_asked: bool, has_view: bool
) -> Puzzle | Iterable[Puzzle]:
    """All the puzzles, if a book `is_asked` for or several go to a PDF; or else the only one."""
    first = list(islice(rest := iter(puzzles), 2))
    if not first or not (is_asked or (first[1:] and suffix_of(output) == ".pdf")):
        return only_puzzle(first)
    if has_view:
        raise UsageError("a book shows its puzzles as they are; --solutions adds their solutions")
    return chain(first, rest)


def work_out(puzzle: Puzzle, show: str, timeout: float | None) -> Puzzle | Result:
    """What has to be known before the view can be drawn."""
    if show == "puzzle":
        return puzzle
    if show == "candidates":
        from satdoku.engine import screen

        return screen(puzzle, seconds_allowed(timeout))
    from satdoku.api.candidates import candidates
    from satdoku.api.diagnose import diagnose
    from satdoku.api.explain import explain
    from satdoku.api.solve import solve

    work: dict[str, Callable[..., Result]] = {
        "solution": solve,
        "true-candidates": candidates,
        "diagnosis": diagnose,
        "hint": partial(explain, hint=True),
    }
    return work[show](puzzle, timeout=timeout)


@takes_keywords
def render(
    subject: object,
    output: PathLike | None = None,
    *,
    show: str | None = None,
    step: int | None = None,
    per_page: int | None = None,
    paper: str | None = None,
    solutions: bool = False,
    timeout: float | None = None,
    **reading: Unpack[ReadKeywords],
) -> str:
    """The SVG text of a puzzle or of any result, also written to `output` if that is given.

    A file named .png or .pdf is written in that form, which needs the extra `images`.
    `show` is puzzle, solution, candidates, true-candidates, diagnosis or hint. By default a subject
    shows itself. Of an explanation, `step` draws that step, counted from 1.

    Several puzzles, as `convert` takes them, make a book in a .pdf, whose first page is returned.
    So does any of `per_page` (6), `paper` (a4 or letter) and `solutions`.
    """
    require_picture_type(output)
    if show is not None and show not in VIEWS:
        raise UsageError(f"cannot show {show!r}; choose from {', '.join(VIEWS)}")
    options, is_book = read_options(reading), solutions or (per_page, paper) != (None, None)
    if is_book or (suffix_of(output) == ".pdf" and not isinstance(subject, Result)):
        from satdoku.api.book import write_book
        from satdoku.api.convert import puzzles_in

        found = puzzles_in(subject, options)
        found = map(taken_as_read, found) if options.as_read else found
        subject = one_or_book(found, output, is_book, show not in (None, "puzzle") or bool(step))
        if not isinstance(subject, Puzzle):
            return write_book(subject, output, per_page, paper, solutions, timeout)
    if isinstance(subject, Result):
        if subject.puzzle is None:
            raise InputError(f"there is no puzzle to draw: {subject.error}")
        puzzle = taken_as_read(subject.puzzle) if options.as_read else subject.puzzle
    else:
        subject = puzzle = puzzle_of(subject, options)
    if show is not None:
        subject = work_out(puzzle, show, timeout)
    if step is not None:
        if not isinstance(subject, Explanation):
            raise UsageError("only an explanation has a step to draw")
        text = svg(captioned_step_view(subject, step))
    elif isinstance(subject, Result):
        text = svg(result_view(subject, puzzle))
    else:
        text = svg(candidates_view(puzzle) if show == "candidates" else puzzle_view(puzzle))
    if output is not None:
        _save(text, output)
    return text
