"""Plain text: puzzles on one line and grids over several, among titles and comments."""

import re
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from satdoku.errors import InputError
from satdoku.formats.common import line_kinds, thresholds
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import counted, plain, shown
from satdoku.formats.common.document import Document, Entry, limit_idle_lines
from satdoku.formats.common.limits import MAX_PLAIN_LINE
from satdoku.formats.common.line_kinds import holds_cells, is_bare_puzzle
from satdoku.formats.common.shapes import has_clash
from satdoku.formats.text import cages, one_line
from satdoku.formats.text.cages import LetterMap, letters_of
from satdoku.formats.text.headings import Heading
from satdoku.formats.text.one_line import Colons
from satdoku.formats.unread import remarks
from satdoku.formats.unread.remarks import Item, Pause, Remark, SavedState, StrayRules
from satdoku.formats.unread.words import LINK, StrayRulesError, packed_data, unread_in, unread_text
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_title

if TYPE_CHECKING:
    from satdoku.formats.programs.lines import SavedGame
    from satdoku.formats.text.blocks import RowBlock
    from satdoku.formats.text.grids import Found

_NUMBERS = r"""["(\[]?([1-9]\d{0,2}|0)(?:[ \t,]{1,2}([1-9]\d{0,2}))?[.:)\]"]?"""
_ROW_LABEL = r"^(\s*)((?i:row) ?\d+)"
_ID_OR_LINK = rf"[0-9a-f]{{{thresholds.SHORTEST_HASH},}}(\s.{{0,9}})?|\S+://\S*=\S*"
# Elsewhere + is a frame's corner, but a field of its own is a blank.
_PLUS_FIELD = r'((?:^|[,;\t])[ "]?)\+(?=[ "]?(?:[,;\t]|$))'
# More cells than a row has, and fewer than a 9x9, at the end of a line.
_UNFINISHED = rf"(?<![\w.])[0-9.]{{{thresholds.LONGEST_ROW + 1},80}}(?=\s*$)"
# Below order 4, a Latin square would pass for a heading or a row, so it must stand alone.
_SMALL_SQUARE = r"[01.]|(?:[0-2.]{2}\n?){2}|(?:[0-3.]{3}\n?){3}"
# Saved play in a .sdk file: these sections are not puzzles.
_PLAY_SECTIONS = ("[state]", "[pencilmarks]", "[colours]")


def read(document: Document) -> Iterator[Entry]:
    if document.options.is_latin and document.preview.complete:
        text = "\n".join(document.preview.raw).strip().replace(" ", "")
        if re.fullmatch(_SMALL_SQUARE, text):
            yield document.attempt(1, document.builder.from_symbols, text.replace("\n", ""))
            return
    scanner = _Scanner(document)
    found = 0
    for entry in remarks.with_trailers(scanner.items()):
        found += 1
        yield entry
    found += document.lines_taken
    announced, line = scanner.heading.announced or (found, 0)
    if announced != found and (found > 1 or scanner.last_size):
        cause = f"the first line announces {counted(announced, 'puzzle')}, but there are {found}"
        yield document.fault(line, cause)


def _is_digits(text: str) -> bool:
    """Most rows are, and need not be tried as anything else."""
    return not text.strip("0123456789. |")


class _Scanner:
    """Sorts the lines. Rows go to a block, which any other kind of line ends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.heading = Heading(document)
        # Of the last puzzle that stood on one line.
        self.last_size = 0
        self._last_line = ""
        self._has_9x9 = any(map(is_bare_puzzle, document.preview.lines))
        # The sizes that belong in this file: those of its titles and its undoubted lines.
        self._sizes: set[int] = set()
        # The size of the last grid, and the doubt that it casts on the next if it was a chart.
        self._last_grid: tuple[int, Remark | None] = 0, None
        # The comments beside rows of the block that speak of rules.
        self._beside_rows: list[Remark] = []
        # A line that the next may go on with: its number, its text and the cells that it lacks.
        self._unfinished: tuple[int, str, int] | None = None
        self._block: RowBlock | None = None
        # Set while the lines are puzzles laid out alike, which then need no sorting.
        self._read_alike: one_line.LineReader | None = None
        self._section = ""
        self._after_classic = False
        self._saved: SavedGame | None = None
        self._map: LetterMap | None = None
        self._in_cage_list = False
        # The last title, if it might be a damaged first row.
        self._title: tuple[int, str] | None = None
        # A named link that could not be read. The next rows may be only its givens.
        self._named_link: Remark | None = None
        # The titles since the last puzzle, if no empty line has parted them from it.
        self._trailing: list[Remark] | None = None
        self._colons = Colons(document)
        self._idle = 0
        own = document.options.alphabet or ""
        self._mask = str.maketrans(dict.fromkeys(own + own.swapcase(), "1"))

    def items(self) -> Iterator[Item]:
        document = self.document
        name, read_alike, may_pause = document.name, None, document.may_pause
        for number, raw in document.lines():
            if read_alike is not None and (puzzle := read_alike(raw, f"{name}:{number}")):
                yield puzzle
            else:
                self._read_alike = None
                yield from self._line(number, raw)
                read_alike = self._read_alike
            if may_pause and document.has_paused(number):
                yield from self._end_unfinished()
                if self._block and self._block.holds_whole_puzzles():
                    yield from self._end_block()
                yield Pause()
        yield from self._end_unfinished()
        yield from self._end_sections()
        yield from self._end_block()
        yield from self.heading.leftovers()

    def _line(self, number: int, raw: str) -> Iterator[Item]:
        limit_idle_lines(self._idle, "puzzle", number)
        if self._unfinished and re.match(rf"\s*[0-9.]{{{self._unfinished[2]}}}(?![\w.])", raw):
            from satdoku.formats.text.grids import wrapped

            self._unfinished = None
            yield from self._fault(number - 1, wrapped(number - 1, number))
            return
        yield from self._end_unfinished()
        if self._saved and self._saved.takes(raw):
            return
        # A long line counts as the several that it would fill on a screen.
        self._idle += 1 + min(len(raw), MAX_PLAIN_LINE) // 80
        if self._map and self._map.takes(raw):
            return
        yield from self._end_sections()
        if len(raw) > MAX_PLAIN_LINE:
            yield from self._end_block()
            cause = f"the line is longer than the limit of {MAX_PLAIN_LINE:,}"
            yield self.document.fault(number, cause)
        elif (lacking := self._cells_lacking(raw)) and not (self._block and self._block.rows):
            self._unfinished = number, raw, lacking
        else:
            yield from self._sort(number, raw)

    def _cells_lacking(self, raw: str) -> int:
        run = len(raw) < 2 * 81 and re.search(_UNFINISHED, raw)
        return 81 - len(run[0]) if run and len(run[0]) != self.last_size**2 else 0

    def _end_unfinished(self) -> Iterator[Item]:
        unfinished, self._unfinished = self._unfinished, None
        if unfinished is not None:
            yield from self._sort(*unfinished[:2])
            self._read_alike = None

    def _end_sections(self) -> Iterator[Item]:
        """A saved game and a map of letters take their lines unsorted."""
        saved, letters, self._saved, self._map = self._saved, self._map, None, None
        if letters is not None:
            yield from letters.finish()
        if saved is not None:
            yield from self._headed([(saved.entry(self.document), False)])

    def _sort(self, number: int, raw: str) -> Iterator[Item]:
        line = self._with_dotted_blanks(plain(raw))
        text = line.strip()
        if is_bare_puzzle(text):
            yield from self._one_line(number, raw, line)
        elif (not text and line.count("\t") < 3) or text.startswith("```"):
            if self._block:
                yield from self._headed(self._block.add_empty_line())
            yield from (remark._replace(looks_back=True) for remark in self._trailing or ())
            self._trailing = self._title = None
        elif text.startswith(("#", "%", "//")):
            yield from self._end_block()
            yield self._remark(number, raw, text, comment=True)
        elif line_kinds.is_rule(text):
            self._open_block().add_rule(number, line, line_kinds.could_be_empty_row(text))
        elif (numbers := re.fullmatch(_NUMBERS, text)) and self._may_be_heading(line):
            yield from self._end_block()
            yield from self.heading.add_numbers([int(n) for n in numbers.groups() if n], number)
        elif _is_digits(text) or not (yield from self._starts_section(number, text)):
            yield from self._one_line(number, raw, line)

    def _starts_section(self, number: int, text: str) -> Generator[Item, None, bool]:
        from satdoku.formats.programs.lines import SavedGame

        if cages.CAGE_LINE.fullmatch(text):
            yield from self._end_block()
            if not self._in_cage_list:
                yield cages.refusal(self.document, number)
            self._in_cage_list, self._idle = True, 0
            return True
        if saved := SavedGame.starting(number, text):
            yield from self._end_block()
            self._saved = saved
        return saved is not None

    def _with_dotted_blanks(self, line: str) -> str:
        if "+" in line and max(map(line.count, ",;\t")) >= 3:
            line = re.sub(_PLUS_FIELD, r"\1.", line)
        # After a puzzle whose blanks are dashes, as many dashes are a blank grid, not a rule.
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
        self._idle, self._section = 0, ""
        self._trailing, self._in_cage_list = [], False
        self._after_classic = isinstance(entry, Puzzle) and entry.is_bare
        if isinstance(entry, Puzzle) and entry.is_bare:
            entry = self._doubted_if_shorter(self._colons.doubted(entry, line), line)
            self._last_line = line if any(entry.givens) else self._last_line
            said = entry.reading
            if not (document.depth or said.warnings or said.unread or said.names):
                self._read_alike = one_line.reader_of_alike(document.builder, raw, entry)
        yield from self.heading.apply(entry, one_line=True)
        link = None if isinstance(entry, Puzzle) else re.search(rf"\S\s+({LINK})", line)
        self._named_link = link and Remark("", document.source(number), unread_text(link[1]))

    def _doubted_if_shorter(self, puzzle: Puzzle, line: str = "") -> Puzzle:
        """The first 16, 36 or 64 cells of a 9x9 may pass for a smaller puzzle."""
        size, before, self.last_size = puzzle.size, self.last_size, puzzle.size
        self._has_9x9 |= size == 9
        if size >= 9 or not (size < before or (self._has_9x9 and has_clash(puzzle))):
            self._sizes.add(size)
            return puzzle
        shape = f"{size}x{size}"
        is_stated = size in self._sizes or shape in line or self.document.builder.knows_boxes(size)
        if is_stated or puzzle.claim:
            return puzzle
        doubt = f"a line of {size**2} cells among longer ones, which may be cut off"
        return with_remarks(puzzle, unread=[f"{doubt}; `# {shape}` above it says that it is whole"])

    def _whole_puzzle(self, line: str, source: str) -> Puzzle | None:
        builder, text = self.document.builder, line.strip()
        if is_bare_puzzle(text) and builder.options.format in (None, "line"):
            return one_line.from_run(builder, text, line.index(text), source)
        if len(text) < 16 and _is_digits(text) and builder.options.format in (None, "grid"):
            return None
        from satdoku.formats.programs.lines import read_line

        program = "hodoku" if self._colons.are_deletions(text) else builder.options.format
        if puzzle := read_line(text, builder, source, program):
            return puzzle
        # The shortest variant without a mark is a 4x4 and its layout.
        if len(text) >= 2 * 16 or re.search(r"^\.[A-Z][a-z]|[~/]", text):
            from satdoku.formats.whole_texts import read_one_line

            after_grid = self._after_classic or bool(self._block and self._block.rows)
            if variant := read_one_line(text, source, self.document, after_grid):
                return variant
        if len(text) > 2 * MAX_SIZE**2 and len(line_kinds.words_of(text)) > MAX_SIZE**2:
            raise InputError(f"the line has more cells than the limit of {MAX_SIZE}x{MAX_SIZE}")
        if len(text) < 16 or builder.options.format == "grid":
            return None
        if "/" in text and (puzzle := one_line.read_link(builder, line, source)):
            return puzzle
        return one_line.read_line(builder, line, line.translate(self._mask), source)

    def _row_or_title(self, number: int, raw: str, line: str) -> Iterator[Item]:
        row = re.sub(r"\s(?:#|//|%)(?:\s.*|[^\W\d]{2}.*)", "", line)
        row = re.sub(_ROW_LABEL, lambda m: m[1] + f"r{m[2][3:].strip()}".rjust(len(m[2])), row)
        text = line.strip()
        is_row = line_kinds.is_row(row.strip().translate(self._mask))
        if is_row or (self._block and self._block.lacks(number, row)):
            self._idle, self._in_cage_list = 0, False
            if link := self._named_link:
                self._named_link = None
                yield link
            if self._block and (title := self._block.take_serial_number(row)):
                self.heading.add_text(title, title, comment=False)
            yield from self._headed(self._open_block().add_row(number, row))
            # The grid before may still wait in the block, so the remark waits with the row.
            self._beside_rows += remarks.remarks_beside(self.document, number, line[len(row) :])
        elif self._is_damaged(text):
            yield from self._end_block()
            if not self.last_size and re.match(r"[^\W\d]{3}.* \d+[ ,]+\d", text):
                # Beside a grid, a word and then numbers are likelier its clues.
                yield Remark("", self.document.source(number), unread_text(text), looks_back=True)
            yield from self._fault(number, f"{shown(text)} looks like part of a puzzle", 1)
        elif unknown := self._unknown_puzzle(text):
            cause = f"{shown(unknown, 60)} may be a puzzle, in a form that cannot be read"
            yield from self._fault(number, cause)
        else:
            yield from self._end_block()
            remark = self._remark(number, raw, text, comment=False)
            self._title = number, row
            if letters := letters_of(text):
                self._map = LetterMap(self.document, number, letters, remark)
            else:
                yield remark

    def _fault(self, number: int, cause: str, column: int | None = None) -> Iterator[Item]:
        """In the place of a one-line puzzle."""
        yield from self._end_block()
        self._idle = 0
        yield from self.heading.apply(self.document.fault(number, cause, column), one_line=True)

    def _unknown_puzzle(self, text: str) -> str | None:
        """A link with packed data, or a link or code that stands alone in a list of puzzles."""
        packed = packed_data(text)
        if packed and re.search(LINK, packed):
            return packed
        is_item = self.last_size and " " not in text and (packed or re.fullmatch(LINK, text))
        return unread_in(text) if is_item else None

    def _is_damaged(self, text: str) -> bool:
        controls = len(re.findall("[\0-\b\ufffd]", text))
        # Among one-line puzzles: an id or a link that has lost its cells.
        remnant = self.last_size and not letters_of(text) and re.fullmatch(_ID_OR_LINK, text)
        return bool(remnant or controls > thresholds.CONTROLS_IN_TITLE or holds_cells(text))

    def _remark(self, number: int, raw: str, text: str, comment: bool) -> Remark:
        self._section = text.lower()
        self.heading.add_text(raw, text, comment)
        self._sizes.update(map(int, re.findall(r"\b([468]) ?[xX] ?\1\b", text)))
        remark = remarks.remark_on(self.document, number, text, comment)
        if self._trailing is not None and (remark.doubt or names_in_title(text)):
            self._trailing.append(remark)
        return remark

    def _open_block(self) -> "RowBlock":
        if self._block is None:
            from satdoku.formats.text.blocks import RowBlock

            self._block = RowBlock(self.document, self._title)
            self._title = None
        return self._block

    def _end_block(self) -> Iterator[Item]:
        block, self._block = self._block, None
        if block is not None:
            yield from self._headed(block.finish())

    def _headed(self, found: "Found") -> Iterator[Item]:
        from satdoku.formats.text.grids import Chart

        beside = self._beside_rows
        self._beside_rows = [] if found else beside
        for entry, alone in found:
            self._idle, self._after_classic, self._trailing = 0, True, []
            yield from beside
            chart = None
            if isinstance(entry, Chart):
                entry, line = entry
                doubt = f"the rows from line {line}, which are no Sudoku and may be clues"
                chart = Remark("", self.document.source(line), doubt, looks_back=True)
            if isinstance(entry, Puzzle):
                # By itself, such a grid is just a puzzle with no solution.
                (size, before), self._last_grid = self._last_grid, (entry.size, chart)
                chart = (chart or before) if size == entry.size else None
            if chart:
                yield chart
            if isinstance(entry, StrayRules):
                yield entry
                continue
            if alone and isinstance(entry, Puzzle):
                entry = self._doubted_if_shorter(entry)
            if self._section in _PLAY_SECTIONS:
                if self._section == _PLAY_SECTIONS[0] and isinstance(entry, Puzzle):
                    yield SavedState(entry)
                self._section = ""
                self.heading = Heading(self.document)
            else:
                yield from self.heading.apply(entry, alone)
