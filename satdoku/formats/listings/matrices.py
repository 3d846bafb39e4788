"""Rows of cells, from a text or from lists: one grid, or a whole puzzle in each row?"""

import re
from collections.abc import Sequence

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import side_of
from satdoku.formats.common.characters import values_among
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.shapes import is_layout
from satdoku.model.geometry import MAX_SIZE

Cells = Sequence[Sequence[str]]


def _vote(row: Sequence[str], options: ReadOptions) -> int:
    """1 if the row can only be a whole puzzle, -1 if only a row of a grid, and else 0."""
    values = values_among(row)
    if len(set(values)) < len(values):
        return 1
    size = side_of(len(row), options) or 0
    fitting = (len(cell) < 4 and cell.isdecimal() and int(cell) <= size for cell in values)
    return 0 if size and all(fitting) else -1


def _could_be_puzzle(row: Sequence[str], options: ReadOptions) -> bool:
    return side_of(len(row), options) is not None or len(row) > thresholds.LONGEST_ROW


def oversize(rows: Cells, options: ReadOptions) -> str | None:
    """The complaint, if these are rows of a grid beyond the limit, and not whole puzzles."""
    width, first = len(rows[0]), rows[: thresholds.FIRST_ROWS]
    if width <= MAX_SIZE or list(map(len, first)) != [width] * thresholds.FIRST_ROWS:
        return None
    if side_of(width, options) and max(_vote(row, options) for row in first) >= 0:
        return None
    limit = f"the limit of {MAX_SIZE}x{MAX_SIZE}"
    return f"rows of {width:,} cells are over {limit}, and no whole puzzles"


def plainly_whole_puzzles(rows: Cells, options: ReadOptions) -> bool:
    """Whether the first rows of a long block already settle it."""
    likely = sum(_could_be_puzzle(row, options) for row in rows)
    if options.format == "grid" or 2 * likely <= len(rows):
        return False
    votes = [_vote(row, options) for row in rows]
    plain = min(votes) == 1 or (len(rows) > MAX_SIZE and sum(votes) >= 0)
    return plain and options.size != len(rows[0])


def are_whole_puzzles(rows: Cells, options: ReadOptions) -> bool:
    """A row of 16 cells may be a 4x4, one of 81 a 9x9. Only a whole puzzle repeats a value."""
    if options.format in ("line", "grid"):
        return options.format == "line"
    if not any(_could_be_puzzle(row, options) for row in rows):
        return False
    width = len(rows[0])
    if options.size is not None and width in (options.size, options.size**2):
        return width != options.size
    if len(rows) > width and is_layout([cell for row in rows[-width:] for cell in row], width):
        return False
    votes = [_vote(row, options) for row in rows]
    if len(rows) != width:
        return len(rows) == 1 or sum(votes) >= 0
    if sum(votes) < 0 or 2 * votes.count(1) > len(rows):
        return sum(votes) >= 0
    if 2 * sum(len(values_among(row)) < thresholds.FEWEST_GIVENS for row in rows) > len(rows):
        return False
    advice = "say --from line or --from grid, or give the --box"
    raise InputError(f"these may be {width} puzzles or one {width}x{width} grid; {advice}")


def is_table_of_cells(fields: Sequence[str]) -> bool:
    """Whether a table in a document is meant as a grid, even if damaged."""
    short = sum(len(field) <= 2 for field in fields)
    are_short = 100 * short >= thresholds.TABULAR_PERCENT * len(fields)
    return are_short and len(fields) >= thresholds.FEWEST_LISTED


def shows_zero_as_value(words: Sequence[str], size: int) -> bool:
    """Where -1 marks a grid's blanks, 0 is a value."""
    return "-1" in words and 0 < words.count("0") <= size and may_run_from_zero(words, size)


def may_run_from_zero(words: Sequence[str], size: int) -> bool:
    """A wrong answer may have too many of a value, but not as many as a puzzle has blanks."""
    is_sparse = str(size) in words or words.count("0") >= 2 * size
    return not is_sparse and set(words) <= set(map(str, range(-1, size)))


def sizes_from_zero(text: str) -> set[int]:
    """The sizes at which some list of numbers in a text shows that the values run from 0."""
    sizes: set[int] = set()
    for listed in re.findall(r"\[[-\d\s,\[\]]++", text) if "-1" in text else ():
        words = re.findall(r"-?\d+", listed) if "-1" in listed else []
        # It is one grid, or several of a usual size.
        for size in {side_of(len(words)) or 9, 4, 6, 9, 16} - sizes:
            grids = (words[at : at + size**2] for at in range(0, len(words), size**2))
            if len(words) % size**2 == 0 and any(shows_zero_as_value(x, size) for x in grids):
                sizes.add(size)
    return sizes
