"""The bulk search beside t-dillon/tdoku, as whole processes. It needs the extra `fast`.

TDOKU is a program that takes a limit as its argument, reads puzzles from standard input and prints
`puzzle:count:solution` for each, as tdoku's example/solve.c does. That example solves a proper
puzzle a second time to print its solution. Take that call out, or it doubles tdoku's times.
"""

import argparse
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from harness import SATDOKU, expect, measure, report, side_by_side

import satdoku

# Has 10,387,918 solutions.
LOOSE = "........27.....9...6..8.1...1.......8.............9.....4.........31..7...9....5."


def givens_in(path):
    return np.array([list(puzzle.givens) for puzzle in satdoku.read(path)], np.uint8)


def shuffled(givens, count, random):
    """Copies with their digits, rows, columns, bands and stacks permuted, and half transposed."""

    def lines():
        bands, within = random.random((count, 3, 1)).argsort(1), random.random((count, 3, 3))
        return (3 * bands + within.argsort(2)).reshape(count, 9).astype(np.uint8)

    cells = 9 * lines()[:, :, None] + lines()[:, None, :]
    cells = np.where(random.random((count, 1, 1)) < 0.5, cells, cells.swapaxes(1, 2))
    moved = np.take_along_axis(givens[np.arange(count) % len(givens)], cells.reshape(count, 81), 1)
    digits = np.zeros((count, 10), np.uint8)
    digits[:, 1:] = random.random((count, 9)).argsort(1) + 1
    return np.take_along_axis(digits, moved, 1)


def mutated(givens, random):
    """Up to two givens are taken out, and up to two cells get a digit at random."""
    rows = np.arange(len(givens))
    for _ in range(2):
        some_given = (random.integers(1, 256, givens.shape, np.uint8) * (givens > 0)).argmax(1)
        givens[rows, some_given] *= random.random(len(rows)) < 0.7
    for _ in range(2):
        chosen = rows[random.random(len(rows)) < 0.3]
        givens[chosen, random.integers(81, size=len(chosen))] = random.integers(1, 10, len(chosen))
    return givens


def saved(givens, path):
    lines = np.full((len(givens), 82), ord("\n"), np.uint8)
    lines[:, :81] = np.where(givens, givens + ord("0"), ord("."))
    lines.tofile(path)
    return path


def check(path, *options, jobs=1, form="line"):
    command = [*SATDOKU, "check", path, "--jobs", jobs, "--format", form, *options]
    return partial(measure, command, one_core=jobs == 1)


def compare(arguments, path, count, **runs):
    """Each run is a contender, what to call it, and its target."""
    tdoku = partial(measure, [arguments.tdoku, 2], stdin=path, one_core=True)
    costs = side_by_side(
        arguments.rounds, tdoku=tdoku, **{key: run[0] for key, run in runs.items()}
    )
    expect(costs["tdoku"], ":1:", count)
    report("tdoku", costs["tdoku"].cpu, " s")
    for key, (_, what, target) in runs.items():
        cost = costs[key]
        expect(cost, "unique", count)
        what += f" ({cost.cpu:.2f} s of CPU, {cost.wall:.2f} s in all)"
        report(what, cost.cpu / costs["tdoku"].cpu, "x tdoku", at_most=target)


def clues17(arguments, scratch):
    givens = givens_in(arguments.corpus / "classic" / "17-clue.txt")
    path = saved(shuffled(givens, 10**6, np.random.default_rng(17)), scratch / "17.txt")
    unsampled = partial(check, path, "--cross-check", "none")
    compare(
        arguments,
        path,
        10**6,
        bare=(unsampled(), "1,000,000 with --cross-check none", 0.7),
        default=(check(path), "the default checks", 1.0),
        jsonl=(unsampled(form="jsonl"), "JSON Lines", None),
        csv=(unsampled(form="csv"), "CSV", None),
        two=(unsampled(jobs=2), "two cores", None),
    )
    report("memory", check(path)(watch_memory=True).megabytes, " MB")


def hard(arguments, scratch):
    givens = givens_in(arguments.corpus / "classic" / "hard-375.txt")
    path = saved(shuffled(givens, 50_000, np.random.default_rng(375)), scratch / "hard.txt")
    unsampled = partial(check, path, "--cross-check", "none")
    compare(
        arguments,
        path,
        50_000,
        bare=(unsampled(), "50,000 with --cross-check none", 0.8),
        two=(unsampled(jobs=2), "two cores", None),
    )


def count(arguments, scratch):
    path = scratch / "loose.txt"
    path.write_text(f"{LOOSE}\n", "ascii")
    ours = partial(measure, [*SATDOKU, "count", path, "--jobs", 1], one_core=True)
    tdoku = partial(measure, [arguments.tdoku, 10**9], stdin=path, one_core=True)
    costs = side_by_side(arguments.rounds, tdoku=tdoku, ours=ours)
    solutions = int(costs["tdoku"].output.split(":")[1])
    expect(costs["ours"], f"{solutions} solutions", 1)
    report("tdoku", costs["tdoku"].cpu, " s")
    what = f"{solutions:,} solutions ({costs['ours'].cpu:.2f} s of CPU)"
    report(what, costs["ours"].cpu / costs["tdoku"].cpu, "x tdoku", at_most=0.8)
    report("memory", ours(watch_memory=True).megabytes, " MB")


def generating(arguments, scratch):
    """Needs qqwing, whose puzzles are minimal too."""
    ours = partial(measure, [*SATDOKU, "generate", "-n", 10_000, "--minimal"], one_core=True)
    qqwing = partial(measure, ["qqwing", "--generate", 10_000, "--one-line"], one_core=True)
    costs = side_by_side(1, qqwing=qqwing, ours=ours)
    for cost in costs.values():
        expect(cost, "\n", 10_000)
    what = f"10,000 minimal puzzles ({costs['ours'].cpu:.2f} s of CPU)"
    report(what, costs["ours"].cpu / costs["qqwing"].cpu, "x qqwing", at_most=0.25)


def duplicates(arguments, scratch):
    givens = givens_in(arguments.corpus / "classic" / "17-clue.txt")
    path = saved(shuffled(givens, 3 * len(givens), np.random.default_rng(3)), scratch / "3.txt")
    ours = partial(measure, [*SATDOKU, "dedupe", path], one_core=True)
    (cost,) = side_by_side(arguments.rounds, ours=ours).values()
    expect(cost, "\n", len(givens))
    report("three shuffled copies", 3 * len(givens) / cost.cpu, " a second", at_least=5000)


def agreement(arguments, scratch):
    """Takes some minutes."""
    random, verdicts = np.random.default_rng(0), Counter()
    shares = {"17-clue": 120_000, "rated": 125_000, "top95": 3000, "hard-375": 2000}
    sets = {name: givens_in(arguments.corpus / "classic" / f"{name}.txt") for name in shares}
    for _ in range(40):
        givens = np.concatenate([shuffled(sets[name], n, random) for name, n in shares.items()])
        path = saved(mutated(givens, random), scratch / "mutated.txt")
        theirs = measure([arguments.tdoku, 2], stdin=path).output.splitlines()
        ours = check(path, "--cross-check", "none", form="csv")().output.splitlines()[1:]
        for their_line, our_line in zip(theirs, ours, strict=True):
            puzzle, found, _ = their_line.split(":")
            _, _, status, _, _, _, _, backend, *_ = our_line.split(",")
            if status != ("none", "unique", "multiple")[min(int(found), 2)]:
                sys.exit(f"{puzzle}: tdoku counts {found}, and satdoku says {status}")
            verdicts[status, backend] += 1
    print(f"all {verdicts.total():,} verdicts agree")
    for (status, backend), times in sorted(verdicts.items()):
        print(f"{times:,} {status}, by {backend}")


if __name__ == "__main__":
    sections = {
        each.__name__: each for each in (clues17, hard, count, generating, duplicates, agreement)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds classic/")
    parser.add_argument("tdoku", type=Path, metavar="TDOKU")
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(sections)}; all but the last")
    parser.add_argument("--rounds", type=int, default=3, help="the median of these is reported")
    parsed = parser.parse_args()
    # A long count compiles the search, if it is not in the cache yet.
    satdoku.count(LOOSE, limit=100_000)
    for section in parsed.sections or list(sections)[:-1]:
        print(f"\n{section}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            sections[section](parsed, Path(folder))
