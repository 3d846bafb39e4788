"""How much of an archive of published puzzles is understood.

    python benchmarks/archive.py FILE [--every N] [--timeout SECONDS]

FILE is JSON Lines with an `id` and a `puzzle`: a link, or what SudokuPad's server holds. All are
taken to have one solution, so any other verdict counts as wrong, as does another solution than
the link's own. Reading is timed in CPU time. The exit status is 1 if any verdict is wrong.
"""

import argparse
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from harness import report

import satdoku

OUTCOMES = ("right", "withheld", "out of time", "refused", "wrong")
# As Cracking the Cryptic's archive holds them, these classic puzzles have 2 and 4 solutions.
FAULTY_COPIES = {"4BBDgJHh67": "multiple", "LFHbpFpN8r": "multiple"}


def outcome_of(puzzle, expected, timeout):
    if puzzle.reading.unread:
        return "withheld"
    result = satdoku.check(puzzle, timeout=timeout, jobs=1)
    if result.status in ("unknown", "solved"):
        return "withheld" if result.as_read else "out of time"
    own = puzzle.claim and puzzle.claim.solution
    has_own = expected != "unique" or not own or (result.solution and own == result.solution.cells)
    if result.status != expected or not has_own:
        return "wrong"
    return "right" if expected == "unique" else "faulty copy"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take one line in so many")
    parser.add_argument("--timeout", type=float, default=60, help="for each puzzle")
    options = parser.parse_args()
    entries = list(map(json.loads, options.file.read_text().splitlines()[:: options.every]))
    outcomes, sentences, seconds = Counter(), Counter(), []
    for entry in entries:
        start = time.process_time()
        try:
            (puzzle,) = satdoku.read(entry["puzzle"])
        except satdoku.InputError:
            outcomes["refused"] += 1
            continue
        seconds.append(time.process_time() - start)
        outcome = outcome_of(puzzle, FAULTY_COPIES.get(entry["id"], "unique"), options.timeout)
        outcomes[outcome] += 1
        if outcome in ("wrong", "faulty copy"):
            print(f"{outcome}: {entry['id']}", flush=True)
        quotes = (re.fullmatch("the sentence (.*['\"])", each) for each in puzzle.reading.unread)
        sentences.update(quote[1] for quote in quotes if quote)
    for outcome in OUTCOMES:
        what = f"{outcome} ({outcomes[outcome]} of {len(entries)})"
        report(what, 100 * outcomes[outcome] / len(entries), "%")
    report("median time to read a link", 1000 * median(seconds), "ms", at_most=10)
    print("the commonest sentences that were not understood:")
    for sentence, count in sentences.most_common(20):
        print(f"{count:5}  {sentence}")
    return 1 if outcomes["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
