"""What a release wrote still opens, and its records keep their keys and values.

Stored certificates, formulas and comparisons are opened by the tests of their commands.
"""

import csv
import json
import shutil

import pytest

import satdoku
from support import STORED, cli, records

RECORDS = STORED / "records-1"
COMMANDS = ["solve", "check", "count", "diagnose", "explain"]


def in_todays_version(name):
    return "satdoku = 3\n" + (STORED / name).read_text().partition("\n")[2]


def keeps(released, current):
    return [{key: new.get(key) for key in old} for old, new in zip(released, current, strict=True)]


@pytest.mark.parametrize("command", COMMANDS)
def test_json_lines_records(command):
    released = [
        json.loads(line) for line in (RECORDS / f"{command}.jsonl").read_text().splitlines()
    ]
    current = records(cli(command, "puzzles.txt", "--format", "jsonl", cwd=RECORDS))
    assert keeps(released, current) == released


@pytest.mark.parametrize("command", ["check", "count"])
def test_csv_records_keep_their_columns_in_order(command):
    released = list(csv.reader((RECORDS / f"{command}.csv").read_text().splitlines()))
    printed = cli(command, "puzzles.txt", "--format", "csv", cwd=RECORDS).stdout
    assert [row[: len(released[0])] for row in csv.reader(printed.splitlines())] == released


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "parquet"])
def test_converted_puzzles_open(suffix):
    written = satdoku.read(RECORDS / "puzzles.txt", on_error="keep")
    expected = [each for each in written if isinstance(each, satdoku.Puzzle)]
    assert list(satdoku.read(RECORDS / f"converted.{suffix}")) == expected


@pytest.mark.parametrize("suffix", ["toml", "jsonl"])
def test_a_variant_opens_whole(suffix):
    (puzzle,) = satdoku.read(STORED / f"puzzle-1.{suffix}")
    assert satdoku.convert(puzzle, "toml") == in_todays_version("puzzle-1.toml")


@pytest.mark.parametrize(
    ("version", "name"), [(1, "new.jsonl"), (1, "existing.csv"), (2, "new.jsonl"), (3, "new.jsonl")]
)
def test_a_killed_run_is_resumed(tmp_path, version, name):
    folder = shutil.copytree(STORED / f"resume-{version}", tmp_path / "run")
    form = name.partition(".")[2]
    arguments = ["check", "puzzles.txt", "-b", "glucose4", "--timeout", 60, "--format", form]
    outcome = cli(*arguments, "-o", name, "--resume", cwd=folder)
    assert "resuming after 4 puzzles" in outcome.stderr
    assert "7 puzzles in" in outcome.stderr
    parse = json.loads if form == "jsonl" else str
    resumed, whole = (folder / name).read_text(), cli(*arguments, cwd=folder).stdout
    assert [*map(parse, resumed.splitlines())] == [*map(parse, whole.splitlines())]


def test_resuming_keeps_no_verdict_on_what_was_not_read(tmp_path):
    folder = shutil.copytree(STORED / "resume-2", tmp_path / "run")
    assert (
        cli(
            "check", "king.json", "--format", "csv", "-o", "king.csv", "--resume", cwd=folder
        ).returncode
        == 3
    )
    (row,) = csv.DictReader((folder / "king.csv").read_text().splitlines())
    assert (row["status"], row["as_read"]) == ("unknown", "unique")


def test_a_graded_table_is_resumed(tmp_path):
    folder = shutil.copytree(STORED / "resume-2", tmp_path / "run")
    options = ["--strict", "--keep-columns", "--format", "csv"]
    outcome = cli("check", "table.csv", *options, "-o", "graded.csv", "--resume", cwd=folder)
    assert "resuming after 2 puzzles" in outcome.stderr and "1 of 2" in outcome.stderr
    rows = list(csv.DictReader((folder / "graded.csv").read_text().splitlines()))
    assert [(row["answer"], row["level"]) for row in rows] == [("right", "easy"), ("wrong", "hard")]


def test_parquet_records_keep_their_types_and_values(tmp_path):
    from pyarrow.parquet import read_table

    cli("check", "puzzles.txt", "-o", tmp_path / "check.parquet", cwd=RECORDS)
    released, current = (
        read_table(RECORDS / "check.parquet"),
        read_table(tmp_path / "check.parquet"),
    )
    assert current.select(released.column_names).equals(released)


def test_version_2_of_toml_opens_whole():
    (puzzle,) = satdoku.read(STORED / "puzzle-2.toml")
    assert satdoku.convert(puzzle, "toml", as_read=True) == in_todays_version("puzzle-2.toml")
    # Its rules in words may say more than its rules do.
    assert (satdoku.solve(puzzle).status, satdoku.solve(puzzle).as_read) == ("unknown", "unique")
