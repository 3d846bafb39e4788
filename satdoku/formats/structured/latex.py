"""LaTeX: the sudoku package, TikZ's \\setrow, and tabular."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import bounded, plain, quoted
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.limits import MAX_SOURCE_CODE
from satdoku.formats.listings.matrices import is_table_of_cells
from satdoku.formats.structured.values import read_matrix
from satdoku.formats.unread.remarks import Remark, remark_in_markup, remark_on, with_trailers
from satdoku.model.puzzle import Claim, Puzzle
from satdoku.rules.names import rule_names

_PIECE = re.compile(
    r"\\setrow\s*(?P<braces>(?:\{[^{}]*\}[ \t]*)+(?:\d+\})?)"
    r"|\\begin\{(?P<name>sudoku|sudoku-block|tabular|array)\}(?P<body>(?:[^\\]++|\\(?!end\{))*+)"
    r"|\\(?:setcounter|begin|end)\b"
)
_COMMENT = r"(?<!\\)%.*"
_DRESS = re.compile(
    r"\\(?:cline|hhline|Xhline|rule)(?:\{[^{}]*\})+"
    r"|\\(?:cell|row)color(?:\[\w+\])?\{[^{}]*\}|\\[a-zA-Z]+|\\[ ,;]|\[\d\w*\]|[{}$~]"
)
_DRAWING = r"\\(?:use\w+|documentclass|draw|node|fill|path|foreach|tikz\w*|def|\w*newcommand)\b.*"
_MARK = r"\\(?:(?:fill)?draw|fill|shade|path)\b[^;\n]*|\\(?:cell|row|column)color\b[^&\\\n]*"
# A grid, a rectangle, or one line along the edges of cells, with no fill or arrow.
_EDGE = r"[^(),.]*"
_FRAME = (
    r"\\draw\s*(?:\[(?![^]]*(?:fill|dash|dotted|[<>]))[^]]*\])?\s*"
    rf"(?:\([^()]*\)\s*grid\b.*|\(0, ?0\)\s*rectangle\s*\([^()]*\)"
    rf"|\(({_EDGE}),{_EDGE}\)\s*--\s*\(\1,{_EDGE}\)|\({_EDGE},({_EDGE})\)\s*--\s*\({_EDGE},\2\))\s*"
)

# The line on which a row stands, and its cells.
_Row = tuple[int, list[str]]


def read(document: Document) -> Iterator[Entry]:
    source = plain(document.text(MAX_SOURCE_CODE))
    text = re.sub(_COMMENT, "", source)
    # A macro may draw on any grid of the file.
    marks = (mark for mark in re.findall(_MARK, text) if not re.fullmatch(_FRAME, mark))
    unread = bounded([f"the drawing {quoted(mark.strip())}" for mark in dict.fromkeys(marks)])
    for entry in with_trailers(_with_overlays(_grids(document, source, text))):
        yield with_remarks(entry, unread=unread)


def _grids(document: Document, source: str, text: str) -> Iterator[Entry | Remark]:
    for comment in re.findall(_COMMENT, source):
        # Drawing commands are often commented out.
        if "\\" not in comment:
            yield remark_on(document, 1, comment, comment=True)
    rows: list[_Row] = []
    remarks: list[Remark] = []
    line, counted_to, read_to = 1, 0, 0
    for piece in _PIECE.finditer(text):
        line += text.count("\n", counted_to, piece.start())
        prose, counted_to, read_to = text[read_to : piece.start()], piece.start(), piece.end()
        remarks += _remarks(document, prose, line - prose.count("\n"))
        if piece["braces"]:
            cells = re.findall(r"([^{}]*)\}", piece["braces"])
            rows.append((line, list(map(str.strip, cells))))
            continue
        yield from _from_rows(document, rows)
        yield from remarks
        rows, remarks = [], []
        if piece["name"] and not text.startswith(f"\\end{{{piece['name']}}}", piece.end()):
            if piece["name"].startswith("sudoku") or piece.end() == len(text):
                yield document.fault(line, f"this {piece['name']} is never ended")
        elif piece["name"]:
            split = _barred_rows if piece["name"].startswith("sudoku") else _tabular_rows
            table = split(piece["body"], line)
            yield from _from_rows(document, table) if table else _remarks(document, piece[0], line)
    yield from _from_rows(document, rows)
    yield from remarks
    yield from _remarks(document, text[read_to:], line + text.count("\n", counted_to, read_to))


def _remarks(document: Document, prose: str, first: int) -> Iterator[Remark]:
    """Only those that cast a doubt. Drawing commands are full of places and arrows."""
    for number, line in enumerate(prose.split("\n"), first):
        text = re.sub(_DRAWING, "", line).strip()
        remark = remark_in_markup(document, number, text)
        if remark.doubt or rule_names(text):
            yield remark


def _numbered(parts: list[str], line: int) -> Iterator[tuple[int, str]]:
    for part in parts:
        yield line + part[: len(part) - len(part.lstrip())].count("\n"), part.strip()
        line += part.count("\n")


def _barred_rows(body: str, line: int) -> list[_Row]:
    """A row is `|2|5| |...|.`, where the last dot is no cell."""
    parts = _numbered(re.split(r"\|\s?\.(?!\|)|\|\.(?=\|[^|.]?\|)(?<=\|\.)", body), line)
    return [
        (number, [_DRESS.sub("", cell).strip() for cell in part.removeprefix("|").split("|")])
        for number, part in parts
        if part
    ]


def _tabular_rows(body: str, line: int) -> list[_Row]:
    """Nothing, if the table is of something else."""
    body = re.sub(r"^(?:\[\w\])?\{.*\}(?=\s*(?:\\hline|\n))|^\{[^{}]*\}", "", body, count=1)
    rows = [
        (number, [cell.strip() for cell in part.split("&")])
        for number, part in _numbered(_DRESS.sub("", body.replace("\\\\", "\0")).split("\0"), line)
        if part
    ]
    return rows if is_table_of_cells([cell for _, row in rows for cell in row]) else []


def _from_rows(document: Document, rows: list[_Row]) -> Iterator[Entry]:
    if rows:
        places = [[(number, 0)] * len(cells) for number, cells in rows]
        yield from read_matrix(document, [list(cells) for _, cells in rows], rows[0][0], places)


def _with_overlays(entries: Iterator[Entry | Remark]) -> Iterator[Entry | Remark]:
    """A solution is often drawn as the givens, and then the other digits in another colour."""
    held: Entry | Remark | None = None
    for entry in chain(entries, [None]):
        if isinstance(held, Puzzle) and isinstance(entry, Puzzle) and held.size == entry.size:
            pairs = list(zip(held.givens, entry.givens, strict=True))
            if all(bool(given) != bool(added) for given, added in pairs):
                held = replace(held, claim=Claim(bytes(map(max, held.givens, entry.givens))))
                continue
        if held is not None:
            yield held
        held = entry
