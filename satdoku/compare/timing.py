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

from satdoku.contracts import Batch, Cnf, Encoder, Statistics
from satdoku.contracts.registry import Pair, Plugin
from satdoku.engine import pipeline
from satdoku.engine.defaults import PRESOLVE
from satdoku.engine.live import LiveSolver, encode, require_fit, require_shape
from satdoku.engine.reuse import ReusedSolver, can_reuse
from satdoku.model.puzzle import Puzzle
from satdoku.prove.drup import Propagator
from satdoku.reference import search
from satdoku.reference.budget import Budget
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


def time_run(puzzle: Puzzle, pair: Pair | None, presolved: bool, reuse: bool) -> Iterator[Measured]:
    """The steps of `pipeline.solutions`, each on the clock; with no pair, the reference solver's.

    The checks of shape and size come first, and time spent at a `yield` is not counted.
    """
    if pair is not None:
        require_shape(pair.encoder.load(), puzzle)
        require_fit(pair.encoder.load(), puzzle)
    _warm_up(pair, presolved)
    gauge = MemoryGauge()
    if presolved:
        start = perf_counter()
        puzzle = _presolve(puzzle)
        yield {"presolve_seconds": perf_counter() - start}
    with ExitStack() as stack:
        solver: LiveSolver | None = None
        solutions: Iterator[bytes]
        if pair is None:
            solutions = search.solutions(puzzle, Budget(inf))
        elif reuse and can_reuse(pair, puzzle):
            start = perf_counter()
            reused = _reused_solver(pair, puzzle)
            solver, solutions = reused.load(puzzle)
            yield {"load_seconds": perf_counter() - start}
            yield reused.encoding.formula.size()._asdict()
        else:
            start = perf_counter()
            encoding = pair.encoder.load().encode(puzzle)
            yield {"encode_seconds": perf_counter() - start} | encoding.formula.size()._asdict()
            backend = pair.backend.load()
            backend = getattr(backend, "unconfirmed", lambda: backend)()
            start = perf_counter()
            solver = stack.enter_context(LiveSolver(backend, encoding))
            yield {"load_seconds": perf_counter() - start}
            solutions = solver.solutions(puzzle.givens)
        before = Statistics() if solver is None else solver.statistics()
        for column in ("solve_seconds", "unique_seconds"):
            start = perf_counter()
            found = list(islice(solutions, 1))
            yield {column: perf_counter() - start, "found": found}
            if not found:
                break
        after = Statistics() if solver is None else solver.statistics()
        yield {
            name: None if total is None else total - (earlier or 0)
            for name, earlier, total in zip(Statistics._fields, before, after, strict=True)
        } | {"peak_memory_mb": gauge.megabytes()}


def propagation_power(
    puzzle: Puzzle, encoder: Plugin[Encoder], probing: bool
) -> Iterator[Measured]:
    """Whether propagation decides every cell or refutes the formula, with no search."""
    encoding = encode(encoder.load(), puzzle)
    assert isinstance(encoding.formula, Cnf)
    propagator = Propagator(encoding.formula)

    def is_decided(cell: int) -> bool:
        spellings = (encoding.literals(cell, digit) for digit in puzzle.geometry.digits)
        return any(
            literals is not None and all(propagator.is_true[literal] for literal in literals)
            for literals in spellings
        )

    def finished() -> int:
        return int(propagator.refuted or all(map(is_decided, puzzle.geometry.cells)))

    yield {"unit_propagation": finished()}
    if probing:
        propagator.probe()
        yield {"failed_literals": finished()}
