"""A Samurai among 21x21 grids. Read as one of those, it would get a false verdict."""

from collections.abc import Sequence
from dataclasses import replace

from satdoku.errors import InputError
from satdoku.formats.common.characters import BLANK_WORDS, BLANKS, CellError, mixed_blanks, shown
from satdoku.model.puzzle import Puzzle

SIDE = 21
# The cells of each row, without its gaps.
ROW_LENGTHS = (18,) * 6 + (21,) * 3 + (9,) * 3 + (21,) * 3 + (18,) * 6
_DIGITS = frozenset("123456789")
# In a true 21x21, over half of the givens are above 9. In a Samurai, only slips are.
_MOST_SLIPS = 0.15
_NOT_ONE = "if it is one 21x21 grid, give --box"


def _is_blank(word: str) -> bool:
    return word in BLANKS or word in BLANK_WORDS or word in ("x", "#")


def is_samurai(words: Sequence[str]) -> bool:
    """Of 21 rows of 21. An empty one shows itself only by a symbol for its gaps."""
    givens = [word for word in words if not _is_blank(word)]
    slips = sum(word not in _DIGITS for word in givens)
    return slips <= _MOST_SLIPS * len(givens) if givens else len(set(words)) > 1


def cells_among(words: Sequence[str]) -> list[int]:
    """Where each cell's word stands, whether or not the gaps are written."""
    from satdoku.model.samurai import samurai

    places = [cell for row in samurai().geometry.places for cell in row]
    if len(words) != len(places):
        return list(range(len(words)))
    return [at for at, cell in enumerate(places) if cell is not None]


def build_samurai(words: Sequence[str], source: str | None, id: str | int | None = None) -> Puzzle:
    from satdoku.model.samurai import samurai

    blank, cells = samurai(), cells_among(words)
    gaps = sorted(set(range(len(words))) - set(cells))
    for at in gaps:
        if not _is_blank(words[at]):
            place = f"r{at // SIDE + 1}c{at % SIDE + 1}"
            cause = f"{shown(words[at])} at {place} stands in a gap between a Samurai's grids"
            raise CellError(f"{cause}; {_NOT_ONE}", at)
    for cell, at in enumerate(cells):
        if words[at] not in _DIGITS and not _is_blank(words[at]):
            where = f"{shown(words[at])} at {blank.geometry.name(cell)} of a Samurai"
            raise CellError(f"{where} is neither a blank nor one of 1-9; {_NOT_ONE}", at)
    blanks = {words[at] for at in cells} - _DIGITS
    if len(blanks) > 1 and gaps and not blanks.isdisjoint(words[at] for at in gaps):
        raise InputError("a Samurai's gaps are not where they belong; a row may have slipped")
    unread = (mixed_blanks(blanks),) if len(blanks) > 1 else ()
    givens = bytes(int(words[at]) if words[at] in _DIGITS else 0 for at in cells)
    reading = blank.reading._replace(unread=unread)
    return replace(blank, givens=givens, source=source, id=id, reading=reading)
