"""diagnose."""

from time import monotonic

from satdoku.api.solving import check
from satdoku.engine.diagnosis.report import diagnosis_of
from satdoku.engine.question import seconds_allowed
from satdoku.model.diagnosis import Diagnosis
from satdoku.model.geometry import BoxLike
from satdoku.plugins.registry import BackendLike, EncoderLike


def diagnose(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    presolve: bool = True,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
) -> Diagnosis:
    """Say why a puzzle is not proper and how to mend it; if it is, what is redundant.

    `timeout` covers the whole diagnosis. The parts that it cuts short are named in `incomplete`.
    `encoding` and `presolve` concern only the verdict that it starts from.
    """
    deadline = monotonic() + seconds_allowed(timeout)
    verdict = check(
        puzzle,
        encoding=encoding,
        backend=backend,
        presolve=presolve,
        timeout=timeout,
        cross_check=cross_check,
        box=box,
    )
    return diagnosis_of(verdict, backend, deadline)
