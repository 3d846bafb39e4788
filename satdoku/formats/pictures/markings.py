"""What a grid shows besides digits: its boxes, drawings and tints, and the words around it."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from satdoku.formats.pictures.boards import CELL, SQUARE, Array, Cutout, grey_of, ink_of, scaled
from satdoku.formats.pictures.glyphs import Glyph, Writing
from satdoku.formats.pictures.recogniser import words_in
from satdoku.model.geometry import Box, box_shapes
from satdoku.model.puzzle import Puzzle

# Pixels to either side of a grid line that its own edges may reach.
_LINE_REACH = 8
# Pixels of edge in a cell that make a drawing: in a clean picture, and in a photograph.
_DRAWING = {True: 10, False: 40}
# The step in brightness at the border of a tint, as a logarithm.
_TINT = {True: 0.02, False: 0.09}
# Words are read this many cells around a grid, up to a total length in their own heights.
_AROUND, _MOST_TEXT = 4, 250


def goes_on(board: Cutout) -> bool:
    """Whether its lines go on beyond the frame, as those of a larger grid do."""
    ink, places = ink_of(grey_of(board.colours)) * board.seen, CELL * np.arange(2, board.size + 1)
    for side in ink, ink[::-1], ink.T, ink.T[::-1]:
        lines = cv2.dilate(np.ascontiguousarray(side), np.ones((1, 11)))[:, places]
        outside, inside = lines[CELL // 3 : CELL - 4].min(0), np.median(lines[CELL:-CELL], axis=0)
        if (outside > 0.6 * inside + 2).mean() > 0.7:
            return True
    return False


def _line_weights(board: Cutout) -> Array:
    """How heavy each inner stretch of line is: level then upright, by line, by cell."""
    grey, weights = grey_of(board.colours).astype(np.float32), []
    for image in grey, grey.T:
        profiles = np.median(image.reshape(len(image), -1, CELL)[:, 1:-1, 8:-8], axis=2)
        across = profiles[CELL * np.arange(2, board.size + 1)[:, None] + np.arange(-8, 8)]
        sides = np.sort(across[:, [0, -1]], axis=1)
        beyond = np.maximum(sides[:, :1] - across, across - sides[:, 1:]).clip(0)
        # A photograph's lines are paler in the shade.
        weights.append(beyond.sum(1) / np.maximum(sides[:, 1], 255 - sides[:, 1]))
    return np.array(weights)


def boxes_of(writing: Writing) -> tuple[Box | None, bool]:
    """The boxes that the heavy lines show, if any, and whether they show other regions."""
    size = writing.board.size
    weights = _line_weights(writing.board)
    lines = np.arange(1, size)

    def heavy_in(box: Box) -> Array:
        return np.repeat(np.array([lines % box.rows, lines % box.columns])[..., None] == 0, size, 2)

    thin, thick = np.percentile(weights, [30, 88])
    if thick < 1.3 * thin + 0.02:
        return None, False
    is_heavy = weights > (thin + thick) / 2
    box = min(box_shapes(size), key=lambda each: (heavy_in(each) != is_heavy).sum())
    expected, gap = heavy_in(box), (thick - thin) / 4
    missing = (expected & (weights < thin + gap)).sum()
    extra = (~expected & (weights > thick - gap)).sum()
    return box, bool(min(missing, extra) >= (1 if writing.is_clean else size / 2))


def drawings(writing: Writing, entries: list[Glyph]) -> tuple[list[int], list[int]]:
    """The cells with edges that belong to no digit and no grid line: plain ones, and faint too."""
    board, grey = writing.board, grey_of(writing.board.colours).astype(np.float32)
    smooth = cv2.GaussianBlur(np.log((255 - grey if writing.is_dark else grey) + 20), (0, 0), 1)
    down, across = map(abs, np.gradient(smooth))
    is_off_line = abs((np.arange(len(grey)) + 0.5) % CELL - CELL / 2) < CELL / 2 - _LINE_REACH
    # A line that is not quite straight has a little of its edge the other way too.
    near = np.ones((5, 5))
    edges = np.maximum(
        np.where(is_off_line[:, None], down - cv2.dilate(across, near) / 5 * ~is_off_line, 0),
        np.where(is_off_line, across - cv2.dilate(down, near) / 5 * ~is_off_line[:, None], 0),
    )
    if not writing.is_clean:
        for cell in (each.cell for each in entries):
            top, left = (CELL * (each + 1) - 8 for each in divmod(cell, board.size))
            edges[top : top + CELL + 16, left : left + CELL + 16] = 0
    cells = board.cells(edges * board.seen)
    of_digits = np.median([cells[each.cell].max() for each in writing.glyphs] or [0.3])
    written = [*(each[:2] for each in writing.glyphs), *writing.pencil_marks]
    for cell, (left, top, width, height) in written:
        cells[cell, max(0, top - 4) : top + height + 4, max(0, left - 4) : left + width + 4] = 0
    faintest = max(0.02, 5 * np.percentile(cells, 75))
    faint, heavy = ((cells > x).sum((1, 2)) for x in (faintest, max(faintest, 0.45 * of_digits)))
    least = _DRAWING[writing.is_clean]
    # Paper has stains and creases, but not in a third of its cells.
    is_spotless = writing.is_clean or (faint > least).mean() > 1 / 3
    plain = faint if is_spotless else heavy
    return np.flatnonzero(plain > least).tolist(), np.flatnonzero(faint > least / 2).tolist()


def tinted_cells(writing: Writing, puzzle: Puzzle) -> tuple[set[int], bool]:
    """Also whether they may well mean something, which boxes and a few prize cells do not."""
    size, groups = puzzle.size, _by_tint(writing)
    givens = {cell for cell, digit in enumerate(puzzle.givens) if digit}
    if len(groups) == 1 or (len(groups) == 2 and givens in groups):
        return set(), False
    for group in groups:
        if group < givens and len(group) > size + 2:
            # An app that tints its givens may show a player's digits in the same type.
            return group, True
    written = {each.cell for each in writing.glyphs}
    houses = [set(each) for rule in puzzle.rules for each in rule.groups(puzzle.geometry)]
    for paper in groups[:2]:
        tinted = set().union(*groups) - paper
        # Apps light up the houses of the chosen cell, and the digits like its own.
        rest = tinted.difference(*(house for house in houses if house <= tinted))
        if len(rest) <= 2 * size / 3 or len(rest - written) <= 1:
            return tinted, False
    return set().union(*groups[1:]), True


def _by_tint(writing: Writing) -> list[set[int]]:
    """The cells of each colour, commonest first. A tint ends at grid lines, and a shadow not."""
    board, size = writing.board, writing.board.size
    cells = np.log(board.cells(board.colours) + np.float32(20))
    strips = cells[:, 6:10, 6:-6], cells[:, -10:-6, 6:-6], cells[:, 6:-6, 6:10]
    top, bottom, left, right = (np.median(x, (1, 2)) for x in (*strips, cells[:, 6:-6, -10:-6]))
    step = _TINT[writing.is_clean]
    # Cells stand at the even places, and the borders between them at the odd ones.
    joined = np.zeros((2 * size - 1,) * 2, np.uint8)
    joined[::2, ::2] = 1
    sides = np.reshape([top, bottom, left, right], (4, size, size, 3))
    for borders, (first, last) in (joined, sides[:2]), (joined.T, sides[2:].swapaxes(1, 2)):
        shading = np.maximum(abs(first - last)[:-1], abs(first - last)[1:])
        leeway = step if writing.is_clean else step + shading
        borders[1::2, ::2] = (abs(last[:-1] - first[1:]) < leeway).all(2)
    patches = cv2.connectedComponents(joined, connectivity=4)[1][::2, ::2].ravel()
    papers = np.median([top, bottom, left, right], axis=0)
    groups: list[tuple[Array, set[int]]] = []
    for patch in np.unique(patches):
        colour = np.median(papers[patches == patch], axis=0)
        same = next((each for own, each in groups if abs(own - colour).max() < step), None)
        if same is None:
            groups.append((colour, same := set()))
        same.update(np.flatnonzero(patches == patch).tolist())
    return sorted((each for _, each in groups), key=len, reverse=True)


def words_around(writing: Writing, picture: Array, others: list[Cutout]) -> tuple[str, list[str]]:
    """The lines of text near the grid, and the numbers that stand at the end of a row or column."""
    size, corners = writing.board.size, writing.board.corners
    shrink = min(1, 1.3 * size * CELL / cv2.contourArea(corners) ** 0.5)
    square = ((SQUARE * size + _AROUND) * CELL).astype(np.float32)
    matrix = cv2.getPerspectiveTransform((corners * shrink).astype(np.float32), square)
    shape = ((size + 2 * _AROUND) * CELL,) * 2
    grey = scaled(grey_of(picture), shrink)
    grey = cv2.warpPerspective(grey, matrix, shape, borderMode=cv2.BORDER_REPLICATE)
    ink = ink_of(255 - grey if writing.is_dark else grey)
    for board in others:
        outline = cv2.perspectiveTransform(board.corners[None] * shrink, matrix).astype(np.int32)
        cv2.polylines(cv2.fillPoly(ink, [outline], (0,)), [outline], True, (0,), 10)
    lines, sides, length = [], [list[str]() for _ in range(4)], 0.0
    for left, top, width, height in _text_lines(ink):
        if (length := length + width / height) > _MOST_TEXT:
            break
        lines.append(text := words_in(ink[top : top + height, left : left + width]))
        x, y = (left + width / 2) / CELL - _AROUND, (top + height / 2) / CELL - _AROUND
        for side, (along, out) in enumerate([(x, -y), (x, y - size), (y, -x), (y, x - size)]):
            if -1 < along < size + 1 and 0 < out < 1.1 and re.fullmatch(r"\W*\d[\d\W]*", text):
                sides[side] += re.findall(r"\d+", text) if ":" not in text else []
    # Row numbers and an app's keypad are no clues.
    clues = [
        x for x in sides if len(x) < size - 3 or max(map(int, x)) > size or len(set(x)) < len(x)
    ]
    return "\n".join(lines), [number for side in clues for number in side]


def _text_lines(ink: Array) -> Iterator[tuple[int, int, int, int]]:
    inked = (ink > max(40, ink.max() / 3)).astype(np.uint8)
    joined = cv2.morphologyEx(inked, cv2.MORPH_CLOSE, np.ones((1, 15)))
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
        if 7 <= height <= 1.5 * CELL and width > 2:
            yield left, top, width, height
