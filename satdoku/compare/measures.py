"""What a comparison can rank by."""

from collections.abc import Callable, Iterable
from math import floor, inf, log10
from operator import attrgetter
from typing import NamedTuple

from satdoku.compare.runs import Row
from satdoku.errors import UsageError


def figure(value: float | None, scale: float = 1) -> str:
    """Three significant digits, never with an exponent."""
    if value is None or value == inf:
        return "-" if value is None else "undecided"
    value *= scale
    return f"{value:,.{min(max(2 - floor(log10(value)), 0), 4)}f}" if value else "0"


class Measure(NamedTuple):
    name: str
    # What it is called in a sentence, and over a column of means.
    noun: str
    head: str
    # None where a run has not got it.
    value: Callable[[Row], float | None]
    unit: str = ""
    # Solvers count each in their own way.
    is_counter: bool = False

    @property
    def is_time(self) -> bool:
        return self.unit == "ms"

    @property
    def scale(self) -> int:
        return 1000 if self.is_time else 1

    @property
    def label(self) -> str:
        return f"{self.noun}, {self.unit}" if self.unit else self.noun

    def text(self, value: float) -> str:
        if not self.unit and value % 1 == 0:
            return f"{value:,.0f}"
        return f"{figure(value, self.scale)} {self.unit}".strip()

    def ordered(self, rows: Iterable[Row]) -> list[float]:
        """An undecided run would have gone on, so it counts as more than any other."""
        values = (self.value(row) if row.decided or self.name == "clauses" else inf for row in rows)
        return sorted(value for value in values if value is not None)


def _search_seconds(row: Row) -> float:
    return (row.solve_seconds or 0) + (row.unique_seconds or 0) if row.decided else row.par2


def _counter(name: str) -> Measure:
    def count(row: Row) -> float | None:
        return getattr(row, name) if row.decided else None

    return Measure(name, f"number of {name}", f"mean {name}", count, is_counter=True)


_ALL = (
    Measure("seconds", "time", "PAR-2 ms", attrgetter("par2"), "ms"),
    Measure("solve-seconds", "search time", "search PAR-2 ms", _search_seconds, "ms"),
    *map(_counter, ("conflicts", "decisions", "propagations")),
    Measure("clauses", "number of clauses", "mean clauses", attrgetter("clauses")),
    Measure("memory", "memory", "mean MB", attrgetter("peak_memory_mb"), "MB"),
)
MEASURES = {each.name: each for each in _ALL}


def measure_named(name: str) -> Measure:
    if (key := str(name).replace("_", "-")) not in MEASURES:
        raise UsageError(f"cannot rank by {name!r}; choose from {', '.join(MEASURES)}")
    return MEASURES[key]
