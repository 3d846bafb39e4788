"""Each way of writing a grid is read, and no damage to it passes in silence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.damage import DAMAGE, silent_changes
from formats.spellings import (
    BY_NUMBER,
    REPEATABLE,
    SAMPLES,
    SPELLINGS,
    outcomes,
    read,
    sample,
)
from satdoku.formats.decoding import text_of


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


def _good_files():
    for name, write in SPELLINGS.items():
        yield "\n".join(write(sample(9, seed)) for seed in range(1 + (name in REPEATABLE)))
    for path in sorted(SAMPLES.glob("[a-z]*")):
        # Nothing can show that a list of candidates, or a number above 9, has lost a digit.
        if not path.name.startswith(("expected", "candidates.", "size25-order", "size16-numbers")):
            yield "\n".join(text_of(path.read_bytes()).splitlines()) + "\n"


GOOD_FILES = list(_good_files())


@pytest.mark.parametrize("damage", DAMAGE)
@settings(max_examples=200)
@given(number=st.integers(0, len(GOOD_FILES) - 1), place=st.integers(0, 10**6))
def test_damage_never_gives_another_puzzle_without_a_word(damage, number, place):
    text = GOOD_FILES[number]
    entries = read(DAMAGE[damage](text, place))
    assert entries
    assert not silent_changes(read(text), entries)


@settings(max_examples=200)
@given(st.binary() | st.text("0123456789.,;|-[]{}\"'#x \t\n"))
def test_anything_gives_an_entry(data):
    assert read(data)
