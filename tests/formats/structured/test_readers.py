"""Tables, JSON, source code, XML, workbooks and Python values."""

import gzip
import json

import numpy
import pytest

from formats.spellings import (
    code,
    line,
    one,
    outcomes,
    packed,
    read,
    refusal,
    rows_of,
    sample,
    solved,
    table,
    workbook,
)
from satdoku.errors import InputError
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.model.grid import Grid
from satdoku.variants import Geometry

CELLS, OTHER = sample(), sample(9, 1)
P, Q, SOLUTION = line(CELLS), line(OTHER), line(solved())
ROWS = rows_of(CELLS)
SHEET = [[cell or None for cell in row] for row in ROWS]
SAVED_GAME = "version: 1&#10;" + "".join(f"{cell or 5}|-|{int(not cell)}|" for cell in CELLS)
OVERLAY = [0 if given else value for given, value in zip(CELLS, solved(), strict=True)]


def case_name(text):
    # A workbook's bytes hold the time, and every test process must arrive at the same names.
    return "workbook" if isinstance(text, bytes) else ascii(text[:20])


@pytest.mark.parametrize(
    "text",
    [
        f"Exported today\n\nSolution;Puzzle (81)\n{SOLUTION};{P}\n",
        f"grid,whatever\n{SOLUTION},{P}\n",
        json.dumps({"grid": SOLUTION, "whatever": P}),
        json.dumps({"puzzle": {"grid": ROWS}}),
        '{"puzzles": [\n' + json.dumps({"puzzle": P}) + "\n]}",
        f"puzzle,ratio,region\n{P},0.3,EU\n",
        f"puzzle = {ROWS}\nsolution = {rows_of(solved())}\nfor i in [1, 2]:\n  print(puzzle[i][0])",
        ",".join(map(str, range(81))) + "\n" + ",".join(map(str, CELLS)),
        table(CELLS, "", ",", form="{}E+00"),
        f'<opensudoku version="2"><folder><game data="{SAVED_GAME}"/></folder></opensudoku>',
        "\\setcounter{row}{1}\n".join(
            table(c, " ", "}{", "\\setrow{", "}") for c in (CELLS, OVERLAY)
        ),
        workbook(SHEET),
        workbook([["Notes"]], ROWS),
        workbook([["My puzzle"], [], *([None, None, *row] for row in SHEET)]),
        workbook([["id", "puzzle", "solution"], [1, P, SOLUTION]]),
    ],
    ids=case_name,
)
def test_the_puzzle_is_found(text):
    assert outcomes(text) == [CELLS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"quizzes,solutions\n4.3E+77,{SOLUTION}", "spreadsheet has rounded"),
        (f"quizzes,solutions\n,{SOLUTION}", "is empty"),
        (f"puzzle,question\n{P},{Q}", "--column"),
        (json.dumps({"grid": P, "board": Q}), "--column"),
        (f'{{"puzzle": "{P}", "puzzle": "{Q}"}}', "given twice"),
        (json.dumps({"board": ROWS})[:-20], "not valid JSON"),
        (code(CELLS, "A = [", "%s;", "]';"), "transposed"),
        (code(CELLS, "A = [", "%s;", ""), "never closed"),
        ("B = [1,1,9; 2,2,2; 3,3,3; 4,4,4;] 5,5,5];", "closes nothing"),
        ("B = [1,1,9; 2,2,2; 3,3,3; 1,1,4];", "r1c1 is given two values"),
        ("B = [1,1,8; 2,2,2; 3,3,3; 4,4,4];", "--box"),
        (f"a = [{[[1] * 9] * 2}, {[[1] * 9] * 2}, {[[1] * 9] * 2}, []]", "an empty list"),
        (table(CELLS, " ", "}{", "\\setrow{", "}").replace("{8}\n", "{}8}\n"), "10 cells"),
        (workbook(SHEET)[:900], "damaged"),
        (workbook([SHEET[0], [], *SHEET[1:]]), "10 rows"),
    ],
    ids=case_name,
)
def test_refusal(text, message):
    assert message in refusal(text)


def test_a_workbook_says_what_it_cannot_show():
    assert "8 rows" in one(workbook(SHEET[:8])).unread[0]
    failed = workbook(ROWS, '<row r="1"><c r="A1" t="e"><v>#N/A</v></c></row>')
    assert "error cells" in one(failed).unread[0]


def test_a_bad_row_of_a_table_costs_only_itself():
    rows = ["id,puzzle,solution", f"a,{P},{SOLUTION}", f"{Q},{SOLUTION}", f'"b,{P},', f"c,{Q},"]
    good, shifted, unclosed, last = read("\n".join(rows))
    assert (good.id, good.claim.solution, last.source) == ("a", bytes(solved()), "<text>:5")
    assert "2 fields" in shifted.message and "never closed" in unclosed.message


def test_a_grid_above_a_header_is_no_title():
    assert outcomes(f"{packed(OTHER)}puzzle,rating\n{P},1") == [OTHER, CELLS]


def test_a_long_list_of_grids_is_not_held_to_the_limit_of_source_code():
    text = json.dumps([ROWS] * 3).replace("]], ", "]]," + " " * 1_100_000)
    assert outcomes(text) == [CELLS] * 3


def test_a_column_is_chosen_by_name_or_number():
    assert outcomes(f"a,b\n{Q},{P}", column="B") == outcomes(f"{Q},{P}", column="2") == [CELLS]
    assert outcomes(json.dumps({"grid": Q, "mine": P}), column="mine") == [CELLS]
    assert "there are 'a', 'b'" in refusal(f"a,b\n{Q},{P}", column="z")


@pytest.mark.parametrize("key", ["id", "solution", "count", "box", "grid", "satdoku", "cages"])
@pytest.mark.parametrize("value", ["null", "-1", '"x"', "[[1], {}]", '{"a": 1}', "9" * 5000])
def test_no_other_key_spoils_a_record(key, value):
    assert outcomes(f'{{"{key}": {value}, "puzzle": "{P}"}}\n' * 2) == [CELLS] * 2


def test_a_bad_record_costs_only_itself():
    rows = ['{"puzzle": "12', '{"id": 4}', json.dumps({"puzzle": P[:80], "id": "x"})]
    *faults, puzzle = read("\n".join([*rows, json.dumps({"puzzle": P})]))
    assert [(fault.source, fault.id) for fault in faults] == [
        ("<text>:1", None),
        ("<text>:2", 4),
        ("<text>:3", "x"),
    ]
    assert list(puzzle.givens) == CELLS


@pytest.mark.parametrize(
    "value",
    [
        P,
        CELLS,
        bytes(CELLS),
        list(P),
        tuple(map(tuple, SHEET)),
        packed(CELLS).split(),
        Grid(CELLS, Geometry.square(9)),
        numpy.array(ROWS),
        numpy.array(CELLS, dtype=float),
        list(numpy.array(ROWS, dtype=numpy.uint8)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values(value):
    assert list(to_puzzle(value).givens) == CELLS


@pytest.mark.parametrize(
    "value",
    [None, 5, [], [[]], ROWS[:8], [ROWS, ROWS], [[True] * 9] * 9, [0.5] * 81, [12] * 81, __file__],
    ids=lambda value: str(value)[-12:],
)
def test_bad_values(value):
    with pytest.raises(InputError):
        to_puzzle(value)


def test_a_box_applies_to_a_puzzle_that_is_already_read():
    assert to_puzzle(to_puzzle(sample(6)), ReadOptions(box="3x2")).box == (3, 2)


@pytest.mark.parametrize(
    ("id", "kept"), [("1.5", "1.5"), ("true", "true"), ("[2, 7]", "[2, 7]"), ("0", 0)]
)
def test_an_id_of_any_type_is_kept(id, kept):
    assert one(f'{{"id": {id}, "puzzle": "{P}"}}').id == kept


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-32"])
@pytest.mark.parametrize("size", [4, 9, 16])
def test_bytes_are_read_as_a_file_would_be(encoding, size):
    cells = sample(size)
    for text in (line(cells), table(cells, between="\t").replace("\n", "\r\n")):
        assert list(to_puzzle(text.encode(encoding)).givens) == cells
    assert list(to_puzzle(gzip.compress(text.encode(encoding))).givens) == cells


def test_bytes_of_cells_are_not_text():
    assert list(to_puzzle(bytes(solved(64))).givens) == solved(64)
    with pytest.raises(InputError, match="'10' at r1c1 is outside 1-9"):
        to_puzzle(bytes([10, *CELLS[1:]]))


def test_a_table_of_results_does_not_pass_for_its_puzzles():
    one_grid, other = "1234341221434321", "1243341221344321"
    text = f"status,solution,other_solution\nmultiple,{one_grid},{other}\nnone,,\n"
    puzzle, fault = read(text)
    assert "'solution', which may be an answer" in puzzle.unread[0]
    assert "the column 'solution' is empty" in fault.message


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("fetchedAt", "2025-02-03T10:11:12.130Z"),
        ("when", "2025-02-03 10:11:12.130456+01:00"),
        ("when", "03/02/2025 10:11:12"),
        ("timestamp", "1738577472130000"),
        ("uuid", "12345678-1234-5678-9012-345678901234"),
    ],
)
def test_a_time_or_an_id_beside_a_puzzle_is_no_damaged_one(key, value):
    assert outcomes(json.dumps({key: value, "payload": line(CELLS)})) == [CELLS]
