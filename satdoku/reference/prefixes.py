"""Finding the digits that a long condition allows, without trying every filling.

Prefixes with one gist end alike, so only the first of them that turns up is ever extended,
and only the condition's own test says which complete fillings are accepted.
"""

from collections.abc import Callable, Hashable, Sequence

from satdoku.model.geometry import digits_of
from satdoku.reference.budget import Budget

# A condition that needs more steps than this at one cell waits until its cells are narrower.
_MOST_STEPS = 4000


class _Prefix:
    __slots__ = ("digits", "longer", "tried")

    def __init__(self, digits: tuple[int, ...]) -> None:
        self.digits = digits
        # The digits that have been appended so far, and by its bit each one that led anywhere.
        self.tried = 0
        self.longer: list[tuple[int, _Prefix]] = []


class PrefixGraph:
    def __init__(
        self,
        length: int,
        accepts: Callable[[Sequence[int]], bool],
        gist: Callable[[Sequence[int]], Hashable],
    ) -> None:
        self._length = length
        self._accepts = accepts
        self._gist = gist
        self._empty = _Prefix(())
        self._accepted = _Prefix(())
        self._by_gist: dict[tuple[int, Hashable], _Prefix] = {}

    def supported(self, masks: list[int], budget: Budget) -> list[int]:
        """For each place, the digits of its mask that some accepted filling may have there."""
        layers = []
        reached = {self._empty}
        for mask in masks:
            steps = len(reached) * mask.bit_count()
            if steps > _MOST_STEPS:
                return masks
            budget.spend(8 + 3 * len(reached) + steps)
            layers.append(reached)
            for prefix in reached:
                if mask & ~prefix.tried:
                    self._extend(prefix, mask & ~prefix.tried, budget)
            reached = {longer for each in reached for bit, longer in each.longer if bit & mask}
        seen = []
        for layer, mask in zip(reversed(layers), reversed(masks), strict=True):
            useful, alive = 0, set()
            for prefix in layer:
                for bit, longer in prefix.longer:
                    if bit & mask and longer in reached:
                        useful |= bit
                        alive.add(prefix)
            seen.append(useful)
            reached = alive
        return seen[::-1]

    def _extend(self, prefix: _Prefix, mask: int, budget: Budget) -> None:
        budget.spend(mask.bit_count() * (10 + len(prefix.digits)))
        prefix.tried |= mask
        for digit in digits_of(mask):
            digits = (*prefix.digits, digit)
            if len(digits) == self._length:
                if self._accepts(digits):
                    prefix.longer.append((1 << digit - 1, self._accepted))
            elif (gist := self._gist(digits)) is not None:
                longer = self._by_gist.setdefault((len(digits), gist), _Prefix(digits))
                prefix.longer.append((1 << digit - 1, longer))
