"""True candidates, for people."""

from collections.abc import Iterator

from satdoku.display.grids import keypad_lines, value_symbols
from satdoku.display.reasons import masks_of
from satdoku.display.verdicts import meaning
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.model.true_candidates import Candidates


def settled_and_open(result: Candidates, puzzle: Puzzle) -> tuple[list[int], list[int]]:
    """The digit of each settled cell, and all the masks. Until it is complete, only givens are."""
    masks = masks_of(result.candidates, puzzle)
    if not result.complete:
        return list(puzzle.givens), masks
    return [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in masks], masks


def candidates_summary(result: Candidates) -> str:
    verdict = f"{result.status}: {meaning(result)}"
    if result.solution is not None and not result.complete:
        return f"{verdict}. Incomplete: these digits are possible, and others may be too"
    if result.status is not Status.MULTIPLE:
        return verdict
    sizes = [len(values) for values in result.candidates.values() if len(values) > 1]
    return f"{verdict}. {len(sizes)} cells are open, with {sum(sizes)} candidates"


def candidates_lines(result: Candidates) -> Iterator[str]:
    if result.puzzle is not None and result.solution is not None:
        yield from keypad_lines(result.puzzle, *settled_and_open(result, result.puzzle))
    yield candidates_summary(result)


def candidates_brief(result: Candidates) -> str:
    if result.puzzle is None or result.solution is None:
        return candidates_summary(result)
    symbols = value_symbols(result.puzzle)
    glue = "" if max(map(len, symbols.values())) == 1 else "/"
    cells = (glue.join(map(symbols.__getitem__, own)) for own in result.candidates.values())
    return f"{candidates_summary(result)}: {' '.join(cells)}"
