"""What surrounds the cells of a grid: axis labels, and the empty fields of a sheet."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.common.cells import is_grid_size, side_of
from satdoku.formats.common.line_kinds import words_of
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import EMPTY_EDGE
from satdoku.formats.text.rows import commonest, cut

_LEFT_LABEL = re.compile(
    r"""([\s,;|"]*)([rR]?\d{1,3}|[A-Za-z])(?:[.:)]?"?[,;\t]|[.:)]?(?=[ |])|[:)])"""
)
# Many forums leave out the letter I.
_LETTER_SERIES = (ascii_uppercase, ascii_uppercase.replace("I", ""))


class RowLine(NamedTuple):
    number: int
    text: str
    # How far it stands from the row before: drawn rules count 1, and empty lines more.
    gap: int = 0
    # A line of dashes or separators, which may be a rule or an empty row.
    doubtful: bool = False


def _is_series(labels: Sequence[str]) -> bool:
    bare = [re.sub(r"^[RC](?=\d)", "", label.upper()).lstrip("0") or "0" for label in labels]
    count = len(bare)
    numbers = [[str(first + step) for step in range(count)] for first in (0, 1)]
    return count >= 4 and bare in [*numbers, *(list(each[:count]) for each in _LETTER_SERIES)]


def column_labels(text: str) -> list[str]:
    """The labels, if the line could be a row of them, perhaps after a corner mark."""
    words = words_of(text)
    options = (words, words[1:] if len(words) > 4 else [], list("".join(words)))
    return next((labels for labels in options if _is_series(labels)), [])


def without_labels(rows: list[RowLine], options: ReadOptions) -> tuple[list[RowLine], list[str]]:
    """The rows with their axis labels blanked out, and any notes about that."""
    labels = column_labels(rows[0].text)
    words = words_of(rows[0].text)
    if options.is_latin and labels and words[-1].isdigit():
        # The first row and column of a Latin square often run in order.
        first, *others = cut([row.text for row in rows]).rows
        if first[0] and set(map(len, others)) == {len(first)} and len(rows) % len(first) == 0:
            labels = []
    named = side_of(len(labels)) and not words[-1].isdigit() and len(words[-1]) > 1
    heads_puzzles = len(labels) == 81 or (named and len(rows) - 1 != len(labels))
    if heads_puzzles and 1 < len(rows) != len(labels):
        # The header of a table with a whole puzzle in each row, perhaps after an id.
        has_id = len(words) > len(labels) or rows[0].text[0] in ",;\t"
        return list(map(_without_first_field, rows[1:])) if has_id else rows[1:], []
    body = rows
    if labels and len(rows) > 4:
        footer = column_labels(rows[-1].text) == labels and len(rows) > len(labels) + 1
        body = rows[1 : -1 if footer else None]
        if stripped := _without_row_labels(body, len(labels)):
            return stripped, []
    if stripped := _without_row_labels(rows, None):
        return stripped, []
    if not labels or body is rows or len(body) != len(labels):
        return rows, []
    # Where spaces are blanks, a row such as |12 |345|678| has fewer symbols than cells.
    cells = cut([row.text for row in rows])
    if "|" in rows[0].text and not cells.are_fields and set(map(len, cells.rows)) == {len(rows)}:
        return rows, []
    if not labels[0].isdigit() or body[0].gap:
        return [body[0]._replace(gap=0), *body[1:]], []
    # A first row may well run 1 to 9, and then the row too many is some other.
    if any(one.text == other.text for one, other in pairwise(rows)):
        return rows, []
    return body, ["a line of numbers in order above the grid is taken as column numbers"]


def _without_first_field(row: RowLine) -> RowLine:
    return row._replace(text=re.sub(r"^\s*[^,;\t ]*[,;\t ]", lambda id: " " * len(id[0]), row.text))


def _without_row_labels(rows: list[RowLine], columns: int | None) -> list[RowLine] | None:
    matches = [match for row in rows if (match := _LEFT_LABEL.match(row.text))]
    if len(matches) < len(rows) or len({match[1].replace(" ", "") for match in matches}) > 1:
        return None
    labels = [match[2] for match in matches]
    series = list(dict.fromkeys(labels))
    may_repeat = columns is not None or is_grid_size(len(series))
    if not _is_series(series) or not (may_repeat or labels == series):
        return None
    texts = [" " * match.end() + match.string[match.end() :] for match in matches]
    if commonest(map(len, cut(texts).rows)) == len(series) + 1:
        pairs = zip(labels, texts, strict=True)
        ends = [re.search(rf"[ |,;\t]{label}\s*$", text) for label, text in pairs]
        if all(ends):
            texts = [end.string[: end.start() + (end[0][0] == "|")] for end in ends if end]
    cells = cut(texts)
    # The first column of an unlabelled grid may run 1 to 9 too; then too few cells remain.
    # Where spaces are blanks, the blanked column itself would pass for an empty one.
    edge = -1 if cells.are_fields else 0
    filled = any(row and row[edge] for row in cells.rows) or not labels[0].isdigit()
    if columns != len(series) and not (filled and commonest(map(len, cells.rows)) == len(series)):
        return None
    if labels != series * (len(labels) // len(series)):
        raise InputError(f"the row labels run {' '.join(labels[:40])}: a row is missing or doubled")
    stripped = [row._replace(text=text) for row, text in zip(rows, texts, strict=True)]
    return [stripped[0]._replace(gap=0), *stripped[1:]]


def grid_window(fields: list[list[str]], options: ReadOptions) -> tuple[range, range] | None:
    """The rows and columns of a table that are the grid, if it has empty ones around it."""
    height, width = len(fields), len(fields[0])
    if any(len(row) != width for row in fields):
        return None
    used_rows = [at for at, row in enumerate(fields) if any(row)]
    used_columns = [at for at, column in enumerate(zip(*fields, strict=True)) if any(column)]
    if not used_rows:
        return None
    rows = range(used_rows[0], used_rows[-1] + 1)
    columns = range(used_columns[0], used_columns[-1] + 1)
    numbers = [int(field) for row in fields for field in row if re.fullmatch("[0-9]{1,3}", field)]
    stacked = len(rows) > width
    least = max(len(columns), 0 if stacked else len(rows))
    sizes = [size for size in range(least, min(height, width) + 1) if is_grid_size(size, options)]
    sizes = [size for size in sizes if size >= max(numbers, default=0)] or sizes
    # A margin must not turn a 9x9 into a 10x10, nor an empty edge turn it into an 8x8.
    usual = [size for size in sizes if size in (9, 16, 25) and size - least <= EMPTY_EDGE]
    if width == height == 10 > len(columns) and max(numbers, default=0) == 9 and not usual:
        raise InputError("10 rows, but only 9 columns are used; a 9x9 has 9 rows")
    if not usual and (not sizes or width == 9 or (height % width == 0 and width in sizes)):
        return None
    size = (usual or sizes)[0]
    rows = range(height) if stacked else _placed(rows, height, size, "rows")
    return rows, _placed(columns, width, size, "columns")


def _placed(used: range, available: int, size: int, what: str) -> range:
    starts = range(max(0, used.stop - size), min(used.start, available - size) + 1)
    if len(starts) > 1:
        raise InputError(
            f"there are {available} {what} for a {size}x{size} grid, and those at the edge are "
            "empty, so it is unclear where the grid lies; write 0 in its corners if they are blank"
        )
    return range(starts[0], starts[0] + size)
