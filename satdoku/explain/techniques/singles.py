"""A cell with one candidate, and a digit with one place."""

from collections.abc import Iterator
from functools import partial

from satdoku.explain.boards import cells_of
from satdoku.explain.candidates import CandidateGrid, Deduction
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.geometry import digits_of
from satdoku.rules.base import Unit
from satdoku.wording import listing


def naked_singles(grid: Worksheet) -> Iterator[Deduction]:
    for cell in cells_of(grid.with_candidates(1)):
        if digit := (bit := grid.masks[cell]).bit_length():
            sentence = partial(_naked, grid, cell, digit)
            yield Deduction([cell], sentence, [(cell, digit)], (), [(1 << cell, ~bit)])


def _naked(grid: Worksheet, cell: int, digit: int) -> str:
    return f"{grid.name(cell)} is {grid.symbol(digit, cell)}, its only candidate."


def hidden_singles(grid: Worksheet, kind: str | None = None) -> Iterator[Deduction]:
    """In houses of one kind, or of any."""
    masks, digits = grid.masks, grid.digits
    for house, board in grid.changed(("single", kind), houses_only=True):
        if kind and house.kind != kind:
            continue
        once = twice = 0
        for cell in house.cells:
            if not digits[cell]:
                twice |= once & masks[cell]
                once |= masks[cell]
        for digit in digits_of(once ^ twice) if once != twice else ():
            if place := grid.places[digit] & board:
                cell, needs = place.bit_length() - 1, [(board ^ place, 1 << digit - 1)]
                sentence = partial(_hidden, grid, cell, digit, house)
                yield Deduction([cell], sentence, [(cell, digit)], (), needs, [house])


def _hidden(grid: Worksheet, cell: int, digit: int, house: Unit) -> str:
    symbol = grid.symbol(digit)
    return f"{grid.name(cell)} is {symbol}: no other cell of {house.name} can be {symbol}."


def working(grid: CandidateGrid, cell: int) -> str:
    """Why an open cell has the candidates that it has, as a clause that follows "because"."""

    def spaced(mask: int) -> str:
        return " ".join(grid.symbol(digit, cell) for digit in digits_of(mask)) or "nothing"

    possible = grid.geometry.masks[cell]
    parts: list[str] = []
    for unit in grid.units_of[cell]:
        if unit.kind is not None:
            lacking = grid.lacking(unit)
            possible &= lacking
            parts.append(f"its {unit.kind} {'' if parts else 'lacks '}{spaced(lacking)}")
    reasons = [listing(parts)] if parts else []
    if grid.puzzle.candidates and (barred := possible & ~grid.puzzle.candidates[cell]):
        whose = "the pencil marks rule" if grid.puzzle.reading.progress else "the puzzle rules"
        reasons.append(f"{whose} out {spaced(barred)}")
        possible &= ~barred
    if deduced := possible & ~grid.masks[cell]:
        cause = "earlier steps" if grid.puzzle.is_classic else "other rules or earlier steps"
        reasons.append(f"{cause} rule out {spaced(deduced)}")
    return ", and ".join(reasons) or "no rule narrows it"
