"""How far `explain` gets, how sound and how fast it is, and how well it rates.

OTHER_SATDOKU=/path/to/bin/satdoku python benchmarks/explaining.py CORPUS [SECTION ...]

Only `speed` needs the other satdoku, such as the last release.
"""

import json
import os
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
from harness import SATDOKU, expect, main, measure, report, side_by_side
from variants import HARD_FROM_MS, entries_in

import satdoku
from satdoku.variants import AntiMove, Diagonal

TIMEOUT = 60
FINISHED = {"top95": 95, "fpuzzles": 33, "iss": 90}
PATTERNS = (
    "finned-fish skyscraper two-string-kite empty-rectangle w-wing x-chain xy-chain aic als-xz"
)
POSITIONS = 4500
RATING = """
import sys, time, satdoku
puzzles = list(satdoku.read(sys.argv[1]))
satdoku.explain(puzzles[0])
start = time.process_time()
ratings = [satdoku.explain(each).rating for each in puzzles]
print(time.process_time() - start, *("rated" for each in ratings if each))
"""


def ranks(values):
    """Ties share their mean rank."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def rated(corpus, scratch):
    rows = [line.split() for line in (corpus / "classic/rated.txt").read_text().splitlines()]
    rows = [row for row in rows if row and not row[0].startswith("#")]
    ours = [satdoku.explain(puzzle).rating for puzzle, _ in rows]
    theirs = [float(rating) for _, rating in rows]
    correlation = np.corrcoef(ranks(ours), ranks(theirs))[0, 1]
    report(f"rank correlation over {len(rows)} puzzles", 100 * correlation, "%", at_least=96)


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
        results.append(satdoku.explain(puzzle, timeout=TIMEOUT, as_read=True))
        seconds.append(time.perf_counter() - start)
    finished = sum(each.finished for each in results)
    helped = sum(each.status == "unique" for each in results) - finished
    report(f"{name}: finished, of {len(results)}", finished, at_least=FINISHED[name])
    report(f"{name}: median", median(seconds), " s", at_most=1)
    print(f"{helped} needed a solver, and {len(results) - finished - helped} were not solved;")
    print(f"the slowest took {max(seconds):.1f} s")
    print(
        f"{sum(each.finished and 'chain' not in each.uses for each in results)} needed no `chain`"
    )


def top95(corpus, scratch):
    finishing(corpus, "top95")


def fpuzzles(corpus, scratch):
    finishing(corpus, "fpuzzles")


def iss(corpus, scratch):
    finishing(corpus, "iss")


def recorded(corpus, scratch):
    cases = list(map(json.loads, (corpus / "classic/techniques.jsonl").read_text().splitlines()))
    made = 0
    for case in cases:
        steps = satdoku.explain(case["puzzle"], techniques=case["technique"]).steps
        made += set(map(tuple, case["remove"])) <= {each for s in steps for each in s.remove}
    report(f"recorded eliminations made, of {len(cases)}", made, at_least=95)


def frames():
    instances = Path(__file__).parents[1] / "instances" / "variants"
    (jigsaw,) = satdoku.read(instances / "outside-jigsaw.toml")
    houses = [rule for rule in jigsaw.rules if rule.is_house or rule.name == "jigsaw"]
    nine = satdoku.Puzzle.blank(9)
    yield from [nine] * 4
    yield from map(satdoku.Puzzle.blank, (6, 8, 12))
    yield satdoku.Puzzle.blank(jigsaw.geometry, rules=houses)
    yield nine.with_rules(Diagonal("falling"), Diagonal("rising"))
    yield nine.with_rules(AntiMove("king"))


def sound(corpus, scratch):
    """Each position is a solution with false candidates added, and often has other solutions."""
    made = [
        (frame, satdoku.solve(puzzle).solution.cells)
        for seed, frame in enumerate(frames())
        for puzzle in satdoku.generate(5, rules=frame, seed=seed, fill=0.5)
    ]
    uses, names = Counter(), PATTERNS.split()
    for seed in range(POSITIONS):
        random = Random(seed)
        frame, solution = random.choice(made)
        digits, share = frame.geometry.digits, random.uniform(0.3, 0.8)
        givens = bytes(true if random.random() < 0.3 else 0 for true in solution)
        masks = [
            sum(1 << digit - 1 for digit in digits if digit == true or random.random() < share)
            for true in solution
        ]
        puzzle = replace(frame, givens=givens, candidates=tuple(masks))
        techniques = [names[seed % len(names)], *(["singles", *names] if seed % 2 else [])]
        explanation = satdoku.explain(puzzle, techniques=techniques)
        uses.update(explanation.uses)
        for step in explanation.steps:
            if any(solution[frame.geometry.parse(cell)] == digit for cell, digit in step.remove):
                sys.exit(f"seed {seed}: a true digit is removed by {step}")
        if explanation.status == "none":
            sys.exit(f"seed {seed}: {explanation.conclusion}")
    print(f"no true digit was removed in {POSITIONS:,} positions, by", dict(uses))


def hints(corpus, scratch):
    killers = satdoku.generate(60, variant="killer", grade="medium", seed=0)
    lengths = [len(satdoku.explain(each, hint=True).steps) for each in killers]
    report(f"steps of a first hint, at most {max(lengths)}: median", median(lengths), at_most=4)


def speed(corpus, scratch):
    """Of the minimal puzzles in rated.txt: in Python without start-up, and as a whole command."""
    cells = [line.split()[0] for line in (corpus / "classic/rated.txt").read_text().splitlines()]
    (file := scratch / "minimal.txt").write_text("\n".join(cells))
    programs = {"this": SATDOKU[0], "other": os.environ["OTHER_SATDOKU"]}
    pythons = {
        n: [Path(p).with_name("python"), "-P", "-c", RATING, file] for n, p in programs.items()
    }
    options = ["explain", file, "--format", "line", "-j", 1]
    for commands in pythons, {name: [program, *options] for name, program in programs.items()}:
        costs = side_by_side(
            3, **{n: partial(measure, each) for n, each in commands.items()}
        ).values()
        for cost in costs:
            expect(cost, "rated" if commands is pythons else "Rating", len(cells))
        seconds = (float(c.output.split()[0]) if commands is pythons else c.cpu for c in costs)
        this, other = (1000 * each / len(cells) for each in seconds)
        what = "in Python" if commands is pythons else "the command"
        report(
            f"{what}, {this:.1f} ms a puzzle against {other:.1f}", this / other, "x", at_most=0.33
        )


if __name__ == "__main__":
    main(__doc__, rated, top95, fpuzzles, iss, recorded, sound, hints, speed)
