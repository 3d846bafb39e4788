"""The shapes that clues are drawn with. The grid's top left corner is the origin."""

import html
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import singledispatch
from math import hypot

from satdoku.escaping import printable
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Rule
from satdoku.rules.clue import Clue
from satdoku.wording import capitalised

CELL = 48
BLACK, GREY, PALE, WHITE = "#111111", "#6f6f6f", "#d4d4d4", "#ffffff"

Point = tuple[float, float]


def stroke(paths: Iterable[Sequence[Point]], colour: str, width: float, dashes: str = "") -> str:
    data = ""
    for path in paths:
        data += "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in path)
        if len(path) > 1 and len(set(path)) == 1:
            # A line of no length is a disc in SVG, but nothing in PDF.
            data += "h0.1"
    style = f'stroke-dasharray="{dashes}"' if dashes else 'stroke-linecap="round"'
    return (
        f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:g}" '
        f'stroke-linejoin="round" {style}/>'
    )


def disc(centre: Point, radius: float, fill: str, edge: str = "none", width: float = 1.5) -> str:
    return (
        f'<circle cx="{centre[0]:g}" cy="{centre[1]:g}" r="{radius:g}" fill="{fill}" '
        f'stroke="{edge}" stroke-width="{width:g}"/>'
    )


def plate(centre: Point, width: float, height: float, fill: str, opacity: float = 1) -> str:
    return (
        f'<rect x="{centre[0] - width / 2:g}" y="{centre[1] - height / 2:g}" width="{width:g}" '
        f'height="{height:g}" fill="{fill}" fill-opacity="{opacity:g}"/>'
    )


def label(centre: Point, text: str, size: float, colour: str = BLACK) -> str:
    return (
        f'<text x="{centre[0]:g}" y="{centre[1] + 0.35 * size:.1f}" font-size="{size:g}" '
        f'text-anchor="middle" fill="{colour}">{html.escape(printable(text))}</text>'
    )


def toward(start: Point, end: Point, distance: float) -> Point:
    """The point that lies this far from the start in the direction of the end."""
    across, down = end[0] - start[0], end[1] - start[1]
    scale = distance / (hypot(across, down) or 1)
    return start[0] + across * scale, start[1] + down * scale


def chevron(tail: Point, tip: Point, length: float) -> list[Point]:
    """An arrowhead at the tip."""
    x, y = toward(tip, tail, length)
    across, down = 0.8 * (tip[1] - y), 0.8 * (x - tip[0])
    return [(x + across, y + down), tip, (x - across, y - down)]


class Canvas:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        # SVG elements that go beneath the grid lines, and above them but beneath the digits.
        self.under: list[str] = []
        self.over: list[str] = []
        # Room needed on every side of the grid.
        self.margin = 0
        # Plain text for the caption: the rules that the picture does not show by itself.
        self.legend: dict[str, None] = {}
        # Whatever the order of the rules, the smaller shape lies on the larger: shading,
        # thermometers, the lines of `under`, thin lines, bulbs, and what shows inside a bulb.
        self.shading: list[str] = []
        self.broad: list[str] = []
        self.thin: list[str] = []
        self.bulbs: list[str] = []
        self.cores: list[str] = []
        self._labels: list[str] = []
        self._tag_widths: dict[tuple[int, bool], float] = {}
        self._outlines: Counter[int] = Counter()
        self._outside: Counter[tuple[int, int]] = Counter()
        self._marks: dict[Point, list[Rule]] = {}
        self._names: dict[object, int] = {}

    def finish(self) -> None:
        lines = *self.broad, *self.under, *self.thin
        self.under[:] = [*self.shading, *lines, *dict.fromkeys(self.bulbs + self.cores)]
        self.over += self._labels

    @contextmanager
    def classed(self, name: str) -> Iterator[None]:
        """Gives this class to all that is drawn meanwhile."""
        lines = self.under, self.shading, self.broad, self.thin
        layers = *lines, self.over, self.bulbs, self.cores, self._labels
        starts = list(map(len, layers))
        yield
        for layer, start in zip(layers, starts, strict=True):
            if layer[start:]:
                layer[start:] = [f'<g class="{name}">{"".join(layer[start:])}</g>']

    def explain(self, sentence: str) -> None:
        self.legend[sentence] = None

    def caption(self, rule: Rule, look: str) -> None:
        """What the rule means, after how a reader knows it in the picture."""
        meaning = rule.meaning(self.geometry)
        self.explain(f"{look}: {meaning[:1].lower()}{meaning[1:]}")

    def name(self, letter: str, meaning: object) -> str:
        """A short name such as E2, the same for the same meaning."""
        if (letter, meaning) not in self._names:
            self._names[letter] = self._names[letter, meaning] = self._names.get(letter, 0) + 1
        return f"{letter}{self._names[letter, meaning]}"

    def marks_before(self, rule: Rule, place: Point) -> int:
        """How many other marks stand there. The rule's own now does too."""
        if rule not in (marks := self._marks.setdefault(place, [])):
            marks.append(rule)
        return marks.index(rule)

    def centre(self, cell: int) -> Point:
        row, column = self.geometry.position(cell)
        return (column + 0.5) * CELL, (row + 0.5) * CELL

    def path(self, cells: Iterable[int]) -> list[Point]:
        return [self.centre(cell) for cell in cells]

    def shade(self, cells: Iterable[int], colour: str = GREY) -> None:
        self.shading += [plate(self.centre(cell), CELL, CELL, colour, 0.2) for cell in cells]

    def tag(self, cell: int, text: str, low: bool = False) -> None:
        """Small text in a left corner of the cell, after any that is already there."""
        x, y = self.centre(cell)
        width, taken = 6 * len(text) + 2, self._tag_widths.get((cell, low), 0)
        self._tag_widths[cell, low] = taken + width + 2
        centre = x - CELL / 2 + 2 + taken + width / 2, y + (CELL / 2 - 7.5) * (1 if low else -1)
        self._labels += plate(centre, width, 10.5, WHITE, 0.9), label(centre, text, 10.5)

    def tagged(self, cell: int) -> tuple[bool, bool]:
        """Whether the cell has a tag at the top, and one at the bottom."""
        return (cell, False) in self._tag_widths, (cell, True) in self._tag_widths

    def outside(self, row: int, column: int, step: tuple[int, int]) -> Point:
        """A free place for a clue, at this cell beyond the grid or some steps further out."""
        while self._outside[row, column]:
            row, column = row + step[0], column + step[1]
        self._outside[row, column] += 1
        depth = max(-row, -column, row + 1 - self.geometry.rows, column + 1 - self.geometry.columns)
        self.margin = max(self.margin, depth * CELL - 6)
        return (column + 0.5) * CELL, (row + 0.5) * CELL

    def cage(
        self, cells: Collection[int], text: str, dashes: str = "4 3", colour: str = BLACK
    ) -> None:
        """An outline just inside the cells, and further in where there already is one."""
        depth = max(self._outlines[cell] for cell in cells)
        self._outlines.update(set(cells))
        self.over.append(stroke(self.border(cells, 4 + 3 * min(depth, 3)), colour, 1, dashes))
        if text:
            self.tag(min(cells), text)

    def border(self, cells: Collection[int], inset: float) -> Iterator[list[Point]]:
        inside = set(map(self.geometry.position, cells))
        reach = CELL / 2 - inset
        for row, column in sorted(inside):
            x, y = self.centre(self.geometry.cell(row, column))
            for down, right in (-1, 0), (0, 1), (1, 0), (0, -1):
                if (row + down, column + right) in inside:
                    continue
                ends = []
                for along_y, along_x in (-right, -down), (right, down):
                    # A side stops short at a corner, and runs on round a corner that turns in.
                    goes_on = (row + along_y, column + along_x) in inside
                    turns_in = (row + along_y + down, column + along_x + right) in inside
                    length = CELL / 2 + (inset * turns_in if goes_on else -inset)
                    ends.append(
                        (x + right * reach + along_x * length, y + down * reach + along_y * length)
                    )
                yield ends


def draw_rule(rule: Rule, canvas: Canvas) -> None:
    names = list(rule.named_cells()) if isinstance(rule, Clue) else []
    if set(names).isdisjoint(canvas.geometry.extras):
        # By exact type: a subclass may mean something else than its parent's picture says.
        draw.registry.get(type(rule), draw.registry[object])(rule, canvas)
    else:
        place = f"{capitalised(rule.describe())} is on {' '.join(names)}."
        canvas.explain(f"{place} {rule.meaning(canvas.geometry)}")


@singledispatch
def draw(rule: Rule, canvas: Canvas) -> None:
    """A rule that has no drawing says so, and is told in words."""
    cells = " ".join(map(canvas.geometry.name, rule.at(canvas.geometry)))
    clue = f"{rule.describe()}, on {cells}" if cells else rule.describe()
    canvas.explain(f"Not drawn: {clue}. {rule.meaning(canvas.geometry)}".rstrip())
