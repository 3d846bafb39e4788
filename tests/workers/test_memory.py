"""A worker that lives for thousands of jobs does not keep what they left."""

import gc

import pytest

from satdoku import Puzzle
from satdoku.plugins import find_encoder
from satdoku.variants import Cage
from satdoku.workers.jobs import call


def test_garbage_does_not_pile_up_over_jobs():
    def litter():
        cycle = [[] for _ in range(20_000)]
        cycle.append(cycle)
        return len(gc.get_objects())

    held = [call(litter) for _ in range(20)]
    assert held[-1] < held[0] + 100_000


@pytest.mark.parametrize("name", ["native", "optimized", "linked"])
def test_a_formula_is_freed_without_the_collector(name):
    encoder = find_encoder(name).load()
    puzzle = Puzzle.blank(6).with_rules(Cage("r1c1 r2c3 r4c4", 9))
    encoder.encode(puzzle)
    gc.collect()
    gc.disable()
    try:
        clauses = len(encoder.encode(puzzle).formula.clauses)
        assert gc.collect() < clauses / 10
    finally:
        gc.enable()
