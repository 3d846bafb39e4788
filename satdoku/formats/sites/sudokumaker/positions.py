"""How SudokuMaker numbers cells, edges, corners, places outside the grid, and sets of digits."""

from collections.abc import Iterable, Sequence
from itertools import product

from satdoku.errors import InputError
from satdoku.formats.sites.draft import number
from satdoku.model.geometry import Geometry, Position


def cell_at(value: object, geometry: Geometry) -> str:
    if (cell := number(value)) not in geometry.cells:
        raise InputError(f"cell {cell} is outside the {geometry} grid")
    return geometry.name(cell)


def edge_at(value: object, geometry: Geometry) -> tuple[str, str]:
    """The two cells, in reading order."""
    half_row, column = divmod(number(value), geometry.columns)
    row, is_below = divmod(half_row, 2)
    ends = [(row, column), (row + 1, column)] if is_below else [(row, column - 1), (row, column)]
    if not all(geometry.contains(*end) for end in ends):
        raise InputError(f"edge {value} lies between no two cells of the {geometry} grid")
    first, second = (geometry.name(geometry.cell(*end)) for end in ends)
    return first, second


def edge_number(cells: Sequence[int], geometry: Geometry) -> int:
    (row, column), (other_row, other_column) = map(geometry.position, sorted(cells))
    return (row + other_row) * geometry.columns + max(column, other_column)


def corner_at(value: object, geometry: Geometry) -> list[str]:
    """The cells that touch it, in reading order."""
    row, column = divmod(number(value), geometry.columns + 1)
    around = product((row - 1, row), (column - 1, column))
    if not (cells := [geometry.cell(*each) for each in around if geometry.contains(*each)]):
        raise InputError(f"corner {value} is outside the {geometry} grid")
    return list(map(geometry.name, cells))


def outside_at(value: object, geometry: Geometry) -> Position:
    row, column = divmod(number(value), geometry.columns + 2)
    if not 0 <= row <= geometry.rows + 1 or geometry.contains(row - 1, column - 1):
        raise InputError(f"outer cell {value} is not just outside the {geometry} grid")
    return row - 1, column - 1


def outside_number(row: int, column: int, geometry: Geometry) -> int:
    return (row + 1) * (geometry.columns + 2) + column + 1


def set_at(value: object, geometry: Geometry) -> list[int]:
    """The app keeps digits in a set even after the puzzle's range has shrunk."""
    if (bits := number(value)) < 0:
        raise InputError(f"{bits} is not a set of digits")
    return [digit for digit in geometry.values if bits >> digit & 1]


def set_number(digits: Iterable[int]) -> int:
    return sum(1 << digit for digit in digits)
