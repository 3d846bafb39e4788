"""Puzzles as other programs write them, spelled from the descriptions of their formats."""

import base64
import json
import re
import zlib
from itertools import groupby
from math import isqrt

from formats.spellings import code, line, rows_of, table

BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"
LAYOUT = "111122333111222333112222333444555666444555666444555666777888999777888999777888999"


def triples(cells, form, first=1):
    size = isqrt(len(cells))
    return "".join(
        form.format(at // size + first, at % size + first, cell)
        for at, cell in enumerate(cells)
        if cell
    )


def _runs(cells, letters, given, between=""):
    parts = []
    for filled, run in groupby(cells, key=bool):
        run = list(run)
        whole, rest = divmod(len(run), len(letters))
        blanks = letters[-1] * whole + letters[rest - 1] * bool(rest)
        parts.append(between.join(map(given, run)) if filled else blanks)
    return "".join(parts)


def puzzlink(cells, start="https://puzz.link/p?sudoku"):
    size = isqrt(len(cells))
    body = _runs(cells, BASE_36[16:], lambda cell: f"{cell:x}" if cell < 16 else f"-{cell:x}")
    return f"{start}/{size}/{size}/{body}"


def pzpr(cells, played=None):
    size = isqrt(len(cells))
    played = table(played or [1, *[0] * (len(cells) - 1)], end=" ").replace(".", ".[1,2,,]", 1)
    return f"pzprv3\nsudoku\n{size}\n{table(cells, end=' ')}{played}"


def solo_cells(cells):
    return _runs(cells, BASE_36[10:], str, "_")


def solo_walls(labels, longest=25):
    rows = rows_of(labels)
    lines = [*rows, *zip(*rows, strict=True)]
    edges = "".join("| "[each[at] == each[at + 1]] for each in lines for at in range(len(rows) - 1))
    runs = (divmod(len(run), longest) for run in edges.split("|"))
    return "".join("z" * whole + f"_{BASE_36[10:]}"[rest] for whole, rest in runs)


def solo_save(parameters, description):
    fields = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        "VERSION": "1",
        "GAME": "Solo",
        "PARAMS": "2x2",
        "CPARAMS": parameters,
        "SEED": "123",
        "DESC": description,
        "NSTATES": "2",
        "STATEPOS": "2",
        "MOVE": "R0,0,1",
    }
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


def in_base(numbers, base, width):
    places = range(width - 1, -1, -1)
    return "".join(BASE_36[number // base**place % base] for number in numbers for place in places)


def old_packed(cells):
    return in_base([1 << cell | 1 if cell else 1022 for cell in cells], 32, 2)


def coach(**state):
    """Stored without compression, which every build of zlib does alike."""
    packed = base64.b32hexencode(zlib.compress(json.dumps(state).encode(), level=0))
    return "SCv7_32_" + packed.decode().lower().rstrip("=")


def ampl(cells, start="param givens default 0 :"):
    labels = range(1, isqrt(len(cells)) + 1)
    rows = "".join(f"{n} {row}\n" for n, row in zip(labels, table(cells).splitlines(), strict=True))
    return f"{start} {' '.join(map(str, labels))} :=\n{rows};\n"


def transposed(cells):
    return [cell for column in zip(*rows_of(cells), strict=True) for cell in column]


def html(cells, form="<td>{}</td>", blank="<td></td>", row="<tr>%s</tr>\n", start="<table>\n"):
    return code(cells, start, row, "</table>\n", blank, "", form)


def html_boxes(cells):
    def box(top, left):
        return html(
            [cell for row in rows_of(cells)[top : top + 3] for cell in row[left : left + 3]]
        )

    bands = ("".join(f"<td>{box(top, left)}</td>" for left in (0, 3, 6)) for top in (0, 3, 6))
    return "<table>" + "".join(f"<tr>{band}</tr>" for band in bands) + "</table>"


def _saved_opensudoku(cells, notes):
    data = "".join(
        f"{cell}|0|0|" if cell else f"{at % 2 * 5}|{notes[at % 2]}|1|"
        for at, cell in enumerate(cells)
    )
    return f'<opensudoku version="2"><folder name="a"><game state="0" data="version: 2&#10;{data}" command_stack="1|c1|3|4|"/></folder></opensudoku>'


# Each is one line, which may stand in any list.
LINES = {
    "hodoku": lambda c: f":0000:x:{line(c)}:::",
    "hodoku step": lambda c: f":0901-1:15:{line(c, '0')}::124 524:311:7 # a chain",
    "hodoku placed": lambda c: re.sub("([15])", r"+\1", line(c)),
    "puzzlink": puzzlink,
    "pzv": lambda c: puzzlink(c, "http://pzv.jp/p.html?sudoku_edit") + "/",
    "puzzlink shared": lambda c: f"Monday: <{puzzlink(c)}&fbclid=abc>",
    "puzzlink query": lambda c: puzzlink(c, "sudoku"),
    "pzpr line": lambda c: pzpr(c).replace("\n", "/"),
    "solo": lambda c: f"3x3:{solo_cells(c)}",
    "solo made": lambda c: f"3x3r2de:{solo_cells(c)} # hard",
    "solo link": lambda c: (
        f"[Play](https://example.org/~sgtatham/puzzles/js/solo.html#3x3%3A{solo_cells(c)})"
    ),
    "wiki query": lambda c: f"bd={line(c, '0')}",
    "wiki old": lambda c: f"https://www.sudokuwiki.org/sudoku.htm?bd={old_packed(c)}",
    "wiki old bare": old_packed,
    "wiki S9B": lambda c: f"sudokuwiki.org/Sudoku.aspx?bd=S9B{in_base(c, 36, 2)}",
    "wiki S9B bare": lambda c: "S9B" + in_base([cell or 529 for cell in c], 36, 2),
    "coach": lambda c: coach(gridSize=9, givenDigits=line(c, "0"), userDigits="1" * 81),
}

FILES = {
    "pzpr": pzpr,
    "pzpr history": lambda c: (
        pzpr(c).replace("v3", "v3.1")
        + 'history:{\n "type": "pzpr",\n "datas": [\n  [["CS,0,1,1,1,2"]]\n ]\n}\n'
    ),
    "solo save": lambda c: solo_save("3x3db", solo_cells(c)),
    "dzn array2d": lambda c: code(
        c, "% easy\nx = array2d(1..n, 1..n, [\n", "%s,\n", "]);\nn = 9;\n", "_"
    ),
    "dzn one line": lambda c: f"S=3;/* boxes */start=array2d(R,R,{c})",
    "dzn bars after": lambda c: code(c, "grid = [|\n", "%s|\n", "];\n", "<>").replace("|\n]", "|]"),
    "dzn bars before": lambda c: code(c, "array[1..9, 1..9] of int: grid = [", "| %s\n", "|];\n"),
    "ampl": lambda c: f"data;\n# easy\nparam n := 9;\n{ampl(c)}end;\n",
    "ampl transposed": lambda c: ampl(transposed(c), "param g (tr) :\n"),
    "ampl list": lambda c: f"set N := 1..9;\nparam g :=\n{triples(c, '{} {} {}' + chr(10))};\n",
    "ampl indexed": lambda c: f"param g default 0 := {triples(c, '[{},{}] {}, ')};",
    "asp": lambda c: triples(c, "initial({},{},{}).\n"),
    "asp spaced": lambda c: (
        f"%* 1 2 3\n4 5 6 *%\n#const dim=3.\nval(1..9).\n{triples(c, 'x({}, {}, {}). ')}"
    ),
    "asp from 0": lambda c: triples(c, "given({},{},{}).\n", first=0),
    "triples": lambda c: triples(c, "{} {} {}\n"),
    "triples sized": lambda c: "Monday\n9\n" + triples(c, "{}\t{}\t{}\n"),
    "triples csv": lambda c: "value,row,column\n" + triples(c, "{2},{0},{1}\n"),
    "triples tuples": lambda c: triples(c, "({}, {}, {})\n", first=0),
    "html": html,
    "html page": lambda c: (
        f"<!DOCTYPE html>\n<html><head><style>td {{ a: 1 2 3 }}</style><script>g = {rows_of([1] * 16)}</script></head><body><h1>Monday</h1>{html(c, '<TD class=g><b>{}</b>', '<td>&nbsp;', '<tr>%s')}<table><tr><td>Home<td>About</table></body></html>"
    ),
    "html fields": lambda c: html(
        c, "<td><input readonly value={}></td>", '<td><input value="1"></td>'
    ),
    "html form": lambda c: html(c, '<td><input type="text" value="{}"/></td>', "<td><input></td>"),
    "html labels": lambda c: html(
        c,
        row="<tr><th>A</th>%s</tr>",
        start=f"<table><thead><tr><td></td>{'<th>1</th>' * 9}</tr></thead>",
    ),
    "html boxes": html_boxes,
    "html layout": lambda c: f"<table><tr><td>Menu</td><td>{html(c)}</td></tr></table>",
    "opensudoku 1": lambda c: _saved_opensudoku(c, ["1,2,", "-"]),
    "opensudoku 2": lambda c: _saved_opensudoku(c, ["288|", "0"]),
    "opensudoku 3": lambda c: _saved_opensudoku(c, ["1", "0"]),
    "csv plus": lambda c: table(c, "+", ","),
}
