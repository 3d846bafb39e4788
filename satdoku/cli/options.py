"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from satdoku.formats import ReadOptions
from satdoku.formats.file_names import form_of_file


class Form(StrEnum):
    GRID = "grid"
    LINE = "line"
    JSONL = "jsonl"
    CSV = "csv"

    @property
    def is_for_people(self) -> bool:
        return self in (Form.GRID, Form.LINE)


def form_to_print(form: Form | None, output: Path | None) -> Form | None:
    named = form_of_file(output, (Form.JSONL, Form.CSV), form)
    return None if named is None else Form(named)


class BatchForm(StrEnum):
    GRID = "grid"
    LINE = "line"
    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"


class CrossCheck(StrEnum):
    AUTO = "auto"
    ALL = "all"
    NONE = "none"


class Group(NamedTuple):
    """Marks a command's parameter that stands for all the parameters of `build`."""

    build: Any


def _reading(flag: str, metavar: str, text: str) -> Any:
    return Option(flag, metavar=metavar, help=text, rich_help_panel="Reading")


BOX_HELP = "Rows by columns of a box, or none for a Latin square."
OwnDigits = Annotated[
    str | None,
    Option(
        "--progress",
        metavar="GRID",
        help="Your own digits and pencil marks, as a text or a file; none ignores a saved game's.",
    ),
]
AsRead = Annotated[
    bool,
    Option(
        "--as-read",
        help="Go by the rules that were read, whatever else the input holds.",
        rich_help_panel="Reading",
    ),
]
Fetch = Annotated[
    bool,
    Option(
        "--fetch",
        help="Get the puzzle of a short SudokuPad link from sudokupad.app.",
        rich_help_panel="Reading",
    ),
]


def _read_options(
    source_format: Annotated[
        str | None, _reading("--from", "FORMAT", "The input's format.")
    ] = None,
    box: Annotated[str | None, _reading("--box", "RxC", BOX_HELP)] = None,
    alphabet: Annotated[
        str | None,
        _reading("--alphabet", "SYMBOLS", "The symbols of the values in order, such as 0-9A-F."),
    ] = None,
    column: Annotated[
        str | None, _reading("--column", "NAME", "The column or key that holds the puzzle.")
    ] = None,
    as_read: AsRead = False,
    fetch: Fetch = False,
) -> ReadOptions:
    return ReadOptions(source_format, box, alphabet, column, as_read=as_read, fetch=fetch)


Reading = Annotated[ReadOptions, Group(_read_options)]
INPUT_HELP = "A file, a folder, - for standard input, or the puzzle itself."
Input = Annotated[str, Argument(metavar="INPUT", help=INPUT_HELP, show_default=False)]
Inputs = Annotated[list[str], Argument(metavar="INPUT...", help=INPUT_HELP, show_default=False)]
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Write here, not to the screen.")
]
Target = Annotated[
    str | None,
    Option(
        "--format",
        "--to",
        metavar="FORM",
        help="line, grid, sdk, csv, jsonl, parquet, matlab, pls or toml; or a link: sudokupad, "
        "fpuzzles, iss or sudokumaker. By default the suffix of -o decides, or else line.",
    ),
]
KeepColumns = Annotated[
    bool, Option("--keep-columns", help="Carry the input's columns or keys into the output.")
]
Symmetry = Annotated[
    str, Option(metavar="NAME", help="none, rotational, quarter, mirror, flip or diagonal.")
]
Balanced = Annotated[
    bool, Option("--balanced", help="Spread the holes of --fill evenly over rows and columns.")
]
Grade = Annotated[str | None, Option(metavar="NAME", help="easy, medium, hard, expert or extreme.")]
Encoding = Annotated[
    str | None,
    Option("-e", "--encoding", metavar="NAME", help="See `satdoku list`; or FILE.py:NAME."),
]
Backend = Annotated[
    str | None,
    Option(
        "-b",
        "--backend",
        metavar="NAME",
        help="See `satdoku list`. Options follow it: cpsat:seed=3.",
    ),
]
Timeout = Annotated[
    float | None, Option("--timeout", metavar="SECONDS", help="Time allowed for each puzzle.")
]
Format = Annotated[
    BatchForm | None, Option("--format", help="By default, grid for one puzzle and line for more.")
]
CrossChecking = Annotated[
    CrossCheck,
    Option(
        "--cross-check",
        help="Which puzzles the reference solver repeats; auto is the first 10 and a sample.",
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


class BatchOptions(NamedTuple):
    """Those of solve, check and count."""

    inputs: Inputs
    encoding: Encoding = None
    backend: Backend = None
    timeout: Timeout = None
    jobs: Jobs = None
    scheduler: Scheduler = None
    no_presolve: NoPresolve = False
    cross_check: CrossChecking = CrossCheck.AUTO
    form: Format = None
    output: Output = None
    resume: Resume = False
    keep_columns: KeepColumns = False


def detail_batch(source: str, jobs: int | None, form: Form | None, to: Path | None) -> BatchOptions:
    named = form_to_print(form, to)
    return BatchOptions([source], jobs=jobs, form=BatchForm(named) if named else None, output=to)


Batch = Annotated[BatchOptions, Group(BatchOptions)]
