"""The progress line, on a terminal."""

import os

from support import EASY, posix_only, running


@posix_only
def test_a_slow_run_shows_its_progress_and_leaves_the_results_alone(tmp_path):
    screen, terminal = os.openpty()
    options = {"stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    with running("check", "-", "--format", "line", **options) as run:
        print(EASY, EASY, sep="\n", file=run.stdin, flush=True)
        shown = b""
        while b"2 puzzles in" not in shown:
            shown += os.read(screen, 4096)
        assert run.poll() is None
        assert run.communicate("")[0] == "<stdin>:1: unique\n<stdin>:2: unique\n"
    os.close(terminal)
    os.close(screen)
