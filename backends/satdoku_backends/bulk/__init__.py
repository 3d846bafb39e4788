"""The bulk search: compiled backtracking for classic 9x9 puzzles. It needs the extra `fast`.

`kernel` is the search and explains it, `machine_code` compiles and loads that, and `driver` runs
it. They are imported late, because a short run loads this plugin without using it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from time import monotonic

import numpy as np

from satdoku.plugins import BackendError, Batch, Box, Ending, Found

# In rounds of one lane, about 80 ns each. The hardest known proper puzzles take under a third of
# it. What takes more has some large dead end, which a SAT solver learns its way out of.
BUDGET = 30_000
# `search` holds all that it finds, so it leaves a puzzle with this many solutions to `count`.
MOST_SOLUTIONS = 32
# Hard puzzles and counts are quickest with 3 or 4 sweeps in a round, and easy ones with 4 to 6.
SWEEPS = 3
# With less time than this, the puzzles are left to other solvers unless the kernel is cached.
_COMPILE_SECONDS = 30


class BulkSearch:
    def __init__(self, name: str) -> None:
        self.name = name
        # Why it cannot run here.
        self.obstacle = None if find_spec("numba") else "Numba is not installed"

    def accepts(self, batch: Batch) -> bool:
        first = batch.puzzle(0)
        return self.obstacle is None and first.is_classic and first.box == Box(3, 3)

    def needs_compiling(self) -> bool:
        # `search` reports what is wrong.
        with suppress(ImportError, OSError):
            from satdoku_backends.bulk.machine_code import is_compiled

            return not is_compiled()
        return False

    def start_compiling(self, only_to_keep: bool) -> Callable[[], None] | None:
        from satdoku_backends.bulk.machine_code import start_compiling

        with suppress(OSError):
            return start_compiling(only_to_keep)
        return None

    def _is_ready(self, deadline: float) -> bool:
        seconds = deadline - monotonic()
        try:
            from satdoku_backends.bulk.machine_code import is_compiled, kernel

            if seconds < 0 or (seconds < _COMPILE_SECONDS and not is_compiled()):
                return False
            kernel()
        except (BackendError, ImportError, OSError) as error:
            self.obstacle = f"it could not be compiled or loaded: {error}"
        return self.obstacle is None

    def search(self, batch: Batch, limit: int | None, deadline: float) -> Found:
        """A puzzle's solutions and their order do not depend on the rest of its batch."""
        from satdoku_backends.bulk.driver import search_all

        endings = np.full(len(batch), Ending.OPEN, np.uint8)
        plain = np.arange(len(batch))
        if any(batch.candidates):
            plain = plain[[masks is None for masks in batch.candidates]]
        if not len(plain) or not self._is_ready(deadline):
            return Found(endings, batch.givens[:0], plain[:0])
        wanted = min(limit or MOST_SOLUTIONS, MOST_SOLUTIONS)
        finished, grids, owners = search_all(batch.givens[plain], wanted, BUDGET, SWEEPS, deadline)
        at_limit = Ending.ENOUGH if wanted == limit else Ending.OPEN
        counts = np.bincount(owners, minlength=len(plain))
        endings[plain[finished]] = np.where(counts < wanted, Ending.EXHAUSTED, at_limit)[finished]
        return Found(endings, grids, plain[owners])

    def count(self, batch: Batch, limit: int | None, deadline: float) -> Iterator[Found]:
        """The solutions of one puzzle, in pieces. Nothing at all if it is left to others."""
        from satdoku_backends.bulk.driver import UNLIMITED, KernelRun

        if batch.candidates[0] is not None or not self._is_ready(deadline):
            return
        search = KernelRun(batch.givens[:1], limit or UNLIMITED, UNLIMITED, SWEEPS)
        for grids, owners in search.run(deadline):
            if search.counts[0] == limit:
                ending = Ending.ENOUGH
            elif not search.unfinished[0]:
                ending = Ending.EXHAUSTED
            elif search.counts[0]:
                ending = Ending.OPEN
            else:
                # One call, far above the budget, has found nothing.
                return
            yield Found(np.array([ending], np.uint8), grids, owners)
