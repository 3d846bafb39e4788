"""The measurements of one run, taken inside a worker. Each yields columns as it learns them."""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any

from satdoku.contracts import Batch, Statistics
from satdoku.contracts.registry import Pair
from satdoku.engine import pipeline
from satdoku.engine.defaults import PRESOLVE
from satdoku.engine.live import LiveSolver, require_encodable
from satdoku.engine.reuse import ReusedSolver, can_reuse
from satdoku.model.puzzle import Puzzle
from satdoku.reference import search
from satdoku.reference.budget import Budget
from satdoku.system import cpu_time
from satdoku.system.machine import MemoryGauge

Measured = dict[str, Any]


@cache
def _warm_up(pair: Pair | None, presolved: bool) -> None:
    """Run a 4x4, so that what happens only once in a process is charged to nobody."""
    blank = Puzzle.blank(4)
    if presolved:
        _presolve(blank)
    if pair is not None:
        # Somebody's own encoder may be written for one size alone.
        with suppress(Exception):
            next(pipeline.solutions(blank, pair), None)
    gc.freeze()


_reused: dict[Pair, ReusedSolver] = {}


def _reused_solver(pair: Pair, puzzle: Puzzle) -> ReusedSolver:
    if pair not in _reused or not _reused[pair].serves(puzzle):
        _reused[pair] = ReusedSolver(pair, puzzle)
    return _reused[pair]


def _presolve(puzzle: Puzzle) -> Puzzle:
    presolve, batch = PRESOLVE.load(), Batch.of(puzzle)
    if not presolve.accepts(batch):
        return puzzle
    found = presolve.search(batch, None, inf)
    if len(found.grids):
        return replace(puzzle, givens=found.grids.tobytes(), candidates=None)
    return found.narrowed.get(0) or replace(puzzle, candidates=(0,) * len(puzzle.givens))


class _Stopwatch:
    """Both clocks. `cpu_mark` lets the parent add what a run spends after its last word."""

    _spent = 0.0

    def start(self) -> None:
        self._cpu, self._wall = cpu_time(), perf_counter()

    def stop(self, phase: str) -> Measured:
        wall, mark = perf_counter() - self._wall, cpu_time()
        self._spent += max(mark - self._cpu, 0)
        return {f"{phase}_seconds": wall, "cpu_seconds": self._spent, "cpu_mark": mark}


def time_run(
    puzzle: Puzzle, pair: Pair | None, presolved: bool, reuse: bool, wanted: int
) -> Iterator[Measured]:
    """The steps of `pipeline.solutions`, each on the clock; with no pair, the reference solver's.

    The checks of shape and size come first, and time spent at a `yield` is not counted.
    """
    if pair is not None:
        require_encodable(pair.encoder.load(), puzzle)
    yield {"cpu_mark": cpu_time(), "starting": True}
    _warm_up(pair, presolved)
    gauge, watch = MemoryGauge(), _Stopwatch()
    yield {"cpu_mark": cpu_time(), "starting": True}
    if presolved:
        watch.start()
        puzzle = _presolve(puzzle)
        yield watch.stop("presolve")
    with ExitStack() as stack:
        solver: LiveSolver | None = None
        solutions: Iterator[bytes]
        if pair is None:
            solutions = search.solutions(puzzle, Budget(inf))
        elif reuse and can_reuse(pair, puzzle):
            watch.start()
            reused = _reused_solver(pair, puzzle)
            solver, solutions = reused.load(puzzle)
            yield watch.stop("load")
            yield reused.encoding.formula.size()._asdict()
        else:
            watch.start()
            encoding = pair.encoder.load().encode(puzzle)
            yield watch.stop("encode") | encoding.formula.size()._asdict()
            backend = pair.backend.load()
            backend = getattr(backend, "unconfirmed", lambda: backend)()
            watch.start()
            solver = stack.enter_context(LiveSolver(backend, encoding))
            yield watch.stop("load")
            solutions = solver.solutions(puzzle.givens)
        before = Statistics() if solver is None else solver.statistics()
        for phase in ("solve", "unique")[:wanted]:
            watch.start()
            found = list(islice(solutions, 1))
            yield watch.stop(phase) | {"found": found}
            if not found:
                break
        after = Statistics() if solver is None else solver.statistics()
        yield {
            name: None if total is None else total - (earlier or 0)
            for name, earlier, total in zip(Statistics._fields, before, after, strict=True)
        } | {"peak_memory_mb": gauge.megabytes()}
