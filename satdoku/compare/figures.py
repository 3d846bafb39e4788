"""The plots of a comparison. Each is left out unless the runs can support it.

Each line has its own marker and dashes, so that none depends on colour.
"""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import inf, isfinite, isnan, nan
from statistics import median
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from satdoku.compare.documents import Plot
from satdoku.compare.intervals import FEWEST_RUNS
from satdoku.compare.runs import PHASES, RunRow
from satdoku.compare.standings import Measure, PairScore, Ranking
from satdoku.compare.sweep import by_fill, efforts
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
    """Make an axis logarithmic, with a linear stretch at the bottom if there is a 0."""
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


_MOST_LINES, _MOST_PANELS = 11, 6
# Neighbours differ in lightness and in hatching.
_PHASE_FILLS = (
    ("#CC79A7", "++"),
    ("#E69F00", ""),
    ("#56B4E9", "////"),
    ("#004C78", ""),
    ("#FFFFFF", "...."),
)
# For each pair's name, its rows at each place along the axis.
_Series = Mapping[str, Mapping[float, Sequence[RunRow]]]


def _picture(draw: Callable[..., Figure], *arguments: object) -> Callable[[str], bytes]:
    def picture(form: str) -> bytes:
        undated, data = {"Date" if form == "svg" else "CreationDate": None}, io.BytesIO()
        with rc_context(STYLE):
            draw(*arguments).savefig(data, format=form, metadata=undated, dpi=200)
        return data.getvalue()

    return picture


def plots_of(
    pairs: Sequence[PairScore], rankings: Sequence[Ranking], measure: Measure
) -> Iterator[Plot]:
    for ranking in rankings:
        for plot in _of_ranking(ranking, measure):
            if len(rankings) > 1:
                # A solver's name can be a user's, and this one is a file's.
                slug = "".join(char if char.isalnum() else "-" for char in ranking.solver)
                plot = plot._replace(
                    name=f"{plot.name}-{slug}", heading=f"{plot.heading}, {ranking.solver}"
                )
            yield plot
    if timed := [each for each in pairs if any(row.decided for row in each.rows)]:
        caption = "Where the wall time of each pair's decided runs went."
        ordered = sorted(timed, key=lambda each: each.par2)
        yield Plot("breakdown", "Time breakdown", caption, _picture(_breakdown, ordered))


def _of_ranking(ranking: Ranking, measure: Measure) -> Iterator[Plot]:
    ranked, base = ranking.standings, ranking.baseline
    lines = [each for each in ranked if each in ranked[: _MOST_LINES - 1] or each is base]
    lines = ranked if len(ranked) <= _MOST_LINES else lines
    some = f" These are {len(lines)} of the {len(ranked)} pairs: the first, and the baseline."
    shown = some if len(lines) < len(ranked) else ""
    sizes = sorted({row.size for row in base.rows})
    if not any(row.decided for each in ranked for row in each.rows):
        return
    for size, (at, effort) in product(sizes, enumerate(efforts(measure, lines))):
        counted = [each for each in lines if any(effort.value(r) is not None for r in each.rows)]
        levels = {each.name: by_fill(r for r in each.rows if r.size == size) for each in counted}
        if first := levels[counted[0].name]:
            runs = min(map(len, first.values()))
            banded = runs >= FEWEST_RUNS and len(levels) <= 3
            bars = ", with bars from the first to the third quartile" if banded else ""
            name = f"sweep-{effort.name}" if at else "sweep"
            yield Plot(
                f"{name}-{size}" if len(sizes) > 1 else name,
                f"{effort.noun.capitalize()} against fill, {size}x{size}",
                f"The median of at least {runs} runs at each fill{bars}. {_cut(effort)}{shown}",
                _picture(_trend, levels, effort, "fill: the share of cells that are given", banded),
            )
    if len(ranked) > 1 and not isnan(base.ratio):
        bars = "Bars are 95% intervals." if base.interval else "There are no intervals."
        caption = f"Each pair's {measure.head} over that of {base.name}. Less is better. {bars}"
        if any(each.tied_with for each in ranked):
            caption += " A rank with = is tied."
        yield Plot(
            "ranking", "Ratios to the baseline", caption, _picture(_ratios, ranking, measure)
        )
    if ranking.runs >= FEWEST_RUNS:
        caption = f"Each pair's decided runs, in order. Lower and further right is better.{shown}"
        yield Plot("cactus", "Cactus plot", caption, _picture(_cactus, lines, measure))
        if others := [each for each in ranked if each is not base][:_MOST_PANELS]:
            caption = "A point for each run. Above the diagonal, the baseline did better."
            if measure.is_time:
                caption += " An undecided run stands at twice the timeout."
            if len(others) < len(ranked) - 1:
                caption += f" These are the first {len(others)}."
            draw = _picture(_scatter, base, others, measure)
            yield Plot("scatter", f"Against {base.name}", caption, draw)
    if len(sizes) > 1:
        by_size: _Series = {
            each.name: {size: [row for row in each.rows if row.size == size] for size in sizes}
            for each in lines
        }
        caption = f"The median run at each size. {_cut(measure)}{shown}"
        draw = _picture(_trend, by_size, measure, "cells a side", False)
        yield Plot("growth", "Growth with grid size", caption, draw)


def _cut(measure: Measure) -> str:
    where = "lies on the timeout" if measure.is_time else "is left out"
    return f"A point at which half of the runs or more were undecided {where}."


def _timeout_line(axes: Axes, height: float) -> None:
    axes.axhline(height, color=GREY, linewidth=0.8)
    axes.annotate("timeout", (0.01, height), xycoords=("axes fraction", "data"), va="bottom")


def _trend(series: _Series, measure: Measure, across: str, banded: bool) -> Figure:
    figure, axes = canvas()
    levels = next(iter(series.values()))
    first = next(iter(levels.values()))[0]
    limit = 1000 * first.timeout if measure.is_time else nan
    drawn = []
    for number, (name, own) in enumerate(series.items()):
        ordered = [measure.ordered(rows) or [nan] for rows in own.values()]
        low, middle, high = (
            [limit if (value := pick(each)) == inf else value * measure.scale for each in ordered]
            for pick in (lambda v: v[len(v) // 4], median, lambda v: v[-1 - len(v) // 4])
        )
        axes.plot(list(own), middle, **(style := line_style(number, name)))
        if banded:
            axes.vlines(list(own), low, high, color=style["color"], linewidth=0.9)
        drawn += [*middle, *low, *high] if banded else middle
    if limit in drawn and measure.is_time:
        _timeout_line(axes, limit)
    logarithmic(axes, "y", drawn)
    if all(isinstance(each, int) for each in levels):
        axes.set_xticks(list(levels))
    else:
        cells = first.holes + (first.givens or 0)
        conversions = (lambda fill: cells * (1 - fill)), (lambda holes: 1 - holes / cells)
        axes.secondary_xaxis("top", functions=conversions).set_xlabel("holes")
    axes.set(xlabel=across, ylabel=f"median {measure.label}")
    legend(figure)
    return figure


def _ratios(ranking: Ranking, measure: Measure) -> Figure:
    ranked = ranking.standings
    figure, axes = canvas(height=0.9 + 0.26 * len(ranked))
    axes.axvline(1, color=GREY, linewidth=0.8)
    for place, each in enumerate(ranked):
        if each.interval is not None and each is not ranking.baseline:
            axes.plot(each.interval, [place] * 2, "|-", color="black", linewidth=1)
    axes.plot([each.ratio for each in ranked], range(len(ranked)), "o", color=COLOURS[0], ms=5)
    logarithmic(axes, "x", [end for each in ranked for end in (each.ratio, *(each.interval or ()))])
    axes.set_yticks(
        range(len(ranked)), [f"{label(each.name)}   {each.standing}" for each in ranked]
    )
    axes.set(ylim=(len(ranked) - 0.5, -0.5), xlabel=f"{measure.noun}, as a ratio to the baseline")
    return figure


def _cactus(pairs: Sequence[PairScore], measure: Measure) -> Figure:
    figure, axes = canvas()
    drawn = []
    for number, pair in enumerate(pairs):
        values = [each * measure.scale for each in measure.ordered(pair.rows) if each != inf]
        marked = range(len(values) - 1, -1, -max(len(values) // 12, 1))
        style = line_style(number, pair.name)
        axes.plot(range(1, len(values) + 1), values, markevery=list(marked), **style)
        drawn += values
    if measure.is_time and not all(row.decided for each in pairs for row in each.rows):
        drawn.append(1000 * pairs[0].rows[0].timeout)
        _timeout_line(axes, drawn[-1])
    logarithmic(axes, "y", drawn)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="runs decided", ylabel=f"{measure.label}, at most")
    legend(figure)
    return figure


def _scatter(base: PairScore, others: Sequence[PairScore], measure: Measure) -> Figure:
    columns = min(len(others), 2 if len(others) == 4 else 3)
    rows, side = -(-len(others) // columns), 4.2 if columns == 1 else 7.8 / columns
    figure = Figure(figsize=(side * columns, (side + 0.2) * rows + 0.2), layout="constrained")
    sizes = sorted({row.size for row in base.rows})
    for place, other in enumerate(others, 1):
        axes = figure.add_subplot(rows, columns, place)
        both = zip(
            base.rows, map(measure.value, base.rows), map(measure.value, other.rows), strict=True
        )
        scale = measure.scale
        points = [
            (row.size, x * scale, y * scale)
            for row, x, y in both
            if x is not None and y is not None
        ]
        for number, size in enumerate(sizes):
            own = [point for point in points if point[0] == size]
            axes.plot(
                [x for _, x, _ in own],
                [y for _, _, y in own],
                MARKERS[number % len(MARKERS)],
                color=COLOURS[number % len(COLOURS)],
                markersize=4,
                fillstyle="none",
                label=f"{size}x{size}" if place == 1 else None,
                rasterized=len(own) > 2000,
            )
        for which in "xy":
            logarithmic(axes, which, [value for point in points for value in point[1:]])
        axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, transform=axes.transAxes)
        axes.set_box_aspect(1)
        axes.tick_params(labelsize=7.5)
        axes.tick_params("x", labelrotation=45)
        axes.set_title(
            label(other.name).replace(" / ", " /\n" if len(other.name) > 30 else " / "), fontsize=9
        )
    figure.supylabel(measure.label, fontsize=9)
    figure.supxlabel(f"{measure.label}, of {label(base.name)}", fontsize=9)
    if len(sizes) > 1:
        figure.legend(loc="outside upper center", ncols=len(sizes))
    return figure


def _breakdown(pairs: Sequence[PairScore]) -> Figure:
    figure, axes = canvas(height=1.1 + 0.28 * len(pairs))
    totals = [
        [
            sum(getattr(row, f"{phase}_seconds") or 0 for row in each.rows if row.decided)
            for phase in PHASES
        ]
        for each in pairs
    ]
    starts = [0.0] * len(pairs)
    for at, (phase, (colour, hatch)) in enumerate(zip(PHASES, _PHASE_FILLS, strict=True)):
        shares = [100 * own[at] / (sum(own) or 1) for own in totals]
        if any(shares):
            axes.barh(
                range(len(pairs)),
                shares,
                left=starts,
                color=colour,
                hatch=hatch,
                edgecolor="black",
                linewidth=0.5,
                label=phase,
            )
            starts = [start + share for start, share in zip(starts, shares, strict=True)]
    axes.set_yticks(range(len(pairs)), [label(each.name) for each in pairs])
    axes.set(xlim=(0, 100), ylim=(len(pairs) - 0.5, -0.5), xlabel="percent of the wall time")
    axes.grid(False)
    legend(figure)
    return figure


def size_plot(clauses: Mapping[str, Mapping[int, int]]) -> Plot:
    """The plot of each encoding's number of clauses at each size."""
    caption = "Both axes are logarithmic, so the slope is the power of the side."
    return Plot("sizes", "Growth with grid size", caption, _picture(_growth, clauses))


def _growth(clauses: Mapping[str, Mapping[int, int]]) -> Figure:
    figure, axes = canvas()
    for number, (name, own) in enumerate(clauses.items()):
        axes.plot(list(own), list(own.values()), **line_style(number, name))
    sizes = sorted({size for own in clauses.values() for size in own})
    logarithmic(axes, "x", sizes)
    logarithmic(axes, "y", [count for own in clauses.values() for count in own.values()])
    axes.set_xticks(sizes)
    axes.set(xlabel="cells a side", ylabel="clauses")
    legend(figure)
    return figure
