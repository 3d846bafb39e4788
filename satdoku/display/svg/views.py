"""What to draw for a puzzle and for each kind of result."""

from satdoku.display.grids import symbols_of, value_symbols
from satdoku.display.reasons import marked_cells, masks_of
from satdoku.display.svg.picture import BLAMED, MENDED, OPEN, SPARE, Picture
from satdoku.display.verdicts import MEANINGS
from satdoku.model.diagnosis import Diagnosis
from satdoku.model.explanation import Explanation
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.reference.candidates import CandidateGrid, listing


def puzzle_view(puzzle: Puzzle) -> Picture:
    """Pencil marks appear only where they are part of the puzzle."""
    anything = puzzle.geometry.full_mask
    masks = [0 if mask == anything else mask for mask in puzzle.candidates or ()]
    return Picture(puzzle, masks=masks)


def candidates_view(puzzle: Puzzle) -> Picture:
    return Picture(puzzle, masks=CandidateGrid(puzzle).masks)


def result_view(result: Result, puzzle: Puzzle) -> Picture:
    picture = puzzle_view(puzzle)
    if isinstance(result, Explanation) and result.grid is not None:
        picture.digits, picture.masks = result.grid.cells, masks_of(result.candidates, puzzle)
        picture.caption.append((result.conclusion or result.steps[-1].sentence, None))
        return picture
    picture.caption.append((f"{result.status.capitalize()}: {MEANINGS[result.status]}.", None))
    picture.caption += [(f"Warning: {warning}", None) for warning in result.warnings]
    if isinstance(result, Diagnosis):
        _show_diagnosis(picture, result)
    elif result.solution is not None:
        picture.digits = result.solution.cells
        if result.other_solution is not None:
            symbols, other = symbols_of(puzzle), result.other_solution.cells
            picture.tags = {
                cell: symbols[digit]
                for cell, digit in enumerate(other)
                if digit != picture.digits[cell]
            }
            picture.fills = dict.fromkeys(picture.tags, OPEN)
            picture.caption.append(("Another solution has the small digits here.", OPEN))
    return picture


def _show_diagnosis(picture: Picture, diagnosis: Diagnosis) -> None:
    puzzle, caption = picture.puzzle, picture.caption
    symbols = value_symbols(puzzle)
    fill = SPARE if diagnosis.status is Status.UNIQUE else BLAMED
    picture.fills = dict.fromkeys(marked_cells(diagnosis, puzzle), fill)
    if diagnosis.redundant:
        caption.append(("Redundant: any one of these givens can go.", SPARE))
    elif diagnosis.clashes:
        caption.append(("These givens clash.", BLAMED))
    elif diagnosis.conflict:
        caption.append((f"These cannot hold together: {listing(diagnosis.conflict)}.", BLAMED))
    if diagnosis.open_values and diagnosis.solution is not None:
        picture.masks = masks_of(diagnosis.open_values, puzzle)
        solution = zip(diagnosis.solution.cells, picture.masks, strict=True)
        picture.digits = [0 if mask else digit for digit, mask in solution]
        picture.fills |= {cell: OPEN for cell, mask in enumerate(picture.masks) if mask}
        caption.append(("Open: each small digit occurs in some solution.", OPEN))
    if diagnosis.add:
        picture.fills |= {puzzle.geometry.parse(name): MENDED for name, _ in diagnosis.add}
        entries = listing(f"{name} = {symbols[digit]}" for name, digit in diagnosis.add)
        caption.append((f"To make it unique, add {entries}.", MENDED))
    if diagnosis.repairs:
        options: dict[int, list[str]] = {}
        for name, digit in diagnosis.repairs:
            options.setdefault(puzzle.geometry.parse(name), []).append(symbols[digit])
        picture.tags = {cell: ",".join(digits) for cell, digits in options.items()}
        caption.append(
            ("The likely typo: with a red digit in place of its given, it is unique.", None)
        )
    if diagnosis.incomplete:
        caption.append((f"Incomplete: {', '.join(diagnosis.incomplete)}.", None))
