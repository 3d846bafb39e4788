"""A document that keeps lines from its reader, where it is certain what they would be read as.

The ordinary reader starts. Once it has read a line exactly as a `Layout` does, the lines after it
that fit the layout are taken as an array. The last of them is left to the reader, since what
follows it may be its solution, its count or more rules.
"""

from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from typing import TYPE_CHECKING

from satdoku.formats.common.document import Entry, split_lines
from satdoku.formats.common.kept_columns import SavedLine
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import FEWEST_LINES
from satdoku.formats.dispatch import read_document
from satdoku.formats.pipes import StreamDocument
from satdoku.model.arrays import InputColumns, PuzzleArray
from satdoku.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satdoku.formats.datasets.layouts import TextBytes

# After a failure, ever more lines pass before the next try, up to this many.
_LONGEST_WAIT = 256


def read_arrays(
    texts: Iterator[str], name: str, options: ReadOptions, is_file: bool
) -> Iterator[Entry | PuzzleArray]:
    """Each of `texts` is whole lines."""
    document = _ArrayDocument(texts, name, options, is_file)
    for entry in read_document(document):
        taken, document.taken = document.taken, None
        document.latest = entry
        if taken is None:
            yield entry
        elif entry.source == document.source(taken.first_line - 1):
            # The reader had held it back, to see the next line.
            yield from (entry, taken)
        else:
            yield from (taken, entry)


class _ArrayDocument(StreamDocument):
    def __init__(self, texts: Iterator[str], name: str, options: ReadOptions, is_file: bool):
        super().__init__(texts, name, options, is_file)
        # The reader's last entry, and the array that belongs beside its next.
        self.latest: Entry | None = None
        self.taken: PuzzleArray | None = None
        self._count = 0
        self._is_streaming = False

    def lines(self) -> Iterator[tuple[int, str]]:
        self._is_streaming = True
        return ((number + self.lines_taken, line) for number, line in super().lines())

    def _lines_of(self, text: str) -> Iterator[str]:
        # A file of other puzzles is spared the search for its lines.
        is_other = isinstance(self.latest, Puzzle) and self.latest.size != 9
        if is_other or len(text) < FEWEST_LINES * 81 or "\n" not in text:
            self._count += len(split_lines(text))
            return super()._lines_of(text)
        return self._lines_not_taken(text)

    def _lines_not_taken(self, text: str) -> Iterator[str]:
        from satdoku.formats.datasets.layouts import TextBytes

        block, at, next_try, wait = TextBytes(text, self.name, self._count + 1), 0, 0, 1
        needs_ends = self.options.keep_columns and "\r" in text
        saved = StringIO(text, newline="").readlines() if needs_ends else None
        while at < len(block):
            if at >= next_try and self._is_streaming and self.taken is None:
                self.taken = self._stretch(block, at)
                if self.taken is None:
                    next_try, wait = at + wait, min(2 * wait, _LONGEST_WAIT)
                else:
                    self.lines_taken += len(self.taken)
                    at, wait = at + len(self.taken), 1
            self._is_at_end_of_text = at == len(block) - 1
            yield SavedLine(saved[at]) if saved else block.line(at)
            at += 1
        self._count += len(block)

    def _stretch(self, block: "TextBytes", at: int) -> PuzzleArray | None:
        """The lines from this one that can be taken."""
        from satdoku.formats.datasets.layouts import layout_of

        sample = self.latest
        if not isinstance(sample, Puzzle):
            return None
        # The reader has either given the line before this one, or is holding it back.
        sources = {self.source(block.first_line + line): line for line in (at - 2, at - 1)}
        line = sources.get(sample.source or "", -1)
        if line < 0 or (layout := layout_of(block.line(line), sample, self.columns)) is None:
            return None
        if (found := block.alike(layout, line, sample)) is None:
            return None
        puzzles = found[0].part(at, stop := found[1] - 1)
        if (row := sample.reading.row) is None:
            return puzzles
        if self.columns is None:
            return None
        fields = dict(zip(row.fields, block.columns(at, stop, self.columns), strict=True))
        return replace(puzzles, kept=InputColumns(fields, row.puzzle))
