"""candidates."""

from collections.abc import Iterator

from satdoku.api.read import puzzle_of
from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.diagnose.true_candidates import CandidateSearch
from satdoku.engine import Question, make_question, screen
from satdoku.formats import ReadOptions
from satdoku.model.diagnosis import Candidates
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result


def candidates(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
    from_format: str | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
) -> Candidates:
    """For every cell, the values that it takes in some solution.

    If `timeout` cuts the search short, the result has those found so far and is not `complete`.
    """
    question = make_question(2, encoding, backend, timeout, False, cross_check)
    options = ReadOptions(from_format, box, alphabet, column, as_read=as_read)
    (result,) = _results(puzzle_of(puzzle, options), question, as_they_arrive=False)
    return result


def iter_candidates(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
    from_format: str | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
) -> Iterator[Candidates]:
    """Ever fuller results, of which the last is what `candidates` returns.

    The search stops when the iterator is closed or dropped.
    """
    question = make_question(2, encoding, backend, timeout, False, cross_check)
    options = ReadOptions(from_format, box, alphabet, column, as_read=as_read)
    return _results(puzzle_of(puzzle, options), question, as_they_arrive=True)


def _results(puzzle: Puzzle, question: Question, as_they_arrive: bool) -> Iterator[Candidates]:
    if isinstance(screened := screen(puzzle, question.seconds), Result):
        return (Candidates.extending(each) for each in [screened])
    return CandidateSearch(screened, question).results(as_they_arrive)
