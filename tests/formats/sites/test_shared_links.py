"""Links and files of the kinds that people share."""

import json

import pytest

import satdoku
from support import CORPUS

FOLDER = CORPUS / "links"


@pytest.mark.corpus
def test_none_gets_a_wrong_verdict():
    wrong = []
    for name, expected in json.loads((FOLDER / "expected.json").read_text("utf-8")).items():
        results = satdoku.check_many(satdoku.read(FOLDER / name, on_error="keep"), jobs=1)
        judged = [each.record() for each in results if each.status not in ("error", "unknown")]
        told = [(record["status"], record["solution"]) for record in judged]
        right = list(zip(expected.get("statuses", ()), expected.get("solutions", ()), strict=True))
        if told and told != right:
            wrong.append(name)
    assert not wrong
