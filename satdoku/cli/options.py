"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_INPUT_HELP = "A file, a folder, - for standard input, or the puzzle itself."
_READING = "Reading"

Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT_HELP, show_default=False)]
Inputs = Annotated[list[str], Argument(metavar="INPUT...", help=_INPUT_HELP, show_default=False)]
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Write here, not to the screen.")
]
Encoding = Annotated[
    str | None, Option("-e", "--encoding", metavar="NAME", help="See `satdoku list`.")
]
Backend = Annotated[
    str | None, Option("-b", "--backend", metavar="NAME", help="See `satdoku list`.")
]
Timeout = Annotated[
    float | None, Option("--timeout", metavar="SECONDS", help="Time allowed for each puzzle.")
]
From = Annotated[
    str | None,
    Option("--from", metavar="FORMAT", help="The input's format.", rich_help_panel=_READING),
]
Box = Annotated[
    str | None,
    Option("--box", metavar="RxC", help="Rows by columns of a box.", rich_help_panel=_READING),
]
Alphabet = Annotated[
    str | None,
    Option(
        "--alphabet",
        metavar="SYMBOLS",
        help="The symbols of the values in order, such as 0-9A-F.",
        rich_help_panel=_READING,
    ),
]
Column = Annotated[
    str | None,
    Option(
        "--column",
        metavar="NAME",
        help="The column or key that holds the puzzle.",
        rich_help_panel=_READING,
    ),
]


class Form(StrEnum):
    GRID = "grid"
    LINE = "line"
    JSONL = "jsonl"
    CSV = "csv"


class CrossCheck(StrEnum):
    AUTO = "auto"
    ALL = "all"
    NONE = "none"


Format = Annotated[
    Form | None, Option("--format", help="By default, grid for one puzzle and line for more.")
]
CrossChecking = Annotated[
    CrossCheck,
    Option(
        "--cross-check",
        help="Which puzzles the reference solver repeats; auto is the first 10 and every 1,000th.",
    ),
]
NoPresolve = Annotated[bool, Option("--no-presolve", help="Send every puzzle to the solver.")]
Jobs = Annotated[
    int | None,
    Option("-j", "--jobs", metavar="N", help="Cores to use; by default all, once that pays."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Resume = Annotated[bool, Option("--resume", help="Continue a run that was stopped.")]
DetailFormat = Annotated[Form | None, Option("--format", help="By default, grid.")]
