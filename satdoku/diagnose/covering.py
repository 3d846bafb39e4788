"""Solutions that between them show every digit that a cell can take. This runs in a worker."""

from collections.abc import Iterator
from contextlib import suppress

from satdoku.contracts.registry import Pair
from satdoku.engine.live import LiveSolver, encode
from satdoku.errors import BackendError, LimitError
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle

# For one question.
_FIRST_TRY_CONFLICTS = 3000


def covering_solutions(
    puzzle: Puzzle, pair: Pair, first_try: Pair | None
) -> Iterator[tuple[bool, bytes | None]]:
    """Each with whether the first try found it. None ends the search, and says who ended it."""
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
