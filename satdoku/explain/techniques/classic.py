"""The eliminations of classic Sudoku: locked candidates, subsets, fish and wings."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from satdoku.explain.candidates import CandidateGrid, Deduction
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.geometry import digits_of, mask_of
from satdoku.rules.base import Unit
from satdoku.wording import listing


def locked_candidates(grid: Worksheet) -> Iterator[Deduction]:
    """Pointing and claiming are one rule, with box and line swapped."""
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


def _confined(options: Mapping[int, int], count: int) -> Iterator[tuple[list[int], int]]:
    """Each set of `count` keys whose masks together have just `count` bits, with those bits."""
    items = [(key, mask) for key, mask in options.items() if 0 < mask.bit_count() <= count]

    def grow(start: int, keys: list[int], union: int) -> Iterator[tuple[list[int], int]]:
        if len(keys) == count:
            if union.bit_count() == count:
                yield keys, union
            return
        for at in range(start, len(items)):
            key, mask = items[at]
            if (union | mask).bit_count() <= count:
                yield from grow(at + 1, [*keys, key], union | mask)

    return grow(0, [], 0)


def naked_subsets(grid: Worksheet, count: int) -> Iterator[Deduction]:
    larger = (unit for unit in grid.units if len(unit.cells) > count)
    for unit in grid.changed(("naked", count), larger):
        candidates = {cell: grid.masks[cell] for cell in grid.open_in(unit)}
        for cells, digits in _confined(candidates, count):
            if remove := grid.removable(candidates.keys() - cells, digits):
                reason = f"In {unit.name}, {grid.names(cells)} use up {grid.symbols(digits)}"
                yield grid.elimination(cells, reason, remove)


def hidden_subsets(grid: Worksheet, count: int) -> Iterator[Deduction]:
    for house in grid.changed(("hidden", count), grid.houses):
        for digits, positions in _confined(grid.places(house), count):
            cells = [house.cells[position - 1] for position in digits_of(positions)]
            mask = mask_of(digits)
            if remove := grid.removable(cells, ~mask):
                reason = f"In {house.name}, {grid.symbols(mask)} fit only in {grid.names(cells)}"
                yield grid.elimination(cells, reason, remove)


def fish(grid: CandidateGrid, count: int) -> Iterator[Deduction]:
    for corner in dict.fromkeys(unit.grid for unit in grid.units):
        units = [unit for unit in dict.fromkeys(grid.units) if unit.grid == corner]
        for kind, cross_kind in (("row", "column"), ("column", "row")):
            lines = [unit for unit in units if unit.kind == kind]
            crossing = [unit for unit in units if unit.kind == cross_kind]
            if lines and crossing:
                yield from _fish(grid, count, lines, crossing)


def _fish(
    grid: CandidateGrid, count: int, lines: list[Unit], crossing: list[Unit]
) -> Iterator[Deduction]:
    crossed = {cell: 1 << at for at, unit in enumerate(crossing) for cell in unit.cells}
    where = f" of the grid at {lines[0].grid}" if lines[0].grid else ""
    # A line that is too short need not hold the digit at all.
    bases = {
        number: grid.open_in(line)
        for number, line in enumerate(lines, 1)
        if len(line.cells) == grid.geometry.digit_count
    }
    for digit in grid.geometry.digits:
        bit = 1 << digit - 1
        options = {
            number: sum([crossed[cell] for cell in cells if grid.masks[cell] & bit])
            for number, cells in bases.items()
        }
        for numbers, positions in _confined(options, count):
            base = {cell for number in numbers for cell in lines[number - 1].cells}
            cover = {cell for at in digits_of(positions) for cell in crossing[at - 1].cells}
            if remove := grid.removable(cover - base, bit):
                corners = [cell for cell, _ in grid.removable(cover & base, bit)]
                reason = (
                    f"In {lines[0].kind}s {listing(map(str, numbers))}{where}, "
                    f"{grid.symbol(digit)} fits only in {crossing[0].kind}s "
                    f"{listing(map(str, digits_of(positions)))}"
                )
                yield grid.elimination(corners, reason, remove)


def wings(grid: CandidateGrid, pivot_candidates: int) -> Iterator[Deduction]:
    """XY and XYZ: whatever a pivot holds, one of a few cells holds the same digit."""
    masks = grid.masks
    for pivot in range(len(masks)):
        if masks[pivot].bit_count() != pivot_candidates:
            continue
        pincers = sorted(cell for cell in grid.peers(pivot) if masks[cell].bit_count() == 2)
        for one, other in combinations(pincers, 2):
            shared, unshared = masks[one] & masks[other], masks[one] ^ masks[other]
            if shared.bit_count() != 1 or unshared.bit_count() != 2:
                continue
            if masks[pivot] & ~shared != unshared:
                continue
            if masks[pivot].bit_count() != pivot_candidates:
                break
            holders = [one, other, pivot] if masks[pivot] & shared else [one, other]
            if remove := grid.removable(set.intersection(*map(grid.peers, holders)), shared):
                reason = (
                    f"Whether {grid.name(pivot)} is {grid.symbols(masks[pivot], 'or')}, "
                    f"one of {grid.names(holders)} is {grid.symbols(shared)}"
                )
                yield grid.elimination([pivot, one, other], reason, remove)
