"""render."""

import warnings
from collections.abc import Callable
from pathlib import Path

from satdoku.display.svg import conversion
from satdoku.display.svg.picture import svg
from satdoku.display.svg.views import candidates_view, puzzle_view, result_view
from satdoku.errors import InputError, UsageError
from satdoku.files import PathLike, replacing
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result

VIEWS = ("puzzle", "solution", "candidates", "true-candidates", "diagnosis")


def require_picture_type(output: PathLike | None) -> None:
    suffix = "" if output is None else Path(output).suffix.lower()
    if suffix in conversion.SUFFIXES:
        conversion.require_converter()
    elif suffix in (".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".eps", ".tif", ".tiff"):
        raise UsageError(f"render does not write {suffix}; name the file .svg, .png or .pdf")


def _save(text: str, output: PathLike) -> None:
    suffix = Path(output).suffix.lower()
    data = conversion.converted(text, suffix) if suffix in conversion.SUFFIXES else text.encode()
    with replacing(output) as stream:
        stream.buffer.write(data)
    if suffix in conversion.SUFFIXES and (missing := conversion.without_glyphs(text)):
        advice = "they are drawn as boxes. Install a font that has them, or write SVG"
        warnings.warn(f"no font here has the characters {missing[:20]}; {advice}", stacklevel=3)


def work_out(puzzle: Puzzle, show: str, timeout: float | None) -> Puzzle | Result:
    """What has to be known before the view can be drawn."""
    if show in ("puzzle", "candidates"):
        return puzzle
    from satdoku.api.candidates import candidates
    from satdoku.api.diagnosing import diagnose
    from satdoku.api.solving import solve

    work: dict[str, Callable[..., Result]] = {
        "solution": solve,
        "true-candidates": candidates,
        "diagnosis": diagnose,
    }
    return work[show](puzzle, timeout=timeout)


def render(
    subject: object,
    output: PathLike | None = None,
    *,
    show: str | None = None,
    timeout: float | None = None,
    box: BoxLike | None = None,
) -> str:
    """The SVG text of a puzzle or of any result, also written to `output` if that is given.

    A file named .png or .pdf is written in that form, which needs the extra `images`.
    `show` is puzzle, solution, candidates, true-candidates or diagnosis. By default a subject
    shows itself.
    """
    require_picture_type(output)
    if show is not None and show not in VIEWS:
        raise UsageError(f"cannot show {show!r}; choose from {', '.join(VIEWS)}")
    if isinstance(subject, Result):
        if subject.puzzle is None:
            raise InputError(f"there is no puzzle to draw: {subject.error}")
        puzzle = subject.puzzle
    else:
        subject = puzzle = to_puzzle(subject, ReadOptions(box=box))
    if show is not None:
        subject = work_out(puzzle, show, timeout)
    if isinstance(subject, Result):
        text = svg(result_view(subject, puzzle))
    else:
        text = svg(candidates_view(puzzle) if show == "candidates" else puzzle_view(puzzle))
    if output is not None:
        _save(text, output)
    return text
