"""The measurements of one run, taken inside a worker. Each yields columns as it learns them."""

import ctypes
import gc
import resource
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache
from itertools import islice
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

from satdoku.engine.memory import require_fit
from satdoku.engine.proofs.unit_propagation import Propagator
from satdoku.engine.reuse import Session, encode, enumerate_solutions, open_solver
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Cnf
from satdoku.plugins.protocols import Encoder, Solver, Statistics
from satdoku.plugins.registry import Pair, Plugin
from satdoku.reference import search
from satdoku.reference.budget import Budget

Columns = dict[str, Any]


class _MemoryGauge:
    """How far the process's resident memory rises. It reads Linux's /proc."""

    def __init__(self) -> None:
        self._start: int | None = None
        self._children = resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt
        gc.collect()
        with suppress(OSError, AttributeError):
            # Memory that earlier runs freed would otherwise hide this run's need.
            ctypes.CDLL(None).malloc_trim(0)
        with suppress(OSError):
            Path("/proc/self/clear_refs").write_text("5")
            self._start = self._kilobytes("VmRSS")

    @staticmethod
    def _kilobytes(field: str) -> int:
        return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0])

    def megabytes(self) -> float | None:
        # An outside program's memory cannot be seen from here.
        ran_a_program = resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt != self._children
        if self._start is None or ran_a_program:
            return None
        return round(max(self._kilobytes("VmHWM") - self._start, 0) / 1024, 2)


@cache
def _warm_up(pair: Pair | None, presolved: bool) -> None:
    """Whatever happens only once in a process is charged to nobody."""
    blank = Puzzle.blank(4)
    if presolved:
        _presolve(blank)
    if pair is not None:
        session = Session(pair.encoder.load(), pair.backend.load(), reuse=False)
        next(session.solutions(blank), None)
    gc.freeze()


@cache
def _session(pair: Pair) -> Session:
    return Session(pair.encoder.load(), pair.backend.load(), reuse=True)


def _presolve(puzzle: Puzzle) -> Puzzle:
    from satdoku.engine.presolve.rounds import presolve

    if puzzle.box is None or not puzzle.is_classic:
        return puzzle
    left = presolve(puzzle.box, [puzzle.givens], [puzzle.candidates])
    if left.impossible[0]:
        return Puzzle(puzzle.size, puzzle.givens, puzzle.rules, (0,) * len(puzzle.givens))
    return Puzzle(
        puzzle.size, left.grids.tobytes(), puzzle.rules, left.masks(0) if left.open else None
    )


def time_run(puzzle: Puzzle, pair: Pair | None, presolved: bool, reuse: bool) -> Iterator[Columns]:
    """With no pair, it is the reference solver's run. Time spent at a `yield` is not counted."""
    if pair is not None:
        require_fit(pair.encoder.load(), puzzle)
    _warm_up(pair, presolved)
    gauge = _MemoryGauge()
    if presolved:
        start = perf_counter()
        puzzle = _presolve(puzzle)
        yield {"presolve_seconds": perf_counter() - start}
    with ExitStack() as stack:
        solver: Solver | None = None
        solutions: Iterator[bytes]
        if pair is None:
            solutions = search.solutions(puzzle, Budget(inf))
        elif reuse and _session(pair).reuses_solver_for(puzzle):
            start = perf_counter()
            encoding, solver, solutions = _session(pair).load(puzzle)
            yield {"load_seconds": perf_counter() - start} | encoding.formula.size()._asdict()
        else:
            start = perf_counter()
            encoding = pair.encoder.load().encode(puzzle)
            yield {"encode_seconds": perf_counter() - start} | encoding.formula.size()._asdict()
            start = perf_counter()
            solver = stack.enter_context(open_solver(pair.backend.load(), encoding.formula))
            yield {"load_seconds": perf_counter() - start}
            solutions = enumerate_solutions(encoding, solver, puzzle.givens)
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


def propagation_power(puzzle: Puzzle, encoder: Plugin[Encoder], probing: bool) -> Iterator[Columns]:
    """Whether propagation decides every cell or refutes the formula, with no search."""
    encoding = encode(encoder.load(), puzzle)
    assert isinstance(encoding.formula, Cnf)
    propagator = Propagator(encoding.formula)

    def is_decided(cell: int) -> bool:
        spellings = (encoding.literals(cell, digit) for digit in range(1, puzzle.size + 1))
        return any(
            literals is not None and all(propagator.is_true[literal] for literal in literals)
            for literals in spellings
        )

    def finished() -> int:
        return int(propagator.refuted or all(map(is_decided, range(puzzle.size**2))))

    yield {"unit_propagation": finished()}
    if probing:
        propagator.probe()
        yield {"failed_literals": finished()}
