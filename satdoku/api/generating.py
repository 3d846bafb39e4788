"""generate."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from numbers import Real
from secrets import randbelow

from satdoku.engine.batch.run import run
from satdoku.engine.defaults import LONG_BATCH, bulk_search_obstacle, for_generating, is_small
from satdoku.engine.pairing import named_pair
from satdoku.engine.question import Question, integer_argument, seconds_allowed
from satdoku.engine.workers.jobs import TimedOut, stream
from satdoku.errors import BackendError, UsageError
from satdoku.lab.digging import KINDS, SYMMETRIES, Recipe, make_puzzles, suits_bulk
from satdoku.model.geometry import BoxLike, parse_box
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status

_VERDICTS = dict(zip(KINDS, (Status.UNIQUE, Status.MULTIPLE, Status.NONE), strict=True))
# Small puzzles are made and checked this many at a time.
_BATCH = 32
# So many minimal 9x9s repay loading the bulk search.
_LONG_RUN = 100
# They are checked in batches too short for the bulk search, so other solvers confirm its work.
_BULK = LONG_BATCH - 1
# McGuire, Tugemann and Civario showed it for 9x9; the smaller ones are known by enumeration.
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}


def random_seed() -> int:
    return randbelow(10**9)


def recipe_for(
    size: int | None,
    box: BoxLike | None,
    symmetry: str,
    minimal: bool,
    givens: int | None,
    fill: float | None,
    kind: str,
) -> Recipe:
    if size is None:
        size = 9 if box is None else parse_box(box).rows * parse_box(box).columns
    size = integer_argument("the size", size)
    givens = None if givens is None else integer_argument("givens", givens)
    blank = Puzzle.blank(size, box)
    if symmetry not in SYMMETRIES:
        raise UsageError(f"unknown symmetry {symmetry!r}; choose from {', '.join(SYMMETRIES)}")
    if kind not in KINDS:
        raise UsageError(f"unknown kind {kind!r}; choose from {', '.join(KINDS)}")
    if fill is not None and not (isinstance(fill, Real) and 0 <= fill <= 1):
        raise UsageError(f"the fill is a share from 0 to 1, such as 0.45; got {fill!r}")
    if fill is not None and (minimal or givens is not None or kind != "proper"):
        raise UsageError("a fill thins the grid blindly: it takes no kind, givens or minimal")
    fewest = 0 if kind == "ambiguous" else _FEWEST_GIVENS.get(size, size - 1)
    if givens is not None and not fewest <= givens <= size**2:
        raise UsageError(f"such a {size}x{size} puzzle has from {fewest} to {size**2} givens")
    return Recipe(blank, symmetry, minimal, givens, fill, kind, named_pair(*for_generating(blank)))


def generated(recipe: Recipe, count: int, seed: int, timeout: float | None) -> Iterator[Puzzle]:
    count = integer_argument("the count", count, least=1)
    seconds = seconds_allowed(timeout)
    is_batched = is_small(recipe.blank) and timeout is None
    is_long = is_batched and count >= _LONG_RUN and suits_bulk(recipe)
    in_bulk = is_long and bulk_search_obstacle() is None
    step = _BULK if in_bulk else _BATCH if is_batched else 1
    # In bulk the first is made alone, so that a number of givens out of reach fails soon.
    starts = chain([0], range(1 if in_bulk else step, count, step))
    for start, stop in pairwise(chain(starts, [count])):
        made = stream(make_puzzles, recipe, seed, range(start, stop), in_bulk, seconds=seconds)
        puzzles = [replace(recipe.blank, givens=givens) for givens in made]
        if recipe.fill is None:
            _confirm(puzzles, _VERDICTS[recipe.kind], seconds)
        yield from puzzles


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
) -> list[Puzzle]:
    """Make puzzles, 9x9 by default. The same seed and options give the same ones.

    `fill` keeps that share of a full grid's cells, whether or not the puzzle is then proper.
    """
    recipe = recipe_for(size, box, symmetry, minimal, givens, fill, kind)
    return list(generated(recipe, count, random_seed() if seed is None else seed, timeout))
