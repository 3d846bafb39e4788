from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import satdoku
from samples import by_brute_force, puzzles, random_puzzle
from satdoku.model.geometry import Box
from satdoku_backends.presolve import bitsets, rounds
from support import CLASHING, EASY, HARD, classic

BOXES = [Box(2, 2), Box(2, 3), Box(3, 2), Box(3, 3), Box(3, 3), Box(2, 5), Box(4, 3)]


def presolve(box, givens, candidates, **more):
    return rounds.presolve(box, np.array([list(each) for each in givens], "u1"), candidates, **more)


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([1, 2, 63, 65, 127, 130, 300]), st.booleans())
def test_verdicts_are_the_same_with_and_without_it(seed, count, one_shape):
    random = Random(seed)
    boxes = [Box(3, 3)] if one_shape else BOXES
    batch = [
        random_puzzle(random, random.choice(boxes), candidates=random.random() < 0.1)
        for _ in range(count)
    ]
    quick = list(satdoku.check_many(batch, jobs=1, cross_check="none"))
    plain = list(satdoku.check_many(batch, jobs=1, cross_check="none", presolve=False))
    assert [each.status for each in quick] == [each.status for each in plain]
    assert all(
        a.solution == b.solution for a, b in zip(quick, plain, strict=True) if a.status == "unique"
    )
    assert all(each.backend != "presolve" for each in plain)
    if count > 60:
        assert {each.status for each in quick} == {"unique", "multiple", "none"}


@given(puzzles())
def test_no_solution_is_lost(puzzle):
    solutions = by_brute_force(puzzle)
    left = presolve(puzzle.box, [puzzle.givens], [puzzle.candidates])
    if left.impossible[0]:
        assert not solutions
    elif left.candidates.keys():
        masks = left.masks(0)
        assert all(
            masks[cell] >> digit - 1 & 1 for each in solutions for cell, digit in enumerate(each)
        )
    else:
        assert solutions == {left.grids.tobytes()}


def test_a_puzzles_outcome_does_not_depend_on_its_batch():
    batch = [random_puzzle(Random(n), Box(3, 3), fill=0.36).givens for n in range(70)]
    together = presolve(Box(3, 3), batch, [None] * 70)
    for position, givens in enumerate(batch):
        alone = presolve(Box(3, 3), [givens], [None])
        assert alone.grids[0].tobytes() == together.grids[position].tobytes()
        assert bool(alone.candidates) == (position in together.candidates)


def test_sweeping_in_parts_changes_nothing(monkeypatch):
    random = Random(5)
    givens = [random_puzzle(random, Box(3, 3)).givens for _ in range(200)]
    buffer_size = np.getbufsize()
    whole = presolve(Box(3, 3), givens, [None] * len(givens))
    monkeypatch.setattr(bitsets, "WORDS_A_PART", 3)
    in_parts = presolve(Box(3, 3), givens, [None] * len(givens))
    assert whole.candidates.keys() == in_parts.candidates.keys() != set()
    assert (whole.grids == in_parts.grids).all()
    assert (whole.impossible == in_parts.impossible).all()
    assert all(whole.masks(at) == in_parts.masks(at) for at in whole.candidates)
    assert np.getbufsize() == buffer_size


def test_probing_settles_more(monkeypatch):
    batch = [puzzle.givens for puzzle in satdoku.generate(40, seed=1)]
    probed = presolve(Box(3, 3), batch, [None] * 40).candidates.keys()
    monkeypatch.setattr(rounds, "PROBE_ROUNDS", 0)
    assert set(probed) < set(presolve(Box(3, 3), batch, [None] * 40).candidates)


def test_it_only_deduces_and_naming_a_solver_skips_it():
    assert satdoku.check(EASY).backend == satdoku.check(CLASHING).backend == "presolve"
    assert satdoku.check(HARD).backend != "presolve"
    assert satdoku.check(EASY, encoding="extended").backend != "presolve"
    assert satdoku.check(EASY, backend="glucose4").backend == "glucose4"


def test_it_keeps_to_a_deadline():
    with pytest.raises(TimeoutError):
        presolve(Box(3, 3), [classic(EASY).givens], [None], deadline=0)
    assert satdoku.check(satdoku.Puzzle.blank(100), timeout=1e-6).status == "unknown"
