"""Plain text: puzzles on one line and grids over several, among titles and comments."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from satdoku.errors import InputError
from satdoku.formats.common import line_kinds, thresholds
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import counted, plain, shown
from satdoku.formats.common.document import Document, Entry, StreamError
from satdoku.formats.common.headings import Heading
from satdoku.formats.common.limits import MAX_IDLE_LINES, MAX_PLAIN_LINE
from satdoku.formats.common.line_kinds import holds_cells, is_bare_puzzle
from satdoku.formats.common.trailers import Remark, StrayRules, with_trailers
from satdoku.formats.common.unread_rules import StrayRulesError
from satdoku.formats.text import one_line
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satdoku.formats.text.blocks import Block

Item = Entry | Remark | StrayRules

_NUMBERS = r"""["(\[]?([1-9]\d{0,2}|0)(?:[ \t,]{1,2}([1-9]\d{0,2}))?[.:)\]"]?"""
_ID_OR_LINK = rf"[0-9a-f]{{{thresholds.SHORTEST_HASH},}}(\s.{{0,9}})?|\S+://\S*=\S*"
# Saved play in a .sdk file: these sections are not puzzles.
_PLAY_SECTIONS = ("[state]", "[pencilmarks]", "[colours]")


def read(document: Document) -> Iterator[Entry]:
    scanner = _Scanner(document)
    found = 0
    for entry in with_trailers(scanner.items()):
        found += 1
        yield entry
    announced, line = scanner.heading.announced or (found, 0)
    if announced != found and (found > 1 or scanner.last_size):
        cause = f"the first line announces {counted(announced, 'puzzle')}, but there are {found}"
        yield document.fault(line, cause)


class _Scanner:
    """Sorts the lines. Rows go to a block, which any other kind of line ends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.heading = Heading(document)
        # Of the last puzzle that stood on one line.
        self.last_size = 0
        self._last_line = ""
        self._block: Block | None = None
        # Set while the lines are puzzles laid out alike, which then need no sorting.
        self._read_alike: one_line.LineReader | None = None
        self._in_play_section = False
        self._after_classic = False
        self._idle = 0
        own = document.options.alphabet or ""
        self._mask = str.maketrans(dict.fromkeys(own + own.swapcase(), "1"))

    def items(self) -> Iterator[Item]:
        document = self.document
        name, read_alike = document.name, None
        for number, raw in document.lines():
            if read_alike is not None and (puzzle := read_alike(raw, f"{name}:{number}")):
                yield puzzle
                continue
            self._read_alike = None
            if self._idle > MAX_IDLE_LINES:
                raise StreamError(f"no puzzle in {MAX_IDLE_LINES:,} lines, the limit", number)
            # A long line counts as the several that it would fill on a screen.
            self._idle += 1 + min(len(raw), MAX_PLAIN_LINE) // 80
            if len(raw) > MAX_PLAIN_LINE:
                yield from self._end_block()
                cause = f"the line is longer than the limit of {MAX_PLAIN_LINE:,}"
                yield document.fault(number, cause)
            else:
                yield from self._sort(number, raw)
            read_alike = self._read_alike
        yield from self._end_block()
        yield from self.heading.leftovers()

    def _sort(self, number: int, raw: str) -> Iterator[Item]:
        line = self._with_dotted_blanks(plain(raw))
        text = line.strip()
        if is_bare_puzzle(text):
            yield from self._one_line(number, raw, line)
        elif (not text and line.count("\t") < 3) or text.startswith("```"):
            if self._block:
                yield from self._headed(self._block.add_empty_line())
        elif text.startswith(("#", "%", "//")):
            yield from self._remark(raw, text, comment=True)
        elif line_kinds.is_rule(text):
            self._open_block().add_rule(number, line, line_kinds.could_be_empty_row(text))
        elif (numbers := re.fullmatch(_NUMBERS, text)) and self._may_be_heading(line):
            yield from self._end_block()
            yield from self.heading.add_numbers([int(n) for n in numbers.groups() if n], number)
        else:
            yield from self._one_line(number, raw, line)

    def _with_dotted_blanks(self, line: str) -> str:
        """After a puzzle whose blanks are dashes, as many dashes are a blank grid, not a rule."""
        for mark in "-_*" if self.last_size else "":
            cells = self.last_size**2
            if self._last_line.count(mark) > self.last_size and mark * (cells + 1) not in line:
                line = line.replace(mark * cells, "." * cells)
        return line

    def _may_be_heading(self, line: str) -> bool:
        """Where blanks are spaces or empty fields, a row may hold a single digit."""
        if line.count("\t") >= 3 or len(line) >= 9 or re.fullmatch(r"[1-4]{3}\.\s*", line):
            return False
        indented = line.startswith(" " * thresholds.BLANK_INDENT)
        return not indented and not (self._block and self._block.continues_with(line))

    def _one_line(self, number: int, raw: str, line: str) -> Iterator[Item]:
        document = self.document
        entry: Entry | None
        try:
            entry = self._whole_puzzle(line, document.source(number))
        except StrayRulesError as error:
            yield from self._end_block()
            self._idle = 0
            yield StrayRules(document.fault(number, str(error)))
            return
        except InputError as error:
            column = error.column if isinstance(error, one_line.ColumnError) else None
            entry = document.fault(number, str(error), column)
        if entry is None:
            yield from self._row_or_title(number, raw, line)
            return
        if self._block and (count := self._block.take_count()):
            yield from self.heading.add_numbers([count[0]], count[1])
        yield from self._end_block()
        self._idle, self._in_play_section = 0, False
        self._after_classic = isinstance(entry, Puzzle) and entry.is_classic
        if isinstance(entry, Puzzle) and entry.is_classic:
            entry = self._doubted_if_shorter(entry)
            self._last_line = line if any(entry.givens) else self._last_line
            if not document.depth and not entry.reading.warnings:
                self._read_alike = one_line.reader_of_alike(document.builder, raw, entry)
        yield from self.heading.apply(entry, one_line=True)

    def _doubted_if_shorter(self, puzzle: Puzzle) -> Puzzle:
        """The first 16, 36 or 64 cells of a 9x9 may pass for a smaller puzzle."""
        size, before, self.last_size = puzzle.size, self.last_size, puzzle.size
        if size >= min(before, 9):
            return puzzle
        doubt = f"the line is shorter than the one before: a {size}x{size}, or cut off?"
        return with_remarks(puzzle, warnings=[doubt])

    def _whole_puzzle(self, line: str, source: str) -> Puzzle | None:
        builder, text = self.document.builder, line.strip()
        rows_only = builder.options.format == "grid"
        if is_bare_puzzle(text) and not rows_only:
            return one_line.from_run(builder, text, line.index(text), source)
        # The shortest variant without a mark is a 4x4 and its layout.
        if len(text) >= 2 * 16 or re.search(r"^\.[A-Z][a-z]|[~/]", text):
            from satdoku.formats.variants.reader import read_one_line

            after_grid = self._after_classic or bool(self._block and self._block.has_rows())
            if variant := read_one_line(text, source, builder.options, after_grid):
                return variant
        if len(text) > 2 * MAX_SIZE**2 and len(line_kinds.words_of(text)) > MAX_SIZE**2:
            raise InputError(f"the line has more cells than the limit of {MAX_SIZE}x{MAX_SIZE}")
        if len(text) < 16 or rows_only:
            return None
        if "/" in text and (puzzle := one_line.read_link(builder, line, source)):
            return puzzle
        return one_line.read_line(builder, line, line.translate(self._mask), source)

    def _row_or_title(self, number: int, raw: str, line: str) -> Iterator[Item]:
        row = re.sub(r"\s(?:#|//|%)(?:\s.*|[^\W\d]{2}.*)", "", line)
        row = re.sub(
            r"^(\s*)((?i:row) ?\d+)", lambda m: m[1] + f"r{m[2][3:].strip()}".rjust(len(m[2])), row
        )
        text = line.strip()
        if line_kinds.is_row(row.strip().translate(self._mask)):
            self._idle = 0
            if self._block and (title := self._block.take_serial_number(row)):
                self.heading.add_text(title, title, comment=False)
            yield from self._headed(self._open_block().add_row(number, row))
        elif self._is_damaged(text):
            yield from self._end_block()
            self._idle = 0
            fault = self.document.fault(number, f"{shown(text)} looks like part of a puzzle", 1)
            yield from self.heading.apply(fault, one_line=True)
        else:
            yield from self._remark(raw, text, comment=False)

    def _is_damaged(self, text: str) -> bool:
        controls = len(re.findall("[\0-\b\ufffd]", text))
        # Among one-line puzzles: an id or a link that has lost its cells.
        remnant = self.last_size and re.fullmatch(_ID_OR_LINK, text)
        return bool(remnant or controls > thresholds.CONTROLS_IN_TITLE or holds_cells(text))

    def _remark(self, raw: str, text: str, comment: bool) -> Iterator[Item]:
        yield from self._end_block()
        self._in_play_section = text.lower() in _PLAY_SECTIONS
        self.heading.add_text(raw, text, comment)
        yield Remark(text)

    def _open_block(self) -> "Block":
        if self._block is None:
            from satdoku.formats.text.blocks import Block

            self._block = Block(self.document)
        return self._block

    def _end_block(self) -> Iterator[Item]:
        block, self._block = self._block, None
        if block is not None:
            yield from self._headed(block.finish())

    def _headed(self, found: list[tuple[Entry, bool]]) -> Iterator[Item]:
        for entry, alone in found:
            self._idle, self._after_classic = 0, True
            if alone and isinstance(entry, Puzzle):
                entry = self._doubted_if_shorter(entry)
            if self._in_play_section:
                self._in_play_section = False
                self.heading = Heading(self.document)
            else:
                yield from self.heading.apply(entry, alone)
