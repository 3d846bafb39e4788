"""Records with the input's own columns, and as Parquet."""

import csv
import json
from random import Random

import numpy as np
import pytest

import satdoku
from satdoku.formats import ReadOptions, read_input
from satdoku.model.arrays import PuzzleArray
from support import AMBIGUOUS, CLASHING, EASY, LOOSE, MEDIUM, THIRD, cli

pd = pytest.importorskip("pandas")
pq = pytest.importorskip("pyarrow.parquet")
TABLE = f'id,status,puzzle,note\n007,old,{EASY},=1+1\n8,new,junk,"a, b"\n9,,{CLASHING},é\n'


def jsonl(text):
    return list(map(json.loads, text.splitlines()))


@pytest.mark.parametrize("command", ["solve", "check", "count"])
def test_kept_columns_follow_ours_and_overwrite_none(command):
    records = jsonl(cli(command, "-", "--keep-columns", stdin=TABLE).stdout)
    assert [list(each)[-3:] for each in records] == [["input_status", "puzzle", "note"]] * 3
    assert [
        (each["id"], each["status"], each["input_status"], each["note"]) for each in records
    ] == [
        ("007", "unique", "old", "=1+1"),
        ("8", "error", "new", "a, b"),
        ("9", "none", "", "é"),
    ]


@pytest.mark.parametrize("to_file", [False, True])
def test_a_key_that_comes_late_still_gets_its_column(tmp_path, to_file):
    rows = [{"puzzle": EASY, "n": n} for n in range(600)] + [{"puzzle": THIRD, "late": "x\ny"}]
    (tmp_path / "in.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    command = "check", "in.jsonl", "--keep-columns", "--format", "csv"
    text = cli(*command, *["-o", "out", "--resume"] * to_file, cwd=tmp_path).stdout
    if to_file:
        assert "resuming after 601" in cli(*command, "-o", "out", "--resume", cwd=tmp_path).stderr
        text = (tmp_path / "out").read_text()
    written = list(csv.DictReader(text.splitlines(keepends=True)))
    assert [(row["n"], row["late"]) for row in written] == [
        *((str(n), "") for n in range(600)),
        ("", "x\ny"),
    ]


def mixed_frame(ids):
    random, choices = Random(1), [EASY, MEDIUM, THIRD, LOOSE, CLASHING]
    puzzles = [random.choice(choices).replace(".", "0") for _ in range(2500)]
    puzzles[700:704] = ["junk", None, "1.....2..3.....4", f"{EASY}\t"]
    notes = ["easy"] * 2500
    notes[1500] = "anti-knight"
    return pd.DataFrame({"id": list(map(ids, range(2500))), "puzzle": puzzles, "mark": notes})


@pytest.mark.parametrize("ids", [int, "p{}".format])
def test_parquet_holds_the_records_of_json_lines(tmp_path, ids):
    mixed_frame(ids).to_parquet(tmp_path / "in.parquet")
    cli("check", "in.parquet", "-o", "out.parquet", cwd=tmp_path)
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    records = jsonl(cli("check", "in.parquet", "--format", "jsonl", cwd=tmp_path).stdout)
    assert [row | {"extra": row["extra"] and json.loads(row["extra"])} for row in rows] == records
    assert [row["id"] for row in rows] == list(map(ids, range(2500)))


def test_kept_parquet_columns_keep_their_types(tmp_path):
    frame = pd.DataFrame(
        {"quiz": [EASY, "?"], "size": np.float32([1.5, 2]), "day": pd.date_range("2020", periods=2)}
    )
    frame.to_parquet(tmp_path / "in.parquet")
    cli("check", "in.parquet", "--keep-columns", "-o", "out.parquet", cwd=tmp_path)
    written = pd.read_parquet(tmp_path / "out.parquet")
    assert list(written["status"]) == ["unique", "error"]
    assert written.iloc[:, -3:].equals(frame.rename(columns={"size": "input_size"}))


def test_a_run_without_a_verdict_leaves_a_parquet_file_whole(tmp_path):
    (tmp_path / "out.parquet").write_text("old")
    assert cli("check", "missing.txt", "-o", "out.parquet", cwd=tmp_path).returncode == 2
    assert "--resume" in cli("check", EASY, "-o", "out.parquet", "--resume", cwd=tmp_path).stderr
    assert (tmp_path / "out.parquet").read_text() == "old"


@pytest.mark.parametrize("name", ["int.parquet", "str.parquet", "cells.npy"])
def test_a_table_gives_the_same_puzzles_as_arrays(tmp_path, name):
    path = tmp_path / name
    if name.endswith("npy"):
        cells = np.array([list(map(int, each)) for each in [EASY, MEDIUM, THIRD] * 200])
        cells[300, 5], cells[400] = 12, np.where(cells[400], cells[400], -1)
        np.save(path, cells)
    else:
        mixed_frame(int if name.startswith("int") else str).to_parquet(path)
    entries = list(read_input(path, ReadOptions(arrays=True)))
    assert 0 < sum(isinstance(each, PuzzleArray) for each in entries) < len(entries) < 300
    singles = [
        one
        for each in entries
        for one in (map(each.puzzle, range(len(each))) if isinstance(each, PuzzleArray) else [each])
    ]
    assert list(map(repr, singles)) == list(map(repr, read_input(path)))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_check_many_takes_frames_and_their_columns(library):
    grids = [list(map(int, each)) for each in (EASY, THIRD)]
    columns = {"a": [EASY, None], "b": [CLASHING, AMBIGUOUS], "c": grids}
    frame = pytest.importorskip(library).DataFrame(columns)
    expected = {"a": ["unique", "error"], "b": ["none", "multiple"], "c": ["unique"] * 2}
    for name, statuses in expected.items():
        assert [each.status for each in satdoku.check_many(frame, column=name)] == statuses
        assert [each.status for each in satdoku.check_many(frame[name])] == statuses


def test_a_withheld_verdict_stays_so_in_a_file_of_results(tmp_path):
    rows = [{"puzzle": EASY, "antiking": True}, {"puzzle": EASY}]
    (tmp_path / "in.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    (unread,) = next(satdoku.read(tmp_path / "in.jsonl")).unread
    for name in ("out.csv", "out.parquet"):
        cli("check", "in.jsonl", "--keep-columns", "--as-read", "-o", name, cwd=tmp_path)
        again = satdoku.check_many(tmp_path / name, column="puzzle")
        assert [(x.status, x.unread) for x in again] == [("unknown", (unread,)), ("unique", ())]
    schema = pq.read_schema(tmp_path / "out.parquet")
    assert schema.field("unread").type.value_type == schema.field("as_read").type == "string"


def test_one_note_names_the_columns_that_are_left_out():
    text = f"id,puzzle,solution,rating\n1,{EASY},{'1' * 81},3\n" + f"2,{EASY},{'1' * 81},3\n" * 20
    (note,) = cli("convert", "-", "--to", "csv", stdin=text).stderr.splitlines()
    assert "'solution', 'rating'" in note and "'id'" not in note


def test_an_id_is_escaped_in_one_way():
    text = "".join(f"{json.dumps({'id': id, 'puzzle': EASY})}\n" for id in (-5, "=1", "a\tb"))
    for keep in (False, True):
        rows = csv.reader(satdoku.convert(text, "csv", keep_columns=keep).splitlines())
        assert [row[0] for row in rows] == ["id", "-5", "'=1", "a\tb"]
