"""How often `compare` names a winner between a pair and itself, and finds a real difference.

Every second comparison runs beside a busy process for each core.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import satdoku
from satdoku.workers.process import close_idle

PUZZLES = Path(__file__).parent.parent / "instances" / "9x9-proper.txt"
# Puzzles and repeats: many, one, few, and the fewest runs that get an interval.
DESIGNS = (20, 1), (1, 10), (3, 4), (10, 3), (5, 1)
TWINS, UNEQUAL = "optimized,twin=optimized", "minimal,extended"
BUSY = "import time\nend = time.time() + 300\nwhile time.time() < end: sorted(range(300_000))"


def winner(encodings, puzzles, repeats, seed, rank_by):
    # Each comparison gets a new worker, as a new command would.
    close_idle()
    options = {"repeats": repeats, "seed": seed, "rank_by": rank_by, "cross_check": "none"}
    best = satdoku.compare(puzzles, encodings=encodings, probing=False, **options).standings[0]
    return None if best.tied_with else best.encoding


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--comparisons", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--rank-by", default="cpu-seconds")
    arguments = parser.parse_args()
    puzzles, named = list(satdoku.read(PUZZLES)), Counter()
    for number, (count, repeats) in zip(range(arguments.comparisons), cycle(DESIGNS)):
        load, seed = "loaded" if number % 2 else "as it is", arguments.first_seed + number
        with ExitStack() as stack:
            for _ in range(os.cpu_count() if number % 2 else 0):
                busy = subprocess.Popen([sys.executable, "-c", BUSY], start_new_session=True)
                stack.enter_context(busy)
                stack.callback(busy.kill)
            for encodings in TWINS, UNEQUAL:
                name = winner(encodings, puzzles[:count], repeats, seed, arguments.rank_by)
                named[encodings, load, name or "a tie"] += 1
    for (encodings, load, name), times in sorted(named.items()):
        print(f"{encodings}, machine {load}: {name}, {times} times")
    false = sum(times for key, times in named.items() if key[0] == TWINS and key[2] != "a tie")
    print(f"The same pair twice had a winner in {false} of {arguments.comparisons} comparisons.")


if __name__ == "__main__":
    main()
