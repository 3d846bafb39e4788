"""Files as other programs write them."""

import json

import pytest

import satdoku
from support import CORPUS

FOLDER = CORPUS / "others"


@pytest.mark.corpus
def test_each_file_gives_what_is_expected():
    wrong = []
    for name, expected in json.loads((FOLDER / "expected.json").read_text("utf-8")).items():
        results = list(satdoku.check_many(satdoku.read(FOLDER / name, on_error="keep"), jobs=1))
        if "refuse" in expected:
            right = all(expected["refuse"].lower() in str(each.error).lower() for each in results)
        else:
            told = [(each.status, _solution(each), each.warnings) for each in results]
            pairs = zip(expected["statuses"], expected["solutions"], strict=True)
            right = told == [(status, solution, ()) for status, solution in pairs]
        if not right or not results:
            wrong.append((name, [(each.status, each.error, each.warnings) for each in results]))
    assert not wrong, "\n".join(map(str, wrong))


def _solution(result):
    return list(result.solution.cells) if result.status == "unique" else None
