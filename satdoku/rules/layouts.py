"""Rules that say where a digit may not repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from satdoku.model.geometry import Geometry, parse_box
from satdoku.rules.base import Condition, Group
from satdoku.rules.clue import Clue, DistinctClue
from satdoku.rules.fields import BoxShape, Layout, one_of
from satdoku.rules.houses import Boxes


@dataclass(frozen=True)
class Region(DistinctClue):
    """No digit repeats in these cells."""

    name = "region"

    def describe(self) -> str:
        return f"the region at {self.first}"


@dataclass(frozen=True)
class Jigsaw(Clue):
    """No digit repeats in a region of the layout."""

    name = "jigsaw"
    layout: Layout

    def groups_on(self, geometry: Geometry) -> Sequence[Group]:
        regions: dict[object, list[int]] = {}
        for cell, label in enumerate(self.layout):
            if label:
                regions.setdefault(label, []).append(cell)
        return [tuple(region) for region in regions.values()]

    def faults_on(self, geometry: Geometry) -> Iterator[str]:
        if len(self.layout) != len(geometry.cells):
            yield f"the layout has {len(self.layout)} cells, not {len(geometry.cells)}"
        for region in self.groups_on(geometry):
            if len(region) > (most := geometry.digit_count):
                yield f"the one at {geometry.name(region[0])} has {len(region)} cells, not {most}"

    def describe(self) -> str:
        return "the jigsaw regions"


@dataclass(frozen=True)
class Diagonal(Clue):
    """No digit repeats on a long diagonal. The falling one starts at r1c1."""

    name = "diagonal"
    direction: Annotated[str, one_of("rising", "falling")]

    def groups_on(self, geometry: Geometry) -> Sequence[Group]:
        rows = range(geometry.side)
        columns = rows if self.direction == "falling" else reversed(rows)
        return (tuple(map(geometry.cell, rows, columns)),)

    def describe(self) -> str:
        return f"the {self.direction} diagonal"


@dataclass(frozen=True)
class BoxPattern(Clue):
    """No digit repeats in a windoku window, or at one place in the boxes (disjoint groups)."""

    name = "box-pattern"
    kind: Annotated[str, one_of("windoku", "disjoint")]
    box: BoxShape

    def groups_on(self, geometry: Geometry) -> Sequence[Group]:
        height, width = parse_box(self.box)
        if self.kind == "disjoint":
            return list(zip(*Boxes(height, width).groups_on(geometry), strict=True))
        return [
            geometry.block(top, left, height, width)
            for top in range(1, geometry.rows - height, height + 1)
            for left in range(1, geometry.columns - width, width + 1)
        ]

    def faults_on(self, geometry: Geometry) -> Iterator[str]:
        Boxes(*parse_box(self.box)).validate_on(geometry)
        yield from ()

    def describe(self) -> str:
        return "the disjoint groups" if self.kind == "disjoint" else "the windoku windows"


_MOVES = {
    "knight": ((1, -2), (1, 2), (2, -1), (2, 1)),
    "king": ((0, 1), (1, -1), (1, 0), (1, 1)),
}


@lru_cache(maxsize=64)
def _a_move_apart(moves: tuple[tuple[int, int], ...], geometry: Geometry) -> tuple[Group, ...]:
    return tuple((cell, end) for cell in geometry.cells for end in geometry.moves_from(cell, moves))


def steps_apart(steps: int, geometry: Geometry) -> tuple[Group, ...]:
    """The pairs of cells that lie this many orthogonal steps apart."""
    moves = {(abs(steps - abs(right)), right) for right in range(1 - steps, steps + 1)}
    return _a_move_apart(tuple(sorted(moves)), geometry)


@dataclass(frozen=True)
class AntiMove(Clue):
    """Equal digits are never a knight's move, a king's move or their own value in steps apart."""

    name = "anti-move"
    piece: Annotated[str, one_of("knight", "king", "taxicab")]

    def groups_on(self, geometry: Geometry) -> Sequence[Group]:
        return _a_move_apart(_MOVES[self.piece], geometry) if self.piece in _MOVES else ()

    def conditions_on(self, geometry: Geometry) -> Iterator[Condition]:
        if self.piece == "taxicab":
            for digit in geometry.digits:
                yield from _never_both(digit, steps_apart(digit, geometry))

    def describe(self) -> str:
        return f"the anti-{self.piece} rule"


def _never_both(digit: int, pairs: Sequence[Group]) -> list[Condition]:
    def accepts(digits: Sequence[int]) -> bool:
        return not digits[0] == digits[1] == digit

    return [Condition(pair, accepts) for pair in pairs]
