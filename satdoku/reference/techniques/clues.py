"""What one variant clue rules out by itself."""

from collections.abc import Iterator

from satdoku.reference.sheet import Deduction, Sheet


def clues(sheet: Sheet) -> Iterator[Deduction]:
    for index, (rule, condition) in enumerate(sheet.conditions.all):
        narrowed = sheet.conditions.supported(index, sheet.masks)
        cells = list(dict.fromkeys(condition.cells))
        if narrowed is None:
            yield Deduction(cells, f"No digits that are left can satisfy {rule.describe()}.")
            return
        remove = [
            each for cell in sorted(narrowed) for each in sheet.removable([cell], ~narrowed[cell])
        ]
        if remove:
            yield sheet.elimination(cells, f"The digits must satisfy {rule.describe()}", remove)
