"""The eliminations within one unit or two: locked candidates, subsets and wings."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations

from satdoku.explain.boards import board_of, cells_of
from satdoku.explain.candidates import Deduction
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.geometry import mask_of
from satdoku.rules.base import Unit


def locked_candidates(grid: Worksheet) -> Iterator[Deduction]:
    """Pointing and claiming are one rule, with box and line swapped."""
    seen_by_all = grid.sight.seen_by_all
    for house, board in grid.changed("locked", houses_only=True):
        for digit, places in enumerate(grid.places):
            if (own := places & board) and seen_by_all(own) & places:
                for other in grid.sight.around(own):
                    yield from _locked(grid, digit, house, board, other)


def _locked(grid: Worksheet, digit: int, house: Unit, board: int, at: int) -> Iterator[Deduction]:
    other, theirs = grid.units[at], grid.sight.boards[at]
    own = grid.places[digit] & board

    def reason() -> str:
        which = " (pointing)" if house.kind in ("box", "region") else " (claiming)"
        lies = f"In {house.name}, {grid.symbol(digit)} must lie in {other.name}"
        return lies + which if house.kind and other.kind else lies

    if not own & ~theirs and (remove := grid.removable_on(theirs & ~board, digit)):
        needs = [(board & ~theirs, 1 << digit - 1)]
        again = partial(_locked, grid, digit, house, board, at)
        yield grid.elimination(
            cells_of(own), reason, remove, needs=needs, units=[house], again=again
        )


def confined(options: Mapping[int, int], count: int, spare: int = 0) -> list[tuple[list[int], int]]:
    """Each set of `count` keys whose masks together have `count` bits, or up to `spare` more."""
    most = count + spare
    items = [(key, mask) for key, mask in options.items() if 0 < mask.bit_count() <= most]
    grown: list[tuple[int, list[int], int]] = [(0, [], 0)]
    for stop in range(len(items) - count + 1, len(items) + 1) if len(items) >= count else ():
        grown = [
            (at + 1, [*keys, items[at][0]], union)
            for start, keys, before in grown
            for at in range(start, stop)
            if (union := before | items[at][1]).bit_count() <= most
        ]
    return [(keys, union) for _, keys, union in grown if union.bit_count() >= count]


def naked_subsets(grid: Worksheet, count: int) -> Iterator[Deduction]:
    masks = grid.masks
    for unit, _ in grid.changed(("naked", count)):
        open_cells = grid.open_in(unit)
        is_house = len(unit.cells) == grid.geometry.digit_count
        if len(open_cells) <= count or (is_house and grid.has_seen(len(open_cells) - count, count)):
            continue
        for cells, digits in confined({cell: masks[cell] for cell in open_cells}, count):
            if remove := grid.removable(set(open_cells).difference(cells), digits):
                reason = partial(_subset, grid, "{cells} use up {digits}", unit, cells, digits)
                needs = [(board_of(cells), ~digits)]
                yield grid.elimination(cells, reason, remove, needs=needs, units=[unit])


def hidden_subsets(grid: Worksheet, count: int) -> Iterator[Deduction]:
    for house, board in grid.changed(("hidden", count), houses_only=True):
        if grid.has_seen(len(grid.open_in(house)) - count, count + 1):
            continue
        places = {digit: each & board for digit, each in enumerate(grid.places)}
        for digits, own in confined(places, count):
            cells, mask = cells_of(own), mask_of(digits)
            if remove := grid.removable(cells, ~mask):
                reason = partial(_subset, grid, "{digits} fit only in {cells}", house, cells, mask)
                needs = [(board ^ own, mask)]
                yield grid.elimination(cells, reason, remove, needs=needs, units=[house])


def _subset(grid: Worksheet, claim: str, unit: Unit, cells: list[int], mask: int) -> str:
    return f"In {unit.name}, " + claim.format(cells=grid.names(cells), digits=grid.symbols(mask))


def wings(grid: Worksheet, pivot_candidates: int) -> Iterator[Deduction]:
    """XY and XYZ: whatever a pivot holds, one of a few cells holds the same digit."""
    masks, pairs = grid.masks.copy(), grid.with_candidates(2)
    for pivot in cells_of(grid.with_candidates(pivot_candidates)):
        own = masks[pivot]
        pincers = [
            cell
            for cell in cells_of(grid.sight.sees[pivot] & pairs)
            if (masks[cell] & own).bit_count() == pivot_candidates - 1
        ]
        for one, other in combinations(pincers, 2):
            shared = masks[one] & masks[other]
            if shared.bit_count() != 1 or own & ~shared != masks[one] ^ masks[other]:
                continue
            holders = [one, other, pivot] if own & shared else [one, other]
            seeing = grid.sight.seen_by_all(board_of(holders))
            if remove := grid.removable_on(seeing, shared.bit_length()):
                reason = partial(_wing, grid, pivot, own, holders, shared)
                needs = [(1 << cell, ~masks[cell]) for cell in (pivot, one, other)]
                yield grid.elimination([pivot, one, other], reason, remove, needs=needs)


def _wing(grid: Worksheet, pivot: int, own: int, holders: list[int], shared: int) -> str:
    options = f"Whether {grid.name(pivot)} is {grid.symbols(own, 'or')}"
    return f"{options}, one of {grid.names(holders)} is {grid.symbols(shared)}"
