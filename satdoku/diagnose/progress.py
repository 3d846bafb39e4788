"""Judging a solver's progress. The clues are judged first, and alone, so neither takes the blame
for the other."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from satdoku.diagnose.conflicts import conflicting_entries
from satdoku.diagnose.trials import Trials
from satdoku.engine.defaults import CONFLICT_ENCODING, choose_pair
from satdoku.errors import InputError, LimitError
from satdoku.model.diagnosis import Diagnosis
from satdoku.model.progress import Progress, Review, Standing, writable_cells
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.wording import listing
from satdoku.workers.jobs import call

_SEVERAL = "The clues have several solutions"
NO_VERDICT = Review(Standing.UNJUDGED, ("Your digits are not judged: the clues have no verdict.",))


def reviewed(verdict: Result, progress: Progress, trials: Trials) -> Review:
    """`verdict` is that on the clues. Raises LimitError if the time runs out."""
    clues = verdict.puzzle
    if clues is not None and verdict.status is Status.NONE:
        sentence = "The clues have no solution, whatever your digits are, so those are not judged."
        return Review(Standing.UNJUDGED, (sentence,))
    if clues is None or verdict.solution is None or verdict.status is Status.SOLVED:
        return NO_VERDICT
    position = progress.position(clues.vouched())
    is_full = all(position.givens[cell] for cell in writable_cells(clues))
    if verdict.status is Status.MULTIPLE:
        if not trials.count(position, 1).count:
            return _unfitting(clues, progress, trials)
        if is_full:
            return Review(Standing.SOLVED, (f"{_SEVERAL}, and your grid is one of them.",))
        return Review(Standing.RIGHT, (f"{_SEVERAL}, and your digits fit at least one.",))
    name = clues.geometry.name
    wrong, lost = progress.mistakes(verdict.solution.cells)
    if overwritten := [name(cell) for cell in wrong if clues.givens[cell]]:
        more = f" and {len(overwritten) - 1} more" if overwritten[1:] else ""
        raise InputError(f"the progress differs from the givens at {overwritten[0]}{more}")
    if wrong or lost:
        return Review.of_mistakes(tuple(map(name, wrong)), tuple(map(name, lost)))
    if is_full:
        return Review(Standing.SOLVED, ("Solved: the grid is full, and every digit is right.",))
    return Review(Standing.RIGHT, ("All is right so far.",))


def _unfitting(clues: Puzzle, progress: Progress, trials: Trials) -> Review:
    pair = choose_pair(clues, CONFLICT_ENCODING, trials.backend)
    own = progress.position(clues).reading.progress
    seconds = trials.require_time()
    cells = call(conflicting_entries, clues, own, pair, seconds=seconds, backends=[pair.backend])
    names = tuple(map(clues.geometry.name, cells))
    sentence = (
        f"{_SEVERAL}, but none has what you wrote in {listing(names)}. "
        "That may be your slip, or a misprint: check the clues first."
    )
    return Review(Standing.UNJUDGED, (sentence,), conflict=names)


def with_likeliest_first(diagnosis: Diagnosis, progress: Progress, trials: Trials) -> Diagnosis:
    """The solver worked from the true clues, so the true repair is one that their digits fit."""
    clues = diagnosis.puzzle
    assert clues is not None

    def misfits(mended: Puzzle) -> int:
        solution = trials.count(mended.vouched(), 1).solution
        parts: Iterable[list[int]] = progress.mistakes(solution.cells) if solution else ()
        return sum(map(len, parts))

    with suppress(LimitError):
        repairs = sorted(
            diagnosis.repairs, key=lambda each: misfits(clues.with_givens(dict([each])))
        )
        of_clues = sorted(diagnosis.clue_repairs, key=lambda each: misfits(each.puzzle))
        return replace(diagnosis, repairs=tuple(repairs), clue_repairs=tuple(of_clues))
    return diagnosis
