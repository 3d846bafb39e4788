"""One entry of a SudokuMaker puzzle's constraints, and the places that its numbers mean."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from reprlib import repr as brief
from typing import Any, NamedTuple

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Draft, Names, naming, number
from satdoku.formats.sites.json_documents import Fields, as_list, as_object
from satdoku.formats.sites.sudokumaker.table import TYPES
from satdoku.formats.sites.tables import Template
from satdoku.model.geometry import Geometry, Position
from satdoku.rules.base import Group
from satdoku.rules.fields import as_flag

# Even on one cell these show something: a bulb, a shade, or the ends of a line.
_SEEN_ON_ONE_CELL = ("thermometer", "clone", "between", "arrow")


def flag(fields: Fields, key: str, usual: bool = False) -> bool:
    with naming(key):
        return usual if fields.get(key) is None else as_flag(fields[key])


def required(fields: Fields, key: str) -> object:
    if fields.get(key) is None:
        raise InputError(f"a clue has no {key}: {brief(fields)}")
    return fields[key]


class Element(NamedTuple):
    type: int
    fields: Fields
    draft: Draft
    # Those of each entry that defines regions.
    layouts: list[list[Group]]

    def __str__(self) -> str:
        return f"{TYPES[self.type].noun} (type {self.type})"

    @property
    def geometry(self) -> Geometry:
        return self.draft.geometry

    @property
    def rule(self) -> Template:
        return TYPES[self.type].rule

    def regions(self) -> list[Group]:
        if len(self.layouts) != 1:
            raise InputError(f"it needs one set of regions, and the puzzle has {len(self.layouts)}")
        return self.layouts[0]

    def items(self, key: str) -> list[Any]:
        with naming(key):
            return as_list(self.fields.get(key))

    def objects(self, key: str, known: str) -> list[Fields]:
        return [as_object(each, known) for each in self.items(key)]

    def names(self, cells: object) -> list[str]:
        return [cell_at(cell, self.geometry) for cell in as_list(cells)]

    def cells(self) -> list[str]:
        return list(dict.fromkeys(self.names(self.items("cells"))))

    def lines(self, fewest: int, key: str = "lines") -> Iterator[list[str]]:
        for line in map(self.names, self.items(key)):
            if len(line) >= fewest:
                yield line
            elif line and self.rule.name in _SEEN_ON_ONE_CELL:
                self.doubt(line, "has too few cells to rule anything out")
            else:
                self.draft.warnings.append(
                    f"a {TYPES[self.type].noun} that shows nothing was left out"
                )

    def doubt(self, cells: Names, why: str = "is blank") -> None:
        place = f" at {cells[0]}" if cells else ""
        self.draft.unread.append(f"the {TYPES[self.type].noun}{place}, which {why}")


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
