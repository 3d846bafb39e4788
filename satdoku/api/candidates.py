"""candidates."""

from collections.abc import Iterator

from satdoku.api.solving import make_question
from satdoku.engine.diagnosis.true_candidates import TrueCandidates
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.model.geometry import BoxLike
from satdoku.model.true_candidates import Candidates
from satdoku.plugins.registry import BackendLike, EncoderLike


def candidates(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
) -> Candidates:
    """For every cell, the values that it takes in some solution.

    If `timeout` cuts the search short, the result has those found so far and is not `complete`.
    """
    question = make_question(2, encoding, backend, timeout, False, cross_check)
    (result,) = TrueCandidates(to_puzzle(puzzle, ReadOptions(box=box)), question).results()
    return result


def iter_candidates(
    puzzle: object,
    *,
    encoding: EncoderLike | None = None,
    backend: BackendLike | None = None,
    timeout: float | None = None,
    cross_check: str = "auto",
    box: BoxLike | None = None,
) -> Iterator[Candidates]:
    """Ever fuller results, of which the last is what `candidates` returns.

    The search stops when the iterator is closed or dropped.
    """
    question = make_question(2, encoding, backend, timeout, False, cross_check)
    search = TrueCandidates(to_puzzle(puzzle, ReadOptions(box=box)), question)
    return search.results(as_they_arrive=True)
