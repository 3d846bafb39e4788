"""Warnings that take a second look: a file's own answers, and boxes that were assumed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from math import inf

import numpy as np

from satdoku.engine.batch.run import run
from satdoku.engine.question import Question
from satdoku.engine.rule_check import fault_in, faults_in
from satdoku.model.arrays import BLANK_9X9, ResultArray, ResultGroup
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import RIGHT, WRONG, CountResult, GradedResult, Result, Status
from satdoku.plugins import Batch
from satdoku.rules.houses import classic_rules

_LARGEST_RECOUNT = 10_000


def with_warnings(
    bunch: Sequence[Result], question: Question, compare_claims: bool, graded: bool = False
) -> Sequence[Result]:
    """`graded` also gives each result the `answer` of a GradedResult."""
    if isinstance(bunch, ResultArray):
        return _array_with_warnings(bunch, graded) if compare_claims else bunch
    results, boxless = list(bunch), []
    for position, result in enumerate(results):
        puzzle = result.puzzle
        if compare_claims and (graded or (puzzle is not None and puzzle.claim is not None)):
            results[position] = _with_claims_compared(result, question, graded)
        if puzzle is None:
            continue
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


def _with_claims_compared(result: Result, question: Question, graded: bool) -> Result:
    puzzle, fault = result.puzzle, None
    solution, count = (puzzle and puzzle.claim) or (None, None)
    if (
        puzzle
        and solution is not None
        and (not result.solution or result.solution.cells != solution)
    ):
        fault = fault_in(puzzle, solution)
    result = _with_answer(result, solution is not None, fault, graded)
    if puzzle is None or count is None or result.status is Status.ERROR:
        return result
    warnings = tuple(_count_faults(result, puzzle, count, question))
    return replace(result, warnings=result.warnings + warnings) if warnings else result


def _with_answer(result: Result, is_given: bool, fault: str | None, graded: bool) -> Result:
    if fault is not None and result.status is not Status.ERROR:
        warning = f"the file's own solution is wrong: it {fault}"
        result = replace(result, warnings=(*result.warnings, warning))
    if not graded:
        return result
    return GradedResult.extending(result, answer=(WRONG if fault else RIGHT) if is_given else None)


def _array_with_warnings(results: ResultArray, graded: bool) -> ResultArray:
    """Each group is split by what is wrong with the file's own solutions."""
    puzzles, claims, groups = results.puzzles, results.puzzles.claims, []
    for like, positions, solutions in results.groups:
        if claims is None:
            groups.append(
                ResultGroup(_with_answer(like, False, None, graded), positions, solutions)
            )
            continue
        (unknown,) = np.nonzero(~(solutions == claims[positions, None]).all(axis=2).any(axis=1))
        givens, claimed = puzzles.givens[positions[unknown]], claims[positions[unknown]]
        batch = Batch(BLANK_9X9.geometry, BLANK_9X9.rules, givens, [None] * len(givens))
        faults = faults_in(batch, claimed, np.arange(len(batch))) if len(batch) else {}
        kinds = [None, *dict.fromkeys(faults.values())]
        numbers = np.zeros(len(positions), int)
        numbers[unknown[list(faults)]] = list(map(kinds.index, faults.values()))
        for number, fault in enumerate(kinds):
            if (members := numbers == number).any():
                own = _with_answer(like, True, fault, graded)
                groups.append(ResultGroup(own, positions[members], solutions[members]))
    return ResultArray(puzzles, groups)


def _count_faults(
    result: Result, puzzle: Puzzle, claimed: int, question: Question
) -> Iterator[str]:
    found, exact = _solution_count(result)
    if not exact and found <= claimed and result.status is Status.MULTIPLE:
        if claimed <= _LARGEST_RECOUNT and not result.trouble:
            recount = replace(
                question, limit=claimed + 2, cross_check="none", seconds=_seconds(question)
            )
            ((again,),) = run([puzzle], recount, counting=True)
            found, exact = max((found, exact), _solution_count(again))
        if not exact and found <= claimed:
            yield f"the file's own count of {claimed} was not confirmed"
    if found > claimed or (exact and found != claimed):
        truth = f"{found}" if exact else f"at least {found}"
        yield f"the file's own count of {claimed} is wrong: the puzzle has {truth}"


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
