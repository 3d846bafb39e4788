"""The sizes of formulas by kind of clause, with no solver."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from satdoku.compare.comparison import Comparison
from satdoku.compare.documents import Plot
from satdoku.compare.plan import labels
from satdoku.compare.runs import versions
from satdoku.compare.tables import ReportTable, whole
from satdoku.contracts import Cnf, Encoder, Size
from satdoku.contracts.registry import Plugin
from satdoku.engine.live import encode, require_shape
from satdoku.errors import BackendError, Exit, LimitError, TimedOut, UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.workers.jobs import call

TOTAL = "total"
_WIDTHS = ("empty clauses", "unit clauses", "binary clauses", "ternary clauses", "longer clauses")
# By its encoder's estimate, no larger formula is built to be counted.
_MOST_BUILT = 3_000_000


class SizeRow(NamedTuple):
    puzzle: str
    size: int
    encoding: str
    kind: str
    variables: int | None = None
    clauses: int | None = None
    literals: int | None = None
    note: str | None = None
    format_version: int = 1


def _counted(puzzle: Puzzle, plugin: Plugin[Encoder]) -> dict[str, Size]:
    """Exact sizes by kind of clause. A formula that must be built is sorted by their length."""
    require_shape(encoder := plugin.load(), puzzle)
    known: dict[str, Size] | None = getattr(encoder, "exact_sizes", lambda _: None)(puzzle)
    if known is not None:
        return known
    if encoder.estimate(puzzle).clauses > _MOST_BUILT:
        raise LimitError("too large to build, and its encoder cannot count it")
    formula = encode(encoder, puzzle).formula
    if not isinstance(formula, Cnf):
        return {"CP constraints": formula.size()}
    lengths = Counter(map(len, formula.clauses))
    kinds = {"variables": Size(formula.variables, 0, 0)}
    for kind, same in groupby(sorted(lengths), lambda length: _WIDTHS[min(length, 4)]):
        own = [(lengths[length], lengths[length] * length) for length in same]
        kinds[kind] = Size(0, *map(sum, zip(*own, strict=True)))
    if formula.at_most:
        kinds["at-most constraints"] = Cnf(0, [], formula.at_most).size()
    return kinds


def _size_rows(
    label: str, puzzle: Puzzle, encoder: Plugin[Encoder], seconds: float
) -> Iterator[SizeRow]:
    row = partial(SizeRow, label, puzzle.size, encoder.name)
    try:
        kinds = call(_counted, puzzle, encoder, seconds=seconds)
    except (LimitError, UsageError) as error:
        late = isinstance(error, TimedOut)
        yield row(TOTAL, note=f"building it took over {seconds:g} s" if late else str(error))
    except BackendError as error:
        raise BackendError(f"{label}: {error} (encoding {encoder.name})") from None
    else:
        yield from (row(kind, *size) for kind, size in kinds.items())
        yield row(TOTAL, *Size(*map(sum, zip(*kinds.values(), strict=True))))


def count_sizes(
    puzzles: Sequence[Puzzle], encoders: Sequence[Plugin[Encoder]], seconds: float
) -> tuple[list[SizeRow], ...]:
    return tuple(
        [row for encoder in encoders for row in _size_rows(label, puzzle, encoder, seconds)]
        for label, puzzle in zip(labels(puzzles), puzzles, strict=True)
    )


@dataclass(frozen=True)
class FormulaSizes(Comparison):
    """A comparison without runs. Each puzzle has the rows of each encoding, ending in a total."""

    sizes: tuple[Sequence[SizeRow], ...] = field(default=(), repr=False)

    @property
    def exit_status(self) -> Exit:
        if self.withheld or any(all(row.note for row in own) for own in self.sizes):
            return Exit.LIMIT
        return Exit.BAD_INPUT if self.unreadable else Exit.DONE

    @property
    def finding(self) -> str:
        largest = max(self.sizes, key=lambda own: own[0].size)
        totals = [row for row in largest if row.kind == TOTAL and row.clauses is not None]
        if not totals:
            return f"No formula of {largest[0].puzzle} could be counted."
        least, *_, most = sorted(totals * 2, key=lambda row: row.clauses or 0)
        if least is most:
            return f"For {least.puzzle}, {least.encoding} has {least.clauses:,} clauses."
        return (
            f"For {least.puzzle}, the number of clauses goes from {least.clauses:,} with "
            f"{least.encoding} to {most.clauses:,} with {most.encoding}."
        )

    def setup(self) -> dict[str, str]:
        shared = self.experiment
        return {
            "Command": shared.command or "",
            "Inputs": shared.inputs or "",
            "Versions": versions(),
        }

    def tables(self) -> list[ReportTable]:
        return [
            ReportTable(
                f"Sizes, {own[0].puzzle}",
                ["encoding", "kind", *Size._fields],
                [[row.encoding, row.kind, *map(whole, row[4:7])] for row in own],
                [f"{row.encoding}: {row.note}." for row in own if row.note],
            )
            for own in self.sizes
        ]

    def records(self) -> tuple[list[str], list[dict[str, Any]]]:
        return list(SizeRow._fields), [row._asdict() for own in self.sizes for row in own]

    def plots(self) -> list[Plot]:
        from satdoku.compare.figures import size_plot

        clauses: dict[str, dict[int, int]] = {}
        for row in sorted((row for own in self.sizes for row in own), key=lambda row: row.size):
            if row.kind == TOTAL and row.clauses:
                clauses.setdefault(row.encoding, {})[row.size] = row.clauses
        if not clauses or not 1 < len(self.sizes) == len({own[0].size for own in self.sizes}):
            return []
        return [size_plot(clauses)]
