"""An output's name says what it holds, and no output takes the place of an input."""

import json
import subprocess

import pytest

import satdoku
from support import EASY, SATDOKU, SMALL, cli


@pytest.mark.parametrize(
    "arguments",
    [
        "diagnose -o out.parquet",
        "check -o out.xlsx",
        "check --format jsonl -o out.csv",
        "encode -o out.xml",
        "encode -o out.pbtxt",
        "render -o out.csv",
        "convert --to jsonl -o out.toml",
        "compare -o out.html",
        "compare --markdown out.pdf",
    ],
)
def test_a_suffix_of_another_format_is_refused(arguments, tmp_path):
    command, *options = arguments.split()
    assert cli(command, SMALL, *options, cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["check", "explain"])
def test_a_suffix_gives_its_format(command, tmp_path):
    cli(command, SMALL, "-o", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text())["status"] == "unique"


def test_standard_input_is_not_replaced(tmp_path):
    (path := tmp_path / "in.txt").write_text(EASY)
    with path.open() as stream:
        run = subprocess.run(
            [*SATDOKU, "check", "-", "-o", path], stdin=stream, capture_output=True
        )
    assert (run.returncode, path.read_text()) == (2, EASY)


@pytest.mark.parametrize("name", ["out.partial", "out.resume", ".out.tmp", ".out.lock"])
def test_a_side_file_is_not_an_input(name, tmp_path):
    (tmp_path / name).write_text(EASY)
    (tmp_path / "out").write_text("old")
    assert cli("check", name, "-o", "out", cwd=tmp_path).returncode == 2
    assert [(tmp_path / each).read_text() for each in (name, "out")] == [EASY, "old"]


def test_functions_refuse_a_wrong_suffix_too(tmp_path):
    with pytest.raises(satdoku.UsageError):
        satdoku.encode(SMALL, tmp_path / "out.csv")
