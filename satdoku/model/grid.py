"""A filled or partly filled grid."""

from collections.abc import Iterable, Sequence
from typing import Any, overload

from satdoku.model.geometry import Geometry

# Of integers. Only a shape that is no plain square can have a None among them.
_Values = tuple[Any, ...]


class Grid(Sequence[_Values]):
    """An immutable sequence of rows of the puzzle's own values.

    A gap is None. A blank is 0, or None where 0 is a value.
    """

    __slots__ = ("_cells", "_geometry")

    def __init__(self, cells: Iterable[int], geometry: Geometry) -> None:
        self._cells = cells if type(cells) is bytes else bytes(iter(cells))
        self._geometry = geometry

    @property
    def geometry(self) -> Geometry:
        return self._geometry

    @property
    def cells(self) -> bytes:
        """A byte for each cell, as in `Puzzle.givens`. On a plain square these are the values."""
        return self._cells

    @property
    def size(self) -> int:
        """The longer side."""
        return self._geometry.size

    @property
    def extra(self) -> dict[str, int | None]:
        """The values of the cells outside the grid, by name."""
        return {name: self._value(self._geometry.parse(name)) for name in self._geometry.extras}

    @property
    def layers(self) -> dict[str, list[int | None]]:
        """The values of each layer, row after row. None for a hole, or if not yet known."""
        if not self._geometry.layers:
            return {}
        from satdoku.rules.language.evaluator import layer_values

        return layer_values(self._cells, self._geometry)

    def _value(self, cell: int | None) -> int | None:
        if cell is None:
            return None
        if digit := self._cells[cell]:
            return digit + self._geometry.offset
        return None if 0 in self._geometry.values else 0

    def tolist(self) -> list[list[Any]]:
        return [list(row) for row in self]

    def flat(self) -> list[Any]:
        """_Values after row, as a record holds it."""
        if self._geometry.is_plain:
            return list(self._cells)
        return [value for row in self for value in row]

    def __len__(self) -> int:
        return self._geometry.rows

    @overload
    def __getitem__(self, index: int) -> _Values: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Values]: ...
    def __getitem__(self, index: int | slice) -> _Values | list[_Values]:
        rows = range(len(self))
        if isinstance(index, slice):
            return [self[row] for row in rows[index]]
        if not self._geometry.is_plain:
            return tuple(self._value(cell) for cell in self._geometry.places[index])
        start = rows[index] * len(rows)
        return tuple(self._cells[start : start + len(rows)])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grid):
            return self._cells == other._cells and self._geometry == other._geometry
        if isinstance(other, list):
            return self.tolist() == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        geometry = self._geometry
        words = [str(digit + geometry.offset) if digit else "." for digit in self._cells]
        width = len(str(geometry.values[-1]))
        lines = [
            " ".join(("" if cell is None else words[cell]).rjust(width) for cell in row).rstrip()
            for row in geometry.places
        ]
        lines += (f"{name}={words[geometry.parse(name)]}" for name in geometry.extras)
        for name, values in self.layers.items():
            if any(value is not None for value in values):
                lines.append(f"{name}={' '.join('.' if v is None else str(v) for v in values)}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        shape = "" if self._geometry.is_plain else f", {self._geometry!r}"
        return f"Grid({list(self._cells)}{shape})"
