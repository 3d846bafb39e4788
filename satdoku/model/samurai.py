"""The Samurai: five 9x9 grids, of which the middle one shares a box with each of the others."""

from functools import cache
from itertools import product

from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.layouts import Subgrid

SIDE = 21
# The top left cell of each grid, in reading order.
CORNERS = ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12))


@cache
def samurai() -> Puzzle:
    """An empty Samurai, whose cells are named as those of a 21x21 grid."""
    covered = {(top + y, left + x) for top, left in CORNERS for y in range(9) for x in range(9)}
    geometry = Geometry(SIDE, SIDE, 9, holes=set(product(range(SIDE), range(SIDE))) - covered)
    return Puzzle.blank(
        geometry, rules=[Subgrid(f"r{top + 1}c{left + 1}") for top, left in CORNERS]
    )
