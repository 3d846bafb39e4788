"""Puzzles that are no plain squares, from Python, to a checked record."""

import csv
import json

import pytest

import satdoku
from satdoku import Puzzle
from satdoku.display.records import csv_lines, json_lines
from satdoku.display.verdicts import solution_line, verdict_block
from satdoku.variants import Geometry, Sum, Thermometer

# 0 2 1
# 2 . 0, and x is 2.
HOLED = (
    Puzzle.blank(Geometry(2, 3, range(3), holes="r2c2", extras="x"))
    .with_givens({"r1c1": 0, "r1c2": 2, "r2c1": 2})
    .with_rules(Sum("r2c3 x", 2))
)
FREE_EXTRA = Puzzle.blank(Geometry(1, 1, range(9, 11), extras="x"), rules=()).with_givens(
    {"r1c1": 10}
)


@pytest.mark.parametrize("options", [{}, {"presolve": False}, {"backend": "cpsat"}])
def test_a_record_is_in_the_puzzles_own_values(options):
    result = satdoku.check(HOLED, **options)
    assert (result.status, result.checked) == ("unique", ("rules", "propagation"))
    assert result.solution == [[0, 2, 1], [2, None, 0]]
    assert str(result.solution) == "0 2 1\n2   0\nx=2"
    record = result.record()
    assert record["solution"] == [0, 2, 1, 2, None, 0]
    assert (record["rows"], record["columns"], record["extra"]) == (2, 3, {"x": 2})


def test_solutions_that_differ_only_in_an_extra_cell_are_told_apart():
    result = satdoku.count(FREE_EXTRA, list=True)
    record = result.record()
    assert record["solutions"] == [[10], [10]]
    assert sorted(each["x"] for each in record["extras"]) == [9, 10]
    assert {record["extra"]["x"], record["other_extra"]["x"]} == {9, 10}
    (row,) = csv.DictReader(csv_lines([result], header=True).splitlines())
    assert sorted(row["solutions"].split("; ")) == ["10 x=10", "10 x=9"]


def test_a_batch_of_mixed_shapes_has_one_set_of_columns():
    impossible = HOLED.with_rules(Thermometer("x r1c2"))
    results = list(satdoku.check_many(["1.....2..3.....4", HOLED, impossible, "junk"]))
    records = list(map(json.loads, json_lines(results).splitlines()))
    assert records == [each.record() for each in results]
    assert [each["extra"] for each in records] == [{}, {"x": 2}, None, None]
    rows = list(csv.reader(csv_lines(results, header=True).splitlines()))
    at = rows[0].index("rows")
    assert [row[at : at + 3] for row in rows] == [
        ["rows", "columns", "extra"],
        ["4", "4", ""],
        ["2", "3", '{"x": 2}'],
        ["2", "3", ""],
        ["", "", ""],
    ]
    assert rows[2][4] == "0212.0"


def test_text():
    result = satdoku.solve(HOLED)
    assert solution_line(result) == "0212.0 x=2 unique\n"
    assert verdict_block(result, True, False).splitlines()[:-1] == [
        "+-------+",
        "| 0 2 1 |",
        "| 2   0 |",
        "+-------+",
        "x=2",
    ]
