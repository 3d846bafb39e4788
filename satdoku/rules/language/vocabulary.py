"""What a formula can say about places: the lists of the grid, and the functions of a cell."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import product
from typing import Any

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry, usual_box
from satdoku.rules.base import Group
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.language.syntax import FUNCTIONS, Parsed, unknown

LISTS = ("grid", "rows", "columns", "boxes")


@dataclass(frozen=True, slots=True)
class Place:
    """A cell as a value. Its digit is read only when a number is needed."""

    cell: int


def usual_houses(geometry: Geometry) -> tuple[tuple[Group, ...], ...]:
    box = usual_box(geometry)
    boxes = Boxes(*box).groups(geometry) if box else ()
    return Rows().groups(geometry), Columns().groups(geometry), boxes


def houses(name: str, geometry: Geometry) -> tuple[Group, ...]:
    """The `rows`, the `columns` or the `boxes`."""
    if found := (geometry.houses or usual_houses(geometry))[LISTS.index(name) - 1]:
        return found
    raise InputError(f"the puzzle has no {name}")


def names_for(group: Group) -> dict[str, Any]:
    """What a formula calls its group."""
    names: dict[str, Any] = {"cells": list(map(Place, group))} if group else {}
    return names | {"cell": Place(group[0])} if len(group) == 1 else names


def require_names(parsed: Parsed, geometry: Geometry, bound: Collection[str]) -> None:
    """Also in the parts that are never reached."""
    own = [*bound, *LISTS, *geometry.layer_names]
    for node in parsed.free:
        if (name := node.id) in own:
            cause = f"{name} is also an extra cell" if name in geometry.extras else None
        elif name in geometry.extras:
            cause = None
        elif name in ("cell", "cells"):
            cause = f"{name} needs an `each`" + (" of single cells" if name == "cell" else "")
        elif name in FUNCTIONS:
            cause = f"{name} is a function, and needs brackets"
        elif re.match("[rR][0-9]", name):
            cause = _fault_of_cell(name, geometry)
        else:
            cause = unknown("name", name, [*own, *geometry.extras, "True", "False"])
        if cause:
            raise parsed.fault(node, cause)


def _fault_of_cell(name: str, geometry: Geometry) -> str | None:
    try:
        geometry.parse(name)
    except InputError as error:
        return str(error)
    return None


def named(name: str, geometry: Geometry) -> Any:
    """A cell, or one of the `LISTS`."""
    if name not in LISTS:
        return Place(geometry.parse(name))
    if name == "grid":
        return list(map(Place, geometry.grid_cells))
    return [list(map(Place, house)) for house in houses(name, geometry)]


def _box(geometry: Geometry, cell: int) -> int:
    """From 1, or 0 for a cell in none."""
    return next((at for at, box in enumerate(houses("boxes", geometry), 1) if cell in box), 0)


def _around(geometry: Geometry, cell: int) -> list[Place]:
    moves = ((y, x) for y, x in product((-1, 0, 1), repeat=2) if y or x)
    return list(map(Place, geometry.moves_from(cell, moves)))


def _ray(geometry: Geometry, cell: int, down: int, right: int) -> list[Place]:
    """The cells that a move reaches when it is made again and again, up to an edge or a hole."""
    if not (down or right):
        raise InputError("a ray must move")
    cells = [cell]
    while onward := geometry.moves_from(cells[-1], [(down, right)]):
        cells += onward
    return list(map(Place, cells[1:]))


# Each takes the geometry, a cell, and numbers that do not depend on digits.
OF_A_CELL: dict[str, Callable[..., Any]] = {
    "row": lambda geometry, cell: geometry.position(cell)[0] + 1,
    "column": lambda geometry, cell: geometry.position(cell)[1] + 1,
    "box": _box,
    "around": _around,
    "ray": _ray,
    "neighbours": lambda geometry, cell: list(map(Place, geometry.neighbours(cell))),
}
