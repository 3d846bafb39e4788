"""What one variant clue rules out by itself."""

from collections.abc import Iterator

from satdoku.reference.candidates import CandidateGrid, Deduction


def clues(grid: CandidateGrid) -> Iterator[Deduction]:
    for index, (rule, condition) in enumerate(grid.conditions.all):
        narrowed = grid.conditions.supported(index, grid.masks)
        cells = list(dict.fromkeys(condition.cells))
        if narrowed is None:
            yield Deduction(cells, f"No digits that are left can satisfy {rule.describe()}.")
            return
        remove = [
            each for cell in sorted(narrowed) for each in grid.removable([cell], ~narrowed[cell])
        ]
        if remove:
            yield grid.elimination(cells, f"The digits must satisfy {rule.describe()}", remove)
