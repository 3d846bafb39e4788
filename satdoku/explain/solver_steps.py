"""The last resort of `explain`: a step that a SAT solver proves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from time import monotonic

from satdoku.diagnose.conflicts import needed_clues
from satdoku.diagnose.trials import Trials
from satdoku.engine.defaults import CONFLICT_ENCODING, choose_pair
from satdoku.explain.candidates import Deduction
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.clues import clue_indexes, in_clues
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult
from satdoku.wording import listing
from satdoku.workers.jobs import call

# For showing that one clue is needless.
_MOST_CONFLICTS = 100_000


class SolverSteps:
    """A technique. It starts from a checked proof that no other solution exists."""

    def __init__(self, puzzle: Puzzle, deadline: float) -> None:
        self._puzzle, self._deadline = in_clues(puzzle), deadline

    @cached_property
    def _verdict(self) -> CountResult:
        return Trials(self._deadline, cross_check="auto").count(self._puzzle, 1)

    def __call__(self, grid: Worksheet) -> Iterator[Deduction]:
        verdict = self._verdict
        if verdict.solution is None:
            yield Deduction([], "A solver proves that no way to go on satisfies the rules.")
        elif verdict.other_solution is not None:
            grid.is_ambiguous = True
        else:
            yield self._step(grid, verdict.solution.cells)

    def _step(self, grid: Worksheet, solution: bytes) -> Deduction:
        masks = grid.masks.copy()

        def worth(cell: int) -> tuple[int, int]:
            # Few candidates make a short proof, and a digit that many cells lose helps most.
            bit = 1 << solution[cell] - 1
            return masks[cell].bit_count(), -sum(masks[p] & bit != 0 for p in grid.peers(cell))

        open_cells = (cell for cell, digit in enumerate(grid.digits) if not digit)
        cell = min(filter(grid.wanted.__contains__, open_cells), key=worth)
        digit = solution[cell]
        masks[cell] ^= 1 << digit - 1
        indexes, is_minimal = self._needed(grid, masks)
        rules = [self._puzzle.rules[index] for index in indexes]
        reasons = listing(
            ["the candidates that are left", "the houses", *(r.describe() for r in rules)]
        )
        sentence = (
            f"A solver proves that {grid.name(cell)} is {grid.symbol(digit, cell)}, from {reasons}."
        )
        if not is_minimal:
            sentence += " Fewer of these clues may be enough."
        return Deduction([cell], sentence, [(cell, digit)], rules=rules)

    def _needed(self, grid: Worksheet, masks: list[int]) -> tuple[list[int], bool]:
        if not clue_indexes(self._puzzle) or not all(masks):
            return [], True
        position = replace(self._puzzle, givens=bytes(grid.digits), candidates=tuple(masks))
        pair = choose_pair(position, CONFLICT_ENCODING, None)
        seconds = self._deadline - monotonic()
        return call(
            needed_clues, position, pair, _MOST_CONFLICTS, seconds=seconds, backends=[pair.backend]
        )
