"""How near `count --estimate` comes to known counts, and how often its interval holds them.

python benchmarks/estimating.py CORPUS
"""

import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic

from bulk import LOOSE
from harness import report
from variants import entries_in

import satdoku

# From the literature on counting grids, as gathered in Wikipedia's "Mathematics of Sudoku".
EMPTY_GRIDS = {
    ".Shape~9x9": 6670903752021072936960,
    ".Shape~8x8": 29136487207403520,
    ".Shape~10x10": 1903816047972624930994913280000,
    ".Shape~9x9.NoBoxes": 5524751496156892842531225600,
    ".Diagonal~1.Diagonal~-1": 55613393399531520,
    ".Shape~9x9.DisjointSets": 201105135151764480,
}


def loosened(puzzle, random, fewest, most):
    """With givens or clues taken away until it has so many solutions, and their number."""
    while True:
        clues = [rule for rule in puzzle.rules if hasattr(rule, "cells")]
        cells = [cell for cell, digit in enumerate(puzzle.givens) if digit]
        if not clues + cells:
            return None
        if isinstance(gone := random.choice(clues + cells), int):
            puzzle = puzzle.with_givens({puzzle.geometry.name(gone): 0})
        else:
            puzzle = replace(puzzle, rules=tuple(each for each in puzzle.rules if each != gone))
        result = satdoku.count(puzzle, limit=most, timeout=10)
        if not result.exact:
            return None
        if result.count >= fewest:
            return puzzle, result.count


def judge(title, cases):
    errors, held, times, tried = [], 0, [], 0
    for seed, (puzzle, count) in enumerate(cases):
        started, result = monotonic(), satdoku.count(puzzle, estimate=True, seed=seed)
        times.append(monotonic() - started)
        if result.exact:
            assert result.count == count
            continue
        tried += 1
        if result.estimate is not None:
            errors.append(abs(result.estimate / count - 1))
            held += result.interval[0] <= count <= result.interval[1]
    print(f"{title}: {tried} too long to count, {len(errors)} estimated, {held} intervals hold")
    report("median error", 100 * median(errors), "%")
    report("largest error", 100 * max(errors), "%")
    report("median time", median(times), " s")


def main(corpus):
    # Compiles the bulk search, if that has not been done.
    satdoku.count(LOOSE)
    random, (classic, *others) = Random(0), EMPTY_GRIDS.items()
    judge("the empty 9x9", [classic] * 20)
    judge("other empty grids", others * 6)
    puzzles = list(satdoku.read(corpus / "classic" / "top95.txt"))[:60]
    judge("9x9", filter(None, (loosened(each, random, 2 * 10**6, 10**8) for each in puzzles)))
    entries = entries_in(corpus / "variants" / "iss.jsonl", "")
    quick = [next(satdoku.read(each["puzzle"])) for each in entries if (each["iss_ms"] or 99) < 30]
    judge("variants", filter(None, (loosened(each, random, 4000, 10**5) for each in quick)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
