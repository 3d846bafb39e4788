"""Finding the grids of a picture, and straightening each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Pixels a side of a straightened cell.
CELL = 48
# Grids are sought in a copy of this many pixels, where they must be this wide.
_SEARCHED_PIXELS, _NARROWEST = 800_000, 70
# A frame is tried at this width, with this margin.
_SIDE, _MARGIN = 432, 24
# Larger and odd sizes are tried too, so that they are not taken for one that is read.
_SIZES = range(4, 17)
# The logarithm of how much darker lines are than the middles of cells.
_LEAST_CONTRAST, _SURE_CONTRAST = 0.7, 2
_MOST_FRAMES = 150
# On darker paper than this, the grain would pass for ink.
_DARKEST_PAPER = 48
# How far a line may stray from where the frame puts it, since a newspaper does not lie flat.
_BEND = 15
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


class Cutout(NamedTuple):
    """A straightened grid, with a margin of one cell."""

    size: int
    colours: Array
    # For each of its pixels, the x and y in the picture.
    origins: Array
    # Whether each pixel lies within the picture.
    seen: Array

    def turned(self, quarters: int) -> "Cutout":
        return Cutout(self.size, *(np.rot90(each, quarters).copy() for each in self[1:]))

    @property
    def corners(self) -> Array:
        """In the picture, clockwise from the grid's top left."""
        return self.origins[[CELL, CELL, -CELL, -CELL], [CELL, -CELL, -CELL, CELL]]

    def cells(self, image: Array) -> Array:
        """The part of a board-sized image in each cell, row by row."""
        size = self.size
        rows = image[CELL:-CELL, CELL:-CELL].reshape(size, CELL, size, CELL, *image.shape[2:])
        return rows.swapaxes(1, 2).reshape(size * size, CELL, CELL, *image.shape[2:])


class _Outline(NamedTuple):
    contrast: float
    size: int
    corners: Array
    has_light_lines: bool


def grey_of(colours: Array) -> Array:
    return cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)


def ink_of(image: Array, widest: int = 15) -> Array:
    """How much darker than its paper each thin stroke is, whatever the shadows and tints."""
    paper = cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((widest, widest), np.uint8))
    return cv2.divide(paper - image, np.maximum(paper, _DARKEST_PAPER), scale=255)


def scaled(image: Array, scale: float) -> Array:
    height, width = (max(1, round(each * scale)) for each in image.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(image, (width, height), interpolation=method)


def find_boards(colours: Array) -> list[Cutout]:
    """In reading order."""
    grey = grey_of(colours)
    scale = min((_SEARCHED_PIXELS / grey.size) ** 0.5, 4)
    grey = scaled(grey, scale)
    frames: list[_Outline] = []
    outlines = [(each, light) for light in (False, True) for each in _outlines(grey, light)]
    outlines.sort(key=lambda outline: -cv2.contourArea(outline[0]))
    tried = 0
    for corners, light in outlines:
        area = cv2.contourArea(corners)
        around = (
            each.corners
            for each in frames
            if each.contrast > _SURE_CONTRAST and _holds(each.corners, corners)
        )
        if tried < _MOST_FRAMES and not any(cv2.contourArea(each) > 2 * area for each in around):
            tried += 1
            if (frame := _measured(grey, corners, light)).contrast > _LEAST_CONTRAST:
                frames.append(frame)
    best: list[_Outline] = []
    # A crease may leave the part of a 9x9 on one side of it clearer than the whole.
    for frame in sorted(frames, key=lambda x: -x.contrast * (18 if x.size == 9 else x.size)):
        own = frame.corners
        if not any(_holds(each.corners, own) or _holds(own, each.corners) for each in best):
            best.append(frame)

    def place(frame: _Outline) -> tuple[float, float]:
        x, y = frame.corners.mean(0)
        return min(top for each in best if (top := each.corners[0, 1]) < y < each.corners[3, 1]), x

    ordered = sorted(best, key=place) if len(best) > 1 else best
    return [_straightened(colours, grey, frame, scale) for frame in ordered]


def _holds(outer: Array, inner: Array) -> bool:
    return cv2.pointPolygonTest(outer, inner.mean(0).tolist(), False) > 0


def _outlines(grey: Array, light: bool) -> Iterator[Array]:
    """The corners of whatever may be a grid, clockwise from the top left."""
    smooth = cv2.GaussianBlur(255 - grey if light else grey, (3, 3), 0)
    seen = np.empty((0, 4, 2))
    for block, offset in (15, 4), (31, 8), (51, 3):
        ink = cv2.adaptiveThreshold(
            smooth, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, block, offset
        )
        contours = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        shapes = [x for x in contours if len(x) > 3 and min(cv2.boundingRect(x)[2:]) > 10]
        for corners in _quadrangles([*shapes, *_patches_of_cells(shapes, ink)]):
            sides = np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1)
            is_new = (abs(corners - seen).max((1, 2)) > sides.min() / 50).all()
            if is_new and sides.max() < 2.2 * sides.min():
                seen = np.append(seen, [corners], axis=0)
                yield corners


def _quadrangles(shapes: list[Array]) -> Iterator[Array]:
    for hull in map(cv2.convexHull, shapes):
        if len(hull) < 4 or (area := cv2.contourArea(hull)) < _NARROWEST**2:
            continue
        if len(corners := cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)) == 4:
            yield corners[np.argsort(np.arctan2(*(corners - corners.mean(0)).T[::-1]))]
        left, top, width, height = cv2.boundingRect(hull)
        if abs(width - height) < width / 30 and 0.7 < area / width / height < 0.98:
            # Without a frame, the lines' ends make an octagon.
            yield (SQUARE * (width - 1, height - 1) + (left, top)).astype(np.float32)


def _patches_of_cells(shapes: list[Array], ink: Array) -> Iterator[Array]:
    """Squares of one size that adjoin. They show a grid whose frame is joined to other print."""
    squares = []
    for shape in shapes:
        short, long = sorted(cv2.minAreaRect(shape)[1])
        if long < 1.6 * short and cv2.contourArea(shape) > 0.75 * short * long:
            squares.append(((short * long) ** 0.5, shape))
    for side in 12 * 1.4 ** np.arange(10):
        alike = [shape for own, shape in squares if side / 1.35 < own < side * 1.35]
        if len(alike) >= 12:
            patches = cv2.drawContours(np.zeros_like(ink), alike, -1, (255,), cv2.FILLED)
            patches = cv2.morphologyEx(patches, cv2.MORPH_CLOSE, np.ones((int(side / 3) | 1,) * 2))
            yield from cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _flat(grey: Array, corners: Array, light: bool, side: int, margin: int) -> tuple[Array, Array]:
    """The ink within the corners as a square, and the matrix that leads back."""
    square = SQUARE * side + margin - 0.5
    matrix = cv2.getPerspectiveTransform(square.astype(np.float32), corners)
    flags, shape = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, (side + 2 * margin,) * 2
    flat = cv2.warpPerspective(grey, matrix, shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return ink_of(255 - flat if light else flat), matrix


def _level_lines(ink: Array, shortest: int) -> Array:
    thickened = cv2.dilate(np.ascontiguousarray(ink), np.ones((3, 1), np.uint8))
    return cv2.morphologyEx(thickened, cv2.MORPH_OPEN, np.ones((1, shortest), np.uint8))


def _measured(grey: Array, corners: Array, light: bool) -> _Outline:
    ink, _ = _flat(grey, corners, light, _SIDE, _MARGIN)
    contrasts = []
    for each in ink, ink.T:
        lines = cv2.dilate(_level_lines(each, 25)[:, _MARGIN:-_MARGIN:8], np.ones((11, 1)))
        # A line runs all the way, which digits in a row do not, nor lines that end at a margin.
        for part in np.sort(lines, axis=1)[:, 5:25], lines[:, [1, 2, -2, -1]]:
            profile = np.log(part.mean(1) + 2)
            contrasts.append([_contrast(profile, size) for size in _SIZES])
    whole, ends = np.min(np.reshape(contrasts, (2, 2, -1)), axis=0)
    both = np.minimum(whole, 2 * ends + 0.3)
    # Every third line of a 12x12 makes a 4x4.
    best = (both * np.sqrt(_SIZES)).argmax()
    return _Outline(both[best], _SIZES[best], corners, light)


def _contrast(profile: Array, size: int) -> float:
    leeway = np.ones((_SIDE // size // 4 | 1, 1))
    places = np.linspace(_MARGIN, _MARGIN + _SIDE, 2 * size + 1).astype(int)
    # Some apps draw no frame.
    lines, middles = cv2.dilate(profile[:, None], leeway)[places[2:-1:2]], profile[places[1::2]]
    return float((lines.mean() + lines.min()) / 2 - middles.mean())


def _bends(ink: Array, size: int) -> Array:
    """For each level line, how far below its place it runs at the middle of each cell."""
    lines = _level_lines(ink, CELL // 2 + 1).astype(np.float32)
    lines = cv2.GaussianBlur(lines, (1, 7), 0)[:, CELL:-CELL].reshape(-1, size, CELL).mean(2)
    shifts = np.arange(-_BEND, _BEND + 1)
    gains = np.sqrt(lines[CELL * np.arange(1, size + 2)[:, None] + shifts])
    gains /= np.median(gains.max(1)) + 0.1
    gains -= (shifts[:, None] / _BEND) ** 2 / 5
    # The best smooth path along each line, by Viterbi's algorithm.
    costs = (shifts[:, None] - shifts) ** 2 / 60
    totals = [gains[:, :, 0]]
    for cell in range(1, size):
        totals.append((totals[-1][:, None] - costs).max(2) + gains[:, :, cell])
    path = [totals.pop().argmax(1)]
    for total in reversed(totals):
        path.append((total - costs[path[-1]]).argmax(1))
    places = np.transpose(path[::-1])
    bends = places - _BEND + 0.5
    # A frame that is not there, or not in view, is placed by the inner lines.
    for line in 0, size:
        if gains[line, places[line], range(size)].mean() < 0.3:
            slope, start = np.polyfit(np.arange(1, size), bends[1:-1], 1)
            bends[line] = start + slope * line
    return np.asarray(bends)


def _straightened(colours: Array, grey: Array, frame: _Outline, scale: float) -> Cutout:
    size, light = frame.size, frame.has_light_lines
    ink, matrix = _flat(grey, frame.corners, light, size * CELL, CELL)
    places = np.arange(len(ink), dtype=np.float32)

    def spread(first: float, count: int) -> Array:
        knots = (first + np.arange(count)) * CELL
        return np.array([np.interp(places, knots, each) for each in np.eye(count)])

    down, right = (
        spread(1, size + 1).T @ _bends(x, size) @ spread(1.5, size) for x in (ink, ink.T)
    )
    bent = np.dstack([places + right.T, places[:, None] + down]).astype(np.float32)
    origins = (cv2.perspectiveTransform(bent, matrix) + 0.5) / scale - 0.5
    # Sampling a much larger picture would skip its thin lines.
    shrink = min(1, 1.3 * size * CELL * scale / cv2.contourArea(frame.corners) ** 0.5)
    x, y = cv2.split((origins + 0.5) * shrink - 0.5)
    source = scaled(colours, shrink)
    straight = cv2.remap(source, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    seen = (x > -1) & (y > -1) & (x < source.shape[1]) & (y < source.shape[0])
    return Cutout(size, straight, origins, seen)
