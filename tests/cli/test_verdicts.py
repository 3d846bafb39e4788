import csv
import json
import os
import pty
import subprocess

import numpy as np
import pytest

import satdoku
from satdoku.display.records import json_lines
from support import (
    AMBIGUOUS,
    CLASHING,
    EASY,
    HARD,
    IMPOSSIBLE,
    MEDIUM,
    ROOT,
    SATDOKU,
    THIRD,
    cli,
    line_of,
    lines,
    records,
    statuses,
)

KEYS = [
    "source",
    "id",
    "status",
    "size",
    "solution",
    "other_solution",
    "encoding",
    "backend",
    "checked",
    "error",
]
TALL_BOXES = "..1..663.4.....643....6....1.554...1"


def test_the_bundled_puzzles():
    outcome = cli("solve", ROOT / "instances" / "examples.txt", "--format", "jsonl")
    assert [line_of(record["solution"][:9]) for record in records(outcome)] == [
        "739842516",
        "615429387",
        "794583216",
    ]
    assert statuses(outcome) == ["unique"] * 3
    assert list(records(outcome)[0])[:10] == KEYS
    assert "3 puzzles" in outcome.stderr


def test_a_puzzle_typed_in_matlab():
    rows = "; ".join(" ".join(THIRD[at : at + 9]) for at in range(0, 81, 9))
    assert cli("solve", f"puzzle=[{rows}]", "--format", "line").stdout.startswith("794583216")


def test_python_takes_text_lists_and_arrays():
    rows = np.array(list(EASY), dtype=int).reshape(9, 9)
    for puzzle in (EASY, rows, rows.tolist(), rows.ravel().tolist()):
        result = satdoku.solve(puzzle)
        assert (result.status, result.solution[0]) == ("unique", (7, 3, 9, 8, 4, 2, 5, 1, 6))
    assert np.array(result.solution).shape == (9, 9)
    assert result.solution == result.solution.tolist()
    with pytest.raises(satdoku.InputError):
        satdoku.solve(EASY[1:])


@pytest.mark.parametrize(
    ("arguments", "status", "exit_status"),
    [
        (["solve", EASY], "unique", 0),
        (["solve", AMBIGUOUS], "multiple", 0),
        (["solve", CLASHING], "none", 1),
        (["solve", CLASHING, "-b", "glucose4"], "none", 1),
        (["solve", EASY, "--any"], "solved", 0),
        (["solve", AMBIGUOUS, "--any"], "solved", 0),
        (["check", HARD], "unique", 0),
        (["check", AMBIGUOUS], "multiple", 1),
        (["check", IMPOSSIBLE], "none", 1),
        (["count", AMBIGUOUS], "multiple", 0),
        (["count", CLASHING], "none", 1),
        (["check", "no-such-file.txt"], "error", 2),
    ],
)
def test_statuses(arguments, status, exit_status):
    outcome = cli(*arguments, "--format", "jsonl")
    assert (statuses(outcome), outcome.returncode) == ([status], exit_status)


def test_a_bad_line_is_named_and_the_rest_runs():
    batch = lines(EASY, EASY[:-1], EASY[:4] + "§" + EASY[5:], "1234341221434325", CLASHING)
    outcome = cli("check", "-", "--format", "jsonl", stdin=batch)
    assert statuses(outcome) == ["unique", "error", "error", "error", "none"]
    assert outcome.returncode == 2
    errors = [record["error"] for record in records(outcome)]
    assert ":2" in errors[1] and "80" in errors[1]
    assert ":3" in errors[2] and "5" in errors[2] and "§" in errors[2]
    assert ":4" in errors[3] and "16" in errors[3]


def test_an_ambiguous_puzzle_shows_both_solutions_and_points_to_diagnose():
    for command in ("solve", "check"):
        outcome = cli(command, AMBIGUOUS)
        assert sum(line.count("*") for line in outcome.stdout.splitlines() if line[0] == "|") == 12
        assert "diagnose" in outcome.stderr


@pytest.mark.parametrize(
    ("limit", "count", "exact"),
    [(None, 288, True), (288, 288, True), (287, 287, False), (1, 1, False)],
)
def test_count_and_its_limit(limit, count, exact):
    result = satdoku.count("." * 16, limit=limit, list=True)
    assert (result.count, result.exact, result.status) == (count, exact, "multiple")
    assert len(set(result.solutions)) == count


def test_count_lists_solutions():
    printed = cli("count", AMBIGUOUS, "--list", "--format", "line").stdout.splitlines()
    assert [len(line) for line in printed[:2]] == [81, 81]
    assert printed[2].endswith("2 solutions")


def test_the_fast_writer_equals_the_plain_records():
    large = satdoku.generate(size=100, fill=0.9, seed=1)
    named = json.dumps({"puzzle": EASY, "id": 'a "b"\0é'})
    results = [*satdoku.check_many([EASY, "x", named, AMBIGUOUS, CLASHING, *large, HARD])]
    results += [satdoku.count(AMBIGUOUS, list=True), satdoku.count(EASY)]
    assert [json.loads(line) for line in json_lines(results).splitlines()] == [
        r.record() for r in results
    ]


def test_users_text_stays_text():
    record = json.dumps({"puzzle": EASY, "id": "=1+1\x1b[2J[bold]"})
    assert "\x1b" not in cli("check", "-", stdin=lines(record, record)).stdout
    (row,) = csv.DictReader(cli("solve", "-", "--format", "csv", stdin=record).stdout.splitlines())
    assert row["id"].startswith("'=1+1")
    assert row["solution"].startswith("739842516")


def test_solutions_are_in_the_inputs_alphabet():
    (puzzle,) = satdoku.generate(size=16, fill=0.9, seed=3)
    line = "".join(".ABCDEFGHIJKLMNOP"[digit] for digit in puzzle.givens)
    assert set(cli("solve", line, "--format", "line").stdout.split()[0]) == set("ABCDEFGHIJKLMNOP")


def test_a_files_own_answers_are_compared():
    right, wrong = (line_of(satdoku.solve(each).solution.cells) for each in (EASY, MEDIUM))
    batch = lines(
        f"{EASY}:1:{right}",
        f"{EASY}:1:{wrong}",
        f"{EASY}:2",
        f"{AMBIGUOUS}:2",
        f"{AMBIGUOUS}:3",
        f"{AMBIGUOUS}:1",
        f"{CLASHING}:0",
    )
    warned = [bool(result.warnings) for result in satdoku.check_many(batch)]
    assert warned == [False, True, True, False, True, True, False]


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "many.txt").write_text(lines(*[EASY] * 5000))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SATDOKU, "solve", tmp_path / "many.txt"], **pipes) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_progress_shows_on_a_terminal_only(planted):
    arguments = ["check", THIRD, "-b", "faulty:hangs", "--timeout", "1.5"]
    assert "working" not in cli(*arguments, plugins=planted).stderr
    ours, theirs = pty.openpty()
    subprocess.run(
        [*SATDOKU, *arguments], stderr=theirs, env={**planted, "TERM": "xterm"}, check=False
    )
    assert b"working" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


def test_list_and_help():
    listed = satdoku.list()
    assert list(listed) == ["encodings", "backends", "rules", "formats"]
    printed = cli("list").stdout
    assert all(entry["name"] in printed for entries in listed.values() for entry in entries)
    assert cli("list", "colours").returncode == 2
    commands = [path.stem for path in (ROOT / "satdoku/cli/commands").glob("[a-z]*.py")]
    help_text = cli("--help").stdout
    assert all(name in help_text and callable(getattr(satdoku, name)) for name in commands)
