"""Handing a document to the reader of its format. Readers load on first use."""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from satdoku.errors import InputError
from satdoku.formats.catalog import format_named
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry, StreamError
from satdoku.formats.common.line_kinds import is_bare_puzzle

# One reader has all the variant formats. A text that none claims is lines and grids.
_TRIED_IN_TURN = ("toml", "opensudoku", "json", "latex", "csv", "matrix", "sukaku")


def read_document(document: Document, may_be_empty: bool = False) -> Iterator[Entry]:
    """Never raises for what the document holds."""
    try:
        entries = _reader(_format_of(document)).read(document)
        first = next(entries, None)
        if first is not None:
            yield first
            yield from entries
        elif not may_be_empty:
            raw, _, complete = document.preview
            empty = complete and not "".join(raw).strip()
            where = f" in {shown(raw[0])}" if document.depth and raw else ""
            yield document.fault(None, f"no puzzle found{': it is empty' if empty else where}")
    except InputError as error:
        yield document.fault(error.line if isinstance(error, StreamError) else None, str(error))


def _reader(format: str) -> ModuleType:
    return import_module(f"{__package__}.{format_named(format).module}")


def _format_of(document: Document) -> str:
    options, lines = document.options, document.preview.lines
    if options.format is not None:
        return options.format
    if options.column is None and all(map(is_bare_puzzle, lines)):
        return "line"
    return next((name for name in _TRIED_IN_TURN if _reader(name).claims(document)), "grid")
