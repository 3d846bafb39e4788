"""The names of the input formats, and the module that reads each."""

from typing import NamedTuple

from satdoku.errors import UsageError


class Format(NamedTuple):
    name: str
    summary: str
    # It has `read(document)`, and `claims(document)` if it is tried in turn.
    module: str = "variants.reader"


FORMATS = (
    Format("line", "One puzzle a line, perhaps with an id, a rating or a link", "text.reader"),
    Format("grid", "One row a line: plain, framed or labelled; .sdk, .ss, .sdx", "text.reader"),
    Format("opensudoku", "OpenSudoku XML", "structured.opensudoku"),
    Format("json", "JSON and JSON Lines", "structured.json_text"),
    Format("latex", "LaTeX: sudoku-block, \\setrow or tabular", "structured.latex"),
    Format("csv", "CSV, TSV and .xlsx: a puzzle column, or a cell a field", "structured.columns"),
    Format("matrix", "Matrix literals of MATLAB, Python, NumPy or C", "structured.literals"),
    Format("sukaku", "Nine characters a cell, each a candidate or a dot", "text.sukaku"),
    Format("toml", "satdoku's own format, for every rule"),
    Format("fpuzzles-json", "f-puzzles JSON"),
    Format("fpuzzles", "A packed f-puzzles payload"),
    Format("link", "An f-puzzles, SudokuPad or ISS link"),
    Format("iss", "Interactive Sudoku Solver constraints"),
    Format("killer", "A killer in the short or the 3x3::k: form"),
    Format("jigsaw", "Givens, then a region symbol a cell"),
)
_ALIASES = {
    "line": ("lines", "sdm"),
    "grid": ("sdk", "ss", "sdx"),
    "csv": ("tsv", "xlsx"),
    "matrix": ("matlab", "python", "numpy"),
    "json": ("jsonl",),
    "opensudoku": ("xml",),
}


def format_named(name: str) -> Format:
    for format in FORMATS:
        if name.strip().lower() in (format.name, *_ALIASES.get(format.name, ())):
            return format
    names = ", ".join(format.name for format in FORMATS)
    raise UsageError(f"no input format is called {name!r}; choose from {names}")
