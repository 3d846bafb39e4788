"""Records with the input's own columns, and as Parquet."""

import csv
import json
from random import Random

import numpy as np
import pytest

import satdoku
from satdoku.cli.journal import Journal
from satdoku.formats import ReadOptions, read_input
from satdoku.formats.datasets import layouts, stretches, tables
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
def test_parquet_holds_the_records_of_json_lines(tmp_path, ids, compiled_search):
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


def awkward_tables(folder):
    """Fields that need quotes or a guard, and files that bring new columns and types."""
    puzzles = [EASY, MEDIUM, THIRD, CLASHING.replace(".", "0")] * 6
    texts = ["=1+1", "-5", " a", "#b", "`c", "", "d,e", "%s", "@f", "g h", "it's", "\\"] * 2
    puzzles[13], texts[14] = "junk", 'two\r\n"lines"'
    columns = {"id": [f"0{n}" for n in range(24)], "puzzle": puzzles, "source": texts}
    frame = pd.DataFrame(columns)
    frame.to_csv(folder / "a.csv", sep=";", index=False, lineterminator="\r\n")
    frame.assign(ID=range(24))[["ID", "puzzle", "id"]].to_csv(folder / "b.csv", index=False)
    typed = {
        "id": np.arange(24, dtype=np.uint64) + 2**63,
        "author": pd.Categorical(["é\x1e", *texts[1:]]),
        "rating": [0.1, None, -np.inf] * 8,
        "date": pd.date_range("2020", periods=24),
        "url": [[1, 2], None] * 12,
    }
    frame.assign(**typed).to_parquet(folder / "c.parquet")
    (folder / "d.txt").write_text("\n".join(puzzles))
    return "a.csv", "b.csv", "c.parquet", "d.txt"


@pytest.mark.parametrize("output", ["--format=csv", "--format=jsonl", "-oo.csv", "-oo.parquet"])
def test_kept_columns_are_the_same_from_arrays_as_row_by_row(tmp_path, monkeypatch, output):
    names, written = awkward_tables(tmp_path), []
    for fewest in (1000, 3):
        for module in (layouts, stretches, tables):
            monkeypatch.setattr(module, "FEWEST_LINES", fewest)
        text = cli("check", *names, "--keep-columns", output, cwd=tmp_path).stdout
        path = tmp_path / output[2:]
        if path.suffix == ".parquet":
            written.append(repr(pq.read_table(path).to_pylist()))
        else:
            written.append(text or path.read_bytes())
    assert written[0] == written[1]
    for name in ("a.csv", "c.parquet"):
        entries = read_input(tmp_path / name, ReadOptions(arrays=True, keep_columns=True))
        assert sum(len(each) for each in entries if isinstance(each, PuzzleArray)) > 8


def test_a_run_with_kept_columns_resumes_within_an_array(tmp_path, monkeypatch):
    rows = "".join(f"{EASY},author {n}\n" for n in range(600))
    (tmp_path / "in.csv").write_text(f"puzzle,author\n{rows}")
    command = "check", "in.csv", "--keep-columns", "-o", "out.csv", "--resume"
    write = Journal.write

    def interrupted(journal, *arguments):
        write(journal, *arguments)
        if journal.tally.total > 100:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "write", interrupted)
        assert cli(*command, cwd=tmp_path).returncode == 130
    assert "resuming after 256" in cli(*command, cwd=tmp_path).stderr
    whole = cli(*command[:3], "--format=csv", cwd=tmp_path).stdout
    assert (tmp_path / "out.csv").read_text() == whole


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize("command", [["convert"], ["convert", "--shuffle", 2]])
@pytest.mark.parametrize("alphabet", ["012345678", "ABCDEFGHI", "ZYXWVUTSRQPONMLK"])
def test_a_kept_solution_is_written_in_the_symbols_of_its_puzzle(command, form, alphabet):
    (puzzle,) = satdoku.generate(size=len(alphabet), seed=1, fill=0.9)
    grids = puzzle.givens, satdoku.solve(puzzle).solution.cells
    row = ",".join("".join(f".{alphabet}"[digit] for digit in grid) for grid in grids)
    options = "--alphabet", alphabet, "--keep-columns", "--format", form
    written = cli(*command, "-", *options, stdin=f"puzzle,solution\n{row}\n").stdout
    entries = list(satdoku.read(written))
    assert entries
    for entry in entries:
        assert entry.claim.solution == satdoku.solve(entry).solution.cells
