"""Several cores on one puzzle."""

from functools import partial

import pytest
from hypothesis import given

from samples import by_brute_force, puzzles
from satdoku.contracts.registry import Plugin
from satdoku.engine import attempts, cubes, pipeline
from satdoku.engine.cubes import split
from satdoku.engine.defaults import named_pair
from satdoku.engine.tasks import Task
from satdoku.plugins import Ending
from satdoku.reference.search import search
from support import AMBIGUOUS, HARD, IMPOSSIBLE, ROOT, classic


@given(puzzles(fill=0.33))
def test_the_cubes_share_out_the_solutions(puzzle):
    shares = [solution for cube in split(puzzle, 3) for solution in by_brute_force(cube)]
    assert sorted(shares) == sorted(by_brute_force(puzzle))


@pytest.fixture
def together(monkeypatch):
    """Works on a puzzle with an encoder that never finishes the whole, and fails as told on cubes."""
    monkeypatch.syspath_prepend(ROOT / "tests" / "plugins")
    monkeypatch.setattr(attempts, "ALONE_SECONDS", 0)
    monkeypatch.setattr(cubes, "WHOLE_SECONDS", 0)

    def attempt(puzzle, how="honest", seconds=100):
        pair = named_pair("extended", "glucose4")._replace(encoder=Plugin(how, "planted:CubesOnly"))
        task = Task(classic(puzzle), pair)
        take_over = partial(cubes.take_over, pipeline.search, task, 2, 2)
        ((done,),) = attempts.attempt_each(pipeline.search, [task], 2, seconds, None, take_over)
        return done

    return attempt


@pytest.mark.parametrize(
    ("puzzle", "ending"),
    [(HARD, Ending.EXHAUSTED), (IMPOSSIBLE, Ending.EXHAUSTED), (AMBIGUOUS, Ending.ENOUGH)],
)
def test_the_cubes_give_the_verdict_of_the_whole(together, puzzle, ending):
    attempt = together(puzzle)
    assert (sorted(attempt.solutions), attempt.ending) == (
        sorted(search(classic(puzzle)).solutions),
        ending,
    )


@pytest.mark.parametrize(
    ("how", "message"), [("hangs", "time limit"), ("crashes", "died"), ("raises", "planted")]
)
def test_one_unfinished_cube_leaves_no_verdict(together, how, message):
    assert message in str(together(IMPOSSIBLE, how, seconds=4 if how == "hangs" else 100).error)
