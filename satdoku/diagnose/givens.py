"""Questions about single cells: which givens are wrong, idle or lacking, and what a cell can hold.

Each function runs in a worker and yields as it learns, so that a timeout loses nothing.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from satdoku.contracts.registry import Pair
from satdoku.engine.live import LiveSolver, encode
from satdoku.errors import BackendError, LimitError
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle

# On a large grid only this many givens are movable at a time, which keeps the formula small.
_BLOCK = 48
_LARGEST_WHOLE = 16
# For one question.
_FIRST_TRY_CONFLICTS = 3000


def _without_each(
    puzzle: Puzzle, pair: Pair, cells: Sequence[int]
) -> Iterator[tuple[int, LiveSolver, list[int]]]:
    """Each of these givens, with the assumptions that state the puzzle without it."""
    step = len(puzzle.givens) if puzzle.geometry.digit_count <= _LARGEST_WHOLE else _BLOCK
    for start in range(0, len(cells), step):
        block = cells[start : start + step]
        with LiveSolver.load(puzzle, pair, block) as solver:
            stated = [solver.holds(cell, puzzle.givens[cell]) for cell in block]
            for at, cell in enumerate(block):
                yield cell, solver, stated[:at] + stated[at + 1 :]


def repairs(puzzle: Puzzle, pair: Pair, suspects: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each new digit for one of these givens that makes the puzzle unique."""
    for cell, solver, others in _without_each(puzzle, pair, suspects):
        tried = [puzzle.givens[cell]]
        while solution := solver.solve([*others, *(-solver.holds(cell, each) for each in tried)]):
            digit = solution[cell]
            if digit in tried:
                raise BackendError("the backend ignored an assumption")
            tried.append(digit)
            changed = [*others, solver.holds(cell, digit)]
            if solver.other_solution(solution, puzzle.givens, changed) is None:
                yield cell, digit


def redundant_givens(puzzle: Puzzle, pair: Pair, cells: Sequence[int]) -> Iterator[int]:
    """For a unique puzzle: the givens that the others force anyway."""
    for cell, solver, others in _without_each(puzzle, pair, cells):
        if solver.solve([*others, -solver.holds(cell, puzzle.givens[cell])]) is None:
            yield cell


def pinning_cells(
    puzzle: Puzzle, pair: Pair, solution: bytes, freedom: Sequence[int]
) -> Iterator[list[int]]:
    """Ever fewer cells whose digits make `solution` the only one. The last has none to spare.

    Cells with more `freedom` are tried first, as they tend to rule out more.
    """
    with LiveSolver.load(puzzle, pair) as solver:
        solver.forbid(solution, puzzle.givens)

        def other_solution(pinned: Sequence[int]) -> bytes | None:
            return solver.solve([solver.holds(at, solution[at]) for at in pinned])

        pinned: list[int] = []
        while (other := other_solution(pinned)) is not None:
            differing = [cell for cell, digit in enumerate(other) if digit != solution[cell]]
            if set(differing) & set(pinned):
                raise BackendError("the backend ignored an assumption")
            pinned.append(max(differing, key=freedom.__getitem__))
        yield pinned
        for cell in list(pinned):
            fewer = [each for each in pinned if each != cell]
            if other_solution(fewer) is None:
                pinned = fewer
                yield pinned


def covering_solutions(
    puzzle: Puzzle, pair: Pair, first_try: Pair | None
) -> Iterator[tuple[bool, bytes | None]]:
    """Solutions that between them show every digit that a cell can take.

    Each comes with whether the first try found it. None ends the search, and says who ended it.
    """
    masks = enumerate(puzzle.domains())
    unseen = dict.fromkeys((cell, digit) for cell, mask in masks for digit in digits_of(mask))
    if first_try is not None:
        with suppress(LimitError):
            for grid in _cover(puzzle, first_try, unseen, _FIRST_TRY_CONFLICTS):
                yield True, grid
            yield True, None
            return
    for grid in _cover(puzzle, pair, unseen, None):
        yield False, grid
    yield False, None


def _cover(
    puzzle: Puzzle, pair: Pair, unseen: dict[tuple[int, int], None], conflicts: int | None
) -> Iterator[bytes]:
    """Assumes each digit that no solution has shown, and takes from `unseen` what it decides."""
    encoding = encode(pair.encoder.load(), puzzle)
    with LiveSolver(pair.backend.load(), encoding) as solver:
        if (grid := solver.solve((), conflicts)) is None:
            return
        yield _seen(grid, unseen)
        while unseen:
            cell, digit = next(iter(unseen))
            literals = encoding.literals(cell, digit)
            if literals is None or (grid := solver.solve(literals, conflicts)) is None:
                del unseen[cell, digit]
                if literals:
                    solver.require(*(-literal for literal in literals))
            elif grid[cell] != digit:
                raise BackendError("the backend ignored an assumption")
            else:
                yield _seen(grid, unseen)


def _seen(grid: bytes, unseen: dict[tuple[int, int], None]) -> bytes:
    for entry in enumerate(grid):
        unseen.pop(entry, None)
    return grid
