"""A filled or partly filled grid."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import overload

Row = tuple[int, ...]


class Grid(Sequence[Row]):
    """An immutable sequence of rows of integers, with 0 for a blank."""

    __slots__ = ("_cells",)

    def __init__(self, cells: Iterable[int]) -> None:
        self._cells = cells if type(cells) is bytes else bytes(iter(cells))

    @property
    def cells(self) -> bytes:
        """The values in row-major order, one byte each."""
        return self._cells

    @property
    def size(self) -> int:
        return isqrt(len(self._cells))

    def tolist(self) -> list[list[int]]:
        return [list(row) for row in self]

    def __len__(self) -> int:
        return self.size

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        size = self.size
        if isinstance(index, slice):
            return [self[row] for row in range(size)[index]]
        start = range(size)[index] * size
        return tuple(self._cells[start : start + size])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grid):
            return self._cells == other._cells
        if isinstance(other, list):
            return self.tolist() == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        width = len(str(self.size))
        return "\n".join(" ".join(f"{value or '.':>{width}}" for value in row) for row in self)

    def __repr__(self) -> str:
        return f"Grid({list(self._cells)})"
