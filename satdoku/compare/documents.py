"""A report as terminal text, Markdown, LaTeX or one HTML page."""

import base64
import html
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from satdoku.compare.tables import ReportTable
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
from satdoku.files import PathLike, naming_write_errors, replacing, require_writable
from satdoku.formats.file_names import form_of_file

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


class Report(NamedTuple):
    finding: str
    alarms: Sequence[str]
    setup: Mapping[str, str]
    definitions: Mapping[str, str]
    tables: Sequence[ReportTable]

    def first_alarms(self) -> list[str]:
        more = len(self.alarms) - _MOST_ALARMS
        first = list(self.alarms[:_MOST_ALARMS])
        return [*first, f"And {more:,} more."] if more > 0 else first


class Plot(NamedTuple):
    name: str
    heading: str
    caption: str
    # The bytes of an "svg" or a "pdf".
    picture: Callable[[str], bytes]


def terminal(finding: str, tables: Iterable[ReportTable]) -> str:
    parts = (
        terminal_table(printable(title), heads, rows)
        + "".join(f"{printable(note)}\n" for note in notes)
        for title, heads, rows, notes, _ in tables
    )
    return "\n".join([*parts, f"{printable(finding)}\n"])


def markdown(report: Report) -> str:
    parts = [f"{markdown_text(each)}\n" for each in (report.finding, *report.first_alarms())]
    for key in _VERBATIM:
        lines = "".join(f"    {printable(line)}\n" for line in report.setup[key].split("\n"))
        parts += f"{key}:\n", lines
    rest = [each for each in report.setup.items() if each[0] not in _VERBATIM]
    parts.append(markdown_table(["Setup", ""], rest))
    parts.append(markdown_table(["Term", "Definition"], list(report.definitions.items())))
    for title, heads, rows, notes, _ in report.tables:
        parts += f"### {markdown_text(title)}\n", markdown_table(heads, rows)
        parts += [f"{markdown_text(note)}\n" for note in notes]
    return "\n".join(parts)


def _typed(line: str) -> str:
    """The line in typewriter letters, able to break within a long word."""
    pieces = (latex_text(line[at : at + 20]) for at in range(0, len(line), 20))
    return "\\texttt{" + "\\allowbreak{}%\n".join(pieces).replace(" ", "\\ ") + "}"


def latex(report: Report) -> str:
    def items(entries: Mapping[str, str]) -> Iterable[str]:
        yield "\\begin{description}\\raggedright\\setlength{\\itemsep}{0pt}"
        for key, text in entries.items():
            lines = map(_typed if key in _VERBATIM else latex_text, text.split("\n"))
            yield f"\\item[{latex_text(key)}] " + "\\newline ".join(lines)
        yield "\\end{description}"

    parts = [_LATEX_START, f"\\satdokualone{{\\section*{{{_TITLE}}}"]
    parts += [f"{latex_text(each)}\n" for each in (report.finding, *report.first_alarms())]
    parts += "\\subsection*{Setup}", *items(report.setup)
    parts += "\\subsection*{Definitions}", *items(report.definitions), "}"
    for title, heads, rows, notes, _ in report.tables:
        caption = latex_text(" ".join([f"{title}.", *notes]))
        parts.append(
            f"\n\\begin{{table}}\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n"
            f"\\caption{{{caption}}}\n\\satdokufit{{{latex_table(heads, rows)}}}\\end{{table}}"
        )
    return "\n".join([*parts, "\\satdokualone{\\end{document}}\n"])


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _html_opening(report: Report) -> str:
    alarms = "".join(f'<p class="alarm">{_escaped(each)}</p>\n' for each in report.first_alarms())
    return f'<p class="finding">{_escaped(report.finding)}</p>\n{alarms}'


def _image(title: str, svg: bytes) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return f'<img alt="{_escaped(title)}" src="{source}">'


def _html_tables(report: Report) -> str:
    return "".join(
        f"<h3>{_escaped(title)}</h3>\n{svg and _image(title, svg.encode())}"
        + html_table(heads, rows)
        + "".join(f'<p class="note">{_escaped(note)}</p>\n' for note in notes)
        for title, heads, rows, notes, svg in report.tables
    )


def _html_list(entries: Mapping[str, str]) -> str:
    def value(key: str, text: str) -> str:
        lines = (f"<code>{_escaped(line)}</code>" for line in text.split("\n"))
        return "".join(lines) if key in _VERBATIM else _escaped(text)

    listed = (f"<dt>{key}</dt><dd>{value(key, text)}</dd>\n" for key, text in entries.items())
    return f"<dl>\n{''.join(listed)}</dl>"


def html_summary(report: Report) -> str:
    return _html_opening(report) + _html_tables(report)


def _html_page(report: Report, plots: Iterable[Plot]) -> str:
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_TITLE}</title>\n<style>{_STYLE}</style>\n<h1>{_TITLE}</h1>",
        _html_opening(report),
        f"<h2>Setup</h2>\n{_html_list(report.setup)}",
        f"<h2>Definitions</h2>\n{_html_list(report.definitions)}",
    ]
    for plot in plots:
        image = _image(plot.heading, plot.picture("svg"))
        parts.append(
            f"<h2>{_escaped(plot.heading)}</h2>\n<figure>{image}"
            f'<figcaption class="note">{_escaped(plot.caption)}</figcaption></figure>'
        )
    return "\n".join([*parts, "<h2>Tables</h2>", _html_tables(report), "</html>\n"])


class ReportFiles(NamedTuple):
    """Where the user wants the report, and the folder for its plots."""

    html: PathLike | None
    markdown: PathLike | None
    latex: PathLike | None
    figures: PathLike | None

    @property
    def _has_plots(self) -> bool:
        return self.html is not None or self.figures is not None

    def require_writable(self, *taken: PathLike | None) -> None:
        if self._has_plots and find_spec("matplotlib") is None:
            raise UsageError('plots need the extra "plot": pip install ".[plot]"')
        if self.figures is not None and os.path.isfile(self.figures):
            raise UsageError(f"cannot write {self.figures}: it is not a folder")
        for form, path in zip(self._fields[:3], self, strict=False):
            form_of_file(path, (), form)
        for path in taken:
            form_of_file(path, (), "csv")
        seen = {Path(each).resolve() for each in taken if each is not None}
        for path in filter(None, self[:3]):
            require_writable(path)
            if Path(path).resolve() in seen and not str(path).startswith("/dev/"):
                raise UsageError(f"{path} is named twice; write each to a file of its own")
            seen.add(Path(path).resolve())

    def write(self, report: Callable[[], Report], plotted: Callable[[], list[Plot]]) -> None:
        report, plots = cache(report), plotted() if self._has_plots else []
        page = partial(_html_page, plots=plots)
        for path, text_of in (self.markdown, markdown), (self.latex, latex), (self.html, page):
            if path is not None:
                with replacing(path) as stream:
                    stream.write(text_of(report()))
        if self.figures is not None:
            with naming_write_errors(self.figures):
                Path(self.figures).mkdir(parents=True, exist_ok=True)
            for plot in plots:
                for form in ("svg", "pdf"):
                    with replacing(Path(self.figures, f"{plot.name}.{form}")) as stream:
                        stream.buffer.write(plot.picture(form))
            for number, svg in enumerate((each.svg for each in report().tables if each.svg), 1):
                with replacing(Path(self.figures, f"position-{number}.svg")) as stream:
                    stream.write(svg)
