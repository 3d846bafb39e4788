"""From printed glyphs to givens. The rules settle only what the recogniser itself doubts."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from satdoku.formats.pictures.boards import CELL, Array, Cutout
from satdoku.formats.pictures.glyphs import Glyph
from satdoku.formats.pictures.pages import Page
from satdoku.formats.pictures.recogniser import digit_chances
from satdoku.model.geometry import mask_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import SearchOutcome, search

# A digit is plausible with this share of the best one's chance, in either of two views.
_PLAUSIBLE = 0.03
# Below this chance in both views, a glyph may be no digit at all.
_LEGIBLE = 0.5
# About a second of search. A 9x9 needs a few milliseconds.
_BUDGET = 5_000_000

# For each cell with a glyph, what it may be, likeliest first. Empty if it is illegible.
Choices = dict[int, list[int]]


class Settled(NamedTuple):
    puzzle: Puzzle
    # At most two.
    solutions: list[bytes]
    # The cells that the rules do not settle.
    open: Choices


def choices_for(glyphs: list[Glyph], board: Cutout, page: Page) -> Choices:
    choices = {each.cell: typed for each in glyphs if (typed := _typed(each, board, page))}
    rest = [each for each in glyphs if each.cell not in choices]
    plain = digit_chances([each.stamp for each in rest])
    # The second view is sharper and narrower, and gives each digit other neighbours.
    sharp = digit_chances([_sharpened(each.stamp) for each in reversed(rest)], 34, 0.75)[::-1]
    for glyph, chances in zip(
        rest, np.maximum(plain, sharp) + np.minimum(plain, sharp) / 9, strict=True
    ):
        least = _PLAUSIBLE * chances.max() if chances.max() > _LEGIBLE else np.inf
        choices[glyph.cell] = [
            at + 1 for at in np.argsort(-chances).tolist() if chances[at] > least
        ]
    return choices


def _sharpened(stamp: Array) -> Array:
    sharp = 2.5 * stamp - 1.5 * cv2.GaussianBlur(stamp, (0, 0), 2)
    return np.asarray(np.clip(sharp / np.percentile(sharp, 99), 0, 1) ** 1.5, np.float32)


def _typed(glyph: Glyph, board: Cutout, page: Page) -> list[int]:
    """The digit that a PDF has as text just there, if it has exactly one."""
    row, column = divmod(glyph.cell, board.size)
    left, top, width, height = glyph.bounds
    origins = board.origins[(row + 1) * CELL + top :, (column + 1) * CELL + left :]
    places = origins[[0, height], [0, width]]
    (x0, y0), (x1, y1) = places.min(0).tolist(), places.max(0).tolist()
    digits = {digit for digit, x, y in page.digits if x0 <= x <= x1 and y0 <= y <= y1}
    return list(digits) if len(digits) == 1 and width < height else []


def settle(blank: Puzzle, choices: Choices) -> Settled:
    """The one plausible reading that has a solution, or else the likeliest, with its open cells.

    A doubtful cell is given its choices as candidates, which tries every reading at once.
    """

    def searched(chosen: Choices) -> SearchOutcome:
        masks = (mask_of(chosen.get(cell, ())) & full or full for cell in blank.geometry.cells)
        return search(replace(blank, candidates=tuple(masks)), 2, _BUDGET)

    full = blank.geometry.full_mask
    choices = {cell: [x for x in own if x <= blank.size] for cell, own in choices.items()}
    found, is_finished = searched(choices)
    givens = bytearray(len(blank.givens))
    for cell, own in choices.items():
        givens[cell] = 0 if not own else found[0][cell] if len(found) == 1 else own[0]

    def is_open(cell: int, own: list[int]) -> bool:
        if not own or not is_finished:
            return len(own) != 1
        others = (searched(choices | {cell: [other]}) for other in own[1:])
        return len(found) > 1 and any(each.solutions or not each.finished for each in others)

    doubtful = {cell: own for cell, own in choices.items() if is_open(cell, own)}
    return Settled(replace(blank, givens=bytes(givens)), found, doubtful)
