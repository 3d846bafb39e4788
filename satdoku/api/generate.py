"""generate."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from secrets import randbelow

from satdoku.arguments import integer_argument
from satdoku.engine import require_read
from satdoku.errors import TimedOut, UsageError
from satdoku.files import PathLike, replacing
from satdoku.generate.making import generated
from satdoku.generate.recipe import recipe_for, require_choice
from satdoku.model.geometry import BoxLike, size_for
from satdoku.model.puzzle import InputRow, Puzzle
from satdoku.model.result import Status

_COLUMNS = ("solution", "grade", "rating", "givens")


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


def column_adder(
    columns: str | Iterable[str] | None, timeout: float | None
) -> Callable[[Puzzle], Puzzle] | None:
    """It gives a puzzle the row that the writers of tables keep."""
    if columns is None:
        return None
    names = columns.replace(",", " ").split() if isinstance(columns, str) else list(columns)
    for name in names:
        require_choice("column", name, _COLUMNS)
    return partial(_with_row, names, timeout)


def _with_row(names: list[str], timeout: float | None, puzzle: Puzzle) -> Puzzle:
    row: dict[str, object] = {"givens": sum(map(bool, puzzle.givens))}
    if {*names} - {"givens"}:
        row |= _worked_out(puzzle, bool({"grade", "rating"} & {*names}), timeout)
    fields = InputRow({name: row.get(name) for name in names}, None)
    return replace(puzzle, reading=puzzle.reading._replace(row=fields))


def _worked_out(puzzle: Puzzle, is_graded: bool, timeout: float | None) -> dict[str, object]:
    """Empty unless the puzzle is unique."""
    from satdoku.api.explain import explain
    from satdoku.api.solve import solve
    from satdoku.display.grids import grid_line

    result = solve(puzzle, timeout=timeout, cross_check="none", jobs=1)
    if result.status in (Status.UNKNOWN, Status.SOLVED):
        raise TimedOut
    if result.status is not Status.UNIQUE or result.solution is None:
        return {}
    row: dict[str, object] = {"solution": grid_line(puzzle, result.solution.cells, extras=False)}
    if is_graded:
        if (steps := explain(puzzle, timeout=timeout)).rating is None:
            raise TimedOut
        row |= {"grade": steps.grade, "rating": steps.rating}
    return row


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
    variant: object = None,
    jobs: int | None = 1,
    as_read: bool = False,
    fetch: bool = False,
    balanced: bool = False,
    columns: str | Iterable[str] | None = None,
    output: PathLike | None = None,
    format: str | None = None,
) -> list[Puzzle]:
    """Make different puzzles, 9x9 by default. The same seed and options give the same ones.

    `fill` keeps that share of a full grid's cells, whether or not the puzzle is then proper.
    `balanced` spreads its holes evenly over the rows and columns.
    `rules` is any puzzle, to which givens are added. `variant` adds clues too: names such as
    "arrow,dot", or a list of names and rule classes. "killer" alone is cages over the whole grid.
    `grade` is the one that `explain` will give.

    With `output` they are written as they come, as by `convert`, and the list is empty. `columns`
    adds any of solution, grade, rating and givens to a table, and to `puzzle.reading.row.fields`.
    """
    frame = frame_for(size, box, rules, as_read, fetch)
    recipe = recipe_for(frame, symmetry, minimal, givens, fill, kind, grade, variant, balanced)
    seed, finish = random_seed() if seed is None else seed, column_adder(columns, timeout)
    puzzles = generated(recipe, count, seed, timeout, jobs, finish=finish)
    if output is None:
        if format is not None:
            raise UsageError("a format needs an output")
        return list(puzzles)
    from satdoku.formats.writers import form_for, write_puzzles

    with replacing(output) as stream:
        write_puzzles(puzzles, stream, form_for(format, output, bool(finish)), bool(finish))
    return []
