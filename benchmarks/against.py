"""The workloads of speed.py on this satdoku and on another, such as the last release.

    OTHER_SATDOKU=/path/to/bin/satdoku python benchmarks/against.py CORPUS

A ratio above 1 means that this one is the slower, or the larger.
"""

import os
from functools import partial

from harness import SATDOKU, expect, main, measure, report, side_by_side
from speed import UNIQUE, repeated, written

ORDINARY = "030000010500060092602905800093700025200409008480003160001604203370020004020000051"
CHECK = ["check", "--format", "jsonl"]


def ratio(what, rounds, arguments, unique=None, by="wall", **options):
    programs = {"this": SATDOKU, "other": [os.environ["OTHER_SATDOKU"]]}
    runs = {name: partial(measure, [*p, *arguments], **options) for name, p in programs.items()}
    costs = side_by_side(rounds, **runs).values()
    for cost in costs if unique else ():
        expect(cost, UNIQUE, unique)
    this, other = (getattr(cost, by) for cost in costs)
    report(f"{what}, {by} {this:.3f} against {other:.3f}", this / other, "x")


def batches(corpus, scratch):
    on_one = partial(ratio, by="cpu", one_core=True)
    seventeen, hard = corpus / "classic" / "17-clue.txt", corpus / "classic" / "hard-375.txt"
    on_one("17-clue", 7, [*CHECK, seventeen, "-j", 1], 49151)
    some = repeated(corpus, scratch, 10_000)
    on_one("17-clue without the presolve", 5, [*CHECK, some, "-j", 1, "--no-presolve"], 10_000)
    on_one("hard-375", 7, [*CHECK, hard, "-j", 1, "--cross-check", "none"], 375)
    many = [*CHECK, repeated(corpus, scratch, 300_000), "-j", 2]
    ratio("300,000 on two cores", 3, many, 300_000)
    ratio("300,000 on two cores", 1, many, by="megabytes", watch_memory=True)


def million(corpus, scratch):
    check = ["check", repeated(corpus, scratch, 1_000_000), "-j", 1]
    ratio(
        "a million, as JSON Lines",
        5,
        [*check, "--format", "jsonl"],
        1_000_000,
        "cpu",
        one_core=True,
    )
    ratio("a million, as lines", 5, [*check, "--format", "line"], by="cpu", one_core=True)


def single(corpus, scratch):
    hardest = (corpus / "classic" / "hard-375.txt").read_text().split()[0]
    ratio("solve, an ordinary puzzle", 21, ["solve", ORDINARY])
    ratio("solve, a very hard one", 15, ["solve", hardest])
    ratio("diagnose", 15, ["diagnose", "08" + ORDINARY[2:]])


def large(corpus, scratch):
    for name, rounds in (("grid-81", 9), ("grid-100", 9), ("grid-144", 3)):
        ratio(name, rounds, [*CHECK, corpus / "large" / f"{name}.txt"])
    some = (corpus / "large" / "gecode-25.txt").read_text().split()[:6]
    arguments = [*CHECK, written(scratch / "some", some), "-j", 1]
    ratio("six of gecode-25", 1, arguments, len(some), by="cpu", one_core=True)


if __name__ == "__main__":
    main(__doc__, batches, million, single, large)
