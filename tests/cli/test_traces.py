import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import satdoku
from satdoku.api import explain as explaining
from support import CLASHING, EASY, HARD, SMALL, STORED, classic, cli, lines, records

TRACES = STORED / "traces-1"


def rows_of(path):
    if path.suffix == ".parquet":
        return pytest.importorskip("pyarrow.parquet").read_table(path).to_pylist()
    text = path.read_text().splitlines()
    return list(csv.DictReader(text) if path.suffix == ".csv" else map(json.loads, text))


@pytest.mark.parametrize("name", ["traces.parquet", "traces.csv", "traces.jsonl"])
def test_stored_traces_keep_their_columns_and_values(tmp_path, name):
    released = rows_of(TRACES / name)
    cli("explain", "puzzles.csv", "--keep-columns", "-o", tmp_path / name, cwd=TRACES)
    pairs = zip(released, rows_of(tmp_path / name), strict=True)
    assert [{key: new[key] for key in old} for old, new in pairs] == released
    assert [row["level"] for row in released] == ["one", "two", "three"]
    again = list(satdoku.check_many(TRACES / name))
    assert [each.status for each in again] == ["unique", "none", "error"]
    assert again[0].puzzle == classic(SMALL) and again[1].puzzle.candidates is None


def test_parquet_holds_every_part_of_every_step(tmp_path):
    def plain(value):
        if isinstance(value, dict) and "cell" in value:
            return [value["cell"], value["digit"]]
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items() if each}
        return list(map(plain, value)) if isinstance(value, list) else value

    keys = set()
    for options in [], ["--hint"], ["--techniques", "singles,chain"]:
        cli("explain", HARD, *options, "-o", tmp_path / "t.parquet")
        (row,), (record,) = (
            rows_of(tmp_path / "t.parquet"),
            records(cli("explain", HARD, *options, "--format", "jsonl")),
        )
        assert plain(row["steps"]) == plain(record["steps"])
        keys |= {key for step in record["steps"] for key in step}
    assert {"chain", "look"} <= keys


def test_the_order_has_each_blank_once_as_the_steps_fill_them():
    with ThreadPoolExecutor(1) as executor:
        easy, bad = satdoku.explain_many([EASY, "123"], executor=executor)
    puzzle = easy.puzzle
    blanks = [puzzle.geometry.name(at) for at, given in enumerate(puzzle.givens) if not given]
    assert sorted(easy.order) == blanks != list(easy.order)
    assert easy.order[0] == easy.steps[0].place[0][0]
    assert (bad.status, bad.order) == ("error", ())


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_interrupted_run_is_resumed_with_each_puzzle_once(tmp_path, monkeypatch, name):
    rows = [f"{puzzle},{at}" for at, puzzle in enumerate([CLASHING, EASY, EASY, EASY])]
    (tmp_path / "in.csv").write_text(lines("puzzle,level", *rows))
    command, explain, asked = ["explain", "in.csv", "--keep-columns", "-j", 1], satdoku.explain, []

    def interrupted_once(puzzle, **options):
        asked.append(puzzle.source)
        if len(asked) == 3:
            raise KeyboardInterrupt
        return explain(puzzle, **options)

    monkeypatch.setattr(explaining, "explain", interrupted_once)
    assert cli(*command, "-o", name, cwd=tmp_path).returncode == 130
    other = cli(*command, "--hint", "-o", name, "--resume", cwd=tmp_path)
    assert other.returncode == 2 and "options have changed" in other.stderr
    # The first puzzle has no solution, which the exit status still tells.
    assert cli(*command, "-o", name, "--resume", cwd=tmp_path).returncode == 1
    assert asked == [f"in.csv:{line}" for line in (2, 3, 4, 4, 5)]
    cli(*command, "-o", f"whole-{name}", cwd=tmp_path)
    assert (tmp_path / name).read_text() == (tmp_path / f"whole-{name}").read_text()


@pytest.mark.parametrize("options", ["-o t.parquet --resume", "-o t.csv --techniques nope"])
def test_a_refused_run_leaves_no_file(tmp_path, options):
    assert cli("explain", SMALL, *options.split(), cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())
