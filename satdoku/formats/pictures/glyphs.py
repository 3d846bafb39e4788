"""What is written in the cells of a board."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from satdoku.formats.pictures.boards import CELL, Array, Cutout, grey_of, ink_of
from satdoku.formats.pictures.recogniser import digit_chances

# Heights in pixels: of the lowest digit, and of the lowest pencil mark.
_LOWEST_DIGIT, _LOWEST_MARK = 13, 5
# Ink below this share of the darkest digits' is a stain, or print from the back of the page.
_FAINTEST = 0.3
# The mean logarithm of the chance that a digit is misread.
_SURELY_UPRIGHT = -7
# A lone 6 is as good as a 9 upside down.
_FEWEST_TO_TURN = 4

Bounds = tuple[int, int, int, int]


class Glyph(NamedTuple):
    """The large mark in the middle of a cell."""

    cell: int
    # Left, top, width and height within the cell.
    bounds: Bounds
    # Its ink from 0 to 1, centred on a square of twice its height.
    stamp: Array
    # The share of red, green and blue in the light that it absorbs, less a grey's.
    hue: Array
    darkness: float
    stroke: float

    @property
    def style(self) -> Array:
        left, top, width, height = self.bounds
        sizes = np.log([height, self.darkness, self.stroke])
        return np.array([*sizes, top + height / 2, left + width / 2])


@dataclass
class Writing:
    board: Cutout
    # A screenshot or a drawing, as opposed to a photograph or a scan.
    is_clean: bool
    is_dark: bool
    glyphs: list[Glyph]
    pencil_marks: list[tuple[int, Bounds]]


def writing_on(board: Cutout) -> Writing:
    """With the board turned so that its digits are upright."""
    writing = _writing(board)
    if np.median([each.bounds[2] / each.bounds[3] for each in writing.glyphs] or [0]) > 1:
        writing = _writing(board.turned(1))
    if len(writing.glyphs) < _FEWEST_TO_TURN:
        return writing
    some = [each.stamp for each in writing.glyphs[:: -(-len(writing.glyphs) // 16)]]
    if (upright := _illegibility(some)) < _SURELY_UPRIGHT:
        return writing
    is_upside_down = _illegibility([each[::-1, ::-1].copy() for each in some]) < upright - 3
    return _writing(writing.board.turned(2)) if is_upside_down else writing


def _illegibility(stamps: list[Array]) -> float:
    """The model makes something of digits that are upside down too, but is less sure of them."""
    return float(np.log(1.0001 - digit_chances(stamps).max(1)).mean())


def _writing(board: Cutout) -> Writing:
    middles = board.cells(grey_of(board.colours))[:, 9:-9, 9:-9].astype(int)
    low, paper, high = np.percentile(middles, [2, 50, 98], axis=(1, 2))
    is_level = abs(np.diff(board.corners, axis=0)).min(1).max() < np.ptp(board.corners) / 150
    is_clean = bool(is_level and np.median((middles == paper[:, None, None]).mean((1, 2))) > 0.55)
    lightness = (high - paper) - (paper - low)
    is_dark = bool(lightness.sum() > 0 and paper.mean() < 150)
    colours = 255 - board.colours if is_dark else board.colours.copy()
    # An app may show the chosen cell's digit the other way round.
    is_reversed = is_clean & ((-lightness if is_dark else lightness) > 60)
    for cell in np.flatnonzero(is_reversed).tolist():
        top, left = (CELL * (each + 1) for each in divmod(cell, board.size))
        colours[top : top + CELL, left : left + CELL] ^= 255
    ink = ink_of(grey_of(colours), 25)
    lines = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(x)) for x in ((1, 45), (45, 1)))
    inks = board.cells(cv2.subtract(ink, np.maximum(*lines)))
    inks[:, :3] = inks[:, -3:] = inks[:, :, :3] = inks[:, :, -3:] = 0
    peaks = np.percentile(inks[:, 7:-7, 7:-7], 99.5, axis=(1, 2))
    faintest = max(20, _FAINTEST * np.sort(peaks)[-board.size // 2])
    absorbed = board.cells(ink_of(colours, 25))
    writing = Writing(board, is_clean, is_dark, [], [])
    for cell in np.flatnonzero(peaks > faintest).tolist():
        smooth = inks[cell] if is_clean else cv2.GaussianBlur(inks[cell], (0, 0), 1)
        pieces = list(_pieces(smooth > 0.42 * smooth[7:-7, 7:-7].max()))
        if glyph := _glyph(cell, pieces, inks[cell], absorbed[cell]):
            writing.glyphs.append(glyph)
        else:
            small = [each for each, _ in pieces if each[3] < _LOWEST_DIGIT + 4]
            if any(height >= _LOWEST_MARK for *_, height in small):
                writing.pencil_marks += [(cell, bounds) for bounds in small]
    heights = [each.bounds[3] for each in writing.glyphs]
    lowest = 0.58 * np.percentile(heights or [0], 90)
    writing.pencil_marks += [each[:2] for each in writing.glyphs if each.bounds[3] < lowest]
    writing.glyphs = [each for each in writing.glyphs if each.bounds[3] >= lowest]
    return writing


def _pieces(inked: Array) -> Iterator[tuple[Bounds, Array]]:
    count, labels, stats, _ = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
    for label in range(1, count):
        yield tuple(stats[label, :4].tolist()), labels == label


def _glyph(
    cell: int, pieces: list[tuple[Bounds, Array]], ink: Array, absorbed: Array
) -> Glyph | None:
    central = [
        (bounds, mask)
        for bounds, mask in pieces
        if mask[14:-14, 16:-16].any() and bounds[2] < 0.85 * CELL and mask.sum() > 8
    ]
    if not central or max(bounds[3] for bounds, _ in central) < _LOWEST_DIGIT:
        return None
    # Worn print falls into pieces.
    mask = np.any([mask for _, mask in central], axis=0).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    darkness = float(np.percentile(ink[mask > 0], 95))
    own = (ink * cv2.dilate(mask, np.ones((7, 7))) / darkness).astype(np.float32)
    middle = left + (width - 1) / 2, top + (height - 1) / 2
    stamp = cv2.getRectSubPix(own, (2 * height,) * 2, middle)
    light = absorbed[(mask > 0) & (own > 0.7)].mean(0)
    outline = np.hypot(*np.gradient(own)).sum()
    stroke = float(2 * own.sum() / outline)
    return Glyph(
        cell, (left, top, width, height), stamp, light / light.mean() - 1, darkness, stroke
    )
