"""Ways of writing down a grid, for tests that read them whole and damaged."""

import io
import json
import random
import zipfile
from math import isqrt
from pathlib import Path

from satdoku.formats import ReadOptions, read_text
from satdoku.formats.sources import read_stream
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Puzzle, Unreadable

SAMPLES = Path(__file__).parent / "samples"
FROM_ONE = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def solved(size=9, seed=0):
    height, width = box_shapes(size)[0]
    digits = random.Random(seed).sample(range(1, size + 1), size)
    return [
        digits[(width * (row % height) + row // height + column) % size]
        for row in range(size)
        for column in range(size)
    ]


def sample(size=9, seed=0, share=0.4):
    """Some givens of a solved grid, among them its highest value."""
    chance, cells = random.Random(seed), solved(size, seed)
    highest = cells.index(size)
    return [v if at == highest or chance.random() < share else 0 for at, v in enumerate(cells)]


def rows_of(cells):
    size = isqrt(len(cells))
    return [list(cells[start : start + size]) for start in range(0, len(cells), size)]


def words(cells, blank=".", form="{}"):
    return rows_of([form.format(cell) if cell else blank for cell in cells])


def line(cells, blank=".", alphabet=FROM_ONE):
    return "".join(alphabet[cell - 1] if cell else blank for cell in cells)


def table(cells, blank=".", between=" ", start="", end="", form="{}"):
    return "".join(f"{start}{between.join(row)}{end}\n" for row in words(cells, blank, form))


def packed(cells, blank=".", alphabet=FROM_ONE):
    return "".join("".join(row) + "\n" for row in rows_of(line(cells, blank, alphabet)))


def framed(
    cells, blank=".", gap=" ", bar=" | ", edge="|", rule="+-------+", closed=True, form="{}"
):
    size = isqrt(len(cells))
    height, width = box_shapes(size)[0]
    lines = []
    for at, row in enumerate(words(cells, blank, form)):
        if rule is not None and at % height == 0 and (at or closed):
            lines.append(rule)
        text = bar.join(gap.join(row[start : start + width]) for start in range(0, size, width))
        pad = " " * (" " in bar)
        lines.append(f"{edge}{pad}{text}{pad}{edge}" if edge else text)
    return "\n".join(lines + [rule] * closed) + "\n"


def labelled(text, labels, header="", between=" "):
    names = iter(labels)
    return header + "".join(
        f"{next(names)}{between}{row}\n" if row.strip("+-") else f"  {row}\n"
        for row in text.splitlines()
    )


def code(cells, start, row, end, blank="0", between=", ", form="{}"):
    return start + "".join(row % between.join(each) for each in words(cells, blank, form)) + end


def read(text, **options):
    if isinstance(text, bytes):
        return list(read_stream(io.BytesIO(text), "<text>", ReadOptions(**options)))
    return list(read_text(text, ReadOptions(**options)))


def outcomes(text, **options):
    """The givens of each puzzle, and the message of each fault."""
    return [
        list(entry.givens) if isinstance(entry, Puzzle) else entry.message
        for entry in read(text, **options)
    ]


def one(text, **options):
    (puzzle,) = read(text, **options)
    assert isinstance(puzzle, Puzzle), puzzle.message
    return puzzle


def doubts(puzzle):
    """What was not read, and the rules that are named, as one text."""
    return " ".join([*puzzle.reading.unread, *puzzle.reading.names])


def refusal(text, **options):
    entries = read(text, **options)
    assert entries and all(isinstance(entry, Unreadable) for entry in entries), entries
    return "\n".join(entry.message for entry in entries)


def workbook(*sheets, extra=b""):
    """An .xlsx. Each sheet is a list of rows, or its own XML; empty cells are not stored."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = "http://schemas.openxmlformats.org/package/2006/relationships"
    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    linked = "".join(
        f'<Relationship Id="r{n}" Type="{relations}/worksheet" Target="worksheets/s{n}.xml"/>'
        for n in numbers
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{package}"><Relationship Id="r" '
            f'Type="{relations}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        )
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{main}" xmlns:r="{relations}"><sheets>{listed}</sheets></workbook>',
        )
        archive.writestr(
            "xl/_rels/workbook.xml.rels",
            f'<Relationships xmlns="{package}">{linked}</Relationships>',
        )
        for n, sheet in zip(numbers, sheets, strict=True):
            rows = sheet if isinstance(sheet, str) else _sheet_rows(sheet)
            xml = f'<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>'
            archive.writestr(f"xl/worksheets/s{n}.xml", xml)
        archive.writestr("docProps/extra.bin", extra)
    return data.getvalue()


def _sheet_rows(rows):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{r}">'
        + "".join(cell(f"{chr(65 + c)}{r}", v) for c, v in enumerate(row) if v is not None)
        + "</row>"
        for r, row in enumerate(rows, 1)
    )


DIGITS, LETTERS = "123456789", "ABCDEFGHI"
WIDE_RULE = "+---" * 9 + "+"

# Each can be repeated, with an empty line between, to hold several 9x9 puzzles.
REPEATABLE = {
    "dots": lambda c: line(c) + "\n",
    "zeros": lambda c: line(c, "0") + "\n",
    "dashes": lambda c: line(c, "-") + "\n",
    "stars": lambda c: line(c, "*") + "\n",
    "letters": lambda c: line(c, ".", LETTERS) + "\n",
    "indented": lambda c: f"   {line(c)}  \n",
    "quoted": lambda c: f'"{line(c, "0")}",\n',
    "assigned": lambda c: f"grid1 = '{line(c, '0')}'\n",
    "numbered": lambda c: f"17. {line(c)}\n",
    "named": lambda c: f"Golden Nugget: {line(c)}\n",
    "commented": lambda c: f"{line(c)} # 11.9, found 2007-09-01\n",
    "semicolons": lambda c: f"{line(c)};11.90;11.90;11.30;tax;Golden-Nugget;21;21;\n",
    "hashed": lambda c: f"{'0123456789abcdef' * 4}\t{line(c, '0')}\t0.12345678901234567\n",
    "uuid": lambda c: f"12345678-1234-5678-9012-12345678901a,{line(c)}\n",
    "slashes": lambda c: "/".join(packed(c).split()) + "\n",
    "rated groups": lambda c: " ".join(packed(c, "0").split()) + " ED=2.6/1.2/1.2\n",
    "spaced cells": lambda c: " ".join(line(c, "0")) + "\n",
    "comma cells": lambda c: ",".join(line(c, "0")) + "\n",
    "flat list": lambda c: f"{c}\n",
    "sudokuwiki": lambda c: f"https://www.sudokuwiki.org/sudoku.htm?bd={line(c, '0')}\n",
    "path link": lambda c: f"See https://example.org/en/play/{line(c, '0')}?lang=de\n",
    "packed": packed,
    "packed zeros": lambda c: packed(c, "0"),
    "packed dashes": lambda c: packed(c, "-"),
    "packed x": lambda c: packed(c, "X"),
    "packed letters": lambda c: packed(c, ".", LETTERS),
    "titled": lambda c: "Puzzle 10\n=========\n" + packed(c),
    "dated": lambda c: "2024-03-15\n" + packed(c, "0"),
    "sized": lambda c: "9\n" + table(c, "0"),
    "box sides": lambda c: "3\n3\n" + table(c, "0"),
    "9x9": lambda c: "9x9\n" + table(c),
    "sadman": lambda c: "[Puzzle]\n" + packed(c),
    "code tags": lambda c: "[code]\n" + framed(c) + "[/code]\n",
    "spaced": table,
    "minus one": lambda c: table(c, "-1", "\t", end="\t"),
    "underscores": lambda c: table(c, "_"),
    "padded": lambda c: table(c, "00", form="{:02}"),
    "savetxt": lambda c: table(c, f"{0:.18e}", form="{:.18e}"),
    "row comments": lambda c: table(c, end="  # a row"),
    "row names": lambda c: labelled(table(c, "0"), [f"Row {n}:" for n in DIGITS]),
    "printed rows": lambda c: table(c, "0", ", ", "[", "]"),
    "bands": lambda c: framed(c, gap="", bar=" ", edge="", rule="", closed=False),
    "double spaced": lambda c: table(c, end="\n"),
    "forum": framed,
    "qqwing": lambda c: framed(c, edge="", rule="-------|-------|-------", closed=False),
    "norvig": lambda c: framed(c, bar=" |", edge="", rule="------+------+------", closed=False),
    "tech with tim": lambda c: framed(c, "0", edge="", rule="- " * 13, closed=False),
    "simple sudoku": lambda c: framed(c, gap="", bar="|", rule="*-----------*"),
    "bangs": lambda c: framed(c, "X", "", "!", "", "---!---!---", False),
    "hodoku": lambda c: framed(c, rule=".-------.-------.-------."),
    "dash blanks in frame": lambda c: framed(c, "-"),
    "py-sudoku": lambda c: framed(c, " "),
    "sage": lambda c: framed(c, " ", bar="|", rule="+-----+-----+-----+"),
    "tight spaces": lambda c: framed(c, " ", gap="", bar="|", rule="+---+---+---+"),
    "cell bars": lambda c: table(c, " ", " | ", f"{WIDE_RULE}\n| ", " |") + WIDE_RULE + "\n",
    "heavy frame": lambda c: framed(c, " ", " │ ", " ║ ", "║", "╠═══╪═══╪═══╣"),
    "markdown": lambda c: table(c, " ", " | ", "| ", " |").replace("\n", f"\n{'|---' * 9}|\n", 1),
    "number labels": lambda c: labelled(table(c), DIGITS, "  1 2 3 4 5 6 7 8 9\n"),
    "row letters": lambda c: labelled(framed(c), "ABCDEFGHJ"),
    "chess labels": lambda c: labelled(framed(c, " "), DIGITS, "    A B C   D E F   G H I\n"),
    "r1c1": lambda c: labelled(
        table(c), [f"r{n}" for n in DIGITS], " ".join(f"c{n}" for n in DIGITS) + "\n"
    ),
    "csv zeros": lambda c: table(c, "0", ","),
    "csv empty": lambda c: table(c, "", ","),
    "csv quoted": lambda c: table(c, "", '","', '"', '"'),
    "csv spaced": lambda c: table(c, "", ", "),
    "csv floats": lambda c: table(c, "", ",", form="{}.0"),
    "csv titled": lambda c: "Sudoku, easy,,,,,,,\n" + table(c, "", ","),
    "csv letters": lambda c: "A,B,C,D,E,F,G,H,I\n" + table(c, "", ","),
    "pandas": lambda c: labelled(table(c, "", ","), "012345678", ",0,1,2,3,4,5,6,7,8\n", ","),
    "tsv": lambda c: table(c, "", "\t"),
    "python": lambda c: f"board = {rows_of(c)}\n",
    "tuples": lambda c: code(c, "GRID = (\n", "    (%s),\n", ")\n", "None"),
    "leetcode": lambda c: f"board = {json.dumps(words(c))}\n",
    "strings": lambda c: code(c, "rows = [\n", "    '%s',\n", "]\n", ".", ""),
    "numpy call": lambda c: code(c, "g = np.array([\n", " [%s],\n", "], dtype=int)\n"),
    "numpy floats": lambda c: code(c, "[", "[%s]\n", "]\n", "0.", " ", "{}."),
    "numpy scalars": lambda c: code(c, "[", "[%s],", "]\n", "np.int64(0)", form="np.int64({})"),
    "c": lambda c: code(c, "int main() {\n int g[9][9] = {\n", "  {%s}, // row\n", " };\n}\n"),
    "java": lambda c: code(c, "int[][] b = new int[][] {\n", "  { %s },\n", "};\n"),
    "matlab line": lambda c: code(c, "puzzle=[", "%s; ", "]\n", between=" "),
    "matlab rows": lambda c: code(c, "A = [\n", "%s\n", "];\n", "NaN", " "),
    "matlab dots": lambda c: code(c, "A = [ ...\n", "%s; ...\n", "];\n"),
    "minizinc": lambda c: code(c, "start = [\n", "%s,\n", "];\n", "_"),
    "jsonl": lambda c: json.dumps({"id": 7, "puzzle": line(c), "meta": {"a": [1]}}) + "\n",
    "jsonl rows": lambda c: json.dumps({"puzzle": rows_of(c)}) + "\n",
    "jsonl text": lambda c: json.dumps({"puzzle": framed(c)}) + "\n",
    "json pretty": lambda c: json.dumps({"data": {"grid": rows_of(c)}}, indent=2) + "\n",
    "json nulls": lambda c: json.dumps(rows_of([cell or None for cell in c])) + "\n",
    "json strings": lambda c: json.dumps({"board": packed(c).split()}, indent=1) + "\n",
    "json list": lambda c: json.dumps([{"mission": line(c, "0")}], indent=1) + "\n",
    "latex": lambda c: f"\\begin{{sudoku}}\n{table(c, ' ', '|', '|', '|.')}\\end{{sudoku}}\n",
    "setrow": lambda c: "\\setcounter{row}{1}\n" + table(c, " ", "}{", "\\setrow {", "}"),
    "tabular": lambda c: code(
        c,
        "\\begin{tabular}{|*{9}{c|}}\\hline\n",
        "%s \\\\ \\hline\n",
        "\\end{tabular}\n",
        "",
        " & ",
    ),
}

SINGLE = {
    "bare spaces": lambda c: packed(c, " "),
    "spaced spaces": lambda c: table(c, " "),
    "fenced": lambda c: f"```text\n{table(c)}```\n",
    "sep line": lambda c: "sep=;\n" + table(c, "", ";"),
    "trailing separator": lambda c: table(c, "0", ";", end=";"),
    "offset sheet": lambda c: ",,,,,,,,,\n" + table(c, "0", ",", ","),
    "kaggle": lambda c: f"id,puzzle,solution,clues\n1,{line(c)},,27\n",
    "csv grid field": lambda c: f'name,grid\nA,"{packed(c)}"\n',
    "csv list field": lambda c: f'Name;Puzzle String\n"a;b";"{rows_of(c)}"\n',
    "csv formula text": lambda c: f'quizzes,level\n="{line(c, "0")}",1\n',
    "markdown column": lambda c: f"| id | puzzle |\n|--|--|\n| 1 | {line(c)} |\n",
    "opensudoku": lambda c: f'<opensudoku><game data="{line(c, "0")}"/></opensudoku>',
}

SPELLINGS = REPEATABLE | SINGLE

# For any size.
BY_NUMBER = {
    "numbers": table,
    "zeros": lambda c: table(c, "0"),
    "aligned": lambda c: table(c, "  .", "", form="{:3}"),
    "frame": lambda c: framed(c, "..", form="{:2}"),
    "py-sudoku": lambda c: framed(c, "  ", form="{:02}"),
    "one line": lambda c: " ".join(map(str, c)) + "\n",
    "csv": lambda c: table(c, "", ","),
    "python": lambda c: f"{rows_of(c)}\n",
    "flat json": lambda c: json.dumps({"puzzle": c}) + "\n",
    "symbols": lambda c: line(c) + "\n",
    "lower symbols": lambda c: line(c, "0").lower() + "\n",
    "symbol rows": packed,
    "symbol frame": lambda c: framed(list(line(c)), gap="", bar="|"),
    "spaced symbols": lambda c: table(list(line(c, "-"))),
    "symbol groups": lambda c: " ".join(packed(c).split()) + "\n",
}
