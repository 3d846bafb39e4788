"""Gathering rows until it is clear which of them belong together."""

import re

from satdoku.formats.common.document import Document, StreamError
from satdoku.formats.common.limits import MAX_BLOCK_CHARACTERS, MAX_BLOCK_ROWS
from satdoku.formats.common.line_kinds import is_damaged_row
from satdoku.formats.common.thresholds import EMPTY_LINE, FIRST_ROWS
from satdoku.formats.listings.matrices import oversize, plainly_whole_puzzles
from satdoku.formats.text.grids import Found, read_rows, read_whole_row
from satdoku.formats.text.labels import RowLine, column_labels
from satdoku.formats.text.rows import cut
from satdoku.model.geometry import MAX_SIZE


class RowBlock:
    """A run of rows, drawn rules and empty lines. Each method returns what it completes."""

    def __init__(self, document: Document, title: tuple[int, str] | None) -> None:
        self._document = document
        self._title = title
        self.rows: list[RowLine] = []
        self._characters = 0
        self._gap = 0
        self._widest_gap = 0
        # Where the rows since the last empty line begin.
        self._paragraph = 0
        self._rows_are_puzzles = document.options.format == "line"

    def continues_with(self, line: str) -> bool:
        return bool(self.rows) and not self._gap and len(line) == len(self.rows[-1].text)

    def lacks(self, number: int, line: str) -> bool:
        """Whether what would pass for a title is a damaged row of an unfinished grid."""
        rows = self.rows[self._paragraph :]
        if not rows or rows[-1].number != number - 1:
            return False
        width = len(cut([row.text for row in rows[-4:]]).rows[-1])
        return len(self.rows) % max(width, 1) != 0 and is_damaged_row(line, width)

    def holds_whole_puzzles(self) -> bool:
        """Whether no later row could make a grid of these."""
        rows = cut([row.text for row in self.rows]).rows if self.rows else []
        return bool(rows) and plainly_whole_puzzles(rows, self._document.builder.options)

    def take_count(self) -> tuple[int, int] | None:
        """A long number that was taken for a row, and its line, if one-line puzzles follow."""
        if len(self.rows) != 1 or not re.fullmatch(r"\s*[1-9][0-9]{3,7}\s*", self.rows[0].text):
            return None
        row = self.rows.pop()
        return int(row.text), row.number

    def take_serial_number(self, next_row: str) -> str | None:
        """A number or date that was taken for a row, if the next row is too wide to match."""
        if len(self.rows) != 1 or len("".join(next_row.split())) < 9:
            return None
        serial = (
            r"0\d\d?|\d\d?[./]\d\d?|\* ?\d\d?|(?!.*00)[1-9]\d{3,4}"
            r"|20[0-3]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
        )
        text = self.rows[0].text.rstrip()
        if not re.fullmatch(serial, text) or len(self.rows[0].text) == len(next_row):
            return None
        self.rows.clear()
        self._paragraph = 0
        return text

    def add_rule(self, number: int, line: str, could_be_row: bool) -> None:
        if could_be_row and not self._rows_are_puzzles:
            self._append(RowLine(number, line, self._gap, doubtful=True))
        else:
            self._gap += 1

    def add_row(self, number: int, line: str) -> Found:
        row = RowLine(number, line, self._gap)
        if self._rows_are_puzzles and (len(line) >= 15 or self._document.options.format):
            return [(read_whole_row(self._document, row), True)]
        self._rows_are_puzzles = False
        # A wider gap than any between its bands ends a grid.
        wider = self._gap > self._widest_gap >= EMPTY_LINE and self._is_grid(self.rows)
        found = self.finish() if wider else []
        self._append(row)
        if len(self.rows) in (FIRST_ROWS, MAX_SIZE + 1) and len(line) >= 15:
            cells = cut([row.text for row in self.rows]).rows
            options = self._document.builder.options
            if cause := oversize(cells, options):
                raise StreamError(cause, self.rows[0].number)
            # Where spaces may be blanks, a few rows do not show how wide the grid is.
            if "  " not in line.strip() and plainly_whole_puzzles(cells, options):
                found += self.finish()
                self._rows_are_puzzles = True
        return found

    def add_empty_line(self) -> Found:
        self._gap += EMPTY_LINE
        earlier, paragraph = self.rows[: self._paragraph], self.rows[self._paragraph :]
        self._paragraph = len(self.rows)
        if not self._is_grid(paragraph):
            return []
        if len(earlier) == 1 and column_labels(earlier[0].text):
            return self.finish()
        self.rows = paragraph
        return read_rows(self._document, earlier) + self.finish()

    def finish(self) -> Found:
        rows, self.rows = self.rows, []
        self._characters = self._paragraph = self._widest_gap = 0
        title, self._title = self._title, None
        if title and rows and rows[0].number == title[0] + 1:
            width = len(cut([row.text for row in rows]).rows[0])
            if (len(rows) + 1) % max(width, 1) == 0 and is_damaged_row(title[1], width):
                rows.insert(0, RowLine(*title))
        return read_rows(self._document, rows)

    def _append(self, row: RowLine) -> None:
        self._characters += len(row.text)
        if self._characters > MAX_BLOCK_CHARACTERS or len(self.rows) >= MAX_BLOCK_ROWS:
            limit = f"{MAX_BLOCK_ROWS:,} rows or {MAX_BLOCK_CHARACTERS:,} characters, the limit"
            cause = f"no grid has ended in {limit}; put empty lines between grids"
            raise StreamError(cause, row.number)
        if self.rows:
            self._widest_gap = max(self._widest_gap, row.gap)
        self.rows.append(row)
        self._gap = 0

    @staticmethod
    def _is_grid(rows: list[RowLine]) -> bool:
        """Whether these are too many rows for a band."""
        texts = [row.text for row in rows if not row.doubtful]
        return len(texts) >= 4 and len(texts) >= len(cut(texts[-4:]).rows[-1]) - 1
