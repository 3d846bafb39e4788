"""The text below a grid. SVG does not wrap lines, so their widths are estimated."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import category, east_asian_width

from satdoku.escaping import printable
from satdoku.model.puzzle import Puzzle

FONTS = "Helvetica, Arial, sans-serif"

_SIZE, _TITLE_SIZE = 14, 18
_LEADING = 1.36
_SWATCH = 13
# In ems, for Helvetica and its like, rounded up.
_WIDTHS = {
    **dict.fromkeys(" !',./:;Ifijlt|", 0.28),
    **dict.fromkeys("()-r{}", 0.34),
    **dict.fromkeys("Mmw%", 0.89),
    **dict.fromkeys("W@—…", 1.02),
}
_BOLD_WIDTH = 1.15


class Paragraph(NamedTuple):
    text: str
    # The fill of the cells that it explains.
    fill: str | None = None
    is_title: bool = False


def credits(puzzle: Puzzle) -> list[Paragraph]:
    """The title, the author and the setter's rules, and a gap after them."""
    author, prose = puzzle.reading.author, puzzle.reading.rules_text
    title = [] if puzzle.id is None else [Paragraph(str(puzzle.id), is_title=True)]
    byline = [f"by {author}"] if author else []
    lines = ["", *prose.splitlines(), ""] if prose else []
    return title + [Paragraph(text) for text in (*byline, *lines)]


def _shown(text: str) -> str:
    """Prose may need joiners and marks of direction, but never a control character."""
    return "".join(char if category(char) == "Cf" else printable(char) for char in text)


def _ems(char: str) -> float:
    if category(char) in ("Mn", "Cf"):
        return 0
    if east_asian_width(char) in "WF" or category(char) == "So":
        return 1.05
    return _WIDTHS.get(char) or (0.78 if char.isupper() else 0.57 if char.isascii() else 0.66)


def lines_of(paragraph: Paragraph, width: float) -> Iterator[str]:
    room = width / (_TITLE_SIZE * _BOLD_WIDTH if paragraph.is_title else _SIZE)
    line, used = "", 0.0
    for word in re.findall(r" ?[^ ]+", _shown(" ".join(paragraph.text.split()))):
        fits = sum(map(_ems, word)) <= room
        for piece in [word] if fits else word:
            width = sum(map(_ems, piece))
            if used + width > room:
                yield line
                line, used, piece = "", 0.0, piece.lstrip(" ")
            line, used = line + piece, used + width
    if line:
        yield line


def typeset(paragraphs: Sequence[Paragraph], width: float) -> tuple[list[str], float]:
    """Its elements, with the origin at its top left, and its height."""
    elements, top = [], 0.0
    for paragraph in paragraphs:
        _, fill, is_title = paragraph
        size, indent = _TITLE_SIZE if is_title else _SIZE, _SWATCH + 6 if fill else 0
        weight = ' font-weight="bold"' if is_title else ""
        if fill:
            elements.append(
                f'<rect x="0" y="{top + 3:g}" width="{_SWATCH}" height="{_SWATCH}" '
                f'fill="{fill}" stroke="#777777"/>'
            )
        lines = list(lines_of(paragraph, width - indent))
        for line in lines:
            elements.append(
                f'<text x="{indent}" y="{top + size:g}" font-size="{size}"{weight}>'
                f"{html.escape(line)}</text>"
            )
            top += round(size * _LEADING)
        top += 0 if lines else size / 2
    return elements, top
