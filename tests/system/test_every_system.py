"""A user's jobs, on whatever system this runs. Linux also takes the path that macOS would."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import psutil
import pytest

import satdoku
from support import (
    AMBIGUOUS,
    EASY,
    HARD,
    MEDIUM,
    ROOT,
    SATDOKU,
    SMALL,
    THIRD,
    all_gone,
    cli_process,
    lines,
    posix_only,
    python,
    running,
    statuses,
    wait_until,
)

WITHOUT_LINUX = "import fcntl, os\ndel fcntl.F_SETSIG, os.sched_getaffinity\n"
# CaDiCaL works on this for minutes, without releasing the GIL.
ENDLESS = """
from itertools import combinations
from pathlib import Path
from satdoku.workers.jobs import call
from satdoku.plugins import Cnf, find_backend

def endless(marker):
    seats = [[20 * bird + hole + 1 for hole in range(20)] for bird in range(21)]
    apart = [(-a, -b) for hole in zip(*seats) for a, b in combinations(hole, 2)]
    solver = find_backend("cadical153").load().open(Cnf(420, seats + apart))
    Path(marker).touch()
    solver.solve()

call(endless, "started")
"""
PROGRAM = """
import sys
from pysat.formula import CNF
from pysat.solvers import Minisat22
with Minisat22(CNF(sys.argv[1])) as solver, open(sys.argv[2], "w") as result:
    print(*(["SAT\\n", *solver.get_model(), 0] if solver.solve() else ["UNSAT"]), file=result)
"""


@pytest.fixture(params=["native", *(["as macOS"] if sys.platform == "linux" else [])])
def here(request, planted, tmp_path_factory, tmp_path):
    """The options that run a program in a scratch folder, on that system."""
    environment = dict(planted)
    if request.param == "as macOS":
        site = tmp_path_factory.mktemp("site")
        (site / "sitecustomize.py").write_text(WITHOUT_LINUX)
        environment["PYTHONPATH"] += os.pathsep + str(site)
    return {"cwd": tmp_path, "env": environment}


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["solve", HARD], "unique"),
        (["solve", SMALL, "-b", "cpsat"], "unique"),
        (["check", ROOT / "instances" / "variants" / "killer.toml"], "unique"),
        (["check", ROOT / "instances" / "25x25-proper.txt", "--cross-check", "none"], "unique"),
        (["count", "0" * 16, "--list"], "288 solutions"),
        (["explain", EASY], "Solved without guessing"),
        (["diagnose", THIRD], "unique"),
        (["convert", SMALL, "--to", "toml"], "size = 4"),
        (["generate", "--seed", 1, "--size", 4, "--format", "grid"], "+-----+"),
        (["render", SMALL, "--show", "solution"], "</svg>"),
        (["compare", SMALL, "-e", "extended", "--csv", "runs.csv", "-j", 2], "Ranking"),
        (["report", ROOT / "tests" / "stored" / "comparison-2.csv"], "Ranking"),
        (["solve", SMALL, "-b", "scip:seed=1"], "unique"),
        (["list"], "cadical195"),
        (["--help"], "Usage"),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_a_command_works(tmp_path, arguments, printed):
    outcome = cli_process(*arguments, cwd=tmp_path)
    assert outcome.returncode == 0, outcome.stderr
    assert printed in outcome.stdout


@pytest.mark.parametrize("backend", ["glucose4", "cadical195"])
def test_a_certificate_is_written_and_verified(tmp_path, backend):
    assert satdoku.prove(HARD, tmp_path, backend=backend).certificate
    assert satdoku.verify(tmp_path).accepted


def test_an_outside_program_solves(tmp_path):
    (script := tmp_path / "my solver.py").write_text(PROGRAM)
    backend = f'exec:"{sys.executable}" "{script}" {{input}} {{output}}'
    assert satdoku.solve(HARD, backend=backend).status == "unique"
    satdoku.encode(SMALL, formula := tmp_path / "f.cnf")
    subprocess.run([sys.executable, script, formula, tmp_path / "model"], check=True)
    assert satdoku.decode(formula, tmp_path / "model").status == "solved"


def test_a_timeout_ends_an_outside_program_and_leaves_no_file(here, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    here["env"]["TMPDIR"] = str(scratch)
    (tmp_path / "slow.py").write_text(
        "import os, time\nprint(os.getpid(), file=open('pid', 'w'), flush=True)\ntime.sleep(600)"
    )
    backend = f'exec:"{sys.executable}" slow.py'
    seconds = 3 if os.name == "posix" else 20
    assert cli_process("solve", SMALL, "-b", backend, "--timeout", seconds, **here).returncode == 3
    pid = int((tmp_path / "pid").read_text())
    wait_until(lambda: not psutil.pid_exists(pid) or all_gone([psutil.Process(pid)]), "it ended")
    assert list(scratch.iterdir()) == []


def test_jobs_and_a_crash(here):
    options = ["-b", "faulty:crashes", "-j", 2, "--format", "jsonl"]
    outcome = cli_process(
        "check", "-", *options, stdin=lines(*[EASY, AMBIGUOUS] * 4, THIRD), **here
    )
    assert statuses(outcome) == ["unique", "multiple"] * 4 + ["error"]
    assert "process died" in outcome.stderr


def test_a_worker_can_lower_its_priority(here):
    script = """
import psutil
from satdoku.workers.jobs import call
from satdoku.system import lower_priority
def priorities():
    before = psutil.Process().nice()
    lower_priority()
    lower_priority()
    return before, psutil.Process().nice()
before, after = call(priorities)
assert psutil.Process().nice() == before
print(after == (psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else max(before, 10)))
"""
    assert python(script, **here).strip() == "True"


def process_group(process):
    with suppress(OSError):
        return os.getpgid(process.pid)


def test_a_solver_that_holds_the_gil_dies_with_its_parent(here, tmp_path):
    with running("-c", ENDLESS, program=[sys.executable], **here) as run:
        wait_until((tmp_path / "started").exists, "the solver started")
        workers = psutil.Process(run.pid).children(recursive=True)
        if os.name == "posix":
            group = os.getpgid(workers[0].pid)
            workers = [each for each in psutil.process_iter() if process_group(each) == group]
            has_watchdog = sys.platform != "linux" or os.pathsep in here["env"]["PYTHONPATH"]
            assert len(workers) == 1 + has_watchdog
    assert workers
    wait_until(lambda: all_gone(workers), "the workers ended")


def test_a_second_run_is_refused_and_a_killed_one_is_resumed(here, tmp_path):
    (tmp_path / "in.txt").write_text(lines(*[EASY] * 4, THIRD, *[MEDIUM] * 6))
    command = ["check", "in.txt", "-b", "faulty:hangs:hanging", "-j", 2, "--format", "jsonl"]
    output = tmp_path / "out"
    with running(*command, "-o", "out", **here) as run:
        wait_until(lambda: (tmp_path / "hanging").exists() and output.stat().st_size, "results")
        workers = psutil.Process(run.pid).children(recursive=True)
        second = cli_process("solve", SMALL, "-o", "out", **here)
    assert second.returncode == 2
    assert "another run is writing out" in second.stderr
    wait_until(lambda: all_gone(workers), "the workers ended")
    assert cli_process(*command, "-o", "out", "--resume", **here).returncode == 0
    assert output.read_text() == cli_process(*command, **here).stdout
    assert not list(tmp_path.glob(".*"))


def test_ctrl_c(here):
    script = f"""
import os, signal, sys, threading, time, psutil
from satdoku.__main__ import main
def press():
    while not os.path.exists("hanging"):
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=press).start()
sys.argv[1:] = ["solve", {THIRD!r}, "-b", "faulty:hangs:hanging"]
sys.stderr = sys.stdout
try:
    main()
except SystemExit as ending:
    print(int(ending.code), psutil.Process().children())
"""
    assert python(script, **here) == "interrupted\n130 []\n"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_output_that_is_not_utf8(tmp_path, encoding):
    title = "Süß 数独"
    (source := tmp_path / "in.jsonl").write_text(json.dumps({"id": title, "puzzle": SMALL}))

    def printed(*arguments):
        environment = {**os.environ, "PYTHONIOENCODING": encoding}
        run = subprocess.run([*SATDOKU, *arguments], capture_output=True, env=environment)
        assert run.returncode == 0, run.stderr
        return run.stdout

    assert b"\\u6570\\u72ec): unique" in printed("check", source, "--format", "line")
    assert title in printed("check", source, "--format", "csv").decode()
    assert title in "".join(ElementTree.fromstring(printed("render", source)).itertext())
    assert printed("convert", source, "--to", "toml").decode() == satdoku.convert(source, "toml")
    assert b"cadical195" in printed("list")


def test_lines_are_answered_as_they_arrive():
    with running("check", "-") as run:
        for puzzle, status in [(EASY, "unique"), (AMBIGUOUS, "multiple"), (HARD, "unique")]:
            print(puzzle, file=run.stdin, flush=True)
            assert run.stdout.readline().endswith(f": {status}\n")
        assert "3 puzzles" in run.communicate()[1]


def test_a_closed_pipe_ends_quietly():
    with running("count", "0" * 81, "--list") as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", 141)


def test_an_idle_worker_does_not_hold_on_to_a_folder(tmp_path):
    script = f"import os, satdoku; os.mkdir('d'); os.chdir('d'); satdoku.solve({HARD!r})"
    python(script + "; os.chdir('..'); os.rmdir('d')", cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_it_needs_none_of_the_modules_that_windows_lacks():
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "pwd", "grp"]))
from satdoku import *
print(solve({HARD!r}).status, compare([{SMALL!r}], encodings="extended").exit_status.name)
"""
    assert python(script) == "unique DONE\n"
