"""The CPU time and the givens of generated 9x9 variants, each in a process of its own.

python benchmarks/setting.py [SEEDS [VARIANT...]]
"""

import sys
from statistics import median

from harness import SATDOKU, measure, report

import satdoku

VARIANTS = ("thermo", "arrow", "arrow,dot", "whisper,renban", "kropki", "cage", "sandwich")


def main(seeds="11", *variants):
    for variant in variants or VARIANTS:
        command = [*SATDOKU, "generate", "--variant", variant, "--jobs", 1, "--seed"]
        costs = [measure([*command, seed]) for seed in range(int(seeds))]
        puzzles = [next(iter(satdoku.read(cost.output))) for cost in costs]
        givens = sorted(sum(map(bool, puzzle.givens)) for puzzle in puzzles)
        seconds = median(cost.cpu for cost in costs)
        report(f"{variant}, with givens {givens}: median", seconds, " s", at_most=10)


if __name__ == "__main__":
    main(*sys.argv[1:])
