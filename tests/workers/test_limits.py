"""Timeouts, crashes and interrupts. A limit that did not hold would show as a hang."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

import satdoku
from support import (
    AMBIGUOUS,
    EASY,
    HARD,
    MEDIUM,
    SATDOKU,
    THIRD,
    all_gone,
    cli,
    lines,
    records,
    statuses,
    wait_until,
)

BATCH = lines(EASY, THIRD, MEDIUM)
SLEEPER = f"exec:{sys.executable} -c 'import time; time.sleep(600)'"


@pytest.mark.parametrize(
    ("fault", "timeout", "status", "exit_status"),
    [
        ("hangs", 1, "unknown", 3),
        ("hangs_later", 1, "solved", 3),
        ("gives_up", 100, "solved", 3),
        ("exhausts_memory", 100, "unknown", 3),
        ("crashes", 100, "error", 4),
        ("raises", 100, "error", 4),
    ],
)
def test_trouble_costs_one_record(planted, fault, timeout, status, exit_status):
    options = ["-b", f"faulty:{fault}", "--timeout", timeout, "--format", "jsonl"]
    outcome = cli("check", "-", *options, stdin=BATCH, plugins=planted)
    assert statuses(outcome) == ["unique", status, "unique"]
    assert outcome.returncode == exit_status


def test_a_worker_that_dies_once_loses_nothing(planted, tmp_path):
    backend = f"faulty:crashes_once:{tmp_path / 'died'}"
    outcome = cli("check", "-", "-b", backend, "--format", "jsonl", stdin=BATCH, plugins=planted)
    assert (tmp_path / "died").exists()
    assert statuses(outcome) == ["unique"] * 3


def test_a_count_cut_short_is_a_lower_bound():
    outcome = cli("count", "0" * 81, "--timeout", 1, "--format", "jsonl")
    (record,) = records(outcome)
    assert (outcome.returncode, record["status"], record["exact"]) == (3, "multiple", False)
    assert record["count"] >= 2


def test_a_timeout_ends_an_outside_program_too(tmp_path):
    (tmp_path / "slow").write_text(f"sleep 600 & echo $! > {tmp_path / 'pid'}; wait")
    assert (
        satdoku.solve(EASY, backend=f"exec:sh {tmp_path / 'slow'}", timeout=3).status == "unknown"
    )
    with suppress(psutil.NoSuchProcess):
        sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
        wait_until(lambda: all_gone([sleeper]), "the program's own child ended")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_its_output_and_leaves_no_process(planted, tmp_path, jobs, stop):
    source, output, marker = tmp_path / "in.txt", tmp_path / "out", tmp_path / "hanging"
    source.write_text(lines(*[EASY] * 4, THIRD, *[EASY] * 20))
    command = [*SATDOKU, "check", source, "-b", f"faulty:hangs:{marker}", "--jobs", str(jobs)]
    with output.open("w") as stream:
        run = subprocess.Popen(
            command, stdout=stream, stderr=subprocess.PIPE, text=True, env=planted
        )
    wait_until(lambda: marker.exists() and output.read_text().count("unique") == 4, "four verdicts")
    workers = psutil.Process(run.pid).children(recursive=True)
    run.send_signal(stop)
    errors = run.communicate(timeout=60)[1]
    assert workers
    assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    assert "Traceback" not in errors
    assert output.read_text().count("unique") == 4
    wait_until(lambda: all_gone(workers), "the workers ended")


def test_python_needs_no_main_guard_and_survives_ctrl_c(planted, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"""
import os, signal, threading, psutil, satdoku
print("started")
handlers = lambda: [signal.getsignal(each) for each in signal.valid_signals()]
before = handlers()
print(len(list(satdoku.check_many([{HARD!r}] * 20, backend="cpsat", jobs=2, timeout=60))))
for _ in range(2):
    threading.Timer(0.7, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        satdoku.solve({THIRD!r}, backend="faulty:hangs")
    except KeyboardInterrupt:
        print("interrupted", psutil.Process().children())
print(satdoku.solve({HARD!r}).status, handlers() == before)
""")
    run = subprocess.run(
        [sys.executable, script], env=planted, capture_output=True, text=True, timeout=120
    )
    assert run.stdout == "started\n20\ninterrupted []\ninterrupted []\nunique True\n", run.stderr


def test_it_works_from_threads():
    def work(backend):
        return satdoku.solve(HARD, backend=backend, timeout=1 if backend == SLEEPER else 100).status

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(work, ["cadical195", "cpsat", SLEEPER, "lingeling"]))
    assert found == ["unique", "unique", "unknown", "unique"]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_gets_workers_of_its_own():
    assert satdoku.solve(HARD).status == "unique"
    if (child := os.fork()) == 0:
        try:
            os._exit(satdoku.solve(AMBIGUOUS).status != "multiple")
        finally:
            os._exit(2)
    assert satdoku.solve(HARD).status == "unique"
    assert os.waitpid(child, 0)[1] == 0


def test_a_file_in_the_current_folder_does_not_replace_a_module(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit(9)")
    program = [sys.executable, "-P", "-m", "satdoku", "check", HARD]
    assert subprocess.run(program, cwd=tmp_path, capture_output=True).returncode == 0
