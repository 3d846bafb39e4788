"""What is asked about each puzzle of a run, and the compact form of the answers."""

from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.engine.pairing import choose_pair
from satdoku.errors import Exit, UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status

CROSS_CHECKS = ("auto", "all", "none")
_THINNING_FROM = 100_000


@dataclass(frozen=True)
class Question:
    # How many solutions to look for; None for all.
    limit: int | None = 2
    # Whether more than the first two are sent back.
    keep_all: bool = False
    encoding: EncoderLike | None = None
    backend: BackendLike | None = None
    seconds: float = inf
    presolve: bool = True
    cross_check: str = "auto"
    # More than 1 only for a run of a single puzzle, which they may then work on together.
    cores: int = 1

    def validate(self) -> None:
        if self.cross_check not in CROSS_CHECKS:
            raise UsageError(f"cross_check is auto, all or none; got {self.cross_check!r}")
        if self.names_a_solver:
            choose_pair(Puzzle.blank(), self.encoding, self.backend)

    @property
    def names_a_solver(self) -> bool:
        return self.encoding is not None or self.backend is not None

    @property
    def is_open_verdict(self) -> bool:
        """Two solutions settle it, and the means are left to the engine."""
        return self.limit in (1, 2) and not self.names_a_solver

    @property
    def uses_presolve(self) -> bool:
        return self.presolve and not self.names_a_solver

    @property
    def uses_bulk_search(self) -> bool:
        """A listing is held in memory, which the bulk search would fill in seconds."""
        return self.uses_presolve and not self.keep_all

    @property
    def further_seconds(self) -> float:
        """For each solver call after the verdict. A timeout must still hold to within a second."""
        return 0.5 if self.seconds < inf else 10.0

    def cross_checks(self, first: int, count: int) -> set[int]:
        """The positions to cross-check in a chunk that starts after `first` puzzles."""
        if self.cross_check != "auto":
            return set(range(count if self.cross_check == "all" else 0))
        return _sample(first, count, step=1000)

    def sat_checks(self, first: int, count: int) -> set[int]:
        """The positions at which a SAT solver repeats the bulk search."""
        return set() if self.cross_check == "none" else _sample(first, count, step=10_000)


def _sample(first: int, count: int, step: int) -> set[int]:
    """The first 10, then one in `step`, and from the 100,000th on a tenth as many."""
    early = range((-first - 1) % step, min(count, _THINNING_FROM - first), step)
    late = range((-first - 1) % (10 * step), count, 10 * step)
    return {*range(min(10 - first, count)), *early, *late}


class Origin(NamedTuple):
    """What searched. A bulk solver has no encoding, and the backend of `decode` is not known."""

    encoding: str | None
    backend: str | None


class Outcome(NamedTuple):
    """A verdict without its grids, which lets thousands of puzzles share one."""

    status: Status
    encoding: str | None
    backend: str | None
    found: int = 0
    exhausted: bool = False
    checked: tuple[str, ...] = ()
    # What went wrong, or which limit was hit.
    message: str | None = None
    trouble: Exit = Exit.DONE


Finding = tuple[Outcome, tuple[bytes, ...]]


def seconds_allowed(timeout: float | None) -> float:
    if timeout is None:
        return inf
    if not isinstance(timeout, Real) or not timeout > 0:
        raise UsageError(f"the timeout must be more than 0 seconds; got {timeout!r}")
    return float(timeout)


def integer_argument(name: str, value: Any, least: int | None = None) -> int:
    """Any kind of number that is whole, such as NumPy's or 1e6, as an int."""
    if not isinstance(value, Real) or value % 1 != 0:
        raise UsageError(f"{name} must be a whole number; got {value!r}")
    if least is not None and value < least:
        raise UsageError(f"{name} must be at least {least}; got {value}")
    return int(value)  # type: ignore[no-any-return, call-overload]


def require_jobs(jobs: int | None) -> int | None:
    return None if jobs is None else integer_argument("jobs", jobs, least=1)
