from inspect import signature

import numpy as np
import pytest

import satdoku
from support import SMALL

BLANK = "0" * 16


@pytest.mark.parametrize(
    "call",
    [
        lambda: satdoku.count(BLANK, limit=2.5),
        lambda: satdoku.count(BLANK, limit="3"),
        lambda: satdoku.count(BLANK, limit=float("nan")),
        lambda: satdoku.solve(SMALL, jobs=1.5),
        lambda: satdoku.check_many([SMALL], jobs="2"),
        lambda: satdoku.generate(2.5),
        lambda: satdoku.generate(size=4.5),
        lambda: satdoku.generate(givens=30.5),
        lambda: satdoku.compare([SMALL], repeats=1.5),
    ],
)
def test_a_count_must_be_whole(call):
    with pytest.raises(satdoku.UsageError, match="whole number"):
        call()


@pytest.mark.parametrize("kind", [np.int64, np.uint8, float])
def test_any_kind_of_whole_number_will_do(kind):
    counted = satdoku.count(BLANK, limit=kind(255), jobs=kind(2), timeout=kind(100))
    assert (counted.count, type(counted.count), counted.exact) == (255, int, False)
    made = satdoku.generate(kind(2), size=kind(4), givens=kind(6), seed=np.int64(1))
    assert made == satdoku.generate(2, size=4, givens=6, seed=1)


@pytest.mark.parametrize("name", ["solve", "count", "check_many", "candidates", "diagnose"])
def test_shared_keywords_are_listed_and_others_refused(name):
    function = getattr(satdoku, name)
    defaults = {key: each.default for key, each in signature(function).parameters.items()}
    assert defaults.items() >= {"timeout": None, "cross_check": "auto", "as_read": False}.items()
    with pytest.raises(TypeError, match="time_limit"):
        function("1.....2..3.....4", time_limit=1)
