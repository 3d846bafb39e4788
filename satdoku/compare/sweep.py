"""A hardness sweep: random puzzles at each of several fills."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from numbers import Real

from satdoku.compare.runs import REFERENCE, Row
from satdoku.compare.standings import MEASURES, Measure, Standing
from satdoku.errors import UsageError

LABEL = "fill "
_MOST_FILLS = 1000
# Puzzles from files show a trend only with so many fills, and so many puzzles at each.
_FEWEST_FILLS, _FEWEST_PUZZLES = 3, 5


def read_fills(fill: str | float | Iterable[float]) -> list[float]:
    """`FIRST:LAST:STEP` with both ends, or a list."""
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


def efforts(measure: Measure, pairs: Sequence[Standing]) -> list[Measure]:
    """A whole run's time hides the peak, since the emptiest grids have the largest formulas."""
    if measure.name != "seconds":
        return [measure]
    real = [each for each in pairs if each.encoding != REFERENCE]
    is_one_solver = len({each.backend.partition(":")[0] for each in real}) == 1
    is_counted = is_one_solver and all(each.values("conflicts") for each in real)
    return [MEASURES[name] for name in ["conflicts"] * is_counted + ["solve-seconds"]]


def by_fill(rows: Iterable[Row]) -> dict[float, list[Row]]:
    """Of one pair at one size, in order. Empty unless the rows can show a trend."""
    levels: dict[float, list[Row]] = defaultdict(list)
    for row in rows:
        if row.fill is None:
            return {}
        levels[row.fill].append(row)
    is_swept = all(row.puzzle.startswith(LABEL) for own in levels.values() for row in own)
    is_ample = len(levels) >= _FEWEST_FILLS and all(
        len({row.number for row in own}) >= _FEWEST_PUZZLES for own in levels.values()
    )
    return dict(sorted(levels.items())) if is_ample or (is_swept and len(levels) > 1) else {}
