"""From a block of rows to its grids. A damaged grid never borrows rows from the next."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, is_grid_size, with_box, with_remarks
from satdoku.formats.common.characters import BLANK_WORDS, BLANKS, counted, quoted, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.line_kinds import words_of
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.samurai import ROW_LENGTHS, SIDE, build_samurai
from satdoku.formats.common.shapes import is_chart, is_layout
from satdoku.formats.common.thresholds import ALIGNED_ROWS, EMPTY_LINE, EMPTY_LINES_IN_GRID
from satdoku.formats.listings import candidates
from satdoku.formats.listings.matrices import are_whole_puzzles
from satdoku.formats.text import cages
from satdoku.formats.text.labels import RowLine, column_labels, grid_window, without_labels
from satdoku.formats.text.rows import column_of, commonest, cut, has_written_blanks
from satdoku.formats.unread.remarks import UNTILED, StrayRules
from satdoku.model.geometry import MAX_SIZE, Box, Geometry, box_shapes, require_size
from satdoku.model.puzzle import Puzzle

_CutRow = tuple[RowLine, list[str]]
_ALIKE_ROWS = 14


class Chart(NamedTuple):
    """Rows that are no Sudoku, and may be the clues of a grid beside them."""

    entry: Entry
    line: int


# Each entry of a block, and whether it stood on one line.
Found = list[tuple[Entry | StrayRules | Chart, bool]]


def read_rows(document: Document, rows: list[RowLine]) -> Found:
    rows = _without_rules(rows)
    if not rows:
        return []
    if samurai := read_short_rows(document, rows):
        return [(samurai, False)]
    options = document.builder.options
    try:
        rows, notes = without_labels(rows, options)
        cells, are_fields = cut([row.text for row in rows])
        if are_whole_puzzles(cells, options):
            return [(read_whole_row(document, row), True) for row in rows if not row.doubtful]
        table = list(zip(rows, cells, strict=True))
        if are_fields:
            table, more = _without_margins(table, options)
            notes += more
    except InputError as error:
        return [(document.fault(rows[0].number, str(error)), False)]
    width = commonest(len(cells) for _, cells in table)
    found: Found = []
    for grid in _partition(table, width):
        first, words = grid[0][0].number, [cell for _, cells in grid for cell in cells]
        if len(words) == len(grid) ** 2 and cages.is_cage_map(words, len(grid)):
            found.append((cages.refusal(document, first), False))
        else:
            entry = with_remarks(_read_grid(document, grid), notes)
            found.append((Chart(entry, first) if _is_chart(entry, grid) else entry, False))
    return found


def _is_chart(entry: Entry, grid: list[_CutRow]) -> bool:
    if isinstance(entry, Puzzle) and (entry.candidates or is_layout(entry.givens, entry.size)):
        return False
    # One row of symbols with nothing between them is likelier the start of a one-line puzzle.
    is_row = len(grid) > 1 or len(words_of(grid[0][0].text)) > 3
    return is_row and is_chart([cells for _, cells in grid])


def _without_rules(rows: list[RowLine]) -> list[RowLine]:
    """A line of dashes is an empty row only in a grid whose blanks are dashes, and so on."""
    if not any(row.doubtful for row in rows):
        return rows
    sure = [row.text for row in rows if not row.doubtful]
    if not sure:
        usual = Counter(row.text for row in rows).most_common(1)[0][0]
        alike = [row._replace(gap=0) for row in rows if row.text == usual]
        is_empty_grid = len(alike) >= 4 and len(cut([usual] * 4).rows[0]) == len(alike)
        return alike if is_empty_grid else []
    written = has_written_blanks(sure)
    marks = set(" ".join(sure).replace("-1 ", "").replace("-1\t", "").replace("-1,", ""))
    width, bars = commonest(map(len, cut(sure).rows)), {text.count("|") for text in sure}
    kept, gap = [], 0
    for row in rows:
        is_row = not row.doubtful
        if row.doubtful and (mark := set(row.text) & set("-_*")):
            same_form = row.text.count("|") in bars and len(cut([row.text]).rows[0]) == width
            is_row = mark <= marks and same_form
        elif row.doubtful:
            is_row = not written and len(row.text.strip(" ")) >= 3
        if is_row:
            kept.append(row._replace(gap=row.gap + gap))
        gap = 0 if is_row else gap + row.gap + 1
    return kept


def _without_margins(table: list[_CutRow], options: ReadOptions) -> tuple[list[_CutRow], list[str]]:
    window = grid_window([cells for _, cells in table], options)
    if window is None:
        return table, []
    rows, columns = window
    size = len(columns)
    if len(rows) < len(table) and any(any(a[1]) and a[1] == b[1] for a, b in pairwise(table)):
        # It is a doubled row that makes the table too tall.
        return table, []
    kept = [(table[at][0], table[at][1][columns.start : columns.stop]) for at in rows]
    between = kept[size :: size + 1]
    if len(kept) % (size + 1) in (0, size) and between and not any(any(c) for _, c in between):
        del kept[size :: size + 1]
    return kept, ["empty rows around the grid are left out"] if len(kept) < len(table) else []


def _partition(table: list[_CutRow], size: int) -> Iterator[list[_CutRow]]:
    """The rows of each grid. Rows that cannot be shared out for certain stay together."""
    widest = max((row.gap for row, _ in table[1:]), default=0)
    starts = [at for at, (row, _) in enumerate(table) if not at or (widest and row.gap == widest)]
    parts = [table[start:stop] for start, stop in pairwise([*starts, len(table)])]
    heights = set(map(len, parts))
    even = len(parts) == 1 or (len(heights) == 1 and size % min(heights) == 0)
    if even and size and len(table) % size == 0:
        yield from (table[start : start + size] for start in range(0, len(table), size))
    elif len(parts) == 1 or max(heights) < size - 1 or len(table) == size:
        yield table
    elif widest < EMPTY_LINE and 2 * min(heights) <= size:
        # A drawn rule may as well run through a grid as between two.
        yield table
    elif widest > EMPTY_LINES_IN_GRID * EMPTY_LINE:
        yield from parts
    else:
        for short, run in groupby(parts, key=lambda part: 2 * len(part) <= size):
            if short:
                yield [row for part in run for row in part]
            else:
                for part in run:
                    yield from _partition(part, commonest(len(cells) for _, cells in part))


def _band_heights(grid: list[_CutRow]) -> list[int]:
    widest = max(row.gap for row, _ in grid[1:])
    starts = [at for at, (row, _) in enumerate(grid) if at and widest and row.gap == widest]
    # Markdown rules off the first row of any table.
    if starts == [1] and widest < EMPTY_LINE and not column_labels(grid[0][0].text):
        starts = []
    return [stop - start for start, stop in pairwise([0, *starts, len(grid)])]


def wrapped(first: int, last: int) -> str:
    return f"lines {first}-{last} hold 81 cells together; if they are one wrapped line, join them"


def _read_grid(document: Document, grid: list[_CutRow]) -> Entry:
    first, last = grid[0][0].number, grid[-1][0].number
    widths = [len(cells) for _, cells in grid]
    size = len(grid) if len(grid) in widths and is_grid_size(len(grid)) else commonest(widths)
    if len(grid) > 1 and sum(widths) == 81 and min(widths[:-1]) > 9:
        return document.fault(first, wrapped(first, last))
    if len(grid) == 1:
        cause = f"{counted(size, 'cell')} in {shown(grid[0][0].text.strip())}"
        return document.fault(first, f"{cause}: too few for a puzzle, and no rows follow", size + 1)
    for row, cells in grid:
        if len(cells) != size:
            cause = f"the row has {counted(len(cells), 'cell')}, where the grid needs {size}"
            excess = cells[size:] and column_of(row.text, cells, size)
            return document.fault(row.number, cause, excess or len(row.text.rstrip()) + 1)
    if len(grid) != size:
        cause = f"lines {first}-{last} hold {len(grid)} rows of {counted(size, 'cell')}"
        return document.fault(first, f"{cause}, but a grid has as many rows as columns")
    # Uneven bands may be the remains of two grids.
    heights = _band_heights(grid)
    uneven = f"lines {first}-{last} are cut into uneven parts, which may belong to different grids"
    if len(set(heights)) > 1 and (len(heights) > 2 or min(heights) == 1):
        return document.fault(first, uneven)
    entry = _build(document, grid)
    if not isinstance(entry, Puzzle):
        return entry
    puzzle, unread = _with_drawn_boxes(entry, grid, heights), []
    # A gap below a band is no sign of damage, even if the other bands have none.
    if len(set(heights)) > 1 and (puzzle.box is None or heights[0] % puzzle.box.rows):
        unread.append(f"the gap above line {grid[heights[0]][0].number}, which may part two grids")
    if number := _slipped_line(grid):
        text = next(row.text for row, _ in grid if row.number == number).strip()
        unread.append(f"the row {quoted(text)}, which is out of line and may have lost a digit")
    return with_remarks(puzzle, unread=unread)


def _with_drawn_boxes(puzzle: Puzzle, grid: list[_CutRow], heights: list[int]) -> Puzzle:
    """Bars and rules that agree settle the boxes. Either alone only suggests them."""
    size = puzzle.size
    stacks = {row.text.strip().strip("|").count("|") + 1 for row, _ in grid}
    by_bars = {Box(count, size // count) for count in stacks if len(stacks) == 1}
    by_rules = {Box(height, size // height) for height in heights if len(set(heights)) == 1}
    shown_boxes = (by_bars | by_rules) & set(box_shapes(size))
    if len(shown_boxes) != 1:
        return puzzle
    return with_box(puzzle, shown_boxes.pop(), certain=by_bars == by_rules)


def _slipped_line(grid: list[_CutRow]) -> int | None:
    """Where cells vary in length, only the alignment shows that one lost or gained a digit."""
    texts = [row.text.rstrip() for row, _ in grid]
    varied = len({len(cell) for _, cells in grid for cell in cells}) > 1
    if not varied or len(grid) < ALIGNED_ROWS or 2 * sum("  " in t for t in texts) <= len(texts):
        return None
    usual = commonest(map(len, texts))
    odd = [row.number for (row, _), text in zip(grid, texts, strict=True) if len(text) != usual]
    return odd[0] if len(odd) == 1 else None


def read_whole_row(document: Document, row: RowLine) -> Entry:
    cells = cut([row.text]).rows[0]
    words = words_of(row.text)
    if len(words) < len(cells) and "" not in cells and len(set(map(len, words))) > 1:
        return document.fault(row.number, "the groups of cells differ in length", 1)
    if len(cells) in (17, 37, 82, 257) and not cells[-1]:
        cells.pop()
    return _build(document, [(row, cells)])


def _untiled(words: list[str], size: int) -> bytes | None:
    """The numbers of a grid that no boxes tile, as a 5x5 jigsaw and its layout are."""
    if not 4 < size <= MAX_SIZE or is_grid_size(size):
        return None
    values = {str(value): value for value in range(1, size + 1)}
    blanks = {word.upper() for word in words if word not in values}
    if len(blanks) > 1 or not blanks <= {*BLANKS, *BLANK_WORDS}:
        return None
    return bytes(values.get(word, 0) for word in words)


def _build(document: Document, grid: list[_CutRow]) -> Entry:
    def place_of(cell: int) -> tuple[int, int]:
        row, cells = grid[cell // len(grid[0][1])]
        return row.number, column_of(row.text, cells, cell % len(grid[0][1]))

    return document.attempt(grid[0][0].number, _puzzle, document.builder, grid, place_of=place_of)


def _puzzle(builder: Builder, grid: list[_CutRow], source: str) -> Puzzle:
    words, width = [cell for _, cells in grid for cell in cells], len(grid[0][1])
    is_settled = builder.options.size or builder.options.is_latin
    if len(grid) > 1 and not is_settled and (givens := _untiled(words, width)):
        return Puzzle(Geometry.square(require_size(width)), givens, UNTILED, source=source)
    are_symbols = max(map(len, words), default=0) == 1
    if len(grid) == 1 and are_symbols and candidates.is_sukaku("".join(words)):
        return candidates.from_sukaku(builder, "".join(words), source)
    if candidates.are_pencil_marks(words):
        return candidates.from_pencil_marks(builder, words, source)
    if not are_symbols or "" in words or len(words_of(grid[0][0].text)) == width:
        return builder.from_words(words, source)
    return builder.from_symbols("".join(words), source)


def read_short_rows(document: Document, rows: Sequence[RowLine]) -> Entry | None:
    """None unless most rows have the lengths of a Samurai's."""
    cells = [re.sub(r"[\s|]", "", row.text) for row in rows] if len(rows) < 2 * SIDE else []
    lengths = [len(row) for row in cells]
    if sum(min(lengths.count(n), ROW_LENGTHS.count(n)) for n in (9, 18, 21)) < _ALIKE_ROWS:
        return None
    for row, length, needed in zip(rows, lengths, ROW_LENGTHS, strict=False):
        if length != needed:
            cause = f"the row has {counted(length, 'cell')}, where a Samurai needs {needed}"
            return document.fault(row.number, cause, len(row.text.rstrip()) + 1)
    if len(rows) != SIDE:
        return document.fault(rows[0].number, f"{len(rows)} rows, where a Samurai has {SIDE}")
    places = [(row.number, None) for row, own in zip(rows, cells, strict=True) for _ in own]
    text = "".join(cells)
    return document.attempt(rows[0].number, build_samurai, text, place_of=places.__getitem__)
