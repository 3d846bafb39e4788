"""The contract that every bulk solver keeps, and what the pipeline does about one that does not."""

from dataclasses import replace
from math import inf
from random import Random

import numpy as np
import pytest

import satdoku
from samples import random_puzzle
from satdoku.contracts.registry import all_bulk_solvers
from satdoku.engine import defaults
from satdoku.plugins import Batch, Box, Ending, Found
from satdoku.reference.search import search
from support import AMBIGUOUS, CLASHING, EASY, HARD, classic, cli, lines, records

SOLVERS = pytest.mark.parametrize("solver", all_bulk_solvers(), ids=lambda solver: solver.name)
PUZZLES = [random_puzzle(Random(n), Box(3, 3), fill=0.45) for n in range(80)]


@SOLVERS
@pytest.mark.parametrize("limit", [1, 2, None])
def test_it_loses_no_solution_and_invents_none(solver, limit):
    found = solver.search(Batch.of(*PUZZLES), limit, inf)
    assert Ending.EXHAUSTED in found.endings
    for at, ending in enumerate(map(Ending, found.endings)):
        grids = list(map(bytes, found.grids[found.owners == at]))
        truth = sorted(search(PUZZLES[at]).solutions)
        if ending is Ending.OPEN:
            assert sorted(search(found.narrowed.get(at, PUZZLES[at])).solutions) == truth
        elif ending is Ending.ENOUGH:
            assert len(set(grids) & set(truth)) == len(grids) == limit
        else:
            assert (ending, sorted(grids)) == (Ending.EXHAUSTED, truth)


@SOLVERS
def test_a_search_past_its_deadline_claims_nothing(solver):
    found = solver.search(Batch.of(classic(HARD)), 2, deadline=0)
    assert found.endings[0] in (Ending.OPEN, Ending.LIMIT)


class Planted:
    name = "planted"

    def __init__(self, answer):
        self.answer = answer

    def accepts(self, batch):
        return True

    def search(self, batch, limit, deadline):
        return self.answer(batch, tuple(search(batch.puzzle(0)).solutions))


def said(ending, grids):
    return lambda batch, truth: Found.of(batch.geometry, (ending, grids(truth), None))


@pytest.mark.parametrize(
    ("puzzle", "answer", "message"),
    [
        (EASY, said(Ending.EXHAUSTED, lambda truth: ()), "checks disagree"),
        (AMBIGUOUS, said(Ending.EXHAUSTED, lambda truth: truth[:1]), "checks disagree"),
        (EASY, said(Ending.ENOUGH, lambda truth: truth * 2), "ruled out"),
        (EASY, said(Ending.EXHAUSTED, lambda truth: (truth[0][::-1],)), "changes a given"),
        (EASY, lambda batch, truth: Found.of(batch.geometry), "do not fit"),
        (EASY, lambda batch, truth: 1 / 0, "ZeroDivisionError"),
        (
            EASY,
            lambda *both: replace(said(1, tuple)(*both), endings=np.array([9])),
            "solver failed",
        ),
    ],
)
def test_a_planted_fault_is_an_error(monkeypatch, puzzle, answer, message):
    monkeypatch.setattr(defaults, "bulk_solvers", lambda *_: [Planted(answer)])
    result = satdoku.check(puzzle)
    assert (result.status, result.solution) == ("error", None)
    assert message in result.error
    assert "backend planted" in result.error


def test_an_outside_one_gets_what_the_presolve_leaves(planted):
    environment = {**planted, "PLANTED_BULK": "1"}
    batch = lines(EASY, AMBIGUOUS, CLASHING, HARD)
    found = records(cli("check", "-", "--format", "jsonl", stdin=batch, env=environment))
    assert [(each["status"], each["backend"]) for each in found] == [
        ("unique", "presolve"),
        ("multiple", "backtracking"),
        ("none", "presolve"),
        ("unique", "backtracking"),
    ]
