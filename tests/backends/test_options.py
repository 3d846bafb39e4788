from contextlib import suppress
from random import Random

import pytest

import satdoku
from backends.test_contract import pigeons
from satdoku.contracts.registry import all_backends
from satdoku.plugins import Cnf, Unknown, Unsat, find_backend
from satdoku.variants import Regex, Renban
from satdoku_backends.options import AllowedWords
from support import HARD, cli, records

TWO_SOLUTIONS = "8.72.1..526.39.48....8.7.2.4..653...97....56365397.1427..1.6..91...8927...9.2.316"


def effort(name):
    with find_backend(name).load().open(pigeons(6)) as solver:
        assert isinstance(solver.solve(), Unsat)
        return solver.statistics()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("cadical153", "cadical153:phase=0"),
        ("cadical195", "cadical195:phase=false"),
        ("cadical300", "cadical300:reverse=1"),
        ("ergo", "ergo:restart-policy=geom:restart-first=3"),
        # PySAT would pass on only the seed.
        ("glucose42:seed=1:rnd-freq=0.5", "glucose42:seed=2:rnd-freq=0.5"),
        ("glucose42:rnd-pol=0", "glucose42:rnd-pol=1"),
        ("cpsat", "cpsat:presolve=1"),
        ("cpsat", "cpsat:initial_polarity=polarity_true"),
        ("cpsat:seed=1:random_branches_ratio=1", "cpsat:seed=2:random_branches_ratio=1"),
        ("z3:seed=1", "z3:seed=2"),
        ("z3", "z3:logic=QF_LIA"),
    ],
)
def test_an_option_changes_the_search_and_a_seed_repeats_it(one, other):
    assert effort(one) != effort(other) == effort(other)


@pytest.mark.parametrize("name", ["scip:presolve=0:seed={}", "highs:presolve=0:seed={}"])
def test_the_seed_of_a_mip_solver_changes_its_first_solution(name):
    grids = {satdoku.solve("0" * 36, any=True, backend=name.format(n)).solution for n in range(4)}
    assert len(grids) > 1


@pytest.mark.parametrize("backend", all_backends(), ids=lambda backend: backend.name)
def test_every_listed_option_is_accepted_by_the_solver(backend):
    known = getattr(backend, "options", {})
    for key in known:
        values = known[key] if isinstance(known, dict) else None
        ends = values.words.split() if isinstance(values, AllowedWords) else values or [1]
        for value in ends:
            with find_backend(f"{backend.name}:{key}={value}").load().open(pigeons(2)) as solver:
                assert isinstance(solver.solve(), Unsat), (key, value)
    if backend.name != "exec":
        with pytest.raises(satdoku.UsageError, match="nonsense"):
            satdoku.solve(HARD, backend=f"{backend.name}:nonsense=1")


def test_no_parameter_of_cp_sat_changes_the_solutions():
    with pytest.raises(satdoku.UsageError) as refusal:
        find_backend("cpsat:nonsense=1").load()
    keys = str(refusal.value).partition("choose from ")[2].split(", ")
    puzzle = satdoku.Puzzle.blank(4).with_givens({"r1c1": 1, "r2c3": 1, "r4c4": 4})
    puzzle = puzzle.with_rules(Renban("r2c2 r3c2"), Regex("r1c2 r1c3 r2c4", "[23].*"))
    expected, counts = satdoku.count(puzzle).count, {}
    for setting in (f"{key}={value}" for key in keys for value in (0, 1)):
        with suppress(satdoku.UsageError):
            result = satdoku.count(puzzle, backend=f"cpsat:{setting}", cross_check="none")
            counts[setting] = result.count if result.exact else None
    assert expected > 1 and len(counts) > 50
    assert set(counts.values()) <= {expected, None}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cadical195:phase=2", "phase= takes 0 or 1; got '2'"),
        ("cadical195:phase", "takes 0 or 1"),
        ("cadical195:seed=1.5", "a whole number from 0"),
        ("cadical195:seed=1:seed=2", "sets seed twice"),
        ("cadical195:", "unknown option ''"),
        ("glucose42:rnd-freq=nan", "a number from 0 to 1"),
        ("ergo:restart-policy=never", "one of geom, luby"),
        ("cpsat:workers=1:num_workers=2", "sets workers twice"),
        ("cpsat:search_branchin=1", "choose from workers, seed.*search_branching"),
        ("cpsat:enumerate_all_solutions=1", "unknown option"),
        ("cpsat:disable_constraint_expansion=1", "unknown option"),
        ("cpsat:instantiate_all_variables=0", "unknown option"),
        ("cpsat:use_optional_variables=1", "unknown option"),
        ("cpsat:use_exact_lp_reason=0", "unknown option"),
        ("cbc:seed=1", "cbc takes no parameter"),
    ],
)
def test_a_wrong_option_is_refused(name, message):
    with pytest.raises(satdoku.UsageError, match=message):
        satdoku.solve(HARD, backend=name)


@pytest.mark.parametrize("encoding", ["alldiff", "boolean", "channel"])
def test_cp_sat_s_presolve_cannot_give_a_false_unique(encoding):
    options = {"encoding": encoding, "backend": "cpsat:presolve=1:probing=2", "cross_check": "none"}
    assert satdoku.count(TWO_SOLUTIONS, **options).count == 2


def test_nor_can_it_in_a_comparison_without_other_pairs():
    options = {"encodings": ["channel"], "backends": ["cpsat:presolve=1:probing=2"]}
    two, one = satdoku.compare([TWO_SOLUTIONS, HARD], cross_check="none", **options).rows
    assert two.status in ("multiple", "error") and one.status == "unique"


@pytest.mark.parametrize("name", ["scip:presolve=0:cuts=0:nodes=1", "highs:presolve=0:nodes=1"])
def test_a_mip_solver_that_is_cut_short_says_unknown(name):
    random = Random(1)
    clauses = [[random.choice([-v, v]) for v in random.sample(range(1, 61), 3)] for _ in range(330)]
    with find_backend(name).load().open(Cnf(60, clauses)) as solver:
        assert isinstance(solver.solve(), Unknown)


def test_options_stay_in_the_record():
    outcome = cli("solve", HARD, "-b", "cpsat:workers=1:seed=3", "--format", "jsonl")
    assert records(outcome)[0]["backend"] == "cpsat:workers=1:seed=3"
