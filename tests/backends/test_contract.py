"""The contract that every backend keeps, and the known traps of the solvers behind them."""

import shutil
import sys
from itertools import combinations

import pytest

import satdoku
from satdoku.contracts.formula import Cnf, CpModel, Kind
from satdoku.contracts.protocols import Sat, Unknown, Unsat
from satdoku.contracts.registry import all_backends, find_backend
from satdoku.engine.live import open_solver
from satdoku.errors import TimedOut
from satdoku.prove.drup import proof_fault
from satdoku.workers.jobs import call
from support import EASY, cli, records

NAMES = [backend.name for backend in all_backends() if backend.name != "exec"]
NAMES += [f"exec:{name}" for name in ("cadical", "minisat") if shutil.which(name)]


def able(ability):
    return [name for name in NAMES if getattr(find_backend(name).load().abilities, ability)]


def opened(name, variables, clauses, **more):
    return open_solver(find_backend(name).load(), Cnf(variables, clauses, **more))


def pigeons(holes):
    seats = [[holes * bird + hole + 1 for hole in range(holes)] for bird in range(holes + 1)]
    apart = [(-a, -b) for hole in zip(*seats, strict=True) for a, b in combinations(hole, 2)]
    return Cnf(holes * (holes + 1), seats + apart)


@pytest.mark.parametrize("name", NAMES)
def test_assumptions_hold_for_one_call_and_clauses_for_good(name):
    with opened(name, 3, [[1, 2], [-1, 3]]) as solver:
        assert {1, 3} <= set(solver.solve([-2]).model)
        assert isinstance(solver.solve([-2, -3]), Unsat)
        first = solver.solve([-3])
        solver.add_clause([-2, 4])
        assert 2 in first.model
        assert 4 in solver.solve([-1]).model
        solver.add_clause([-4])
        solver.add_clause([-3])
        assert isinstance(solver.solve(), Unsat)


@pytest.mark.parametrize("name", NAMES)
def test_degenerate_formulas(name):
    for variables, clauses, answer in [
        (0, [], Sat),
        (5, [], Sat),
        (1, [[]], Unsat),
        (9, [[1]], Sat),
    ]:
        with opened(name, variables, clauses) as solver:
            assert isinstance(solver.solve(), answer)


@pytest.mark.parametrize("name", able("cores"))
def test_a_core_is_an_unsatisfiable_part_of_the_assumptions(name):
    with opened(name, 4, [[-1, -2], [3, 4]]) as solver:
        assert {1, 2} <= set(solver.solve((3, 1, 2, -4)).core) <= {1, 2, 3, -4}


@pytest.mark.parametrize("name", able("budgets"))
@pytest.mark.parametrize("conflicts", [0, 20])
def test_a_spent_budget_is_unknown_and_does_not_linger(name, conflicts):
    formula = pigeons(11)
    escape = formula.variables + 1
    with opened(name, escape, [[*clause, escape] for clause in formula.clauses]) as solver:
        assert isinstance(solver.solve([-escape], conflicts), Unknown)
        assert isinstance(solver.solve([escape]), Sat)


@pytest.mark.parametrize("name", able("proofs"))
def test_a_declared_proof_is_valid(name):
    with find_backend(name).load().open(pigeons(5), proof=True) as solver:
        assert isinstance(solver.solve(), Unsat)
        assert proof_fault(pigeons(5), solver.proof()) is None


@pytest.mark.parametrize("name", NAMES)
def test_statistics_are_counted_or_absent(name):
    with open_solver(find_backend(name).load(), pigeons(6)) as solver:
        solver.solve()
        assert all(count is None or count > 0 for count in solver.statistics())


@pytest.mark.parametrize(
    "name", [n for n in NAMES if Kind.NATIVE in find_backend(n).load().abilities.kinds]
)
def test_native_constraints_with_unit_clauses(name):
    with opened(name, 3, [[1]], at_most=[([1, 2, 3], 1)]) as solver:
        assert set(solver.solve().model) == {1, -2, -3}
        assert isinstance(solver.solve([3]), Unsat)


@pytest.mark.parametrize("name", NAMES)
def test_every_backend_can_be_stopped(name):
    formula = pigeons(20)
    with pytest.raises(TimedOut):
        call(lambda: open_solver(find_backend(name).load(), formula).solve(), seconds=0.2)


def test_kissat_is_never_given_assumptions_nor_asked_twice():
    with find_backend("kissat404").load().open(Cnf(1, [[1]])) as solver:
        with pytest.raises(satdoku.BackendError):
            solver.solve([-1])
        assert isinstance(solver.solve(), Sat)
        with pytest.raises(satdoku.BackendError):
            solver.solve()


def test_maplesat_is_not_trusted_with_proofs(tmp_path):
    with pytest.raises(satdoku.UsageError, match=r"no valid proofs.*glucose4"):
        satdoku.prove(EASY, tmp_path, backend="maplesat")


def test_an_invalid_cp_model_is_an_error_and_not_unsat():
    with pytest.raises(satdoku.BackendError):
        find_backend("cpsat").load().open(CpModel(domains=[[]])).solve()


def test_numpy_integers_do_not_reach_a_solver():
    numpy = pytest.importorskip("numpy")
    rows = numpy.array(list(EASY), dtype=numpy.int16).reshape(9, 9)
    assert satdoku.solve(rows, backend="glucose4").status == "unique"


def program(tmp_path, output, ending):
    script = tmp_path / "a solver.py"
    script.write_text(f"import os, sys\nprint({output!r}, flush=True)\n{ending}\n")
    return f"exec:{sys.executable} '{script}'"


@pytest.mark.parametrize(
    ("output", "ending", "status"),
    [
        ("c UNKNOWN", "sys.exit(0)", "unknown"),
        ("s UNKNOWN", "sys.exit(0)", "unknown"),
        ("s INDETERMINATE", "sys.exit(15)", "unknown"),
        ("INDET", "sys.exit(0)", "unknown"),
        ("parse error", "sys.exit(1)", "error"),
        ("", "sys.exit(20)", "error"),
        ("s UNSATISFIABLE", "sys.exit(10)", "error"),
        ("s UNSATISFIABLE", "os.abort()", "error"),
        ("s SATISFIABLE", "sys.exit(10)", "error"),
        ("s SATISFIABLE\nv 1 -2", "sys.exit(10)", "error"),
        ("s SATISFIABLE\ns UNSATISFIABLE", "sys.exit(20)", "error"),
    ],
)
def test_only_a_clean_answer_from_a_program_counts(tmp_path, output, ending, status):
    result = satdoku.solve(EASY, backend=program(tmp_path, output, ending), cross_check="none")
    assert result.status == status


@pytest.mark.skipif(not shutil.which("minisat"), reason="minisat")
def test_a_command_is_not_given_to_a_shell(tmp_path):
    outcome = cli("solve", EASY, "-b", "exec:minisat {input} {output} ; touch made", cwd=tmp_path)
    assert outcome.returncode in (0, 4)
    assert not (tmp_path / "made").exists()


def test_an_outside_plugin_solves_and_is_listed(planted):
    outcome = cli(
        "solve", EASY, "-e", "honest", "-b", "faulty", "--format", "jsonl", plugins=planted
    )
    (record,) = records(outcome)
    assert (record["status"], record["encoding"], record["backend"]) == (
        "unique",
        "honest",
        "faulty",
    )
    assert "honest" in cli("list", plugins=planted).stdout


def test_a_plugin_that_cannot_load_says_so(planted):
    outcome = cli("solve", EASY, "-b", "broken", plugins=planted)
    assert outcome.returncode == 4
    assert "broken failed to load" in outcome.stderr


@pytest.mark.parametrize("encoding", ["alldiff", "boolean", "channel"])
def test_cp_sat_does_not_lose_the_second_solution(encoding):
    puzzle = "8.72.1..526.39.48....8.7.2.4..653...97....56365397.1427..1.6..91...8927...9.2.316"
    assert satdoku.count(puzzle, encoding=encoding, cross_check="none").count == 2
    batch = satdoku.generate(60, fill=0.55, seed=1)
    found = satdoku.check_many(batch, encoding=encoding, cross_check="none", jobs=1)
    assert [each.status for each in found] == [each.status for each in satdoku.check_many(batch)]


GLUCOSE = """
import sys
from pysat.formula import CNF
from pysat.solvers import Glucose4

solver = Glucose4(bootstrap_with=CNF(from_file=sys.argv[1]))
print("c This is glucose")
with open(sys.argv[2], "w") as result:
    if solver.solve():
        print("s SATISFIABLE\\nSAT")
        print(*solver.get_model(), 0, file=result)
        sys.exit(10)
    print("s UNSATISFIABLE")
    print("UNSAT", file=result)
sys.exit(20)
"""


def test_glucose_prints_its_status_and_writes_its_model(tmp_path):
    (script := tmp_path / "glucose.py").write_text(GLUCOSE)
    result = satdoku.check(EASY, backend=f"exec:{sys.executable} '{script}'")
    assert (result.status, result.solution) == ("unique", satdoku.solve(EASY).solution)
