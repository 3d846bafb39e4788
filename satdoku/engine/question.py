"""What is asked about each puzzle of a run."""

from dataclasses import dataclass
from math import inf

from satdoku.arguments import seconds_allowed
from satdoku.contracts.registry import BackendLike, EncoderLike, find_backend, find_encoder
from satdoku.engine.defaults import choose_pair
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle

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
    # Whether results have a `count`. `limit` is then one past the user's, to show if it is exact.
    counting: bool = False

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


def make_question(
    limit: int | None,
    encoding: EncoderLike | None,
    backend: BackendLike | None,
    timeout: float | None,
    presolve: bool,
    cross_check: str,
    keep_all: bool = False,
    counting: bool = False,
) -> Question:
    """A question from a user's arguments. Raises UsageError if they cannot work."""
    seconds = seconds_allowed(timeout)
    encoder = None if encoding is None else find_encoder(encoding)
    solver = None if backend is None else find_backend(backend)
    if cross_check not in CROSS_CHECKS:
        raise UsageError(f"cross_check is auto, all or none; got {cross_check!r}")
    if encoder or solver:
        choose_pair(Puzzle.blank(), encoder, solver)
    return Question(limit, keep_all, encoder, solver, seconds, presolve, cross_check, counting)
