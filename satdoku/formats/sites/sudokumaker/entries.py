"""One entry of a SudokuMaker puzzle's constraints, and checked access to its fields."""

from collections.abc import Iterator
from reprlib import repr as brief
from typing import Any, NamedTuple

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Draft, Names, naming
from satdoku.formats.sites.json_documents import as_list, as_object
from satdoku.formats.sites.sudokumaker.positions import cell_at
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Group
from satdoku.rules.fields import as_flag

Fields = dict[str, Any]

# Even on one cell these show something: a bulb, a shade, or the ends of a line.
_SEEN_ON_ONE_CELL = (300, 302, 403, 407, 409)


def flag(fields: Fields, key: str, usual: bool = False) -> bool:
    with naming(key):
        return usual if fields.get(key) is None else as_flag(fields[key])


def required(fields: Fields, key: str) -> object:
    if fields.get(key) is None:
        raise InputError(f"a clue has no {key}: {brief(fields)}")
    return fields[key]


class Entry(NamedTuple):
    type: int
    # What setters call it.
    noun: str
    fields: Fields
    draft: Draft
    # Those of each entry that defines regions.
    layouts: list[list[Group]]

    def __str__(self) -> str:
        return f"{self.noun} (type {self.type})"

    @property
    def geometry(self) -> Geometry:
        return self.draft.geometry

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
            elif line and self.type in _SEEN_ON_ONE_CELL:
                self.doubt(line, "has too few cells to rule anything out")
            else:
                self.draft.warnings.append(f"a {self.noun} that shows nothing was left out")

    def doubt(self, cells: Names, why: str = "is blank") -> None:
        place = f" at {cells[0]}" if cells else ""
        self.draft.unread.append(f"the {self.noun}{place}, which {why}")
