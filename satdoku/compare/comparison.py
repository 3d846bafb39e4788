"""The result of `compare` and `report`."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any

from satdoku.compare import documents
from satdoku.compare.findings import disagreements, finding
from satdoku.compare.runs import REFERENCE, Experiment, RunRow, pair_name
from satdoku.compare.standings import (
    Measure,
    PairScore,
    Ranking,
    by_pair,
    find_baseline,
    measure_named,
    on_several_machines,
    rankings,
)
from satdoku.compare.store import COLUMNS, csv_table
from satdoku.compare.tables import (
    RUN_TERMS,
    SIZE_TERMS,
    ReportTable,
    candidates_table,
    detail_tables,
    ranking_table,
    sweep_tables,
)
from satdoku.contracts import Encoder
from satdoku.contracts.registry import Plugin
from satdoku.engine.defaults import is_small
from satdoku.errors import Exit
from satdoku.model.geometry import NO_BOXES
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status

_UNKNOWN = "not recorded"
_SEVERAL_MACHINES = "The runs were made on different machines, so their times do not compare."


def _distinct(values: Iterable[object], between: str = "; ") -> str:
    listed = dict.fromkeys(str(each) for each in values if each not in (None, ""))
    return between.join(listed) or _UNKNOWN


@dataclass(frozen=True)
class Comparison:
    rows: tuple[RunRow, ...] = field(repr=False)
    experiment: Experiment = field(repr=False)
    # The messages of the puzzles, or saved rows, that could not be read.
    unreadable: tuple[str, ...] = ()
    rank_by: str | None = None
    baseline: str | None = None
    _notes: tuple[str, ...] = field(default=(), repr=False)
    # How many of `unreadable` are puzzles that hold something that was not read.
    withheld: int = 0
    # What it was run on. Saved rows have only the names.
    _encoders: dict[str, Plugin[Encoder]] = field(default_factory=dict, repr=False, compare=False)
    _puzzles: tuple[Puzzle, ...] = field(default=(), repr=False, compare=False)

    @cached_property
    def _measure(self) -> Measure:
        return measure_named(self.rank_by, self.rows)

    @cached_property
    def _pairs(self) -> list[PairScore]:
        return by_pair(self.rows)

    def _rank(self, pairs: list[PairScore]) -> list[Ranking]:
        return rankings(pairs, self._measure, find_baseline(self.baseline, [p[:2] for p in pairs]))

    @cached_property
    def _rankings(self) -> list[Ranking]:
        return self._rank(self._pairs)

    @cached_property
    def _sized(self) -> dict[int, tuple[list[PairScore], list[Ranking]]]:
        sizes = sorted({row.size for each in self._pairs for row in each.rows})
        if len(sizes) == 1:
            return {sizes[0]: (self._pairs, self._rankings)}
        apart = {size: by_pair(row for row in self.rows if row.size == size) for size in sizes}
        return {size: (pairs, self._rank(pairs)) for size, pairs in apart.items()}

    @cached_property
    def standings(self) -> list[PairScore]:
        """The pairs, best first. By a counter, they come one solver after another."""
        return [each for ranking in self._rankings for each in ranking.standings]

    @cached_property
    def by_size(self) -> dict[int, list[PairScore]]:
        return {
            size: [each for ranking in ranked for each in ranking.standings]
            for size, (_, ranked) in self._sized.items()
        }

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
    def warnings(self) -> list[str]:
        unpaired = len(self.rows) - sum(len(each.rows) for each in self._pairs)
        ranked = {each.name for each in self.standings} | {REFERENCE}
        unranked = ", ".join(each.name for each in self._pairs if each.name not in ranked)
        warnings = list(self._notes)
        if self.rank_by is None and self._measure.name == "seconds":
            warnings.append("Ranked by wall time, since rows of version 1 or 2 have no CPU time.")
        if on_several_machines(self.rows):
            warnings.append(_SEVERAL_MACHINES)
        if unpaired:
            warnings.append(f"Rows left out, since not every pair has that run: {unpaired:,}.")
        if unranked:
            warnings.append(f"Not ranked, for lack of a {self._measure.noun}: {unranked}.")
        return warnings

    @property
    def exit_status(self) -> Exit:
        """A timeout is a measurement here, unless it leaves a puzzle with no verdict at all."""
        if self.disagreements or self.failures:
            return Exit.FAILURE
        decided = {row.number for row in self.rows if row.decided}
        if self.withheld or any(row.number not in decided for row in self.rows):
            return Exit.LIMIT
        return Exit.BAD_INPUT if self.unreadable else Exit.DONE

    @property
    def finding(self) -> str:
        if self.disagreements:
            return (
                f"The verdicts differ on {len(self.disagreements):,} of the puzzles, so some pair "
                "is wrong, and the ranking cannot be relied on."
            )
        if self._measure.is_time and on_several_machines(self.rows):
            return "No pair is named best by the times of several machines: rank by a count."
        return finding(self._pairs, self._rankings, self._measure)

    def setup(self) -> dict[str, str]:
        shared, rows = self.experiment, sorted(self.rows, key=lambda row: row.trial)
        puzzles = {row.number: row.puzzle_digest or "" for row in rows}
        digest = hashlib.sha256("".join(puzzles.values()).encode()).hexdigest()[:12]
        code = (f"{pair_name(*row.pair)} {row.code_digest}" for row in rows if row.code_digest)
        inputs = _distinct([*(row.inputs for row in rows), shared.inputs], "\n")
        versions = (each for row in rows for each in row.versions.split(", "))

        def switch(column: str, otherwise: bool) -> str:
            stated = {getattr(row, column) for row in rows} - {None}
            return "yes" if 1 in stated or otherwise else "no"

        return {
            "Command": _distinct([*(row.command for row in rows), shared.command], "\n"),
            "Inputs": _distinct(inputs.replace("); ", ")\n").split("\n"), "\n"),
            "Puzzles": f"{len(puzzles):,}",
            "Digest of the puzzles": digest if all(puzzles.values()) else shared.digest,
            "Repeats": str(1 + max(row.repeat for each in self._pairs for row in each.rows)),
            "Timeout": f"{shared.timeout:g} s",
            "Seed": _distinct((row.seed for row in rows), ", "),
            "Presolve": switch("presolve", shared.presolve),
            "Reused solver": switch("reuse", shared.reuse),
            "Solutions sought": "one" if rows[0].any else "two",
            "Ranked by": self._measure.name,
            "Machine": _distinct(row.machine for row in rows),
            "Versions": _distinct([*versions, *code], ", "),
        }

    def tables(self) -> list[ReportTable]:
        """The tables, size by size, since medians over mixed sizes would mean nothing."""
        measure, tables = self._measure, []
        if len(self._sized) > 1:
            tables += [ranking_table(", all sizes", each, measure) for each in self._rankings]
        for size, (pairs, ranked) in self._sized.items():
            suffix, places = f", {size}x{size}", [each.name for each in self.by_size[size]]
            pairs = sorted(pairs, key=lambda each: [*places, each.name].index(each.name))
            tables += [ranking_table(suffix, each, measure) for each in ranked]
            tables += *sweep_tables(suffix, pairs, measure), *detail_tables(suffix, pairs)
            tables += candidates_table(suffix, pairs)
        return tables

    @cached_property
    def separations(self) -> list[ReportTable]:
        """Positions that tell the CNF encodings apart, with the clauses that do it."""
        if len(self._cnf_encoders) < 2:
            return []
        from satdoku.compare.separation import separations

        box = NO_BOXES if all(row.latin for row in self.rows) else None
        variants = [each for each in self._puzzles if is_small(each) and not each.is_classic]
        return list(separations(self._cnf_encoders, box, variants[:5]))

    @property
    def _cnf_encoders(self) -> list[Plugin[Encoder]]:
        names = {row.encoding for row in self.rows if row.unit_propagation is not None}
        return [self._encoders[name] for name in sorted(names) if name in self._encoders]

    def records(self) -> tuple[list[str], list[dict[str, Any]]]:
        """The columns and the rows of the CSV."""
        return COLUMNS, [vars(row) for row in self.rows]

    def csv(self) -> str:
        columns, records = self.records()
        return csv_table(records, columns, header=True)

    def to_pandas(self) -> Any:
        """A DataFrame with the rows and columns of the CSV."""
        columns, records = self.records()
        return import_module("pandas").DataFrame(records, columns=columns)

    def plots(self) -> list[documents.Plot]:
        from satdoku.compare.figures import plots_of

        return list(plots_of(self._pairs, self._rankings, self._measure))

    def report(self) -> documents.Report:
        alarms = [*self.disagreements, *self.failures, *self.unreadable, *self.warnings]
        meanings = RUN_TERMS if self.rows else SIZE_TERMS
        tables = self.tables() + self.separations
        return documents.Report(self.finding, alarms, self.setup(), meanings, tables)

    def __str__(self) -> str:
        # Those of many encodings would push the ranking off the screen.
        separations = self.separations if len(self._cnf_encoders) == 2 else []
        return documents.terminal(self.finding, self.tables() + separations)

    def markdown(self) -> str:
        return documents.markdown(self.report())

    def latex(self) -> str:
        return documents.latex(self.report())

    def _repr_html_(self) -> str:
        return documents.html_summary(self.report())
