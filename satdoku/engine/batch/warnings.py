"""Warnings that take a second look: a file's own answers, and boxes that were assumed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from satdoku.engine.batch.claims import with_claims_compared
from satdoku.engine.batch.run import run
from satdoku.engine.question import Question
from satdoku.model.arrays import ResultArray
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.rules.houses import classic_rules


def with_warnings(
    bunch: Sequence[Result], question: Question, compare_claims: bool, graded: bool = False
) -> Sequence[Result]:
    """`graded` also gives each result the `answer` of a GradedResult."""
    if compare_claims:
        bunch = with_claims_compared(bunch, question, graded)
    if isinstance(bunch, ResultArray):
        return bunch
    results, boxless = list(bunch), []
    for position, result in enumerate(results):
        puzzle = result.puzzle
        if puzzle is None:
            continue
        if puzzle.reading.box_assumed and result.status is Status.NONE and puzzle.is_classic:
            boxless.append((position, puzzle))
    if boxless:
        _try_other_boxes(results, boxless, question)
    return results


def _warn(results: list[Result], position: int, *warnings: str) -> None:
    if warnings:
        result = results[position]
        results[position] = replace(result, warnings=result.warnings + warnings)


def _try_other_boxes(
    results: list[Result], boxless: list[tuple[int, Puzzle]], question: Question
) -> None:
    trials = [
        (position, box, replace(puzzle, rules=classic_rules(puzzle.size, box)))
        for position, puzzle in boxless
        for box in box_shapes(puzzle.size)
        if box != puzzle.box
    ]
    hint = Question(seconds=question.further_seconds, cross_check="none")
    verdicts = chain.from_iterable(run([puzzle for *_, puzzle in trials], hint))
    for (position, box, _), other in zip(trials, verdicts, strict=True):
        if other.solution is not None:
            has = {Status.UNIQUE: "exactly one", Status.MULTIPLE: "several"}.get(
                other.status, "one"
            )
            _warn(
                results,
                position,
                f"no solution with the assumed boxes, but {has} with --box {box}",
            )
