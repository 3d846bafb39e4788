"""Grids in the tables of an HTML page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import plain, quoted
from satdoku.formats.common.document import Document, Entry, StreamError
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.formats.listings.matrices import is_table_of_cells
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured.values import read_matrix
from satdoku.formats.unread.remarks import Item, Remark, remark_in_markup, with_trailers
from satdoku.formats.unread.shading import StyleSheet, backgrounds_in, unread_shading
from satdoku.model.geometry import mask_of
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import rule_names

_CODE = ("script", "style")
_PLAYED = "digits in fields that may be edited are the player's own, and no givens"


@dataclass(eq=False)
class _HtmlCell:
    line: int
    is_header: bool
    text: str = ""
    # In a field that is neither read-only nor disabled.
    entered: str = ""
    # Its row and column from 1, and what it, its row and its contents give to CSS.
    place: tuple[int, int] = (0, 0)
    marks: set[str] = field(default_factory=set)
    backgrounds: list[str] = field(default_factory=list)
    tables: "list[_HtmlTable]" = field(default_factory=list)


@dataclass(eq=False)
class _HtmlTable:
    line: int
    rows: list[list[_HtmlCell]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    has_spans: bool = False


class _Page(HTMLParser):
    """Rows and cells need no end tags, so each ends where the next starts."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[_HtmlTable | tuple[int, str]] = []
        self.open: list[_HtmlTable] = []
        self.css: list[str] = []
        self._in_code = self._in_cell = False
        self._row_marks: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, attributes = self.getpos()[0], dict(attrs)
        self._in_code = tag in _CODE
        if has_sign(link := attributes.get("href") or ""):
            self.parts.append((line, link))
        if tag == "table":
            if len(self.open) >= MAX_NESTING:
                raise StreamError(f"the tables are {TOO_DEEP}", line)
            table = _HtmlTable(line)
            (self.open[-1].rows[-1][-1].tables if self._in_cell else self.parts).append(table)
            self.open.append(table)
            self._in_cell = False
        if not self.open:
            return
        table = self.open[-1]
        marks = (f"{key} {value}" for key, value in attrs if key.startswith(("class", "data-")))
        for name in rule_names(re.sub("[-_]", " ", " ".join(marks))):
            table.doubts.append(f"the table's markup, which says {name!r}")
        if tag in ("svg", "canvas"):
            table.doubts.append("the drawing in the table")
        if tag == "tr" or (tag in ("td", "th") and not table.rows):
            table.rows.append([])
            self._in_cell, self._row_marks = False, _marks(attributes)
        if tag in ("td", "th"):
            place = len(table.rows), len(table.rows[-1]) + 1
            table.rows[-1].append(_HtmlCell(line, tag == "th", place=place, marks=self._row_marks))
            spans = attributes.get("colspan"), attributes.get("rowspan")
            table.has_spans |= tag == "td" and not {None, "1"}.issuperset(spans)
            self._in_cell = True
        elif tag == "input" and self._in_cell and attributes.get("type") != "hidden":
            cell, value = table.rows[-1][-1], attributes.get("value") or ""
            if {"readonly", "disabled"} & attributes.keys():
                cell.text += value
            else:
                cell.entered += value
        elif tag == "img" and self._in_cell:
            table.rows[-1][-1].text += attributes.get("alt", "<img>") or ""
        if self._in_cell:
            cell, old = table.rows[-1][-1], attributes.get("bgcolor") or ""
            cell.marks = cell.marks | _marks(attributes)
            cell.backgrounds += backgrounds_in(attributes.get("style") or "") or old.lower().split()

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if tag == "table" and self.open:
            closed = self.open.pop()
            rows = self.open[-1].rows if self.open else []
            self._in_cell = bool(rows and rows[-1]) and closed in rows[-1][-1].tables
        elif tag in ("td", "th", "tr"):
            self._in_cell = False

    def handle_data(self, data: str) -> None:
        text = plain(data).strip()
        if self._in_code and self.lasttag == "style":
            self.css.append(data)
        if self._in_code or not text:
            return
        if self._in_cell:
            cell = self.open[-1].rows[-1][-1]
            cell.text = f"{cell.text} {text}".strip()
        else:
            self.parts.append((self.getpos()[0], text))


def read(document: Document) -> Iterator[Entry]:
    page = _Page()
    try:
        page.feed(document.text())
        page.close()
    except AssertionError as error:
        raise StreamError(f"not valid HTML: {error}", page.getpos()[0]) from None
    css = "".join(page.css)
    return with_trailers(item for part in page.parts for item in _items(document, part, css))


def _items(document: Document, part: _HtmlTable | tuple[int, str], css: str) -> Iterator[Item]:
    if isinstance(part, tuple):
        for line, text in enumerate(part[1].split("\n"), part[0]):
            if has_sign(text):
                yield Remark(text, document.source(line), f"the link {quoted(text.strip())}")
            else:
                yield remark_in_markup(document, line, text.strip())
        return
    rows = _without_headers(_joined_boxes(part) or [row for row in part.rows if row])
    cells = [cell for row in rows for cell in row]
    if any(cell.tables for cell in cells) or not is_table_of_cells([cell.text for cell in cells]):
        for cell in (cell for row in part.rows for cell in row):
            if cell.text:
                yield from _items(document, (cell.line, cell.text), css)
            for inner in cell.tables:
                yield from _items(document, inner, css)
    elif part.has_spans:
        yield document.fault(part.line, "the table has merged cells")
    else:
        has_givens = any(cell.text for cell in cells)
        notes = [_PLAYED] if has_givens and any(cell.entered for cell in cells) else []
        words = [[cell.text if has_givens else cell.entered for cell in row] for row in rows]
        places = [[(cell.line, 0) for cell in row] for row in rows]
        sheet = StyleSheet(css, set().union(*(cell.marks for cell in cells)))
        colours = [sheet.colours(cell.marks, cell.backgrounds, *cell.place) for cell in cells]
        for entry in read_matrix(document, words, part.line, places):
            unread = part.doubts[:1] or unread_shading(entry, colours)
            yield with_remarks(_with_play(entry, cells) if notes else entry, notes, unread=unread)


def _with_play(entry: Entry, cells: list[_HtmlCell]) -> Entry:
    if not isinstance(entry, Puzzle) or len(cells) != len(entry.givens):
        return entry
    symbols = entry.reading.alphabet or map(str, entry.geometry.values)
    digit_of = {symbol.upper(): digit for digit, symbol in enumerate(symbols, 1)}
    typed = {at: cell.entered.upper() for at, cell in enumerate(cells) if cell.entered.strip("0. ")}
    digits = {at: digit_of[text] for at, text in typed.items() if text in digit_of}
    # Several digits in one field are pencil marks.
    marks = {
        at: mask_of(digit_of.get(symbol, len(digit_of) + 1) for symbol in text if symbol.isalnum())
        for at, text in typed.items()
        if at not in digits
    }
    return with_progress(entry, digits, {at: mask for at, mask in marks.items() if mask})


def _marks(attributes: dict[str, str | None]) -> set[str]:
    """Its classes and its id, as a selector spells them."""
    classes = {f".{name}" for name in (attributes.get("class") or "").split()}
    return classes | {f"#{attributes['id']}"} if attributes.get("id") else classes


def _joined_boxes(table: _HtmlTable) -> list[list[_HtmlCell]] | None:
    """The rows of a grid whose boxes are tables of their own."""
    bands = [row for row in table.rows if row]
    if not bands or any(cell.text or len(cell.tables) != 1 for band in bands for cell in band):
        return None
    boxes = [[cell.tables[0] for cell in band] for band in bands]
    # As many boxes stand side by side as a box has rows.
    if any(len(box.rows) != len(band) for band in boxes for box in band):
        return None
    for box in (box for band in boxes for box in band):
        table.doubts += box.doubts
        table.has_spans |= box.has_spans
    return [
        [cell for box in band for cell in box.rows[at]] for band in boxes for at in range(len(band))
    ]


def _without_headers(rows: list[list[_HtmlCell]]) -> list[list[_HtmlCell]]:
    """Header cells are labels, unless the grid is not square without them."""
    body = [[cell for cell in row if not cell.is_header] for row in rows]
    body = [row for row in body if any(cell.text for cell in row) or len(row) > 1]
    return body if body and all(len(row) == len(body) for row in body) else rows
