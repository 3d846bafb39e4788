"""Penpa's numbered points: where each lies, and the cells and walls that they make."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import floor

from satdoku.errors import InputError
from satdoku.formats.sites.draft import editor_size, number
from satdoku.formats.sites.json_documents import as_list
from satdoku.formats.sites.regions import connected
from satdoku.model.drawing import Point
from satdoku.model.geometry import Geometry, Position
from satdoku.rules.base import Group

# From a cell's middle. Penpa numbers all cells, then all corners, then the two kinds of edge.
_LARGE_PLACES = ((0, 0), (0.5, 0.5), (0.5, 0), (0, 0.5))
# Then four small places in the corners of each cell, and then four at its sides.
_SMALL_PLACES = (
    ((-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25)),
    ((-0.3, 0), (0, 0.3), (0, -0.3), (0.3, 0)),
)
STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))


class PenpaBoard:
    """Two unseen rows and columns lie round it, and perhaps a margin round the grid itself."""

    def __init__(self, columns: int, rows: int, cells: object) -> None:
        if min(columns, rows) < 1:
            raise InputError("the Penpa board has no cells")
        self.width, self.count = columns + 4, (columns + 4) * (rows + 4)
        places = {divmod(index, self.width) for index in accumulate(map(number, as_list(cells)))}
        self.top, self.left = min(places, default=(0, 0))
        size = max(places, default=(0, 0))[0] - self.top + 1
        is_square = all(0 <= column - self.left < size for _, column in places)
        if not is_square or len(places) != size * size:
            raise InputError("of Penpa's boards, only a square one with no holes is read")
        self.geometry = Geometry.square(editor_size(size))
        self.has_margin = (columns, rows) != (size, size)

    def point(self, index: object) -> Point:
        layer, at = divmod(whole := number(index), self.count)
        if not 0 <= layer < 12:
            raise InputError(f"the board has no point {whole}")
        if layer < 4:
            down, right = _LARGE_PLACES[layer]
        else:
            at, place = divmod(whole % (4 * self.count), 4)
            down, right = _SMALL_PLACES[layer // 4 - 1][place]
        row, column = divmod(at, self.width)
        return row - self.top + 0.5 + down, column - self.left + 0.5 + right

    def cell_at(self, point: Point) -> int | None:
        """The cell whose middle it is."""
        y, x = point
        is_middle = y % 1 == x % 1 == 0.5 and self.geometry.contains(floor(y), floor(x))
        return self.geometry.cell(floor(y), floor(x)) if is_middle else None

    def middle(self, cell: int) -> Point:
        row, column = self.geometry.position(cell)
        return row + 0.5, column + 0.5

    def beside(self, cell: int) -> Iterator[tuple[Position, int | None]]:
        y, x = self.middle(cell)
        return ((step, self.cell_at((y + step[0], x + step[1]))) for step in STEPS)

    def side(self, cell: int, step: Position, reach: float) -> tuple[Point, Point]:
        """The segment that runs along one side of the cell, so far from its middle."""
        (y, x), (down, right) = self.middle(cell), step
        first = y + reach * (down or -1), x + reach * (right or -1)
        return first, (y + reach * (down or 1), x + reach * (right or 1))

    def areas(self, is_closed: Callable[[int, Position], bool]) -> list[Group]:
        """The sets of cells that no closed side parts."""
        pairs = (
            (cell, other)
            for cell in self.geometry.cells
            for (down, right), other in self.beside(cell)
            if other is not None and other > cell
            if not (is_closed(cell, (down, right)) or is_closed(other, (-down, -right)))
        )
        return connected(pairs, self.geometry)
