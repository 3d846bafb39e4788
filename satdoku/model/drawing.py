"""What a link draws and says, and what became of it."""

from typing import Literal, NamedTuple

from satdoku.rules.base import Rule

# Down and to the right from the grid's top left corner, in cell widths: r1c2 is (0.5, 1.5).
Point = tuple[float, float]
DrawingKind = Literal["line", "arrow", "circle", "rectangle", "text", "cage", "digits", "other"]


class Drawing(NamedTuple):
    """One thing that a link draws. Lengths are in cell widths, and colours are `#rrggbb` or "".

    `points` are the turns of a line or an arrow, the middles of a cage's cells, or else the one
    middle. A shaded cell is a rectangle of 1 by 1, and `digits` are small digits in a cell.
    `other` is what these fields cannot tell, such as a curve or a dashed line: it is never read.
    """

    kind: DrawingKind
    points: tuple[Point, ...]
    # Of a line, an outline, or a text alone.
    colour: str = ""
    fill: str = ""
    # For a line, its thickness; for a text alone, its size.
    width: float = 0
    height: float = 0
    text: str = ""
    # Degrees clockwise.
    angle: float = 0
    # Whether the site itself bars repeats in a cage. None if it does not say.
    distinct: bool | None = None


class UnreadDrawing(NamedTuple):
    """Drawings that make one shape, such as a line and its bulb, which no sentence explains."""

    # As it stands in `Reading.unread`.
    entry: str
    # Such as "green line".
    noun: str
    # In the order of the line, if it is one.
    cells: tuple[str, ...]
    parts: tuple[Drawing, ...]


class Sentence(NamedTuple):
    """A sentence that was understood, and the rules that it states. Advice states none."""

    text: str
    rules: tuple[Rule, ...] = ()
