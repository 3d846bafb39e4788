import pickle
from dataclasses import FrozenInstanceError, fields

import pytest

import satdoku
from satdoku.model.trusted import trusted_constructor
from support import EASY


@pytest.mark.parametrize("of", [lambda result: result, lambda result: result.puzzle])
def test_it_makes_what_the_constructor_makes(of):
    sample = of(satdoku.check(EASY))
    kind, names = type(sample), [each.name for each in fields(sample)]
    values = [getattr(sample, name) for name in names]
    made, constructed = trusted_constructor(kind)(*values), kind(*values)
    assert type(made) is kind
    assert [getattr(made, name) for name in names] == [getattr(constructed, name) for name in names]
    assert hash(made) == hash(constructed)
    assert pickle.loads(pickle.dumps(made)) == constructed
    with pytest.raises(FrozenInstanceError):
        made.source = "elsewhere"
