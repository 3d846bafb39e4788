"""Warnings that take a second look: a file's own answers, and boxes that were assumed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from math import inf

from satdoku.engine.batch.run import run
from satdoku.engine.question import Question
from satdoku.engine.rule_check import fault_in
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Claim, Puzzle
from satdoku.model.result import CountResult, Result, Status
from satdoku.rules.houses import classic_rules

_LARGEST_RECOUNT = 10_000


def with_warnings(results: list[Result], question: Question, compare_claims: bool) -> list[Result]:
    boxless = []
    for position, result in enumerate(results):
        puzzle = result.puzzle
        if puzzle is None:
            continue
        if compare_claims and puzzle.claim is not None and result.status is not Status.ERROR:
            _warn(results, position, *_claim_faults(result, puzzle, puzzle.claim, question))
        if puzzle.reading.box_assumed and result.status is Status.NONE and puzzle.is_classic:
            boxless.append((position, puzzle))
    if boxless:
        _try_other_boxes(results, boxless, question)
    return results


def _seconds(question: Question) -> float:
    """For each further solver call. Short, if a timeout must still hold to within a second."""
    return 0.5 if question.seconds < inf else 10.0


def _warn(results: list[Result], position: int, *warnings: str) -> None:
    if warnings:
        result = results[position]
        results[position] = replace(result, warnings=result.warnings + warnings)


def _claim_faults(
    result: Result, puzzle: Puzzle, claim: Claim, question: Question
) -> Iterator[str]:
    known = result.solution is not None and result.solution.cells == claim.solution
    if claim.solution is not None and not known and (fault := fault_in(puzzle, claim.solution)):
        yield f"the file's own solution is wrong: it {fault}"
    if claim.count is None:
        return
    found, exact = _solution_count(result)
    if not exact and found <= claim.count and result.status is Status.MULTIPLE:
        if claim.count <= _LARGEST_RECOUNT and not result.trouble:
            recount = replace(
                question, limit=claim.count + 2, cross_check="none", seconds=_seconds(question)
            )
            ((again,),) = run([puzzle], recount, counting=True)
            found, exact = max((found, exact), _solution_count(again))
        if not exact and found <= claim.count:
            yield f"the file's own count of {claim.count} was not confirmed"
    if found > claim.count or (exact and found != claim.count):
        truth = f"{found}" if exact else f"at least {found}"
        yield f"the file's own count of {claim.count} is wrong: the puzzle has {truth}"


def _solution_count(result: Result) -> tuple[int, bool]:
    if isinstance(result, CountResult) and result.count is not None:
        return result.count, result.exact
    found = (result.solution is not None) + (result.other_solution is not None)
    return found, result.status in (Status.UNIQUE, Status.NONE)


def _try_other_boxes(
    results: list[Result], boxless: list[tuple[int, Puzzle]], question: Question
) -> None:
    trials = [
        (position, box, replace(puzzle, rules=classic_rules(puzzle.size, box)))
        for position, puzzle in boxless
        for box in box_shapes(puzzle.size)
        if box != puzzle.box
    ]
    hint = Question(seconds=_seconds(question), cross_check="none")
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
