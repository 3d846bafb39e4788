"""Links and files of the kinds that people share."""

import json

import pytest

import satdoku
from support import CORPUS

FOLDER = CORPUS / "links"


def is_as_expected(path, expected):
    results = list(satdoku.check_many(satdoku.read(path, on_error="keep"), jobs=1))
    if "refuse" in expected:
        return all(expected["refuse"].lower() in (each.error or "").lower() for each in results)
    if "no_verdict" in expected:
        return all(each.status in ("error", "unknown") for each in results)
    told = [(each.status, each.record()["solution"]) for each in results]
    return told == list(zip(expected["statuses"], expected["solutions"], strict=True))


@pytest.mark.corpus
def test_each_gives_what_is_expected():
    files = json.loads((FOLDER / "expected.json").read_text("utf-8"))
    assert [name for name in files if not is_as_expected(FOLDER / name, files[name])] == []
