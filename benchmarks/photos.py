"""How photographs are read, for each half of a folder that lists their givens in givens.json.

python benchmarks/photos.py FOLDER

The thresholds were settled on the first, third, fifth... in name order.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

import satdoku


def outcome(path, givens):
    """Also the CPU seconds that reading took."""
    start = process_time()
    first, *others = satdoku.read(path, on_error="keep")
    seconds = process_time() - start
    if others or not isinstance(first, satdoku.Puzzle):
        return "several grids" if others else "refused", seconds
    result, truth = satdoku.solve(first), satdoku.check(givens)
    if result.status == "unknown":
        return "withheld", seconds
    if satdoku.check(first).status != truth.status or result.solution != truth.solution:
        return "WRONG", seconds
    return "exact" if result.read.replace(".", "0") == givens else "right, but misread", seconds


def main(folder):
    photos = sorted(json.loads((folder / "givens.json").read_text()).items())
    # Loads the model.
    outcome(folder / photos[0][0], photos[0][1])
    for title, half in ("tuning half", photos[::2]), ("other half", photos[1::2]):
        outcomes = {name: outcome(folder / name, givens) for name, givens in half}
        kinds, seconds = zip(*outcomes.values(), strict=True)
        print(f"{title}:", ", ".join(f"{n} {kind}" for kind, n in Counter(kinds).most_common()))
        print(f"  CPU seconds: median {median(seconds):.2f}, longest {max(seconds):.2f}")
        for name, (kind, _) in outcomes.items():
            if kind != "exact":
                print(f"  {name}: {kind}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
