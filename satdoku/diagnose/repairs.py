"""What would make a puzzle proper, and what a proper one could do without.

Each function runs in a worker and yields as it learns, so that a timeout loses nothing.
"""

from collections.abc import Iterator, Sequence

from satdoku.contracts.registry import Pair
from satdoku.engine.live import LiveSolver
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle

# On a large grid only this many givens are movable at a time, which keeps the formula small.
_BLOCK = 48
_LARGEST_WHOLE = 16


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
