"""Arguments and options that several commands share."""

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
