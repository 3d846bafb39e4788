import pytest

from samples import by_brute_force
from satdoku import BackendError, Puzzle
from satdoku.engine.defaults import named_pair
from satdoku.engine.live import LiveSolver
from satdoku.plugins import Sat

PUZZLE = Puzzle.blank(4).with_givens({"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c1": 4})
ALL = sorted(by_brute_force(PUZZLE))


@pytest.fixture(params=["cadical153", "kissat404", "cpsat"])
def solver(request):
    with LiveSolver.load(PUZZLE, named_pair("optimized", request.param)) as loaded:
        yield loaded


def test_what_a_selector_forbids_comes_back_once_it_is_retired(solver):
    selector = solver.switch()
    assert sorted(solver.solutions(PUZZLE.givens, (), selector)) == ALL
    solver.retire(selector)
    assert sorted(solver.solutions(PUZZLE.givens)) == ALL
    assert solver.solve() is None


def test_digits_that_the_givens_settle_are_constants(solver):
    assert (solver.holds(0, 1), solver.holds(3, 1)) == (-solver.never, solver.never)
    assert solver.solve([solver.holds(3, 1)]) is None
    assert solver.solve([solver.holds(0, 1)]) in ALL


def test_a_core_holds_the_selectors_to_blame(solver):
    clashing = [solver.switch([solver.holds(cell, 1)]) for cell in (6, 7)]
    assert solver.solve([solver.switch(), *clashing]) is None
    assert solver.core() >= set(clashing)


def test_a_forbidden_grid_that_comes_again_is_an_error(solver, monkeypatch):
    answer = solver._solver.solve()
    assert isinstance(answer, Sat)
    monkeypatch.setattr(solver._solver, "solve", lambda *_: answer)
    with pytest.raises(BackendError, match="ruled out"):
        solver.other_solution(solver.solve(), PUZZLE.givens)
