"""diagnose."""

from time import monotonic

from satdoku.api.solving import check
from satdoku.engine.diagnosis import diagnosis_of
from satdoku.engine.question import seconds_allowed
from satdoku.model.diagnosis import Diagnosis
from satdoku.model.geometry import BoxLike


def diagnose(
    puzzle: object,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
) -> Diagnosis:
    """Say why a puzzle is not proper and how to mend it; if it is, which givens are redundant.

    `timeout` covers the whole diagnosis. The parts that it cuts short are named in `incomplete`.
    """
    deadline = monotonic() + seconds_allowed(timeout)
    verdict = check(puzzle, backend=backend, timeout=timeout, cross_check=cross_check, box=box)
    return diagnosis_of(verdict, backend, deadline)
