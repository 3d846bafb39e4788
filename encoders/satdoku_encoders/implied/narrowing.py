"""Digits that sums rule out from the start. They then need no variable."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from operator import mul

from satdoku.plugins import Geometry
from satdoku_encoders.implied.sums import is_plain_sum, partitions
from satdoku_encoders.lowering.dispatch import Lowered
from satdoku_encoders.primitives import Linear

_MOST_SUMS = 24
Weights = Mapping[int, int]


def narrow_by_sums(domains: list[int], lowered: Lowered, geometry: Geometry) -> None:
    sums, top = [p for clue in lowered for p in clue if is_plain_sum(p)], geometry.digit_count
    for linear in sums:
        if linear.distinct:
            for cell in linear.cells:
                domains[cell] &= _digits_in_total(len(linear.cells), linear.total, top)
    grid = set(geometry.grid_cells)
    long = [each for each in sums if not each.distinct and len(each.cells) > 3]
    long = [each for each in long if grid.issuperset(each.cells)][:_MOST_SUMS]
    for houses in partitions(lowered, geometry) if long else ():
        house_of = {cell: index for index, house in enumerate(houses) for cell in house}
        for is_high in True, False:
            for weights, total in _tight_sums(long, house_of, top, is_high):
                for cell, digit in _too_costly(weights, total, house_of, top):
                    domains[cell] &= ~(1 << (digit - 1 if is_high else top - digit))


@lru_cache(maxsize=4096)
def _digits_in_total(length: int, total: int, top: int) -> int:
    """The mask of those that leave the other cells a total within their least and their most."""
    mask = 0
    for digit in range(1, top + 1):
        others = [each for each in range(1, top + 1) if each != digit]
        if sum(others[: length - 1]) <= total - digit <= sum(others[top - length :]):
            mask |= 1 << digit - 1
    return mask


def _by_house(weights: Weights, house_of: Mapping[int, int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for cell, weight in weights.items():
        found[house_of[cell]].append(weight)
    return found


def _most(weights: list[int], digits: Sequence[int]) -> int:
    """The heaviest cell takes the first of the falling digits, and so on."""
    return sum(map(mul, sorted(weights, reverse=True), digits))


def _tight_sums(
    sums: Sequence[Linear], house_of: Mapping[int, int], top: int, is_high: bool
) -> Iterator[tuple[Weights, int]]:
    """Each high sum, and then some added together. A low one counts digits from the top."""
    totals = [each.total if is_high else len(each.cells) * (top + 1) - each.total for each in sums]
    high = [at for at, each in enumerate(sums) if 2 * totals[at] > len(each.cells) * (top + 1)]

    def added(chosen: Sequence[int]) -> tuple[Weights, int]:
        cells = Counter([cell for at in chosen for cell in sums[at].cells])
        return cells, sum(totals[at] for at in chosen)

    def slack(chosen: Sequence[int]) -> int:
        weights, total = added(chosen)
        houses = _by_house(weights, house_of).values()
        return sum(_most(own, range(top, 0, -1)) for own in houses) - total

    yield from (added([at]) for at in high if slack([at]) < top - 1)
    least = slack(high)
    for at in list(high):
        if (
            len(fewer := [each for each in high if each != at]) > 1
            and (own := slack(fewer)) < least
        ):
            high, least = fewer, own
    if len(high) > 1 and least < top - 1:
        yield added(high)


def _too_costly(
    weights: Weights, total: int, house_of: Mapping[int, int], top: int
) -> Iterator[tuple[int, int]]:
    """Each cell and digit with which the sum falls short, however high the other cells are."""
    falling, houses = range(top, 0, -1), _by_house(weights, house_of)
    most = {house: _most(own, falling) for house, own in houses.items()}
    slack = sum(most.values()) - total
    costly: dict[tuple[int, int], list[int]] = {}
    for cell, house in house_of.items():
        if house in houses:
            weight = weights.get(cell, 0)
            if (house, weight) not in costly:
                others = [*houses[house], 0]
                others.remove(weight)
                costly[house, weight] = [
                    digit
                    for digit in falling
                    if weight * digit + _most(others, [d for d in falling if d != digit])
                    < most[house] - slack
                ]
            yield from ((cell, digit) for digit in costly[house, weight])
