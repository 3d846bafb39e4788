"""Estimating the number of solutions by random descents of the search tree.

This is Knuth's estimator, taken several paths at a time (stochastic enumeration): at each level a
few of the paths' branches are drawn, and the weight grows by the inverse of the share that was
drawn. So each descent is unbiased, and a wide one outlives dead ends. Weights are logarithms, as
counts can exceed any float.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import exp, inf, log, sqrt
from random import Random
from time import monotonic
from typing import NamedTuple

from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget, OutOfBudget
from satdoku.reference.search import Choices, tightest_choice

_PILOT_SHARE = 0.15
# The pilot widens the descents after this many dead ends, unless a third succeeded.
_DEAD_ENDS = 6
_MOST_DESCENTS = 5000
# What a dead end adds to the priority of the cell that was being tried.
_BLAME = 0.2
# With fewer descents that carry weight, their spread says too little about the error.
_FEWEST_EFFECTIVE = 6


class Estimate(NamedTuple):
    """Natural logarithms. The interval is meant to hold the count 95 times in 100."""

    middle: float
    low: float
    high: float


class Sampler:
    def __init__(self, puzzle: Puzzle, seed: int, deadline: float) -> None:
        self._puzzle, self._random, self._deadline = puzzle, Random(seed), deadline
        self._budget = Budget(inf)
        self._board = Board(puzzle, self._budget)
        self._root: list[int] | None = None
        self._width = 1
        # Clues are satisfied first: most dead ends come from them, and early ones are cheap.
        self._priorities = [1.0] * len(puzzle.givens)
        for _, condition in self._board.conditions.all:
            for cell in condition.cells:
                self._priorities[cell] += 1
        # The first two that were reached.
        self.solutions: list[bytes] = []
        self.descents = self.successes = 0

    def estimates(self, units: float) -> Iterator[Estimate | None]:
        """A rough one from a short pilot, then the real one. None if too few descents succeed."""
        results: list[float] = []
        most = self._budget.left = 1.2 * units
        for share in _PILOT_SHARE, 1:
            # The descent that passes the share is finished: to drop it would favour short ones.
            with suppress(OutOfBudget):
                while most - self._budget.left < share * units and len(results) < _MOST_DESCENTS:
                    results.append(self._descent())
                    self.descents += 1
                    self.successes += results[-1] > -inf
                    is_early = most - self._budget.left < units / 3
                    dead = results.count(-inf) if is_early else 0
                    if dead >= _DEAD_ENDS and 3 * dead > 2 * len(results):
                        self._width *= 2
                        results = []
            yield _estimate(results)

    def _start(self) -> list[list[int]]:
        if self._root is None:
            masks = self._puzzle.domains()
            is_open = all(masks) and self._board.propagate(masks, range(len(masks)))
            self._root = masks if is_open else []
        return [self._root] if self._root else []

    def _descent(self) -> float:
        paths, weight, reached = self._start(), 0.0, []
        while paths:
            if monotonic() > self._deadline:
                raise OutOfBudget
            branches = []
            for masks in paths:
                if not (choices := self._choices(masks)):
                    reached.append(weight)
                    grid = bytes(map(int.bit_length, masks))
                    if len(self.solutions) < 2 and grid not in self.solutions:
                        self.solutions.append(grid)
                branches += [(masks, cell, mask) for cell, mask in choices]
            if len(branches) > self._width:
                weight += log(len(branches) / self._width)
                # Evenly spaced, so that the paths stay apart.
                start, step = self._random.random(), len(branches) / self._width
                branches = [branches[int((start + at) * step)] for at in range(self._width)]
            paths = []
            for masks, cell, mask in branches:
                child = masks.copy()
                child[cell] = mask
                if self._board.propagate(child, [cell]):
                    paths.append(child)
                else:
                    self._priorities[cell] += _BLAME
        return _log_sum(reached)

    def _choices(self, masks: list[int]) -> Choices:
        if not self._board.conditions.all:
            return tightest_choice(self._board, masks)
        self._budget.spend(len(masks))
        sizes = zip(map(int.bit_count, masks), self._priorities, strict=True)
        scores = [size / priority if size > 1 else inf for size, priority in sizes]
        if (best := min(scores)) == inf:
            return []
        cell = scores.index(best)
        return [(cell, 1 << digit - 1) for digit in digits_of(masks[cell])]


def _log_sum(logarithms: list[float]) -> float:
    top = max(logarithms, default=-inf)
    return top if top == -inf else top + log(sum(exp(each - top) for each in logarithms))


def _estimate(results: list[float]) -> Estimate | None:
    if (total := _log_sum(results)) == -inf:
        return None
    count, squares = len(results), sum(exp(2 * (each - total)) for each in results)
    if (effective := 1 / squares) < _FEWEST_EFFECTIVE:
        return None
    middle = total - log(count)
    relative_error = sqrt(max(0.0, count * squares - 1) / (count - 1))
    # About Student's t. The descents that are missing from a sample are its rare heavy ones,
    # so the truth lies above more often than below.
    reach = (2 + 4 / effective) * relative_error
    return Estimate(middle, middle - reach, middle + 1.6 * reach)
