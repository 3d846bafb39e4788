"""Squares of letters that map regions or cages. Line by line, they would pass for titles."""

import re

from satdoku.formats.common.document import Document
from satdoku.formats.common.shapes import is_layout
from satdoku.formats.common.trailers import Item, Remark
from satdoku.formats.common.unread_data import unread_text
from satdoku.formats.text import cage_lists


def letters_of(text: str) -> str:
    """The letters of what may be a row of such a map, in which some letter follows its like."""
    letters = re.sub(r"[\s,;|]", "", text)
    is_row = re.fullmatch("[A-Za-z]{4,}", letters) and re.search(r"([^xX])\1", letters)
    return letters if is_row else ""


class LetterMap:
    def __init__(self, document: Document, line: int, letters: str, title: Remark) -> None:
        self._document = document
        self._line = line
        self._rows = [letters]
        # The first row as a remark, which it is if no map follows.
        self._title = title

    def takes(self, text: str) -> bool:
        letters, size = re.sub(r"[\s,;|]", "", text), len(self._rows[0])
        # A second row with no letter doubled is likelier the first of a lettered grid.
        fits = letters_of(text) if len(self._rows) == 1 else letters.isalpha()
        if not fits or len(letters) != size or len(self._rows) == size:
            return False
        self._rows.append(letters)
        return True

    def finish(self) -> list[Item]:
        document, line, size = self._document, self._line, len(self._rows[0])
        cells = "".join(self._rows)
        if len(self._rows) == 1:
            return [self._title]
        if len(self._rows) < size:
            return [
                self._title,
                Remark("", document.source(line), unread_text(self._rows[1]), True),
            ]
        if not is_layout(cells, size) or len(set(cells)) != size:
            return [cage_lists.refusal(document, line)]
        numbers = {label: str(number) for number, label in enumerate(dict.fromkeys(cells), 1)}
        layout = document.attempt(line, document.builder.from_words, [*map(numbers.get, cells)])
        return [Remark("layout"), layout]
