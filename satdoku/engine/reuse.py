"""Serving many puzzles from their blank grid's formula. This runs in a worker."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from satdoku.contracts import Cnf, Encoder, Encoding
from satdoku.contracts.registry import Pair
from satdoku.engine.live import LiteralTables, LiveSolver, encode, given_literals
from satdoku.errors import BackendError
from satdoku.model.puzzle import Puzzle

# Learnt and retired clauses slow a reused solver down; see benchmarks/tuning.py.
RENEW_AFTER_PUZZLES = 256
RENEW_AFTER_CLAUSES = 2000
# Conflicts cost less with the givens as facts than as assumptions. So puzzles get new solvers
# once they take a conflict for every so many constraints that must be loaded.
CONSTRAINTS_A_CONFLICT = 25
# Puzzles that stay this many times below that are easy, and only one in so many is measured.
_EASY_MARGIN = 8
_SAMPLE_EVERY = 8


def can_reuse(pair: Pair, puzzle: Puzzle) -> bool:
    able = pair.encoder.load().reusable and pair.backend.load().abilities.incremental
    return able and puzzle.candidates is None


# A worker is sent chunk after chunk of the same shape, so the last one's formula is kept.
_last_shared: list[tuple[Encoder, Puzzle, Encoding]] = []


def _shared_encoding(encoder: Encoder, blank: Puzzle) -> Encoding:
    if not any(last is encoder and shape == blank for last, shape, _ in _last_shared):
        _last_shared[:] = [(encoder, blank, LiteralTables(encode(encoder, blank), blank.geometry))]
    return _last_shared[0][2]


class ReusedSolver:
    """One solver for puzzle after puzzle, each with its givens assumed. See `can_reuse`."""

    def __init__(self, pair: Pair, puzzle: Puzzle) -> None:
        self._backend = pair.backend.load()
        self._blank = replace(puzzle, givens=bytes(len(puzzle.givens)))
        self.encoding = _shared_encoding(pair.encoder.load(), self._blank)
        if not isinstance(self.encoding.formula, Cnf):
            raise BackendError("only a CNF encoder can be reusable")
        self._formula = self.encoding.formula
        self._solver: LiveSolver | None = None
        self._selector = self._puzzles = self._clauses = 0
        self._recent_conflicts = 0.0

    def serves(self, puzzle: Puzzle) -> bool:
        return (puzzle.geometry, puzzle.rules) == (self._blank.geometry, self._blank.rules)

    def solutions(self, puzzle: Puzzle) -> Iterator[bytes]:
        formula = self._formula
        constraints = len(formula.clauses) + len(formula.at_most)
        cost = self._recent_conflicts * CONSTRAINTS_A_CONFLICT
        if cost <= constraints:
            solver, solutions = self.load(puzzle)
            # Asking for the statistics takes time too, so a run of easy puzzles is sampled.
            is_easy = cost * _EASY_MARGIN <= constraints
            is_sampled = not is_easy or self._puzzles % _SAMPLE_EVERY == 1
            yield from self._counting_conflicts(solver, solutions) if is_sampled else solutions
        elif (givens := given_literals(self.encoding, puzzle.givens)) is not None:
            stated = replace(formula, clauses=[*([each] for each in givens), *formula.clauses])
            with LiveSolver(self._backend, self.encoding, stated) as solver:
                yield from self._counting_conflicts(solver, solver.solutions(puzzle.givens))

    def _counting_conflicts(
        self, solver: LiveSolver, solutions: Iterator[bytes]
    ) -> Iterator[bytes]:
        """Keeps a moving average of the conflicts that a puzzle's first solution takes."""
        before = solver.statistics().conflicts or 0
        first = list(islice(solutions, 1))
        spent = (solver.statistics().conflicts or 0) - before
        self._recent_conflicts += (spent - self._recent_conflicts) / 8
        yield from first
        yield from solutions

    def load(self, puzzle: Puzzle) -> tuple[LiveSolver, Iterator[bytes]]:
        """Ready the solver for this puzzle. Solutions are found as they are asked for."""
        if self._puzzles >= RENEW_AFTER_PUZZLES or self._clauses >= RENEW_AFTER_CLAUSES:
            self.close()
        if self._solver is None:
            self._solver = LiveSolver(self._backend, self.encoding)
        else:
            self._solver.retire(self._selector)
        self._puzzles += 1
        self._selector = self._solver.switch()
        return self._solver, self._assuming(puzzle.givens, self._solver, self._selector)

    def _assuming(self, givens: bytes, solver: LiveSolver, selector: int) -> Iterator[bytes]:
        if (assumptions := given_literals(self.encoding, givens)) is not None:
            for solution in solver.solutions(givens, assumptions, selector):
                self._clauses += 1
                yield solution

    def close(self) -> None:
        """Drop the loaded solver. The next puzzle gets a new one."""
        solver, self._solver = self._solver, None
        self._puzzles = self._clauses = 0
        if solver is not None:
            solver.close()
