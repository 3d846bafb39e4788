"""diagnose."""

from time import monotonic
from typing import Unpack

from satdoku.api.read import ReadKeywords, puzzle_of, read_options, takes_read_keywords
from satdoku.api.solve import check
from satdoku.arguments import seconds_allowed
from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.diagnose.report import diagnosis_of
from satdoku.model.diagnosis import Diagnosis


@takes_read_keywords
def diagnose(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    presolve: bool = True,
    timeout: float | None = None,
    cross_check: str = "auto",
    **reading: Unpack[ReadKeywords],
) -> Diagnosis:
    """Say why a puzzle is not proper and how to mend it; if it is, what is redundant.

    `timeout` covers the whole diagnosis. The parts that it cuts short are named in `incomplete`.
    `encoding` and `presolve` concern only the verdict that it starts from.
    """
    deadline = monotonic() + seconds_allowed(timeout)
    verdict = check(
        puzzle_of(puzzle, read_options(reading)),
        encoding=encoding,
        backend=backend,
        presolve=presolve,
        timeout=timeout,
        cross_check=cross_check,
    )
    return diagnosis_of(verdict, backend, deadline)
