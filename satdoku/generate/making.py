"""A run of the generator: batches on several cores, each puzzle checked, and no repeats."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from satdoku.arguments import integer_argument, require_jobs, seconds_allowed
from satdoku.engine import Question, is_in_doubt, run, screened
from satdoku.engine.defaults import (
    LONG_BATCH,
    bulk_search_obstacle,
    is_small,
)
from satdoku.errors import BackendError, InputError, LimitError, TimedOut
from satdoku.generate.digging import make_puzzles, suits_bulk
from satdoku.generate.recipe import KINDS, Recipe
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.workers.jobs import stream
from satdoku.workers.pool import pool_map

_VERDICTS = dict(zip(KINDS, (Status.UNIQUE, Status.MULTIPLE, Status.NONE), strict=True))
# Small puzzles are made and checked this many at a time.
_BATCH = 32
# So many minimal 9x9s repay loading the bulk search.
_LONG_RUN = 100
# They are checked in batches too short for the bulk search, so other solvers confirm its work.
_BULK = LONG_BATCH - 1
_DRAWS_EACH = 10


def generated(
    recipe: Recipe,
    count: int,
    seed: int,
    timeout: float | None,
    jobs: int | None = 1,
    different: bool = True,
    finish: Callable[[Puzzle], Puzzle] | None = None,
) -> Iterator[Puzzle]:
    """`finish` is applied to each puzzle, on the core that made it."""
    count = integer_argument("the count", count, least=1)
    seconds = seconds_allowed(timeout)
    require_jobs(jobs)
    if not recipe.has_blank_frame:
        _examine_frame(recipe, seconds)
    recipe = recipe._replace(frame=_untitled(recipe.frame))
    is_quick = recipe.has_blank_frame and recipe.grade is None and not recipe.clues
    is_batched = is_quick and is_small(recipe.frame) and timeout is None
    is_long = is_batched and count >= _LONG_RUN and suits_bulk(recipe)
    in_bulk = is_long and bulk_search_obstacle() is None
    step = _BULK if in_bulk else _BATCH if is_batched else 1
    make = partial(_checked_batch, recipe, seed, in_bulk, seconds)
    make = make if finish is None else partial(_finished, make, finish)
    # In bulk the first is made alone, so that a number of givens out of reach fails soon.
    starts = chain([0], range(1 if in_bulk else step, count, step))
    seen, drawn, repeats = set[int](), count, 0
    while len(seen) < count:
        batches = (range(*ends) for ends in pairwise(chain(starts, [drawn])))
        with closing(pool_map(make, batches, jobs)) as made:
            for puzzle in chain.from_iterable(puzzles() for _, puzzles in made):
                key = hash((puzzle.givens, repr(puzzle.rules))) if different else len(seen)
                if key not in seen:
                    seen.add(key)
                    repeats = 0
                    yield puzzle
                # With n in all, the last one to be found takes about n draws.
                elif (repeats := repeats + 1) > _DRAWS_EACH * (len(seen) + 2):
                    raise LimitError(f"only {len(seen):,} different such puzzles were found")
        begun, drawn = drawn, drawn + count - len(seen)
        starts = chain(range(begun, drawn, step))


def _finished(
    make: Callable[[range], list[Puzzle]], finish: Callable[[Puzzle], Puzzle], numbers: range
) -> list[Puzzle]:
    return list(map(finish, make(numbers)))


def _untitled(frame: Puzzle) -> Puzzle:
    """The frame's title, author and solution are not the new puzzle's."""
    reading = frame.reading._replace(author=None, notes=(), row=None)
    return replace(frame, source=None, id=None, claim=None, reading=reading)


def _examine_frame(recipe: Recipe, seconds: float) -> None:
    ((verdict,),) = run([recipe.frame], Question(seconds=seconds, cross_check="none"))
    place = recipe.frame.source or "the rules"
    if verdict.status is Status.ERROR:
        raise BackendError(str(verdict.error))
    if verdict.trouble:
        raise TimedOut
    if verdict.status is Status.NONE:
        raise InputError(f"{place}: there is no solution to start from; diagnose says why")
    if verdict.status is Status.UNIQUE:
        advice = "remove its givens or some clues to get new puzzles"
        needs_clues = recipe.clues and not recipe.is_killer
        if recipe.kind == "ambiguous" or recipe.grade is not None or needs_clues:
            raise InputError(f"{place}: it has one solution already; {advice}")
        warnings.warn(f"{place}: it has one solution already; {advice}", stacklevel=4)


def _checked_batch(
    recipe: Recipe, seed: int, in_bulk: bool, seconds: float, numbers: range
) -> list[Puzzle]:
    puzzles = list(stream(make_puzzles, recipe, seed, numbers, in_bulk, seconds=seconds))
    if recipe.fill is None:
        confirm(puzzles, _VERDICTS[recipe.kind], seconds)
    if recipe.kind != "impossible" or len(box_shapes(recipe.frame.size)) < 2:
        return puzzles
    # A line does not state the usual boxes, so no other shape may have a solution either.
    as_lines = (replace(each, reading=each.reading._replace(box_assumed=True)) for each in puzzles)
    doubts = map(is_in_doubt, screened(as_lines, seconds))
    return [each for each, doubted in zip(puzzles, doubts, strict=True) if not doubted]


def confirm(puzzles: list[Puzzle], verdict: Status, seconds: float) -> None:
    for results in run(puzzles, Question(seconds=seconds, cross_check="none")):
        for result in results:
            if result.status in (Status.UNKNOWN, Status.SOLVED):
                raise TimedOut
            if result.status is not verdict:
                raise BackendError(f"the checks disagree: a new puzzle is {result.status}")
