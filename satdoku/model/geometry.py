"""The shape of a grid, its values, its boxes and its cell names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import product
from math import isqrt, prod
from numbers import Integral
from reprlib import repr as brief
from typing import Any, NamedTuple, NoReturn

from satdoku.errors import InputError, UsageError

MIN_SIZE = 4
MAX_SIZE = 144
MAX_VALUE = 999
MAX_EXTRAS = 10_000
# In the place of a box's shape, this asks for a Latin square.
NO_BOXES = "none"
_CELL_NAME = re.compile("[rR]([0-9]{1,4})[cC]([0-9]{1,4})")
# What starts like r1c2 is a slip in such a name.
EXTRA_NAME = re.compile("(?![rR][0-9])[A-Za-z][A-Za-z0-9_]{0,23}")

# A row and a column, from 0.
Position = tuple[int, int]
# Each name, with the range that the solver chooses from or the formula that works it out.
Layers = tuple[tuple[str, range | str], ...]
# The cells of each row, of each column and of each box.
HouseLists = tuple[tuple[tuple[int, ...], ...], ...]


class LayerPart(NamedTuple):
    """The cells that hold a layer, one for each of the grid's.

    A layer with more values than there are digits is written in that base, with a part a place.
    """

    layer: str
    # Follows `shade[r1c1]` in the name of a cell, as `//9` does.
    suffix: str
    scale: int
    values: range
    first: int


@dataclass(frozen=True, init=False, eq=False)
class Geometry:
    """The cells of a puzzle, and the values that each may hold.

    Cells are numbered from 0 in reading order. A hole has no number, and the extra cells, which
    lie outside the grid, come next. The cells of the layers that the solver chooses come last.

    Rules, their conditions and their lowerings speak of `values`, as a setter does. Bytes, masks,
    encoders and the reference solver speak of `digits`, which number the values from 1.
    """

    rows: int
    columns: int
    values: range
    holes: frozenset[Position]
    extras: tuple[str, ...]
    # A puzzle sets these two from its rules, for its formulas. Usual houses are left out.
    layers: Layers = field(default=(), repr=False)
    houses: HouseLists = field(default=(), repr=False)

    def __init__(
        self,
        rows: int,
        columns: int,
        values: range | int | None = None,
        holes: Iterable[str | Position] = (),
        extras: Iterable[str] = (),
    ) -> None:
        """`values` may be a count from 1, and is by default that of the longer side."""
        rows, columns = whole_number(rows, "rows"), whole_number(columns, "columns")
        if not (1 <= rows <= MAX_SIZE and 1 <= columns <= MAX_SIZE):
            raise InputError(f"a {rows}x{columns} grid is outside 1x1 to {MAX_SIZE}x{MAX_SIZE}")
        vars(self).update(
            rows=rows,
            columns=columns,
            values=_as_values(max(rows, columns) if values is None else values),
            holes=_as_holes(holes, rows, columns),
            extras=_as_extras(extras),
        )

    @staticmethod
    @cache
    def square(size: int) -> "Geometry":
        side = whole_number(size, "size")
        return Geometry(side, side)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.layers or self.houses:
            return Geometry.furnished, (self.furnished(), self.layers, self.houses)
        if self.is_plain:
            return Geometry.square, (self.rows,)
        return Geometry, (self.rows, self.columns, self.values, self.holes, self.extras)

    def furnished(self, layers: Layers = (), houses: HouseLists = ()) -> "Geometry":
        """The same shape with these layers and houses, and without its own."""
        is_same = (layers, houses) == (self.layers, self.houses)
        return self if is_same else self._with(layers=layers, houses=houses)

    def of_layer(self, values: range) -> "Geometry":
        """The grid as a rule sees it that reads a layer with these values."""
        return self._with(values=values, extras=(), layers=())

    def _with(self, **changes: object) -> "Geometry":
        changed = object.__new__(Geometry)
        vars(changed).update({f.name: getattr(self, f.name) for f in fields(self)}, **changes)
        return changed

    def _refuse_arithmetic(self, *others: object) -> NoReturn:
        raise UsageError(
            "a rule's methods are given a Geometry, which is no number; "
            "use its rows, columns, values or cells"
        )

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse_arithmetic
    __floordiv__ = __rfloordiv__ = __truediv__ = __mod__ = __rmod__ = _refuse_arithmetic
    __pow__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse_arithmetic

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Geometry):
            return self is other or self._shape == other._shape
        if isinstance(other, Integral):
            # A rule that asks `size == 9` would otherwise get a wrong answer, and no error.
            self._refuse_arithmetic()
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._shape)

    @cached_property
    def _shape(self) -> tuple[object, ...]:
        return tuple(getattr(self, each.name) for each in fields(self))

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    def describe(self) -> str:
        """Such as "a 6x8 grid of the values 0-7"."""
        parts = {"holes": self.holes, "extra cells": self.extras, "layers": self.layers}
        features = [name for name, cells in parts.items() if cells]
        having = f", with {' and '.join(features)}" if features else ""
        return f"a {self} grid of the values {self.span}{having}"

    @cached_property
    def is_plain(self) -> bool:
        """A full square of a size that classic puzzles have, with the values from 1 to its side."""
        is_square = MIN_SIZE <= self.rows == self.columns == self.digit_count
        return is_square and not (self.offset or self.holes or self.extras or self.layers)

    @cached_property
    def size(self) -> int:
        """The longer side."""
        return max(self.rows, self.columns)

    @property
    def side(self) -> int:
        """For what has a meaning only on a plain square."""
        if not self.is_plain:
            raise UsageError(f"{self.describe()} is not a plain square")
        return self.rows

    @cached_property
    def digit_count(self) -> int:
        return len(self.values)

    @cached_property
    def digits(self) -> range:
        return range(1, self.digit_count + 1)

    @cached_property
    def full_mask(self) -> int:
        return (1 << self.digit_count) - 1

    @cached_property
    def offset(self) -> int:
        """A value is its digit plus this."""
        return self.values[0] - 1

    @property
    def span(self) -> str:
        return f"{self.values[0]}-{self.values[-1]}"

    def digit_for(self, value: int, cell: int) -> int:
        if value not in (values := self.values_at(cell)):
            raise InputError(f"{self.name(cell)}: {value} is outside {values[0]}-{values[-1]}")
        return value - values.start + 1

    def value_for(self, digit: int, cell: int) -> int:
        return digit + self.values_at(cell).start - 1

    def values_at(self, cell: int) -> range:
        return self.values if cell < len(self.digit_cells) else self._part_at(cell).values

    def values_of(self, mask: int, cell: int = 0) -> tuple[int, ...]:
        offset = self.values_at(cell).start - 1
        return tuple([digit + offset for digit in digits_of(mask)])

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """All the digits of each cell. Only a layer's cell can have fewer than the rest."""
        return tuple((1 << len(self.values_at(cell))) - 1 for cell in self.cells)

    @cached_property
    def cells(self) -> range:
        return range(len(self.digit_cells) + len(self._parts) * len(self.grid_cells))

    @cached_property
    def digit_cells(self) -> range:
        """All but the layers' cells."""
        return range(len(self.grid_cells) + len(self.extras))

    @cached_property
    def layer_names(self) -> dict[str, range | str]:
        return dict(self.layers)

    def layer(self, name: str) -> range | str:
        if name not in self.layer_names:
            known = f"the puzzle has {', '.join(self.layer_names) or 'none'}"
            raise InputError(f"there is no layer {brief(name)}; {known}")
        return self.layer_names[name]

    @cached_property
    def _parts(self) -> list[LayerPart]:
        parts, base = list[LayerPart](), self.digit_count
        if self.layers and base < 2:
            raise InputError("a puzzle with layers has at least 2 values")
        for name, values in self.layers:
            scale = 1
            while isinstance(values, range):
                first = len(self.digit_cells) + len(parts) * len(self.grid_cells)
                suffix = f"//{scale}" if scale > 1 else ""
                if len(rest := range(values[0] // scale, values[-1] // scale + 1)) <= base:
                    parts.append(LayerPart(name, suffix, scale, rest, first))
                    break
                parts.append(LayerPart(name, f"{suffix}%{base}", scale, range(base), first))
                scale *= base
        return parts

    def parts_of(self, layer: str) -> list[LayerPart]:
        return [part for part in self._parts if part.layer == layer]

    def _part_at(self, cell: int) -> LayerPart:
        return self._parts[(cell - len(self.digit_cells)) // len(self.grid_cells)]

    def in_grid(self, cell: int) -> int:
        """For a layer's cell, the cell of the grid that it belongs to. Any other is itself."""
        return cell if cell in self.digit_cells else cell - self._part_at(cell).first

    @cached_property
    def grid_cells(self) -> range:
        """Without the extra cells and the layers."""
        return range(self.rows * self.columns - len(self.holes))

    @cached_property
    def _positions(self) -> list[Position]:
        everywhere = product(range(self.rows), range(self.columns))
        return [position for position in everywhere if position not in self.holes]

    @cached_property
    def _cell_at(self) -> dict[Position, int]:
        return {position: cell for cell, position in enumerate(self._positions)}

    @cached_property
    def _cell_named(self) -> dict[str, int]:
        """The grid's cells are added as they are asked for."""
        return {self.name(cell): cell for cell in self.cells[len(self.grid_cells) :]}

    @cached_property
    def places(self) -> tuple[tuple[int | None, ...], ...]:
        """The cells of each row, with None for a hole."""
        columns = range(self.columns)
        return tuple(
            tuple(self._cell_at.get((row, column)) for column in columns)
            for row in range(self.rows)
        )

    def position(self, cell: int) -> Position:
        if cell >= len(self.grid_cells):
            raise InputError(f"{self.name(cell)} is an extra cell, which has no row or column")
        return self._positions[cell] if self.holes else divmod(cell, self.columns)

    def cell(self, row: int, column: int) -> int:
        if not self.holes:
            return row * self.columns + column
        if (row, column) not in self._cell_at:
            raise InputError(f"r{row + 1}c{column + 1} is a hole in the grid")
        return self._cell_at[row, column]

    def contains(self, row: int, column: int) -> bool:
        within = 0 <= row < self.rows and 0 <= column < self.columns
        return within and (row, column) not in self.holes

    def name(self, cell: int) -> str:
        if self.layers and cell >= len(self.digit_cells):
            part = self._part_at(cell)
            return f"{part.layer}[{self.name(cell - part.first)}]{part.suffix}"
        if self.extras and cell >= len(self.grid_cells):
            return self.extras[cell - len(self.grid_cells)]
        row, column = self._positions[cell] if self.holes else divmod(cell, self.columns)
        return f"r{row + 1}c{column + 1}"

    def parse(self, name: str) -> int:
        if isinstance(name, str) and name in self._cell_named:
            return self._cell_named[name]
        cell = self.cell(*_position_named(name, self.rows, self.columns))
        self._cell_named[self.name(cell)] = cell
        return cell

    def parse_all(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple(map(self.parse, names))

    def row(self, row: int) -> tuple[int, ...]:
        return self.block(row, 0, 1, self.columns)

    def column(self, column: int) -> tuple[int, ...]:
        return self.block(0, column, self.rows, 1)

    def block(self, top: int, left: int, height: int, width: int) -> tuple[int, ...]:
        """The cells of a rectangle, without its holes."""
        if self.holes:
            positions = product(range(top, top + height), range(left, left + width))
            return tuple([self._cell_at[each] for each in positions if each in self._cell_at])
        starts = range(self.cell(top, left), self.cell(top + height, left), self.columns)
        return tuple([start + step for start in starts for step in range(width)])

    def moves_from(self, cell: int, moves: Iterable[tuple[int, int]]) -> list[int]:
        """Where each move, y rows down and x columns right, ends, if there is a cell."""
        row, column = self.position(cell)
        ends = ((row + y, column + x) for y, x in moves)
        return [self.cell(*end) for end in ends if self.contains(*end)]

    def neighbours(self, cell: int) -> list[int]:
        """The orthogonal ones, in reading order."""
        return self.moves_from(cell, ((-1, 0), (0, -1), (0, 1), (1, 0)))


def _as_values(values: range | int) -> range:
    if not isinstance(values, range):
        values = range(1, whole_number(values, "values") + 1)
    if values.step != 1 or values.start < 0 or values.stop > MAX_VALUE + 1:
        raise InputError(f"values must be successive whole numbers within 0-{MAX_VALUE}")
    if not 1 <= len(values) <= MAX_SIZE:
        raise InputError(f"a puzzle has 1 to {MAX_SIZE} values, not {len(values)}")
    return values


def _as_holes(holes: Iterable[str | Position], rows: int, columns: int) -> frozenset[Position]:
    names = (
        f"r{hole[0] + 1}c{hole[1] + 1}" if isinstance(hole, tuple) else hole
        for hole in _words(holes)
    )
    positions = frozenset(_position_named(name, rows, columns) for name in names)
    if len(positions) == rows * columns:
        raise InputError("the grid is all holes")
    return positions


def _as_extras(extras: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for name in _words(extras):
        if not isinstance(name, str) or not EXTRA_NAME.fullmatch(name):
            raise InputError(
                f"{brief(name)} cannot name an extra cell: use a letter, then letters, digits "
                "or _, and nothing that starts like r1c2"
            )
        if name in names:
            raise InputError(f"the extra cell {name} is listed twice")
        names[name] = None
    if len(names) > MAX_EXTRAS:
        raise InputError(f"a puzzle has at most {MAX_EXTRAS:,} extra cells")
    return tuple(names)


def _words(names: Iterable[Any]) -> Iterable[Any]:
    if not isinstance(names, Iterable):
        raise InputError(f"{brief(names)} is not a list of cells")
    return names.replace(",", " ").split() if isinstance(names, str) else names


class Box(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


BoxLike = str | tuple[int, int]


def parse_box(box: BoxLike) -> Box:
    """Accept `"2x3"` or `(2, 3)`: rows first."""
    is_pair = isinstance(box, Iterable) and not isinstance(box, str)
    text = "x".join(map(str, box)) if is_pair else str(box)
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*[xX×]\s*([0-9]{1,3})\s*", text)
    if not match or min(int(match[1]), int(match[2])) < 2:
        raise UsageError(f"a box is ROWSxCOLUMNS, both at least 2, such as 2x3; got {text!r}")
    return Box(int(match[1]), int(match[2]))


def means_no_boxes(box: object) -> bool:
    return isinstance(box, str) and box.strip().lower() == NO_BOXES


def size_for(box: BoxLike | None) -> int:
    """The size that a box implies, and otherwise the usual one."""
    return 9 if box is None or means_no_boxes(box) else prod(parse_box(box))


@cache
def box_shapes(size: int) -> tuple[Box, ...]:
    """Every box that tiles the grid, the usual one first: squarest, and wide before tall."""
    shapes: list[Box] = []
    for rows in range(isqrt(size), 1, -1):
        if size % rows == 0:
            shapes += dict.fromkeys([Box(rows, size // rows), Box(size // rows, rows)])
    return tuple(shapes)


def usual_box(geometry: Geometry) -> Box | None:
    """Of the boxes with as many cells as the longer side, the first that tiles the grid."""
    rows, columns = geometry.rows, geometry.columns
    tiling = (
        box
        for box in box_shapes(max(rows, columns))
        if rows % box.rows == columns % box.columns == 0
    )
    return None if geometry.holes else next(tiling, None)


def whole_number(value: object, what: str = "") -> int:
    """A plain int from any integer, such as NumPy's, whose arithmetic would overflow on masks."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"{what}{what and ': '}{brief(value)} is not a whole number")
    return int(value)


def require_size(size: int) -> int:
    size = whole_number(size, "size")
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise InputError(
            f"a {size}x{size} grid is outside {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}"
        )
    return size


def cell_name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"


def as_geometry(shape: Geometry | int) -> Geometry:
    """A number stands for the square of that side."""
    return shape if isinstance(shape, Geometry) else Geometry.square(shape)


def parse_cell(name: str, geometry: Geometry | int) -> int:
    return as_geometry(geometry).parse(name)


def row_and_column(name: object) -> tuple[int, int]:
    """The two numbers in a cell's name, which count from 1."""
    if not isinstance(name, str) or not (match := _CELL_NAME.fullmatch(name.strip())):
        raise InputError(f"{brief(name)} is not a cell name such as r1c2")
    return int(match[1]), int(match[2])


def _position_named(name: str, rows: int, columns: int) -> Position:
    row, column = row_and_column(name)
    if not (1 <= row <= rows and 1 <= column <= columns):
        raise InputError(f"cell {name} is outside the {rows}x{columns} grid")
    return row - 1, column - 1


def mask_of(digits: Iterable[int]) -> int:
    return sum({1 << digit - 1 for digit in digits})


def digits_of(mask: int) -> Iterator[int]:
    """The digits of a candidate mask, rising. Bit 0 stands for the digit 1."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length()
        mask ^= lowest
