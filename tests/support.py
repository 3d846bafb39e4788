"""Puzzles and helpers that many tests share."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import warnings
from contextlib import ExitStack, contextmanager
from functools import cache
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

import psutil
import pytest

from satdoku.contracts import registry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import classic_rules
from satdoku.variants import Geometry

ROOT = Path(__file__).resolve().parent.parent
STORED = ROOT / "tests" / "stored"
CORPUS = Path(os.environ.get("SATDOKU_CORPUS", ROOT.parent / "shared" / "data"))
CHROMIUM = shutil.which(os.environ.get("SATDOKU_CHROMIUM", "chromium"))
SATDOKU = [sys.executable, "-m", "satdoku"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")

SMALL = "1.....2..3.....4"
EASY = "030000010500060092602905800093700025200409008480003160001604203370020004020000051"
MEDIUM = "005429300070000060098000240000231000000000000000765000067000930050000020009618700"
THIRD = "700583006006001405052006083300200958500078060648010300060802500003150072215600030"
AMBIGUOUS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
CLASHING = "11" + "." * 79
# Made by `generate`; deduction alone gets nowhere near its solution.
HARD = "100206003050901000027000000001005000000008000560400020000850060000000708900062040"
# HARD without a given, which leaves 1,380 solutions.
LOOSE = "100206003050901000027000000001005000000008000560400020000850060000000008900062040"
# No solution, and no clash to show it.
IMPOSSIBLE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."


def classic(line, box=None):
    """A puzzle from a line of digits, without going through the readers."""
    size = isqrt(len(line))
    return Puzzle(
        Geometry.square(size),
        bytes(int(c) for c in line.replace(".", "0")),
        classic_rules(size, box),
    )


def cli(*arguments, stdin="", cwd=".", env=None, plugins=None):
    """Run a command. The outcome has returncode, stdout and stderr.

    It runs in this process, which spares the imports, unless it needs an environment of its own.
    `plugins` is the fixture `planted`.
    """
    if env is not None:
        return cli_process(*arguments, stdin=stdin, cwd=cwd, env=env)
    from satdoku.cli.app import run

    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.chdir(cwd)
        if plugins is not None:
            patch.syspath_prepend(plugins["PYTHONPATH"])
            patch.setattr(registry, "_targets", cache(registry._targets.__wrapped__))
        patch.setattr(sys, "argv", ["satdoku", *map(str, arguments)])
        # The program takes over signals and warnings, and keeps them until it ends.
        patch.setattr(signal, "signal", lambda number, handler: None)
        stack.enter_context(warnings.catch_warnings(action="default"))
        warnings.simplefilter("ignore", ResourceWarning)
        warnings.simplefilter("ignore", DeprecationWarning)
        folder = Path(stack.enter_context(TemporaryDirectory()))
        (folder / "stdin").write_text(stdin, encoding="utf-8")
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            patch.setattr(sys, name, stack.enter_context((folder / name).open(mode, -1, "utf-8")))
        with pytest.raises(SystemExit) as ending:
            run()
        sys.stderr.flush()
        printed = [(folder / name).read_text(encoding="utf-8") for name in ("stdout", "stderr")]
    return subprocess.CompletedProcess(arguments, int(ending.value.code or 0), *printed)


def cli_process(*arguments, stdin="", **options):
    """`cli` as the real program, for what depends on its pipes, signals or environment."""
    outcome = subprocess.run(
        [*SATDOKU, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )
    assert "Traceback" not in outcome.stderr, outcome.stderr
    return outcome


@contextmanager
def running(*arguments, program=SATDOKU, seconds=120, **options):
    """The program at work, with pipes for its three streams. It is killed at the end."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*program, *map(str, arguments)], text=True, **pipes | options) as run:
        # Only there to end a hang.
        (guard := Timer(seconds, run.kill)).start()
        try:
            yield run
        finally:
            guard.cancel()
            run.kill()


def python(script, **options):
    """What a script prints, if it succeeds."""
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, **options
    )
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def install(site, module, entry_points):
    """Put a module of the tests into a folder, as pip would. Returns the folder."""
    source = ROOT / "tests" / module
    shutil.copy(source, site)
    (info := site / f"{source.stem}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {source.stem}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(entry_points)
    return str(site)


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def statuses(outcome):
    return [record["status"] for record in records(outcome)]


def lines(*puzzles):
    return "".join(f"{puzzle}\n" for puzzle in puzzles)


def line_of(cells):
    return "".join(map(str, cells))


def wait_until(condition, what):
    """The long deadline is only there to end a hang."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.02)


def all_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))
