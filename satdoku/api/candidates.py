"""candidates."""

from collections.abc import Iterator
from typing import Unpack

from satdoku.api.read import ReadKeywords, puzzle_of, read_options, takes_read_keywords
from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.diagnose.true_candidates import CandidateSearch
from satdoku.engine import Question, make_question, screen
from satdoku.model.diagnosis import Candidates
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result


@takes_read_keywords
def candidates(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    **reading: Unpack[ReadKeywords],
) -> Candidates:
    """For every cell, the values that it takes in some solution.

    If `timeout` cuts the search short, the result has those found so far and is not `complete`.
    """
    question = make_question(2, encoding, backend, timeout, False, cross_check)
    (result,) = _results(puzzle_of(puzzle, read_options(reading)), question, as_they_arrive=False)
    return result


@takes_read_keywords
def iter_candidates(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    **reading: Unpack[ReadKeywords],
) -> Iterator[Candidates]:
    """Ever fuller results, of which the last is what `candidates` returns.

    The search stops when the iterator is closed or dropped.
    """
    question = make_question(2, encoding, backend, timeout, False, cross_check)
    return _results(puzzle_of(puzzle, read_options(reading)), question, as_they_arrive=True)


def _results(puzzle: Puzzle, question: Question, as_they_arrive: bool) -> Iterator[Candidates]:
    if isinstance(screened := screen(puzzle, question.seconds), Result):
        return (Candidates.extending(each) for each in [screened])
    return CandidateSearch(screened, question).results(as_they_arrive)
