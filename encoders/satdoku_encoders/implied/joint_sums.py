"""Sums that, taken together, nearly exhaust the high or the low digits of the houses they cross.

A solver that learns clauses finds such a counting argument only by a very long search, and at
once when it is given the joint sum.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satdoku_encoders.implied.innies_outies import Houses
from satdoku_encoders.primitives import Linear

_MOST_SUMS = 16


class _Demand(NamedTuple):
    linear: Linear
    # The total, or for a low sum what it would be if every digit d were top + 1 - d.
    total: int
    cells_by_house: Counter[int]


def joint_sums(sums: Sequence[Linear], houses: Houses, top: int) -> Iterator[Linear]:
    """From plain sums, and houses that share out the grid: at most one high sum and one low."""
    house_of = {cell: index for index, house in enumerate(houses) for cell in house}
    high: list[_Demand] = []
    low: list[_Demand] = []
    for linear in sums:
        mirrored = len(linear.cells) * (top + 1) - linear.total
        crossed = Counter(house_of[cell] for cell in linear.cells)
        if len(crossed) > 1:
            side = high if linear.total >= mirrored else low
            side.append(_Demand(linear, max(linear.total, mirrored), crossed))
    for demands in high, low:
        demands = sorted(demands, key=lambda each: _slack([each], top))[:_MOST_SUMS]
        sets = (joint for seed in demands for joint in _disjoint_sets(seed, demands, top))
        best = min(sets, key=lambda joint: _slack(joint, top), default=None)
        if best and _slack(best, top) < min(top, *(_slack([each], top) for each in best)):
            cells = sorted(cell for each in best for cell in each.linear.cells)
            yield Linear(cells, sum(each.linear.total for each in best))


def _disjoint_sets(seed: _Demand, demands: Sequence[_Demand], top: int) -> Iterator[list[_Demand]]:
    """Ever larger sets of sums with no cell in common, each time taking the tightest."""
    joint = [seed]
    while demands := [d for d in demands if set(d.linear.cells).isdisjoint(joint[-1].linear.cells)]:
        joint = min(([*joint, each] for each in demands), key=lambda larger: _slack(larger, top))
        yield joint


def _slack(joint: Sequence[_Demand], top: int) -> int:
    """How much more the cells could hold, with the highest digits of every house."""
    counts: Counter[int] = Counter()
    for demand in joint:
        counts.update(demand.cells_by_house)
    most = sum(count * (2 * top + 1 - count) // 2 for count in counts.values())
    return most - sum(demand.total for demand in joint)
