"""Measuring whole processes. Linux only."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

SATDOKU = [str(Path(sys.executable).with_name("satdoku"))]


class Cost(NamedTuple):
    wall: float
    # Of the process and of all that it started.
    cpu: float
    # The largest sum of their resident memory that was seen; 0 unless it was watched.
    megabytes: float
    output: str


def _resident_megabytes(process):
    total = 0
    try:
        for member in [process, *process.children(recursive=True)]:
            total += member.memory_info().rss
    except psutil.NoSuchProcess:
        pass
    return total / 2**20


def measure(command, stdin=os.devnull, one_core=False, watch_memory=False, env=None):
    """Watching memory takes CPU time of its own, so it is for runs whose time is not used."""
    pin = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if one_core else []
    with tempfile.TemporaryFile("w+") as output, open(stdin) as source:
        start, peak = time.perf_counter(), 0
        run = subprocess.Popen(
            [*pin, *map(str, command)],
            stdin=source,
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=env,
        )
        while not (ended := os.wait4(run.pid, os.WNOHANG if watch_memory else 0))[0]:
            peak = max(peak, _resident_megabytes(psutil.Process(run.pid)))
            time.sleep(0.01)
        wall, usage = time.perf_counter() - start, ended[2]
        run.returncode = os.waitstatus_to_exitcode(ended[1])
        output.seek(0)
        return Cost(wall, usage.ru_utime + usage.ru_stime, peak, output.read())


def side_by_side(rounds, **contenders):
    """Takes turns, and keeps each contender's median run by CPU time."""
    costs = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            costs[name].append(contender())
    return {
        name: sorted(runs, key=lambda cost: cost.cpu)[rounds // 2] for name, runs in costs.items()
    }


def expect(cost, word, count):
    """A fast wrong answer must not pass as a result."""
    if cost.output.count(word) != count:
        sys.exit(f"expected {word!r} {count} times, but got it {cost.output.count(word)} times")


def report(what, value, unit="", at_least=None, at_most=None):
    line = f"{what}: {value:,.2f}{unit}"
    if at_least is not None:
        line += f" (target at least {at_least}: {'met' if value >= at_least else 'MISSED'})"
    if at_most is not None:
        line += f" (target at most {at_most}: {'met' if value <= at_most else 'MISSED'})"
    print(line, flush=True)


def main(description, *sections):
    by_name = {section.__name__: section for section in sections}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="the folder that holds classic/ and large/")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(by_name)}; all by default")
    arguments = parser.parse_args()
    for name in arguments.sections or by_name:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            by_name[name](arguments.corpus, Path(scratch))
