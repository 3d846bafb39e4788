"""True candidates beside Interactive Sudoku Solver (ISS), timed as in variants.py.

python benchmarks/candidates.py FOLDER ISS
"""

import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from harness import report
from variants import Iss, entries_in, timed, warm_up

import satdoku


def main(folder, checkout):
    iss, entries = Iss(checkout), entries_in(folder / "unfinished.jsonl", "")
    warm_up({}, iss)
    # Node compiles ISS's code as it runs, so the later rounds are ISS at its best.
    for number in 1, 2, 3:
        ours, theirs = [], []
        for entry in entries:
            result, ms = timed(partial(satdoku.candidates, entry["puzzle"]))
            if list(result.record()["candidates"].values()) != entry["candidates"]:
                sys.exit(f"{entry['id']}: the candidates differ from the recorded ones")
            ours.append(ms)
            theirs.append(iss.ask("candidates", entry["puzzle"])[1])
        ratio = geometric_mean(ours) / geometric_mean(theirs)
        report(f"round {number}, geometric mean of {len(ours)}", ratio, "x ISS", at_most=0.5)
        report(f"median, against ISS's {median(theirs):.0f} ms", median(ours), " ms")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
