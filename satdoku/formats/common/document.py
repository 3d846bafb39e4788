"""A text on its way to a reader, and the places in it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, Id
from satdoku.formats.common.characters import CellError
from satdoku.formats.common.limits import MAX_IDLE_LINES, MAX_NESTING, MAX_PLAIN_LINE, MAX_TEXT
from satdoku.formats.common.line_kinds import content_of, is_sukaku_row
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import PREVIEW_LINES, PREVIEW_RECORDS, RECORD_LENGTH
from satdoku.model.puzzle import Puzzle, Unreadable

Entry = Puzzle | Unreadable
# The line and the column of a cell.
_PlaceOf = Callable[[int], tuple[int, int | None]] | None

# A line of source code or of constraints, which are read whole.
_CODE = r"(?!bd=|shape=)\w+\s*=|\.[A-Z~][a-z]|/\*"


class StreamError(InputError):
    """Nothing more can be read from the document."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class Preview(NamedTuple):
    """The start of a document, by which its format is recognised."""

    raw: list[str]
    # Stripped and in plain characters, without empty lines and comments.
    lines: list[str]
    # The document has no more.
    complete: bool
    # It ends with a whole puzzle, after which a slow pipe sent nothing.
    paused: bool = False


class ColumnPlaces(NamedTuple):
    """A table in which each record is one puzzle, and has no bearing on another."""

    delimiter: str
    width: int
    puzzle: int
    solution: int | None
    id: int | None
    # The other columns mean nothing, except for a field of these that `may_matter`.
    unknown: tuple[int, ...]
    may_matter: Callable[[str], bool]


class Document:
    """Lines that can be looked at before they are read, once."""

    def __init__(self, lines: Iterable[str], name: str, options: ReadOptions, depth: int = 0):
        self.name = name
        self.options = options
        self.builder = Builder(options)
        # Above 0 for a text inside another, such as a JSON string. Its name is its source.
        self.depth = depth
        # The sizes at which its lists have shown that their values run from 0. A full grid, which
        # has no -1 for a blank, cannot show that by itself.
        self.sizes_from_zero: set[int] = set()
        # For `stretches`, which takes lines of one puzzle each before the reader sees them.
        self.columns: ColumnPlaces | None = None
        self.lines_taken = 0
        self._rest = iter(lines)
        self._seen: list[str] = []
        self.may_pause = False

    def peek(self) -> Iterator[str]:
        """The lines from the first. A StreamError is kept back for `lines` to raise in turn."""
        yield from self._seen
        try:
            for line in self._rest:
                self._seen.append(line)
                yield line
        except StreamError as error:
            self._rest = _failing(error)
            raise

    @cached_property
    def preview(self) -> Preview:
        """Stops early in a stream of records, so that a slow pipe is not kept waiting."""
        raw: list[str] = []
        lines: list[str] = []
        records = length = 0
        may_stream = True
        # The reader meets the error again, after the lines that came before.
        with suppress(StreamError):
            for line in self.peek():
                raw.append(line)
                length += len(line)
                if line := content_of(line[:MAX_PLAIN_LINE]):
                    lines.append(line)
                    may_stream &= not re.match(_CODE, line)
                    records += _is_record(line)
                may_stop = self.may_pause and may_stream and _ends_whole(lines)
                if may_stop and self.has_paused(len(raw)):
                    return Preview(raw, lines, False, paused=True)
                streams = may_stream and records >= PREVIEW_RECORDS
                if streams or len(raw) >= PREVIEW_LINES or length > MAX_PLAIN_LINE:
                    break
            else:
                return Preview(raw, lines, True)
        return Preview(raw, lines, False)

    def has_paused(self, line: int) -> bool:
        """Whether this line is the last that a slow pipe has sent, for now."""
        return False

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(chain(self._seen, self._rest), 1)

    def text(self, limit: int = MAX_TEXT) -> str:
        """All of it, for a format that cannot be streamed."""
        length = 0
        for number, line in enumerate(self.peek(), 1):
            # A short line costs more time and memory than its characters do.
            length += max(len(line) + 1, 12)
            if length > limit:
                cause = f"this format is limited to {limit:,} characters; lines, CSV and JSON Lines"
                raise StreamError(f"{cause} may be of any length", number)
        return "\n".join(self._seen)

    def inner(self, text: str, source: str) -> "Document":
        """The text of a field, as a document of its own."""
        if self.depth >= MAX_NESTING:
            raise StreamError(f"texts are nested more than {MAX_NESTING} deep")
        own = self.options
        options = ReadOptions(box=own.box, alphabet=own.alphabet, fetch=own.fetch)
        inner = Document(split_lines(text), source, options, self.depth + 1)
        inner.builder.adopt_boxes(self.builder)
        inner.sizes_from_zero = self.sizes_from_zero
        return inner

    def with_column(self, column: str) -> "Document":
        """For a table that has no lines, once its column of puzzles is known."""
        return Document([], self.name, replace(self.options, column=column))

    def source(self, line: int) -> str:
        return self.name if self.depth else f"{self.name}:{line}"

    def attempt(
        self, line: int, build: Callable[..., Puzzle], *what: object, place_of: _PlaceOf = None
    ) -> Entry:
        """What `build(*what, source)` makes, or else its fault, at the cell's place if known."""
        try:
            return build(*what, self.source(line))
        except InputError as error:
            place = place_of and isinstance(error, CellError) and place_of(error.cell)
            line, column = place or (line, None)
            return self.fault(line, str(error), column)

    def fault(
        self, line: int | None, cause: str, column: int | None = None, id: Id = None
    ) -> Unreadable:
        source = self.name if line is None else self.source(line)
        place = [f"column {column}"] if column else []
        if self.depth and line and len(self._seen) > 1:
            place.insert(0, f"line {line}")
        where = ", ".join(place) + (" of the puzzle" if self.depth else "")
        message = f"{source}: {where}: {cause}" if place else f"{source}: {cause}"
        return Unreadable(source, message, id)


@contextmanager
def naming_damage(what: str, *errors: type[Exception]) -> Iterator[None]:
    """A library's `errors`, and those of any damaged file or archive, as a fault of the input."""
    try:
        yield
    except Exception as error:
        is_damage = isinstance(error, (EOFError, OSError, RuntimeError, ValueError, *errors))
        if not is_damage or isinstance(error, InputError):
            raise
        raise StreamError(f"{what} is damaged ({str(error).strip()})") from None


def limit_idle_lines(count: int, sought: str, line: int) -> None:
    if count > MAX_IDLE_LINES:
        raise StreamError(f"no {sought} in {MAX_IDLE_LINES:,} lines, the limit", line)


def _is_record(line: str) -> bool:
    return len(line) >= (RECORD_LENGTH if " " in line else 16) or line[0] + line[-1] == "{}"


def _ends_whole(lines: list[str]) -> bool:
    """Whether the last line may be a whole puzzle, and is neither a title nor a table's header."""
    line = lines[-1] if lines else ""
    if len(line) == 81 and is_sukaku_row(line):
        return False
    is_code = len(line) >= 16 and (line[0] + line[-1] == "{}" or not re.search(r"[\s,;|]", line))
    return is_code or "://" in line or sum(map(line.count, "0123456789._<^")) >= 16


def _failing(error: StreamError) -> Iterator[str]:
    yield from ()
    raise error


def split_lines(text: str) -> list[str]:
    """Only CR and LF end a line, as in an editor, unless the text has neither."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\n" not in text:
        return text.splitlines()
    return text.removesuffix("\n").split("\n")


def with_id(entry: Entry, id: Id) -> Entry:
    if id is None:
        return entry
    return entry._replace(id=id) if isinstance(entry, Unreadable) else replace(entry, id=id)


def refused(puzzle: Puzzle, cause: str) -> Unreadable:
    return Unreadable(str(puzzle.source), f"{puzzle.source}: {cause}")
