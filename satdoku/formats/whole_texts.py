"""The variant forms as readers: of a whole document, and of one line among others."""

import re
from collections.abc import Iterable, Iterator

from satdoku.formats.common.cells import placed, with_remarks
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.limits import MAX_SOURCE_CODE
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import SHORT_LINK
from satdoku.formats.common.unread_data import with_caption
from satdoku.formats.common.unread_rules import StrayRulesError, is_rule_syntax
from satdoku.formats.sites import FORMS, Form
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_title

_APART = "these rules stand apart from their grid; give the variant a file of its own"


def form_of(text: str) -> Form | None:
    return next((form for form in FORMS if form.claims(text)), None)


def _unfenced(text: str) -> str:
    return re.sub(r"(?m)^```\w*$", "", text)


def claims(document: Document) -> bool:
    form = form_of(_unfenced("\n".join(document.preview.raw)))
    if form is None or (form.one_line and document.preview.paused):
        return False
    return document.preview.complete or form_of(_unfenced(document.text())) is not None


def read(document: Document) -> Iterator[Entry]:
    named = next((form for form in FORMS if form.name == document.options.format), None)
    if named and named.one_line and document.preview.paused:
        yield from _one_a_line(document, named, document.lines())
        return
    text = _unfenced(document.text(4 * MAX_SOURCE_CODE))
    form = named or form_of(text)
    numbered = list(enumerate(text.split("\n"), 1))
    lines = [(number, line) for number, line in numbered if _has_content(line)]
    if form is None or not lines:
        return
    if form.one_line and not form.claims(text) and any(form.claims(x) for _, x in lines):
        last = lines[-1][0]
        closing = [name for _, line in numbered[last:] for name in names_in_title(line)]
        for count, entry in enumerate(_one_a_line(document, form, numbered), 1):
            yield with_remarks(entry, names=closing) if count == len(lines) else entry
    else:
        yield document.attempt(lines[0][0], read_with, form, text, document.options)


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _one_a_line(
    document: Document, form: Form, lines: Iterable[tuple[int, str]]
) -> Iterator[Entry]:
    """Comments name the puzzles below them, as far as the next comments."""
    names: list[str] = []
    is_heading = True
    for number, line in lines:
        if _has_content(line):
            entry = document.attempt(number, read_with, form, line, document.options)
            yield with_remarks(entry, names=names)
            is_heading = False
        elif line.strip():
            names = [*(names if is_heading else ()), *names_in_title(line)]
            is_heading = True


def read_with(form: Form, text: str, options: ReadOptions, source: str) -> Puzzle:
    return placed(form.read(text), options, source)


def read_one_line(text: str, source: str, options: ReadOptions, after_grid: bool) -> Puzzle | None:
    """None if the line is no variant. A link may have a name beside it."""
    form = form_of(text)
    link = re.search(r"https?://\S+", text)
    before = after = ""
    if form is None and link and len(link[0]) > SHORT_LINK and (form := form_of(link[0])):
        before, text, after = text.partition(link[0])
    if form is None:
        if is_rule_syntax(text):
            raise StrayRulesError("the line has variant rules in a form that cannot be read")
        return None
    if not form.one_line:
        raise StrayRulesError(_APART)
    puzzle = read_with(form, text, options, source)
    if after_grid and form.name == "jigsaw" and len("".join(text.split())) == puzzle.size**2:
        raise StrayRulesError(_APART)
    return with_caption(puzzle, before, after)
