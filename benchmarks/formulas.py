"""Puzzles written as formulas, beside the same puzzles with the catalog's rules."""

import json
from dataclasses import replace
from statistics import mean, median

import psutil
from harness import main, report

import satdoku
from satdoku.variants import Arrow, Cage, Formula, Thermometer

ROUNDS = 8
MOST_PUZZLES = 5


def as_formula(rule, spaces):
    """A text that no cache has seen, as a setter's next puzzle would be."""
    match rule:
        case Cage(cells, total):
            text = "distinct(cells)" + ("" if total is None else f" and sum(cells) == {total}")
        case Arrow([bulb], shaft, False):
            text, cells = "cells[0] == sum(cells[1:])", [bulb, *shaft]
        case Thermometer(cells, False):
            text = "all(a < b for a, b in pairwise(cells))"
        case _:
            return rule
    return Formula(text + " " * spaces, [cells])


def cpu_so_far():
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children(recursive=True)))


def seconds(puzzle):
    """CPU time from the text to the verdict. The cross-check's budget would blur the ratio."""
    text, start = satdoku.convert(puzzle, "toml"), cpu_so_far()
    result = satdoku.check(text, cross_check="none")
    assert result.status == "unique", result
    return cpu_so_far() - start


def puzzles_of(kind, corpus):
    lines = (corpus / "variants" / "iss.jsonl").read_text().splitlines()
    for puzzle in (each for line in lines for each in satdoku.read(json.loads(line)["puzzle"])):
        clues = [rule for rule in puzzle.rules if not rule.is_house]
        is_pure = clues and all(type(c) is kind and as_formula(c, 0) is not c for c in clues)
        if (
            is_pure
            and puzzle.size == 9
            and satdoku.check(puzzle, timeout=1, cross_check="none").status == "unique"
        ):
            yield puzzle


def ratios(corpus, scratch):
    for kind in Cage, Arrow, Thermometer:
        found = []
        for puzzle, _ in zip(puzzles_of(kind, corpus), range(MOST_PUZZLES), strict=False):
            ours, theirs = [], []
            for spaces in range(ROUNDS):
                rules = tuple(as_formula(rule, spaces) for rule in puzzle.rules)
                theirs.append(seconds(puzzle))
                ours.append(seconds(replace(puzzle, rules=rules)))
            found.append(sum(ours) / sum(theirs))
            print(f"  {mean(ours) * 1000:.0f} ms against {mean(theirs) * 1000:.0f} ms", flush=True)
        report(f"{kind.name}, median of {len(found)}", median(found), "x", at_most=2)
        report(f"{kind.name}, worst", max(found), "x", at_most=2)


if __name__ == "__main__":
    main(__doc__, ratios)
