"""The result of `compare`, and its tables."""

import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

from satdoku.display.tables import (
    html_table,
    latex_table,
    latex_text,
    markdown_table,
    markdown_text,
    terminal_table,
)
from satdoku.errors import Exit
from satdoku.escaping import printable
from satdoku.lab.runs import PHASES, Conditions, Row
from satdoku.lab.standings import FEWEST_RUNS, Standing, disagreements, standings
from satdoku.model.result import Status


class Table(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()


def _figure(value: float | None, scale: float = 1) -> str:
    """Three significant digits, never with an exponent."""
    if value is None:
        return "-"
    value *= scale
    return f"{value:,.{min(max(2 - floor(log10(value)), 0), 3)}f}" if value else "0"


def _whole(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}"


def _share(standing: Standing, column: str) -> str:
    share = standing.mean(column)
    return "-" if share is None else f"{share:.1%}"


def _ranking(title: str, ranked: Sequence[Standing]) -> Table:
    rows = [
        [
            str(rank),
            each.encoding,
            each.backend,
            f"{sum(row.decided for row in each.rows)}/{len(each.rows)}",
            _figure(each.par2, 1000),
            _figure(each.ratio),
            "-" if each.interval is None or rank == 1 else "-".join(map(_figure, each.interval)),
        ]
        for rank, each in enumerate(ranked, 1)
    ]
    heads = ["rank", "encoding", "backend", "decided", "PAR-2 ms", "ratio", "95% interval"]
    if ranked[0].interval is None:
        note = f"Fewer than {FEWEST_RUNS} runs each: no two can be told apart. Add --repeats."
        return Table(title, heads, rows, [note])
    neighbours = {*pairwise(range(len(ranked))), *((0, other) for other in range(len(ranked)))}
    notes = [
        f"{ranked[better].name} and {ranked[worse].name} cannot be told apart."
        for better, worse in sorted(neighbours)
        if worse + 1 in ranked[better].tied_with
    ]
    return Table(title, heads, rows, notes)


def _details(suffix: str, ranked: Sequence[Standing]) -> Iterator[Table]:
    phases = [each for each in PHASES if any(one.values(f"{each}_seconds") for one in ranked)]
    counts = ("conflicts", "decisions", "propagations")
    yield Table(
        f"Medians of a run{suffix}",
        ["encoding", "backend", *(f"{phase} ms" for phase in phases), *counts, "memory MB"],
        [
            [
                each.encoding,
                each.backend,
                *(_figure(each.median(f"{phase}_seconds"), 1000) for phase in phases),
                *(_whole(each.median(column)) for column in counts),
                _figure(each.median("peak_memory_mb")),
            ]
            for each in ranked
        ],
    )
    sizes, powers = ("variables", "clauses", "literals"), ("unit_propagation", "failed_literals")
    encodings = {each.encoding: each for each in ranked if each.values("clauses")}.values()
    gaps = any(
        0 < len(each.values(column)) < len(each.rows) for each in encodings for column in powers
    )
    yield Table(
        f"Median size, and share finished without search{suffix}",
        ["encoding", *sizes, "unit propagation", "failed literals"],
        [
            [
                each.encoding,
                *(_whole(each.median(column)) for column in sizes),
                *(_share(each, column) for column in powers),
            ]
            for each in encodings
        ],
        ["Shares leave out the puzzles on which measuring them ran out of time."] if gaps else [],
    )


@dataclass(frozen=True)
class Comparison:
    rows: tuple[Row, ...] = field(repr=False)
    conditions: Conditions = field(repr=False)
    # The messages of the puzzles that could not be read.
    unreadable: tuple[str, ...] = ()

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.rows)

    @cached_property
    def by_size(self) -> dict[int, list[Standing]]:
        sizes = sorted({row.size for row in self.rows})
        if len(sizes) == 1:
            return {sizes[0]: self.standings}
        return {size: standings(row for row in self.rows if row.size == size) for size in sizes}

    @cached_property
    def disagreements(self) -> list[str]:
        return list(disagreements(self.rows))

    @property
    def failures(self) -> list[str]:
        return [
            f"{row.puzzle}: {row.note} (encoding {row.encoding}, backend {row.backend})"
            for row in self.rows
            if row.status == Status.ERROR
        ]

    @property
    def exit_status(self) -> Exit:
        """A timeout is a measurement here, unless it leaves a puzzle with no verdict at all."""
        if self.disagreements or self.failures:
            return Exit.FAILURE
        if {row.number for row in self.rows} - {row.number for row in self.rows if row.decided}:
            return Exit.LIMIT
        return Exit.BAD_INPUT if self.unreadable else Exit.DONE

    def setup(self) -> dict[str, str]:
        shared = self.conditions

        def distinct(column: str) -> str:
            return "; ".join(sorted({getattr(row, column) for row in self.rows} - {""}))

        return {
            "Puzzles": f"{len({row.number for row in self.rows}):,}",
            "Repeats": str(1 + max(row.repeat for row in self.rows)),
            "Timeout": f"{shared.timeout:g} s",
            "Seed": str(shared.seed),
            "Presolve": "yes" if shared.presolve else "no",
            "Reused solver": "yes" if shared.reuse else "no",
            "Machine": distinct("machine"),
            "Versions": distinct("versions"),
        }

    def tables(self) -> list[Table]:
        """Medians over mixed sizes would mean nothing, so each size has tables of its own."""
        tables = [_ranking("Ranking, all sizes", self.standings)] if len(self.by_size) > 1 else []
        for size, ranked in self.by_size.items():
            suffix = f", {size}x{size}"
            tables += _ranking(f"Ranking{suffix}", ranked), *_details(suffix, ranked)
        return tables

    def __str__(self) -> str:
        return "\n".join(
            terminal_table(title, heads, rows) + "".join(f"{note}\n" for note in notes)
            for title, heads, rows, notes in self.tables()
        )

    def markdown(self) -> str:
        parts: list[str] = []
        for title, heads, rows, notes in self.tables():
            parts += f"### {title}\n", markdown_table(heads, rows)
            parts += [f"{markdown_text(note)}\n" for note in notes]
        return "\n".join([*parts, markdown_table(["Setup", ""], list(self.setup().items()))])

    def latex(self) -> str:
        parts = ["% Needs \\usepackage{booktabs}.\n"]
        parts += [f"% {key}: {printable(value)}\n" for key, value in self.setup().items()]
        for title, heads, rows, notes in self.tables():
            caption = latex_text(" ".join([f"{title}.", *notes]))
            parts.append(
                f"\n\\begin{{table}}\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n"
                f"\\caption{{{caption}}}\n{latex_table(heads, rows)}\\end{{table}}\n"
            )
        return "".join(parts)

    def _repr_html_(self) -> str:
        return "".join(
            f"<h3>{html.escape(title)}</h3>\n{html_table(heads, rows)}"
            + "".join(f'<p class="note">{html.escape(note)}</p>\n' for note in notes)
            for title, heads, rows, notes in self.tables()
        )
