"""The plots of a comparison."""

from collections.abc import Callable
from itertools import cycle
from statistics import median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from satdoku.escaping import printable
from satdoku.lab.comparison import Comparison
from satdoku.lab.runs import PHASES, REFERENCE
from satdoku.lab.standings import Standing

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers serve in grey print.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#7F3C8D")
_MARKERS = "os^Dv<>PX*h"
_DASHES = ("-", "--", "-.")

# The same comparison gives the same files, and a name with a $ in it is not a formula.
STYLE: dict[Any, Any] = {
    "svg.hashsalt": "satdoku",
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
}


def _styles(comparison: Comparison) -> list[tuple[Standing, dict[str, Any]]]:
    styled = []
    marks = zip(cycle(_COLOURS), cycle(_MARKERS))
    for rank, (standing, (colour, marker)) in enumerate(
        zip(comparison.standings, marks, strict=False)
    ):
        style = {"color": colour, "linestyle": _DASHES[rank // len(_COLOURS) % len(_DASHES)]}
        if standing.encoding == REFERENCE:
            style = {"color": "#333333", "linestyle": ":"}
        label = printable(standing.name)
        styled.append((standing, style | {"marker": marker, "markersize": 4, "label": label}))
    return styled


def _canvas(width: float = 7.5, height: float = 4.2) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.add_subplot()
    axes.grid(color="#e3e3e3", linewidth=0.6)
    return figure, axes


def _log_seconds(axes: Axes, which: str) -> None:
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    low, high = axis.get_view_interval()
    # A short range needs ticks between the powers of ten, or it may have only one.
    steps = (1,) if high > 300 * low else (1, 2, 5) if high > 5 * low else tuple(range(1, 10))
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def cactus(comparison: Comparison) -> Figure:
    figure, axes = _canvas()
    for standing, style in _styles(comparison):
        times = sorted(row.par2 for row in standing.rows if row.decided)
        axes.plot(range(1, len(times) + 1), times, markevery=max(len(times) // 12, 1), **style)
    if not all(row.decided for row in comparison.rows):
        axes.axhline(comparison.conditions.timeout, color="#999999", linewidth=0.8, label="timeout")
    _log_seconds(axes, "y")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="runs decided", ylabel="seconds allowed for each")
    figure.legend(loc="outside right upper")
    return figure


def scatter(comparison: Comparison) -> Figure:
    figure, axes = _canvas(5.2, 4.6)
    best, second = (comparison.standings * 2)[:2]
    points = list(zip(best.rows, second.rows, strict=True))
    for size, colour, marker in zip(comparison.by_size, cycle(_COLOURS), cycle(_MARKERS)):
        own = [(one.par2, other.par2) for one, other in points if one.size == size]
        axes.plot(
            *zip(*own, strict=True),
            marker,
            color=colour,
            markersize=4,
            alpha=0.7,
            label=f"{size}x{size}",
            rasterized=len(own) > 2000,
        )
    times = [max(row.par2, 1e-7) for pair in points for row in pair]
    span = min(times) / 1.4, max(times) * 1.4
    axes.plot(span, span, color="#999999", linewidth=0.8)
    axes.set(xlim=span, ylim=span, aspect="equal")
    _log_seconds(axes, "x")
    _log_seconds(axes, "y")
    axes.set_xlabel(f"{printable(best.name)}, seconds")
    axes.set_ylabel(f"{printable(second.name)}, seconds")
    axes.legend(loc="lower right")
    return figure


def breakdown(comparison: Comparison) -> Figure:
    ranked = comparison.standings
    figure, axes = _canvas(height=1.2 + 0.3 * len(ranked))
    totals = [
        {
            phase: sum(getattr(row, f"{phase}_seconds") or 0 for row in each.rows if row.decided)
            for phase in PHASES
        }
        for each in ranked
    ]
    starts = [0.0] * len(ranked)
    for phase, colour in zip(PHASES, _COLOURS[4::-1], strict=True):
        shares = [100 * own[phase] / (sum(own.values()) or 1) for own in totals]
        if any(shares):
            axes.barh(
                range(len(ranked)),
                shares,
                left=starts,
                color=colour,
                edgecolor="white",
                label=phase,
            )
            starts = [start + share for start, share in zip(starts, shares, strict=True)]
    axes.set_yticks(range(len(ranked)), [printable(each.name) for each in ranked])
    axes.invert_yaxis()
    axes.set(xlim=(0, 100), xlabel="percent of the time of its decided runs")
    if any(starts):
        figure.legend(loc="outside right upper")
    return figure


def growth(comparison: Comparison) -> Figure:
    figure, axes = _canvas()
    sizes = list(comparison.by_size)
    for standing, style in _styles(comparison):
        times = [median(row.par2 for row in standing.rows if row.size == size) for size in sizes]
        axes.plot(sizes, times, **style)
    _log_seconds(axes, "y")
    axes.set_xticks(sizes, [f"{size}x{size}" for size in sizes])
    axes.set(xlabel="grid size", ylabel="median PAR-2 seconds")
    figure.legend(loc="outside right upper")
    return figure


# For each: its heading, how to read it, and what draws it.
FIGURES: dict[str, tuple[str, str, Callable[[Comparison], Figure]]] = {
    "cactus": (
        "Cactus plot",
        "How many runs each pair decides within a given time. Lower and further right is better.",
        cactus,
    ),
    "scatter": (
        "The best two",
        "One point for each run. Above the line, the best pair was the faster. "
        "An undecided run stands at twice the timeout.",
        scatter,
    ),
    "breakdown": (
        "Time breakdown",
        "Encoding is Python's work; loading hands the formula over; "
        "unique is the second call, with the first solution forbidden.",
        breakdown,
    ),
    "growth": (
        "Growth with grid size",
        "The median run at each size. It takes puzzles of several sizes to show a trend.",
        growth,
    ),
}
