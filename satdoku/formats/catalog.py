"""The names of the input formats, and the module that reads each."""

from typing import NamedTuple

from satdoku.errors import UsageError


class Format(NamedTuple):
    name: str
    summary: str
    # It has `read(document)`, and perhaps `claims(document)`.
    module: str = "whole_texts"


FORMATS = (
    Format("line", "One puzzle a line, perhaps with an id, a rating or a link", "text.reader"),
    Format("grid", "One row a line: plain, framed or labelled; .sdk, .ss, .sdx", "text.reader"),
    Format("opensudoku", "OpenSudoku XML", "structured.opensudoku"),
    Format("json", "JSON and JSON Lines", "structured.json_text"),
    Format("latex", "LaTeX: sudoku-block, \\setrow or tabular", "structured.latex"),
    Format("csv", "CSV, TSV and .xlsx: a puzzle column, or a cell a field", "structured.columns"),
    Format("matrix", "Matrix literals of MATLAB, Python, NumPy or C", "structured.literals"),
    Format("sukaku", "Nine characters a cell, each a candidate or a dot", "text.sukaku"),
    Format("samurai", "Five overlapping grids: 21 rows, one line, or five lines", "text.samurai"),
    Format("triples", "A given on each line: row, column and value", "text.triples"),
    Format("value-first", "Triples of value, row and column, in any form", "text.triples"),
    Format("html", "The tables of an HTML page", "structured.html_table"),
    Format("minizinc", "MiniZinc data, .dzn", "programs.minizinc"),
    Format("ampl", "AMPL and GLPK data, .dat", "programs.ampl"),
    Format("asp", "Facts of an answer set program, .lp", "programs.asp"),
    Format("hodoku", "HoDoKu library lines, with deleted candidates", "text.reader"),
    Format("puzzlink", "puzz.link links and pzprv3 saved games", "text.reader"),
    Format("solo", "Solo's game IDs, links and saved games", "text.reader"),
    Format("sudokuwiki", "SudokuWiki links: classic, X, jigsaw and killer", "text.reader"),
    Format("coach", "Sudoku Coach codes, SCv7_32_...", "text.reader"),
    Format("parquet", "Parquet: a puzzle column, or a cell a column", "datasets.binary"),
    Format("npy", "NumPy's .npy and .npz, of shape (N, 81) or (N, 9, 9)", "datasets.binary"),
    Format("toml", "satdoku's own format, for every rule"),
    Format("fpuzzles-json", "f-puzzles JSON"),
    Format("fpuzzles", "A packed f-puzzles payload"),
    Format("sudokumaker", "A SudokuMaker link or saved file"),
    Format("link", "An f-puzzles, SudokuPad, SudokuMaker or ISS link"),
    Format("iss", "Interactive Sudoku Solver constraints"),
    Format("killer", "A killer in the short or the 3x3::k: form"),
    Format("jigsaw", "Givens, then a region symbol a cell"),
)
_ALIASES = {
    "line": ("lines", "sdm"),
    "grid": ("sdk", "ss", "sdx"),
    "csv": ("tsv", "xlsx"),
    "matrix": ("matlab", "python", "numpy"),
    "minizinc": ("dzn", "mzn"),
    "ampl": ("dat", "glpk"),
    "asp": ("lp",),
    "puzzlink": ("puzz.link", "pzpr", "pzprv3"),
    "json": ("jsonl",),
    "npy": ("npz",),
    "opensudoku": ("xml",),
}


def format_named(name: str) -> Format:
    for format in FORMATS:
        if name.strip().lower() in (format.name, *_ALIASES.get(format.name, ())):
            return format
    names = ", ".join(format.name for format in FORMATS)
    raise UsageError(f"no input format is called {name!r}; choose from {names}")
