"""Cutting rows into cells. The rows of a block are cut alike, so they are judged together."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from satdoku.formats.common.cells import NUMBER, is_grid_size
from satdoku.formats.common.line_kinds import words_of
from satdoku.formats.common.thresholds import MOST_GROUPS

_WRITTEN_BLANK = re.compile(r"(?<![\d.])0(?![1-9])|(?<!\d)\.|[_*?xX]|(?<![eE])-|(?i:nan|none|null)")
_NUMBER = re.compile(NUMBER)


class Cut(NamedTuple):
    rows: list[list[str]]
    # Fields of a table, in which an empty one is a blank, or else a margin.
    are_fields: bool = False


def commonest(numbers: Iterable[int]) -> int:
    counts = Counter(numbers)
    return max(counts, key=lambda number: (counts[number], number), default=0)


def has_written_blanks(texts: Sequence[str]) -> bool:
    """Whether blanks are marked, rather than left empty."""
    written = sum(len(_WRITTEN_BLANK.findall(text)) for text in texts)
    fields = _fields(texts)
    return written > 0 and (fields is None or written >= sum(row.count("") for row in fields))


def cut(texts: Sequence[str]) -> Cut:
    written = has_written_blanks(texts)
    if not written and (fields := _fields(texts)) and any("" in row for row in fields):
        return Cut(fields, are_fields=True)
    words = [words_of(text) for text in texts]
    # Four rows of four short groups, with no blank among them, are the pencil marks of a 4x4.
    short = [len(row) for row in words if max(map(len, row), default=0) < 4] if not written else []
    if short != [4] * 4 and 2 * sum(map(_is_grouped, words)) >= len(words):
        rows = [list("".join(row)) for row in words]
    else:
        rows = [[cell for word in row for cell in _unglued(word)] for row in words]
    widths = set(map(len, rows))
    aligned = None if written and len(widths) == 1 else _aligned(texts)
    if aligned is None or (written and any("" in row for row in aligned)):
        return Cut(rows)
    is_square = len(rows) % len(aligned[0]) == 0
    return Cut(aligned if is_square or len(widths) > 1 else rows)


def _fields(texts: Sequence[str]) -> list[list[str]] | None:
    """The fields, if most rows have commas, semicolons or tabs, or a bar after every cell."""
    for delimiter in ",;\t":
        if 2 * sum(text.count(delimiter) >= 3 for text in texts) > len(texts):
            texts = [re.sub(r"^\s*\[(.*)\],?\s*$", r"\1", text) for text in texts]
            return [[field.strip(" \t\"'") for field in text.split(delimiter)] for text in texts]
    if 2 * sum(text.count("|") >= 3 for text in texts) <= len(texts):
        return None
    rows = [text.strip() for text in texts]
    if any("| " in row for row in rows):
        rows = [row.replace("||", "|") for row in rows]
    if all(row.startswith("|") for row in rows):
        rows = [row[1:].removesuffix("|") for row in rows]
    fields = [[field.strip() for field in row.split("|")] for row in rows]
    single = all(len(field) <= 3 and " " not in field for row in fields for field in row)
    return fields if single and commonest(map(len, fields)) >= 4 else None


def _is_grouped(words: list[str]) -> bool:
    """Whether the words are groups of one-character cells, as in `53. .7. ...`."""
    if len(words) < 4:
        return True
    lengths = set(map(len, words))
    length = max(lengths)
    if length == 1 or ("." in words[0] and all(map(_NUMBER.fullmatch, words))):
        return False
    if len(lengths) > 1:
        return any(len(word) > 2 and ".." in word for word in words) and min(lengths) > 1
    return len(words) <= MOST_GROUPS or length >= 4 or (len(words), length) == (27, 3)


def _unglued(word: str) -> list[str]:
    """In aligned columns a blank can touch a number: `.10` is two cells."""
    if len(word) < 3 or "." not in word or not word.strip(".") or _NUMBER.fullmatch(word):
        return [word]
    glued = re.fullmatch(r"[0-9]{0,3}(?:\.[1-9][0-9]{1,2})+", word)
    return re.findall(r"\.|[^.]+", word) if glued else [word]


def _aligned(texts: Sequence[str]) -> list[list[str]] | None:
    """Cells by their position alone. Every row must have the same length and the same bars."""
    if any("," in text or ";" in text for text in texts):
        return None
    if all(text.rstrip().endswith("|") for text in texts):
        texts = [text.rstrip()[:-1] for text in texts]
    if all(text.lstrip().startswith("|") for text in texts):
        texts = [text.lstrip()[1:] for text in texts]
    rows = [text.split("|") for text in texts]
    shapes = {tuple(map(len, row)) for row in rows}
    if len(shapes) != 1 or len(texts) < 4:
        return None
    (lengths,) = shapes
    readings = {}
    for pitch in (1, 2, 3, 4):
        cells = [_slots([row[box] for row in rows], pitch) for box in range(len(lengths))]
        counts = {len(box[0]) if box else 0 for box in cells}
        size = len(cells) * min(counts)
        if len(counts) == 1 and is_grid_size(size):
            readings[size] = [list(chain(*boxes)) for boxes in zip(*cells, strict=True)]
    fitting = [size for size in readings if len(rows) % size == 0]
    # A grid that has lost a row is still best described as a 9x9.
    return readings.get(max(fitting, default=9))


def _slots(pieces: list[str], pitch: int) -> list[list[str]]:
    """One box of each row, cut into cells `pitch` apart. Empty if they do not lie so."""
    length = len(pieces[0])
    if length % pitch == pitch - 1 and pitch > 1 and any(piece[0] != " " for piece in pieces):
        pieces = [" " + piece for piece in pieces]
    elif length % pitch == 1 and all(piece[-1] == " " for piece in pieces):
        pieces = [piece[:-1] for piece in pieces]
    elif length % pitch:
        return []
    slots = [[piece[at : at + pitch] for at in range(0, len(piece), pitch)] for piece in pieces]
    shapes = {(slot[0] == " ", slot[-1] == " ") for row in slots for slot in row if slot.strip()}
    # Cells keep to one side of their slot; a mixture means that a row has slipped.
    slipped = {(True, False), (False, True)} <= shapes
    rows = [[slot.strip() for slot in row] for row in slots]
    return [] if slipped or any(" " in cell for row in rows for cell in row) else rows


def column_of(text: str, cells: Sequence[str], index: int) -> int:
    """Where a cell stands in its row, from 1."""
    position = start = 0
    for cell in cells[: index + 1]:
        start = max(text.find(cell, position), position)
        position = start + len(cell)
    return start + 1
