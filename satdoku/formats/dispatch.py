"""Handing a document to the reader of its format. Readers load on first use."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from itertools import islice
from types import ModuleType

from satdoku.errors import InputError
from satdoku.formats.catalog import format_named
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry, StreamError
from satdoku.formats.common.limits import MAX_IDLE_LINES
from satdoku.formats.common.line_kinds import is_bare_puzzle
from satdoku.formats.common.thresholds import SEARCHED_CHARACTERS
from satdoku.model.puzzle import Claim, Puzzle

# In the order in which they are tried. A reader is loaded only if the first lines have its sign.
# One reader has all the variant formats, and a text that none claims is lines and grids.
_SIGNS = {
    "puzzlink": r"^pzprv3",
    "solo": r"^SAVEFILE *:",
    "toml": "",
    "html": r"(?i)^(?:<.*?)?<(?:table|html|!doctype html)\b",
    "minizinc": r"""^[^"'\n]*=\s*(?:array\dd\s*\(|\[\|)""",
    "ampl": r"(?:^|; *)(?:param[\s:]+\w+\s*(?:[:{(;=]|default)|let \w+ ?\[[^\]\n]*\] *:=)",
    "asp": r"""^[a-z]\w* ?\([\d ,;.]+\) ?\.(?!\w+\(\))|^[^"\n]*:- ?[a-z]\w*\(""",
    "opensudoku": r"\A<(?:\?xml|!--|!DOCTYPE|opensudoku)",
    "json": r"[\[{]",
    "latex": r"\\(?:setrow|documentclass|begin\{(?:sudoku|tabular|array))",
    "csv": "",
    "matrix": r"[\[{(]",
    "sukaku": "",
    "triples": r"""(?i)\brow\b|^\W?r\W+c\W|(?:^[("]?(?:\d+["\t ,;]+){2}\d+["),;]{0,2}$\n?){4}""",
}
_HEADER = r'[\w "#.-]*+(?:[,;\t][\w "#.()-]*+)++'


def read_document(document: Document, may_be_empty: bool = False) -> Iterator[Entry]:
    """Never raises for what the document holds."""
    try:
        format = _format_of(document)
        entries = _reader(format).read(document)
        if document.options.answer_column is not None and format not in ("csv", "json"):
            entries = map(_without_columns, entries)
        first = next(entries, None)
        if first is not None:
            yield first
            yield from entries
        elif not may_be_empty:
            raw = document.preview.raw
            empty = document.preview.complete and not "".join(raw).strip()
            where = f" in {shown(raw[0])}" if document.depth and raw else ""
            yield document.fault(None, f"no puzzle found{': it is empty' if empty else where}")
    except InputError as error:
        yield document.fault(error.line if isinstance(error, StreamError) else None, str(error))


def _without_columns(entry: Entry) -> Entry:
    if not isinstance(entry, Puzzle):
        return entry
    cause = "--answer-column needs named columns or keys; without a header, give --column N too"
    return replace(entry, claim=(entry.claim or Claim())._replace(obstacle=cause))


def _reader(format: str) -> ModuleType:
    return import_module(f"{__package__}.{format_named(format).module}")


def _format_of(document: Document) -> str:
    options, lines = document.options, document.preview.lines
    if options.format in ("triples", "value-first"):
        # These name an order, which triples in code have too.
        start = "\n".join(line[:SEARCHED_CHARACTERS] for line in lines)
        forms = ("ampl", "asp", "matrix")
        return next((name for name in forms if _claims(name, document, start)), "triples")
    if options.format is not None:
        return options.format
    if _is_dimacs(document):
        raise InputError("this is a DIMACS formula, not a puzzle; `decode` reads a solver's answer")
    if options.column is None and all(map(is_bare_puzzle, lines)):
        return "samurai" if len(lines) > 2 and _reader("samurai").claims(document) else "line"
    # The fields under a header may hold the signs of any format.
    if lines and re.fullmatch(_HEADER, lines[0]) and _reader("csv").claims(document):
        return "csv"
    start = "\n".join(line[:SEARCHED_CHARACTERS] for line in lines)
    return next((name for name in _SIGNS if _claims(name, document, start)), "grid")


def _is_dimacs(document: Document) -> bool:
    if not document.preview.lines or document.preview.lines[0][0] not in "cp":
        return False
    lines = islice(document.peek(), MAX_IDLE_LINES)
    first = next((line for line in lines if not re.match(r"c(?:\s|$)|\s*$", line)), "")
    return re.match(r"p +w?cnf +\d+ +\d", first) is not None


def _claims(format: str, document: Document, start: str) -> bool:
    if not re.search(_SIGNS[format], start, re.MULTILINE):
        return False
    reader = _reader(format)
    return not hasattr(reader, "claims") or bool(reader.claims(document))
