from random import Random

from samples import SMALL_BOXES, by_brute_force, random_puzzle
from satdoku import Puzzle
from satdoku.engine import reuse
from satdoku.engine.defaults import named_pair
from satdoku.engine.reuse import ReusedSolver
from satdoku.plugins import find_backend

BLANK = Puzzle.blank(4)


def test_a_reused_solver_forgets_each_puzzle_and_is_renewed(monkeypatch):
    monkeypatch.setattr(reuse, "RENEW_AFTER_PUZZLES", 3)
    solving = ReusedSolver(named_pair("extended", "glucose4"), BLANK)
    solvers = []
    for _ in range(7):
        solver, solutions = solving.load(BLANK)
        assert len(list(solutions)) == 288
        solvers.append(solver)
    assert len(set(solvers)) == 3


def test_long_searches_get_new_solvers_and_the_same_solutions(monkeypatch):
    monkeypatch.setattr(reuse, "CONSTRAINTS_A_CONFLICT", 10**30)
    backend, opened = find_backend("minicard").load(), []
    open_solver = backend.open
    monkeypatch.setattr(backend, "open", lambda cnf: opened.append(cnf) or open_solver(cnf))
    random = Random(1)
    batch = [random_puzzle(random, SMALL_BOXES[1], fill=0.35) for _ in range(60)]
    solving = ReusedSolver(named_pair("native", "minicard"), batch[0])
    for puzzle in batch:
        assert sorted(solving.solutions(puzzle)) == sorted(by_brute_force(puzzle))
    assert 1 < len(opened) < len(batch)
