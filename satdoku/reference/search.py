"""Solving and counting by propagation and search."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget, OutOfBudget

# Alternatives that cover every solution once: each a cell and the mask of one digit.
Choices = list[tuple[int, int]]


class SearchOutcome(NamedTuple):
    solutions: list[bytes]
    # False if the budget ran out before the limit was reached or the solutions were all found.
    finished: bool


def search(puzzle: Puzzle, limit: int | None = None, budget: float = inf) -> SearchOutcome:
    found: list[bytes] = []
    try:
        for solution in solutions(puzzle, Budget(budget)):
            found.append(solution)
            if len(found) == limit:
                break
    except OutOfBudget:
        return SearchOutcome(found, finished=False)
    return SearchOutcome(found, finished=True)


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[bytes]:
    board = Board(puzzle, budget)
    masks = puzzle.domains()
    if not all(masks) or not board.propagate(masks, range(len(masks))):
        return
    # A stack, not recursion: a large grid can need thousands of nested choices.
    stack: list[tuple[list[int], int, int]] = []
    while True:
        choices = tightest_choice(board, masks)
        if not choices:
            yield bytes(map(int.bit_length, masks))
        stack += [(masks, cell, mask) for cell, mask in reversed(choices)]
        while True:
            if not stack:
                return
            parent, cell, mask = stack.pop()
            masks = parent.copy()
            masks[cell] = mask
            if board.propagate(masks, [cell]):
                break


def tightest_choice(board: Board, masks: list[int]) -> Choices:
    """The digits of one cell, or the two places of one digit. Empty if the grid is full."""
    board.budget.spend(len(masks))
    fewest, tightest = board.digit_count + 1, None
    for cell, mask in enumerate(masks):
        if 1 < (count := mask.bit_count()) < fewest:
            fewest, tightest = count, cell
            if count == 2:
                break
    if tightest is None:
        return []
    if fewest > 2 and (places := _digit_with_two_places(board, masks)):
        return places
    return [(tightest, 1 << digit - 1) for digit in digits_of(masks[tightest])]


def _digit_with_two_places(board: Board, masks: list[int]) -> Choices:
    for house in board.houses:
        if pairs := board.digits_with_two_places(masks, house):
            digit = pairs & -pairs
            return [(cell, digit) for cell in house if masks[cell] & digit]
    return []
