"""The text of an array of results is that of each result in turn."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from samples import mutated_9x9s
from satdoku.api.solve import answer
from satdoku.display.arrays import text_of
from satdoku.display.records import csv_lines, json_lines
from satdoku.display.verdicts import solution_line, verdict_line
from satdoku.engine import defaults
from satdoku.engine.question import Question
from satdoku.engine.verdicts import Verdicts
from satdoku.model.arrays import PuzzleArray
from satdoku.plugins import Batch

GIVENS = Batch.of(*mutated_9x9s(Random(4), 40)).givens
IDS = np.array([f"n{7**at % 1000}" for at in range(40)], "S").view(np.uint8).reshape(40, -1)
NAMES = [None, "plain.txt", '=odd, "é"\x1b\udcff', "1" * 81, "zqIDqz"]
WRITERS = [
    json_lines,
    csv_lines,
    lambda results: "".join(map(verdict_line, results)),
    lambda results: "".join(map(solution_line, results)),
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("ids", [None, IDS])
@pytest.mark.parametrize("limit", [1, 2, 6])
def test_every_format(monkeypatch, name, ids, limit, compiled_search):
    monkeypatch.setattr(defaults, "LONG_BATCH", 1)
    puzzles, question = PuzzleArray(GIVENS, name, 985, ids), Question(limit, cross_check="none")
    for results in answer([puzzles], replace(question, counting=limit > 2), jobs=1):
        assert isinstance(results, Verdicts)
        assert list(results) == [results[at] for at in range(len(results))]
        for write in WRITERS:
            assert text_of(results, write) == write(list(results))
