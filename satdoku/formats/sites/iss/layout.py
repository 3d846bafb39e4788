"""An ISS puzzle's cells: the grid, and the named groups of extra cells beside it."""

import re
from collections.abc import Iterable, Sequence

from satdoku.errors import InputError
from satdoku.formats.sites.draft import naming
from satdoku.formats.sites.iss.items import Item
from satdoku.model.geometry import Box, Geometry, Position, box_shapes
from satdoku.rules.chaos import label_names

LARGEST = 16
MOST_CELLS = 1000
_SHAPE = r"([0-9]{1,3})x([0-9]{1,3})(?:~(?:([0-9]{1,3})-)?([0-9]{1,3})?(?:~(Raw|Sudoku)?)?)?"


def tiling_box(geometry: Geometry, cells: int) -> Box | None:
    shapes = box_shapes(cells) if cells <= LARGEST**2 else ()
    fits = (b for b in shapes if geometry.rows % b.rows == geometry.columns % b.columns == 0)
    return next(fits, None)


def numbered(prefix: str, count: int) -> list[str]:
    return [prefix] if count == 1 else [f"{prefix}{n}" for n in range(1, count + 1)]


class CellGroups:
    """A group is laid out in rows as the grid is, so dots, quadruples and copies work there too."""

    def __init__(self, items: Sequence[Item]) -> None:
        grid, self.is_raw = _shape(items)
        # By prefix; the grid's is empty.
        self.groups: dict[str, list[list[str]]] = {}
        self.places: dict[str, tuple[str, Position]] = {}
        self._add("", map(grid.name, grid.cells), grid.columns)
        for prefix, (names, width) in sorted(_extra_groups(items, grid).items()):
            self._add(prefix, names, width or grid.columns)
        if len(self.places) > MOST_CELLS:
            raise InputError(f"an ISS puzzle has at most {MOST_CELLS:,} cells")
        extras = list(self.places)[len(grid.cells) :]
        self.geometry = Geometry(grid.rows, grid.columns, grid.values, extras=extras)

    def _add(self, prefix: str, names: Iterable[str], width: int) -> None:
        cells = list(names)
        self.groups[prefix] = [cells[at : at + width] for at in range(0, len(cells), width)]
        self.places |= {name: (prefix, divmod(at, width)) for at, name in enumerate(cells)}

    def cells_of(self, prefix: str) -> list[str]:
        return [name for row in self.groups.get(prefix, ()) for name in row]

    def moved(self, name: str, down: int, right: int) -> str | None:
        prefix, (row, column) = self.places[name]
        rows, row, column = self.groups[prefix], row + down, column + right
        is_there = 0 <= row < len(rows) and 0 <= column < len(rows[row])
        return rows[row][column] if is_there else None

    def are_neighbours(self, one: str, other: str) -> bool:
        return other in (self.moved(one, *move) for move in ((0, 1), (1, 0), (0, -1), (-1, 0)))


def _shape(items: Sequence[Item]) -> tuple[Geometry, bool]:
    grids, is_raw = dict[Geometry, None](), False
    for item in items:
        if item.type == "Shape":
            with naming(str(item)):
                shape = re.fullmatch(_SHAPE, "~".join(item.arguments))
                if not shape or max(int(shape[1]), int(shape[2])) > LARGEST:
                    raise InputError(f"this is not a shape of at most {LARGEST}x{LARGEST}")
                rows, columns = int(shape[1]), int(shape[2])
                values = range(int(shape[3] or 1), int(shape[4] or max(rows, columns)) + 1)
                if values.start > 1 or len(values) > LARGEST:
                    raise InputError(f"values start at 0 or 1, and there are at most {LARGEST}")
                grids[Geometry(rows, columns, values)] = None
            is_raw |= shape[5] == "Raw"
    if len(grids) > 1:
        shapes = " and ".join(each.describe() for each in grids)
        raise InputError(f"the parts disagree on the grid's size: {shapes}")
    return next(iter(grids), Geometry.square(9)), is_raw


def _extra_groups(items: Sequence[Item], grid: Geometry) -> dict[str, tuple[list[str], int]]:
    """The cells of each, and how many stand in a row, or 0 if it does not say."""
    groups: dict[str, tuple[list[str], int]] = {}
    for item in items:
        if item.type == "Var":
            with naming(str(item)):
                groups.update([_variables(item.arguments)])
        elif item.type == "ChaosConstruction":
            groups["CC"] = label_names(len(grid.cells)), 0
        elif item.type == "Doppelganger":
            groups |= {prefix: (numbered(prefix, grid.rows), 0) for prefix in ("DGR", "DGC")}
            box = tiling_box(grid, grid.rows)
            has_boxes = all(each.type != "NoBoxes" for each in items)
            if box and has_boxes:
                groups["DGB"] = numbered("DGB", grid.rows), box.columns
    return groups


def _variables(arguments: Sequence[str]) -> tuple[str, tuple[list[str], int]]:
    prefix, _, size, *others = *arguments, *[""] * (3 - len(arguments))
    shape = re.fullmatch(r"(?:([1-9][0-9]{0,3})x)?([1-9][0-9]{0,3})", size or "1")
    if others or not shape or not re.fullmatch("[A-Z]{1,19}", prefix):
        raise InputError("it takes a prefix in capitals, a label, and a size such as 9 or 3x3")
    count = min(int(shape[1] or 1) * int(shape[2]), MOST_CELLS + 1)
    return f"V{prefix}", (numbered(f"V{prefix}", count), int(shape[2]) if shape[1] else 0)
