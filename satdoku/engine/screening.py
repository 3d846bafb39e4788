"""Doubts about a reading that only solving can settle: assumed boxes, and the names of rules."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, groupby
from math import inf
from typing import TypeVar, cast

from satdoku.engine.question import Question
from satdoku.engine.runs import run
from satdoku.engine.verdicts import Verdicts
from satdoku.engine.withholding import is_in_doubt, with_unread
from satdoku.errors import UnreadError
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Puzzle, Unreadable, Withheld
from satdoku.model.result import Result, Status
from satdoku.rules.houses import classic_rules

T = TypeVar("T")

# Boxes that are wrong lead to a contradiction almost at once.
_BOX_SECONDS = 1.0
_OUTCOMES = {Status.UNIQUE: "exactly one", Status.MULTIPLE: "several", Status.SOLVED: "one"}


def _has_assumed_boxes(puzzle: Puzzle) -> bool:
    return puzzle.reading.box_assumed and puzzle.is_classic


def with_other_boxes_tried(bunch: Sequence[Result], question: Question) -> Sequence[Result]:
    """`none` under boxes that were assumed is withheld, unless every other shape gives it too."""
    if isinstance(bunch, Verdicts):
        return bunch
    trials = [
        (position, puzzle.box, replace(puzzle.vouched(), rules=classic_rules(puzzle.size, box)))
        for position, result in enumerate(bunch)
        if result.status is Status.NONE and (puzzle := result.puzzle) and _has_assumed_boxes(puzzle)
        for box in box_shapes(puzzle.size)
        if box != puzzle.box
    ]
    if not trials:
        return bunch
    results, hint = list(bunch), Question(seconds=question.further_seconds, cross_check="none")
    verdicts = chain.from_iterable(run([puzzle for *_, puzzle in trials], hint))
    others: dict[int, list[str]] = {}
    for (position, assumed, trial), other in zip(trials, verdicts, strict=True):
        if other.status is not Status.NONE:
            has = f"{_OUTCOMES.get(other.status, 'perhaps one')} with --box {trial.box}"
            others.setdefault(position, [f"no solution with --box {assumed}"]).append(has)
    for position, outcomes in others.items():
        doubt = f"the shape of the boxes: there is {', but '.join(outcomes)}"
        results[position] = with_unread(results[position], doubt)
    return results


def _verdicts(puzzles: Iterable[Puzzle], seconds: float) -> Generator[Result, None, None]:
    question = Question(seconds=seconds, cross_check="none")
    with closing(run(puzzles, question)) as bunches:
        for bunch in bunches:
            yield from with_other_boxes_tried(bunch, question)


def screened(entries: Iterable[T], seconds: float = inf, names: bool = True) -> Iterator[T]:
    """The entries, with each puzzle in doubt exactly if `check` would withhold its verdict.

    Without `names`, a puzzle that only names a rule is not solved, and so stays in doubt.
    """

    def allowed(entry: T) -> float | None:
        if not isinstance(entry, Puzzle) or entry.reading.unread or entry.reading.as_read:
            return None
        if is_in_doubt(entry):
            return seconds if names else None
        return min(seconds, _BOX_SECONDS) if _has_assumed_boxes(entry) else None

    for each_seconds, alike in groupby(entries, allowed):
        if each_seconds is None:
            yield from alike
            continue
        with closing(_verdicts(cast(Iterator[Puzzle], alike), each_seconds)) as verdicts:
            for verdict in verdicts:
                puzzle = cast(Puzzle, verdict.puzzle)
                yield cast(T, puzzle.vouched() if verdict.status is Status.UNIQUE else puzzle)


def screen(puzzle: Puzzle, seconds: float) -> Puzzle | Result:
    """The puzzle, fit to be worked on; or else its verdict, withheld or out of time."""
    if puzzle.reading.as_read or not (is_in_doubt(puzzle) or _has_assumed_boxes(puzzle)):
        return puzzle
    (verdict,) = _verdicts([puzzle], seconds)
    if verdict.status is Status.UNIQUE:
        return puzzle.vouched()
    return verdict if verdict.status is Status.UNKNOWN or is_in_doubt(puzzle) else puzzle


def _refusal(puzzle: Puzzle) -> str:
    first, *others = puzzle.unread
    more = f" (and {len(others)} more)" if others else ""
    advice = "--as-read goes by the rules that were read"
    return f"{puzzle.source or 'puzzle'}: not read: {first}{more}; {advice}"


def require_read(puzzle: Puzzle, seconds: float = inf) -> Puzzle:
    """For work that relies on the puzzle being whole, and has no status to say otherwise."""
    (puzzle,) = screened([puzzle], seconds)
    if is_in_doubt(puzzle):
        raise UnreadError(_refusal(puzzle))
    return puzzle


def wholly_read(entries: Iterable[T], seconds: float = inf) -> Iterator[T | Unreadable]:
    """As `require_read`, for a batch: a Withheld takes the place of each puzzle in doubt."""
    for entry in screened(entries, seconds):
        if isinstance(entry, Puzzle) and is_in_doubt(entry):
            yield Withheld(entry.source or "puzzle", _refusal(entry), entry.id)
        else:
            yield entry
