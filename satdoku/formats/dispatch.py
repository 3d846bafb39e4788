"""Handing a document to the reader of its format. Readers load on first use."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from satdoku.errors import InputError
from satdoku.formats.catalog import Format, Takes, format_named, formats_taking, load
from satdoku.formats.common.cells import with_claim, with_remarks
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry, StreamError
from satdoku.formats.common.limits import MAX_IDLE_LINES, MAX_PLAIN_LINE
from satdoku.formats.common.line_kinds import is_bare_puzzle
from satdoku.formats.common.shapes import has_clash
from satdoku.formats.common.thresholds import SEARCHED_CHARACTERS
from satdoku.formats.listings.matrices import sizes_from_zero
from satdoku.formats.whole_texts import format_of_document, read_texts
from satdoku.model.puzzle import Puzzle

_HEADER = r'[\w "#.-]*+(?:[,;\t][\w "#.()-]*+)++'


def read_document(document: Document, may_be_empty: bool = False) -> Iterator[Entry]:
    """Never raises for what the document holds."""
    try:
        format = _format_of(document)
        if not document.depth and any("[" in line for line in document.preview.lines):
            document.sizes_from_zero |= sizes_from_zero(_opening(document))
        entries = _read_as(format, document)
        if document.options.answer_column is not None and format.name not in ("csv", "json"):
            entries = map(_without_columns, entries)
        if format.name in ("csv", "json") and not document.depth:
            entries = _doubted_if_cut(entries)
        if document.options.is_latin:
            entries = map(_doubted_if_boxed, entries)
        if (first := next(entries, None)) is not None:
            yield first
            yield from entries
        elif not may_be_empty:
            raw = document.preview.raw
            empty = document.preview.complete and not "".join(raw).strip()
            where = f" in {shown(raw[0])}" if document.depth and raw else ""
            yield document.fault(None, f"no puzzle found{': it is empty' if empty else where}")
    except InputError as error:
        yield document.fault(error.line if isinstance(error, StreamError) else None, str(error))


def _opening(document: Document) -> str:
    """As much of its start as is worth a search. A pipe is not waited for."""
    lines, length = [], 0
    with suppress(StreamError):
        for line in document.preview.raw if document.may_pause else document.peek():
            lines.append(line)
            if (length := length + len(line) + 1) > MAX_PLAIN_LINE:
                break
    return "\n".join(lines)


def _without_columns(entry: Entry) -> Entry:
    cause = "--answer-column needs named columns or keys; without a header, give --column N too"
    return with_claim(entry, obstacle=cause) if isinstance(entry, Puzzle) else entry


def _doubted_if_boxed(entry: Entry) -> Entry:
    """A Samurai has boxes of its own, and so may a map of regions."""
    if isinstance(entry, Puzzle) and not entry.is_latin:
        kinds = {unit.kind for rule in entry.rules for unit in rule.units(entry.geometry)}
        if "box" in kinds:
            return with_remarks(entry, unread=["--box none, since the puzzle has boxes"])
    return entry


def _doubted_if_cut(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The first 36 or 64 cells of a 9x9 may pass for a smaller puzzle whose givens clash."""
    sizes: set[int] = set()
    for entry in entries:
        if isinstance(entry, Puzzle) and (size := entry.size) not in sizes:
            is_open = entry.reading.box_assumed and not (entry.claim and entry.claim.solution)
            if size < 9 and 9 in sizes and is_open and has_clash(entry):
                doubt = f"a field of {size**2} cells among longer ones, which may be cut off"
                entry = with_remarks(entry, unread=[f"{doubt}; a `box` beside it says it is whole"])
            else:
                sizes.add(size)
        yield entry


def _read_as(format: Format, document: Document) -> Iterator[Entry]:
    if format.takes in (Takes.TEXT, Takes.LINE):
        return read_texts(document, format)
    # Codes stand among plain lines.
    reader = (format_named("line") if format.takes is Takes.CODE else format).reader
    entries: Iterator[Entry] = load(reader)(document)
    return entries


def _format_of(document: Document) -> Format:
    options, lines = document.options, document.preview.lines
    if options.format in ("triples", "value-first"):
        # These name an order, which triples in code have too.
        code = map(format_named, ("ampl", "asp", "matrix"))
        return _first_claiming(code, document) or format_named("triples")
    if options.format is not None:
        return format_named(options.format)
    if not document.depth and re.search(r"(?i)\.pls(?:\.gz)?$", document.name):
        # Without its first line, it would pass for a Sudoku with 0 for a blank.
        return format_named("pls")
    if _is_dimacs(document):
        raise InputError("this is a DIMACS formula, not a puzzle; `decode` reads a solver's answer")
    if lines and lines[0][0] == "<" and re.search(r"<instance\s[^>]*XCSP3", " ".join(lines)):
        raise InputError("this is XCSP3, a general constraint model, which is not read")
    if options.column is None and all(map(is_bare_puzzle, lines)):
        is_samurai = len(lines) > 2 and load("text.samurai:claims")(document)
        return format_named("samurai" if is_samurai else "line")
    # The fields under a header may hold the signs of any format.
    has_header = lines and re.fullmatch(_HEADER, lines[0])
    return (
        _first_claiming([format_named("csv")] if has_header else [], document)
        or _first_claiming(formats_taking(Takes.CODE), document)
        or format_of_document(document)
        or _first_claiming(formats_taking(Takes.DOCUMENT), document)
        or format_named("grid")
    )


def _first_claiming(formats: Iterable[Format], document: Document) -> Format | None:
    """A module is loaded only if the first lines have its sign."""
    start = "\n".join(line[:SEARCHED_CHARACTERS] for line in document.preview.lines)
    for format in formats:
        has_sign = (format.sign or format.claims) and re.search(format.sign, start, re.MULTILINE)
        if has_sign and (not format.claims or load(format.claims)(document)):
            return format
    return None


def _is_dimacs(document: Document) -> bool:
    if not document.preview.lines or document.preview.lines[0][0] not in "cp":
        return False
    lines = islice(document.peek(), MAX_IDLE_LINES)
    first = next((line for line in lines if not re.match(r"c(?:\s|$)|\s*$", line)), "")
    return re.match(r"p +w?cnf +\d+ +\d", first) is not None
