import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import satdoku
from satdoku import Puzzle
from satdoku.generate.full_grids import matched_rows

LINE = "1..4..1..1..4..."
PLS = "order 4\n0 -1 -1 3\n-1 -1 0 -1\n-1 0 -1 -1\n3 -1 -1 -1\n"
FRAMED = "1 . | . 4\n. . | 1 .\n----+----\n. 1 | . .\n4 . | . .\n"
(SQUARE,) = satdoku.read(LINE, box="none")


def square(size, seed=0):
    random = Random(seed)
    givens = bytes(
        digit + 1 if random.random() < 0.6 else 0 for digit in matched_rows(size, random)
    )
    return replace(Puzzle.blank(size, "none"), givens=givens)


def read(source, **options):
    puzzles = list(satdoku.read(source, **options))
    assert not any(puzzle.unread for puzzle in puzzles)
    return puzzles


@pytest.mark.parametrize(
    "form", ["line", "grid", "sdk", "csv", "matlab", "jsonl", "pls", "parquet"]
)
def test_squares_read_back_as_squares(form, tmp_path):
    puzzles = [square(size, seed) for size in (30, 4, 5, 7, 9, 11, 12) for seed in (1, 2)]
    if form in ("jsonl", "pls", "parquet"):
        puzzles += map(square, (1, 2, 3))
    if form != "pls":
        sudokus = satdoku.read(f"{'1' + '.' * 80}\n# 6x6\n{'1' + '.' * 35}")
        puzzles += [*sudokus, square(9), Puzzle.blank(6, "3x2"), square(6)]
    satdoku.convert(puzzles, form, output=tmp_path / "out")
    assert read(tmp_path / "out") == puzzles


@pytest.mark.parametrize("form", ["toml", "sudokupad", "fpuzzles", "iss", "sudokumaker"])
@pytest.mark.parametrize("size", [7, 9])
def test_so_does_one_in_toml_or_a_link(form, size):
    assert read(satdoku.convert(square(size), form)) == [square(size)]


@pytest.mark.parametrize("size", [2, 3, 5, 7, 11])
def test_any_order_is_read_without_boxes(size, tmp_path):
    rows = np.array(puzzle := square(size))
    assert satdoku.solve(rows.tolist(), box="none", any=True).puzzle == puzzle
    assert read("\n".join(" ".join(map(str, row)) for row in rows), box="none") == [puzzle]
    assert read(json.dumps({"box": "none", "puzzle": rows.tolist()})) == [puzzle]
    if size > 3:
        np.save(tmp_path / "two.npy", [rows, rows])
        assert read(tmp_path / "two.npy", box=" None") == [puzzle] * 2


@pytest.mark.parametrize(
    "text",
    [
        "5 1 2 3 4\n1 2 3 4 5\n2 3 4 5 1\n3 4 5 1 2\n4 5 1 2 3",
        "1,2,3,4,\n2,,,,\n3,,,,\n4,,,1,\n,,,,",
    ],
)
def test_no_edge_of_a_square_is_taken_for_labels_or_a_margin(text):
    assert [puzzle.size for puzzle in read(text, box="none")] == [5]


def test_five_squares_are_no_samurai():
    lines = "".join(
        f"{'.' * 36}{'123456789'[at:]}{'123456789'[:at]}{'.' * 36}\n" for at in range(5)
    )
    assert read(lines, box="none") == read(f"# Latin squares, with no boxes\n{lines}")
    assert [puzzle.is_latin for puzzle in read(lines, box="none")] == [True] * 5


def test_a_record_s_box_is_its_own():
    text = f'{{"box": "none", "puzzle": "{LINE}"}}\n{{"puzzle": "{LINE}"}}'
    assert [puzzle.box for puzzle in read(text)] == [None, (2, 2)]


@pytest.mark.parametrize(
    ("text", "box"),
    [
        (FRAMED, "none"),
        (f"# boxes of 2 rows by 2 columns\n{LINE}", "none"),
        (f"puzzle,box\n{LINE},2x2", "none"),
        (f'{{"puzzle": "{LINE}", "box": "2x2"}}', "none"),
        ('satdoku = 3\nsize = 4\nbox = "2x2"', "none"),
        (
            'satdoku = 3\nsize = 4\nbox = "none"\nrules = [{type = "subgrid", corner = "r1c1", size = 4}]',
            "none",
        ),
        ("2x2:1b4b1b1b4b2", "none"),
        (f"# no boxes\n{LINE}", "2x2"),
        (f"puzzle,box\n{LINE},none", "2x2"),
        (f'{{"puzzle": "{LINE}", "box": "none"}}', "2x2"),
        ('satdoku = 3\nsize = 4\nbox = "none"', "2x2"),
        (PLS, "2x2"),
    ],
)
def test_input_that_says_otherwise_gets_no_verdict(text, box):
    (entry,) = satdoku.read(text, box=box, on_error="keep")
    assert "--box" in (entry.unread[0] if isinstance(entry, Puzzle) else entry.message)


def test_a_puzzle_takes_the_box_that_it_is_given():
    assert satdoku.count(Puzzle.blank(4), box="none").count == 576
    assert satdoku.count(Puzzle.blank(4, "none"), box="2x2").count == 288


@pytest.mark.parametrize(
    "text",
    [
        PLS,
        f"# an instance\nIts title\n\n{PLS}\n\n",
        PLS.replace(" ", "\t").replace("\n", " \r\n"),
        PLS.replace("order 4", "Order: 4,,,").replace("0 ", "0,").replace("1 ", "1,"),
        PLS.replace(" ", ","),
    ],
)
def test_pls_is_known_by_its_content(text):
    assert read(text) == [SQUARE]


def test_a_full_pls_has_no_holes():
    assert read("order 2\n0 1\n1 0")[0].givens == bytes([1, 2, 2, 1])


@pytest.mark.parametrize("title", ["Order 2", "order 4"])
def test_a_sudoku_with_such_a_title_stays_one(title):
    assert read(f"{title}\n1 0 0 4\n0 0 1 0\n0 1 0 0\n4 0 0 0")[0].is_classic


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("-1 0 -1 -1", "-1 4 -1 -1", 4),
        ("-1 0 -1 -1", "-1 0 -1", 4),
        ("-1 0 -1 -1\n", "", 1),
        ("3 -1 -1 -1\n", "3 -1 -1 -1\n" * 2, 6),
        ("order 4", "order 145", 1),
        ("order 4\n", "", 1),
    ],
)
def test_a_damaged_pls_is_named_and_the_next_is_read(old, new, line, tmp_path):
    (path := tmp_path / "two.pls").write_text(PLS.replace(old, new) + PLS)
    fault, puzzle = satdoku.read(path, on_error="keep")
    assert fault.message.startswith(f"{path}:{line}: ") and puzzle == SQUARE


@pytest.mark.parametrize("puzzle", [Puzzle.blank(4), SQUARE.with_candidates({"r1c2": [2, 3]})])
def test_pls_refuses_what_it_would_lose(puzzle):
    with pytest.raises(satdoku.UsageError):
        satdoku.convert(puzzle, "pls")
