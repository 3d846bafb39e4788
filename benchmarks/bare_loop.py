"""The least that a SAT solver can cost: the floor for `--no-presolve`.

One Glucose 4 holds the extended clauses for 200 puzzles. Each puzzle's givens are assumed, and its
first solution is blocked behind a switch. Nothing is decoded or checked.

    python benchmarks/bare_loop.py FILE
"""

import sys

from baseline import extended_clauses
from pysat.solvers import Solver

if __name__ == "__main__":
    clauses = extended_clauses()
    with open(sys.argv[1]) as puzzles:
        for number, line in enumerate(puzzles):
            if number % 200 == 0:
                solver, switch = Solver(name="glucose4", bootstrap_with=clauses), 729
            switch += 1
            assumed = [9 * at + int(each) for at, each in enumerate(line[:81]) if each > "0"]
            if not solver.solve([*assumed, switch]):
                print("none")
                continue
            solver.add_clause([-switch, *(-each for each in solver.get_model()[:729] if each > 0)])
            print("multiple" if solver.solve([*assumed, switch]) else "unique")
            solver.add_clause([-switch])
