"""Random formulas, and what Python itself makes of them on each 4x4 Sudoku."""

from functools import cache
from itertools import pairwise, permutations
from math import prod
from types import FunctionType

NAMES = [f"r{row}c{column}" for row in range(1, 5) for column in range(1, 5)]
BOXES = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]]


@cache
def sudokus():
    grids = [()]
    for _ in range(4):
        grids = [
            grid + row
            for grid in grids
            for row in permutations(range(1, 5))
            if all(digit not in grid[column::4] for column, digit in enumerate(row))
        ]
    return [bytes(g) for g in grids if all(len({g[at] for at in box}) == 4 for box in BOXES)]


class Digit(int):
    """It knows where it stands."""


@cache
def names_on(grid, offset):
    cells = [Digit(digit + offset) for digit in grid]
    for at, cell in enumerate(cells):
        cell.y, cell.x = divmod(at, 4)

    def moved(cell, moves):
        places = ((cell.y + down, cell.x + right) for down, right in moves)
        return [cells[4 * y + x] for y, x in places if 0 <= y < 4 and 0 <= x < 4]

    return dict(zip(NAMES, cells, strict=True)) | {
        "grid": cells,
        "rows": [cells[at : at + 4] for at in range(0, 16, 4)],
        "columns": [cells[at::4] for at in range(4)],
        "boxes": [[cells[at] for at in box] for box in BOXES],
        "row": lambda cell: cell.y + 1,
        "column": lambda cell: cell.x + 1,
        "box": lambda cell: cell.y // 2 * 2 + cell.x // 2 + 1,
        "neighbours": lambda cell: moved(cell, [(-1, 0), (0, -1), (0, 1), (1, 0)]),
        "around": lambda cell: moved(
            cell, [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
        ),
        "ray": lambda cell, down, right: moved(cell, [(n * down, n * right) for n in (1, 2, 3)]),
        "distinct": lambda values: len(listed := list(values)) == len(set(listed)),
        "prod": prod,
        "pairwise": pairwise,
    }


def satisfying(text, offset=0):
    """The Sudokus on which Python finds the text true."""
    (code,) = (
        each
        for each in compile(f"lambda: {text}", "", "eval").co_consts
        if hasattr(each, "co_code")
    )

    def is_true(grid):
        try:
            return FunctionType(code, names_on(grid, offset))()
        except (ZeroDivisionError, IndexError, ValueError):
            return False

    return list(filter(is_true, sudokus()))


_GRAMMAR = {
    "T": [
        *["{N} == {N}", "{N} != {N}", "{N} < {N}", "{N} <= {N}", "{N} > {N}", "{N} >= {N}"] * 2,
        *("{N} < {N} <= {N}", "{N} in {L}", "{N} not in {L}", "{N} in ({K}, {K}, {K})"),
        *("{T} and {T}", "{T} or {T}", "not {T}", "{N}", "{T} if {T} else {T}", "distinct({L})"),
        *("all({vT} for v in {P})", "any({vT} for v in {P})", "all({vT} for v in {P} if {vT})"),
        *("all({vT} for u in {P} for v in neighbours(u))", "{N} in ({vN} for v in {P})"),
        *("any(a < b + {K} for a, b in pairwise({L}))", "all(a != b for a, b in zip({L}, {L}))"),
        *("{L} == {L}", "{L} < {L}", "({N}, {N}) >= ({N}, {N})", "not {L}"),
        *("distinct((v % 2, {vN}) for v in {P})", "distinct({vN} for v in {P} if {vT})"),
        *("sum({P}) == {K} + {K} + 5", "distinct({P})"),
    ],
    "N": [
        *["{C}", "{N} + {N}", "{N} - {N}", "{N} * {N}", "{N} // {N}", "{N} % {N}", "{K}"] * 2,
        *(
            "-{N}",
            "abs({N})",
            "{T}",
            "{N} if {T} else {N}",
            "{N} and {N}",
            "{N} or {N}",
            "{L}[{N}]",
        ),
        *("sum({L})", "min({L})", "max({L})", "len({L})", "prod({L}[:3])", "max({N}, {N}, {K})"),
        *("row({C})", "column({C})", "box({C})", "sum({vN} for v in {P})", "{C} - {C}"),
        *(
            "sum(i * v for i, v in enumerate({L}))",
            "100 * {C} + 10 * {C} + {C} - 231",
            "sum({L}) % 3",
        ),
    ],
    "C": ["{c}", "{c}", "{c}", "{P}[{N}]", "{C} if {T} else {C}", "rows[{c} - 1][{c} - 2]"],
    "P": [
        *("[{C}, {C}, {C}]", "rows[{N}]", "columns[{c} - 1]", "boxes[2]", "neighbours({C})"),
        *(
            "around({c})",
            "ray({C}, 1, -1)",
            "ray({c}, 0, 1)",
            "[v for v in {P} if {vT}]",
            "{P} + [{C}]",
        ),
        *(
            "{P}[{N}:]",
            "{P}[:{N}]",
            "{P}[{N}:{N}:2]",
            "{P}[{N}::-1]",
            "{P}[{N}:{N}:-2]",
            "[{c}, {c}] * 2",
        ),
    ],
    "L": [
        *("{P}", "{P}", "[{N}, {N}]", "[{vN} for v in {P}]", "[{vN} for v in {P} if {vT}]"),
        *("[i for i in range({c})]", "[i for i in range({c}, {c} - 4, -2)]", "{L} if {T} else {L}"),
        *("{L} or [{K}]", "[i for i in range({c} - 3, {c}, 2)]"),
    ],
    "vN": ["v", "v * {N}", "{N} // (v - 2)", "v + row(v)", "rows[0][v]", "{N} % (v - {c})"],
    "vT": ["{vN} > {N}", "{vN} != {K}", "v % 2", "{vN} <= {c}"],
}
_LEAVES = {
    "T": "{c} < {c}",
    "N": "{c}",
    "C": "{c}",
    "P": "[{c}, {c}, {c}]",
    "vN": "v",
    "vT": "v > {K}",
}
_LEAVES["L"] = _LEAVES["P"]


def random_formula(random, depth=3, kind="T"):
    if kind == "c":
        return random.choice(NAMES)
    if kind == "K":
        return f"({random.randint(-3, 5)})"

    class Parts(dict):
        def __missing__(self, part):
            return random_formula(random, depth - random.choice((1, 1, 2)), part)

    form = random.choice(_GRAMMAR[kind]) if depth > 0 else _LEAVES[kind]
    return f"({form.format_map(Parts())})"
