"""`GRID:436` is a count of solutions to tdoku, and one deleted candidate to HoDoKu."""

import re

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.document import Document
from satdoku.model.puzzle import Puzzle

_EITHER = r"[0-9.]{81}:([1-9]{3})"
_DELETIONS = r":\d{4}[-\w]*:.*|[0-9.+]{81,}:[1-9]{3} [1-9 ]+|(?=.*\+)[0-9.+]{82,}(?::.*)?"
_COUNT = r"[0-9.]{81}:(?![1-9]{3}$)\d+(?::\d{81})?"


class Colons:
    """The other lines of the file show which it is."""

    def __init__(self, document: Document) -> None:
        self._has_deletions = self._has_counts = False
        self._is_told = document.options.format == "line"
        for line in document.preview.lines:
            self._see(line)

    def _see(self, text: str) -> None:
        if ":" in text or "+" in text:
            self._has_deletions |= re.fullmatch(_DELETIONS, text) is not None
            self._has_counts |= re.fullmatch(_COUNT, text) is not None

    def are_deletions(self, text: str) -> bool:
        self._see(text)
        is_plain = self._has_deletions and not self._has_counts and not self._is_told
        return is_plain and bool(re.fullmatch(_EITHER, text))

    def doubted(self, puzzle: Puzzle, line: str) -> Puzzle:
        """What was read as a count is unread, if it would delete a candidate that is left."""
        is_open = puzzle.claim and self._has_counts == self._has_deletions and not self._is_told
        if not is_open or not (either := re.search(_EITHER + r"(?![\d:])", line)):
            return puzzle
        digit, row, column = map(int, either[1])
        cell = puzzle.geometry.cell(row - 1, column - 1)
        groups = (group for rule in puzzle.rules for group in rule.groups(puzzle.geometry))
        seen = {puzzle.givens[other] for group in groups if cell in group for other in group}
        if puzzle.givens[cell] or digit in seen:
            return puzzle
        doubt = f"':{either[1]}', which may be a deleted candidate; --from hodoku reads it so"
        return with_remarks(puzzle, unread=[f"{doubt}, and --from line as a count"])
