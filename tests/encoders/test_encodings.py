import shutil
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings

import satdoku
from samples import SMALL_BOXES, by_brute_force, puzzles, random_puzzle
from satdoku.contracts.formula import Cnf
from satdoku.contracts.registry import all_backends, all_encoders, find_backend, find_encoder
from satdoku.engine import live, pipeline
from satdoku.engine.defaults import choose_pair, fits
from satdoku.engine.reuse import ReusedSolver, can_reuse
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import search
from satdoku.variants import Geometry
from satdoku_encoders.cnf.at_most_one import SCHEMES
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
# These take too long for each solution, and have tests/backends/test_other_kinds.py.
SLOW = ("scip", "highs", "cbc", "z3")
BACKENDS = [backend.name for backend in all_backends() if backend.name not in ("exec", *SLOW)]
SAMPLES = [random_puzzle(Random(n), SMALL_BOXES[n % 3], candidates=n % 4 == 0) for n in range(12)]


def solutions(puzzle, encoding):
    return sorted(pipeline.solutions(puzzle, choose_pair(BLANK, encoding, None)))


def test_the_samples_have_no_one_and_many_solutions():
    assert {min(len(by_brute_force(puzzle)), 2) for puzzle in SAMPLES} == {0, 1, 2}


@pytest.mark.parametrize("backend", BACKENDS + PROGRAMS)
def test_every_encoding_on_every_backend_finds_the_whole_solution_set(backend):
    everything = sorted(by_brute_force(BLANK))
    assert len(everything) == 288
    # These start afresh for each solution, and the others have the same clauses on a blank grid.
    is_slow = backend in ("kissat404", "cpsat") or backend.startswith("exec")
    fitting = [each for each in all_encoders() if fits(each, find_backend(backend).load())]
    assert fitting
    for encoder in fitting:
        pair, reused = choose_pair(BLANK, encoder.name, backend), None
        for puzzle in SAMPLES if is_slow and encoder.name != "alldiff" else (BLANK, *SAMPLES):
            found = pipeline.solutions(puzzle, pair)
            if can_reuse(pair, puzzle):
                reused = reused if reused and reused.serves(puzzle) else ReusedSolver(pair, puzzle)
                found = reused.solutions(puzzle)
            expected = everything if puzzle is BLANK else sorted(search(puzzle).solutions)
            assert sorted(found) == expected, encoder.name


@pytest.mark.parametrize("encoding", ENCODINGS + WITH_SCHEMES)
@settings(max_examples=12)
@given(puzzles())
def test_an_encoding_has_the_solutions_of_the_plain_rule(encoding, puzzle):
    assert solutions(puzzle, encoding) == sorted(by_brute_force(puzzle))


@pytest.mark.parametrize("encoding", WITH_SCHEMES)
def test_auxiliary_variables_do_not_multiply_solutions(encoding):
    assert solutions(BLANK, encoding) == sorted(by_brute_force(BLANK))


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
    groups = [group for rule in puzzle.rules for group in rule.groups(Geometry.square(9))]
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
    monkeypatch.setattr(live, "memory_allowance", lambda: 8 * 2**30)
    with pytest.raises(satdoku.UsageError, match=r"too large.*-e extended:product"):
        live.encode(find_encoder("extended").load(), Puzzle.blank(100))
