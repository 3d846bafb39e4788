"""generate."""

from secrets import randbelow

from satdoku.arguments import integer_argument
from satdoku.engine import require_read
from satdoku.errors import UsageError
from satdoku.generate.making import generated
from satdoku.generate.recipe import recipe_for
from satdoku.model.geometry import BoxLike, size_for
from satdoku.model.puzzle import Puzzle


def random_seed() -> int:
    return randbelow(10**9)


def frame_for(
    size: int | None, box: BoxLike | None, rules: object, as_read: bool = False, fetch: bool = False
) -> Puzzle:
    """The puzzle whose rules and givens every new one has."""
    if rules is None:
        size = size_for(box) if size is None else size
        return Puzzle.blank(integer_argument("the size", size), box)
    from satdoku.api.read import puzzle_of
    from satdoku.formats import ReadOptions

    options = ReadOptions(box=box, as_read=as_read, fetch=fetch)
    frame = require_read(puzzle_of(rules, options)).vouched()
    if size not in (None, frame.size):
        raise UsageError(f"the rules are for a {frame.geometry} grid, so the size cannot be {size}")
    return frame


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
    fetch: bool = False,
    balanced: bool = False,
) -> list[Puzzle]:
    """Make different puzzles, 9x9 by default. The same seed and options give the same ones.

    `fill` keeps that share of a full grid's cells, whether or not the puzzle is then proper.
    `balanced` spreads its holes evenly over the rows and columns.
    `rules` is any puzzle, to which givens are added. `variant="killer"` adds cages instead.
    `grade` is the one that `explain` will give.
    """
    frame = frame_for(size, box, rules, as_read, fetch)
    recipe = recipe_for(frame, symmetry, minimal, givens, fill, kind, grade, variant, balanced)
    return list(generated(recipe, count, random_seed() if seed is None else seed, timeout, jobs))
