"""A comparison as one HTML page, and its plots as files for a paper."""

import base64
import html
import io
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from satdoku.display.tables import html_table
from satdoku.errors import UsageError
from satdoku.escaping import printable
from satdoku.files import naming_write_errors, replacing
from satdoku.lab.comparison import Comparison
from satdoku.lab.standings import RESAMPLES

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ccc; }
table { border-collapse: collapse; font-size: 14px; display: block; overflow-x: auto; }
th, td { padding: .2rem .6rem; text-align: left; border-bottom: 1px solid #e5e5e5; }
th { border-bottom: 1.5px solid #333; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.note { color: #555; font-size: 14px; margin: .3rem 0; }
.alarm { background: #fdecea; border-left: 4px solid #b3261e; padding: .4rem .8rem; }
figure { margin: 0; break-inside: avoid; }
img { max-width: 100%; }
"""
_METHOD = (
    "A run encodes a puzzle, loads a solver, finds a solution and looks for a second. PAR-2 is the "
    "mean wall time of a run, with each undecided one counted as twice the timeout. Ratios are to "
    f"the best pair. Intervals come from {RESAMPLES:,} paired bootstrap draws of puzzles and of "
    "their repeats."
)
_MOST_ALARMS = 20


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise UsageError('plots need the extra "plot": pip install ".[plot]"')


def plots(comparison: Comparison, form: Literal["svg", "pdf"]) -> Iterator[tuple[str, bytes]]:
    import matplotlib

    from satdoku.lab.figures import FIGURES, STYLE

    undated = {"Date": None} if form == "svg" else {"CreationDate": None}
    for name, (_, _, draw) in FIGURES.items():
        data = io.BytesIO()
        with matplotlib.rc_context(STYLE):
            draw(comparison).savefig(data, format=form, metadata=undated, dpi=200)
        yield name, data.getvalue()


def save_plots(comparison: Comparison, folder: Path) -> None:
    with naming_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for form in ("svg", "pdf"):
        for name, data in plots(comparison, form):
            with replacing(folder / f"{name}.{form}") as stream:
                stream.buffer.write(data)


def html_report(comparison: Comparison) -> str:
    from satdoku.lab.figures import FIGURES

    alarms = [*comparison.disagreements, *comparison.failures, *comparison.unreadable]
    if len(alarms) > _MOST_ALARMS:
        alarms[_MOST_ALARMS:] = [f"and {len(alarms) - _MOST_ALARMS:,} more"]
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Sudoku encodings compared</title>\n<style>{_STYLE}</style>",
        f"<h1>Sudoku encodings compared</h1>\n<p>{_METHOD}</p>",
        *(f'<p class="alarm">{html.escape(printable(alarm))}</p>' for alarm in alarms),
        html_table(["Setup", ""], list(comparison.setup().items())),
    ]
    for name, data in plots(comparison, "svg"):
        heading, caption, _ = FIGURES[name]
        source = f"data:image/svg+xml;base64,{base64.b64encode(data).decode()}"
        parts.append(
            f'<h2>{heading}</h2>\n<figure><img alt="{heading}" src="{source}">'
            f'<figcaption class="note">{html.escape(caption)}</figcaption></figure>'
        )
    return "\n".join([*parts, "<h2>Tables</h2>", comparison._repr_html_(), "</html>\n"])
