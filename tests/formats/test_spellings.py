"""Each way of writing a grid is read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.spellings import (
    BY_NUMBER,
    REPEATABLE,
    SPELLINGS,
    outcomes,
    read,
    sample,
)


@pytest.mark.parametrize("name", SPELLINGS)
def test_spelling(name):
    grids = [sample(9, 0), sample(9, 2, share=0.9)]
    if not name.endswith(" spaces"):
        grids += [[0] * 9 + sample(9, 3)[9:], sample(9, 4)[:72] + [0] * 9]
    for cells in grids:
        assert outcomes(SPELLINGS[name](cells)) == [cells]


@pytest.mark.parametrize("name", REPEATABLE)
def test_several_in_a_file(name):
    grids = [sample(9, seed) for seed in range(4)]
    assert outcomes("\n".join(map(REPEATABLE[name], grids))) == grids


@pytest.mark.parametrize("name", BY_NUMBER)
def test_other_sizes(name):
    for size in (4, 6, 8, 10, 12, 16, 25):
        grids = [sample(size, 6, share=0.9), sample(size, 7, share=0.3)]
        assert outcomes("\n".join(map(BY_NUMBER[name], grids))) == grids


@settings(max_examples=200)
@given(st.binary() | st.text("0123456789.,;|-[]{}\"'#x \t\n"))
def test_anything_gives_an_entry(data):
    assert read(data)
