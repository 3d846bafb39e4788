"""Sets of cells as the bits of an integer, called boards, and which cells see which."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from satdoku.model.clues import units_in
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Rule

_MOST_REMEMBERED = 50_000


def board_of(cells: Iterable[int]) -> int:
    return sum([1 << cell for cell in cells])


def cells_of(board: int) -> list[int]:
    """Rising."""
    cells = []
    while board:
        cells.append(highest := board.bit_length() - 1)
        board ^= 1 << highest
    return cells[::-1]


class Sightlines:
    """Which cells see which. A unit is known by its place in `units`."""

    def __init__(self, geometry: Geometry, rules: tuple[Rule, ...]) -> None:
        self.units, self.units_of = units_in(geometry, rules)
        self.boards = [board_of(unit.cells) for unit in self.units]
        # Only a unit with a cell for each digit must hold every digit.
        self.houses = [
            at for at, unit in enumerate(self.units) if len(unit.cells) == geometry.digit_count
        ]
        # For each cell: the board of those that it sees, and a bit for each of its units.
        self.sees = [0] * len(geometry.cells)
        self.members = [0] * len(geometry.cells)
        for at, unit in enumerate(self.units):
            for cell in unit.cells:
                self.sees[cell] |= self.boards[at] ^ 1 << cell
                self.members[cell] |= 1 << at
        self._seen: dict[int, int] = {}
        self._halves: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def seen_by_all(self, board: int) -> int:
        if (seen := self._seen.get(board)) is None:
            if len(self._seen) * len(self.sees) > 81 * _MOST_REMEMBERED:
                self._seen.clear()
            seen = -1
            for cell in cells_of(board):
                seen &= self.sees[cell]
            self._seen[board] = seen
        return seen

    def around(self, board: int) -> list[int]:
        """The units that hold all these cells."""
        shared = -1
        for cell in cells_of(board):
            shared &= self.members[cell]
        return cells_of(shared)

    @cached_property
    def overlaps(self) -> list[list[int]]:
        """For each unit, the others that share several cells with it, as a row does with a box."""
        return [
            [
                other
                for other, theirs in enumerate(self.boards)
                if (own & theirs).bit_count() > 1 and own != theirs
            ]
            for own in self.boards
        ]

    def halves(self, unit: int, places: int) -> list[tuple[int, int]]:
        """The ways to split these cells of a unit in two, each one cell or all in another unit."""
        if (found := self._halves.get((unit, places))) is None:
            if len(self._halves) * len(self.sees) > 81 * _MOST_REMEMBERED:
                self._halves.clear()
            parts = [places & self.boards[other] for other in self.overlaps[unit]]
            if places.bit_count() == 2:
                parts.append(places & -places)
            pairs = {
                (min(part, rest), max(part, rest))
                for part in parts
                if part and (rest := places ^ part)
                if rest.bit_count() == 1 or any(not rest & ~other for other in parts)
            }
            found = self._halves[unit, places] = sorted(pairs)
        return found


sightlines_in = lru_cache(maxsize=4)(Sightlines)
