"""The presolve: a bulk solver that deduces on classic puzzles, and never searches."""

import numpy as np

from satdoku.plugins import Batch, Ending, Found, Puzzle
from satdoku_backends.presolve.rounds import presolve


class Presolve:
    def __init__(self, name: str) -> None:
        self.name = name

    def accepts(self, batch: Batch) -> bool:
        return batch.puzzle(0).is_classic

    def search(self, batch: Batch, limit: int | None, deadline: float) -> Found:
        box = batch.puzzle(0).box
        assert box is not None
        try:
            left = presolve(box, batch.givens, batch.candidates, deadline)
        except TimeoutError:
            return Found.of(batch.geometry, *[(Ending.LIMIT, (), None)] * len(batch))
        endings = np.full(len(batch), Ending.EXHAUSTED, np.uint8)
        endings[list(left.candidates)] = Ending.OPEN
        (solved,) = np.nonzero((endings == Ending.EXHAUSTED) & ~left.impossible)
        narrowed = {
            at: Puzzle(batch.geometry, left.grids[at].tobytes(), batch.rules, left.masks(at))
            for at in left.candidates
        }
        return Found(endings, left.grids[solved], solved, narrowed=narrowed)
