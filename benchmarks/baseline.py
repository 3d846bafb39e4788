"""The textbook way to check 9x9 puzzles, which satdoku's speed is measured against.

The extended clause list is built once. For each puzzle a fresh Glucose 4 is loaded, solves,
has its solution blocked, and solves again.

    python benchmarks/baseline.py FILE
"""

import sys
from itertools import combinations

from pysat.solvers import Solver

NINE = range(9)


def variable(row, column, digit):
    return 81 * row + 9 * column + digit + 1


def extended_clauses():
    groups = []
    for a in NINE:
        for b in NINE:
            groups.append([variable(a, b, k) for k in NINE])
            groups.append([variable(a, k, b) for k in NINE])
            groups.append([variable(k, a, b) for k in NINE])
            groups.append([variable(a // 3 * 3 + k // 3, a % 3 * 3 + k % 3, b) for k in NINE])
    return groups + [[-x, -y] for group in groups for x, y in combinations(group, 2)]


def verdict(clauses, line):
    with Solver(name="glucose4", bootstrap_with=clauses) as solver:
        for cell, symbol in enumerate(line[:81]):
            if symbol not in ".0":
                solver.add_clause([9 * cell + int(symbol)])
        if not solver.solve():
            return "none"
        solver.add_clause([-literal for literal in solver.get_model() if literal > 0])
        return "multiple" if solver.solve() else "unique"


if __name__ == "__main__":
    clauses = extended_clauses()
    with open(sys.argv[1]) as puzzles:
        for line in puzzles:
            print(verdict(clauses, line))
