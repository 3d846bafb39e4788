"""A report as terminal text, Markdown, LaTeX or one HTML page."""

import base64
import html
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from satdoku.compare.tables import Table
from satdoku.display.tables import (
    html_table,
    latex_table,
    latex_text,
    markdown_table,
    markdown_text,
    terminal_table,
)
from satdoku.errors import UsageError
from satdoku.escaping import printable

_TITLE = "Sudoku encodings compared"
_MOST_ALARMS = 20
# Their values are shown as typed, a line for each.
_VERBATIM = ("Command", "Inputs")
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ccc; }
.finding { font-size: 1.2rem; }
dl { display: grid; grid-template-columns: minmax(6rem, 12rem) 1fr; gap: .3rem 1rem; }
dt { font-weight: 600; }
dd { margin: 0; overflow-wrap: anywhere; }
code { display: block; font-size: 13px; white-space: pre-wrap; }
table { border-collapse: collapse; font-size: 14px; display: block; overflow-x: auto; }
th, td { padding: .2rem .6rem; text-align: left; border-bottom: 1px solid #e5e5e5; }
th { border-bottom: 1.5px solid #333; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.note { color: #555; font-size: 14px; margin: .3rem 0; }
.alarm { background: #fdecea; border-left: 4px solid #b3261e; padding: .4rem .8rem; }
figure { margin: 0; break-inside: avoid; }
img { max-width: 100%; }
"""
# Within a document, \@nodocument means \relax.
_LATEX_START = r"""% Compile this file, or \input it for its tables, with \usepackage{booktabs}.
\expandafter\ifx\csname @nodocument\endcsname\relax
\long\def\satdokualone#1{}\else\long\def\satdokualone#1{#1}\fi
\satdokualone{\documentclass{article}
\usepackage[margin=2cm]{geometry}\usepackage{booktabs,graphicx,float}
\floatplacement{table}{H}\begin{document}}
% With graphicx, a table that is too wide shrinks.
\ifdefined\resizebox
\def\satdokufit#1{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\else\def\satdokufit#1{\makebox[\linewidth]{#1}}\fi
"""


class Document(NamedTuple):
    finding: str
    alarms: Sequence[str]
    setup: Mapping[str, str]
    definitions: Mapping[str, str]
    tables: Sequence[Table]

    def first_alarms(self) -> list[str]:
        more = len(self.alarms) - _MOST_ALARMS
        return [*self.alarms[:_MOST_ALARMS], *[f"And {more:,} more."] * (more > 0)]


class Plot(NamedTuple):
    name: str
    heading: str
    caption: str
    # Makes a Matplotlib figure.
    draw: Callable[[], Any]

    def picture(self, form: Literal["svg", "pdf"]) -> bytes:
        import matplotlib

        from satdoku.compare.figures import STYLE

        undated, data = {"Date" if form == "svg" else "CreationDate": None}, io.BytesIO()
        with matplotlib.rc_context(STYLE):
            self.draw().savefig(data, format=form, metadata=undated, dpi=200)
        return data.getvalue()


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise UsageError('plots need the extra "plot": pip install ".[plot]"')


def terminal(document: Document) -> str:
    tables = (
        terminal_table(printable(title), heads, rows)
        + "".join(f"{printable(note)}\n" for note in notes)
        for title, heads, rows, notes in document.tables
    )
    return "\n".join([*tables, f"{printable(document.finding)}\n"])


def markdown(document: Document) -> str:
    parts = [f"{markdown_text(each)}\n" for each in (document.finding, *document.first_alarms())]
    for key in _VERBATIM:
        lines = "".join(f"    {printable(line)}\n" for line in document.setup[key].split("\n"))
        parts += f"{key}:\n", lines
    rest = [each for each in document.setup.items() if each[0] not in _VERBATIM]
    parts.append(markdown_table(["Setup", ""], rest))
    parts.append(markdown_table(["Term", "Definition"], list(document.definitions.items())))
    for title, heads, rows, notes in document.tables:
        parts += f"### {markdown_text(title)}\n", markdown_table(heads, rows)
        parts += [f"{markdown_text(note)}\n" for note in notes]
    return "\n".join(parts)


def _typed(line: str) -> str:
    """In typewriter letters, and able to break within a long word."""
    pieces = (latex_text(line[at : at + 20]) for at in range(0, len(line), 20))
    return "\\texttt{" + "\\allowbreak{}%\n".join(pieces).replace(" ", "\\ ") + "}"


def latex(document: Document) -> str:
    def items(entries: Mapping[str, str]) -> Iterable[str]:
        yield "\\begin{description}\\raggedright\\setlength{\\itemsep}{0pt}"
        for key, text in entries.items():
            lines = map(_typed if key in _VERBATIM else latex_text, text.split("\n"))
            yield f"\\item[{latex_text(key)}] " + "\\newline ".join(lines)
        yield "\\end{description}"

    parts = [_LATEX_START, f"\\satdokualone{{\\section*{{{_TITLE}}}"]
    parts += [f"{latex_text(each)}\n" for each in (document.finding, *document.first_alarms())]
    parts += "\\subsection*{Setup}", *items(document.setup)
    parts += "\\subsection*{Definitions}", *items(document.definitions), "}"
    for title, heads, rows, notes in document.tables:
        caption = latex_text(" ".join([f"{title}.", *notes]))
        parts.append(
            f"\n\\begin{{table}}\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n"
            f"\\caption{{{caption}}}\n\\satdokufit{{{latex_table(heads, rows)}}}\\end{{table}}"
        )
    return "\n".join([*parts, "\\satdokualone{\\end{document}}\n"])


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _html_opening(document: Document) -> str:
    alarms = "".join(f'<p class="alarm">{_escaped(each)}</p>\n' for each in document.first_alarms())
    return f'<p class="finding">{_escaped(document.finding)}</p>\n{alarms}'


def _html_tables(document: Document) -> str:
    return "".join(
        f"<h3>{_escaped(title)}</h3>\n{html_table(heads, rows)}"
        + "".join(f'<p class="note">{_escaped(note)}</p>\n' for note in notes)
        for title, heads, rows, notes in document.tables
    )


def _html_list(entries: Mapping[str, str]) -> str:
    def value(key: str, text: str) -> str:
        lines = (f"<code>{_escaped(line)}</code>" for line in text.split("\n"))
        return "".join(lines) if key in _VERBATIM else _escaped(text)

    listed = (f"<dt>{key}</dt><dd>{value(key, text)}</dd>\n" for key, text in entries.items())
    return f"<dl>\n{''.join(listed)}</dl>"


def html_summary(document: Document) -> str:
    return _html_opening(document) + _html_tables(document)


def html_page(document: Document, plots: Iterable[Plot]) -> str:
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_TITLE}</title>\n<style>{_STYLE}</style>\n<h1>{_TITLE}</h1>",
        _html_opening(document),
        f"<h2>Setup</h2>\n{_html_list(document.setup)}",
        f"<h2>Definitions</h2>\n{_html_list(document.definitions)}",
    ]
    for plot in plots:
        source = f"data:image/svg+xml;base64,{base64.b64encode(plot.picture('svg')).decode()}"
        heading = _escaped(plot.heading)
        parts.append(
            f'<h2>{heading}</h2>\n<figure><img alt="{heading}" src="{source}">'
            f'<figcaption class="note">{_escaped(plot.caption)}</figcaption></figure>'
        )
    return "\n".join([*parts, "<h2>Tables</h2>", _html_tables(document), "</html>\n"])
