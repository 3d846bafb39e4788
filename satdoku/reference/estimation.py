"""Estimating the number of solutions by random descents of the search tree.

This is Knuth's estimator, taken several paths at a time: each level is expanded in full and then
thinned at random, and a path that stays is weighted by the inverse of its chance. So each descent
is unbiased, and dead ends cost little. Weights are logarithms, as counts can exceed any float.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import exp, inf, log, sqrt
from random import Random
from time import monotonic
from typing import NamedTuple

from satdoku.model.puzzle import Puzzle
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget, OutOfBudget
from satdoku.reference.search import tightest_choice

# The product of the cells' numbers of candidates, to this power, is a guess at a subtree's size.
_SIZE_EXPONENT = 0.3
# The budget is spread over about this many descents, each as wide as that allows.
_DESCENTS = 50
_PILOT_SHARE = 0.08
# With fewer descents that carry weight, their spread says too little about the error.
_FEWEST_EFFECTIVE = 4

# The logarithm of its weight, and the candidates.
_Path = tuple[float, list[int]]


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
        self._log_sizes = [log(size or 1) for size in range(puzzle.geometry.digit_count + 1)]
        # The first two that were reached.
        self.solutions: list[bytes] = []
        self.descents = self.successes = 0

    def estimates(self, units: float) -> Iterator[Estimate | None]:
        """A rough one from a short pilot, then the real one. None if too few descents succeed."""
        pilot, spent = self._descents(2, units * _PILOT_SHARE, units / 2)
        yield _estimate(pilot)
        left = units - spent
        # A descent that dies early is cheap, and a wider one would not be.
        reach = max(0.2, sum(each > -inf for each in pilot) / max(len(pilot), 1))
        width = 2 * left * reach * len(pilot) / (max(spent, 1) * _DESCENTS)
        results, _ = self._descents(max(2, round(width)), left, 1.2 * left)
        results += pilot if width < 2.5 else []
        self.descents, self.successes = len(results), sum(each > -inf for each in results)
        yield _estimate(results)

    def _descents(self, width: int, units: float, most: float) -> tuple[list[float], float]:
        """The descent that passes `units` is finished: to drop it would favour short ones."""
        results: list[float] = []
        self._budget.left = most
        with suppress(OutOfBudget):
            while most - self._budget.left < units and len(results) < 20 * _DESCENTS:
                results.append(self._descent(width))
        return results, most - self._budget.left

    def _start(self) -> list[_Path]:
        if self._root is None:
            masks = self._puzzle.domains()
            is_open = all(masks) and self._board.propagate(masks, range(len(masks)))
            self._root = masks if is_open else []
        return [(0.0, self._root)] if self._root else []

    def _descent(self, width: int) -> float:
        board, paths, reached = self._board, self._start(), []
        while paths:
            children: list[_Path] = []
            for weight, masks in paths:
                if monotonic() > self._deadline:
                    raise OutOfBudget
                if not (choices := tightest_choice(board, masks)):
                    reached.append(weight)
                    grid = bytes(map(int.bit_length, masks))
                    if len(self.solutions) < 2 and grid not in self.solutions:
                        self.solutions.append(grid)
                for cell, mask in choices:
                    child = masks.copy()
                    child[cell] = mask
                    if board.propagate(child, [cell]):
                        children.append((weight, child))
            paths = self._thinned(children, width)
        return _log_sum(reached)

    def _thinned(self, paths: list[_Path], width: int) -> list[_Path]:
        """Systematic sampling, with chances in proportion to the likely numbers of solutions."""
        if len(paths) <= width:
            return paths
        self._budget.spend(len(paths) * (20 + len(paths[0][1]) // 3))
        size = self._log_sizes.__getitem__
        scores = [
            weight + _SIZE_EXPONENT * sum(map(size, map(int.bit_count, masks)))
            for weight, masks in paths
        ]
        top = max(scores)
        # The floor keeps every chance above zero.
        shares = [exp(max(score - top, -20)) for score in scores]
        rest, places = sum(shares), width
        for share in sorted(shares, reverse=True):
            if share * places <= rest or places == 1:
                break
            rest, places = rest - share, places - 1
        kept, position = [], self._random.random()
        for (weight, masks), share in zip(paths, shares, strict=True):
            position += (chance := min(1.0, share * places / rest))
            if position >= 1:
                position -= 1
                kept.append((weight - log(chance), masks))
        return kept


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
    return Estimate(middle, middle - reach, middle + 1.25 * reach)
