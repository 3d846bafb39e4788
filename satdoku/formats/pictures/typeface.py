"""Telling the puzzle's own print from what a player has added.

Print is the least coloured ink that enough digits share. Its digits are alike in size, place and
weight, and one 7 has the very shape of another.
"""

import cv2
import numpy as np

from satdoku.formats.pictures.boards import Array
from satdoku.formats.pictures.glyphs import Glyph, Writing

# How far printed digits may differ, in a clean picture and in a photograph: in hue; and in the
# logarithms of height, darkness and stroke, and in pixels down and across.
_HUES = {True: 0.08, False: 0.13}
_STYLES = {True: (0.15, 0.25, 0.3, 3, 4), False: (0.22, 0.55, 0.4, 4.5, 5)}
# Handwriting differs from its nearest twin this many times as much as print does.
_STRANGER = 5.5


def split_by_ink(writing: Writing) -> tuple[list[Glyph], list[Glyph]]:
    """The glyphs that may be print, and those that are plainly a player's."""
    glyphs = writing.glyphs
    if not glyphs:
        return [], []
    hues = np.array([each.hue for each in glyphs])
    colourful = np.linalg.norm(hues, axis=1)
    leeway = _HUES[writing.is_clean] * (1 + 2 * np.minimum(colourful[:, None], colourful))
    same_ink = np.linalg.norm(hues[:, None] - hues, axis=2) < leeway
    if not writing.is_clean:
        # The light changes a hue by degrees across a page.
        same_ink = np.linalg.matrix_power(same_ink, 4)
    enough = same_ink.sum(1) >= min(writing.board.size, same_ink.sum(1).max())
    has_ink = same_ink[np.where(enough, colourful, np.inf).argmin()]
    is_players = ~has_ink & (colourful > np.median(colourful[has_ink]))
    if not writing.is_clean:
        is_players &= np.linalg.norm(hues - np.median(hues[has_ink], 0), axis=1) > 2 * _HUES[False]
        darkness = np.array([each.darkness for each in glyphs])
        is_players |= darkness < 0.45 * np.percentile(darkness[has_ink], 75)
    return _those(glyphs, ~is_players), _those(glyphs, is_players)


def oddness(writing: Writing, glyphs: list[Glyph], digits: list[int]) -> dict[int, float]:
    """How far each glyph's cell stands out: above 1, it is unlike the print.

    `digits` has what each glyph seems to be.
    """
    if not glyphs:
        return {}
    board = writing.board
    styles = np.array([each.style for each in glyphs]) / _STYLES[writing.is_clean]
    alike = abs(styles[:, None] - styles).max(2) < 0.6
    offsets = abs(styles - np.median(styles[alike[alike.sum(1).argmax()]], axis=0))
    # Where the frame is out of the picture, the height of a cell is a guess.
    inside = board.cells(cv2.erode(board.seen.astype(np.uint8), np.ones((25, 25))))
    offsets[[not inside[each.cell].all() for each in glyphs]] *= (0.6, 1, 1, 0.3, 0.3)
    odd = offsets.max(1)
    if writing.is_clean:
        hues = np.array([each.hue for each in glyphs])
        odd = np.maximum(odd, np.linalg.norm(hues - np.median(hues, 0), axis=1) / (2 * _HUES[True]))
    shapes = [cv2.resize(each.stamp, (40, 40), interpolation=cv2.INTER_AREA) for each in glyphs]
    likeness = np.corrcoef([cv2.GaussianBlur(x, (0, 0), 1)[7:-7, 8:-8].ravel() for x in shapes])
    twins = np.equal.outer(digits, digits) & (odd < 1) & ~np.eye(len(glyphs), dtype=bool)
    if (has_twin := twins.any(1)).any():
        gaps = np.where(twins, 1 - likeness, np.inf).min(1)[has_twin]
        gaps /= min(np.percentile(gaps, 35), 0.02) + 0.01
        style, shape = odd[has_twin], gaps / _STRANGER
        # In a photograph, the very shape of a twin makes up for a little of another style.
        odd[has_twin] = np.maximum(shape, style if writing.is_clean else 0.6 * style + 0.4 * shape)
    return {glyph.cell: own for glyph, own in zip(glyphs, odd.tolist(), strict=True)}


def _those(glyphs: list[Glyph], chosen: Array) -> list[Glyph]:
    return [glyphs[at] for at in np.flatnonzero(chosen)]
