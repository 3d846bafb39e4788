"""Making many minimal puzzles at once, with a bulk solver.

Whether a given can go is a fact about the puzzle, so these are the puzzles that any solver makes.
"""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts import Batch, BulkSolver, Ending
from satdoku.contracts.bulk import rows_of
from satdoku.engine import bulk_calls
from satdoku.engine.pipeline import judge
from satdoku.engine.tasks import Origin
from satdoku.errors import BackendError
from satdoku.generate.recipe import Orbit
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status


def dig_together(
    solver: BulkSolver, blank: Puzzle, solutions: Sequence[bytes], orders: Sequence[list[Orbit]]
) -> list[bytes | None]:
    """Each grid, without every orbit that can go in its turn. None where the solver gave up."""
    givens = rows_of(solutions, blank.geometry).copy()
    turns = np.empty(givens.shape, np.intp)
    for own, order in zip(turns, orders, strict=True):
        cells = [cell for orbit in order for cell in orbit]
        own[cells] = [turn for turn, orbit in enumerate(order) for _ in orbit]
    digging = np.arange(len(givens))

    def batch_of(rows: NDArray[np.uint8]) -> Batch:
        return Batch(blank.geometry, blank.rules, rows, [None] * len(rows))

    for turn in range(len(orders[0])):
        fewer = (givens * (turns != turn))[digging]
        found = bulk_calls.search(solver, batch_of(fewer), 2, inf)
        ended = found.endings != Ending.OPEN
        digging, fewer = digging[ended], fewer[ended]
        if not len(digging):
            break
        found, origin = bulk_calls.without_open(found), Origin(None, solver.name)
        for like, positions, _ in judge(batch_of(fewer), found, origin).groups:
            if like.status is Status.UNIQUE:
                givens[digging[positions]] = fewer[positions]
            elif like.status is not Status.MULTIPLE:
                lost = f"a grid with fewer givens has no solution (backend {solver.name})"
                raise BackendError(like.error or lost)
    dug = {at: givens[at].tobytes() for at in digging.tolist()}
    return [dug.get(at) for at in range(len(givens))]
