"""ALS-XZ. An almost locked set is some cells of a unit with one candidate more than their number.

If it loses one digit, it holds all the others. A digit is a restricted common of two sets if all
its places in one see all those in the other, so that one of them loses it.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from satdoku.explain.boards import cells_of
from satdoku.explain.candidates import Deduction, Node
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.geometry import digits_of
from satdoku.rules.base import Unit

# In a unit with more open cells, only small sets are sought. Of all, the smallest are paired.
_MOST_OPEN, _SMALL, _MOST_SETS = 9, 4, 1200


class _AlmostLocked(NamedTuple):
    cells: int
    digits: int
    unit: Unit
    # Its candidates, and those that see all its places of their digit: a board for each digit.
    own: int
    onlookers: int


def _sets(grid: Worksheet) -> list[_AlmostLocked]:
    found: dict[int, tuple[int, Unit]] = {}
    for unit in grid.units:
        grid.check_time()
        cells = grid.open_in(unit)
        most = min(len(cells), grid.lacking(unit).bit_count() - 1)
        most = most if len(cells) <= _MOST_OPEN else _SMALL
        subsets = [(0, 0)]
        for cell in cells:
            mask, bit = grid.masks[cell], 1 << cell
            subsets += [
                (board | bit, digits | mask)
                for board, digits in subsets
                if (digits | mask).bit_count() <= most + 1
            ]
        for board, digits in subsets:
            if digits.bit_count() == board.bit_count() + 1:
                found.setdefault(board, (digits, unit))
    sets, width = [], len(grid.masks)
    for board in sorted(found, key=int.bit_count)[:_MOST_SETS]:
        own = onlookers = 0
        for digit in digits_of(found[board][0]):
            places = grid.places[digit]
            own |= (places & board) << width * digit
            onlookers |= (grid.sight.seen_by_all(places & board) & places) << width * digit
        sets.append(_AlmostLocked(board, *found[board], own, onlookers))
    return sets


def _linked_pairs(
    grid: Worksheet, sets: list[_AlmostLocked]
) -> Iterator[tuple[_AlmostLocked, _AlmostLocked, list[int]]]:
    """Each pair that has restricted commons, with one or two of them."""
    # By digit, and by its places in a set: a bit for each set that has just those.
    having: list[dict[int, int]] = [{} for _ in grid.places]
    for at, each in enumerate(sets):
        for digit in digits_of(each.digits):
            own = grid.places[digit] & each.cells
            having[digit][own] = having[digit].get(own, 0) | 1 << at
    partners: dict[tuple[int, int], int] = {}
    for digit, by_places in enumerate(having):
        for own in by_places:
            unseen = ~grid.sight.seen_by_all(own)
            partners[digit, own] = sum([ids for at, ids in by_places.items() if not at & unseen])
    for at, each in enumerate(sets):
        grid.check_time()
        commons: dict[int, list[int]] = {}
        for digit in digits_of(each.digits):
            for other in cells_of(partners[digit, grid.places[digit] & each.cells] % (1 << at)):
                commons.setdefault(other, []).append(digit)
        for other, digits in commons.items():
            if len(digits) > 1 or each.onlookers & sets[other].onlookers:
                yield sets[other], each, digits[:2]


def als_xz(grid: Worksheet) -> Iterator[Deduction]:
    width, found = len(grid.masks), []
    layers = [(1 << width) - 1 << width * digit for digit in range(len(grid.places))]
    for one, other, restricted in _linked_pairs(grid, _sets(grid)) if grid.is_small else ():
        unlinked = ~(layers[restricted[0]] | layers[restricted[-1]])
        both, either = one.onlookers & other.onlookers, one.onlookers | other.onlookers
        # With two restricted commons each set holds one, and so holds all its other digits.
        if removes := both | either & unlinked if restricted[1:] else both & unlinked:
            size = one.cells.bit_count() + other.cells.bit_count()
            found.append((size, -removes.bit_count(), one, other, restricted, removes))
    for *_, one, other, restricted, removes in sorted(found, key=lambda each: each[:2]):
        targets = (divmod(each, width) for each in cells_of(removes))
        if remove := sorted((cell, d) for d, cell in targets if grid.places[d] >> cell & 1):
            yield grid.elimination(
                cells_of(one.cells | other.cells),
                partial(_reason, grid, one, other, restricted, remove),
                remove,
                needs=[(each.cells, ~each.digits) for each in (one, other)],
                units=list(dict.fromkeys([one.unit, other.unit])),
                sets=[_nodes(each, width) for each in (one, other)],
                length=one.cells.bit_count() + other.cells.bit_count() + 1,
            )


def _nodes(als: _AlmostLocked, width: int) -> list[Node]:
    return [Node(digit, als.own >> width * digit & als.cells) for digit in digits_of(als.digits)]


def _reason(
    grid: Worksheet,
    one: _AlmostLocked,
    other: _AlmostLocked,
    restricted: list[int],
    remove: list[tuple[int, int]],
) -> str:
    first, second = (
        f"{' '.join(map(grid.name, cells_of(each.cells)))} "
        f"{{{' '.join(map(grid.symbol, digits_of(each.digits)))}}}"
        for each in (one, other)
    )
    sets = f"{first} and {second} are almost locked sets"
    commons = " and ".join(map(grid.symbol, restricted))
    if restricted[1:]:
        return (
            f"{sets}, doubly linked by the restricted commons {commons}. "
            "Each set holds one of those, and all its other digits"
        )
    held = grid.symbols(sum({1 << digit - 1 for _, digit in remove}))
    return (
        f"{sets}, and only one can hold their restricted common {commons}. "
        f"The other is then locked and holds {held}"
    )
