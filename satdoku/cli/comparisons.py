"""What `compare` and `report` share: their options for reports, and how they print."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TextIO

from typer import Option

from satdoku.cli import options
from satdoku.cli.standard_streams import tell

if TYPE_CHECKING:
    from satdoku.compare.comparison import Comparison


def saved(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel="Output")


class ReportOptions(NamedTuple):
    rank_by: Annotated[
        str | None,
        Option(
            metavar="MEASURE",
            help="cpu-seconds (the default), seconds (wall time), solve-seconds, conflicts, "
            "decisions, propagations, clauses or memory.",
        ),
    ] = None
    baseline: Annotated[
        str | None,
        Option(metavar="PAIR", help="ENCODING/BACKEND that ratios refer to; by default the best."),
    ] = None
    html: Annotated[Path | None, saved("FILE", "The report, with plots.")] = None
    markdown: Annotated[Path | None, saved("FILE", "The report.")] = None
    latex: Annotated[Path | None, saved("FILE", "The report, to compile or to \\input.")] = None
    figures: Annotated[Path | None, saved("DIR", "The plots, as SVG and PDF.")] = None


Reporting = Annotated[ReportOptions, options.Group(ReportOptions)]
Format = Annotated[
    options.Form | None, Option("--format", help="csv and jsonl print rows, not tables.")
]


def show(comparison: "Comparison", form: options.Form | None, stream: TextIO) -> None:
    if form is options.Form.JSONL:
        stream.writelines(f"{json.dumps(record)}\n" for record in comparison.records()[1])
    elif form is options.Form.CSV:
        stream.write(comparison.csv())
    else:
        stream.write(str(comparison))


def tell_problems(comparison: "Comparison") -> None:
    for problem in (*comparison.unreadable, *comparison.failures, *comparison.disagreements):
        tell(f"error: {problem}")
    for warning in comparison.warnings:
        tell(f"warning: {warning}")
