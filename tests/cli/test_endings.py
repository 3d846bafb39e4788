"""Signals, closed and full streams, and failures: no traceback, and 1 speaks only of the puzzle."""

import json
import signal
import subprocess
import sys

import psutil
import pytest

from support import (
    EASY,
    ROOT,
    SATDOKU,
    SMALL,
    STORED,
    THIRD,
    all_gone,
    cli,
    cli_process,
    lines,
    posix_only,
    running,
    wait_until,
)

pytestmark = posix_only
EXAMPLES = ROOT / "instances" / "examples.txt"


def redirected(redirection, *arguments):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *SATDOKU, *arguments]
    outcome = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in outcome.stderr
    return outcome


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
@pytest.mark.parametrize(
    "arguments",
    [["solve", SMALL], ["--version"], ["--help"], ["list"], ["encode", EASY], ["explain", EASY]],
    ids=lambda arguments: arguments[0],
)
def test_output_that_cannot_be_written(redirection, arguments):
    outcome = redirected(redirection, *arguments)
    assert outcome.returncode == 2
    assert outcome.stderr.count("error: cannot write to standard output") == 1


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&- 2>&-"])
def test_messages_that_cannot_be_written_change_nothing(redirection):
    outcome = redirected(redirection, "check", EXAMPLES, "--no-presolve")
    assert (outcome.returncode, outcome.stdout) == (0, cli("check", EXAMPLES).stdout)
    assert redirected(redirection, "check", "--no-such-flag").returncode == 2


def test_a_file_needs_no_standard_streams(tmp_path):
    outcome = redirected("<&- >&- 2>&-", "solve", SMALL, "--no-presolve", "-o", tmp_path / "out")
    assert (outcome.returncode, (tmp_path / "out").read_text()) == (0, cli("solve", SMALL).stdout)


def test_help_into_a_closed_pipe():
    with running("--help") as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", 141)


def test_a_bug_is_a_failure_and_not_a_verdict():
    script = "import satdoku.cli.batch as p, satdoku.__main__ as m; p.RunTotals = None; m.main()"
    with running("-c", script, "solve", SMALL, program=[sys.executable]) as run:
        (message,) = run.communicate()[1].splitlines()
    assert run.returncode == 4
    assert "batch.py" in message


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_run_leaves_no_temporary_file(tmp_path, stop):
    (output := tmp_path / "out.jsonl").write_text("earlier")
    with running("convert", "-", "-o", output) as run:
        print(lines(EASY, EASY), file=run.stdin, flush=True)
        wait_until((tmp_path / ".out.jsonl.tmp").exists, "it began to write")
        assert "another run" in cli("check", SMALL, "-o", output).stderr
        run.send_signal(getattr(signal, stop))
        assert run.wait() == (130 if stop == "SIGINT" else -getattr(signal, stop))
        assert run.stderr.read() == ""
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("out.jsonl", "earlier")
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_workers_pause_and_resume_with_the_command(planted, tmp_path, jobs):
    (tmp_path / "in.txt").write_text(lines(*[EASY] * 4, THIRD, *[EASY] * 8))
    options = ["-b", "faulty:hangs:hanging", "-j", jobs]
    with running("check", "in.txt", *options, cwd=tmp_path, env=planted, process_group=0) as run:
        wait_until((tmp_path / "hanging").exists, "the solver started")
        everyone = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]

        def stopped():
            return {each.status() == psutil.STATUS_STOPPED for each in everyone}

        for number, expected in [(signal.SIGTSTP, True), (signal.SIGCONT, False)] * 2:
            run.send_signal(number)
            wait_until(lambda: stopped() == {expected}, f"stopped: {expected}")  # noqa: B023
        run.send_signal(signal.SIGTSTP)
        wait_until(lambda: stopped() == {True}, "stopped")
    wait_until(lambda: all_gone(everyone), "they ended")


def test_listed_solutions_stream_and_outlast_ctrl_c():
    with running("count", "0" * 81, "--list", "--format", "line") as run:
        first = [run.stdout.readline() for _ in range(5)]
        run.send_signal(signal.SIGINT)
        *solutions, total = *first, *run.stdout
        assert (run.wait(), run.stderr.read()) == (130, "interrupted\n")
    assert len(set(solutions)) == len(solutions)
    assert int(total.split()[-2]) >= len(solutions) >= 5
    assert "at least" in total


def test_an_interrupted_count_keeps_its_record_until_it_is_resumed(planted, tmp_path):
    puzzle = THIRD[:54] + "0" * 27
    command = ["count", puzzle, "--list", "--limit", 5, "-b", "faulty:hangs_later:hanging"]
    command += ["--format", "jsonl", "-o", "out"]
    with running(*command, cwd=tmp_path, env=planted) as run:
        wait_until((tmp_path / "hanging").exists, "the first solution")
        cli_process("--version")
        run.send_signal(signal.SIGINT)
        assert run.wait() == 130
    record = json.loads((tmp_path / "out").read_text())
    assert (record["status"], record["exact"], len(record["solutions"])) == ("solved", False, 1)
    cli(*command, "--resume", cwd=tmp_path, plugins=planted)
    assert len(json.loads((tmp_path / "out").read_text())["solutions"]) == 5


def test_a_closed_standard_input_is_bad_input():
    assert redirected("<&-", "check", "-").returncode == 2
    assert redirected("<&-", "decode", STORED / "formula-1.cnf", "-").returncode == 2
