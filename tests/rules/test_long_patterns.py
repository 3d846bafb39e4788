"""A pattern that is far longer than its line."""

import tracemalloc

import pytest

from satdoku import Puzzle
from satdoku.plugins import find_encoder
from satdoku.variants import Regex


def clauses(pattern):
    puzzle = Puzzle.blank(4).with_rules(Regex("r1c1 r1c2 r1c3 r1c4", pattern))
    return find_encoder("extended").load().encode(puzzle).formula.clauses


@pytest.mark.parametrize(("long", "short"), [("(.?){2000}", ".*"), ("([12]*|3){1000}", "[1-3]*")])
def test_it_costs_what_its_states_do_and_not_their_square(long, short):
    expected = clauses(short)
    tracemalloc.start()
    try:
        assert clauses(long) == expected
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
