"""The table of formats: how each is named, recognised, read and written.

A new format is its module and one row. A row names its functions as `module:function` within this
package, so that a module loads only when it is needed.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from satdoku.errors import UsageError


class Takes(Enum):
    """What a format's reader is given."""

    # `reader(document)` yields any number of entries, and `claims` takes the document too.
    DOCUMENT = auto()
    # `reader(text)` gives the one puzzle of a whole text, and `claims` takes the text too.
    TEXT = auto()
    # The same, but a list may have one such text on each line.
    LINE = auto()
    # `reader(text, builder)` gives the puzzle of a link or a code, which may stand in any line.
    CODE = auto()


class Capacity(Enum):
    """What a written form has room for."""

    # A classic puzzle's cells and boxes.
    CLASSIC = auto()
    # What a site has. The writer takes one puzzle and returns its link, or raises Unwritable.
    LINK = auto()
    # All that is known of a puzzle.
    EVERYTHING = auto()


class OutputForm(NamedTuple):
    """A way to write a format. But for a link, `writer(puzzles, stream)` writes it."""

    name: str
    writer: str
    suffixes: str = ""
    holds: Capacity = Capacity.CLASSIC
    holds_solution: bool = False
    # Those of a table, after which the input's own may be kept.
    columns: tuple[str, ...] = ()


class Format(NamedTuple):
    """A row of the table. One with no sign and no `claims` is not tried on a document."""

    name: str
    summary: str
    reader: str
    takes: Takes = Takes.DOCUMENT
    # A pattern that one of a document's first lines has. For a code, that starts a saved game.
    sign: str = ""
    # A closer test, after the sign. It is true also of what the reader will refuse with a reason.
    claims: str = ""
    # With `fetch`, this reads in the place of `reader`, and may ask a site for the puzzle.
    fetcher: str = ""
    # The pattern of a link or a code within its line.
    code: str = ""
    aliases: str = ""
    suffixes: str = ""
    outputs: tuple[OutputForm, ...] = ()


def _link(name: str, writer: str, holds_solution: bool = True) -> tuple[OutputForm]:
    return (OutputForm(name, writer, holds=Capacity.LINK, holds_solution=holds_solution),)


_SCHEME = r"(?:https?://)?(?:www\.)?"
_REST = r"""[^\s"'<>()\[\]|]*"""
_SOLO_SHAPE = r"\d\d?(?:x\d\d?|j)[a-z0-9]{0,12}"
_HODOKU = (
    r"(?<!\S):\d{4}[-\w]{0,9}:\w{0,9}:[^#]*"
    r"|(?:\+?[0-9.]){81}:(?: ?[1-9]{3}(?: +[1-9]{3})+[^#]*|:[^#]*)"
    r"|(?=[0-9.]{0,80}\+[1-9])(?:\+[1-9]|[0-9.]){81}(?::[^#]*|(?!\S))"
)
_PUZZLINK = (
    rf"{_SCHEME}(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?[\w./:%=&+-]*"
    r"|(?:https?://\S{1,80}\?)?sudoku(?:_edit|_play)?/(?:v:\w*/)?\d\d?/\d\d?/[\w./+-]*"
    r"|pzprv3[\d.]*/.*"
)
_SOLO = (
    rf"{_SCHEME}(?:[\w.~%-]{{1,60}}/){{0,9}}solo\.html#[\w,:%#]*"
    rf"|{_SOLO_SHAPE}(?:#|%23)\d{{6,}}"
    # Two letters in a row spell a word, unless the first is z. Without any, it is a plain line.
    rf"|{_SOLO_SHAPE}(?::|%3[aA])(?=[\w,%]*[a-wyz]|\d\d?(?:_\d\d?){{15}})"
    r"(?:z*+[a-y]?\d++_?)*+z*+[a-y]?(?:(?:,|%2[cC])[\w,%]*)?(?<=[\w,:%]{4})(?![\w.:])"
)
_SUDOKUWIKI = (
    rf"{_SCHEME}sudokuwiki\.org/[\w./]{{0,60}}\?(?:\w+=\w*&(?:amp;)?){{0,9}}bd={_REST}"
    rf"|(?<![?&;])(?:[\w.]{{0,30}}\?)?(?:shape=\d+&(?:amp;)?)?bd=[\w.]{{81}}{_REST}"
    rf"|[SXJLM]9B[0-9a-z]{{100}}{_REST}|[\w.]{{81,162}}&(?:shape|jigmap)={_REST}"
    r"|[1-9]{81},(?=\d*00)\d{162}(?!\w)|[0-9a-v]{162},[0-9a-v]{162}(?!\w)"
    # In the old packed form, an odd number is a given, which has one candidate.
    r"|(?=\d{0,161}[a-v])(?:[0-9a-v][02468acegikmoqsu]|0[359h]|[1248g]1){81}(?![\w,])"
)
_COACH = (
    rf"(?:{_SCHEME}sudoku\.coach/\S{{0,60}}?)?SCv\d\d?_\w*"
    rf"|{_SCHEME}sudoku\.coach/\w\w/s/\w+"
)

# Formats whose readers take the same are tried in this order. A text that none claims is a grid.
# fmt: off
FORMATS = (
    Format(
        "line", "One puzzle a line, perhaps with an id, a rating or a link", "text.reader:read",
        aliases="lines sdm", suffixes=".txt .sdm",
        outputs=(OutputForm("line", "writers:write_lines", ".sdm"),),
    ),
    Format(
        "grid", "One row a line: plain, framed or labelled; .sdk, .ss, .sdx", "text.reader:read",
        aliases="sdk ss sdx", suffixes=".sdk .ss .sdx",
        outputs=(
            OutputForm("grid", "writers:write_framed", ".ss"),
            OutputForm("sdk", "writers:write_rows", ".sdk"),
        ),
    ),
    Format(
        "samurai", "Five overlapping grids: 21 rows, one line, or five lines", "text.samurai:read",
    ),
    Format(
        "pls", "Partial Latin squares: `order N`, and rows of values from 0", "programs.pls:read",
        sign=r"(?i)^\W*order[^\w\n-]*\d+[^\w\n]*$", claims="programs.pls:claims", suffixes=".pls",
        outputs=(OutputForm("pls", "writers:write_pls", ".pls"),),
    ),
    Format(
        "html", "The tables of an HTML page", "structured.html_table:read",
        sign=r"(?i)^(?:<.*?)?<(?:table|html|!doctype html)\b", suffixes=".html .htm",
    ),
    Format(
        "minizinc", "MiniZinc data, .dzn", "programs.minizinc:read",
        sign=r"""^[^"'\n]*=\s*(?:array\dd\s*\(|\[\|)""", aliases="dzn mzn", suffixes=".dzn .mzn",
    ),
    Format(
        "ampl", "AMPL and GLPK data, .dat", "programs.ampl:read",
        sign=r"(?:^|; *)(?:param[\s:]+\w+\s*(?:[:{(;=]|default)|let \w+ ?\[[^\]\n]*\] *:=)",
        aliases="dat glpk", suffixes=".dat",
    ),
    Format(
        "asp", "Facts of an answer set program, .lp", "programs.asp:read",
        sign=r"""^[a-z]\w* ?\([\d ,;.]+\) ?\.(?!\w+\(\))|^[^"\n]*:- ?[a-z]\w*\(""",
        aliases="lp", suffixes=".lp",
    ),
    Format(
        "opensudoku", "OpenSudoku XML", "structured.opensudoku:read",
        sign=r"\A<(?:\?xml|!--|!DOCTYPE|opensudoku)", aliases="xml", suffixes=".xml .opensudoku",
    ),
    Format(
        "json", "JSON and JSON Lines", "structured.json_text:read",
        sign=r"[\[{]", claims="structured.json_text:claims",
        aliases="jsonl", suffixes=".json .jsonl .ndjson",
        outputs=(
            OutputForm(
                "jsonl", "writers:write_records", ".jsonl .ndjson", Capacity.EVERYTHING,
                columns=("satdoku", "id", "puzzle"),
            ),
        ),
    ),
    Format(
        "latex", "LaTeX: sudoku-block, \\setrow or tabular", "structured.latex:read",
        sign=r"\\(?:setrow|documentclass|begin\{(?:sudoku|tabular|array))", suffixes=".tex",
    ),
    Format(
        "csv", "CSV, TSV and .xlsx: a puzzle column, or a cell a field", "structured.columns:read",
        claims="structured.headers:find_header", aliases="tsv xlsx", suffixes=".csv .tsv .xlsx",
        outputs=(OutputForm("csv", "writers:write_csv", ".csv", columns=("id", "puzzle", "box")),),
    ),
    Format(
        "matrix", "Matrix literals of MATLAB, Python, NumPy or C", "structured.literals:read",
        sign=r"[\[{(]", claims="structured.literals:claims",
        aliases="matlab python numpy", suffixes=".m .py",
        outputs=(OutputForm("matlab", "writers:write_matlab", ".m"),),
    ),
    Format(
        "sukaku", "Nine characters a cell, each a candidate or a dot", "text.sukaku:read",
        claims="text.sukaku:claims",
    ),
    Format(
        "triples", "A given on each line: row, column and value", "text.triples:read",
        sign=r"""(?i)\brow\b|^\W?r\W+c\W|(?:^[("]?(?:\d+["\t ,;]+){2}\d+["),;]{0,2}$\n?){4}""",
        claims="text.triples:claims",
    ),
    Format("value-first", "Triples of value, row and column, in any form", "text.triples:read"),
    # Files that are not text are known by their first bytes.
    Format(
        "parquet", "Parquet: a puzzle column, or a cell a column", "datasets.binary:refuse_text",
        suffixes=".parquet",
        outputs=(
            OutputForm(
                "parquet", "writers:write_parquet", ".parquet", Capacity.EVERYTHING,
                columns=("id", "puzzle"),
            ),
        ),
    ),
    Format(
        "npy", "NumPy's .npy and .npz, of shape (N, 81) or (N, 9, 9)",
        "datasets.binary:refuse_text", aliases="npz", suffixes=".npy .npz",
    ),
    Format(
        "picture", "A photograph or screenshot (JPEG, PNG, WebP), or a PDF",
        "datasets.binary:refuse_text", aliases="photo pdf", suffixes=".jpg .jpeg .png .webp .pdf",
    ),
    Format(
        "hodoku", "HoDoKu library lines, with deleted candidates", "programs.hodoku:decode",
        Takes.CODE, code=_HODOKU,
    ),
    Format(
        "puzzlink", "puzz.link links and pzprv3 saved games", "programs.puzzlink:decode",
        Takes.CODE, sign=r"^pzprv3(?:\.\d)?", code=_PUZZLINK, aliases="puzz.link pzpr pzprv3",
    ),
    Format(
        "solo", "Solo's game IDs, links and saved games", "programs.solo:decode",
        Takes.CODE, sign=r"^SAVEFILE *:\d+:.*", code=_SOLO,
    ),
    Format(
        "sudokuwiki", "SudokuWiki links: classic, X, jigsaw and killer",
        "programs.sudokuwiki:decode", Takes.CODE, code=_SUDOKUWIKI,
    ),
    Format(
        "coach", "Sudoku Coach codes, SCv7_32_...", "sites.coach:decode",
        Takes.CODE, code=_COACH,
    ),
    Format(
        "toml", "satdoku's own format, for every rule", "toml.reader:read",
        Takes.TEXT, claims="sites.detect:toml", suffixes=".toml",
        outputs=(OutputForm("toml", "writers:write_one_toml", ".toml", Capacity.EVERYTHING, True),),
    ),
    Format(
        "sudokumaker", "A SudokuMaker link or saved file", "sites.links:read_sudokumaker",
        Takes.LINE, claims="sites.detect:sudokumaker",
        outputs=_link("sudokumaker", "sites.sudokumaker.writer:link"),
    ),
    Format(
        "penpa", "A Penpa+ link", "sites.links:read_link", Takes.LINE, claims="sites.detect:penpa",
    ),
    Format(
        "studio", "A Sudoku Studio link, or its JSON", "sites.links:read_studio",
        Takes.LINE, claims="sites.detect:studio",
    ),
    Format(
        "gnome", "GNOME Sudoku's saved game", "sites.gnome:read",
        Takes.LINE, claims="sites.detect:gnome",
    ),
    Format(
        "ksudoku", "KSudoku's saved game", "sites.ksudoku:read",
        Takes.TEXT, claims="sites.detect:ksudoku",
    ),
    Format(
        "ipuz", "An ipuz Sudoku, or a variant of it", "sites.ipuz:read",
        Takes.LINE, claims="sites.detect:ipuz", suffixes=".ipuz",
    ),
    Format(
        "fpuzzles-json", "f-puzzles JSON", "sites.fpuzzles.reader:read_json",
        Takes.LINE, claims="sites.detect:fpuzzles_json",
    ),
    Format(
        "fpuzzles", "A packed f-puzzles payload", "sites.links:read_payload",
        Takes.LINE, claims="sites.detect:payload",
        outputs=_link("fpuzzles", "sites.fpuzzles.writer:fpuzzles_link"),
    ),
    Format(
        "link", "An f-puzzles, SudokuPad, SudokuMaker or ISS link", "sites.links:read_link",
        Takes.LINE, claims="sites.detect:link", fetcher="sites.links:fetch_link",
        outputs=_link("sudokupad", "sites.fpuzzles.writer:sudokupad_link"),
    ),
    Format(
        "iss", "Interactive Sudoku Solver constraints", "sites.iss.reader:read",
        Takes.TEXT, claims="sites.detect:iss",
        outputs=_link("iss", "sites.iss.writer:link", holds_solution=False),
    ),
    Format(
        "killer", "A killer in the short or the 3x3::k: form", "sites.iss.reader:read",
        Takes.LINE, claims="sites.detect:killer",
    ),
    Format(
        "jigsaw", "Givens, then a region symbol a cell", "sites.iss.reader:read",
        Takes.LINE, claims="sites.detect:jigsaw",
    ),
)
# fmt: on
OUTPUT_FORMS = {form.name: form for format in FORMATS for form in format.outputs}


def formats_taking(*kinds: Takes) -> list[Format]:
    return [format for format in FORMATS if format.takes in kinds]


def format_named(name: str) -> Format:
    for format in FORMATS:
        if name.strip().lower() in (format.name, *format.aliases.split()):
            return format
    names = ", ".join(format.name for format in FORMATS)
    raise UsageError(f"no input format is called {name!r}; choose from {names}")


def forms_with(is_wanted: Callable[[OutputForm], object]) -> str:
    """The names of such output forms, for a message."""
    return ", ".join(name for name, form in OUTPUT_FORMS.items() if is_wanted(form))


@cache
def load(function: str) -> Callable[..., Any]:
    """A function that a row names."""
    module, _, name = function.partition(":")
    found: Callable[..., Any] = getattr(import_module(f"{__package__}.{module}"), name)
    return found
