"""Reading a solver's own digits and pencil marks, for a puzzle that is already known."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from satdoku.errors import InputError
from satdoku.formats.common.alphabets import DIGITS
from satdoku.formats.common.characters import BLANKS
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.objects import to_puzzle
from satdoku.model.grid import Grid
from satdoku.model.progress import Progress, apart, clues_of
from satdoku.model.puzzle import Puzzle

_FRAME = r"(?m)^[-+=*|:.' ]*[-=]{3}[-+=*|:.' ]*$|[|,;\[\]]"


def clues_and_progress(puzzle: Puzzle, progress: object) -> tuple[Puzzle, Progress | None]:
    """None stands for the play of the saved game, and "none" for no progress at all."""
    if progress is None:
        return apart(puzzle)
    clues = clues_of(puzzle)
    if isinstance(progress, str) and progress == "none":
        return clues, None
    try:
        return clues, _read(progress, clues)
    except InputError as error:
        raise InputError(f"the progress: {error}") from None


def _read(value: object, clues: Puzzle) -> Progress:
    geometry = clues.geometry
    if isinstance(value, Progress):
        value = value.entries(geometry)
    if isinstance(value, Mapping):
        grid = _from_entries(value, clues)
    elif isinstance(value, Grid):
        grid = Puzzle(
            value.geometry, value.cells, clues.rules if value.geometry == geometry else ()
        )
    else:
        grid = _from_grid(value, clues)
    if grid.geometry.furnished() != geometry.furnished():
        raise InputError(f"it is a {grid.geometry} grid, and the puzzle is {geometry}")
    if (played := apart(grid))[1] is not None:
        grid = played[1].position(played[0])
    if grid.geometry != geometry:
        # The rules bring their layers' cells.
        grid = replace(grid, rules=clues.rules)
    # The grid may repeat the givens or leave them out.
    pairs = zip(grid.givens, clues.givens, strict=True)
    digits = bytes(0 if digit == given else digit for digit, given in pairs)
    filled = map(max, grid.givens, clues.givens)
    cells = zip(grid.candidates or geometry.masks, geometry.masks, filled, strict=True)
    marks = (geometry.full_mask if digit or mask == own else mask for mask, own, digit in cells)
    return Progress(digits, tuple(marks))


def _from_entries(entries: Mapping[str, object], clues: Puzzle) -> Puzzle:
    """A number is a digit, and a list is pencil marks."""
    marks = {
        name: list(own)
        for name, own in entries.items()
        if isinstance(own, Iterable) and not isinstance(own, str)
    }
    digits = {name: own for name, own in entries.items() if name not in marks and own is not None}
    blank = Puzzle(clues.geometry, bytes(len(clues.givens)), clues.rules)
    return blank.with_givens(digits).with_candidates(  # type: ignore[arg-type]
        {name: own for name, own in marks.items() if own}
    )


def _from_grid(value: object, clues: Puzzle) -> Puzzle:
    """The readers know squares with boxes. A grid of any other shape is read cell by cell."""
    if not (clues.geometry.is_plain and clues.box):
        text = value
        if isinstance(value, os.PathLike) and os.path.isfile(value):
            text = Path(value).read_text("utf-8-sig", errors="replace")
        elif isinstance(value, list | tuple):
            text = str(list(value)).replace("None", ".").replace("(", "[").replace(")", "]")
        if isinstance(text, str) and (entries := _cell_by_cell(text, clues)) is not None:
            return _from_entries(entries, clues)
    count = clues.geometry.digit_count
    alphabet = clues.reading.alphabet or (DIGITS[:count] if count <= len(DIGITS) else None)
    try:
        return to_puzzle(value, ReadOptions(alphabet=alphabet))
    except InputError:
        # A grid of another size is better told as that, than as one with another alphabet.
        if (grid := to_puzzle(value, ReadOptions())).geometry == clues.geometry:
            raise
        return grid


def _cell_by_cell(text: str, clues: Puzzle) -> dict[str, object] | None:
    """None unless there is a word or a character for each cell, or for each place of the frame."""
    geometry = clues.geometry
    symbols = (clues.reading.alphabet or "").upper() or map(str, geometry.values)
    values: dict[str, int | None] = dict.fromkeys(BLANKS)
    values |= zip(symbols, geometry.values, strict=False)
    words = re.sub(_FRAME, " ", text).upper().split()
    places = [cell for row in geometry.places for cell in row]
    for cells in geometry.grid_cells, places:
        for items in words, "".join(words):
            if len(items) == len(cells) and set("".join(items)) <= set("".join(values)):
                return {
                    # What is no symbol is left as text, for the error to name.
                    geometry.name(cell): values.get(item, [values.get(x, x) for x in item])
                    for cell, item in zip(cells, items, strict=True)
                    if cell is not None
                }
    return None
