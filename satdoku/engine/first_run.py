"""A long run that finds the bulk search not yet compiled, and may be over before it is."""

from collections.abc import Callable

import numpy as np

from satdoku.contracts import Ending
from satdoku.engine import bulk_calls, defaults
from satdoku.engine.chunks import Chunk
from satdoku.system.machine import available_cores

# From this many puzzles on, a run is likely to gain from the bulk search itself.
_MANY_PUZZLES = 60_000
# A chunk is hard if the presolve leaves this share of a sample to the SAT solver.
_SAMPLE, _HARD_SHARE = 64, 0.2


class FirstRun:
    """Easy chunks go to the other solvers while the compiler works. Hard ones wait for it."""

    def __init__(self) -> None:
        # Whether the latest chunk did without the bulk search.
        self.is_working_on = self._is_compiled = False
        self.release_compiler: Callable[[], None] | None = None

    def routed(self, chunk: Chunk) -> Chunk:
        self.is_working_on = False
        if not chunk.is_long or self._is_compiled:
            return chunk
        solver, has_many = defaults.BULK_SEARCH.load(), chunk.first >= _MANY_PUZZLES
        self._is_compiled = not solver.needs_compiling()
        # On one core, work that is done the slow way only holds the compiler up.
        if self._is_compiled or (has_many and available_cores() == 1) or _is_hard(chunk):
            return chunk
        self.release_compiler = solver.start_compiling(only_to_keep=not has_many)
        self.is_working_on = True
        return chunk._replace(is_long=False)


def _is_hard(chunk: Chunk) -> bool:
    classic = np.flatnonzero(chunk.shape_numbers == 0)
    if len(classic) < _SAMPLE:
        return False
    sample = chunk.batch(classic[:: len(classic) // _SAMPLE])
    found = bulk_calls.search(defaults.PRESOLVE.load(), sample, 2, np.inf)
    return bool((found.endings == Ending.OPEN).mean() > _HARD_SHARE)
