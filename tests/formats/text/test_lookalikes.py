"""Cells that look like labels, titles or rules, and the reverse."""

import json

import pytest

import satdoku
from satdoku.formats import read_text
from satdoku.model.puzzle import Puzzle
from support import EASY, MEDIUM, cli, line_of, lines

SOLVED = "739842516548167392612935847193786425265419738487253169851694273376521984924378651"
TALL = "..1..663.4.....643....6....1.554...1"
SMALL = "1000002003000004"


def read(text):
    return [line_of(each.givens) if isinstance(each, Puzzle) else None for each in read_text(text)]


def rows(line, width, between=""):
    return [between.join(line[at : at + width]) for at in range(0, len(line), width)]


@pytest.mark.parametrize("grid", ["1143232132344412", "000102100506203610004200301000400361"])
@pytest.mark.parametrize("frame", ["{} ", " {}", "{}"])
def test_a_first_column_that_counts_up_is_cells(grid, frame):
    assert read(lines(*map(frame.format, rows(grid, int(len(grid) ** 0.5), " ")))) == [grid]


def test_a_mask_does_not_stand_in_for_a_full_grid():
    mask = "".join("01"[symbol != "0"] for symbol in EASY)
    assert read(lines("puzzle,mask", f"{SOLVED},{mask}")) == [SOLVED]
    assert read(json.dumps({"board": SOLVED, "mask": mask})) == [SOLVED]
    assert read(lines("puzzle,original", f"{SOLVED},{MEDIUM}")) == [None]
    assert read(lines("grid,other", f"{SOLVED},{EASY}")) == [EASY]


def test_the_boxes_that_a_text_shows_are_used():
    framed = cli("solve", TALL, "--box", "3x2").stdout.rpartition("unique")[0]
    for text in (framed, json.dumps({"puzzle": TALL, "box": "3x2"}), f"{TALL} 3x2"):
        assert satdoku.check(text).status == "unique"
    assert satdoku.check(framed, box="2x3").status == "none"


@pytest.mark.parametrize("damaged", ["1204301221034305", "120430122103430", "12043012210343012"])
def test_a_damaged_4x4_after_a_name_is_no_title(damaged):
    assert read(lines(f"easy {SMALL}", f"easy {damaged}", f"easy {SMALL}")) == [SMALL, None, SMALL]


@pytest.mark.parametrize("name", ["", "name "])
def test_a_blank_grid_of_dashes_is_no_rule(name):
    dashed = EASY.replace("0", "-")
    assert read(lines(name + dashed, name + "-" * 81, name + dashed)) == [EASY, "0" * 81, EASY]
    assert read(lines(EASY, "-" * 81, EASY)) == [EASY, EASY]
    assert read(lines(*["_ _ | _ _"] * 2, "---------", *["_ _ | _ _"] * 2)) == ["0" * 16]


def test_a_full_grid_is_a_solution_only_in_a_file_of_pairs():
    assert read(lines(EASY, SOLVED, EASY, SOLVED)) == [EASY, EASY]
    assert read(lines(MEDIUM, EASY, SOLVED)) == [MEDIUM, EASY, SOLVED]
    assert read(lines("0" * 81, SOLVED)) == ["0" * 81, SOLVED]


@pytest.mark.parametrize("edit", ["a(1,1)=9;", "a[0][0] = 9"])
def test_a_matrix_that_the_code_goes_on_to_change_is_refused(edit):
    assert read(lines(f"a=[{'; '.join(rows(EASY, 9, ' '))}];", edit)) == [None]


def test_a_row_of_a_12x12_is_no_column_label():
    grid = lines("C07000085003", *["0" * 12] * 10, "0000000000AB")
    assert [each.size for each in read_text(grid)] == [12]


@pytest.mark.parametrize(
    "form",
    ["{} 0.43439958107197973", "550e8400-e29b-41d4-a716-446655440000,{}", "1718976543987654321 {}"],
)
@pytest.mark.parametrize("grid", [SMALL, TALL.replace(".", "0")])
def test_small_puzzles_beside_long_numbers(form, grid):
    assert read(lines(*[form.format(grid)] * 3)) == [grid] * 3


def test_a_whole_puzzle_in_each_row_of_fields():
    for grid in (SMALL, EASY):
        header = ",".join(f"c{cell}" for cell in range(len(grid)))
        assert read(lines(header, *[",".join(grid)] * 3)) == [grid] * 3
        assert (
            read(lines(f"id,{header}", *[f"{n},{','.join(grid)}" for n in range(3)])) == [grid] * 3
        )
    assert read(lines(*[f"easy{n} {' '.join(EASY)}" for n in range(3)])) == [EASY] * 3


@pytest.mark.parametrize("title", ["001", "1/4", "7.2", "* 1"])
def test_a_short_title(title):
    assert read(lines(title, *rows(EASY, 9))) == [EASY]
    assert read(lines(title, *rows(EASY, 9)[1:])) == [None]


@pytest.mark.parametrize("grid", ["123....1...3314.", "1234.....1..4..1"])
def test_a_first_row_that_counts_up_is_cells(grid):
    (puzzle,) = read_text(lines(*rows(grid, 4)))
    assert (line_of(puzzle.givens), puzzle.reading.unread) == (grid.replace(".", "0"), ())


def test_a_damaged_first_list_loses_no_others():
    nested = json.dumps([list(map(int, row)) for row in rows(EASY, 9)])
    assert read(lines(nested[:-1], *[nested] * 3)) == [None, EASY, EASY, EASY]


def test_a_folders_readme_is_not_a_puzzle(tmp_path):
    (tmp_path / "README.md").write_text("Our puzzles.")
    (tmp_path / "one.txt").write_text(EASY)
    assert len(list(satdoku.read(tmp_path))) == 1
