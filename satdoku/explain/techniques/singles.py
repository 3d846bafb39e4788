"""A cell with one candidate, and a digit with one place."""

from collections.abc import Iterator

from satdoku.explain.candidates import CandidateGrid, Deduction
from satdoku.model.geometry import digits_of
from satdoku.wording import listing


def naked_singles(grid: CandidateGrid) -> Iterator[Deduction]:
    masks, digits = grid.masks, grid.digits
    for cell in [cell for cell, mask in enumerate(masks) if not (digits[cell] or mask & mask - 1)]:
        if digit := masks[cell].bit_length():
            sentence = f"{grid.name(cell)} is {grid.symbol(digit, cell)}, its only candidate."
            yield Deduction([cell], sentence, [(cell, digit)])


def hidden_singles(grid: CandidateGrid) -> Iterator[Deduction]:
    masks = grid.masks
    for house in grid.houses:
        once = twice = 0
        cells = grid.open_in(house)
        for cell in cells:
            twice |= once & masks[cell]
            once |= masks[cell]
        for digit in digits_of(once & ~twice):
            for cell in cells:
                if masks[cell] >> digit - 1 & 1:
                    symbol = grid.symbol(digit)
                    sentence = (
                        f"{grid.name(cell)} is {symbol}: "
                        f"no other cell of {house.name} can be {symbol}."
                    )
                    yield Deduction([cell], sentence, [(cell, digit)])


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
