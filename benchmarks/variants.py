"""Check and time the public variant puzzles, beside Interactive Sudoku Solver (ISS).

    python benchmarks/variants.py FOLDER [ISS] [--only REGEX] [-e ENCODING] [-b BACKEND]
    python benchmarks/variants.py FOLDER ISS --sets easy,archive,hard --other old/bin/python

FOLDER holds fpuzzles.jsonl, iss.jsonl and iss-beyond.jsonl. ISS is a checkout of
sigh/Interactive-Sudoku-Solver, which is run under Node. Each program reads, solves and proves each
puzzle unique in turn, in a process that is already running, without our cross-check. Times are CPU
time, our worker's included. The exit status is 1 if a recorded answer was not given.

Three more sets give ratios, to ISS and to the satdoku of another Python:

    easy     those of iss.jsonl that are recorded as taking ISS under 30 ms
    archive  the variants of ../archive/ctc.jsonl that ISS's form can hold, which all are given in
    hard     those that are recorded as taking ISS 100 ms or more, in wall time on two cores
"""

import argparse
import json
import os
import re
import resource
import select
import subprocess
import sys
import time
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple
from urllib.parse import unquote

import psutil
from harness import report

import satdoku

EASY_BELOW_MS = 30
HARD_FROM_MS = 100
# A program that is not done with a published puzzle is charged this much.
ARCHIVE_SECONDS = 10
SMALLEST = ".Shape~4x4.Cage~3~R1C1~R1C2"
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


class Peer:
    """A running program that answers lines of JSON."""

    def __init__(self, *command):
        self._command = command
        self._start()

    def _start(self):
        self._process = subprocess.Popen(self._command, stdin=-1, stdout=-1, text=True)

    def ask(self, question, puzzle, timeout=None):
        """The answer and the milliseconds that it took, or two Nones once the time is up."""
        print(json.dumps([question, puzzle]), file=self._process.stdin, flush=True)
        if not select.select([self._process.stdout], [], [], timeout)[0]:
            self._process.kill()
            self._process.wait()
            self._start()
            return None, None
        return json.loads(self._process.stdout.readline())


class Iss(Peer):
    def __init__(self, checkout):
        super().__init__("node", Path(__file__).with_name("iss.mjs"), checkout.resolve())


def serve():
    """This satdoku as a Peer. The question is the options of `check`."""
    for line in sys.stdin:
        options, puzzle = json.loads(line)
        if not hasattr(satdoku.Puzzle, "unread"):
            # 0.1 withholds no verdict, and lacks this option.
            del options["as_read"]
        result, ms = timed(partial(satdoku.check, puzzle, **options))
        print(json.dumps([result.status, ms]), flush=True)


def cpu_seconds():
    """Of this process and of its workers, alive or ended."""
    workers = [child for child in psutil.Process().children() if child.name() != "node"]
    # A worker clears its garbage after it has answered, and that counts too.
    while any(each.status() == psutil.STATUS_RUNNING for each in workers):
        time.sleep(0.001)
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    threads = (path for w in workers for path in Path(f"/proc/{w.pid}/task").glob("*/schedstat"))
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
    satdoku.check(SMALLEST, **options)
    if iss:
        iss.ask("count", SMALLEST)


def in_turn(puzzles, peers, options, wall=False):
    """Each peer's milliseconds for each puzzle. All that decide one must agree."""
    times, seconds = {name: [] for name in peers}, options["timeout"]
    for puzzle in puzzles:
        statuses = set()
        for name, peer in peers.items():
            question, limit = ("count", seconds) if name == "ISS" else (options, None)
            start = time.perf_counter()
            answer, ms = peer.ask(question, puzzle, limit)
            ms = 1000 * (time.perf_counter() - start) if wall else ms
            if answer in (None, "unknown", "solved"):
                ms = 1000 * seconds
                peer.ask(question, SMALLEST)
            else:
                statuses.add(STATUS_OF_COUNT.get(answer, "multiple") if name == "ISS" else answer)
            times[name].append(ms)
        if len(statuses) > 1:
            print(f"they disagree, {statuses}: {puzzle}")
    return times


def published(path, every):
    for line in islice(path.read_text(encoding="utf-8").splitlines(), 0, None, every):
        try:
            (puzzle,) = satdoku.read(json.loads(line)["puzzle"])
            if not (puzzle.is_classic or puzzle.reading.unread):
                yield unquote(satdoku.convert(puzzle, "iss").strip().partition("?q=")[2])
        except satdoku.SatdokuError:
            continue


def ratios(name, folder, only, every, peers, options):
    recorded = [each for each in entries_in(folder / "iss.jsonl", only) if each["iss_ms"]]
    if name == "archive":
        puzzles = list(published(folder.parent / "archive" / "ctc.jsonl", every))
        options = options | {"timeout": ARCHIVE_SECONDS}
    elif name == "easy":
        puzzles = [each["puzzle"] for each in recorded if each["iss_ms"] < EASY_BELOW_MS]
    else:
        puzzles = [each["puzzle"] for each in recorded if each["iss_ms"] >= HARD_FROM_MS]
        options = options | {"jobs": 2}
    in_turn([SMALLEST], peers, options)
    times = in_turn(puzzles, peers, options, wall=name == "hard")
    ours = times.pop("this")
    for peer, theirs in times.items():
        for what, of in ("median", median), ("geometric mean", geometric_mean), ("sum", sum):
            both = f"{what} of {len(ours)}, {of(ours):,.1f} ms against {of(theirs):,.1f}"
            report(both, of(ours) / of(theirs), f"x {peer}")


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
    parser.add_argument("--other", metavar="PYTHON", help="one that has another satdoku")
    parser.add_argument("--every", type=int, default=2, help="of the archive, one in so many")
    options = vars(parser.parse_args()) | {"cross_check": "none", "jobs": 1, "as_read": True}
    folder, checkout, sets, only = map(options.pop, ("folder", "iss", "sets", "only"))
    pythons, every = {"this": sys.executable, "other": options.pop("other")}, options.pop("every")
    iss, is_right = checkout and Iss(checkout), True
    warm_up(options, iss)
    for name in sets.split(","):
        print(f"\n{name}")
        if name in ("easy", "archive", "hard"):
            # The cores of a shared machine can differ in speed, so CPU time is taken on one.
            pin = [] if name == "hard" else ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
            peers = {key: Peer(*pin, at, __file__, "serve") for key, at in pythons.items() if at}
            ratios(name, folder, only, every, peers | ({"ISS": iss} if iss else {}), options)
            continue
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
    sys.exit(serve() if sys.argv[1:] == ["serve"] else main())
