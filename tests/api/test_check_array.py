from random import Random

import numpy as np
import pytest

import satdoku
from samples import mutated_9x9s
from satdoku.engine import defaults
from satdoku.plugins import Batch

PUZZLES = mutated_9x9s(Random(3), 60)
ARRAY = Batch.of(*PUZZLES).givens


@pytest.mark.parametrize("long_batch", [1, 1000])
@pytest.mark.parametrize(
    "array",
    [ARRAY, ARRAY.astype(">i8").reshape(-1, 9, 9), np.asfortranarray(ARRAY), ARRAY.tolist()],
)
def test_it_gives_what_check_many_gives(monkeypatch, array, long_batch, compiled_search):
    monkeypatch.setattr(defaults, "LONG_BATCH", long_batch)
    expected = list(satdoku.check_many(PUZZLES, cross_check="none"))
    checked = satdoku.check_array(array, cross_check="none")
    assert checked.status.tolist() == [each.status for each in expected]
    assert checked.solutions.shape == np.shape(array)
    assert list(map(bytes, checked.solutions)) == [
        each.solution.cells if each.solution else bytes(81) for each in expected
    ]
    assert list(satdoku.check_many(array, cross_check="none")) == expected


def test_a_row_that_is_no_puzzle_is_one_error():
    array = ARRAY[:5].astype(int)
    array[0, 0], array[3, 10] = 256 + array[0, 0], -1
    checked = satdoku.check_array(array)
    assert checked.errors.keys() == {0, 3}
    assert checked.errors[3] == "item 4: -1 at r2c2 is outside 0-9"
    expected = satdoku.check_array(ARRAY[:5]).status.tolist()
    assert checked.status.tolist() == ["error", *expected[1:3], "error", expected[4]]
    assert not checked.solutions[[0, 3]].any()


def test_a_masked_cell_is_a_blank():
    masked = np.ma.array(np.where(ARRAY, ARRAY, 7), mask=ARRAY == 0)
    assert (satdoku.check_array(masked).status == satdoku.check_array(ARRAY).status).all()


def test_no_puzzles_give_empty_arrays():
    checked = satdoku.check_array(ARRAY[:0])
    assert (checked.status.shape, checked.solutions.shape) == ((0,), (0, 81))


@pytest.mark.parametrize(
    "array", [ARRAY[0], ARRAY[0].reshape(9, 9), ARRAY[:, :16], ARRAY / 2, ARRAY > 0, [[1], []], "1"]
)
def test_other_arrays_are_refused(array):
    with pytest.raises(satdoku.InputError, match=r"integers of shape \(N, 81\)"):
        satdoku.check_array(array)
