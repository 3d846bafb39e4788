"""Cells that list their candidates: pencil-mark grids, .sdx and sukaku."""

from collections.abc import Sequence
from math import isqrt

from satdoku.errors import InputError
from satdoku.formats.common.alphabets import DIGITS
from satdoku.formats.common.cells import Builder, Id, with_remarks
from satdoku.formats.common.characters import CellError, shown
from satdoku.formats.common.thresholds import STRAY_SYMBOLS
from satdoku.model.geometry import cell_name
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle

# A 4x4 takes 64 characters, as a plain 8x8 does, so it is read only with --from sukaku.
SUKAKU_SIZES = {size**3: size for size in (4, 6, 8, 9)}
_NO_CANDIDATE = ".0_-"
_BLANK_CELLS = frozenset(["", "-1", *_NO_CANDIDATE, "x", "X", "?", "*"])


def are_pencil_marks(words: Sequence[str]) -> bool:
    """Told from a plain grid with a number out of range by having no blanks, and many groups."""
    if len(words) > 81:
        return False
    groups = sum(len(word) > 1 and word.isdigit() and "0" not in word for word in words)
    blanks = sum(word in _BLANK_CELLS for word in words)
    return groups > 1 + blanks or any(word.startswith("u") and word[1:].isdigit() for word in words)


def from_pencil_marks(builder: Builder, words: Sequence[str], source: str, id: Id = None) -> Puzzle:
    size = isqrt(len(words))
    masks = []
    for cell, word in enumerate(words):
        digits = word.removeprefix("u")
        if not digits or len(set(digits) & set(DIGITS[:size])) != len(digits):
            cause = f"is not a list of different candidates from 1-{size}"
            raise CellError(f"{shown(word)} at {cell_name(cell, size)} {cause}", cell)
        entered = digits != word
        masks.append((1 << size) - 1 if entered else sum(1 << int(digit) - 1 for digit in digits))
    notes = ["cells with several digits are read as candidates"]
    puzzle = builder.from_masks(masks, source, id)
    if own := {cell: int(word[1:]) for cell, word in enumerate(words) if word.startswith("u")}:
        notes.append("digits marked u are the player's own, and no givens")
        marks = {cell: mask for cell, mask in enumerate(masks) if not puzzle.givens[cell]}
        puzzle = with_progress(puzzle, own, marks, in_puzzle=True)
    return with_remarks(puzzle, notes)


def is_sukaku(text: str) -> bool:
    """Whether a line is meant as one, even if damaged. A 27x27 has letters among its values."""
    size = SUKAKU_SIZES.get(len(text))
    return size is not None and size > 4 and sum(map(str.isalpha, text)) <= STRAY_SYMBOLS


def from_sukaku(builder: Builder, text: str, source: str, id: Id = None) -> Puzzle:
    if (size := SUKAKU_SIZES.get(len(text))) is None:
        raise InputError(f"{len(text)} characters, where a 9x9 sukaku has 729")
    masks = [0] * size**2
    for position, symbol in enumerate(text):
        cell, digit = divmod(position, size)
        if symbol == DIGITS[digit]:
            masks[cell] |= 1 << digit
        elif symbol not in _NO_CANDIDATE:
            place = f"a sukaku has {digit + 1} or '.' for {cell_name(cell, size)}"
            raise CellError(f"{shown(symbol)} stands where {place}", position)
    if not any(masks):
        raise InputError("no cell has a candidate; for an empty 27x27, say --alphabet")
    return builder.from_masks(masks, source, id)
