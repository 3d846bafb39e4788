"""Splitting a hard puzzle into parts that share out its solutions. This runs in a worker."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget, OutOfBudget

_BUDGET = 3_000_000
_TRIALS = 60


def split(puzzle: Puzzle, depth: int) -> list[Puzzle]:
    """Up to 2**depth puzzles. Each solution of the whole is a solution of exactly one.

    Propagation only helps to choose where to split. The parts hold nothing but those choices.
    """
    board = Board(puzzle, Budget(_BUDGET))
    parts = [puzzle.domains()]
    with suppress(OutOfBudget):
        for _ in range(depth):
            parts = [half for part in parts for half in _halves(board, part)]
    return [replace(puzzle, candidates=tuple(part)) for part in parts]


def _halves(board: Board, part: list[int]) -> list[list[int]]:
    masks = part.copy()
    if not all(masks) or not board.propagate(masks, range(len(masks))):
        return [part]
    scored = [
        (_gain(board, masks, cell, bit) * _gain(board, masks, cell, ~bit), cell, bit)
        for cell, bit in islice(_choices(board, masks), _TRIALS)
    ]
    if not scored:
        return [part]
    _, cell, bit = max(scored)
    return [[*part[:cell], part[cell] & mask, *part[cell + 1 :]] for mask in (bit, ~bit)]


def _choices(board: Board, masks: list[int]) -> Iterator[tuple[int, int]]:
    """A cell and one digit's bit: first where either answer places a digit, then the tightest."""
    counts = sorted((mask.bit_count(), cell) for cell, mask in enumerate(masks) if mask & mask - 1)
    yield from ((cell, masks[cell] & -masks[cell]) for count, cell in counts if count == 2)
    for house in board.houses:
        for digit in digits_of(board.digits_with_two_places(masks, house)):
            bit = 1 << digit - 1
            yield next(cell for cell in house if masks[cell] & bit), bit
    yield from ((cell, masks[cell] & -masks[cell]) for count, cell in counts if count > 2)


def _gain(board: Board, masks: list[int], cell: int, allowed: int) -> float:
    """How much a choice narrows the grid, with most weight on cells that were nearly decided."""
    after = masks.copy()
    after[cell] &= allowed
    if not board.propagate(after, [cell]):
        # The solver would see this at once, so splitting here would share out nothing.
        return 0
    return sum(
        2.0 ** -max(new.bit_count(), 2) for old, new in zip(masks, after, strict=True) if old != new
    )
