"""Calling a bulk solver, which may raise, or return arrays that mean nothing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from satdoku.contracts import Batch, BulkSolver, Ending, Found
from satdoku.contracts.bulk import BulkCounter
from satdoku.errors import as_own_error


def search(solver: BulkSolver, batch: Batch, limit: int | None, deadline: float) -> Found:
    try:
        if not solver.accepts(batch):
            endings = np.full(len(batch), Ending.OPEN, np.uint8)
            return Found(endings, batch.givens[:0], np.zeros(0, np.intp))
        found = _fitting(solver.search(batch, limit, deadline), batch)
    except Exception as error:
        return _failed(batch, error)
    # The answer must not depend on whether a solver happens to know more than was asked.
    has_enough = np.bincount(found.owners, minlength=len(batch)) >= (limit or np.inf)
    found.endings[(found.endings == Ending.EXHAUSTED) & has_enough] = Ending.ENOUGH
    return found


def count(solver: BulkCounter, batch: Batch, limit: int | None, deadline: float) -> Iterator[Found]:
    try:
        for piece in solver.count(batch, limit, deadline):
            yield _fitting(piece, batch)
    except Exception as error:
        yield _failed(batch, error)


def without_open(found: Found) -> Found:
    ended = found.endings != Ending.OPEN
    renumbered, kept = ended.cumsum() - 1, ended[found.owners]
    errors = {int(renumbered[at]): error for at, error in found.errors.items() if ended[at]}
    grids = found.grids if kept.all() else found.grids[kept]
    return Found(found.endings[ended], grids, renumbered[found.owners[kept]], errors)


def _fitting(found: Found, batch: Batch) -> Found:
    endings = np.minimum(found.endings.astype(np.uint8), np.uint8(Ending.FAILED))
    grids = found.grids.astype(np.uint8, casting="safe", copy=False)
    counts = np.bincount(found.owners, minlength=len(batch))
    fitting = len(counts), len(found.owners), *batch.givens.shape[1:]
    if (len(found.endings), *found.grids.shape) != fitting or len(counts) != len(batch):
        raise ValueError("its arrays do not fit the batch")
    return replace(found, endings=endings, grids=grids)


def _failed(batch: Batch, error: Exception) -> Found:
    return Found.of(batch.geometry, *[(Ending.FAILED, (), as_own_error(error))] * len(batch))
