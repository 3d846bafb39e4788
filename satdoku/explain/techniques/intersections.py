"""Locked candidates: pointing and claiming are one rule, with box and line swapped."""

from collections.abc import Iterator

from satdoku.explain.candidates import Deduction
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.geometry import digits_of


def locked_candidates(grid: Worksheet) -> Iterator[Deduction]:
    for house in grid.changed("locked", grid.houses):
        for digit, positions in grid.places(house).items():
            cells = [house.cells[position - 1] for position in digits_of(positions)]
            for other in grid.units_of[cells[0]]:
                if other is house or not all(cell in other.cells for cell in reversed(cells)):
                    continue
                if remove := grid.removable(set(other.cells) - set(cells), 1 << digit - 1):
                    reason = f"In {house.name}, {grid.symbol(digit)} must lie in {other.name}"
                    if house.kind and other.kind:
                        reason += " (pointing)" if house.kind == "box" else " (claiming)"
                    yield grid.elimination(cells, reason, remove)
