"""candidates."""

from collections.abc import Iterator
from typing import Unpack

from satdoku.api.read import puzzle_of, takes_keywords
from satdoku.api.solve import SolverKeywords, asked
from satdoku.diagnose.true_candidates import CandidateSearch
from satdoku.engine import screen
from satdoku.model.diagnosis import Candidates
from satdoku.model.result import Result


@takes_keywords
def candidates(puzzle: object, **keywords: Unpack[SolverKeywords]) -> Candidates:
    """For every cell, the values that it takes in some solution.

    If `timeout` cuts the search short, the result has those found so far and is not `complete`.
    """
    (result,) = _results(puzzle, keywords, as_they_arrive=False)
    return result


@takes_keywords
def iter_candidates(puzzle: object, **keywords: Unpack[SolverKeywords]) -> Iterator[Candidates]:
    """Ever fuller results, of which the last is what `candidates` returns.

    The search stops when the iterator is closed or dropped.
    """
    return _results(puzzle, keywords, as_they_arrive=True)


def _results(
    puzzle: object, keywords: SolverKeywords, as_they_arrive: bool
) -> Iterator[Candidates]:
    question, reading = asked(keywords, 2, presolve=False)
    if isinstance(screened := screen(puzzle_of(puzzle, reading), question.seconds), Result):
        return (Candidates.extending(each) for each in [screened])
    return CandidateSearch(screened, question).results(as_they_arrive)
