"""The table of readers, and the choice among them."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from satdoku.errors import InputError, UsageError
from satdoku.formats.common.characters import plain, shown
from satdoku.formats.common.document import Document, Entry, StreamError
from satdoku.formats.common.limits import MAX_PLAIN_LINE

_HEAD_LINES = 2000
_RECORDS_SEEN = 3


class Format(NamedTuple):
    """A reader. Its module has `read(document)`, and `claims(head)` if it is tried in turn."""

    name: str
    summary: str
    module: str

    def read(self, document: Document) -> Iterator[Entry]:
        entries: Iterator[Entry] = import_module(f"{__package__}.{self.module}").read(document)
        return entries

    def claims(self, head: "Head") -> bool:
        return bool(import_module(f"{__package__}.{self.module}").claims(head))


class Head(NamedTuple):
    """The start of a document, by which its format is recognised."""

    document: Document
    # As they stand in the document.
    raw: list[str]
    # Stripped and in plain characters, without empty lines and comments.
    lines: list[str]
    # The document has no more.
    complete: bool


_LINE = Format("line", "One puzzle a line, perhaps with an id, a rating or a link", "text.reader")
_GRID = Format("grid", "One row a line: plain, framed or labelled; .sdk, .ss, .sdx", "text.reader")
_VARIANT = Format("variant", "", "variants.reader")
# In the order in which they are tried. A text that none claims is lines and grids.
_MARKED = (
    Format("opensudoku", "OpenSudoku XML", "structured.opensudoku"),
    Format("json", "JSON and JSON Lines", "structured.json_text"),
    Format("latex", "LaTeX: sudoku-block, \\setrow or tabular", "structured.latex"),
    Format(
        "csv", "CSV, TSV and .xlsx, with a puzzle column or a cell a field", "structured.columns"
    ),
    Format("matrix", "Matrix literals of MATLAB, Python, NumPy or C", "structured.literals"),
    Format("sukaku", "Nine characters a cell, each a candidate or a dot", "text.sukaku"),
)
_ALIASES = {
    **dict.fromkeys(["lines", "sdm"], "line"),
    **dict.fromkeys(["sdk", "ss", "sdx"], "grid"),
    **dict.fromkeys(["tsv", "xlsx"], "csv"),
    **dict.fromkeys(["matlab", "python", "numpy"], "matrix"),
    "jsonl": "json",
    "xml": "opensudoku",
}


@cache
def all_formats() -> tuple[Format, ...]:
    from satdoku.formats.variants.reader import FORMS

    variants = (Format(form.name, form.summary, _VARIANT.module) for form in FORMS)
    return (_LINE, _GRID, *_MARKED, *variants)


def format_named(name: str) -> Format:
    wanted = name.strip().lower()
    for format in all_formats():
        if format.name == _ALIASES.get(wanted, wanted):
            return format
    names = ", ".join(format.name for format in all_formats())
    raise UsageError(f"no input format is called {name!r}; choose from {names}")


def read_document(document: Document, may_be_empty: bool = False) -> Iterator[Entry]:
    """Never raises for what the document holds."""
    try:
        head = head_of(document)
        entries = _choose(head).read(document)
        first = next(entries, None)
        if first is not None:
            yield first
            yield from entries
        elif not may_be_empty:
            empty = head.complete and not "".join(head.raw).strip()
            where = f" in {shown(head.raw[0])}" if document.depth and head.raw else ""
            yield document.fault(None, f"no puzzle found{': it is empty' if empty else where}")
    except StreamError as error:
        yield document.fault(error.line, str(error))
    except InputError as error:
        yield document.fault(None, str(error))


def _choose(head: Head) -> Format:
    options = head.document.options
    if options.format is not None:
        return format_named(options.format)
    if options.column is None and all(map(is_bare_puzzle, head.lines)):
        return _LINE
    return next((format for format in (_VARIANT, *_MARKED) if format.claims(head)), _GRID)


def is_bare_puzzle(line: str) -> bool:
    """A 9x9 and nothing else. Its many blanks show that it is no solution or jigsaw layout."""
    if len(line) != 81 or line.strip("0123456789."):
        return False
    # The rows of a sukaku look alike, but repeat their digits down the columns.
    return line.count(".") + line.count("0") > 9 and not is_sukaku_row(line)


def is_sukaku_row(line: str) -> bool:
    in_place = all(symbol in (".", "0", "123456789"[at % 9]) for at, symbol in enumerate(line))
    return in_place and len(line) - line.count(".") - line.count("0") > 9


def head_of(document: Document) -> Head:
    """Stops early in a stream of records, so that a slow pipe is not kept waiting."""
    raw: list[str] = []
    lines: list[str] = []
    records = length = 0
    may_stream = True
    try:
        for line in document.peek():
            raw.append(line)
            length += len(line)
            line = plain(line[:MAX_PLAIN_LINE]).strip()
            if line and not line.startswith(("#", "%", "//", "```")):
                lines.append(line)
                if not is_bare_puzzle(line) and re.match(r"\w+\s*=|\.[A-Z~][a-z]", line):
                    may_stream = False
                records += _is_record(line)
            if len(raw) >= _HEAD_LINES or length > MAX_PLAIN_LINE:
                break
            if may_stream and records >= _RECORDS_SEEN:
                break
        else:
            return Head(document, raw, lines, True)
    except StreamError:
        # The reader meets it again, after the lines that came before.
        return Head(document, raw, lines, False)
    return Head(document, raw, lines, False)


def _is_record(line: str) -> bool:
    return len(line) >= 64 or line[0] + line[-1] == "{}" or (len(line) >= 16 and " " not in line)
