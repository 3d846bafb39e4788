from math import exp, inf

import pytest

import satdoku
from satdoku.cli.record_tables import record_types
from satdoku.engine.counting.relabelling import relabelling_of
from satdoku.engine.counting.sampler import Sampler
from satdoku.formats.datasets.table_writers import table_writer
from satdoku.variants import AntiMove, Cage, Diagonal, Palindrome, Thermometer
from support import AMBIGUOUS, CLASHING, cli, records

SUDOKU_X = satdoku.Puzzle.blank(6).with_rules(Diagonal("rising"), Diagonal("falling"))
CLASSIC_GRIDS = 6670903752021072936960


def test_the_empty_6x6_is_counted_by_relabelling():
    result = satdoku.count(satdoku.Puzzle.blank(6))
    assert (result.count, result.exact) == (28_200_960, True)


@pytest.mark.parametrize(
    "puzzle",
    [
        SUDOKU_X.with_givens({"r1c1": 1, "r3c2": 2}),
        SUDOKU_X.with_rules(Palindrome("r1c2 r2c3 r3c5")).with_givens({"r1c1": 1}),
        SUDOKU_X.with_candidates({"r1c1": [1], "r2c4": [1, 2], "r6c1": [3, 4, 5, 6]}),
    ],
)
def test_relabelling_gives_what_listing_gives(puzzle):
    assert relabelling_of(puzzle) is not None
    assert satdoku.count(puzzle).count == len(satdoku.count(puzzle, list=True).solutions)
    limited = satdoku.count(puzzle, limit=100)
    assert (limited.count, limited.exact) == (100, False)


@pytest.mark.parametrize(
    "rule", [Cage("r1c1 r1c2", 5), Thermometer("r1c1 r1c2"), AntiMove("taxicab")]
)
def test_digits_that_a_rule_tells_apart_are_not_relabelled(rule):
    assert relabelling_of(SUDOKU_X.with_rules(rule)) is None


def test_the_estimate_of_the_empty_grid_is_near_and_seeded():
    blank = satdoku.Puzzle.blank(9)
    result = satdoku.count(blank, estimate=True)
    assert not result.exact
    assert result.estimate == pytest.approx(CLASSIC_GRIDS, rel=0.2)
    assert result.interval[0] < CLASSIC_GRIDS < result.interval[1]
    assert satdoku.count(blank, estimate=True).estimate == result.estimate


def test_descents_are_unbiased_where_many_die():
    puzzle = SUDOKU_X.with_rules(Thermometer("r1c1 r2c2 r2c3"), Cage("r5c1 r6c1 r6c2", 9))
    *_, estimate = Sampler(puzzle, 0, inf).estimates(3_000_000)
    assert exp(estimate.middle) == pytest.approx(satdoku.count(puzzle).count, rel=0.15)


@pytest.mark.parametrize("puzzle", [AMBIGUOUS, CLASHING])
def test_a_short_count_is_exact(puzzle):
    (record,) = records(cli("count", puzzle, "--estimate", "--format", "jsonl"))
    count = satdoku.count(puzzle).count
    assert (record["exact"], record["estimate"], record["interval"]) == (True, count, [count] * 2)


def test_too_few_descents_give_no_estimate():
    result = satdoku.count(satdoku.Puzzle.blank(25), estimate=True, timeout=0.5)
    assert (result.estimate, result.interval, result.exit_status) == (None, None, 3)
    assert "no estimate" in result.warnings[-1]


def test_parquet_holds_numbers_beyond_64_bits(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    path = tmp_path / "counts.parquet"
    cli("count", "-", "--estimate", "-o", path, stdin=f"{AMBIGUOUS}\n{'0' * 81}\n")
    _, row = parquet.read_table(path).to_pylist()
    assert int(row["estimate"]) == pytest.approx(CLASSIC_GRIDS, rel=0.2)
    with open(path, "w") as stream, table_writer(stream, "parquet", []) as writer:
        writer.add([{"count": 10**25}], record_types(["count"]))
    assert parquet.read_table(path).to_pylist() == [{"count": str(10**25)}]
