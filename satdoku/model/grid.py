"""A filled or partly filled grid."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import Any, overload

from satdoku.model.geometry import Geometry

# Of integers. Only a shape that is no plain square can have a None among them.
Row = tuple[Any, ...]


class Grid(Sequence[Row]):
    """An immutable sequence of rows of the puzzle's own values.

    A gap is None. A blank is 0, or None where 0 is a value.
    """

    __slots__ = ("_cells", "_layout")

    def __init__(self, cells: Iterable[int], layout: Geometry | None = None) -> None:
        """`layout` is the puzzle's: None for a plain square."""
        self._cells = cells if type(cells) is bytes else bytes(iter(cells))
        self._layout = layout

    @property
    def cells(self) -> bytes:
        """A byte for each cell, as in `Puzzle.givens`. On a plain square these are the values."""
        return self._cells

    @property
    def size(self) -> int:
        """The longer side."""
        layout = self._layout
        return isqrt(len(self._cells)) if layout is None else max(layout.rows, layout.columns)

    @property
    def extra(self) -> dict[str, int | None]:
        """The values of the cells outside the grid, by name."""
        if (layout := self._layout) is None:
            return {}
        return {name: self._value(layout, layout.parse(name)) for name in layout.extras}

    def _value(self, layout: Geometry, cell: int | None) -> int | None:
        if cell is None:
            return None
        if digit := self._cells[cell]:
            return digit + layout.offset
        return None if 0 in layout.values else 0

    def tolist(self) -> list[list[Any]]:
        return [list(row) for row in self]

    def flat(self) -> list[Any]:
        """Row after row, as a record holds it."""
        if self._layout is None:
            return list(self._cells)
        return [value for row in self for value in row]

    def __len__(self) -> int:
        return self.size if self._layout is None else self._layout.rows

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        rows = range(len(self))
        if isinstance(index, slice):
            return [self[row] for row in rows[index]]
        if (layout := self._layout) is not None:
            return tuple(self._value(layout, cell) for cell in layout.places[index])
        start = rows[index] * len(rows)
        return tuple(self._cells[start : start + len(rows)])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grid):
            return self._cells == other._cells and self._layout == other._layout
        if isinstance(other, list):
            return self.tolist() == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        if not self._cells:
            return ""
        layout = self._layout or Geometry.square(self.size)
        words = [str(digit + layout.offset) if digit else "." for digit in self._cells]
        width = len(str(layout.values[-1]))
        lines = [
            " ".join(("" if cell is None else words[cell]).rjust(width) for cell in row).rstrip()
            for row in layout.places
        ]
        return "\n".join(lines + [f"{name}={words[layout.parse(name)]}" for name in layout.extras])

    def __repr__(self) -> str:
        layout = "" if self._layout is None else f", {self._layout!r}"
        return f"Grid({list(self._cells)}{layout})"
