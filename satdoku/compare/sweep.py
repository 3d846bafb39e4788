"""Puzzles that a comparison makes for itself, and the trend of hardness against fill."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from numbers import Real

from satdoku.arguments import integer_argument
from satdoku.compare.runs import REFERENCE, RunRow, solver_name
from satdoku.compare.standings import MEASURES, Measure, PairScore
from satdoku.errors import UsageError
from satdoku.model.geometry import BoxLike, size_for
from satdoku.model.puzzle import Puzzle

_TABULATED_SIZES = (9, 16, 25, 36, 49, 64, 81, 100, 121, 144)
_INSTANCES = 20
_LABEL = "fill "
_MOST_FILLS = 1000
# Puzzles from files show a trend only with so many fills, and so many puzzles at each.
_FEWEST_FILLS, _FEWEST_PUZZLES = 3, 5


def made_puzzles(
    size: int | str | Iterable[int] | None,
    box: BoxLike | None,
    fill: float | str | Iterable[float] | None,
    instances: int | None,
    seed: int,
    balanced: bool = False,
) -> list[Puzzle]:
    """Random puzzles of each size at each fill; without a fill, a blank grid of each size."""
    if size is None and box is not None:
        size = size_for(box)
    elif size is None:
        size = _TABULATED_SIZES if fill is None else 9
    blanks = [Puzzle.blank(each, box) for each in _sizes(size)]
    if fill is None:
        return [replace(each, source=f"a blank {each.geometry} grid") for each in blanks]
    from satdoku.generate.making import generated
    from satdoku.generate.recipe import recipe_for

    count = integer_argument("instances", _INSTANCES if instances is None else instances, least=1)

    def level(blank: Puzzle, share: float) -> Iterator[Puzzle]:
        # A sample, which at a fill of 0 is the same puzzle every time.
        recipe = recipe_for(blank, fill=share, balanced=balanced)
        puzzles = generated(recipe, count, seed, None, different=False)
        for number, puzzle in enumerate(puzzles, 1):
            yield replace(puzzle, source=f"{_LABEL}{share:g}, {blank.geometry}, no. {number}")

    levels = [list(level(blank, share)) for blank in blanks for share in _fills(fill)]
    # The fills take turns, so that a machine that slows down does not look like a trend.
    return [puzzle for turn in zip(*levels, strict=True) for puzzle in turn]


def _sizes(size: int | str | Iterable[int]) -> list[int]:
    listed: Iterable[object] = size if isinstance(size, Iterable) else [size]
    if isinstance(size, str):
        listed = [int(each) if each.strip().isdecimal() else each for each in size.split(",")]
    return sorted({integer_argument("each size", each) for each in listed})


def _fills(fill: str | float | Iterable[float]) -> list[float]:
    """The shares of `FIRST:LAST:STEP`, with both ends, or of a list."""
    if not isinstance(fill, str):
        listed = list(fill) if isinstance(fill, Iterable) else [fill]
        fill = ",".join(f"{each:.6f}" if isinstance(each, Real) else "?" for each in listed)
    try:
        shares = list(map(Decimal, fill.split(":" if ":" in fill else ",")))
        if ":" in fill:
            first, last, step = shares
            count = int((last - first) / step) + 1 if step > 0 and first <= last else 0
            shares = [first + at * step for at in range(count if count <= _MOST_FILLS else 0)]
        if shares and all(0 <= each <= 1 for each in shares):
            return sorted(set(map(float, shares)))
    except (InvalidOperation, ValueError, OverflowError):
        pass
    raise UsageError(
        f"the fill is FIRST:LAST:STEP or a list of shares from 0 to 1, such as 0.3:0.7:0.05, "
        f"with at most {_MOST_FILLS:,} of them; got {fill!r}"
    )


def efforts(measure: Measure, pairs: Sequence[PairScore]) -> list[Measure]:
    """What to plot against fill. Time hides the peak: the emptiest grids take longest to load."""
    if not measure.is_whole_run:
        return [measure]
    real = [each for each in pairs if each.encoding != REFERENCE]
    is_one_solver = len({solver_name(each.backend) for each in real}) == 1
    search = MEASURES["solve-seconds"]
    is_counted = is_one_solver and all(each.values("conflicts") for each in real)
    return [MEASURES["conflicts"], search] if is_counted else [search]


def by_fill(rows: Iterable[RunRow]) -> dict[float, list[RunRow]]:
    """One pair's rows of one size, by rising fill. Empty unless they can show a trend."""
    levels: dict[float, list[RunRow]] = defaultdict(list)
    for row in rows:
        if row.fill is None:
            return {}
        levels[row.fill].append(row)
    is_swept = all(row.puzzle.startswith(_LABEL) for own in levels.values() for row in own)
    is_ample = len(levels) >= _FEWEST_FILLS and all(
        len({row.number for row in own}) >= _FEWEST_PUZZLES for own in levels.values()
    )
    return dict(sorted(levels.items())) if is_ample or (is_swept and len(levels) > 1) else {}
