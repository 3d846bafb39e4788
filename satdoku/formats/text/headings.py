"""What the lines above a puzzle say about it: its name, size and boxes."""

import re

from satdoku.formats.common.cells import Builder
from satdoku.formats.common.document import Document, Entry, refused, with_id
from satdoku.formats.common.limits import MAX_ID
from satdoku.formats.common.line_kinds import says_no_boxes
from satdoku.formats.common.thresholds import SEARCHED_CHARACTERS
from satdoku.model.geometry import Box
from satdoku.model.puzzle import Puzzle

_NAME = r"(?i:#?\s*(?:id|title|name)\s*:)\s*(.+)|#D(?!ifficulty|ate|aily)(.+)"


def heed_boxes(builder: Builder, text: str) -> int | None:
    """Pass any box shape in a title or comment to the builder. Returns the size, if stated."""
    text = text[:SEARCHED_CHARACTERS]
    stated = re.match(r"(?i)\W*size\s*[=: ]\s*(\d{1,3})(?:\s*$|\s+box)", text)
    if says_no_boxes(text):
        builder.drop_boxes()
    elif told := re.search(r"boxes of (\d{1,3}) rows by (\d{1,3}) columns", text):
        builder.suggest_box(Box(int(told[1]), int(told[2])), certain=True)
    elif stated and (told := re.search(r"\bsize=\d+\s+box=(\d{1,3})x(\d{1,3})", text)):
        # This header, of Lagerkvist's benchmark files, gives the width first.
        builder.suggest_box(Box(int(told[2]), int(told[1])), certain=True)
    else:
        for rows, columns in re.findall(r"(?<![\d.])(\d{1,2}) ?[xX] ?(\d{1,2})(?![\dx])", text):
            builder.suggest_box(Box(int(rows), int(columns)), certain=False)
    return int(stated[1]) if stated else None


class Heading:
    """Gathers titles, comments and bare numbers, and applies them to the next puzzle."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._title: str | None = None
        self._size: int | None = None
        self._numbers: list[int] = []
        self._numbers_line = 0
        self._last_number: int | None = None
        self._at_top = True
        # The number of puzzles that the first line announces, and that line.
        self.announced: tuple[int, int] | None = None

    def add_text(self, raw: str, text: str, comment: bool) -> None:
        if named := re.fullmatch(_NAME, raw.strip()):
            self._title = (named[1] or named[2]).strip()[:MAX_ID]
            return
        self._size = heed_boxes(self._document.builder, text) or self._size
        # Statistics and closing sentences belong to the puzzle before.
        if not comment and not re.search(r": *\S|\.$|^(?i:\W*(size|puzzles?|sep=)\W*\d*$)", text):
            self._title = raw.strip(' \t,;"=-*')[:MAX_ID] or None

    def add_numbers(self, numbers: list[int], line: int) -> list[Entry]:
        faults = self.leftovers() if len(self._numbers) + len(numbers) > 3 else []
        self._numbers_line = self._numbers_line if self._numbers else line
        self._numbers += numbers
        if len(self._numbers) == 2:
            self._document.builder.suggest_box(Box(*self._numbers), certain=False)
        return faults

    def leftovers(self) -> list[Entry]:
        """Numbers that head no puzzle may be what is left of one."""
        numbers, self._numbers = " ".join(map(str, self._numbers)), []
        cause = f"{numbers!r} is too short for a puzzle or a row, and heads none"
        return [self._document.fault(self._numbers_line, cause, 1)] if numbers else []

    def apply(self, entry: Entry, one_line: bool) -> list[Entry]:
        """The entry under this heading, after any fault of the heading's own."""
        faults: list[Entry] = []
        title, size, self._title, self._size = self._title, self._size, None, None
        if isinstance(entry, Puzzle):
            numbers = self._numbers
            if len(numbers) == 1:
                title = title or self._lone_number(entry.size, one_line, faults)
            elif numbers and not _describe(numbers, entry.size):
                size = -1
            if size not in (None, entry.size, entry.size**2) and size**2 != entry.size:
                said = f"size {size}" if size > 0 else repr(" ".join(map(str, numbers)))
                cause = f"the heading says {said}, but the grid is {entry.size}x{entry.size}"
                entry = refused(entry, cause)
        self._numbers, self._at_top = [], False
        return [*faults, with_id(entry, title) if entry.id is None else entry]

    def _lone_number(self, size: int, one_line: bool, faults: list[Entry]) -> str | None:
        """It is a count of puzzles, a size, or the puzzle's own number, which is returned."""
        number, last = self._numbers[0], self._last_number
        self._last_number = number
        is_size = size in (number, number**2)
        if self._at_top:
            if one_line or (number > 1 and not is_size):
                self.announced = (number, self._numbers_line)
            return None
        if last is not None and (number == last + 1 or is_size or not one_line):
            self.announced = None
        elif one_line:
            faults += self.leftovers()
            return None
        return None if is_size and last != number - 1 else str(number)


def _describe(numbers: list[int], size: int) -> bool:
    """Whether two or three numbers are a known way of giving this size."""
    first, second = numbers[:2]
    if len(numbers) == 3:
        return first == size == second * numbers[2] and second == numbers[2]
    return first == second == size or first * second == size or size in (first, first**2)
