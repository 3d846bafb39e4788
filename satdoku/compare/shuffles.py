"""Rewriting a puzzle so that a solver sees it differently, while it stays the same puzzle."""

from dataclasses import replace
from random import Random

from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle


def _line_order(size: int, thickness: int, random: Random) -> list[int]:
    starts = random.sample(range(0, size, thickness), size // thickness)
    return [start + line for start in starts for line in random.sample(range(thickness), thickness)]


def shuffled(puzzle: Puzzle, random: Random) -> Puzzle:
    """A classic puzzle has its digits, rows, columns, bands and stacks permuted.

    A variant keeps its cells in place and has its rules reordered. Its digits are permuted
    only if every rule just forbids repeats.
    """
    size, box, rules = puzzle.geometry.digit_count, puzzle.box, puzzle.rules
    cells, digits = list(puzzle.geometry.cells), list(range(size + 1))
    if puzzle.is_classic and box is not None:
        rows, columns = _line_order(size, box.rows, random), _line_order(size, box.columns, random)
        if box.rows == box.columns and random.random() < 0.5:
            cells = [row * size + column for column in columns for row in rows]
        else:
            cells = [row * size + column for row in rows for column in columns]
    else:
        rules = tuple(random.sample(rules, len(rules)))
    if not any(True for rule in rules for _ in rule.conditions(puzzle.geometry)):
        digits[1:] = random.sample(digits[1:], size)
    masks = puzzle.candidates
    if masks is not None:
        masks = tuple(sum(1 << digits[old] - 1 for old in digits_of(masks[cell])) for cell in cells)
    givens = bytes(digits[puzzle.givens[cell]] for cell in cells)
    return replace(puzzle, givens=givens, rules=rules, candidates=masks, claim=None)
