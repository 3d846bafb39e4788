import shutil
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings

import satdoku
from samples import SMALL_BOXES, by_brute_force, puzzles, random_puzzle
from satdoku.engine import memory
from satdoku.engine import reuse as queries
from satdoku.engine.pairing import choose_pair, fits
from satdoku.engine.reuse import Session
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Cnf, Kind
from satdoku.plugins.registry import all_backends, all_encoders, find_backend, find_encoder
from satdoku.reference.search import search
from satdoku_encoders.at_most_one import SCHEMES
from support import EASY, classic

BLANK = Puzzle.blank(4)
WITH_SCHEMES = [
    f"{family}:{scheme}"
    for family in ("minimal", "extended", "optimized", "triad")
    for scheme in (*SCHEMES, "native")
]
ENCODINGS = [encoder.name for encoder in all_encoders()]
PROGRAMS = [
    pytest.param(f"exec:{name}", marks=pytest.mark.skipif(not shutil.which(name), reason=name))
    for name in ("cadical", "minisat")
]
BACKENDS = [backend.name for backend in all_backends() if backend.name != "exec"]
SAMPLES = [random_puzzle(Random(n), SMALL_BOXES[n % 3], candidates=n % 4 == 0) for n in range(12)]


def session(encoding, backend=None, reuse=False):
    pair = choose_pair(BLANK, encoding, backend)
    return Session(pair.encoder.load(), pair.backend.load(), reuse)


def test_the_samples_have_no_one_and_many_solutions():
    assert {min(len(by_brute_force(puzzle)), 2) for puzzle in SAMPLES} == {0, 1, 2}


@pytest.mark.parametrize("backend", BACKENDS + PROGRAMS)
def test_every_encoding_on_every_backend_finds_the_whole_solution_set(backend):
    everything = sorted(by_brute_force(BLANK))
    assert len(everything) == 288
    fitting = [each for each in all_encoders() if fits(each, find_backend(backend).load())]
    assert fitting
    for encoder in fitting:
        solving = session(encoder.name, backend, reuse=True)
        assert sorted(solving.solutions(BLANK)) == everything, encoder.name
        for puzzle in SAMPLES:
            assert sorted(solving.solutions(puzzle)) == sorted(search(puzzle).solutions), (
                encoder.name
            )


@pytest.mark.parametrize("encoding", ENCODINGS + WITH_SCHEMES)
@settings(max_examples=12)
@given(puzzles())
def test_an_encoding_has_the_solutions_of_the_plain_rule(encoding, puzzle):
    assert sorted(session(encoding).solutions(puzzle)) == sorted(by_brute_force(puzzle))


@pytest.mark.parametrize("encoding", WITH_SCHEMES)
def test_auxiliary_variables_do_not_multiply_solutions(encoding):
    assert sorted(session(encoding).solutions(BLANK)) == sorted(by_brute_force(BLANK))


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("count", [0, 1, 2, 3, 5, 9, 17, 30])
def test_a_scheme_allows_none_or_one_and_never_two(scheme, count):
    variables = range(1, count + 1)
    clauses, top = SCHEMES[scheme](variables, 100)
    assert top >= 100
    assert all(abs(x) <= count or 100 < abs(x) <= top for clause in clauses for x in clause)
    with find_backend("minisat22").load().open(Cnf(top, clauses)) as solver:
        for true in (each for many in range(3) for each in combinations(variables, many)):
            answer = solver.solve([x if x in true else -x for x in variables])
            assert hasattr(answer, "model") == (len(true) < 2)


@pytest.mark.parametrize(
    ("name", "clauses"), [("minimal", 8829), ("efficient", 11745), ("extended", 11988)]
)
def test_the_published_sizes(name, clauses):
    size = find_encoder(name).load().encode(Puzzle.blank(9)).formula.size()
    assert (size.variables, size.clauses) == (729, clauses)


def test_optimized_leaves_out_what_the_givens_settle():
    puzzle = classic(EASY)
    encoding = find_encoder("optimized").load().encode(puzzle)
    groups = [group for rule in puzzle.rules for group in rule.groups(9)]
    unsettled = {
        (cell, digit)
        for cell, digit in product(range(81), range(1, 10))
        if not puzzle.givens[cell]
        and not any(puzzle.givens[x] == digit for group in groups if cell in group for x in group)
    }
    assert {
        each for each in product(range(81), range(1, 10)) if encoding.literals(*each)
    } == unsettled
    assert encoding.formula.variables == len(unsettled)


@pytest.mark.parametrize("name", ENCODINGS + WITH_SCHEMES)
def test_the_estimate_is_near_the_size(name):
    encoder = find_encoder(name).load()
    for puzzle in (classic(EASY), Puzzle.blank(6)):
        actual = encoder.encode(puzzle).formula.size()
        assert encoder.estimate(puzzle) == pytest.approx(actual, rel=0.35)


def test_a_formula_too_large_is_refused_with_one_that_fits(monkeypatch):
    monkeypatch.setattr(memory, "memory_allowance", lambda: 8 * 2**30)
    with pytest.raises(satdoku.UsageError, match=r"too large.*-e extended:product"):
        queries.encode(find_encoder("extended").load(), Puzzle.blank(100))


def test_a_reused_solver_forgets_each_puzzle_and_is_renewed(monkeypatch):
    monkeypatch.setattr(queries, "RENEW_AFTER_PUZZLES", 3)
    solving = session("extended", "glucose4", reuse=True)
    solvers = []
    for _ in range(7):
        _, solver, solutions = solving.load(BLANK)
        assert len(list(solutions)) == 288
        solvers.append(solver)
    assert len(set(solvers)) == 3


def test_long_searches_get_new_solvers_and_the_same_solutions(monkeypatch):
    monkeypatch.setattr(queries, "CONSTRAINTS_A_CONFLICT", 10**30)
    backend, opened = find_backend("minicard").load(), []
    open_solver = backend.open
    monkeypatch.setattr(backend, "open", lambda cnf: opened.append(cnf) or open_solver(cnf))
    solving = Session(find_encoder("native").load(), backend, reuse=True)
    random = Random(1)
    batch = [random_puzzle(random, SMALL_BOXES[1], fill=0.35) for _ in range(60)]
    for puzzle in batch:
        assert sorted(solving.solutions(puzzle)) == sorted(by_brute_force(puzzle))
    assert 1 < len(opened) < len(batch)


def test_one_name_picks_a_partner():
    for encoder in all_encoders():
        assert fits(encoder, choose_pair(BLANK, encoder.name, None).backend.load())
    for name in BACKENDS:
        assert fits(choose_pair(BLANK, None, name).encoder.load(), find_backend(name).load())
    assert choose_pair(BLANK, None, "cpsat").encoder.load().kind is Kind.CP
    assert choose_pair(Puzzle.blank(25), None, None).encoder.name == "optimized"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": "alldiff", "backend": "glucose4"}, "alldiff runs on cpsat.*takes.*extended"),
        ({"encoding": "native", "backend": "minisatep"}, "native runs on .*minicard"),
        ({"encoding": "nonsense"}, "choose from.*extended"),
        ({"encoding": "extended:nonsense"}, "choose from.*commander"),
        ({"backend": "minisatgh"}, "choose from.*minisat-gh"),
        ({"backend": "exec:no-such-program"}, "not found"),
        ({"backend": "exec"}, "needs a command"),
        ({"timeout": 0}, "more than 0"),
        ({"timeout": float("nan")}, "more than 0"),
        ({"cross_check": "some"}, "auto, all or none"),
        ({"jobs": 0}, "at least 1"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(satdoku.UsageError, match=message):
        satdoku.solve(EASY, **options)
