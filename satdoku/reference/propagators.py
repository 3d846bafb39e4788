"""Quick narrowing for the three commonest shapes of condition.

Each takes the masks of the condition's cells and returns masks that lose no accepted filling.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from satdoku.model.geometry import Geometry, digits_of, mask_of
from satdoku.reference.budget import Budget
from satdoku.rules.base import Condition

_MOST_PREFIXES = 600


@lru_cache(maxsize=4096)
def _digits(mask: int) -> tuple[int, ...]:
    return tuple(digits_of(mask))


class PairSupports:
    """For a test on two digits, the second digits that go with each first one."""

    def __init__(self, accepts: Callable[[Sequence[int]], bool], digits: range) -> None:
        self._accepts = accepts
        self._digits = digits
        self._rows: dict[int, int] = {}

    def supported(self, masks: list[int], budget: Budget) -> list[int]:
        firsts = seconds = 0
        budget.spend(3 + masks[0].bit_count())
        for digit in _digits(masks[0]):
            if digit not in self._rows:
                budget.spend(3 * len(self._digits))
                self._rows[digit] = mask_of(d for d in self._digits if self._accepts((digit, d)))
            if found := self._rows[digit] & masks[1]:
                firsts |= 1 << digit - 1
                seconds |= found
        return [firsts, seconds]


def reaching_total(
    weights: Sequence[int], total: int, masks: list[int], budget: Budget
) -> list[int]:
    """The totals within reach are the bits of an integer, from each cell's least share up."""
    # An outside rule's numbers may be NumPy's, which overflow when shifted.
    shares, total = [], int(total)
    for weight, mask in zip(map(int, weights), masks, strict=True):
        least = min(weight, weight * mask.bit_length())
        shares.append([(digit, weight * digit - least) for digit in _digits(mask)])
        total -= least
    budget.spend(sum(8 + 2 * len(each) for each in shares))
    reached = [1]
    for each in shares:
        before, after = reached[-1], 0
        for _, share in each:
            after |= before << share
        reached.append(after)
    wanted = 1 << total if 0 <= total < reached[-1].bit_length() else 0
    seen = []
    for each, before in zip(reversed(shares), reversed(reached[:-1]), strict=True):
        useful = earlier = 0
        for digit, share in each:
            if found := wanted >> share & before:
                useful |= 1 << digit - 1
                earlier |= found
        seen.append(useful)
        wanted = earlier
    return seen[::-1]


def accepted_sets(condition: Condition, geometry: Geometry, budget: Budget) -> list[int] | None:
    """For a condition on a set of digits, the mask of each that it accepts. None if too many."""
    gist = condition.gist or tuple
    rising: list[tuple[int, ...]] = [()]
    for left in reversed(range(len(condition.cells))):
        longer = [
            (*start, digit)
            for start in rising
            for digit in range(start[-1] + 1 if start else 1, geometry.digit_count + 1 - left)
        ]
        budget.spend(12 * len(longer))
        test = (lambda digits: gist(digits) is not None) if left else condition.accepts
        rising = list(filter(test, longer))
        if len(rising) > _MOST_PREFIXES:
            return None
    return list(map(mask_of, rising))


def fitting_sets(sets: Sequence[int], masks: list[int], budget: Budget) -> tuple[list[int], int]:
    """The narrowed masks, and the digits that every set which still fits has."""
    anywhere = 0
    for mask in masks:
        anywhere |= mask
    seen, needed = [0] * len(masks), anywhere
    budget.spend(5 + len(sets) // 2)
    for digits in sets:
        if not digits & ~anywhere and (placed := _placed(digits, masks, budget)):
            seen = [old | new for old, new in zip(seen, placed, strict=True)]
            needed &= digits
    return seen, needed


def _placed(digits: int, masks: list[int], budget: Budget) -> list[int] | None:
    """The masks if the cells share out these digits, as far as singles show."""
    masks = [mask & digits for mask in masks]
    while all(masks):
        budget.spend(4 + 3 * len(masks))
        fixed = once = twice = 0
        for mask in masks:
            if not mask & mask - 1:
                if fixed & mask:
                    return None
                fixed |= mask
            twice |= once & mask
            once |= mask
        if once != digits:
            return None
        hidden = once & ~twice
        narrower = [m & hidden or m & ~fixed if m & m - 1 else m for m in masks]
        if narrower == masks:
            return masks
        masks = narrower
    return None
