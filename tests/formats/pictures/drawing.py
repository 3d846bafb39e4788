"""Seeded pictures of puzzles: as printed, as an app shows them, and as a camera sees them."""

import random
from io import BytesIO
from math import isqrt
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = "DejaVuSans DejaVuSerif-Bold STIXGeneral cmss10 DejaVuSansMono-Bold cmr10 cmtt10"
FONTS = FONTS.split()
PRINT = {"paper": "white", "ink": "black", "thin": "black", "thick": "black"}
APP = {"paper": "white", "ink": "#344861", "thin": "#d5dae3", "thick": "#344861"}
DARK = {"paper": "#1c1c22", "ink": "#d8d8d8", "thin": "#3c3c46", "thick": "#8a8a96"}
NIGHT = {"paper": "#2b2d36", "ink": "#a0a3ad", "thin": "#16161a", "thick": "#000000"}


def font(name, size):
    return ImageFont.truetype(Path(matplotlib.get_data_path(), f"fonts/ttf/{name}.ttf"), size)


class Sheet:
    """A grid with a margin of one cell, drawn at twice its size."""

    def __init__(self, line, look=PRINT, face=FONTS[0], cell=50, box=None, tints=(), type_size=0.7):
        self.size, self.cell, self.face, self.type_size = (
            isqrt(len(line)),
            2 * cell,
            face,
            type_size,
        )
        size, cell = self.size, self.cell
        self.image = Image.new("RGB", ((size + 2) * cell,) * 2, look["paper"])
        self.pen = ImageDraw.Draw(self.image)
        for at, colour in dict(tints).items():
            self.pen.rectangle([self.at(at, 0, 0), self.at(at, 1, 1)], colour)
        rows, columns = box or {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}[size]
        for down, across, colour, width in (1, 1, "thin", 2), (rows, columns, "thick", 6):
            for k in range(cell, (size + 2) * cell, down * cell):
                self.pen.line([cell, k, (size + 1) * cell, k], look[colour], width)
            for k in range(cell, (size + 2) * cell, across * cell):
                self.pen.line([k, cell, k, (size + 1) * cell], look[colour], width)
        for at, symbol in enumerate(line):
            if symbol not in "0.":
                self.write(at, symbol, look["ink"])

    def at(self, cell, x=0.5, y=0.5):
        row, column = divmod(cell, self.size)
        return (column + 1 + x) * self.cell, (row + 1 + y) * self.cell

    def write(self, cell, text, colour, size=None, x=0.5, y=0.5, face=None):
        size = size or self.type_size
        place = self.at(cell, x, y + 0.35 * size)
        self.pen.text(place, text, colour, font(face or self.face, size * self.cell), "ms")
        return self

    def pencil(self, cell, digits, colour="#6e7c8c"):
        for digit in digits:
            row, column = divmod(digit - 1, 3)
            self.write(cell, str(digit), colour, 0.25, 0.2 + 0.3 * column, 0.2 + 0.3 * row)
        return self

    def scribble(self, cell, digit, colour, seed):
        """A digit in a few unsteady strokes."""
        chance = random.Random(seed)
        height, slant = chance.uniform(0.45, 0.7), chance.uniform(-0.05, 0.25)
        x0, y0 = (0.5 + chance.gauss(0, 0.05) for _ in "xy")
        points = []
        for x, y in _STROKES[digit].split():
            across, down = (int(each) / 8 - 0.5 + chance.gauss(0, 0.03) for each in (x, y))
            points.append(
                self.at(cell, x0 + (0.6 * across - slant * down) * height, y0 + down * height)
            )
        self.pen.line(points, colour, self.cell // 20, "curve")
        return self

    def picture(self):
        return self.image.reduce(2)


_STROKES = {
    1: "22 50 58",
    2: "02 20 60 82 08 88",
    3: "00 70 72 34 85 87 48 07",
    4: "40 05 85 65 63 68",
    5: "80 10 04 63 85 77 48 07",
    6: "70 22 06 38 77 75 44 06",
    7: "00 80 38",
    8: "40 01 13 86 78 18 06 73 71 40",
    9: "81 40 01 03 44 82 77 28",
}


def photographed(image, seed, blur=1.2):
    """Tilted, in the shade, out of focus and grainy."""
    chance, side = np.random.default_rng(seed), image.width
    square = np.float32([[0, 0], [side, 0], [side, side], [0, side]])
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), chance.uniform(-15, 15), 1)
    corners = cv2.transform(square[None], turn)[0] + chance.uniform(-0.06, 0.06, (4, 2)) * side
    matrix = cv2.getPerspectiveTransform(square, np.float32(corners + 0.15 * side))
    wide = int(1.3 * side)
    pixels = cv2.warpPerspective(np.asarray(image), matrix, (wide, wide), borderValue=(120, 90, 60))
    y, x = np.mgrid[:wide, :wide] / wide - chance.uniform(0.3, 0.7)
    angle = chance.uniform(0, 2 * np.pi)
    shade = 0.72 + 0.2 * np.tanh(25 * (x * np.cos(angle) + y * np.sin(angle)))
    lit = Image.fromarray(np.uint8((30 + 0.85 * pixels) * shade[..., None] * (1, 0.97, 0.9)))
    soft = np.asarray(lit.filter(ImageFilter.GaussianBlur(blur)))
    return Image.fromarray(np.uint8(np.clip(soft + chance.normal(0, 3, soft.shape), 0, 255)))


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()
