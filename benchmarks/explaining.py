"""How far `explain` gets without a solver, and how its rating agrees with Sudoku Explainer's.

python benchmarks/explaining.py CORPUS [rated] [top95] [fpuzzles] [iss]
"""

import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
from harness import report
from variants import HARD_FROM_MS, entries_in

import satdoku

TIMEOUT = 60
FINISHED = {"top95": 95, "fpuzzles": 33, "iss": 90}


def ranks(values):
    """Ties share their mean rank."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def rated(corpus):
    rows = [line.split() for line in (corpus / "classic/rated.txt").read_text().splitlines()]
    rows = [row for row in rows if row and not row[0].startswith("#")]
    ours = [satdoku.explain(puzzle).rating for puzzle, _ in rows]
    theirs = [float(rating) for _, rating in rows]
    correlation = np.corrcoef(ranks(ours), ranks(theirs))[0, 1]
    report(f"rank correlation over {len(rows)} puzzles", correlation, at_least=0.96)


def proper_puzzles(corpus, name):
    if name == "top95":
        return list(satdoku.read(corpus / "classic/top95.txt"))
    return [
        entry["puzzle"]
        for entry in entries_in(corpus / f"variants/{name}.jsonl", "")
        if entry["count"] == 1 and (name != "iss" or (entry["iss_ms"] or 1e9) < HARD_FROM_MS)
    ]


def finishing(corpus, name):
    results, seconds = [], []
    for puzzle in proper_puzzles(corpus, name):
        start = time.perf_counter()
        results.append(satdoku.explain(puzzle, timeout=TIMEOUT))
        seconds.append(time.perf_counter() - start)
    finished = sum(each.finished for each in results)
    helped = sum(each.status == "unique" for each in results) - finished
    report(f"{name}: finished, of {len(results)}", finished, at_least=FINISHED[name])
    report(f"{name}: median", median(seconds), " s", at_most=1)
    print(f"{helped} needed a solver, and {len(results) - finished - helped} were not solved;")
    print(f"the slowest took {max(seconds):.1f} s")


if __name__ == "__main__":
    for section in sys.argv[2:] or ["rated", *FINISHED]:
        folder = Path(sys.argv[1])
        rated(folder) if section == "rated" else finishing(folder, section)
