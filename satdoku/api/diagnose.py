"""diagnose."""

from time import monotonic
from typing import Unpack

from satdoku.api.read import puzzle_of, takes_keywords
from satdoku.api.solve import SolverKeywords, answer, asked
from satdoku.diagnose.report import diagnosis_of
from satdoku.model.diagnosis import Diagnosis


@takes_keywords
def diagnose(
    puzzle: object, *, presolve: bool = True, **keywords: Unpack[SolverKeywords]
) -> Diagnosis:
    """Say why a puzzle is not proper and how to mend it; if it is, what is redundant.

    `timeout` covers the whole diagnosis. The parts that it cuts short are named in `incomplete`.
    `encoding` and `presolve` concern only the verdict that it starts from.
    """
    question, reading = asked(keywords, 2, presolve)
    deadline = monotonic() + question.seconds
    ((verdict,),) = answer([puzzle_of(puzzle, reading)], question, None, compare_claims=True)
    return diagnosis_of(verdict, question.backend, deadline)
