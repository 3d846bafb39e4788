"""Formats in which a text is one puzzle: as a whole document, and as one line among others."""

import re
from collections.abc import Iterable, Iterator

from satdoku.formats.catalog import Format, Takes, formats_taking, load
from satdoku.formats.common.cells import placed, with_remarks
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.limits import MAX_SOURCE_CODE
from satdoku.formats.common.line_kinds import holds_cells, is_row
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import SHORT_LINK
from satdoku.formats.unread.words import (
    CREDIT,
    LINK,
    StrayRulesError,
    is_rule_syntax,
    with_caption,
)
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_title

_APART = "these rules stand apart from their grid; give the variant a file of its own"
_FORMATS = formats_taking(Takes.TEXT, Takes.LINE)


def format_of_text(text: str) -> Format | None:
    return next((format for format in _FORMATS if load(format.claims)(text)), None)


def format_of_link(text: str) -> Format | None:
    return format_of_text(text) if re.match(r"\S*\w\.[a-z]+/", text) else None


def _unfenced(text: str) -> str:
    return re.sub(r"(?m)^```\w*$", "", text)


def format_of_document(document: Document) -> Format | None:
    preview = document.preview
    format = format_of_text(_unfenced("\n".join(preview.raw)))
    if format is None or (format.takes is Takes.LINE and preview.paused):
        return None
    return format if preview.complete else format_of_text(_unfenced(document.text()))


def read_texts(document: Document, format: Format) -> Iterator[Entry]:
    may_be_list, claims = format.takes is Takes.LINE, load(format.claims)
    if may_be_list and document.preview.paused:
        yield from _one_a_line(document, format, document.lines())
        return
    text = _unfenced(document.text(4 * MAX_SOURCE_CODE))
    numbered = list(enumerate(text.split("\n"), 1))
    lines = [(number, line) for number, line in numbered if _has_content(line)]
    if not lines:
        return
    if may_be_list and not claims(text) and any(claims(line) for _, line in lines):
        last = lines[-1][0]
        closing = [name for _, line in numbered[last:] for name in names_in_title(line)]
        for count, entry in enumerate(_one_a_line(document, format, numbered), 1):
            yield with_remarks(entry, names=closing) if count == len(lines) else entry
    else:
        yield document.attempt(lines[0][0], read_with, format, text, document.options)


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _one_a_line(
    document: Document, format: Format, lines: Iterable[tuple[int, str]]
) -> Iterator[Entry]:
    """Comments name the puzzles below them, as far as the next comments."""
    names: list[str] = []
    is_heading = True
    for number, line in lines:
        if _has_content(line):
            entry = document.attempt(number, read_with, format, line, document.options)
            yield with_remarks(entry, names=names)
            is_heading = False
        elif line.strip():
            names = [*(names if is_heading else ()), *names_in_title(line)]
            is_heading = True


def read_with(format: Format, text: str, options: ReadOptions, source: str) -> Puzzle:
    reader = format.fetcher if options.fetch and format.fetcher else format.reader
    return placed(load(reader)(text), options, source, is_packed=format.takes is Takes.LINE)


def _is_listed(line: str) -> bool:
    """Whether a short link with words beside it stands for a puzzle, and credits no grid."""
    words = re.sub(LINK, " ", line).strip()
    has_grid = holds_cells(words) or (words and is_row(words))
    # "Fog by Ann" is a name, where "Source:" and "taken from" lead up to a credit.
    is_credit = re.search(rf"^\W*{CREDIT}|{CREDIT}\W*{LINK}", line)
    return bool(re.search(r"\.\w+/\S", line)) and not (has_grid or is_credit)


def read_one_line(text: str, source: str, document: Document, after_grid: bool) -> Puzzle | None:
    """None if the line is no variant. A link may have a name beside it."""
    format = format_of_text(text)
    link = re.search(r"(?:https?://|\bsudokupad\.app/)\S+", text)
    before = after = ""
    if (
        format is None
        and link
        and (len(link[0]) > SHORT_LINK or _is_listed(text))
        and (format := format_of_text(link[0]))
    ):
        before, text, after = text.partition(link[0])
    if format is None:
        if is_rule_syntax(text):
            raise StrayRulesError("the line has variant rules in a form that cannot be read")
        return None
    if format.takes is Takes.TEXT:
        raise StrayRulesError(_APART)
    puzzle = read_with(format, text, document.options, source)
    if after_grid and format.name == "jigsaw" and len("".join(text.split())) == puzzle.size**2:
        raise StrayRulesError(_APART)
    return with_caption(puzzle, before, after)
