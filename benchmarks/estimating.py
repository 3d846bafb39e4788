"""How near `count --estimate` comes to known counts, and how often its interval holds them.

python benchmarks/estimating.py CORPUS ISS
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic
from urllib.parse import unquote

from harness import report
from variants import Iss, entries_in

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


def by_satdoku(puzzle):
    result = satdoku.count(puzzle, limit=2 * 10**7, timeout=10)
    return result.count if result.exact else None


def by_iss(iss, puzzle):
    link = satdoku.convert([puzzle], format="iss").strip()
    count, _ = iss.ask("many", unquote(link.partition("?q=")[2]), timeout=3)
    return count if count and count < 300_000 else None


def loosened(puzzles, counter, fewest):
    """Each with givens or clues taken away until it has so many solutions, and their number."""
    random = Random(0)
    for puzzle in puzzles:
        parts = [rule for rule in puzzle.rules if hasattr(rule, "cells")]
        parts += [cell for cell, digit in enumerate(puzzle.givens) if digit]
        for gone in random.sample(parts, len(parts)):
            if isinstance(gone, int):
                puzzle = puzzle.with_givens({puzzle.geometry.name(gone): 0})
            else:
                puzzle = replace(puzzle, rules=tuple(rule for rule in puzzle.rules if rule != gone))
            if (count := counter(puzzle)) is None:
                break
            if count >= fewest:
                yield puzzle, count
                break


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


def main(corpus, checkout):
    entries = entries_in(corpus / "variants" / "iss.jsonl", "")
    quick = [next(satdoku.read(each["puzzle"])) for each in entries if (each["iss_ms"] or 99) < 8]
    judge("variants", loosened(quick, partial(by_iss, Iss(checkout)), 4000))
    puzzles = list(satdoku.read(corpus / "classic" / "top95.txt"))[:60]
    judge("9x9", loosened(puzzles, by_satdoku, 2 * 10**6))
    classic, *others = EMPTY_GRIDS.items()
    judge("the empty 9x9", [classic] * 20)
    judge("other empty grids", others * 6)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
