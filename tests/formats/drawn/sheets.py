"""SudokuPad documents of our own, on one 6x6 solution."""

import json

import satdoku
from satdoku.formats.sites import lzstring

SOLUTION = "123456456123231564564231312645645312"
ORDINARY = "Normal sudoku rules apply."
GREEN, PINK, BLUE, GREY, BLACK, WHITE = "#67f067", "#f067f0", "#2ecbff", "#ccc", "#000", "#fff"


def places(cells):
    return [[int(cell[1]) - 1, int(cell[3]) - 1] for cell in cells.split()]


def middles(cells):
    return [[row + 0.5, column + 0.5] for row, column in places(cells)]


def line(cells, colour=GREY, **fields):
    return "lines", {"wayPoints": middles(cells), "color": colour, "thickness": 10} | fields


def arrow(cells):
    return "arrows", line(cells)[1]


def mark(cells, size=0.8, fill=WHITE, rim=BLACK, **fields):
    centre = [sum(each) / len(each) for each in zip(*middles(cells), strict=True)]
    look = {"width": size, "height": size, "backgroundColor": fill, "borderColor": rim}
    return "overlays", {"center": centre, "rounded": True} | look | fields


def dot(cells, fill=WHITE):
    return mark(cells, 0.3, fill)


def text(cells, shown):
    return mark(cells, 0.25, rim=WHITE, text=shown)


def shade(cell, colour=GREY):
    return mark(cell, 1, colour, rounded=False)


def cage(cells, value="", **fields):
    return "cages", {"cells": places(cells), "value": value} | fields


def document(rules, *drawings, givens="." * 36, solution=None, **keys):
    cells = [{} if digit == "." else {"value": int(digit)} for digit in givens]
    boxes = [(top, left) for top in (0, 2, 4) for left in (0, 3)]
    fields = {
        "cellSize": 50,
        "cells": [cells[start : start + 6] for start in range(0, 36, 6)],
        "regions": [[[y + at // 3, x + at % 3] for at in range(6)] for y, x in boxes],
        "metadata": {"rules": rules, "solution": solution},
    }
    for key, drawing in drawings:
        fields.setdefault(key, []).append(drawing)
    return json.dumps(fields | keys)


def link(text):
    return f"https://sudokupad.app/scl{lzstring.pack(text)}"


def read(text):
    (puzzle,) = satdoku.read(text)
    return puzzle
