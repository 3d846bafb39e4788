"""One run of a comparison: what to measure, and the row that it becomes."""

import hashlib
import platform
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from math import inf
from time import monotonic
from typing import NamedTuple, Self

from satdoku.compare.propagation import power, true_candidates
from satdoku.compare.timing import Measured, time_run
from satdoku.contracts import Ending, Kind
from satdoku.contracts.registry import Pair
from satdoku.engine.defaults import OWN_LIBRARIES, SOLVER_LIBRARIES
from satdoku.engine.pipeline import judge_one
from satdoku.engine.question import Question
from satdoku.engine.runs import run as answer
from satdoku.engine.tasks import Origin
from satdoku.errors import BackendError, LimitError, SatdokuError, TimedOut, UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.system.machine import describe_machine
from satdoku.version import __version__
from satdoku.workers.jobs import Job

FORMAT_VERSION = 3
REFERENCE = "reference"
PHASES = ("presolve", "encode", "load", "solve", "unique")

# Killing comes this long after the limit, since a run's own clock stops between its phases.
_GRACE_SECONDS = 0.3


@dataclass(frozen=True)
class RunRow:
    """A run's row: the columns of the CSV, in order. None is an empty field."""

    puzzle: str
    number: int
    size: int
    repeat: int
    encoding: str
    backend: str
    status: str
    seconds: float | None = None
    variables: int | None = None
    clauses: int | None = None
    literals: int | None = None
    presolve_seconds: float | None = None
    encode_seconds: float | None = None
    load_seconds: float | None = None
    solve_seconds: float | None = None
    unique_seconds: float | None = None
    conflicts: int | None = None
    decisions: int | None = None
    propagations: int | None = None
    peak_memory_mb: float | None = None
    unit_propagation: int | None = None
    failed_literals: int | None = None
    solution_crc32: int | None = None
    note: str | None = None
    timeout: float = 0.0
    seed: int = 0
    machine: str = ""
    versions: str = ""
    experiment: str = ""
    format_version: int = FORMAT_VERSION
    # A file of version 1 has no further columns.
    givens: int | None = None
    fill: float | None = None
    presolve: int | None = None
    reuse: int | None = None
    puzzle_digest: str | None = None
    code_digest: str | None = None
    # They can be long, so only the rows of the first puzzle have them.
    command: str | None = None
    inputs: str | None = None
    # Nor has one of version 2 these.
    cpu_seconds: float | None = None
    any: int | None = None
    latin: int | None = None
    candidates_left: int | None = None
    naked_singles_left: int | None = None
    hidden_singles_left: int | None = None
    true_candidates: int | None = None

    @property
    def pair(self) -> tuple[str, str]:
        return self.encoding, self.backend

    @property
    def trial(self) -> tuple[int, int]:
        """What each pair meets once: a puzzle in one of its shuffles."""
        return self.number, self.repeat

    @property
    def key(self) -> tuple[int, int, str, str]:
        return self.number, self.repeat, self.encoding, self.backend

    @property
    def decided(self) -> bool:
        if self.status == Status.SOLVED:
            return bool(self.any)
        return self.status in (Status.UNIQUE, Status.MULTIPLE, Status.NONE)

    @property
    def holes(self) -> int:
        givens, cells = self.givens or 0, self.size**2
        # The fill is rounded, so it gives the number of cells only where the side does not.
        if self.fill and round(givens / cells, 4) != self.fill:
            cells = round(givens / self.fill)
        return cells - givens

    @property
    def par2(self) -> float:
        return self.seconds if self.decided and self.seconds is not None else 2 * self.timeout


class Experiment(NamedTuple):
    """What every run of a comparison shares."""

    timeout: float
    seed: int
    presolve: bool
    reuse: bool
    probing: bool
    # A digest of the above and of the puzzles, which tells whether stored rows belong.
    digest: str = ""
    command: str | None = None
    inputs: str | None = None
    # How many solutions a run looks for.
    wanted: int = 2

    def on(self, puzzles: Iterable[Puzzle]) -> Self:
        """The experiment with its digest."""
        settings = self.timeout, self.seed, self.presolve, self.reuse, self.probing
        digest = hashlib.sha256(repr(settings).encode())
        if self.wanted == 1:
            digest.update(b"any")
        for puzzle in puzzles:
            digest.update(repr((puzzle.givens, puzzle.rules, puzzle.candidates)).encode())
        return self._replace(digest=digest.hexdigest()[:12])

    @classmethod
    def of_rows(cls, rows: Sequence[RunRow], inputs: str) -> Self:
        return cls(
            rows[0].timeout,
            rows[0].seed,
            # Version 1 has no columns for these, but its times show them.
            presolve=any(row.presolve_seconds is not None for row in rows),
            reuse=any(row.load_seconds is not None and row.encode_seconds is None for row in rows),
            probing=any(row.failed_literals is not None for row in rows),
            digest=", ".join(dict.fromkeys(row.experiment for row in rows)),
            inputs=inputs,
        )


class Run(NamedTuple):
    label: str
    number: int
    repeat: int
    puzzle: Puzzle
    # None for the reference solver.
    pair: Pair | None
    experiment: Experiment
    # Of the puzzle before it was shuffled.
    digest: str

    def row(self, **columns: object) -> RunRow:
        shared, cells = self.experiment, self.puzzle.givens
        givens = len(cells) - cells.count(0)
        return RunRow(
            self.label,
            self.number,
            self.puzzle.size,
            self.repeat,
            *names_of(self.pair),
            timeout=shared.timeout,
            seed=shared.seed,
            experiment=shared.digest,
            givens=givens,
            fill=round(givens / len(cells), 4),
            presolve=int(shared.presolve),
            reuse=int(shared.reuse),
            puzzle_digest=self.digest,
            code_digest=code_digest(self.pair),
            command=shared.command if self.number == 1 else None,
            inputs=shared.inputs if self.number == 1 else None,
            any=int(shared.wanted == 1),
            latin=int(self.puzzle.is_latin),
            **columns,  # type: ignore[arg-type]
        )


def names_of(pair: Pair | None) -> tuple[str, str]:
    return (REFERENCE, REFERENCE) if pair is None else (pair.encoder.name, pair.backend.name)


def pair_name(encoding: str, backend: str) -> str:
    return REFERENCE if encoding == REFERENCE else f"{encoding} / {backend}"


def solver_name(backend: str) -> str:
    """Without its label and its options."""
    return backend.partition(":")[0].rpartition("=")[2]


def code_digest(pair: Pair | None) -> str | None:
    """The digest of the source of an encoder or backend that no package installs."""
    digests = [] if pair is None else [pair.encoder.code_digest, pair.backend.code_digest]
    return "+".join(filter(None, digests)) or None


def puzzle_digest(puzzle: Puzzle) -> str:
    stated = repr((puzzle.geometry.describe(), puzzle.givens, puzzle.rules, puzzle.candidates))
    return hashlib.sha256(stated.encode()).hexdigest()[:12]


@cache
def versions(backend: str = "") -> str:
    names = filter(None, [*SOLVER_LIBRARIES, OWN_LIBRARIES.get(solver_name(backend))])
    libraries = ", ".join(f"{name} {version(name)}" for name in names)
    return f"satdoku {__version__}, Python {platform.python_version()}, {libraries}"


def measure(run: Run) -> RunRow:
    """A run's row. A crash, a timeout or a lack of memory is a row like any other."""
    shared, pair = run.experiment, run.pair
    columns: Measured = {"machine": describe_machine(), "versions": versions(names_of(pair)[1])}
    solutions: list[bytes] = []
    error: SatdokuError | None = None
    try:
        _time(run, columns, solutions)
        seconds = sum(columns.get(f"{phase}_seconds", 0.0) for phase in PHASES)
        if seconds > shared.timeout:
            raise TimedOut
        columns["seconds"] = seconds
        ending = Ending.ENOUGH if len(solutions) == shared.wanted else Ending.EXHAUSTED
        if pair and ending is Ending.EXHAUSTED and getattr(pair.backend.load(), "confirms", False):
            _confirm(run, len(solutions))
    except (LimitError, UsageError) as limit:
        # A last solution that came too late must not make the run a decided one.
        ending, error, solutions = Ending.LIMIT, limit, solutions[: shared.wanted - 1]
        columns["seconds"] = shared.timeout if isinstance(limit, TimedOut) else None
    except BackendError as failure:
        ending, error = Ending.FAILED, failure
    result = judge_one(run.puzzle, ending, solutions, Origin(*names_of(pair)), error=error)
    columns |= {"status": result.status.value, "note": str(error) if error else result.error}
    columns["solution_crc32"] = zlib.crc32(result.solution.cells) if result.solution else None
    if pair is not None and pair.encoder.load().kind is not Kind.CP:
        columns |= power(run.puzzle, pair.encoder, shared.probing, shared.timeout)
        columns["true_candidates"] = true_candidates(run.puzzle, result.status, shared.probing)
    rounded = {key: round(value, 7) for key, value in columns.items() if isinstance(value, float)}
    return run.row(**columns | rounded)


def _time(run: Run, columns: Measured, solutions: list[bytes]) -> None:
    """Add what the worker learns as it comes, since it may not get to the end."""
    shared, mark = run.experiment, inf
    arguments = run.puzzle, run.pair, shared.presolve, shared.reuse, shared.wanted
    columns["cpu_seconds"], seconds = 0.0, shared.timeout + _GRACE_SECONDS
    backends = [] if run.pair is None else [run.pair.backend]
    with Job(time_run, *arguments, seconds=seconds, backends=backends) as job:
        try:
            for learnt in job:
                # Else the run after a timeout would pay for the new worker.
                if learnt.pop("starting", False):
                    job.deadline = monotonic() + seconds
                mark = learnt.pop("cpu_mark", mark)
                solutions += learnt.pop("found", ())
                columns |= learnt
        except SatdokuError:
            columns["cpu_seconds"] += max(job.worker.cpu_time() - mark, 0)
            raise


def _confirm(run: Run, found: int) -> None:
    """Confirm a verdict with the default pair, since the backend's own way was not timed."""
    question = Question(seconds=run.experiment.timeout + _GRACE_SECONDS, cross_check="none")
    ((verdict,),) = answer([run.puzzle], question)
    if verdict.trouble:
        raise TimedOut("the time limit was reached before the verdict was confirmed")
    if verdict.status is not (Status.UNIQUE if found else Status.NONE):
        raise BackendError(f"it lost a solution: the default solver says {verdict.status}")
