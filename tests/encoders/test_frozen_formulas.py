"""Stored certificates verify only while their encodings give the very same clauses."""

import hashlib
import json

import pytest

from satdoku.api.prove import stored_puzzle
from satdoku.contracts.registry import find_encoder
from satdoku.engine.defaults import PROOF_ENCODINGS
from support import ROOT

DIGESTS = [
    json.loads(line) for line in (ROOT / "tests/stored/formulas-1.jsonl").read_text().splitlines()
]


def digest(puzzle, encoding):
    formula = find_encoder(encoding).load().encode(puzzle).formula
    text = json.dumps([formula.variables, formula.clauses])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("encoding", PROOF_ENCODINGS)
def test_the_clauses_have_not_changed(encoding):
    for record in DIGESTS:
        assert digest(stored_puzzle(record), encoding) == record[encoding], record["puzzle"]
