"""An encoder and a backend as an outsider wrote them against 4457159. Never adapt this file."""

from itertools import combinations

from satdoku.plugins import Abilities, Backend, Cnf, Kind, Sat, Size, Solver, Unsat


class PlainEncoding:
    def __init__(self, puzzle):
        self.size = size = puzzle.size
        cells, digits = range(size * size), range(1, size + 1)
        clauses = [self.literals(cell, given) for cell, given in enumerate(puzzle.givens) if given]
        clauses += [[cell * size + digit for digit in digits] for cell in cells]
        clauses += [
            [-(one * size + digit), -(other * size + digit)]
            for rule in puzzle.rules
            for group in rule.groups(size)
            for one, other in combinations(group, 2)
            for digit in digits
        ]
        self.formula = Cnf(size**3, clauses)

    def literals(self, cell, digit):
        return [cell * self.size + digit]

    def decode(self, model):
        true = sorted(literal for literal in model if 0 < literal <= self.size**3)
        return bytes((literal - 1) % self.size + 1 for literal in true)


class PlainEncoder:
    summary = "Pairwise clauses"
    kind = Kind.CNF
    reusable = True

    def __init__(self, name):
        self.name = name

    def estimate(self, puzzle):
        return Size(puzzle.size**3, puzzle.size**4, 2 * puzzle.size**4)

    def encode(self, puzzle):
        return PlainEncoding(puzzle)


class OneShotSolver(Solver):
    def __init__(self, formula):
        self.clauses = formula.clauses

    def solve(self, assumptions=(), conflicts=None):
        from pysat.solvers import Minisat22

        assert not assumptions
        with Minisat22(bootstrap_with=self.clauses) as solver:
            return Sat(solver.get_model()) if solver.solve() else Unsat()


class OneShotBackend(Backend):
    summary = "Answers once"
    abilities = Abilities((Kind.CNF,), False, False, False, False)

    def __init__(self, name):
        self.name = name

    def open(self, formula, proof=False):
        return OneShotSolver(formula)
