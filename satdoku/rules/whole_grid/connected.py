"""Digits whose cells form one region."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition
from satdoku.rules.clue import Clue, at_least, in_range, repeats
from satdoku.rules.fields import CellLists, Numbers, OptionalNumber


def components(cells: Collection[int], neighbours: Mapping[int, Sequence[int]]) -> list[list[int]]:
    left, found = set(cells), []
    while left:
        component = [left.pop()]
        for cell in component:
            component += left.intersection(neighbours[cell])
            left.difference_update(neighbours[cell])
        found.append(component)
    return found


@dataclass(frozen=True)
class ConnectedValues(Clue):
    """The cells that hold these digits form one orthogonally connected region."""

    name = "connected-values"
    digits: Numbers
    size: OptionalNumber = None
    # Cells that are laid out as a grid of their own. The main grid if left out.
    rows: CellLists = ()

    def adjacency(self, geometry: Geometry) -> dict[int, list[int]]:
        if not self.rows:
            return {cell: geometry.neighbours(cell) for cell in geometry.grid_cells}
        at = {
            (row, column): cell
            for row, names in enumerate(self.rows)
            for column, cell in enumerate(geometry.parse_all(names))
        }
        return {
            cell: [at[to] for to in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)) if to in at]
            for (y, x), cell in at.items()
        }

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        neighbours = self.adjacency(geometry)
        cells = tuple(neighbours)

        def members(digits: Sequence[int]) -> list[int]:
            return list(compress(cells, (digit in self.digits for digit in digits)))

        yield Condition(cells, lambda digits: len(components(members(digits), neighbours)) == 1)
        if self.size is not None:
            yield Condition(
                cells, lambda d: len(members(d)) == self.size, lambda d: len(members(d))
            )

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not self.digits:
            yield "it names no digit"
        if not all(self.rows):
            yield "a row has no cell"
        yield from in_range(self.digits, geometry)
        yield from at_least(1, "size", self.size)
        yield from repeats(self.named_cells())

    def describe(self) -> str:
        where = f" from {first}" if (first := next(self.named_cells(), None)) else ""
        return f"the connected region of ({', '.join(map(str, self.digits))}){where}"
