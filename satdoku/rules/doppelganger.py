"""Houses in which a 0 stands in for a missing digit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from satdoku.model.geometry import Geometry, parse_box
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, repeats
from satdoku.rules.fields import Cells, as_box
from satdoku.rules.houses import Boxes, Columns, Rows


def _as_optional_box(value: object) -> str | None:
    return None if value is None else as_box(value)


@dataclass(frozen=True)
class Doppelganger(Clue):
    """Each house has a 0 and lacks a digit: its own within its kind, and among those of its 0."""

    name = "doppelganger"
    # The extra cell that holds the digit which each house lacks.
    rows: Cells
    columns: Cells
    boxes: Cells = ()
    box: Annotated[str | None, _as_optional_box] = None

    def _kinds(self) -> list[tuple[Sequence[str], Rows | Columns | Boxes]]:
        boxes = [(self.boxes, Boxes(*parse_box(self.box)))] if self.box else []
        return [(self.rows, Rows()), (self.columns, Columns()), *boxes]

    def houses(self, geometry: Geometry) -> list[dict[int, Group]]:
        """For each kind of house, each one's cells by the cell of its missing digit."""
        return [
            dict(zip(geometry.parse_all(names), kind.groups(geometry), strict=True))
            for names, kind in self._kinds()
        ]

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        kinds = self.houses(geometry)
        completed = [(*house, missing) for kind in kinds for missing, house in kind.items()]
        return [*completed, *map(tuple, kinds)]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        houses = [each for kind in self.houses(geometry) for each in kind.items()]
        for missing, _ in houses:
            yield Condition((missing,), lambda digits: digits[0] != 0)
        for cell in geometry.grid_cells:
            lacking = [missing for missing, house in houses if cell in house]
            yield Condition((cell, *lacking), lambda d: d[0] != 0 or len(set(d[1:])) == len(d) - 1)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        size = geometry.rows
        if geometry.holes or (geometry.columns, geometry.values) != (size, range(size + 1)):
            yield "it needs a square grid without holes, and values from 0 to its side"
        if bool(self.boxes) != bool(self.box):
            yield "boxes and box go together"
        for names, kind in self._kinds():
            kind.validate(geometry)
            if not len(names) == len(kind.groups(geometry)) == size:
                yield f"it needs {size} {kind.name}, and a cell for each"
        yield from repeats(self.named_cells())
        for name in self.named_cells():
            if name not in geometry.extras:
                yield f"{name} is not an extra cell"

    def describe(self) -> str:
        return "the doppelganger rule"

    def meaning(self, geometry: Geometry) -> str:
        houses = "row, column and box" if self.box else "row and column"
        return (
            f"Each {houses} has a 0 and lacks one digit; no two of a kind lack the same digit, "
            f"and nor do the {houses} of a 0."
        )
