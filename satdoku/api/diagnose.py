"""diagnose."""

from time import monotonic

from satdoku.api.read import puzzle_of
from satdoku.api.solve import check
from satdoku.arguments import seconds_allowed
from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.diagnose.report import diagnosis_of
from satdoku.formats import ReadOptions
from satdoku.model.diagnosis import Diagnosis
from satdoku.model.geometry import BoxLike


def diagnose(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    presolve: bool = True,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
    from_format: str | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
) -> Diagnosis:
    """Say why a puzzle is not proper and how to mend it; if it is, what is redundant.

    `timeout` covers the whole diagnosis. The parts that it cuts short are named in `incomplete`.
    `encoding` and `presolve` concern only the verdict that it starts from.
    """
    deadline = monotonic() + seconds_allowed(timeout)
    verdict = check(
        puzzle_of(puzzle, ReadOptions(from_format, box, alphabet, column, as_read=as_read)),
        encoding=encoding,
        backend=backend,
        presolve=presolve,
        timeout=timeout,
        cross_check=cross_check,
    )
    return diagnosis_of(verdict, backend, deadline)
