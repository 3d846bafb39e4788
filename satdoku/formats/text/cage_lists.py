"""Home-made lists and maps of cages. They have no standard, so they are recognised and refused."""

import re
from collections import Counter
from collections.abc import Sequence

from satdoku.formats.common.document import Document
from satdoku.formats.common.trailers import StrayRules
from satdoku.formats.common.unread_rules import AS_TOML

_NAMED_CELL = r"(?i:r\d\d?c\d\d?|[a-j][1-9])"
_CELL = rf"(?:[(\[]\d\d?, ?\d\d?[)\]]|\d\d?,\d\d?|{_NAMED_CELL})"
# A comma between digits lies within a cell.
_BETWEEN = r"(?:[ \t;+]++|,(?!\d) *+|(?<=[)\]]))"
_CELLS = rf"[(\[{{]?{_CELL}(?:{_BETWEEN}{_CELL})++[)\]}}]?"
_TOTAL = r"(?i:(?:cage|sum|total)[ :=]*)?\d\d?\d?"
_CAGE_LINE = re.compile(
    rf"{_TOTAL}(?: *[:=;]|,(?=\D)|\s| ->)\s*{_CELLS}[,;]?|{_CELLS} *(?:[:=;,\t ]|->) *{_TOTAL}[,;]?"
    # A cage of one cell; the totals of lettered cages; a row of givens beside a row of the map.
    r"|\d\d? \d,\d|(?:[A-Za-z] ?[=:] ?\d\d?[ ,;]+){3,}[A-Za-z] ?[=:] ?\d\d?[,;]?"
    r"|[0-9.]{9}\s+[A-Za-z]{9}"
)


def is_cage_line(text: str) -> bool:
    return _CAGE_LINE.fullmatch(text) is not None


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
