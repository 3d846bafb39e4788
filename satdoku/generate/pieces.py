"""Taking givens and clues out of a proper puzzle while it stays so. This runs in a worker."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import NamedTuple

from satdoku.contracts.registry import Pair
from satdoku.diagnose.alterations import without
from satdoku.engine.live import LiveSolver
from satdoku.errors import LimitError
from satdoku.generate.grading import ceiling_of, reach_of
from satdoku.generate.recipe import Orbit
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule


class Piece(NamedTuple):
    """Givens that come and go together, or else clues."""

    cells: Orbit = ()
    clues: tuple[Rule, ...] = ()


def blanked(grid: bytes, removed: Iterable[Orbit]) -> bytes:
    cells = bytearray(grid)
    for orbit in removed:
        for cell in orbit:
            cells[cell] = 0
    return bytes(cells)


class Digger:
    """Tries the pieces in their order. With a grade, one stays if the puzzle would get harder."""

    def __init__(
        self,
        puzzle: Puzzle,
        solution: bytes,
        pair: Pair,
        pieces: Iterable[Piece],
        grade: str | None = None,
    ) -> None:
        self.puzzle, self._solution, self._pair = puzzle, solution, pair
        self._grade = grade if grade and ceiling_of(grade) < inf else None
        # Those that are left, with the conflicts that did not decide each; inf if it is needed.
        self.pieces: dict[Piece, float] = dict.fromkeys(pieces, 0)

    @property
    def is_minimal(self) -> bool:
        return all(spent == inf for spent in self.pieces.values())

    def dig(self, budgets: Iterable[int | None]) -> Iterator[Puzzle]:
        """The puzzle after each question. A hard one is put off, since most get easier later."""
        for conflicts in budgets:
            while any(spent < (conflicts or inf) for spent in self.pieces.values()):
                yield from self.sweep(conflicts)

    def sweep(self, conflicts: int | None, spare: float = inf) -> Iterator[Puzzle]:
        """Try each piece once, and take at most `spare` givens."""
        untried = [piece for piece, spent in self.pieces.items() if spent < (conflicts or inf)]
        # Givens share a solver, as assumptions. A clue shapes the whole formula, so each gets one.
        for clues, alike in groupby(untried, lambda piece: piece.clues):
            pieces = list(alike)
            if (thinner := self._without(clues)) is None:
                self.pieces[pieces[0]] = inf
                continue
            movable = [cell for piece in pieces for cell in piece.cells]
            with LiveSolver.load(thinner, self._pair, movable) as solver:
                stated = {cell: solver.holds(cell, self._solution[cell]) for cell in movable}
                for piece in (each for each in pieces if len(each.cells) <= spare):
                    trial = replace(thinner, givens=blanked(self.puzzle.givens, [piece.cells]))
                    if (spent := self._asked(solver, stated, piece, trial, conflicts)) is not None:
                        self.pieces[piece] = spent
                    else:
                        spare -= len(piece.cells)
                        for cell in piece.cells:
                            del stated[cell]
                        self._drop(piece, trial)
                    yield self.puzzle

    def _drop(self, piece: Piece, thinner: Puzzle) -> None:
        del self.pieces[piece]
        # A rating may have changed, or a rule against unmarked pairs have grown.
        if self._grade or (piece.clues and not {*thinner.rules} <= {*self.puzzle.rules}):
            self.pieces = dict.fromkeys(self.pieces, 0)
        self.puzzle = thinner

    def _without(self, clues: tuple[Rule, ...]) -> Puzzle | None:
        """None if other rules need them, or would then turn against the solution."""
        puzzle = self.puzzle
        for clue in clues:
            thinner = without(puzzle, puzzle.rules.index(clue))
            if thinner is None or thinner.geometry != puzzle.geometry:
                return None
            changed = (rule for rule in thinner.rules if rule not in puzzle.rules)
            if not all(rule.holds(self._solution, puzzle.geometry) for rule in changed):
                return None
            puzzle = thinner
        return puzzle

    def _asked(
        self,
        solver: LiveSolver,
        stated: dict[int, int],
        piece: Piece,
        trial: Puzzle,
        conflicts: int | None,
    ) -> float | None:
        """None if the piece can go, and else its entry in `pieces`."""
        cells = piece.cells or trial.geometry.cells
        differs = solver.switch([-solver.holds(cell, self._solution[cell]) for cell in cells])
        others = [literal for cell, literal in stated.items() if cell not in piece.cells]
        try:
            spent = None if solver.solve([differs, *others], conflicts) is None else inf
        except LimitError:
            if conflicts is None:
                raise
            spent = conflicts
        solver.retire(differs)
        if self._grade and spent != inf:
            # What the techniques finish has one solution.
            return inf if reach_of(trial, self._grade).open_cells else None
        return spent
