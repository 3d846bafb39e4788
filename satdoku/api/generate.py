"""generate."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from numbers import Real
from secrets import randbelow

from satdoku.arguments import integer_argument, require_jobs, seconds_allowed
from satdoku.engine import Question, is_in_doubt, require_read, run, screened
from satdoku.engine.defaults import (
    LONG_BATCH,
    bulk_search_obstacle,
    for_generating,
    is_small,
    named_pair,
)
from satdoku.errors import BackendError, InputError, LimitError, TimedOut, UsageError
from satdoku.explain.rating import GRADES
from satdoku.generate.digging import make_puzzles, suits_bulk
from satdoku.generate.recipe import KINDS, SYMMETRIES, VARIANTS, Recipe, images
from satdoku.model.geometry import BoxLike, box_shapes, parse_box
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
# McGuire, Tugemann and Civario showed it for 9x9; the smaller ones are known by enumeration.
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}


def random_seed() -> int:
    return randbelow(10**9)


def _require_choice(what: str, chosen: str, choices: Collection[str]) -> None:
    if chosen not in choices:
        raise UsageError(f"unknown {what} {chosen!r}; choose from {', '.join(choices)}")


def _frame(size: int | None, box: BoxLike | None, rules: object, as_read: bool) -> Puzzle:
    if rules is None:
        if size is None:
            size = 9 if box is None else parse_box(box).rows * parse_box(box).columns
        return Puzzle.blank(integer_argument("the size", size), box)
    from satdoku.api.read import puzzle_of
    from satdoku.formats import ReadOptions

    frame = require_read(puzzle_of(rules, ReadOptions(box=box, as_read=as_read))).vouched()
    if size not in (None, frame.size):
        raise UsageError(f"the rules are for a {frame.geometry} grid, so the size cannot be {size}")
    return frame


def recipe_for(
    size: int | None,
    box: BoxLike | None,
    symmetry: str,
    minimal: bool,
    givens: int | None,
    fill: float | None,
    kind: str,
    grade: str | None = None,
    rules: object = None,
    variant: str | None = None,
    as_read: bool = False,
) -> Recipe:
    frame = _frame(size, box, rules, as_read)
    givens = None if givens is None else integer_argument("givens", givens)
    _require_choice("symmetry", symmetry, SYMMETRIES)
    _require_choice("kind", kind, KINDS)
    images(frame.geometry, symmetry)
    if grade is not None:
        _require_choice("grade", grade, GRADES)
    if variant is not None:
        _require_choice("variant", variant, VARIANTS)
        if minimal or givens is not None:
            raise UsageError(
                f"a {variant} has cages instead of givens: it takes no givens or minimal"
            )
    if (grade or variant) and (fill is not None or kind != "proper"):
        raise UsageError("a puzzle with a grade or a variant is proper: it takes no fill or kind")
    if fill is not None and not (isinstance(fill, Real) and 0 <= fill <= 1):
        raise UsageError(f"the fill is a share from 0 to 1, such as 0.45; got {fill!r}")
    if fill is not None and (minimal or givens is not None or kind != "proper"):
        raise UsageError("a fill thins the grid blindly: it takes no kind, givens or minimal")
    size, cells = frame.size, len(frame.givens)
    fewest = cells - frame.givens.count(0)
    if kind != "ambiguous" and frame.is_classic and frame.candidates is None:
        fewest = max(fewest, _FEWEST_GIVENS.get(size, size - 1))
    if givens is not None and not fewest <= givens <= cells:
        raise UsageError(f"such a {frame.geometry} puzzle has from {fewest} to {cells} givens")
    pair = named_pair(*for_generating(frame, variant is not None or not frame.is_classic))
    return Recipe(frame, symmetry, minimal, givens, fill, kind, pair, grade, variant)


def generated(
    recipe: Recipe,
    count: int,
    seed: int,
    timeout: float | None,
    jobs: int | None = 1,
    different: bool = True,
) -> Iterator[Puzzle]:
    count = integer_argument("the count", count, least=1)
    seconds = seconds_allowed(timeout)
    require_jobs(jobs)
    if not recipe.has_blank_frame:
        _examine_frame(recipe, seconds)
    recipe = recipe._replace(frame=_untitled(recipe.frame))
    is_quick = recipe.has_blank_frame and recipe.grade is None and recipe.variant is None
    is_batched = is_quick and is_small(recipe.frame) and timeout is None
    is_long = is_batched and count >= _LONG_RUN and suits_bulk(recipe)
    in_bulk = is_long and bulk_search_obstacle() is None
    step = _BULK if in_bulk else _BATCH if is_batched else 1
    make = partial(_checked_batch, recipe, seed, in_bulk, seconds)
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
        if recipe.kind == "ambiguous" or recipe.grade is not None:
            raise InputError(f"{place}: it has one solution already; {advice}")
        warnings.warn(f"{place}: it has one solution already; {advice}", stacklevel=4)


def _checked_batch(
    recipe: Recipe, seed: int, in_bulk: bool, seconds: float, numbers: range
) -> list[Puzzle]:
    puzzles = list(stream(make_puzzles, recipe, seed, numbers, in_bulk, seconds=seconds))
    if recipe.fill is None:
        _confirm(puzzles, _VERDICTS[recipe.kind], seconds)
    if recipe.kind != "impossible" or len(box_shapes(recipe.frame.size)) < 2:
        return puzzles
    # A line does not state the usual boxes, so no other shape may have a solution either.
    as_lines = (replace(each, reading=each.reading._replace(box_assumed=True)) for each in puzzles)
    doubts = map(is_in_doubt, screened(as_lines, seconds))
    return [each for each, doubted in zip(puzzles, doubts, strict=True) if not doubted]


def _confirm(puzzles: list[Puzzle], verdict: Status, seconds: float) -> None:
    for results in run(puzzles, Question(seconds=seconds, cross_check="none")):
        for result in results:
            if result.status in (Status.UNKNOWN, Status.SOLVED):
                raise TimedOut
            if result.status is not verdict:
                raise BackendError(f"the checks disagree: a new puzzle is {result.status}")


def generate(
    count: int = 1,
    *,
    size: int | None = None,
    box: BoxLike | None = None,
    seed: int | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    givens: int | None = None,
    fill: float | None = None,
    kind: str = "proper",
    timeout: float | None = None,
    grade: str | None = None,
    rules: object = None,
    variant: str | None = None,
    jobs: int | None = 1,
    as_read: bool = False,
) -> list[Puzzle]:
    """Make different puzzles, 9x9 by default. The same seed and options give the same ones.

    `fill` keeps that share of a full grid's cells, whether or not the puzzle is then proper.
    `rules` is any puzzle, to which givens are added. `variant="killer"` adds cages instead.
    `grade` is the one that `explain` will give.
    """
    recipe = recipe_for(
        size, box, symmetry, minimal, givens, fill, kind, grade, rules, variant, as_read
    )
    return list(generated(recipe, count, random_seed() if seed is None else seed, timeout, jobs))
