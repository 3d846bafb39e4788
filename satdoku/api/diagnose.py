"""diagnose."""

from time import monotonic
from typing import Unpack

from satdoku.api.read import puzzle_of, takes_keywords
from satdoku.api.solve import SolverKeywords, answer, asked
from satdoku.diagnose.report import diagnosis_of, diagnosis_with
from satdoku.formats.progress import clues_and_progress
from satdoku.model.diagnosis import Diagnosis


@takes_keywords
def diagnose(
    puzzle: object,
    *,
    progress: object = None,
    presolve: bool = True,
    **keywords: Unpack[SolverKeywords],
) -> Diagnosis:
    """Say why a puzzle is not proper and how to mend it; if it is, what is redundant.

    `progress` is a solver's own digits and pencil marks, as for `explain`. They are checked, and
    nothing redundant is sought.

    `timeout` covers the whole diagnosis. The parts that it cuts short are named in `incomplete`.
    `encoding` and `presolve` concern only the verdict that it starts from.
    """
    question, reading = asked(keywords, 2, presolve)
    deadline = monotonic() + question.seconds
    clues, own = clues_and_progress(puzzle_of(puzzle, reading), progress)
    ((verdict,),) = answer([clues], question, None, compare_claims=True)
    if own is not None:
        return diagnosis_with(own, verdict, question.backend, deadline)
    return diagnosis_of(verdict, question.backend, deadline)
