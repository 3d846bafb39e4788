"""Sukaku spread over several lines. One on a single line is also read among other lines."""

import re
from collections.abc import Iterator

from satdoku.formats.common.characters import plain
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.line_kinds import is_sukaku_row
from satdoku.formats.listings.candidates import SUKAKU_SIZES, from_sukaku
from satdoku.formats.unread.remarks import Item, remark_on, with_trailers

_RULE = re.compile(r"[-+=|* ]+")
_SPACING = re.compile(r"[\s|]")


def claims(document: Document) -> bool:
    lines = document.preview.lines
    rows = [_SPACING.sub("", line) for line in lines if not _RULE.fullmatch(line)][:3]
    # Without a dot it could be a pencil-mark grid.
    has_dots = not set("".join(rows)).isdisjoint(".0")
    return len(rows) > 1 and has_dots and all(len(row) == 81 and is_sukaku_row(row) for row in rows)


def read(document: Document) -> Iterator[Entry]:
    return with_trailers(_items(document))


def _items(document: Document) -> Iterator[Item]:
    text, first = "", 0
    for number, line in document.lines():
        line = plain(line).strip()
        if line.startswith("#"):
            yield remark_on(document, number, line, comment=True)
        if line.startswith("#") or _RULE.fullmatch(line):
            continue
        first = first if text else number
        text += _SPACING.sub("", line)
        one_line = first == number and len(text) in SUKAKU_SIZES
        # An empty line may part the bands of a sukaku, but nothing smaller.
        if one_line or len(text) >= 729 or (not line and len(text) % 243):
            yield document.attempt(first, from_sukaku, document.builder, text)
            text = ""
    if text:
        yield document.attempt(first, from_sukaku, document.builder, text)
