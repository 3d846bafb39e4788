"""The ISS constraint types about regions: boxes, jigsaws, chaos construction and their kin."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.iss.arguments import (
    Arguments,
    Reader,
    Setting,
    cell_of,
    integer,
    split_at,
)
from satdoku.formats.sites.iss.clues import ignore_arguments
from satdoku.formats.sites.iss.layout import tiling_box
from satdoku.rules.base import Group, Rule
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.counts import Clone
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Columns, Rows
from satdoku.rules.layouts import BoxPattern, Jigsaw, Region


def jigsaw_layout(arguments: Arguments, setting: Setting) -> Jigsaw:
    geometry, size = setting.geometry, setting.region_size
    if len(arguments) == 2 and re.fullmatch("[0-9]+x[0-9]+", arguments[0]):
        arguments = arguments[1:]
    if len(arguments) != 1 or len(arguments[0]) != len(geometry.grid_cells):
        raise InputError(f"the layout needs {len(geometry.grid_cells)} symbols")
    areas = Counter(arguments[0])
    usual = range(max(geometry.rows, geometry.columns), geometry.digit_count + 1)
    free = [symbol for symbol, area in areas.items() if area not in usual]
    if len(free) > 1 or {areas[symbol] for symbol in areas.keys() - free} != {size}:
        raise InputError(f"all regions but one at most need {size} cells")
    return Jigsaw([0 if symbol in free else ord(symbol) + 1 for symbol in arguments[0]])


def _box_pattern(kind: str) -> Reader:
    def read(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
        ignore_arguments(arguments, setting)
        geometry, size = setting.geometry, setting.region_size
        if kind == "windoku":
            size = setting.stated_size or geometry.digit_count
        if (box := tiling_box(geometry, size)) is None:
            raise InputError(f"a {geometry} grid has no boxes of {size} cells")
        rule = BoxPattern(kind, str(box))
        if size == geometry.rows or not geometry.is_plain:
            yield rule
        else:
            yield from (Region(list(map(geometry.name, g))) for g in rule.groups(geometry))

    return read


def same_values(regions: Sequence[Group], setting: Setting) -> Iterator[Rule]:
    """The largest of the rows, the columns and these."""
    geometry = setting.geometry
    houses = [*Rows().groups(geometry), *Columns().groups(geometry), *regions]
    most = max(map(len, houses))
    parts = [list(map(geometry.name, house)) for house in houses if len(house) == most]
    if most < geometry.digit_count and len(parts) > 1:
        yield Clone(parts, any_order=True)


def _chaos(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    ignore_arguments(arguments, setting)
    yield ChaosConstruction(setting.stated_size)


def _chaos_clue(arguments: Arguments, setting: Setting) -> tuple[str, list[list[str]], int]:
    """Its cell, its lists of labels as cells of the grid, and its offset."""
    geometry, layout = setting.geometry, setting.layout
    name, offset, *labels = *arguments, *[""] * (2 - len(arguments))
    if integer(offset) not in (0, 1):
        raise InputError("the offset is 0 or 1")
    cells = dict(zip(layout.cells_of("CC"), layout.cells_of(""), strict=False))
    lists = split_at(labels, "-", geometry) if labels else []
    if strays := [label for each in lists for label in each if label not in cells]:
        raise InputError(f"{strays[0]} is not one of chaos construction's cells, such as CC1")
    return cell_of(name, geometry), [[cells[c] for c in each] for each in lists], integer(offset)


def _chaos_count(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    cell, lists, offset = _chaos_clue(arguments, setting)
    if len(lists) > 1:
        raise InputError("it takes one list of cells")
    yield ChaosCount(cell, lists[0] if lists else (), offset)


def _connected_values(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    if len(arguments) not in (2, 3):
        raise InputError("it takes a group of cells, values and perhaps a size")
    prefix, values, size, *_ = *arguments, ""
    if prefix not in setting.layout.groups:
        raise InputError(f"the puzzle has no group of cells {brief(prefix)}")
    digits = sorted({integer(each) for each in re.split("[_,]", values)})
    rows = setting.layout.groups[prefix] if prefix else ()
    yield ConnectedValues(digits, integer(size) if size else None, rows)


def _doppelganger(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    ignore_arguments(arguments, setting)
    geometry, cells = setting.geometry, setting.layout.cells_of
    if setting.region_size != geometry.rows:
        raise InputError(f"it needs regions of {geometry.rows} cells")
    box = str(tiling_box(geometry, geometry.rows)) if cells("DGB") else None
    # ISS names the cells after how they are drawn: those of the rows form a column.
    yield Doppelganger(cells("DGC"), cells("DGR"), cells("DGB"), box)


READERS: dict[str, Reader] = {
    "ChaosArrow": lambda arguments, setting: [ChaosArrow(*_chaos_clue(arguments, setting))],
    "ChaosConstruction": _chaos,
    "ChaosCount": _chaos_count,
    "ConnectedValues": _connected_values,
    "DisjointSets": _box_pattern("disjoint"),
    "Doppelganger": _doppelganger,
    "Jigsaw": lambda arguments, setting: [jigsaw_layout(arguments, setting)],
    "Windoku": _box_pattern("windoku"),
}
