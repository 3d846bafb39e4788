"""What a formula deduces without search, and yardsticks to hold that against. None is timed."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf
from time import monotonic

from satdoku.compare.timing import Measured
from satdoku.contracts import Cnf, Encoder, Encoding
from satdoku.contracts.registry import Plugin
from satdoku.diagnose.true_candidates import CandidateSearch
from satdoku.engine.defaults import is_small
from satdoku.engine.live import encode
from satdoku.engine.question import Question
from satdoku.errors import SatdokuError
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.prove.drup import Propagator
from satdoku.reference.board import Board
from satdoku.reference.budget import Budget
from satdoku.workers.jobs import Job

# Propagation is as quick as building the formula, so this only stops an encoder that hangs.
PATIENCE_SECONDS = 30.0
# Probing gets the timeout, or this if it is longer. The true candidates get this.
_SEARCH_SECONDS = 2.0
_LARGEST_SEARCHED = 16


def masks_left(puzzle: Puzzle, encoding: Encoding, propagator: Propagator) -> list[int]:
    """For each cell, the digits that are spelt with no false literal."""

    def is_open(cell: int, digit: int) -> bool:
        literals = None if propagator.refuted else encoding.literals(cell, digit)
        return literals is not None and not any(propagator.is_true[-each] for each in literals)

    return [
        sum(1 << digit - 1 for digit in digits_of(mask) if is_open(cell, digit))
        for cell, mask in enumerate(puzzle.geometry.masks)
    ]


def _left_by_singles(puzzle: Puzzle) -> Iterator[tuple[str, int]]:
    board, geometry = Board(puzzle, Budget(inf)), puzzle.geometry
    masks = [own & mask for own, mask in zip(puzzle.domains(), geometry.masks, strict=True)]
    holds = all(masks)
    for column, hidden in ("naked_singles_left", False), ("hidden_singles_left", True):
        holds = holds and board.find_singles(masks, set(geometry.cells), hidden)
        yield column, sum(map(int.bit_count, masks)) if holds else 0


def propagation_power(
    puzzle: Puzzle, encoder: Plugin[Encoder], probing: bool
) -> Iterator[Measured]:
    """What propagation leaves, and whether it decides every cell or refutes the formula."""
    encoding = encode(encoder.load(), puzzle)
    assert isinstance(encoding.formula, Cnf)
    propagator = Propagator(encoding.formula)

    def is_decided(cell: int) -> bool:
        spellings = (encoding.literals(cell, digit) for digit in puzzle.geometry.digits)
        return any(
            literals is not None and all(propagator.is_true[literal] for literal in literals)
            for literals in spellings
        )

    def finished() -> int:
        return int(propagator.refuted or all(map(is_decided, puzzle.geometry.cells)))

    left = sum(map(int.bit_count, masks_left(puzzle, encoding, propagator)))
    yield {
        "unit_propagation": finished(),
        "candidates_left": left,
        **dict(_left_by_singles(puzzle)),
    }
    if probing:
        propagator.probe()
        yield {"failed_literals": finished()}


# It does not depend on the backend, and a puzzle's runs follow one another.
@lru_cache(maxsize=64)
def power(puzzle: Puzzle, encoder: Plugin[Encoder], probing: bool, timeout: float) -> Measured:
    columns: Measured = {}
    seconds = PATIENCE_SECONDS + 3 * timeout
    with (
        suppress(SatdokuError),
        Job(propagation_power, puzzle, encoder, probing, seconds=seconds) as job,
    ):
        for learnt in job:
            columns |= learnt
            job.deadline = monotonic() + max(timeout, _SEARCH_SECONDS)
    return columns


@lru_cache(maxsize=64)
def true_candidates(puzzle: Puzzle, status: Status, probing: bool) -> int | None:
    """Their number, given a run's verdict. Above 9x9 the search goes with the probing."""
    if status in (Status.UNIQUE, Status.NONE):
        return len(puzzle.givens) if status is Status.UNIQUE else 0
    is_wanted = is_small(puzzle) or (probing and puzzle.geometry.digit_count <= _LARGEST_SEARCHED)
    if not is_wanted or status not in (Status.MULTIPLE, Status.SOLVED):
        return None
    *_, found = CandidateSearch(
        puzzle, Question(seconds=_SEARCH_SECONDS, cross_check="none")
    ).results()
    return sum(map(len, found.candidates.values())) if found.complete else None
