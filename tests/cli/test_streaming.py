"""What is printed does not depend on when it arrives."""

import json

import pytest

import satdoku
from satdoku.display.verdicts import verdict_block, verdict_line
from support import AMBIGUOUS, EASY, SMALL, cli, lines, running, wait_until


@pytest.mark.parametrize("form", ["grid", "line"])
def test_streamed_solutions_read_like_a_finished_list(tmp_path, form):
    (path := tmp_path / "in.txt").write_text(lines(EASY[:45] + "0" * 36, EASY, "0" * 81, AMBIGUOUS))
    printed = cli(
        "count",
        path,
        "--list",
        "--limit",
        400,
        "--format",
        form,
        "-b",
        "cadical300",
        "-e",
        "optimized",
    ).stdout
    options = {"limit": 400, "list": True, "backend": "cadical300", "encoding": "optimized"}
    results = [satdoku.count(each, **options) for each in satdoku.read(path)]
    texts = [verdict_line(r) if form == "line" else verdict_block(r, False, True) for r in results]
    assert printed == "".join(texts)


def test_a_wrong_solution_is_never_listed(planted):
    outcome = cli("count", "0" * 81, "--list", "-e", "loose", "--format", "line", plugins=planted)
    assert (outcome.returncode, outcome.stdout) == (4, "<argument>:1: error\n")


@pytest.mark.parametrize(
    "command",
    [["solve", "-j", 2], ["count"], ["explain"], ["diagnose"], ["convert"]],
    ids=lambda command: command[0],
)
def test_every_command_answers_while_its_input_stays_open(command):
    with running(command[0], "-", *command[1:], "--format", "jsonl") as run:
        for puzzle in (EASY, AMBIGUOUS, EASY):
            print(puzzle, file=run.stdin, flush=True)
            assert json.loads(run.stdout.readline())
        assert run.communicate()[0] == ""


def test_one_piped_puzzle_is_still_drawn():
    assert cli("solve", "-", stdin=SMALL).stdout == cli("solve", SMALL).stdout


def test_a_long_pipe_loses_nothing():
    printed = cli("check", "-", stdin=lines(*[EASY] * 2048, AMBIGUOUS)).stdout.splitlines()
    assert printed == [*(f"<stdin>:{n}: unique" for n in range(1, 2049)), "<stdin>:2049: multiple"]


def test_a_second_comparison_on_one_file_is_refused(planted, tmp_path):
    command = ["compare", "7" + "0" * 80, "-e", "extended", "-b", "faulty:hangs:hanging"]
    command += ["--timeout", 100, "--csv", "runs.csv"]
    with running(*command, cwd=tmp_path, env=planted):
        wait_until((tmp_path / "hanging").exists, "the run began")
        second = cli(*command, "--resume", cwd=tmp_path, plugins=planted)
    assert (second.returncode, "another run" in second.stderr) == (2, True)
    assert cli(*command, "--resume", cwd=tmp_path, plugins=planted).returncode == 0
