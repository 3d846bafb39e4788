"""One table as terminal text, Markdown, LaTeX or HTML. Its cells are always plain text."""

import html
import re
import sys
from collections.abc import Sequence

from satdoku.escaping import printable

Rows = Sequence[Sequence[str]]

_NUMBER = re.compile(r"[-\d.,%/=]*|baseline|undecided")
_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "'": r"\textquotesingle{}",
        "*": "{*}",
        "[": "{[}",
        "]": "{]}",
    }
)


def _numeric(heads: Sequence[str], rows: Rows) -> list[bool]:
    return [all(_NUMBER.fullmatch(row[at]) for row in rows) for at in range(len(heads))]


def terminal_table(title: str, heads: Sequence[str], rows: Rows) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(
        title=Text(title, "bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for head, numeric in zip(heads, _numeric(heads, rows), strict=True):
        table.add_column(Text(head), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    # A file has no edge to wrap at.
    console = Console(width=None if sys.stdout.isatty() else 1000)
    with console.capture() as capture:
        console.print(table)
    return "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())


def markdown_text(text: str) -> str:
    return re.sub(r"[\\|*_`<>\[\]&~$]", r"\\\g<0>", printable(text))


def latex_text(text: str) -> str:
    # pdfLaTeX stops at most letters beyond Latin-1, and would join two hyphens into a dash.
    plain = re.sub(r"[^ -~À-ÏÑ-Ýß-ïñ-ýÿ]", lambda char: f"(U+{ord(char[0]):04X})", printable(text))
    return re.sub("-(?=-)", "-{}", plain.translate(_LATEX))


def markdown_table(heads: Sequence[str], rows: Rows) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(markdown_text, cells))} |\n"

    rule = "|" + "".join("--:|" if numeric else "---|" for numeric in _numeric(heads, rows)) + "\n"
    return line(heads) + rule + "".join(map(line, rows))


def latex_table(heads: Sequence[str], rows: Rows) -> str:
    """Needs the booktabs package."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(latex_text, cells)) + " \\\\\n"

    columns = "".join("r" if numeric else "l" for numeric in _numeric(heads, rows))
    return (
        f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{line(heads)}\\midrule\n"
        f"{''.join(map(line, rows))}\\bottomrule\n\\end{{tabular}}\n"
    )


def html_table(heads: Sequence[str], rows: Rows) -> str:
    classes = [' class="number"' if numeric else "" for numeric in _numeric(heads, rows)]

    def line(tag: str, cells: Sequence[str]) -> str:
        inner = "".join(
            f"<{tag}{style}>{html.escape(printable(cell))}</{tag}>"
            for cell, style in zip(cells, classes, strict=True)
        )
        return f"<tr>{inner}</tr>\n"

    return f"<table>\n{line('th', heads)}{''.join(line('td', row) for row in rows)}</table>\n"
