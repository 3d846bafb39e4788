"""The puzzles of three seeds. If they change, store the new ones and say so in CHANGELOG.md."""

import json

import pytest

import satdoku
from support import STORED

CASES = [json.loads(line) for line in (STORED / "seeds-1.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: json.dumps(case["options"]))
def test_a_seed_gives_the_same_puzzles(case):
    made = satdoku.generate(**case["options"])
    assert satdoku.convert(made, "line").splitlines() == case["puzzles"]
