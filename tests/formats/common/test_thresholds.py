"""Each threshold turns a guess exactly where it is meant to."""

import json

import pytest

from formats.spellings import doubts, line, outcomes, packed, read, rows_of, sample, solved, table
from satdoku.formats import ReadOptions, read_input
from satdoku.formats.common import thresholds
from satdoku.formats.common.document import Document
from satdoku.formats.common.line_kinds import holds_cells, is_row, is_run
from satdoku.formats.common.shapes import is_layout, overlapping_size
from satdoku.formats.sites import detect
from satdoku.formats.structured import json_text
from satdoku.formats.text.grids import _slipped_line, read_rows
from satdoku.formats.text.labels import RowLine
from satdoku.formats.text.rows import cut

CELLS = sample()
P, SOLUTION = line(CELLS), line(solved())
ROWS = packed(CELLS).splitlines(keepends=True)
KILLER = "3<7<B<F<9" + "^^^^^^^^^" + "j<<<<<<<<" * 7


def says(words, text):
    """Whether a fault or a doubt has the words."""
    return any(
        words in (entry.message if hasattr(entry, "message") else doubts(entry))
        for entry in read(text)
    )


def is_read(text):
    return outcomes(text) == [CELLS]


def is_path(argument):
    return next(read_input(argument)).source == argument


def document(*lines):
    return Document(lines, "", ReadOptions())


def sparse_rows(givens):
    return ("123"[:givens].ljust(16, ".") + "\n") * 16


def mistyped(slips):
    wrong = [at for at, cell in enumerate(CELLS) if cell][:slips]
    return line([cell % 9 + 1 if at in wrong else cell for at, cell in enumerate(solved())])


def bands_then_grid(empty_lines):
    gaps = [empty_lines * 10 * (at in (3, 6, 9)) for at in range(18)]
    return [RowLine(at, ROWS[at % 9].strip(), gap) for at, gap in enumerate(gaps)]


def aligned_rows(count):
    texts = ["123  4", *["12  4"] * (count - 1)]
    return [(RowLine(at, text), text.split()) for at, text in enumerate(texts)]


def with_empty_edge(width):
    """A grid whose last rows and columns are empty, in a table one larger."""
    used = [
        [cell if c < 9 - width else 0 for c, cell in enumerate(row)] for row in rows_of(solved())
    ]
    rows = [*used[: 9 - width], *[[0] * 9] * width]
    return ",,,,,,,,,\n" + "".join("," + ",".join(str(c or "") for c in row) + "\n" for row in rows)


def layout(pairs):
    """Nine of each label, of which so many follow their like, and none lies below its like."""
    rows = [[(row + at) % 9 for at in range(9)] for row in range(9)]
    for at in range(pairs):
        row, column = rows[at % 9], at // 9 * 4
        row[column + 1] = row[column]
    return [label for row in rows for label in row]


def nested(value, depth):
    return json.dumps({"mine": json.loads("[" * depth + json.dumps(value) + "]" * depth)})


def tabular(cells):
    return "\\begin{tabular}{c}\n" + " & ".join(cells) + "\\end{tabular}"


# For each: the last number on one side, and a test that holds for it but not for the next.
SIDES = {
    "LONGEST_PATH": (1000, lambda n: is_path("a.txt".rjust(n, "a"))),
    "LONGEST_FILE_NAME": (63, lambda n: is_path("a" * n)),
    "DOTS_IN_PATH": (4, lambda n: is_path("data/" + "a" * 70 + ".a" * n)),
    "CONTROL_PERCENT": (40, lambda n: not says("binary", b"\1" * n + b" " * (1000 - n))),
    "PREVIEW_LINES": (
        1999,
        lambda n: is_read("Title\n" * n + json.dumps(rows_of(CELLS)).join(["f(", ")"])),
    ),
    "PREVIEW_RECORDS": (2, lambda n: document(*[f"{P},1"] * n).preview.complete),
    "RECORD_LENGTH": (63, lambda n: document(*["a b".ljust(n, "c")] * 9).preview.complete),
    "SEARCHED_CHARACTERS": (
        2000,
        lambda n: says("the text", "Then we see" + "r1c2".rjust(n - 11) + f"\n{P}"),
    ),
    "SHORT_LINK": (100, lambda n: not says("short link", "See " + "https://bit.ly/".ljust(n, "a"))),
    "LONGEST_ROW": (40, lambda n: not is_run(("ABCDEFGHI" * 9)[:n])),
    "FEWEST_IN_ROW": (7, lambda n: not holds_cells("Numbers " + "1 " * n)),
    "STRAY_SYMBOLS": (2, lambda n: is_row("1 " * 7 + "abc " * n)),
    "SLIPPED_CELLS": (8, lambda n: says("where a 9x9 has 81", f"{P[n:]},{SOLUTION}")),
    "NEARLY_9X9": (129, lambda n: says("where a 9x9 has 81", "." * n)),
    "LONG_RUN": (99, lambda n: not is_run("z" * n)),
    "FOREIGN_PERCENT": (29, lambda n: is_run("z" * n + "1" * (99 - n))),
    "WORD_LETTERS": (2, lambda n: is_run("1" * 20 + "z" * n)),
    "RUN_DOTS": (8, lambda n: not is_run("z" * 50 + "." * n)),
    "RUN_STRANGERS": (3, lambda n: is_run("A" * 50 + "z" * n)),
    "LONGEST_ID": (24, lambda n: is_read(f"{'7' * n} {P}")),
    "SHORTEST_HASH": (5, lambda n: is_read(f"{P}\n{'abcdef1'[:n]}")),
    "LONGEST_WORD": (59, lambda n: is_read(f"See {'z' * n}\n{P}")),
    "LONGEST_NUMBER": (20, lambda n: is_read(f"Seed {'7' * n}\n{P}")),
    "ZEROS_IN_NUMBER": (4, lambda n: is_read(f"Seed 77777{'0' * n}\n{P}")),
    "CONTROLS_IN_TITLE": (3, lambda n: is_read("The title " + "\ufffd" * n + f"\n{P}")),
    "CODE_SWITCHES": (5, lambda n: not says("the text", f"The {('a1' * 9)[: n + 1]:_<20}\n{P}")),
    "LONGEST_LABEL": (60, lambda n: is_read(f"{P}\nThe{'solved'.rjust(n - 3)}\n{SOLUTION}")),
    "SOLUTION_SLIPS": (3, lambda n: is_read(f"{P}\nSolution\n{mistyped(n)}")),
    "FIRST_ROWS": (2, lambda n: not says("over the limit", ("0 " * 200 + "\n") * n)),
    "FEWEST_GIVENS": (2, lambda n: not says("--from line", sparse_rows(n))),
    "BLANK_INDENT": (2, lambda n: is_read(" " * n + "9\n" + table(CELLS))),
    "MOST_GROUPS": (5, lambda n: len(cut(["11 " * n]).rows[0]) == 2 * n),
    "EMPTY_LINE": (9, lambda n: is_read(ROWS[0] + "+===+\n" * n + "".join(ROWS[1:]))),
    "EMPTY_LINES_IN_GRID": (20, lambda n: len(read_rows(document(), bands_then_grid(n))) == 2),
    "ALIGNED_ROWS": (5, lambda n: _slipped_line(aligned_rows(n)) is None),
    "EMPTY_EDGE": (2, lambda n: says("for a 9x9 grid", with_empty_edge(n))),
    "LAYOUT_PAIRS": (17, lambda n: not is_layout(layout(n), 9)),
    # (6 / 8) ** 17 is the first power below a hundredth.
    "CHANCE_PERCENT": (16, lambda n: not overlapping_size(bytes([6] * n).ljust(64, b"\0"), 8)),
    "GIVENS_A_SLIP": (49, lambda n: not overlapping_size(bytes([12, *[9] * (n - 1)]), 12)),
    "HEADER_LINES": (49, lambda n: read("Notes\n" * n + f"puzzle,id\n{P},7")[0].id == "7"),
    "HEADER_LENGTH": (
        9999,
        lambda n: read("puzzle,id,".ljust(n)[:-1] + f"x\n{P},7,")[-1].id == "7",
    ),
    "SAMPLE_RECORDS": (7, lambda n: read("puzzle,id\n" + ",1\n" * n + f"{P},7")[-1].id == "7"),
    "LONGEST_FACT": (15, lambda n: is_read(json.dumps({"grid": P, "region": "a" * n}))),
    "JSON_LINES_SEEN": (2, lambda n: json_text.claims(document(*["Title"] * n, '{"a": 1}'))),
    "LONG_JSON_LINES": (1000, lambda n: not json_text.claims(document("[[1,", *[""] * (n - 1)))),
    "LONG_JSON_CHARACTERS": (100_000, lambda n: not json_text.claims(document("[[1,".ljust(n)))),
    "GRID_DEPTH": (3, lambda n: is_read(nested(rows_of(CELLS), n))),
    "LEADING_WORDS": (2, lambda n: is_read(json.dumps({"mine": f"{'z' * 99} " * n + P}))),
    "FEWEST_LISTED": (11, lambda n: is_read(f"a = {[1] * n}\nb = {rows_of(CELLS)}")),
    "LIST_PERCENT": (
        25,
        lambda n: says("'word'", f"a = [{'1,' * (100 - n)}{'word,' * n}]"),
    ),
    "TABULAR_PERCENT": (
        10,
        lambda n: not says("no puzzle", tabular(["1"] * (100 - n) + ["abc"] * n)),
    ),
    "LOOSE_CELLS": (35, lambda n: is_read(f"a = {rows_of(CELLS)}\n" + "1 " * n)),
    "LONGEST_SECTIONS": (2000, lambda n: detect.iss(f"{KILLER}\n\n{P}".ljust(n))),
    "LONGEST_COMPACT": (4800, lambda n: detect.killer(KILLER.ljust(n))),
    "KILLER_ARROWS": (9, lambda n: not detect.killer(("<" * n).ljust(81, "A"))),
}


def test_every_threshold_is_tested():
    # test_pipes.py has the pause, which is a time.
    assert {*SIDES, "PAUSE_MILLISECONDS"} == {name for name in vars(thresholds) if name.isupper()}


@pytest.mark.parametrize("name", SIDES)
def test_each_side(name):
    last, holds = SIDES[name]
    assert holds(last)
    assert not holds(last + 1)
