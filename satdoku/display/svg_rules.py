"""Drawing a puzzle's rules. The grid's top left corner is the origin, and a cell is CELL wide."""

from dataclasses import dataclass, field

from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Boxes, Columns, Rows

CELL = 48


@dataclass
class Decorations:
    # SVG elements that go beneath the grid lines, and above them but beneath the digits.
    under: list[str] = field(default_factory=list)
    over: list[str] = field(default_factory=list)
    # Room needed on every side of the grid.
    margin: float = 0
    # Plain text for the caption: the rules that the picture does not show by itself.
    legend: list[str] = field(default_factory=list)


def decorations(puzzle: Puzzle) -> Decorations:
    others = [rule for rule in puzzle.rules if not isinstance(rule, Rows | Columns | Boxes)]
    return Decorations(legend=[rule.describe() for rule in others])
