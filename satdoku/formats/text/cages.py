"""Home-made lists of cages, which are refused, and squares that map cages or regions."""

import re
from collections import Counter
from collections.abc import Sequence

from satdoku.formats.common.document import Document
from satdoku.formats.common.shapes import is_layout
from satdoku.formats.unread.remarks import Item, Remark, StrayRules
from satdoku.formats.unread.words import AS_TOML, unread_text

_NAMED_CELL = r"(?i:r\d\d?c\d\d?|[a-j][1-9])"
_CELL = rf"(?:[(\[]\d\d?, ?\d\d?[)\]]|\d\d?,\d\d?|{_NAMED_CELL})"
# A comma between digits lies within a cell.
_BETWEEN = r"(?:[ \t;+]++|,(?!\d) *+|(?<=[)\]]))"
_CELLS = rf"[(\[{{]?{_CELL}(?:{_BETWEEN}{_CELL})++[)\]}}]?"
_TOTAL = r"(?i:(?:cage|sum|total)[ :=]*)?\d\d?\d?"
CAGE_LINE = re.compile(
    rf"{_TOTAL}(?: *[:=;]|,(?=\D)|\s| ->)\s*{_CELLS}[,;]?|{_CELLS} *(?:[:=;,\t ]|->) *{_TOTAL}[,;]?"
    # A cage of one cell; the totals of lettered cages; a row of givens beside a row of the map.
    r"|\d\d? \d,\d|(?:[A-Za-z] ?[=:] ?\d\d?[ ,;]+){3,}[A-Za-z] ?[=:] ?\d\d?[,;]?"
    r"|[0-9.]{9}\s+[A-Za-z]{9}"
)


def is_cage_map(cells: Sequence[str], size: int) -> bool:
    """Whether a grid labels small patches, with letters or with numbers that count up."""
    counts = Counter(cells)
    counts_up = {str(number) for number in range(len(counts) + 1)}.issuperset(counts)
    lettered = all(label.isalpha() and len(label) <= 2 for label in counts)
    if len(counts) <= size or max(counts.values()) > size or not (counts_up or lettered):
        return False
    beside = sum(cells[at] == cells[at - 1] for at in range(len(cells)) if at % size)
    below = sum(map(str.__eq__, cells, cells[size:]))
    # Each cell after the first of its cage touches another of them.
    return beside + below >= len(cells) - len(counts) > 0


def refusal(document: Document, line: int) -> StrayRules:
    fault = document.fault(line, "these look like killer cages, in a form that cannot be read")
    return StrayRules(fault, AS_TOML, need_grid=True)


def letters_of(text: str) -> str:
    """The letters of what may be a row of such a map, in which some letter follows its like."""
    letters = re.sub(r"[\s,;|]", "", text)
    is_row = re.fullmatch("[A-Za-z]{4,}", letters) and re.search(r"([^xX])\1", letters)
    return letters if is_row else ""


class LetterMap:
    def __init__(self, document: Document, line: int, letters: str, title: Remark) -> None:
        self._document, self._line = document, line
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
            doubt = unread_text(self._rows[1])
            return [self._title, Remark("", document.source(line), doubt, looks_back=True)]
        if not is_layout(cells, size) or len(set(cells)) != size:
            return [refusal(document, line)]
        numbers = {label: str(number) for number, label in enumerate(dict.fromkeys(cells), 1)}
        layout = document.attempt(line, document.builder.from_words, [*map(numbers.get, cells)])
        return [Remark("layout"), layout]
