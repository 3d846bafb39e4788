"""Check and time the public variant puzzles, beside Interactive Sudoku Solver (ISS).

    python benchmarks/variants.py FOLDER [ISS] [--only REGEX] [-e ENCODING] [-b BACKEND]

FOLDER holds fpuzzles.jsonl, iss.jsonl and iss-beyond.jsonl. ISS is a checkout of
sigh/Interactive-Sudoku-Solver, which is run under Node. Each program reads, solves and proves each
puzzle unique in turn, in a process that is already running, without our cross-check. Times are CPU
time, our worker's included. The exit status is 1 if a recorded answer was not given.
"""

import argparse
import json
import re
import resource
import select
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import psutil
from harness import report

import satdoku

HARD_FROM_MS = 100
STATUS_OF_COUNT = {0: "none", 1: "unique"}
# ISS records it as unique, because it overlooks long sandwiches where values start at 0. Given one
# of the other solutions in full, it accepts that too.
MISRECORDED = {"iss-0-indexed-sums-and-indexing": "multiple"}


class Run(NamedTuple):
    entry: dict
    status: str
    right: bool
    ms: float
    iss_ms: float | None


class Iss:
    def __init__(self, checkout):
        self._command = ["node", Path(__file__).with_name("iss.mjs"), checkout.resolve()]
        self._start()

    def _start(self):
        self._node = subprocess.Popen(self._command, stdin=-1, stdout=-1, text=True)

    def ask(self, question, puzzle, timeout=None):
        """The answer and the milliseconds that it took, or two Nones once the time is up."""
        print(json.dumps([question, puzzle]), file=self._node.stdin, flush=True)
        if not select.select([self._node.stdout], [], [], timeout)[0]:
            self._node.kill()
            self._node.wait()
            self._start()
            return None, None
        return json.loads(self._node.stdout.readline())


def cpu_seconds():
    """Of this process and of its workers, alive or ended."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    workers = (child.pid for child in psutil.Process().children() if child.name() != "node")
    threads = (path for pid in workers for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))
    return (
        ended.ru_utime + ended.ru_stime + sum(int(p.read_text().split()[0]) for p in threads) / 1e9
    )


def timed(work):
    """Its result, and its CPU time in milliseconds."""
    others, own = cpu_seconds(), time.process_time()
    result = work()
    own = time.process_time() - own
    return result, 1000 * (own + cpu_seconds() - others)


def entries_in(path, only):
    entries = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [entry for entry in entries if re.search(only, entry["id"])]


def run(entry, options, iss):
    result, ms = timed(lambda: satdoku.check(entry["puzzle"], **options))
    expected = MISRECORDED.get(entry["id"]) or STATUS_OF_COUNT.get(entry["count"], "multiple")
    right = expected == result.status
    if right and result.status == "unique" and entry.get("solution"):
        right = result.record()["solution"] == entry["solution"]
    iss_ms = iss.ask("count", entry["puzzle"])[1] if iss and entry.get("iss_ms") else None
    if ms >= 500 or not right:
        theirs = "" if iss_ms is None else f", ISS {iss_ms:.0f}"
        print(f"{entry['id']:44}{result.status:9}{ms:8.0f} ms{theirs}", flush=True)
    if result.trouble:
        warm_up(options, None)
    return Run(entry, result.status, right, ms, iss_ms)


def warm_up(options, iss):
    puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2"
    satdoku.check(puzzle, **options)
    if iss:
        iss.ask("count", puzzle)


def compare(runs):
    hard = [each.ms / each.iss_ms for each in runs if each.iss_ms >= HARD_FROM_MS]
    if hard:
        what = f"the {len(hard)} that take ISS {HARD_FROM_MS} ms or more, geometric mean"
        report(what, geometric_mean(hard), "x ISS", at_most=0.7)
    theirs = median(each.iss_ms for each in runs)
    what = f"median of {len(runs)}, against ISS's {theirs:.1f} ms"
    report(what, median(each.ms for each in runs), " ms", at_most=20)
    slow = [each for each in runs if each.ms > 5 * each.iss_ms + 100]
    report("puzzles over 5x ISS's time plus 100 ms", len(slow), at_most=0)
    for each in slow:
        print(f"  {each.entry['id']}: {each.ms:.0f} ms against {each.iss_ms:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("iss", type=Path, nargs="?", metavar="ISS")
    parser.add_argument("--sets", default="fpuzzles,iss,iss-beyond", help="the files to run")
    parser.add_argument("--only", default="", metavar="REGEX", help="the ids to run")
    parser.add_argument("-e", "--encoding")
    parser.add_argument("-b", "--backend")
    parser.add_argument("--timeout", type=float, default=60)
    options = vars(parser.parse_args()) | {"cross_check": "none", "jobs": 1, "as_read": True}
    folder, checkout, sets, only = map(options.pop, ("folder", "iss", "sets", "only"))
    iss, is_right = checkout and Iss(checkout), True
    warm_up(options, iss)
    for name in sets.split(","):
        print(f"\n{name}")
        entries = entries_in(folder / f"{name}.jsonl", only)
        runs = [run(entry, options, iss if name == "iss" else None) for entry in entries]
        decided = [each for each in runs if each.entry.get("iss_ms", 0) is not None]
        if decided:
            right, slowest = sum(each.right for each in decided), max(each.ms for each in decided)
            print(f"{right} of {len(decided)} gave the answer; the slowest took {slowest:.0f} ms")
            is_right &= right == len(decided)
        for each in runs:
            if each not in decided:
                print(f"undecided by ISS: {each.entry['id']}: {each.status}, {each.ms:.0f} ms")
                is_open = each.entry["count"] is None or each.status in ("unknown", "solved")
                is_right &= each.right or is_open
        if iss and name == "iss" and decided:
            compare(decided)
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
