"""Check and time the public variant puzzles, against Interactive Sudoku Solver's times.

    python benchmarks/variants.py FOLDER [--only REGEX] [-e ENCODING] [-b BACKEND]

FOLDER holds fpuzzles.jsonl, iss.jsonl and iss-beyond.jsonl. Each puzzle is read, solved and
proved unique on one core, without the cross-check. Times are CPU time, the worker's included,
with the worker already started. The exit status is 1 if a recorded answer was not given.
"""

import argparse
import json
import re
import sys
import time
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any, NamedTuple

import psutil

import satdoku

HARD_FROM_MS = 100
STATUS_OF_COUNT = {0: "none", 1: "unique", None: None}


class Run(NamedTuple):
    entry: dict[str, Any]
    status: str
    error: str | None
    right: bool
    ms: float


def cpu_seconds() -> float:
    """Of this process and of its workers, alive or ended."""
    own = psutil.Process()
    ended = own.cpu_times().children_user + own.cpu_times().children_system
    alive = sum(sum(child.cpu_times()[:2]) for child in own.children(recursive=True))
    return time.process_time() + ended + alive


def run(entry: dict[str, Any], options: dict[str, Any]) -> Run:
    start = cpu_seconds()
    try:
        result = satdoku.check(entry["puzzle"], **options)
    except satdoku.InputError as error:
        return Run(entry, "refused", str(error), False, 0)
    ms = 1000 * (cpu_seconds() - start)
    right = STATUS_OF_COUNT.get(entry["count"], "multiple") == result.status
    if right and result.status == "unique" and entry.get("solution"):
        right = result.record()["solution"] == entry["solution"]
    return Run(entry, result.status.value, result.error, right, ms)


def run_file(path: Path, only: str, options: dict[str, Any]) -> list[Run]:
    runs = []
    for entry in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if re.search(only, entry["id"]):
            runs.append(last := run(entry, options))
            if last.status != "refused" and (last.ms >= 500 or not last.right):
                print(
                    f"{entry['id']:44}{last.status:9}{last.ms:8.0f} ms, ISS {entry.get('iss_ms')}"
                )
            if last.status == "unknown":
                warm_up(options)
    return runs


def warm_up(options: dict[str, Any]) -> None:
    satdoku.check(".Shape~4x4.Cage~3~R1C1~R1C2", **options)


def report(decided: list[Run], undecided: list[Run], beyond: list[Run]) -> bool:
    """Whether every recorded answer was given, or, beyond our rules, refused."""
    wrong = [each for each in decided if not each.right]
    wrong += [each for each in beyond if not each.right and each.status != "refused"]
    wrong += [
        each
        for each in undecided
        if each.entry["count"] is not None and not each.right and each.status != "unknown"
    ]
    print(f"\n{sum(each.right for each in decided)} of {len(decided)} gave the recorded answer")
    if decided:
        slowest = max(decided, key=lambda each: each.ms)
        print(f"median {median(each.ms for each in decided + undecided):.0f} ms")
        print(f"slowest {slowest.ms:.0f} ms ({slowest.entry['id']})")
    if hard := [each for each in decided if (each.entry.get("iss_ms") or 0) >= HARD_FROM_MS]:
        ratio = geometric_mean(max(each.ms, 1) / each.entry["iss_ms"] for each in hard)
        print(f"{ratio:.2f}x ISS's time on the {len(hard)} that take it {HARD_FROM_MS} ms or more")
    for each in undecided:
        print(f"undecided by ISS: {each.entry['id']}: {each.status} after {each.ms:.0f} ms")
    refused = sum(each.status == "refused" for each in beyond)
    print(
        f"beyond: {sum(each.right for each in beyond)} right, {refused} refused, of {len(beyond)}"
    )
    for each in wrong:
        print(f"NOT AS RECORDED: {each.entry['id']}: {each.status} {each.error or ''}")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="the ids to run")
    parser.add_argument("-e", "--encoding")
    parser.add_argument("-b", "--backend")
    parser.add_argument("--timeout", type=float, default=60)
    options = vars(parser.parse_args()) | {"cross_check": "none", "jobs": 1}
    folder, only = options.pop("folder"), options.pop("only")
    warm_up(options)
    fpuzzles, iss, beyond = (
        run_file(folder / f"{name}.jsonl", only, options)
        for name in ("fpuzzles", "iss", "iss-beyond")
    )
    decided = fpuzzles + [each for each in iss if each.entry["iss_ms"] is not None]
    undecided = [each for each in iss if each.entry["iss_ms"] is None]
    return 0 if report(decided, undecided, beyond) else 1


if __name__ == "__main__":
    sys.exit(main())
