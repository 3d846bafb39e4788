"""Rules that say where a digit may not repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from satdoku.model.geometry import cell_name, parse_box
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

    def groups(self, size: int) -> Sequence[Group]:
        regions: dict[object, list[int]] = {}
        for cell, label in enumerate(self.layout):
            if label:
                regions.setdefault(label, []).append(cell)
        return [tuple(region) for region in regions.values()]

    def faults(self, size: int) -> Iterator[str]:
        if len(self.layout) != size * size:
            yield f"the layout has {len(self.layout)} cells, not {size * size}"
        for region in self.groups(size):
            if len(region) > size:
                yield f"the one at {cell_name(region[0], size)} has {len(region)} cells, not {size}"

    def describe(self) -> str:
        return "the jigsaw regions"


@dataclass(frozen=True)
class Diagonal(Clue):
    """No digit repeats on a long diagonal. The falling one starts at r1c1."""

    name = "diagonal"
    direction: Annotated[str, one_of("rising", "falling")]

    def groups(self, size: int) -> Sequence[Group]:
        columns = range(size) if self.direction == "falling" else reversed(range(size))
        return (tuple(row * size + column for row, column in enumerate(columns)),)

    def describe(self) -> str:
        return f"the {self.direction} diagonal"


@dataclass(frozen=True)
class BoxPattern(Clue):
    """No digit repeats in a windoku window, or at one place in the boxes (disjoint groups)."""

    name = "box-pattern"
    kind: Annotated[str, one_of("windoku", "disjoint")]
    box: BoxShape

    def groups(self, size: int) -> Sequence[Group]:
        height, width = parse_box(self.box)
        boxes = Boxes(height, width).groups(size)
        if self.kind == "disjoint":
            return list(zip(*boxes, strict=True))
        return [
            tuple(top * size + left + cell for cell in boxes[0])
            for top in range(1, size - height, height + 1)
            for left in range(1, size - width, width + 1)
        ]

    def faults(self, size: int) -> Iterator[str]:
        Boxes(*parse_box(self.box)).validate(size)
        yield from ()

    def describe(self) -> str:
        return "the disjoint groups" if self.kind == "disjoint" else "the windoku windows"


_MOVES = {
    "knight": ((1, -2), (1, 2), (2, -1), (2, 1)),
    "king": ((0, 1), (1, -1), (1, 0), (1, 1)),
}


@lru_cache(maxsize=64)
def _a_move_apart(moves: tuple[tuple[int, int], ...], size: int) -> tuple[Group, ...]:
    return tuple(
        (row * size + column, (row + down) * size + column + right)
        for row in range(size)
        for column in range(size)
        for down, right in moves
        if row + down < size and 0 <= column + right < size
    )


def steps_apart(steps: int, size: int) -> tuple[Group, ...]:
    """The pairs of cells that lie this many orthogonal steps apart."""
    moves = {(abs(steps - abs(right)), right) for right in range(1 - steps, steps + 1)}
    return _a_move_apart(tuple(sorted(moves)), size)


@dataclass(frozen=True)
class AntiMove(Clue):
    """Equal digits are never a knight's move, a king's move or their own value in steps apart."""

    name = "anti-move"
    piece: Annotated[str, one_of("knight", "king", "taxicab")]

    def groups(self, size: int) -> Sequence[Group]:
        return _a_move_apart(_MOVES[self.piece], size) if self.piece in _MOVES else ()

    def conditions(self, size: int) -> Iterator[Condition]:
        if self.piece == "taxicab":
            for digit in range(1, size + 1):
                yield from _never_both(digit, steps_apart(digit, size))

    def describe(self) -> str:
        return f"the anti-{self.piece} rule"


def _never_both(digit: int, pairs: Sequence[Group]) -> list[Condition]:
    def accepts(digits: Sequence[int]) -> bool:
        return not digits[0] == digits[1] == digit

    return [Condition(pair, accepts) for pair in pairs]
