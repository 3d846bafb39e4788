"""How plots look: each line has its own marker and dashes, so that none depends on colour."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from satdoku.escaping import printable

# Okabe and Ito's palette, which colour-blind readers can tell apart, without its pale yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
MARKERS = "os^Dv<>PX*h"
_DASHES = ("-", "--", "-.", ":")
GREY = "#777777"
_LONGEST_LABEL = 48

# The same comparison gives the same files, and a name with a $ in it is not a formula.
STYLE: dict[Any, Any] = {
    "svg.hashsalt": "satdoku",
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#e3e3e3",
    "grid.linewidth": 0.6,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "legend.handlelength": 3.5,
}


def label(name: str) -> str:
    name, half = printable(name), _LONGEST_LABEL // 2
    name = name if len(name) <= _LONGEST_LABEL else f"{name[:half]}…{name[-half:]}"
    # A legend passes over what starts with an underscore.
    return f" {name}" if name.startswith("_") else name


def line_style(number: int, name: str) -> dict[str, Any]:
    return {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[number % len(MARKERS)],
        "linestyle": _DASHES[number % len(_DASHES)],
        "markerfacecolor": "white" if number % 2 else None,
        "markersize": 5,
        "linewidth": 1.3,
        "label": label(name),
    }


def canvas(width: float = 7.5, height: float = 4.4) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.add_subplot()


def legend(figure: Figure) -> None:
    labels = figure.axes[0].get_legend_handles_labels()[1]
    columns = max(1, min(len(labels), 5, 105 // (max(map(len, labels), default=1) + 12)))
    figure.set_figheight(figure.get_figheight() + 0.18 * (len(labels) // columns))
    figure.legend(loc="outside lower center", ncols=columns)


def logarithmic(axes: Axes, which: str, values: Iterable[float]) -> None:
    """With a linear stretch at the bottom if there is a 0."""
    drawn = [each for each in values if isfinite(each)]
    positive = [each for each in drawn if each > 0] or [1]
    axis = axes.xaxis if which == "x" else axes.yaxis
    if len(positive) < len(drawn) or 0 in drawn:
        getattr(axes, f"set_{which}scale")("symlog", linthresh=min(1, *positive), linscale=0.5)
        getattr(axes, f"set_{which}lim")(-0.2 * min(1, *positive), 1.6 * max(positive))
    else:
        low, high = min(positive) / 1.3, max(positive) * 1.3
        axes.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
        # A short range needs ticks between the powers of ten, or it may have only one.
        steps = (1,) if high > 100 * low else (1, 2, 5) if high > 5 * low else (1, 1.5, 2, 3, 5, 7)
        axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())
