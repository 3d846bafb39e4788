"""Which lines of a text are laid out like a given one, and the puzzles on them."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from satdoku.formats.common.document import ColumnPlaces
from satdoku.formats.common.thresholds import FEWEST_LINES
from satdoku.model.arrays import BLANK_9X9, PuzzleArray
from satdoku.model.puzzle import Puzzle

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Offsets = NDArray[np.intp]

_LONGEST_FIELD = 64
# A grid with fewer blanks may be the solution of the line before.
_FEWEST_BLANKS = 10
# Damaged files could otherwise have a block read once for each of their lines.
_MOST_LAYOUTS = 8
# An id, the puzzle, its solution and a rating, of which all but the puzzle may be missing.
_TEXT_LINE = re.compile(
    r"(?:(?P<id>[0-9a-f]{1,15})[ \t,;])?(?P<puzzle>[0-9.]{81})"
    r"(?:[ \t,;](?P<solution>[1-9]{81}))?(?P<rating>[ \t,;]+[0-9]{1,3}(?:\.[0-9]{1,2})?)?"
)


def _among(characters: str) -> Flags:
    return np.array([re.match(f"[{characters}]", chr(code)) is not None for code in range(256)])


_HEX, _DIGITS = _among("0-9a-f"), _among("0-9")
_ID_START, _IN_ID = _among("0-9A-Za-z"), _among("-0-9A-Za-z_.:/")


class Spans(NamedTuple):
    """Where things are on each line of a block. They mean nothing on a line that does not fit."""

    fits: Flags
    puzzles: Offsets
    solutions: Offsets | None
    ids: tuple[Offsets, Offsets] | None


class TextLayout(NamedTuple):
    """Lines that differ only in their digits."""

    blank: str
    # A line in which each digit of the id is `f`, and each other digit and cell `1`.
    pattern: str

    def spans(self, block: "TextBytes") -> Spans:
        parts, starts = _TEXT_LINE.fullmatch(self.pattern), block.starts
        assert parts is not None
        fits = block.ends - starts == len(self.pattern)
        cells = {*range(*parts.span("puzzle")), *range(*parts.span("solution"))}
        for at, character in enumerate(self.pattern):
            if at not in cells:
                found = block.data.take(starts + at, mode="clip")
                allowed = {"f": _HEX, "1": _DIGITS}.get(character)
                fits &= found == ord(character) if allowed is None else allowed[found]
        solutions = starts + parts.start("solution") if parts["solution"] else None
        if solutions is not None:
            # A first row with a repeat may be that of a jigsaw's layout.
            first_rows = np.sort(block.windows(solutions, 9), axis=1)
            fits &= first_rows.view("S9").ravel() == b"123456789"
        ids = (starts, starts + parts.end("id")) if parts["id"] else None
        return Spans(fits, starts + parts.start("puzzle"), solutions, ids)


class TableLayout(NamedTuple):
    """Records of plain ASCII, without quotation marks."""

    blank: str
    columns: ColumnPlaces

    def spans(self, block: "TextBytes") -> Spans:
        delimiter, width, puzzle, solution, id, unknown, may_matter = self.columns
        data, starts, ends = block.data, block.starts, block.ends
        marks = np.append(np.flatnonzero(data == ord(delimiter)), len(data))
        first_marks = marks.searchsorted(starts)
        fits = np.diff(first_marks, append=len(marks) - 1) == width - 1

        def field(column: int) -> tuple[Offsets, Offsets]:
            before, after = (marks.take(first_marks + column + at, mode="clip") for at in (-1, 0))
            return starts if column == 0 else before + 1, ends if column == width - 1 else after

        # Bytes above 127 are negative.
        odd = np.flatnonzero((data.view(np.int8) <= ord(" ")) | (data == ord('"')))
        odd = odd[(data[odd] != ord("\n")) & (data[odd] != ord(delimiter))]
        lines = ends.searchsorted(odd)
        # Comments and titles show themselves in the first field. Later ones may hold spaces.
        fits[lines[(data[odd] != ord(" ")) | (odd < field(0)[1][lines])]] = False
        fits &= _ID_START[data[starts]] | (data[starts] == ord("."))
        for start, stop in map(field, [puzzle] if solution is None else [puzzle, solution]):
            fits &= stop - start == 81
        for start, stop in map(field, unknown):
            fits &= stop - start <= _LONGEST_FIELD
            fields = block.fields(start, (stop - start) * fits)
            # Which digits a field has does not matter, and most differ in nothing else.
            fields[fields - ord("0") <= 9] = ord("8")
            kinds, numbers = np.unique(fields.view(f"S{fields.shape[1]}"), return_inverse=True)
            fits &= ~np.array([may_matter(each.decode()) for each in kinds])[numbers.ravel()]
        solutions = None if solution is None else field(solution)[0]
        return Spans(fits, field(puzzle)[0], solutions, None if id is None else field(id))


Layout = TextLayout | TableLayout


def layout_of(line: str, puzzle: Puzzle, columns: ColumnPlaces | None) -> Layout | None:
    """A guess, which holds if it gives the same puzzle for this line as the reader did."""
    if columns is not None:
        cells = "".join(line.split(columns.delimiter)[columns.puzzle : columns.puzzle + 1])
        return TableLayout("." if "." in cells else "0", columns)
    if (parts := _TEXT_LINE.fullmatch(line)) is None:
        return None
    id, (start, stop) = parts["id"] or "", parts.span("puzzle")
    pattern = "f" * len(id) + line[len(id) : start] + "1" * 81 + re.sub(r"\d", "1", line[stop:])
    return TextLayout("." if "." in parts["puzzle"] else "0", pattern)


class TextBytes:
    """Whole lines of a text, as bytes."""

    def __init__(self, text: str, name: str, first_line: int) -> None:
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._bytes = (text if text.endswith("\n") else text + "\n").encode(errors="surrogatepass")
        self._name, self.first_line = name, first_line
        self.data = np.frombuffer(self._bytes, np.uint8)
        self.ends = np.flatnonzero(self.data == ord("\n"))
        self.starts = np.append(0, self.ends[:-1] + 1)
        self._read: dict[Layout, tuple[PuzzleArray, Offsets]] = {}

    def __len__(self) -> int:
        return len(self.ends)

    def line(self, at: int) -> str:
        return self._bytes[self.starts[at] : self.ends[at]].decode(errors="surrogatepass")

    def columns(self, start: int, stop: int, places: ColumnPlaces) -> list[list[str]]:
        """The fields of lines that fit a TableLayout."""
        text = self._bytes[self.starts[start] : self.ends[stop - 1]].decode()
        fields = text.replace("\n", places.delimiter).split(places.delimiter)
        return [fields[at :: places.width] for at in range(places.width)]

    def windows(self, starts: Offsets, length: int) -> Bytes:
        windows = sliding_window_view(self.data, length)
        return windows[np.minimum(starts, len(windows) - 1)]

    def fields(self, starts: Offsets, lengths: Offsets) -> Bytes:
        """Padded with zero bytes."""
        places = np.arange(lengths.max(initial=1))
        fields: Bytes = self.data.take(starts[:, None] + places, mode="clip")
        return fields * (places < lengths[:, None])

    def alike(
        self, layout: Layout, at: int, sample: Puzzle, has_integer_ids: bool = False
    ) -> tuple[PuzzleArray, int] | None:
        """A row for every line, and the first line after `at` whose row is no puzzle.

        None unless line `at` gives the `sample` that the reader made of it, and enough follow.
        """
        is_plain = replace(sample, givens=bytes(len(sample.givens))) == BLANK_9X9
        if not is_plain or sample.reading._replace(row=None) != BLANK_9X9.reading:
            return None
        if layout not in self._read:
            if len(self._read) == _MOST_LAYOUTS:
                return None
            puzzles, fits = self._puzzles(layout)
            self._read[layout] = puzzles, np.append(np.flatnonzero(~fits), len(self))
        puzzles, misfits = self._read[layout]
        if (stop := int(misfits[misfits.searchsorted(at)])) - at <= FEWEST_LINES:
            return None
        obstacle = sample.claim and sample.claim.obstacle
        puzzles = replace(puzzles, has_integer_ids=has_integer_ids, obstacle=obstacle)
        own = puzzles.puzzle(at)
        is_same = (own, own.id, own.claim) == (sample, sample.id, sample.claim)
        return (puzzles, stop) if is_same else None

    def _puzzles(self, layout: Layout) -> tuple[PuzzleArray, Flags]:
        fits, puzzles, solutions, id_spans = layout.spans(self)
        givens, claims, ids = self.windows(puzzles, 81), None, None
        is_blank = givens == ord(layout.blank)
        fits &= np.einsum("ij->i", is_blank.view(np.uint8)) >= _FEWEST_BLANKS
        givens -= ord("0")
        _exclude(fits, (givens - 1 > 8) & ~is_blank)
        givens *= ~is_blank
        if solutions is not None:
            claims = self.windows(solutions, 81) - ord("0")
            _exclude(fits, claims - 1 > 8)
        if id_spans is not None:
            lengths = id_spans[1] - id_spans[0]
            fits &= (lengths > 0) & (lengths <= _LONGEST_FIELD)
            ids = self.fields(id_spans[0], lengths * fits)
            fits &= _ID_START[ids[:, 0]]
            _exclude(fits, ~_IN_ID[ids] & (np.arange(ids.shape[1]) < lengths[:, None]))
        return PuzzleArray(givens, self._name, self.first_line, ids, claims), fits


def _exclude(fits: Flags, is_wrong: Flags) -> None:
    """Much quicker than `any` along short rows, since hardly a flag is set."""
    fits[np.flatnonzero(is_wrong) // is_wrong.shape[1]] = False
