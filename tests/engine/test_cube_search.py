"""Several cores on one puzzle."""

from functools import partial
from unittest.mock import Mock

import psutil
import pytest
from hypothesis import given

import satdoku
from samples import by_brute_force, puzzles
from satdoku.contracts.registry import Plugin
from satdoku.engine import attempts, cubes, pipeline
from satdoku.engine.cubes import split
from satdoku.engine.defaults import choose_pair, for_racing, named_pair
from satdoku.engine.tasks import Attempt, Origin, Task
from satdoku.plugins import Ending
from satdoku.reference.search import search
from satdoku.variants import Cage
from support import AMBIGUOUS, HARD, IMPOSSIBLE, ROOT, classic

KILLER = satdoku.Puzzle.blank(4).with_rules(Cage("r1c1 r1c2", 3))


@given(puzzles(fill=0.33))
def test_the_cubes_share_out_the_solutions(puzzle):
    shares = [solution for cube in split(puzzle, 3) for solution in by_brute_force(cube)]
    assert sorted(shares) == sorted(by_brute_force(puzzle))


@pytest.fixture
def together(monkeypatch):
    """Works on a puzzle with an encoder that never finishes the whole, and fails as told on cubes."""
    monkeypatch.syspath_prepend(ROOT / "tests" / "plugins")
    monkeypatch.setattr(attempts, "ALONE_SECONDS", 0)
    monkeypatch.setattr(cubes, "SPLIT_SECONDS", 0)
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


@pytest.fixture
def race(monkeypatch):
    """Races two planted backends."""
    monkeypatch.syspath_prepend(ROOT / "tests" / "plugins")

    def attempt(puzzle, *names, seconds=100):
        usual = named_pair("extended", "glucose4")
        first, rival = (usual._replace(backend=Plugin(name, "planted:Racer")) for name in names)
        monkeypatch.setattr(cubes, "for_racing", lambda *_: rival)
        task = Task(classic(puzzle), first)
        with attempts.start(pipeline.search, [task], 2, seconds) as job:
            return cubes.take_over(pipeline.search, task, 2, 2, job, Attempt(Origin.of(first)))

    return attempt


def test_the_winner_is_named_and_the_loser_is_killed(race, tmp_path):
    (marker := tmp_path / "pid").touch()
    attempt = race(HARD, f"hangs:{marker}", f"waits:{marker}")
    assert (attempt.solutions, attempt.ending, attempt.origin.backend) == (
        search(classic(HARD)).solutions,
        Ending.EXHAUSTED,
        f"waits:{marker}",
    )
    assert not psutil.pid_exists(int(marker.read_text()))


@pytest.mark.parametrize(
    "names", [("dawdles", "crashes"), ("dawdles", "hangs"), ("crashes", "dawdles")]
)
def test_one_side_is_enough(race, names):
    attempt = race(AMBIGUOUS, *names)
    assert (len(attempt.solutions), attempt.ending) == (2, Ending.ENOUGH)
    assert attempt.origin.backend == "dawdles"


@pytest.mark.parametrize(
    ("names", "ending"),
    [(("hangs", "raises"), Ending.LIMIT), (("crashes", "crashes"), Ending.FAILED)],
)
def test_a_race_that_no_side_finishes_leaves_no_verdict(race, names, ending):
    assert race(IMPOSSIBLE, *names, seconds=1 if "hangs" in names else 100).ending is ending


@pytest.mark.parametrize(("count", "jobs", "shares"), [(1, 2, True), (1, 1, False), (2, 2, False)])
def test_only_a_lone_puzzle_with_cores_to_spare_is_taken_over(monkeypatch, count, jobs, shares):
    monkeypatch.setattr(attempts, "attempt_each", spy := Mock(wraps=attempts.attempt_each))
    results = satdoku.check_many([KILLER] * count, jobs=jobs)
    assert [each.status for each in results] == ["multiple"] * count
    assert any(call.args[-1] for call in spy.call_args_list) == shares


def test_the_rival_finds_what_the_default_does():
    default = choose_pair(KILLER, None, None)
    rival = for_racing(KILLER, default)
    assert rival != default
    assert set(pipeline.solutions(KILLER, rival)) == set(pipeline.solutions(KILLER, default))
