"""What sort of puzzle to generate."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from satdoku.contracts.registry import Pair
from satdoku.errors import UsageError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle

# Cells that the symmetry takes to one another.
Orbit = tuple[int, ...]

# Where a cell goes, given its row, its column, the last row and the last column.
_Move = Callable[[int, int, int, int], tuple[int, int]]
SYMMETRIES: dict[str, _Move] = {
    "none": lambda row, column, bottom, right: (row, column),
    "rotational": lambda row, column, bottom, right: (bottom - row, right - column),
    "quarter": lambda row, column, bottom, right: (column, bottom - row),
    "mirror": lambda row, column, bottom, right: (row, right - column),
    "flip": lambda row, column, bottom, right: (bottom - row, column),
    "diagonal": lambda row, column, bottom, right: (column, row),
}
KINDS = ("proper", "ambiguous", "impossible")
VARIANTS = ("killer",)
ATTEMPTS = 1000


class Recipe(NamedTuple):
    # Its rules and givens are in every puzzle.
    frame: Puzzle
    symmetry: str
    minimal: bool
    givens: int | None
    fill: float | None
    kind: str
    pair: Pair
    grade: str | None = None
    variant: str | None = None

    @property
    def has_blank_frame(self) -> bool:
        frame = self.frame
        return frame.box is not None and frame == Puzzle.blank(frame.size, frame.box)


@cache
def images(geometry: Geometry, symmetry: str) -> tuple[int, ...]:
    """Where the symmetry takes each cell of the grid."""
    last = geometry.rows - 1, geometry.columns - 1
    places = [SYMMETRIES[symmetry](*geometry.position(cell), *last) for cell in geometry.grid_cells]
    if not all(geometry.contains(*place) for place in places):
        raise UsageError(f"this {geometry} grid has no {symmetry} symmetry")
    return tuple(geometry.cell(*place) for place in places)


@cache
def orbits(geometry: Geometry, symmetry: str) -> tuple[Orbit, ...]:
    to = images(geometry, symmetry)
    turns = ({cell, to[cell], to[to[cell]], to[to[to[cell]]]} for cell in geometry.grid_cells)
    return tuple(sorted({tuple(sorted(members)) for members in turns}))
